//! The built-in moves. Each file holds one move's keys, states, memory, rows and upkeep, and what
//! the route checker must know of it.
//!
//! Rows are tried by rank: below 120 what a press starts, then what is taken hold of, from 230
//! the air, from 280 the ground, and from 360 what the move itself led to.

mod air;
pub(crate) mod dash;
mod dimension;
pub(crate) mod glide;
mod ground;
pub(crate) mod hurt;
mod jump;
pub(crate) mod ladder;
pub(crate) mod ledge;
mod list;
mod prelude;
mod push;
pub(crate) mod roll;
pub(crate) mod slide;
pub(crate) mod swim;
pub(crate) mod wall;
pub(crate) mod wall_jump;

pub(crate) use list::with_moves;

use crate::machine::{Context, Machine, Move, StateId, States, is_on};

macro_rules! machine {
    ($($module:ident $(: $Keys:ident)?,)+) => {
        impl<X: 'static> Machine<X> {
            /// The built-in moves.
            pub fn new() -> Self {
                let mut machine = Self::empty();
                $(machine.add_move($module::Description).expect("a built-in move is never refused");)+
                machine.with_joint_hooks(
                    |cx| { $(upkeep_if_on(&$module::Description, cx);)+ },
                    |cx, event| { $($module::Description.on_event(cx, event);)+ },
                )
            }
        }
    };
}

with_moves!(machine);

#[inline(always)]
fn upkeep_if_on<X: 'static>(it: &impl Move<X>, cx: &mut Context<X>) {
    if is_on(it.abilities(), cx.abilities()) {
        it.upkeep(cx);
    }
}

impl<X: 'static> Default for Machine<X> {
    fn default() -> Self {
        Self::new()
    }
}

impl States {
    /// Standing, running, crouching, landing and pushing.
    pub const GROUND: Self = Self::of(&[
        StateId::IDLE,
        StateId::RUN,
        StateId::SPRINT,
        StateId::CROUCH_IDLE,
        StateId::CROUCH_MOVE,
        StateId::LAND,
        StateId::PUSH,
    ]);
    /// Jumping, rising, falling and gliding.
    pub const AIR: Self = Self::of(&[
        StateId::JUMP,
        StateId::WALL_JUMP,
        StateId::RISE,
        StateId::FALL,
        StateId::GLIDE,
    ]);
    /// Grabbing, climbing and sliding down a wall.
    pub const WALL: Self =
        Self::of(&[StateId::WALL_GRAB, StateId::WALL_CLIMB, StateId::WALL_SLIDE]);
}
