//! What the moves' files share.

pub(super) use crate::character::Slot;
pub(super) use crate::keys::{
    Air, BodyShape, Jump, Momentum, Platform, Probes, Run, group, ranges::*,
};
pub(super) use crate::machine::math::*;
pub(super) use crate::machine::{
    Context, Cues, Envelope, Machine, Move, Posture, Situation, State, StateId, StateId as S,
    States, Transition as Row,
};
pub(super) use crate::{
    Abilities, Buttons, Character, Error, Event, Input, JumpKind, Role, Script, Vec2, vec2,
};

/// The states that any move can start from.
pub(super) fn free() -> States {
    States::GROUND | States::AIR | States::FINISHED
}

/// The states that give way to running and standing once there is ground.
pub(super) fn standing() -> States {
    States::GROUND | States::FINISHED | S::WALL_GRAB | S::WALL_CLIMB | S::SWIM
}

/// A timer that is still running `seconds` from this tick.
pub(super) fn window<X>(cx: &Context<X>, seconds: f64) -> u16 {
    cx.ticks(seconds).saturating_add(1)
}

/// Whole ticks are a little more or less than a move's `seconds`. If each tick goes this much
/// longer, the move has the same length at every tick rate.
pub(super) fn extra_time<X>(cx: &Context<X>, seconds: f64) -> f64 {
    seconds / f64::from(cx.ticks(seconds).max(1)) - cx.dt()
}

/// The side that the player means: the one held, or else the one faced.
pub(super) fn intended_side<X>(cx: &Context<X>) -> f64 {
    if cx.held_side() == 0.0 { cx.facing() } else { cx.held_side() }
}

/// A spring gives back whatever the ground would.
pub(super) fn is_a_spring(event: &Event) -> bool {
    matches!(event, Event::Launched(source) if matches!(source.role, Role::Spring(_)))
}

/// Offers `buttons` with right, with left, and alone.
pub(super) fn offer_each_way(buttons: Buttons, offer: &mut dyn FnMut(Input)) {
    for way in [Buttons::RIGHT, Buttons::LEFT, Buttons::empty()] {
        offer((way | buttons).into());
    }
}

/// Small numbers as one search key.
pub(super) fn packed<const N: usize>(parts: [u64; N]) -> u64 {
    parts.iter().fold(0, |key, &part| key.wrapping_mul(1021).wrapping_add(part))
}
