//! A level, a controller and a start: the question that every analysis is asked about.

use std::sync::Arc;

use surefoot::{
    Abilities, Body, Character, Controller, Error, Event, Handle, Input, Mechanism, Object, Rect,
    Report, Role, Script, Shape, Tuning, World, WorldState,
};

use crate::Item;
use crate::borders::{Borders, Crossing};

/// Whether a character survives a tick, according to a game's own rule. See [`Stage::with_rule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// Play goes on.
    Alive,
    /// The character has died, as on a hazard.
    Dead,
}

type Rule<X> = dyn Fn(&mut World, &mut Character<X>, &Report) -> Ruling + Send + Sync;

/// How a tick ended, for a route.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fate {
    Alive,
    /// A respawn would follow.
    Dead,
    /// It went where a route may not, or took what it must do without.
    Barred,
}

/// The starting point of a search: a world, a controller and a character. A stage owns copies of
/// all three, so it can be kept between frames or sent to another thread.
///
/// ```
#[doc = scene!()]
/// let stage = Stage::new(&world, &controller, controller.spawn(&world, world.spawn_point())?);
/// let on_foot = stage.without(surefoot::Abilities::JUMP)?;
/// assert_eq!(Search::new(&on_foot, Options::default()).run().verdict(), Verdict::NotFound);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone)]
pub struct Stage<X: 'static = ()> {
    pub(crate) world: World,
    pub(crate) controller: Controller<X>,
    pub(crate) start: Moment<X>,
    pub(crate) borders: Borders,
    pub(crate) rules: Vec<Arc<Rule<X>>>,
    /// The zones that stand for the obstacles, in rising order.
    pub(crate) obstacles: Vec<Handle>,
    /// Whether touching an obstacle ends a route.
    pub(crate) avoids_obstacles: bool,
    pub(crate) off_limits: Vec<Rect>,
    /// Taking one of these ends a route.
    pub(crate) withheld: Vec<Item>,
    /// The moves that the character starts with.
    pub(crate) own: Abilities,
    /// That of the latest tick.
    pub(crate) report: Report,
}

/// All that changes.
#[derive(Clone, Debug)]
pub(crate) struct Moment<X> {
    pub hero: Character<X>,
    pub world: WorldState,
}

impl<X: Copy> Stage<X> {
    /// Starts from `hero` as it is, in `world` as it is now.
    pub fn new(world: &World, controller: &Controller<X>, hero: Character<X>) -> Self {
        let start = Moment { hero, world: world.state().clone() };
        Self {
            borders: Borders::new(world, controller.body(&hero), hero.is_grounded()),
            world: world.clone(),
            controller: controller.clone(),
            start,
            rules: Vec::new(),
            obstacles: Vec::new(),
            avoids_obstacles: false,
            off_limits: Vec::new(),
            withheld: Vec::new(),
            own: controller.abilities(&hero),
            report: Report::default(),
        }
    }

    /// Adds a rule of the game's own, which runs after every tick. It may edit the world and the
    /// character, and must keep what it remembers there: in signals, keys, objects that are
    /// switched off, or the character's [`data`](Character::data). With a rule, nothing is ruled
    /// out by proof.
    ///
    /// ```
    #[doc = scene!()]
    /// // In this game, the goal is deadly to a character that has not jumped.
    /// let stage = stage.with_rule(|world, _hero, report| {
    ///     use surefoot::Event::{Goal, Jumped};
    ///     match report.events().iter().find(|it| matches!(it, Goal(_) | Jumped(_))) {
    ///         Some(Jumped(_)) => drop(world.set_signal("has_jumped", true)),
    ///         Some(_) if !world.signal("has_jumped") => return Ruling::Dead,
    ///         _ => {}
    ///     }
    ///     Ruling::Alive
    /// });
    /// assert_eq!(Search::new(&stage, Options::default()).run().verdict(), Verdict::Reachable);
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    #[must_use]
    pub fn with_rule(
        mut self,
        rule: impl Fn(&mut World, &mut Character<X>, &Report) -> Ruling + Send + Sync + 'static,
    ) -> Self {
        self.rules.push(Arc::new(rule));
        self
    }

