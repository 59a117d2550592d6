//! A tuning made ready for a tick rate, and the tick itself.

mod lookahead;
mod mechanisms;
mod solid;

use std::cell::RefCell;
use std::sync::Arc;

pub use lookahead::Ahead;

use crate::character::{Overrides, Status};
use crate::error::{check_point, check_range};
use crate::machine::{Envelope, Machine, Situation, StateId, States};
use crate::mover::{Nearby, Posed};
use crate::step::{Context, Prepared, Scene, SetRule, chosen_set};
use crate::tuning::MovementSet;
use crate::world::Falling;
use crate::{
    Abilities, Body, Buttons, Character, Error, Event, Gizmo, Handle, Input, Report, Tuning, Vec2,
    World,
};

/// Moves characters through a [`World`], one tick at a time. It is made from a tuning, a tick rate
/// and a state machine.
///
/// A controller is immutable, so any number of characters and threads can share one. To give a
/// character another tuning, step it with another controller.
///
/// ```
/// # use surefoot::*;
/// let mut world = World::from_ascii("....\n.@..\n####", 16.0)?;
/// let controller = Controller::new(&Tuning::agile(), 60)?;
/// let mut hero = controller.spawn(&world, world.spawn_point())?;
/// let report = controller.tick(&mut world, &mut hero, Buttons::RIGHT | Buttons::JUMP);
/// assert!(report.events().contains(&Event::Jumped(JumpKind::Ground)));
/// assert!(hero.position().y > 16.0);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Controller<X: 'static = ()> {
    /// The tuning, and then each of its sets.
    tunings: Vec<Arc<Tuning>>,
    values: Vec<Prepared>,
    set_rules: Vec<SetRule>,
    machine: Machine<X>,
    tick_rate: u32,
}

impl Controller {
    /// A controller with the built-in states, for 1 to 1000 ticks a second. For characters with
    /// [data](Character::data) of the game's own, use [`Self::with_machine`].
    ///
    /// # Errors
    ///
    /// If the tick rate is out of that range, or the tuning is [not valid](Tuning::validate).
    pub fn new(tuning: &Tuning, tick_rate: u32) -> Result<Self, Error> {
        Self::with_machine(tuning, tick_rate, Machine::new())
    }
}

