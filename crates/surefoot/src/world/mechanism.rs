//! What makes an object a switch, a door, a key, a crumbling block or a teleporter.

use bitflags::bitflags;
use serde::{Deserialize, Serialize};

use super::{Object, Role};
use crate::error::{check_point, check_range};
use crate::{Error, Tag, Vec2};

/// The longest that a timer runs, in seconds.
const LONGEST_TIME: f64 = 1e6;
/// The most signals in one list.
const MOST_SIGNALS: usize = 64;

/// Makes an object a switch, a door, a key, a crumbling block and so on. Switches and doors are
/// connected by named on/off signals.
///
/// Each field matches the level property of the same name, and does nothing by default. Times are
/// in seconds.
///
/// ```
#[doc = scene!()]
/// let red = Tag::new("red")?;
/// let switch = Object::new(Role::Zone, Shape::rect((40.0, 16.0), (56.0, 24.0)));
/// world.add(switch.with_mechanism(|it| it.sends = vec![red]))?;
/// let gate = Object::solid(Shape::rect((96.0, 16.0), (104.0, 48.0)));
/// let gate = world.add(gate.with_mechanism(|it| it.unless = vec![red]))?;
///
/// for _ in 0..30 {
///     controller.tick(&mut world, &mut hero, Buttons::RIGHT);
/// }
/// assert!(world.signal("red") && !world.is_enabled(gate));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mechanism {
    /// A character's touch turns these signals on. A solid is touched by being stood on or held.
    /// A collectible is taken by the touch.
    pub sends: Vec<Tag>,
    /// The signals stay on only while a character or a crate touches the object, and for this long
    /// afterward. Use 0 for a pressure plate.
    pub sends_for: Option<f64>,
    /// Each new touch flips its signals.
    pub toggles: bool,
    /// The signals come on only when all of their senders that have this flag are on, as for a door
    /// that opens once every coin is taken.
    pub sends_together: bool,
    /// It exists only while all of these signals are on.
    pub when: Vec<Tag>,
    /// It is gone while all of these signals are on.
    pub unless: Vec<Tag>,
    /// It follows its [`Motion`](crate::Motion) only while all of these signals are on.
    pub move_when: Vec<Tag>,
    /// It sets off this long after it is first stood on or held.
    pub moves_after: Option<f64>,
    /// It stops at the end of its path. While `move_when` is off, it goes back to the start.
    pub move_once: bool,
    /// It is taken once, and gives one key of this name.
    pub gives_key: Option<Tag>,
    /// A character that touches this solid spends such a key, and the solid is gone.
    pub needs_key: Option<Tag>,
    /// It is gone this long after it is first stood on or held.
    pub crumbles_after: Option<f64>,
    /// It falls this long after it is first stood on or held, through anything, and is gone
    /// [`Self::FALL_TIME`] later.
    pub falls_after: Option<f64>,
    /// Touching it restores these, such as a dash. It is used up only if one of them was spent.
    pub refills: Refills,
    /// What has crumbled, fallen or refilled is back after this long.
    pub returns_after: Option<f64>,
    /// It appears and disappears on a cycle that starts at tick 0: present for the first duration,
    /// then absent for the second.
    pub on_off_times: Option<[f64; 2]>,
    /// Starts the `on_off_times` cycle this many seconds in.
    pub time_head_start: f64,
    /// Entering this zone moves a character, which keeps its velocity.
    pub teleport: Option<Teleport>,
}

/// Where a teleporter leads.
///
/// ```
#[doc = scene!()]
/// let pipe = Object::new(Role::Zone, Shape::rect((48.0, 16.0), (56.0, 32.0)));
/// world.add(pipe.with_mechanism(|it| it.teleport = Some(Teleport::To(vec2(100.0, 16.0)))))?;
///
/// while hero.position().x < 56.0 {
///     controller.tick(&mut world, &mut hero, Buttons::RIGHT);
/// }
/// assert_eq!(hero.position(), vec2(100.0, 16.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Teleport {
    /// This far from where the character is.
    By(Vec2),
    /// The character's feet go here.
    To(Vec2),
}

impl Teleport {
    /// Where it puts feet that are at `feet`.
    pub fn destination(self, feet: Vec2) -> Vec2 {
        match self {
            Self::By(offset) => feet + offset,
            Self::To(place) => place,
        }
    }
}

/// What a refill crystal restores to a character.
///
/// ```
/// # use surefoot::*;
/// let crystal = Object::new(Role::Zone, Shape::rect((0.0, 0.0), (8.0, 8.0)));
/// let crystal = crystal.with_mechanism(|it| it.refills = Refills::DASH | Refills::STAMINA);
/// assert!(crystal.mechanism.is_some_and(|it| it.refills.contains(Refills::DASH)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Refills(u8);