    /// Adds places that may or may not let a character through, such as doors that the world does
    /// not know. A route keeps clear of them; where none can, the verdict is
    /// [`Depends`](crate::Verdict::Depends) and names them by their order here. One around the
    /// start or a goal does not count.
    ///
    /// # Errors
    ///
    /// If the world refuses one of the rectangles.
    pub fn with_obstacles(mut self, areas: impl IntoIterator<Item = Rect>) -> Result<Self, Error> {
        let hero = self.rewind();
        let start = self.controller.body(&hero).bounds();
        let goals = self.world.objects().filter(|it| it.1.role == Role::Goal);
        let goals: Vec<Rect> = goals.map(|it| it.1.shape.bounds()).collect();
        for area in areas {
            // Brushing past is not going through.
            let area = area.grown(-0.1_f64.min(area.size().x.min(area.size().y) / 4.0));
            let zone = Object::new(Role::Zone, Shape::rect(area.min, area.max));
            let handle = self.world.add(zone)?;
            self.obstacles.push(handle);
            // The door that a player comes in by, or leaves by, is in nobody's way.
            let is_the_exit =
                |goal: &Rect| area.contains(goal.centre()) || goal.contains(area.centre());
            if area.touches(start) || goals.iter().any(is_the_exit) {
                self.world.set_enabled(handle, false)?;
            }
        }
        self.start.world = self.world.state().clone();
        Ok(self)
    }

    /// Ends every route on which the middle of the body enters one of these areas.
    #[must_use]
    #[doc(hidden)]
    pub fn keeping_out_of(mut self, areas: impl IntoIterator<Item = Rect>) -> Self {
        self.off_limits.extend(areas.into_iter().map(|area| area.grown(-0.1)));
        self
    }

    /// The moves that the character has or can pick up, other than moving itself.
    pub fn abilities(&self) -> Abilities {
        let of_sets = tunings_of_sets(self.controller.tuning());
        let own = self.controller.abilities(&self.start.hero) | self.pickups();
        of_sets.fold(own, |all, set| all | (set.abilities - self.controller.tuning().abilities))
            - Abilities::MOVE
    }

    /// The moves that the level's pickups grant.
    pub fn pickups(&self) -> Abilities {
        let granted = self.world.objects().filter_map(|(handle, object)| match object.role {
            Role::Pickup(abilities) if self.may_have(handle) => Some(abilities),
            _ => None,
        });
        granted.collect()
    }

    /// The same with these moves switched off, and no pickup granting them. A search of it tells
    /// whether the level needs them.
    ///
    /// # Errors
    ///
    /// If the world refuses a changed pickup.
    pub fn without(&self, abilities: Abilities) -> Result<Self, Error> {
        let mut stage = self.clone();
        stage.start.hero = stage.rewind();
        stage.start.hero.lose(abilities);
        stage.own -= abilities;
        for (handle, object) in self.world.objects() {
            if let Role::Pickup(granted) = object.role
                && granted.intersects(abilities)
                && stage.may_have(handle)
            {
                let mut lesser = object.clone();
                lesser.role = Role::Pickup(granted - abilities);
                stage.world.set_enabled(handle, false)?;
                stage.world.add(lesser)?;
            }
        }
        stage.start.world = stage.world.state().clone();
        Ok(stage)
    }

    /// The tick of `script` on which the body first touches `zone`, unless it dies or leaves
    /// the level by then.
    pub fn replay(&mut self, script: &Script, zone: Handle) -> Option<u64> {
        let mut hero = self.rewind();
        let outcome = self.play(&mut hero, script.inputs(), zone);
        self.rewind();
        outcome.arrival()
    }

    /// The body at the start and after each tick of `script`, for drawing.
    pub fn trace(&mut self, script: &Script) -> Vec<Body> {
        let mut hero = self.rewind();
        let mut bodies = vec![self.controller.body(&hero)];
        for input in script.inputs() {
            self.tick(&mut hero, input);
            bodies.push(self.controller.body(&hero));
        }
        self.rewind();
        bodies
    }

    pub(crate) fn play(
        &mut self,
        hero: &mut Character<X>,
        inputs: impl IntoIterator<Item = Input>,
        zone: Handle,
    ) -> Outcome {
        for (tick, input) in (1..).zip(inputs) {
            if self.tick(hero, input) != Fate::Alive {
                return Outcome::Died;
            }
            if self.report.zones().any(|touched| touched == zone) {
                return Outcome::Arrived(tick);
            }
        }
        Outcome::Underway
    }

