//! Characters that find their own way.

use surefoot_game::{CharacterId, Navigating, Point};

use crate::pointers::out;
use crate::session::{SfGame, control, order, read, with_game};
use crate::status::SfStatus;

/// How a character is getting on with `sf_character_go_to` or `sf_character_follow`.
#[repr(u32)]
pub enum SfNavigating {
    /// It has no such order.
    Idle = 0,
    /// It is on its way.
    Moving = 1,
    /// The way is not open just now.
    Waiting = 2,
    /// It is at its target.
    Arrived = 3,
    /// There is no way, so it goes as near as it can.
    Unreachable = 4,
}

/// Makes it find its own way to a point. It ignores its input until `sf_character_stop_navigating`.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_go_to(
    game: *mut SfGame,
    character: u32,
    x: f64,
    y: f64,
) -> SfStatus {
    control(game, character, |it| Ok(it.go_to(Point::new(x, y))?))
}

/// The same after another character, until it is within `distance` pixels of it.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_follow(
    game: *mut SfGame,
    character: u32,
    leader: u32,
    distance: f64,
) -> SfStatus {
    control(game, character, |it| Ok(it.follow(CharacterId(leader), distance)?))
}

/// Hands it back to its input at once.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_stop_navigating(game: *mut SfGame, character: u32) -> SfStatus {
    order(game, character, |it| it.stop_navigating())
}

/// How it is getting on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_navigating(
    game: *mut SfGame,
    character: u32,
    navigating: *mut SfNavigating,
) -> SfStatus {
    read(game, character, |it, _| {
        out(navigating)?.set(match it.navigating() {
            Navigating::Idle => SfNavigating::Idle,
            Navigating::Moving => SfNavigating::Moving,
            Navigating::Waiting => SfNavigating::Waiting,
            Navigating::Arrived => SfNavigating::Arrived,
            Navigating::Unreachable => SfNavigating::Unreachable,
        })
    })
}

/// Builds its navigation graph now, as on a loading screen, and not in its first tick on the way.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_prepare_navigation(game: *mut SfGame, character: u32) -> SfStatus {
    order(game, character, |it| it.prepare_navigation())
}

/// Spreads the work on navigation graphs: about this many simulated ticks in each tick. With 0, the default, it is
/// done at once. Keep that with rollback, as a tick that is played again may otherwise choose another way.
#[unsafe(no_mangle)]
pub extern "C" fn sf_game_set_navigation_budget(game: *mut SfGame, ticks: u64) -> SfStatus {
    with_game(game, |game| {
        game.set_navigation_budget((ticks > 0).then_some(ticks));
        Ok(())
    })
}