bitflags! {
    impl Refills: u8 {
        /// Every dash.
        const DASH = 1;
        /// The jumps in the air, and the parachute.
        const AIR_JUMP = 1 << 1;
        /// All stamina.
        const STAMINA = 1 << 2;
    }
}

impl Mechanism {
    /// How long a platform falls before it is gone.
    pub const FALL_TIME: f64 = 1.5;

    /// The signals that it reacts to.
    pub fn listens_to(&self) -> impl Iterator<Item = Tag> {
        self.when.iter().chain(&self.unless).chain(&self.move_when).copied()
    }

    /// Whether it is ever absent.
    #[doc(hidden)]
    pub fn comes_and_goes(&self) -> bool {
        !(self.when.is_empty() && self.unless.is_empty())
            || self.gives_key.or(self.needs_key).is_some()
            || self.on_off_times.is_some()
            || self.gone_after().is_some()
    }

    /// Whether standing on it starts a timer.
    pub(crate) fn is_set_off_by_weight(&self) -> bool {
        self.crumbles_after.or(self.falls_after).or(self.moves_after).is_some()
    }

    /// Whether it, and not the world's clock, says where the object is.
    pub(crate) fn drives(&self) -> bool {
        !self.move_when.is_empty()
            || self.move_once
            || self.moves_after.or(self.falls_after).is_some()
    }

    /// How long after being set off it is gone.
    pub(crate) fn gone_after(&self) -> Option<f64> {
        let fallen = self.falls_after.map(|wait| wait + Self::FALL_TIME);
        self.crumbles_after.or(fallen).or((!self.refills.is_empty()).then_some(0.0))
    }

    /// Refuses a field that is out of range, or that would do nothing on this object.
    pub(super) fn check(&self, object: &Object) -> Result<(), Error> {
        let times = [
            ("`sends_for`", self.sends_for),
            ("`moves_after`", self.moves_after),
            ("`crumbles_after`", self.crumbles_after),
            ("`falls_after`", self.falls_after),
            ("`returns_after`", self.returns_after),
            ("`on_time`", self.on_off_times.map(|times| times[0])),
            ("`off_time`", self.on_off_times.map(|times| times[1])),
            ("`time_head_start`", Some(self.time_head_start)),
        ];
        for (name, time) in times {
            check_range(name, time.unwrap_or(0.0), 0.0, LONGEST_TIME)?;
        }
        if let Some(teleport) = self.teleport {
            check_point("its teleport", teleport.destination(Vec2::ZERO))?;
        }
        let (solid, sends, motion) =
            (object.role.is_solid(), !self.sends.is_empty(), &object.motion);
        let has_path = motion.moves() && !motion.is_driven();
        let waits = !self.move_when.is_empty() || self.moves_after.is_some() || self.move_once;
        let lists = [&self.sends, &self.when, &self.unless, &self.move_when];
        let mut names = lists.into_iter().flatten().chain(&self.gives_key).chain(&self.needs_key);
        let is_taken = self.gives_key.is_some() || !self.refills.is_empty();
        #[rustfmt::skip]
        let faults = [
            (names.any(Tag::is_empty), "a signal or a key", "needs a name"),
            (lists.iter().any(|list| list.len() > MOST_SIGNALS), "a list of signals", "may have at most 64"),
            (!sends && (self.sends_for.is_some() || self.toggles || self.sends_together),
                "`sends_for`, `toggles` and `sends_together`", "need `sends`"),
            (self.toggles && self.sends_for.is_some(), "`toggles`", "cannot go with `sends_for`"),
            (waits && !has_path, "`move_when`, `moves_after` and `move_once`", "need a path or a spin"),
            (!solid && self.is_set_off_by_weight(), "`crumbles_after`, `falls_after` and `moves_after`", "work only on solids"),
            (!solid && self.needs_key.is_some(), "`needs_key`", "works only on solids"),
            (solid && (is_taken || self.teleport.is_some()), "`gives_key`, `refills` and teleports", "work only on zones and collectibles"),
            (self.falls_after.is_some() && self.crumbles_after.is_some(), "`falls_after`", "cannot go with `crumbles_after`"),
            (self.falls_after.is_some() && (object.role == Role::Crate || motion.is_driven()),
                "`falls_after`", "does not work on a crate or a driven object"),
            (self.returns_after.is_some() && self.gone_after().is_none(),
                "`returns_after`", "needs `crumbles_after`, `falls_after` or `refills`"),
        ];
        let fault = faults.into_iter().find(|fault| fault.0);
        fault.map_or(Ok(()), |(_, what, problem)| Err(Error::invalid(what, problem)))
    }
}