impl<X: 'static> Controller<X> {
    /// A controller with custom states, or with custom [data](Character::data) on each character.
    ///
    /// ```
    /// # use surefoot::*;
    /// #[derive(Clone, Copy, Default)]
    /// struct Purse {
    ///     coins: u32,
    /// }
    ///
    /// // The built-in states, with data that is copied and hashed with each character.
    /// let controller = Controller::<Purse>::with_machine(&Tuning::agile(), 60, Default::default())?;
    /// let mut hero = controller.spawn(&World::default(), (0.0, 0.0))?;
    /// hero.data.coins += 1;
    /// assert_eq!(hero.data.coins, 1);
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Controller::new`], and if a movement set names a state that the machine lacks.
    pub fn with_machine(
        tuning: &Tuning,
        tick_rate: u32,
        machine: Machine<X>,
    ) -> Result<Self, Error> {
        check_range("the tick rate", tick_rate.into(), 1.0, 1000.0)?;
        tuning.validate()?;
        let mut tunings = vec![Arc::new(tuning.clone())];
        let mut set_rules = Vec::new();
        for (number, set) in (1..).zip(&tuning.sets) {
            tunings.push(Arc::new(tuning.with_set(&set.name)?));
            if set.has_conditions() {
                set_rules.push(rule_for(number, set, &machine)?);
            }
        }
        let mut values: Vec<_> = tunings.iter().map(|tuning| tuning.prepared(tick_rate)).collect();
        values[1..]
            .iter_mut()
            .zip(&tuning.sets)
            .for_each(|(values, set)| values.set_name = short_hash(&set.name));
        let usual = tunings.iter().map(|tuning| tuning.abilities).collect();
        Ok(Self { machine: machine.indexed(usual), tunings, values, set_rules, tick_rate })
    }

    /// A new character with its feet at `feet`, standing if that is on the ground. If it is
    /// inside a solid, it takes the shortest way out.
    ///
    /// # Errors
    ///
    /// If the place is NaN or past [`MAX_COORDINATE`](crate::MAX_COORDINATE).
    pub fn spawn(&self, world: &World, feet: impl Into<Vec2>) -> Result<Character<X>, Error>
    where
        X: Default,
    {
        self.spawn_on(world, feet, 0)
    }

    /// [`Self::spawn`] on another physics layer than 0.
    ///
    /// # Errors
    ///
    /// Also if the layer is past 15.
    pub fn spawn_on(
        &self,
        world: &World,
        feet: impl Into<Vec2>,
        layer: u8,
    ) -> Result<Character<X>, Error>
    where
        X: Default,
    {
        let mut character =
            Character::new(check_point("the spawn point", feet.into())?, X::default());
        character.set_layer(layer)?;
        self.settle(world, &mut character);
        Ok(character)
    }

    /// Starts a character afresh at `feet`, on a physics layer. It keeps the game's data, the
    /// abilities that it has gained and lost, and the buttons that are held. Its next step, once
    /// [applied](World::apply), puts back what mechanisms could strand it without.
    ///
    /// # Errors
    ///
    /// If the place is out of range, as for [`Self::spawn`], or the layer is past 15.
    pub fn respawn(
        &self,
        world: &World,
        character: &mut Character<X>,
        feet: impl Into<Vec2>,
        layer: u8,
    ) -> Result<(), Error>
    where
        X: Copy,
    {
        let mut fresh =
            Character::new(check_point("the spawn point", feet.into())?, character.data);
        fresh.set_layer(layer)?;
        let Overrides { gained, lost, own_solid, .. } = character.overrides;
        *character = Character {
            overrides: Overrides { gained, lost, own_solid, ..fresh.overrides },
            held: character.held,
            ..fresh
        };
        self.settle(world, character);
        character.status |= Status::RESPAWNED;
        Ok(())
    }

    /// One whole tick for a world with one character: [`Self::advance`], [`Self::step`] and
    /// [`World::apply`].
    #[inline]
    pub fn tick(
        &self,
        world: &mut World,
        character: &mut Character<X>,
        input: impl Into<Input>,
    ) -> Report {
        self.advance(world);
        let mut report = self.step(world, character, input);
        world.apply(&report);
        if !world.changes().is_empty() {
            report.events.extend(world.changes().iter().copied().map(Event::Changed));
        }
        report
    }

    /// Moves the world on by a tick: platforms travel, and crates fall by this tuning's gravity.
    /// Call it once a tick, before stepping the characters.
    #[inline]
    pub fn advance(&self, world: &mut World) {
        let Prepared { down, gravity, ref shared, .. } = self.values[0];
        let (most_speed, tick_rate) = (shared.air.max_fall_speed, self.tick_rate);
        world.advance(Falling { down, gravity, most_speed, tick_rate });
    }

    /// Moves one character on by a tick. It only reads the world: give the report to
    /// [`World::apply`] once every character has been stepped.
    ///
    /// ```
    #[doc = scene!()]
    /// let mut players = [hero, controller.spawn(&world, (72.0, 16.0))?];
    ///
    /// controller.advance(&mut world);
    /// let reports = players.each_mut().map(|one| controller.step(&world, one, Buttons::RIGHT));
    /// reports.iter().for_each(|report| world.apply(report));
    /// assert!(players.iter().all(|player| player.velocity().x > 0.0));
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    #[inline]
    pub fn step(
        &self,
        world: &World,
        character: &mut Character<X>,
        input: impl Into<Input>,
    ) -> Report {
        let mut report = Report::default();
        let own = character.solid();
        self.run(&self.scene(world, own.as_slice()), character, input.into(), &mut report);
        report
    }

    /// Like [`Self::step`], but overwrites a report that you keep instead of returning a new one.
    /// This is a little faster, and reuses the report's allocations. One report can serve many
    /// characters.
    ///
    /// ```
    #[doc = scene!()]
    /// let mut report = Report::default();
    ///
    /// // Each tick:
    /// controller.advance(&mut world);
    /// controller.step_into(&world, &mut hero, Buttons::RIGHT, &mut report);
    /// world.apply(&report);
    /// assert_eq!(report.contacts()[0].normal, Vec2::Y); // the ground
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    #[inline]
    pub fn step_into(
        &self,
        world: &World,
        character: &mut Character<X>,
        input: impl Into<Input>,
        report: &mut Report,
    ) {
        report.clear();
        self.run(&self.scene(world, character.solid().as_slice()), character, input.into(), report);
    }

    /// [`Self::step`], which also adds the probes that it made to `gizmos`.
    pub fn step_with_gizmos(
        &self,
        world: &World,
        character: &mut Character<X>,
        input: impl Into<Input>,
        gizmos: &mut Vec<Gizmo>,
    ) -> Report {
        let (mut report, drawn) = (Report::default(), RefCell::new(std::mem::take(gizmos)));
        let own = character.solid();
        let scene = Scene { gizmos: Some(&drawn), ..self.scene(world, own.as_slice()) };
        self.run(&scene, character, input.into(), &mut report);
        *gizmos = drawn.into_inner();
        report
    }

    /// The order of a tick. `report` is empty.
    fn run(&self, scene: &Scene, character: &mut Character<X>, input: Input, report: &mut Report) {
        let before = scene.world.has_mechanisms().then(|| (self.body(character), character.status));
        if before.is_none() || !self.waits_for_the_reset(character) {
            self.move_character(scene, character, input, report);
        }
        if let Some(before) = before {
            self.meet_mechanisms(scene.world, character, before, report);
        }
    }

    #[inline(always)]
    fn move_character(
        &self,
        scene: &Scene,
        character: &mut Character<X>,
        input: Input,
        report: &mut Report,
    ) {
        let (mut posed, mut nearby) = (Posed::new(), Nearby::new());
        let mut cx = Context::new(scene, character, (&mut nearby, &mut posed), report);
        cx.read_input(input);
        if cx.sense() {
            self.machine.upkeep(&mut cx);
            self.machine.choose(&mut cx);
            self.machine.execute(&mut cx);
            cx.travel();
            cx.meet_zones();
            self.machine.react(&mut cx);
        }
        cx.store();
    }

    pub(crate) fn settle(&self, world: &World, character: &mut Character<X>) {
        let own = character.solid();
        let scene = self.scene(world, own.as_slice());
        let (mut posed, mut nearby, mut report) = (Posed::new(), Nearby::new(), Report::default());
        let mut cx = Context::new(&scene, character, (&mut nearby, &mut posed), &mut report);
        cx.sense();
        cx.settle();
    }

    #[inline]
    fn scene<'a>(&'a self, world: &'a World, ignored: &'a [Handle]) -> Scene<'a> {
        Scene { world, values: &self.values, set_rules: &self.set_rules, ignored, gizmos: None }
    }

    /// The tuning that it was made from.
    pub fn tuning(&self) -> &Tuning {
        &self.tunings[0]
    }

    /// The tuning in force for a character, with its movement set applied.
    pub fn tuning_of(&self, character: &Character<X>) -> &Tuning {
        self.tunings.get(self.set_of(character)).unwrap_or(&self.tunings[0])
    }

    pub(crate) fn values_of(&self, character: &Character<X>) -> &Prepared {
        self.values.get(self.set_of(character)).unwrap_or(&self.values[0])
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.tick_rate
    }

    /// Its states and transitions.
    pub fn machine(&self) -> &Machine<X> {
        &self.machine
    }

    /// The name of a state, such as `wall_slide`.
    pub fn state_name(&self, state: StateId) -> &'static str {
        self.machine.name(state)
    }

    /// The character's collision box.
    pub fn body(&self, character: &Character<X>) -> Body {
        self.tuning().body.around(character)
    }

    /// The smaller box that hazards must touch.
    pub fn hurt_box(&self, character: &Character<X>) -> Body {
        self.body(character).inset(self.tuning().body.hurt_inset)
    }

    /// The moves that are on for a character now.
    pub fn abilities(&self, character: &Character<X>) -> Abilities {
        abilities_under(self.tuning_of(character), character)
    }

    /// The moves that are on for a character while no movement set applies.
    pub fn usual_abilities(&self, character: &Character<X>) -> Abilities {
        abilities_under(self.tuning(), character)
    }

    /// A character as its [moves](Machine::moves) are asked about it, with nothing known of its surroundings.
    pub fn situation<'a>(&'a self, character: &'a Character<X>) -> Situation<'a, X> {
        Situation {
            character,
            detail: 0,
            walls: Buttons::empty(),
            at_ladder: false,
            on_one_way: false,
            has_layers: false,
            values: self.values_of(character),
            abilities: self.abilities(character),
        }
    }

    /// The limits of a character's flight with what it has left, under any of the movement sets.
    pub fn envelope(&self, character: &Character<X>) -> Envelope {
        let Overrides { gained, lost, force, down, modifier_times, .. } = character.overrides;
        let under = |values: &Prepared| {
            let (shared, usual) = (&values.shared, &self.values[0]);
            let abilities = (shared.abilities | gained) - lost;
            let at = Situation { values, abilities, ..self.situation(character) };
            let mut envelope = Envelope::falling(&at);
            self.machine.moves(abilities).for_each(|each| each.widen(&at, &mut envelope));
            // A jump under one set may go on under the gravity of another.
            envelope.is_certain &= (values.gravity, values.down, &shared.air)
                == (usual.gravity, usual.down, &usual.shared.air);
            envelope
        };
        let first = under(&self.values[0]);
        let mut envelope = self.values[1..].iter().map(under).fold(first, Envelope::union);
        let is_plain = force == [0.0; 2] && down == [0.0; 2] && modifier_times == [0.0; 3];
        if !is_plain || !self.machine.is_described() {
            envelope.rise = f64::INFINITY;
        }
        envelope
    }

    /// The name of the movement set that applied in a character's latest step.
    pub fn movement_set(&self, character: &Character<X>) -> Option<&str> {
        Some(&self.tuning().sets.get(self.set_of(character).checked_sub(1)?)?.name)
    }

    /// The name of the movement set that the game has chosen.
    pub(crate) fn chosen_set(&self, character: &Character<X>) -> Option<&str> {
        Some(
            &self
                .tuning()
                .sets
                .get(usize::from(chosen_set(&self.values, character)).checked_sub(1)?)?
                .name,
        )
    }

    fn set_of(&self, character: &Character<X>) -> usize {
        let is_chosen = character.set != 0 && character.set == character.overrides.set;
        (if is_chosen { chosen_set(&self.values, character) } else { character.set }).into()
    }

    /// Makes a character use a movement set whatever the conditions say, or with `None` go by them again.
    ///
    /// ```
    #[doc = scene!()]
    /// let mut tuning = Tuning::plain();
    /// tuning.sets.push(tuning::MovementSet::new("laden").with("run.speed", 60));
    /// let controller = Controller::new(&tuning, 60)?;
    ///
    /// controller.choose_movement_set(&mut hero, Some("laden"))?;
    /// controller.tick(&mut world, &mut hero, Buttons::RIGHT);
    /// assert_eq!(hero.velocity().x, 60.0);
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the tuning has no such set.
    pub fn choose_movement_set(
        &self,
        character: &mut Character<X>,
        name: Option<&str>,
    ) -> Result<(), Error> {
        let names = || self.tuning().sets.iter().map(|set| set.name.as_str());
        let number = |name: &str| (1..).zip(names()).find(|set| set.1 == name).map(|set| set.0);
        character.overrides.set = name.map_or(Ok(0), |name| {
            number(name).ok_or_else(|| Error::unknown("movement set", name, names()))
        })?;
        character.set_name = name.map_or(0, short_hash);
        Ok(())
    }
}

fn abilities_under<X>(tuning: &Tuning, character: &Character<X>) -> Abilities {
    let counted = if tuning.jump.count > 1 { Abilities::AIR_JUMP } else { Abilities::empty() };
    (tuning.abilities | counted | character.overrides.gained) - character.overrides.lost
}

/// Never 0.
fn short_hash(name: &str) -> u16 {
    (crate::hash::hash_of(&name) as u16).max(1)
}

fn rule_for<X: 'static>(
    number: u8,
    set: &MovementSet,
    machine: &Machine<X>,
) -> Result<SetRule, Error> {
    let named: Result<Vec<StateId>, Error> =
        set.states.iter().map(|name| machine.find(name)).collect();
    let states = named?
        .into_iter()
        .map(States::from)
        .reduce(|all, state| all | state)
        .unwrap_or(States::ANY);
    Ok(SetRule {
        set: number,
        states: states.0,
        surfaces: set.surfaces.clone(),
        grounded: set.grounded,
        in_water: set.in_water,
    })
}
