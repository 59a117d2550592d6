//! Time: one tick, and the clock that runs those that are due.

use crate::pointers::{optional_out, out};
use crate::session::{SfGame, with_game};
use crate::status::{SfStatus, finite};

/// Runs one tick, whatever the clock says. Each character holds exactly what it was last given.
#[unsafe(no_mangle)]
pub extern "C" fn sf_game_tick(game: *mut SfGame) -> SfStatus {
    with_game(game, |game| {
        game.tick();
        Ok(())
    })
}

/// Runs the ticks that are due after a frame of this many seconds. A press that began and ended since the
/// latest tick still counts. `ticks` is how many ran, and `alpha` is for the calls that draw. Both may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_update(
    game: *mut SfGame,
    seconds: f64,
    ticks: *mut u32,
    alpha: *mut f64,
) -> SfStatus {
    with_game(game, |game| {
        optional_out(ticks, game.update(finite("the frame's time", seconds)?))?;
        optional_out(alpha, game.alpha())
    })
}

/// `sf_game_update` in parts, for rules that must see every tick. Call `sf_game_next_tick` until no tick runs.
#[unsafe(no_mangle)]
pub extern "C" fn sf_game_begin_frame(game: *mut SfGame, seconds: f64) -> SfStatus {
    with_game(game, |game| {
        game.begin_frame(finite("the frame's time", seconds)?);
        Ok(())
    })
}

/// Runs one tick if one is due. The events are then that tick's. `alpha`, which may be null, is right for drawing
/// once no tick has run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_next_tick(
    game: *mut SfGame,
    has_run: *mut bool,
    alpha: *mut f64,
) -> SfStatus {
    with_game(game, |game| {
        out(has_run)?.set(game.next_tick())?;
        optional_out(alpha, game.alpha())
    })
}

/// Sets how fast time passes in `sf_game_update`: 0.5 is slow motion.
#[unsafe(no_mangle)]
pub extern "C" fn sf_clock_set_speed(game: *mut SfGame, speed: f64) -> SfStatus {
    with_game(game, |game| Ok(game.clock().set_speed(speed)?))
}

/// Stops or restarts time. Presses wait for the next tick.
#[unsafe(no_mangle)]
pub extern "C" fn sf_clock_set_paused(game: *mut SfGame, paused: bool) -> SfStatus {
    with_game(game, |game| {
        game.clock().set_paused(paused);
        Ok(())
    })
}

/// Pauses, and lets the next `sf_game_update` run one tick.
#[unsafe(no_mangle)]
pub extern "C" fn sf_clock_step_once(game: *mut SfGame) -> SfStatus {
    with_game(game, |game| {
        game.clock().step_once();
        Ok(())
    })
}

/// Freezes time for a moment, up to 60 seconds.
#[unsafe(no_mangle)]
pub extern "C" fn sf_clock_hit_stop(game: *mut SfGame, seconds: f64) -> SfStatus {
    with_game(game, |game| Ok(game.clock().hit_stop(seconds)?))
}
