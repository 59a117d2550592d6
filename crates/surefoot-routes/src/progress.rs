//! How far a state has come in a level's logic, and when one has come at least as far as another.

use rustc_hash::FxHashMap;
use surefoot::{Character, Fact, Handle, Mechanism, Rect, Role, Tag, Vec2};

use crate::Stage;
use crate::key::Key;
use crate::layout::gap_squared;

/// The number of a [`Progress`] in a [`Ledger`]. None at all is 0.
pub(crate) type ProgressId = u32;

/// What lasts: abilities, keys, opened locks and switches.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Progress {
    /// What may help or hinder, such as a lever. States that differ in it are never compared.
    exact: Key,
    /// What can only help, in rising order.
    gains: Vec<u64>,
    keys: Vec<(Tag, u32)>,
}

/// How much of an object's state tells two states apart.
#[derive(Clone, Copy)]
enum Scope {
    /// It is done once, for good: a key, a lock, or one of all the coins.
    Milestone,
    /// A plate or a timed switch, which may work a gate anywhere.
    Global,
    /// A crumbling block, a crystal or a lift, which counts only within sight of this place.
    Local(Rect),
}

/// What the mechanisms of one state come to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reading {
    pub progress: ProgressId,
    /// A hash of what passes: timers, and what is near.
    pub passing: Key,
    /// A timed switch is running, so haste matters even over known ground.
    pub is_timed: bool,
}

/// Every progress that a search has met.
pub(crate) struct Ledger {
    all: Vec<Progress>,
    ids: FxHashMap<Progress, ProgressId>,
    covers: FxHashMap<(ProgressId, ProgressId), bool>,
    scopes: FxHashMap<Handle, Scope>,
    /// The signals that shut something as well as open it, in rising order.
    two_edged: Vec<Tag>,
    scratch: Progress,
}

impl Ledger {
    pub fn new<X>(stage: &Stage<X>) -> Self {
        let (mut scopes, mut two_edged) = (FxHashMap::default(), Vec::new());
        for (handle, object) in stage.world.objects() {
            let Some(it) = object.mechanism.as_deref() else { continue };
            let hinders =
                matches!(object.role, Role::Solid | Role::Wall | Role::Hazard | Role::Spikes(_));
            let size = object.shape.bounds().size();
            // A door is taller than it is wide. Anything else that goes may have been a floor.
            let is_floor = object.role == Role::Solid && size.x >= size.y;
            two_edged.extend(it.when.iter().filter(|_| hinders));
            two_edged.extend(it.unless.iter().filter(|_| !hinders || is_floor));
            two_edged.extend(it.move_when.iter().chain(it.sends.iter().filter(|_| it.toggles)));
            scopes.insert(handle, scope_of(it, object.motion.range(object.shape.bounds())));
        }
        two_edged.sort_unstable();
        let (ids, covers, scratch) = Default::default();
        Self { all: vec![Progress::default()], ids, covers, scopes, two_edged, scratch }
    }

    /// Reads a state whose world is the stage's. Timers count in steps of `ticks`, and local things
    /// up to `sight` pixels away.
    pub fn read<X: Copy>(
        &mut self,
        stage: &Stage<X>,
        hero: &Character<X>,
        ticks: u64,
        sight: f64,
    ) -> Reading {
        let (now, mut reading) = (&mut self.scratch, Reading::default());
        now.exact = Key::default();
        now.gains.clear();
        now.keys.clear();
        // A rule may make anything of any fact.
        let (all_count, feet) = (!stage.rules.is_empty(), hero.position());
        let gained = stage.controller.abilities(hero) - stage.own;
        now.gains.extend(gained.each().map(|it| Key::of(it).0));
        stage.world.visit_facts(ticks, |fact| {
            let (is_exact, key) = match fact {
                Fact::Keys(name, count) => {
                    now.keys.push((name, count));
                    now.exact =
                        if all_count { now.exact.and_all((name, count)) } else { now.exact };
                    return;
                }
                Fact::Signal(name) => (self.two_edged.binary_search(&name).is_ok(), Key::of(name)),
                Fact::Edit(edit) => (false, Key(edit)),
                Fact::Mechanism { object, flags, timers } => match self.scopes.get(&object) {
                    Some(Scope::Milestone) if flags != 0 => (false, Key::of(object)),
                    Some(&Scope::Local(range)) if is_beyond(range, feet, sight) => return,
                    scope => {
                        reading.passing = reading.passing.and_all((object, flags, timers));
                        if !matches!(scope, Some(Scope::Global)) || flags == 0 {
                            return;
                        }
                        reading.is_timed |= timers != 0;
                        (true, Key::of(object))
                    }
                },
                _ => return,
            };
            if is_exact || all_count {
                now.exact = now.exact.and(key.0 as i64)
            } else {
                now.gains.push(key.0)
            }
        });
        now.gains.sort_unstable();
        if now.exact == Key::default() && now.gains.is_empty() && now.keys.is_empty() {
            return reading;
        }
        reading.progress = match self.ids.get(now) {
            Some(&id) => id,
            None => {
                self.all.push(now.clone());
                *self.ids.entry(now.clone()).or_insert(self.all.len() as ProgressId - 1)
            }
        };
        reading
    }

    pub fn exact(&self, id: ProgressId) -> Key {
        self.all[id as usize].exact
    }

    pub fn gains(&self, id: ProgressId) -> usize {
        self.all[id as usize].gains.len()
    }

    /// Whether the object has been used up.
    pub fn has_spent(&self, id: ProgressId, object: Handle) -> bool {
        self.all[id as usize].gains.binary_search(&Key::of(object).0).is_ok()
    }

    /// Whether `one` has all that `other` has.
    #[inline]
    pub fn covers(&mut self, one: ProgressId, other: ProgressId) -> bool {
        let [more, less] = [one, other].map(|id| &self.all[id as usize]);
        let compare = || {
            let has_keys =
                |&(name, count)| more.keys.iter().any(|it| it.0 == name && it.1 >= count);
            less.gains.iter().all(|gain| more.gains.binary_search(gain).is_ok())
                && less.keys.iter().all(has_keys)
        };
        one == other
            || more.exact == less.exact
                && more.gains.len() >= less.gains.len()
                && *self.covers.entry((one, other)).or_insert_with(compare)
    }

    pub fn bytes(&self) -> usize {
        let gains = self.all.last().map_or(0, |it| it.gains.len());
        self.all.len() * (160 + 16 * gains) + 12 * self.covers.capacity()
    }
}

fn scope_of(it: &Mechanism, range: Rect) -> Scope {
    let passes = it.crumbles_after.or(it.falls_after).or(it.moves_after).is_some()
        || !it.refills.is_empty()
        || !it.move_when.is_empty()
        || it.move_once;
    match it.sends_for.is_some() || it.toggles {
        true => Scope::Global,
        false if passes => Scope::Local(range),
        false => Scope::Milestone,
    }
}

fn is_beyond(range: Rect, feet: Vec2, sight: f64) -> bool {
    gap_squared(range, Rect::new(feet, feet)) > sight * sight
}