    #[inline]
    pub(crate) fn tick(&mut self, hero: &mut Character<X>, input: Input) -> Fate {
        let Self { world, controller, report, .. } = self;
        let (mut from, mut is_dead) = (controller.body(hero).centre(), false);
        if self.rules.is_empty() {
            // In parts, because a whole tick makes a new report.
            controller.advance(world);
            controller.step_into(world, hero, input, report);
            world.apply(report);
        } else {
            *report = controller.tick(world, hero, input);
            self.rules.iter().for_each(|rule| is_dead |= rule(world, hero, report) == Ruling::Dead);
        }
        let body = controller.body(hero);
        // A teleport crosses nothing.
        from =
            if (body.centre() - from).length() > 4.0 * body.size.y { body.centre() } else { from };
        for event in report.events() {
            is_dead |= event.is_fatal();
            from = if let Event::Teleported(_) = event { body.centre() } else { from };
        }
        match self.borders.crossing(world, from, body, hero.is_grounded()) {
            Crossing::Barred => Fate::Barred,
            Crossing::Below => Fate::Dead,
            Crossing::None if is_dead => Fate::Dead,
            Crossing::None if self.is_barred(body) => Fate::Barred,
            Crossing::None => Fate::Alive,
        }
    }

    #[inline]
    fn is_barred(&self, body: Body) -> bool {
        self.off_limits.iter().any(|area| area.contains(body.centre()))
            || self.avoids_obstacles && self.obstacles_touched().next().is_some()
            || !self.withheld.is_empty() && self.gained().any(|it| self.withheld.contains(&it))
    }

    /// The numbers of the obstacles that the latest tick touched.
    pub(crate) fn obstacles_touched(&self) -> impl Iterator<Item = usize> {
        self.report.zones().filter_map(|zone| self.obstacles.binary_search(&zone).ok())
    }

    /// What the latest tick gave.
    pub(crate) fn gained(&self) -> impl Iterator<Item = Item> {
        Item::gained(&self.world, &self.report, self.own)
    }

    pub(crate) fn rewind(&mut self) -> Character<X> {
        restore(&mut self.world, &self.start)
    }

    #[inline]
    pub(crate) fn restore(&mut self, moment: &Moment<X>) -> Character<X> {
        restore(&mut self.world, moment)
    }

    pub(crate) fn moment(&self, hero: Character<X>) -> Moment<X> {
        Moment { hero, world: self.world.state().clone() }
    }

    /// Whether the object is there, or a signal, the clock or a rule may bring it.
    pub(crate) fn may_have(&self, handle: Handle) -> bool {
        let waits = |it: &Mechanism| {
            !it.when.is_empty() || !it.unless.is_empty() || it.on_off_times.is_some()
        };
        self.world.is_enabled(handle)
            || !self.rules.is_empty()
            || self.world.object(handle).and_then(|it| it.mechanism.as_deref()).is_some_and(waits)
    }

    /// At least one.
    pub(crate) fn ticks(&self, seconds: f64) -> u16 {
        ((seconds * f64::from(self.controller.tick_rate()) + 0.5) as u16).max(1)
    }
}

/// The tuning as it is under each of its movement sets.
pub(crate) fn tunings_of_sets(tuning: &Tuning) -> impl Iterator<Item = Tuning> {
    tuning.sets.iter().filter_map(|set| tuning.with_set(&set.name).ok())
}

#[inline]
fn restore<X: Copy>(world: &mut World, moment: &Moment<X>) -> Character<X> {
    world.restore(&moment.world).expect("a stage restores only states of its own world");
    moment.hero
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    Arrived(u64),
    Died,
    Underway,
}

impl Outcome {
    pub fn arrival(self) -> Option<u64> {
        if let Self::Arrived(tick) = self { Some(tick) } else { None }
    }
}

impl<X> std::fmt::Debug for Stage<X> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Stage")
            .field("start", &self.start.hero.position())
            .field("rules", &self.rules.len())
            .field("obstacles", &self.obstacles.len())
            .finish_non_exhaustive()
    }
}
