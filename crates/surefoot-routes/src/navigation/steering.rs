//! Going to a point of a place with the stick. It is a rule of thumb, never trusted unless the
//! real step has been seen to agree.

use serde::{Deserialize, Serialize};
use surefoot::{
    Abilities, Buttons, Character, Controller, Handle, Input, Modifier, Vec2, World, vec2,
};

use super::place::{Place, Support, offset_of};

/// Feet this near a spot are on it, in pixels.
pub(super) const EXACT: f64 = 0.05;

/// A stick that leans this little turns the character round, and asks for no speed.
const TOUCH: f64 = 1e-3;

/// Where to steer to, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Spot {
    /// In the frame of the carrier.
    pub point: Vec2,
    pub carrier: Option<Handle>,
    pub support: Support,
    pub grip: f32,
    /// Whether to go through it at speed, instead of stopping on it.
    pub passes: bool,
}

impl Spot {
    pub fn on(place: &Place, point: Vec2) -> Self {
        let Place { carrier, support, grip, .. } = *place;
        Self { point, carrier, support, grip: grip as f32, passes: false }
    }

    /// The feet in its frame.
    #[inline]
    pub fn feet<X>(&self, world: &World, character: &Character<X>) -> Vec2 {
        character.position() - offset_of(world, self.carrier)
    }

    /// What is left to go, in the character's frame, of the directions that it can steer in.
    #[inline]
    pub fn left<X>(&self, world: &World, character: &Character<X>) -> Vec2 {
        let (way, up) = (self.point - self.feet(world, character), character.up());
        vec2(way.dot(up.right()), if self.support == Support::Ground { 0.0 } else { way.dot(up) })
    }

    /// The input that leads there at no more than `limit`, in px/s.
    pub fn input<X>(
        &self,
        controller: &Controller<X>,
        world: &World,
        character: &Character<X>,
        limit: f64,
    ) -> Input {
        let (tuning, rate) = (controller.tuning_of(character), f64::from(controller.tick_rate()));
        let (left, up) = (self.left(world, character), character.up());
        let mut buttons = Buttons::empty();
        let stick = match Support::of(controller, character) {
            Some(Support::Ladder) => {
                let climbs = left.y.abs() > 0.6 * tuning.ladder.speed / rate;
                let across = lean(left.x * rate, tuning.ladder.side_speed);
                vec2(across, if climbs { left.y.signum() } else { 0.0 })
            }
            Some(Support::Water) => {
                let (swim, distance) = (&tuning.swim, left.length());
                let speed = self.speed(distance, swim.speed / swim.acceleration_time, rate);
                let wanted = left.normalize_or_zero() * speed.min(swim.speed).min(limit);
                let stick = wanted / swim.speed.max(1.0);
                // With no lean up or down it would sink.
                vec2(stick.x, if stick.y == 0.0 { TOUCH } else { stick.y })
            }
            _ => {
                let (stick, sprints) = self.run(controller, character, left.x, limit);
                buttons.set(Buttons::SPRINT, sprints);
                vec2(stick, 0.0)
            }
        };
        let on_screen = || up.right() * stick.x + up * stick.y;
        Input::new(buttons).with_stick(if tuning.controls.screen_relative {
            on_screen()
        } else {
            stick
        })
    }

    /// The stick's lean along the ground, and whether to sprint.
    fn run<X>(
        &self,
        controller: &Controller<X>,
        character: &Character<X>,
        left: f64,
        limit: f64,
    ) -> (f64, bool) {
        let (run, rate) = (&controller.tuning_of(character).run, f64::from(controller.tick_rate()));
        let (right, haste) = (character.up().right(), character.modifier(Modifier::Speed));
        let (top, grip) = (run.speed * haste, f64::from(self.grip));
        let least = if grip < 1.0 { 0.05 } else { 0.0 };
        let [coasting, turning] =
            [run.deceleration_time, run.turn_time].map(|time| top * grip / time.max(least));
        // Pulling back turns the character round, so it is only for tunings that slide far.
        let braking = if top / coasting < 0.25 { coasting } else { coasting.max(turning) };
        let own = character.own_velocity().dot(right);
        let belt = if self.carrier.is_none() { character.velocity().dot(right) - own } else { 0.0 };
        let speed = if left.abs() < EXACT { 0.0 } else { self.speed(left.abs(), braking, rate) };
        let wanted = speed.min(limit).copysign(left) - belt;
        let excess = own.abs() - (wanted * own.signum()).max(0.0);
        if excess > 1.5 * coasting / rate && turning > coasting && wanted * own >= 0.0 {
            return (-TOUCH.copysign(own), false);
        }
        let sprints =
            wanted.abs() > top && controller.abilities(character).contains(Abilities::SPRINT);
        (lean(wanted, if sprints { run.sprint_speed * haste } else { top }), sprints)
    }

    /// The speed from which it can still stop within `distance`.
    fn speed(&self, distance: f64, braking: f64, rate: f64) -> f64 {
        match braking {
            _ if self.passes => f64::MAX,
            f64::INFINITY => distance * rate,
            _ => (distance * braking).sqrt().min(0.4 * distance * rate),
        }
    }
}

fn lean(speed: f64, top: f64) -> f64 {
    if speed.abs() < 1e-6 { 0.0 } else { (speed / top.max(1.0)).clamp(-1.0, 1.0) }
}

/// About how fast a character goes along a place, in px/s.
pub(super) fn pace<X>(controller: &Controller<X>, model: &Character<X>, support: Support) -> f64 {
    let tuning = controller.tuning();
    let sprints = controller.abilities(model).contains(Abilities::SPRINT);
    let speed = match support {
        Support::Ground if sprints => tuning.run.sprint_speed,
        Support::Ground => tuning.run.speed,
        Support::Ladder => tuning.ladder.speed,
        Support::Water => tuning.swim.speed,
    };
    speed.max(1.0)
}
