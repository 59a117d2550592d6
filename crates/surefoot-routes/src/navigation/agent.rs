//! An agent: an order, the leg that it is on, and what it expects to happen.

use serde::{Deserialize, Serialize};
use surefoot::{Character, Input, MAX_COORDINATE, Vec2, World};

use super::leg::Leg;
use super::navigator::Navigation;
use super::pilot::{Course, Pilot, REACTION};
use super::places::Id;
use super::steering::Spot;

/// The seconds between two searches for a way of its own, while its way is shut.
const PATIENCE: f64 = 0.7;

/// What an [`Agent`] is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Status {
    /// It has no order, and keeps out of harm.
    #[default]
    Idle,
    /// It is on its way.
    Moving,
    /// The way is not open just now: a platform has not come, a flame burns, or the graph is not ready.
    Waiting,
    /// It is at its target.
    Arrived,
    /// There is no way to its target, so it goes as near as it can.
    Unreachable {
        /// Where that is.
        nearest: Vec2,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Order {
    point: Vec2,
    /// Whether the point is where something is now, and may be on a moving platform.
    follows: bool,
    /// How near is near enough, in pixels.
    distance: f64,
}

/// Turns "go there" or "follow that" into the [`Input`] of each tick. It is a small `Copy` value
/// that holds all that it remembers, so keep it beside its character and snapshot them together.
///
/// ```
#[doc = scene!(navigation)]
/// # let hero = controller.spawn(&world, (88.0, 16.0))?;
/// let mut agent = Agent::default();
/// for _ in 0..180 {
///     controller.advance(&mut world);
///     agent.follow(hero.position(), 24.0);
///     let input = agent.input(&mut navigation, &world, &enemy);
///     world.apply(&controller.step(&world, &mut enemy, input));
/// }
/// assert!(enemy.position().distance(hero.position()) <= 24.0);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Agent {
    order: Option<Order>,
    status: Status,
    leg: Leg,
    /// A digest of the character as its next step should leave it. Any other means that the game
    /// has shoved or changed it.
    expected: u64,
    /// A digest of the world in which the leg was last checked.
    checked_in: u64,
    /// The key of the course for which the leg was chosen.
    heading: u64,
    /// The ticks since a link last worked.
    waited: u32,
}

impl Agent {
    /// An agent that is told to [go to](Self::go_to) a point.
    pub fn to(point: impl Into<Vec2>) -> Self {
        let mut agent = Self::default();
        agent.go_to(point);
        agent
    }

    /// Sends the feet to a point. One in the air means the ground under it. A point that is NaN or
    /// past [`MAX_COORDINATE`] is an order to [stop](Self::stop).
    pub fn go_to(&mut self, point: impl Into<Vec2>) {
        self.obey(Order { point: point.into(), follows: false, distance: 0.0 });
    }

    /// Sends it after something that is at `point` now, until it is within `distance` pixels along
    /// the same ground. Call it in each tick. It follows onto moving platforms too.
    pub fn follow(&mut self, point: impl Into<Vec2>, distance: f64) {
        self.obey(Order {
            point: point.into(),
            follows: true,
            distance: if distance > 0.0 { distance.min(MAX_COORDINATE) } else { 0.0 },
        });
    }

    /// Ends its order. A jump that has begun is finished first.
    pub fn stop(&mut self) {
        (self.order, self.status) = (None, Status::Idle);
    }

    fn obey(&mut self, order: Order) {
        if !(order.point.x.abs() <= MAX_COORDINATE && order.point.y.abs() <= MAX_COORDINATE) {
            return self.stop();
        }
        let goes_on = self.order.is_some_and(|old| old == order || old.follows && order.follows);
        if !goes_on {
            (self.status, self.waited) = (Status::Moving, 0);
        }
        self.order = Some(order);
    }

    /// The point of its order.
    pub fn target(&self) -> Option<Vec2> {
        self.order.map(|order| order.point)
    }

    /// What it is doing, as of its latest [input](Self::input).
    pub fn status(&self) -> Status {
        self.status
    }

    /// What to hold in this tick. Call it once a tick, after `Controller::advance` and just before
    /// the character's step. It first brings `navigation` up to date with `world`.
    pub fn input<X: Copy>(
        &mut self,
        navigation: &mut Navigation<X>,
        world: &World,
        character: &Character<X>,
    ) -> Input {
        navigation.keep_up(world);
        let (reaction, forecast) = (navigation.scale().ticks(REACTION), navigation.forecast());
        // What the game moves cannot be foreseen, so it is looked at now and then.
        let glance =
            if forecast.is_restless() { world.tick() / u64::from(reaction) + 1 } else { 0 };
        let now = forecast.digest().wrapping_add(glance);
        let is_surprised = (self.expected, self.checked_in) != (character.digest(), now);
        // On the way to a take-off there is still time to think again.
        let steering = u32::from(self.leg.steering);
        let may_turn = steering > 0 && steering.is_multiple_of(reaction);
        if self.leg.is_over() || is_surprised || may_turn {
            let is_complete = navigation.is_complete();
            match navigation.pilot(world, character) {
                Some(mut pilot) => self.think(&mut pilot, is_surprised, is_complete),
                // Letting go in the middle of a jump would be worse than finishing it unchecked.
                None if steering == 0 => self.status = Status::Waiting,
                None => (self.leg, self.status) = (Leg::default(), Status::Waiting),
            }
        }
        let (controller, mut next) = (navigation.controller(), *character);
        let input = self.leg.next(controller, world, character);
        controller.step(world, &mut next, input);
        (self.expected, self.checked_in) = (next.digest(), now);
        input
    }

