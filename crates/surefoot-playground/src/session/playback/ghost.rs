//! The try before this one, played beside it.

use std::sync::Arc;

use surefoot::Input;

use super::game::Game;
use super::timeline::Timeline;

/// The ticks for which a ghost plays on after its input has ended, so that it lands.
const AFTERWARDS: usize = 600;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum GhostMode {
    #[default]
    Off,
    /// With the tuning that it was played with.
    AsPlayed,
    /// The same input, under the tuning as it is now.
    Retuned,
}

/// It has a world of its own, so what it pushes or collects is not the player's.
pub struct Ghost {
    played: Timeline,
    retuned: Option<Timeline>,
    /// The tick at which the two tries part.
    fork: u64,
    /// The tick before its first press, if it was at rest at the fork. It then leaves out its
    /// wait, and sets off again when the player does.
    sets_off: Option<u64>,
}

impl Ghost {
    /// `played` is about to be given up from `fork` on.
    pub(crate) fn new(mut played: Timeline, fork: u64) -> Self {
        played.extend(std::iter::repeat_n(Input::NONE.into(), AFTERWARDS));
        played.seek(fork, &|_, _| {});
        let is_at_rest = fork == *played.span().start()
            || played.game().character().own_velocity().length() == 0.0;
        let sets_off = played.first_press(fork).filter(|_| is_at_rest);
        Self { played, retuned: None, fork, sets_off }
    }

    /// Goes to the moment that matches the player's.
    pub(crate) fn keep_up_with(&mut self, player: &Timeline, mode: GhostMode) {
        let (now, controller) = (player.game().tick(), &player.game().controller);
        let pressed = player.first_press(self.fork).filter(|&tick| tick < now);
        let since = now.checked_sub(pressed.unwrap_or(self.fork));
        let tick = self.sets_off.zip(since).map_or(now, |(start, since)| start + since);
        self.retuned.take_if(|it| {
            mode != GhostMode::Retuned || !Arc::ptr_eq(&it.game().controller, controller)
        });
        if mode == GhostMode::Retuned && self.retuned.is_none() {
            let retuned = self.retuned.insert(self.played.clone());
            retuned.seek(self.fork, &|_, _| {});
            retuned.set_controller(controller);
            retuned.retune();
        }
        self.retuned.as_mut().unwrap_or(&mut self.played).seek(tick, &|_, _| {});
    }

    pub(crate) fn game(&self) -> &Game {
        self.retuned.as_ref().unwrap_or(&self.played).game()
    }
}
