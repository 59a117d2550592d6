//! The plain facts that most rows wait for. A tick reads them once, and tries no row whose cue is missing.

use bitflags::bitflags;

use super::{Context, Posture};
use crate::Buttons;
use crate::input::LEAN;

bitflags! {
    #[derive(Clone, Copy)]
    pub(crate) struct Cues: u16 {
        const GROUNDED = 1;
        const AIRBORNE = 1 << 1;
        /// A press of `jump` is waiting.
        const JUMP = 1 << 2;
        const UP_OR_DOWN = 1 << 3;
        /// Down is held, or the posture is not standing.
        const DUCKING = 1 << 4;
        const IN_WATER = 1 << 5;
        const GRAB = 1 << 6;
        const SPRINT = 1 << 7;
        const GLIDE = 1 << 8;
    }
}

impl Cues {
    pub const COMBINATIONS: usize = Self::all().bits() as usize + 1;

    /// Those that may hold. The few rows that follow the move wait only for the footing.
    #[inline(always)]
    pub fn of<X>(cx: &Context<X>, after_move: bool) -> Self {
        let (footing, not) = match cx.is_grounded() {
            true => (Self::GROUNDED, Self::AIRBORNE),
            false => (Self::AIRBORNE, Self::GROUNDED),
        };
        if after_move {
            return Self::all() - not;
        }
        let when = |holds: bool, cue: Self| if holds { cue } else { Self::empty() };
        let upward = cx.direction().y;
        footing
            | when(cx.memory().jump_buffer > 0, Self::JUMP)
            | when(upward.abs() >= LEAN, Self::UP_OR_DOWN)
            | when(upward <= -LEAN || cx.posture() != Posture::Stand, Self::DUCKING)
            | when(cx.is_in_water(), Self::IN_WATER)
            | when(cx.held(Buttons::GRAB), Self::GRAB)
            | when(cx.held(Buttons::SPRINT), Self::SPRINT)
            | when(cx.held(Buttons::GLIDE), Self::GLIDE)
    }
}
