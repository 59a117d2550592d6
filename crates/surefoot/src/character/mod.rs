//! Everything about a character that changes.

mod memory;
mod overrides;
mod state_id;
mod stored;

use bitflags::bitflags;
use serde::{Deserialize, Serialize};

pub use self::memory::Memory;
pub(crate) use self::memory::{Hold, Number, Slot};
pub use self::overrides::Modifier;
pub(crate) use self::overrides::Overrides;
pub use self::state_id::{Posture, StateId};
pub(crate) use self::stored::layer;
use crate::{Buttons, Vec2};

/// One character: a small value that holds all that changes about it, so a copy is a snapshot.
/// `X` is the data of the game's own states. Get one from
/// [`Controller::spawn`](crate::Controller::spawn).
///
/// ```
#[doc = scene!()]
/// let before = hero;
/// controller.tick(&mut world, &mut hero, Buttons::JUMP);
/// assert!(hero.velocity().y > 0.0 && !hero.is_grounded());
///
/// hero = before; // back in time
/// hero.teleport((56.0, 16.0))?;
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Character<X = ()> {
    pub(crate) position: Vec2,
    /// Where the latest step started or, after a teleport, ended.
    pub(crate) previous: Vec2,
    /// Relative to what it rides.
    pub(crate) velocity: Vec2,
    /// The velocity of what it rides, or what it has kept of that in the air.
    pub(crate) carry: Vec2,
    pub(crate) up: Vec2,
    /// The ground's normal, or zero in the air.
    pub(crate) ground: Vec2,
    pub(crate) memory: Memory,
    pub(crate) overrides: Overrides,
    pub(crate) status: Status,
    /// The bits of its [`Buttons`], which all fit.
    pub(crate) held: u16,
    /// Ticks in this state.
    pub(crate) age: u16,
    pub(crate) state: StateId,
    pub(crate) posture: Posture,
    pub(crate) facing: i8,
    pub(crate) layer: u8,
    /// The movement set in force, counted from 1.
    pub(crate) set: u8,
    /// A hash of the name of the set that the game chose. 0 if it chose none, or before version 2.
    pub(crate) set_name: u16,
    /// The quarter turns from the screen's directions to the character's.
    pub(crate) screen_turns: u8,
    /// The game's own data.
    pub data: X,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Status(u32);

bitflags! {
    impl Status: u32 {
        /// It has not been stepped yet, so every zone that it is in is newly entered.
        const FRESH = 1;
        /// It was put here by the game.
        const TELEPORTED = 1 << 1;
        /// It may be wholly inside a solid.
        const UNSETTLED = 1 << 2;
        /// The game has changed its velocity.
        const KICKED = 1 << 3;
        /// That change had a vertical part.
        const LIFTED = 1 << 4;
        /// Steering has not caught up with an impulse yet.
        const SHOVED = 1 << 5;
        const FINISHED = 1 << 6;
        const PUSHING = 1 << 7;
        const AT_WALL = 1 << 8;
        const AT_CEILING = 1 << 9;
        const SKIDDING = 1 << 10;
        const IN_WATER = 1 << 11;
        const IN_HAZARD = 1 << 12;
        const IN_GOAL = 1 << 13;
        const OUTSIDE = 1 << 14;
        const CRUSHED = 1 << 15;
        const STUCK = 1 << 16;
        /// A direction was held, so the meaning of the screen's directions is not changed.
        const STEERING = 1 << 17;
        /// Gravity turned over while a direction was held, so left and right are swapped.
        const MIRRORED = 1 << 18;
        /// `jump` has been let go in this jump.
        const JUMP_CUT = 1 << 19;
        /// It has hit a wall, and has not been clear of walls since.
        const NEAR_WALL = 1 << 20;
        /// It is in the air, but has not been clear of the ground since it touched it.
        const NEAR_GROUND = 1 << 21;
        /// It starts afresh after a death. There is no bit left, and a fresh one has not jumped.
        const RESPAWNED = Self::FRESH.bits() | Self::JUMP_CUT.bits();
    }
}

impl Status {
    /// Against the gravity of the latest step, to a few degrees, or zero. It is kept as two numbers
    /// of five bits above the flags, since a character has no bytes to spare.
    #[inline]
    pub fn gravity_up(self) -> Vec2 {
        let bits = self.0.cast_signed();
        Vec2::new((bits >> 27).into(), (bits << 5 >> 27).into()) / 15.0
    }

    #[inline]
    pub fn set_gravity_up(&mut self, up: Vec2) {
        let packed = |up: Vec2| [up.x, up.y].map(|part| (((part * 15.0 + 16.5) as u32) ^ 16) & 31);
        let [x, y] = if up.is_y() { [0, 15] } else { packed(up) };
        self.0 = (self.0 << 10 >> 10) | (x << 27) | (y << 22);
    }
}

const _: () = assert!(Buttons::all().bits() <= u16::MAX as u32);

impl<X> Character<X> {
    pub(crate) fn new(position: Vec2, data: X) -> Self {
        Self {
            position,
            previous: position,
            velocity: Vec2::ZERO,
            carry: Vec2::ZERO,
            up: Vec2::Y,
            ground: Vec2::ZERO,
            memory: Memory::default(),
            overrides: Overrides::default(),
            status: Status::FRESH | Status::TELEPORTED,
            held: 0,
            age: 0,
            state: StateId::FALL,
            posture: Posture::Stand,
            facing: 1,
            layer: 0,
            set: 0,
            set_name: 0,
            screen_turns: 0,
            data,
        }
    }

    pub(crate) fn without_data(&self) -> Character {
        let Self { position, previous, velocity, carry, up, ground, memory, overrides, .. } = *self;
        let Self { status, held, age, state, posture, facing, layer, set, screen_turns, .. } =
            *self;
        Character {
            position,
            previous,
            velocity,
            carry,
            up,
            ground,
            memory,
            overrides,
            status,
            held,
            age,
            state,
            posture,
            facing,
            layer,
            set,
            set_name: self.set_name,
            screen_turns,
            data: (),
        }
    }

    /// The middle of its feet, in pixels.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// The position to draw at, interpolated by `alpha` from the previous tick (0) to the latest
    /// (1). A teleport is not interpolated.
    pub fn position_at(&self, alpha: f64) -> Vec2 {
        if self.status.contains(Status::TELEPORTED) {
            self.position
        } else {
            self.previous.lerp(self.position, alpha)
        }
    }

    /// Its velocity through the world after collisions, in px/s.
    pub fn velocity(&self) -> Vec2 {
        self.velocity + self.carry
    }

    /// Its velocity without what a platform or a conveyor adds, in px/s.
    pub fn own_velocity(&self) -> Vec2 {
        self.velocity
    }

    /// Its speed along the ground in px/s, positive to its right, without what a platform or a
    /// conveyor adds. In the air it is 0.
    pub fn ground_speed(&self) -> f64 {
        self.velocity.dot(self.ground.right())
    }

    /// The unit vector from its feet to its head.
    pub fn up(&self) -> Vec2 {
        self.up
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        !self.ground.is_zero()
    }

    /// The unit vector out of the ground that it stands on.
    pub fn ground_normal(&self) -> Option<Vec2> {
        self.is_grounded().then_some(self.ground)
    }

    /// The ground's angle in degrees: 0 flat, 30 rising to the right, 90 a wall on the right.
    pub fn ground_angle(&self) -> Option<f64> {
        self.ground_normal().map(|normal| normal.right().degrees() + 0.0)
    }

    /// Whether it is walking into a wall or a crate.
    pub fn is_pushing(&self) -> bool {
        self.status.contains(Status::PUSHING)
    }

    /// Whether the middle of its body is in water.
    pub fn is_in_water(&self) -> bool {
        self.status.contains(Status::IN_WATER)
    }

    /// Whether it is still inside the solid that crushed it or that it is stuck in.
    pub fn is_trapped(&self) -> bool {
        self.status.intersects(Status::CRUSHED | Status::STUCK)
    }

    /// 1 if it faces right and -1 if it faces left, as seen with its [`up`](Self::up) pointing up.
    pub fn facing(&self) -> i8 {
        self.facing
    }

    /// Its physics layer.
    pub fn layer(&self) -> u8 {
        self.layer
    }

    /// Its state. [`Controller::state_name`](crate::Controller::state_name) names it.
    pub fn state(&self) -> StateId {
        self.state
    }

    /// How many ticks that state has run, up to 65535.
    pub fn state_ticks(&self) -> u16 {
        self.age
    }

    /// Which of the tuning's collision boxes it is using, such as standing or crouching.
    pub fn posture(&self) -> Posture {
        self.posture
    }

    /// The buttons held in its latest step.
    pub fn held(&self) -> Buttons {
        Buttons::from_bits_retain(self.held.into())
    }

    /// The timers and counters of its moves.
    pub fn memory(&self) -> &Memory {
        &self.memory
    }
}
