//! Ways up a wall that a jump has met below its top.

use surefoot::{Abilities, Buttons, Character, StateId, Tuning, World};

use super::track::Track;

pub(super) const CLIMBING: Buttons = Buttons::RIGHT.union(Buttons::UP).union(Buttons::GRAB);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum AtWall {
    Climb,
    /// Hold on, and jump straight up.
    Hop,
    /// Jump off it, and steer back.
    Kick,
    /// The same with no direction held at the press, which some tunings throw less far.
    NeutralKick,
}

impl AtWall {
    pub fn all(tuning: &Tuning) -> impl Iterator<Item = Self> {
        let has = |ability| tuning.abilities.contains(ability);
        let all = [
            (Self::Climb, has(Abilities::WALL_CLIMB)),
            (Self::Hop, has(Abilities::WALL_GRAB) && tuning.wall.climb_jump),
            (Self::Kick, has(Abilities::WALL_JUMP)),
            (Self::NeutralKick, has(Abilities::WALL_JUMP) && !tuning.wall_jump.force_neutral),
        ];
        all.into_iter().filter_map(|(manner, is_on)| is_on.then_some(manner))
    }
}

/// Repeats one wall move, and spends a move in the air whenever it starts to fall.
pub(super) struct Climber {
    manner: AtWall,
    has_arrived: bool,
    /// For how many ticks it has been falling with no wall move to make.
    falling: u32,
}

impl Climber {
    pub fn new(manner: AtWall) -> Self {
        Self { manner, has_arrived: false, falling: 0 }
    }

    /// `None` until it is at the wall and no longer rises.
    pub fn next<X: Copy + Default>(
        &mut self,
        track: &Track<X>,
        world: &World,
        hero: &Character<X>,
    ) -> Option<Buttons> {
        let (tuning, kicks) =
            (track.tuning(), matches!(self.manner, AtWall::Kick | AtWall::NeutralKick));
        let reach = if kicks { tuning.probe.wall_reach.max(0.1) } else { 0.1 };
        let sinks = hero.velocity().y <= 0.0 && hero.state() != StateId::DASH;
        let touches =
            sinks && world.query(0).sweep(track.controller.body(hero), (reach, 0.0)).is_some();
        self.has_arrived |= touches;
        if !self.has_arrived {
            return None;
        }
        let is_loose = sinks && matches!(hero.state(), StateId::FALL | StateId::GLIDE);
        self.falling = if is_loose && !(kicks && touches) { self.falling + 1 } else { 0 };
        let mut buttons = if kicks { Buttons::RIGHT | Buttons::SPRINT } else { CLIMBING };
        // The air jump comes first, then the dash, then the parachute.
        let jumps_in_the_air =
            tuning.jump.count > 1 || tuning.abilities.contains(Abilities::AIR_JUMP);
        let hops = self.manner == AtWall::Hop && hero.state() == StateId::WALL_CLIMB;
        let presses = ((touches || hops) && self.manner != AtWall::Climb)
            || (jumps_in_the_air && (1..=2).contains(&self.falling));
        let was_held = hero.held().contains(Buttons::JUMP);
        buttons.set(Buttons::JUMP, if presses { !was_held } else { was_held });
        buttons.set(Buttons::GLIDE, self.falling > 3);
        if self.manner == AtWall::NeutralKick && touches && !was_held {
            buttons -= Buttons::RIGHT;
        }
        if self.falling == 3 || hero.state() == StateId::DASH {
            let is_beside = world.query(0).sweep(track.controller.body(hero), (1.0, 0.0)).is_some();
            let can_dash = hero.memory().dashes_used < tuning.dash.charges;
            if tuning.abilities.contains(Abilities::DASH) && (can_dash || !sinks) {
                buttons = Buttons::UP | Buttons::DASH;
                buttons.set(Buttons::RIGHT, !is_beside);
            }
        }
        Some(buttons)
    }
}