    fn think<X: Copy>(&mut self, pilot: &mut Pilot<X>, is_surprised: bool, is_complete: bool) {
        let mut kept = Some(self.leg).filter(|leg| !leg.is_over());
        if is_surprised {
            kept = kept.and_then(|leg| pilot.check(leg));
        }
        if let Some(leg) = kept.filter(|leg| leg.steering == 0 || pilot.here.is_none()) {
            self.leg = leg;
            return;
        }
        let course = self.order.map(|order| pilot.course(order.point, order.follows));
        let heading = course.as_ref().map_or(0, |it| it.key);
        if let Some(leg) = kept.filter(|_| self.heading == heading) {
            self.leg = leg;
            return;
        }
        self.heading = heading;
        let (mut leg, reaction) = (None, pilot.sim.species.scale.ticks(REACTION));
        if let (Some(here), Some(course), Some(order)) = (pilot.here, &course, self.order) {
            if !course.arrives && !is_complete {
                self.status = Status::Waiting;
            } else {
                leg = match course.costs[here as usize] {
                    0 => self.close_in(pilot, here, course, order.distance),
                    _ => self.move_on(pilot, here, course, kept),
                };
                if !course.arrives {
                    self.status = Status::Unreachable { nearest: course.point };
                }
            }
        } else if course.is_some() && self.status == Status::Arrived {
            self.status = Status::Moving;
        }
        self.leg = leg
            .or_else(|| pilot.stay(pilot.here?, reaction))
            .or(kept)
            .or_else(|| pilot.recover(course.as_ref()))
            .unwrap_or_else(|| pilot.give_up());
    }

    /// At the target's place.
    fn close_in<X: Copy>(
        &mut self,
        pilot: &mut Pilot<X>,
        here: Id,
        course: &Course,
        distance: f64,
    ) -> Option<Leg> {
        let scale = pilot.sim.species.scale;
        let (spot, left) = pilot.spot_for(here, course.point);
        let character = &pilot.character;
        let is_still = character.own_velocity() == Vec2::ZERO
            || character.position().distance(character.position_at(0.0)) * scale.rate
                < scale.body.x / 24.0;
        let is_there = left <= distance.max(scale.body.x / if is_still { 2.0 } else { 4.0 });
        (self.status, self.waited) = (if is_there { Status::Arrived } else { Status::Moving }, 0);
        if !is_there && is_still && pilot.is_held_up(spot) {
            self.status = Status::Waiting;
            return pilot.get_past(here, spot).or_else(|| pilot.stay(here, scale.ticks(PATIENCE)));
        }
        (left > distance).then(|| pilot.steer(spot, scale.ticks(REACTION)))?
    }

    /// Takes the best link that works now, or lines up for it and waits.
    fn move_on<X: Copy>(
        &mut self,
        pilot: &mut Pilot<X>,
        here: Id,
        course: &Course,
        kept: Option<Leg>,
    ) -> Option<Leg> {
        let (ranked, scale) = (pilot.ranked_links(here, course), pilot.sim.species.scale);
        let (&best, others) = ranked.split_first()?;
        let link = &pilot.graph.links(here)[best];
        let (timing, start, exit) = (link.timing, link.start, link.exit());
        if kept.is_some_and(|leg| [start, exit].contains(&leg.spot.point))
            && self.status == Status::Moving
        {
            return kept;
        }
        let waited = std::mem::take(&mut self.waited);
        let take = |pilot: &mut Pilot<X>, number| {
            let in_stride = (waited == 0).then(|| pilot.take(here, number, true, course));
            in_stride.flatten().or_else(|| pilot.take(here, number, false, course))
        };
        self.status = Status::Moving;
        if let Some(leg) = take(pilot, best) {
            return Some(leg);
        }
        let line_up = pilot.line_up(here, best);
        // On a steep slope it never comes quite to rest, so lining up once has to do.
        let is_lined_up =
            |leg: &Leg| leg.is_over() || self.leg.is_over() && self.leg.spot == leg.spot;
        if let Some(leg) = line_up.filter(|leg| !is_lined_up(leg) && waited == 0) {
            return Some(leg);
        }

        // A link that waits for the clock is tried often, and exactly when it was seen to work.
        let tick = pilot.tick() as f64;
        let pause = timing.map_or(scale.ticks(0.25), |it| {
            let until_due = (it.departs as f64 - tick).rem_euclid(it.period).ceil() as u32;
            scale.ticks(7.0 / 60.0).min(until_due.max(1))
        });
        let patience = timing.map_or(0, |it| it.period as u32);
        let attempts =
            |waited: u32| waited.saturating_sub(patience).div_ceil(scale.ticks(PATIENCE));
        if attempts(waited.saturating_add(pause)) > attempts(waited) {
            let start = Spot::on(&pilot.sim.places[here], start);
            let leg = others.iter().take(3).find_map(|&number| take(pilot, number));
            let leg = leg.or_else(|| pilot.get_on(here, course));
            if let Some(leg) =
                leg.or_else(|| line_up.is_none().then(|| pilot.get_past(here, start))?)
            {
                return Some(leg);
            }
        }
        (self.status, self.waited) = (Status::Waiting, waited.saturating_add(pause));
        pilot.steer(line_up?.spot, pause)
    }
}
