//! A game, and who is in it.

use std::ffi::c_char;

use surefoot_game::{CharacterId, Game, Point, TuningId};

use crate::geometry::{SfPoint, SfRect};
use crate::handles::{borrow, create, free, with};
use crate::level::SfLevel;
use crate::pointers::{list, out, sized_out, slice};
use crate::session::{Session, SfGame, with_game};
use crate::status::SfStatus;

/// A game as a whole.
#[repr(C)]
pub struct SfGameInfo {
    /// How many ticks have passed.
    pub ticks: u64,
    /// How far the latest `sf_game_update` was from the previous tick to the latest, from 0 to 1.
    pub alpha: f64,
    /// How fast the clock runs. 1 is normal.
    pub speed: f64,
    /// Where the level puts the player's feet.
    pub spawn_point: SfPoint,
    /// Around all rooms, or zeros if there are none.
    pub bounds: SfRect,
    /// Ticks a second.
    pub tick_rate: u32,
    /// How many grids of tiles there are: the file's, and then those that were added.
    pub grid_count: u32,
    /// How many images the level and the sprites use.
    pub image_count: u32,
    /// The level's colour as red, green, blue and alpha, or zeros.
    pub background: [u8; 4],
    /// Whether the clock is paused.
    pub is_paused: bool,
    /// Whether a hit-stop is running.
    pub is_hit_stopped: bool,
    /// Zero.
    pub reserved: [u8; 6],
}

/// Makes a game from a copy of a level, with 1 to 1000 ticks a second and no characters yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_new(
    level: *mut SfLevel,
    tick_rate: u32,
    game: *mut *mut SfGame,
) -> SfStatus {
    create(game, || {
        let game = Game::new(borrow(level, |level| Ok(level.clone()))?, tick_rate)?;
        let (strings, tuning_warnings, properties) = Default::default();
        Ok(Session { game, strings, tuning_warnings, properties })
    })
}

/// Frees it, with every string that it has given.
#[unsafe(no_mangle)]
pub extern "C" fn sf_game_free(game: *mut SfGame) -> SfStatus {
    free(game)
}

/// Goes on in another level, from tick 0. Tunings, sprites and characters stay, with their abilities,
/// places and speeds.
#[unsafe(no_mangle)]
pub extern "C" fn sf_game_change_level(game: *mut SfGame, level: *mut SfLevel) -> SfStatus {
    with(game, |session| {
        session.game.change_level(borrow(level, |level| Ok(level.clone()))?);
        session.properties = None;
        Ok(())
    })
}

/// Describes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_info(
    game: *mut SfGame,
    info: *mut SfGameInfo,
    size: usize,
) -> SfStatus {
    with_game(game, |game| {
        let background = game.level().and_then(|level| level.art.background);
        sized_out(info, size)?.set(SfGameInfo {
            ticks: game.ticks(),
            alpha: game.alpha(),
            speed: game.clock().speed(),
            spawn_point: game.spawn_point().into(),
            bounds: game.bounds().unwrap_or_default().into(),
            tick_rate: game.tick_rate(),
            grid_count: game.grid_count() as u32,
            image_count: game.images().len() as u32,
            background: background.map_or([0; 4], |color| color.0),
            is_paused: game.clock().is_paused(),
            is_hit_stopped: game.clock().is_hit_stopped(),
            reserved: [0; 6],
        })
    })
}

/// What was guessed or odd in the files of the level and the tunings, one on each line. Show it to the designer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_warnings(
    game: *mut SfGame,
    warnings: *mut *const c_char,
) -> SfStatus {
    with(game, |it| {
        let all = [it.game.warnings(), it.tuning_warnings.clone()].concat();
        out(warnings)?.set(it.strings.lend(&all.join("\n")))
    })
}

/// Adds a character, and gives its id, which is never 0. Tuning 0 is the default. Null `feet` are the level's
/// spawn point. It respawns and takes collectibles by itself, until it is told otherwise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_spawn(
    game: *mut SfGame,
    tuning: u32,
    feet: *const SfPoint,
    character: *mut u32,
) -> SfStatus {
    with_game(game, |game| {
        let feet = match feet.is_null() {
            true => game.spawn_point(),
            false => slice("point", feet, 1)?[0].into(),
        };
        out(character)?.set(game.spawn(TuningId(tuning), feet)?.0)
    })
}

/// The same with an id of your own, such as a player's number, and on a physics layer from 0 to 15.
#[unsafe(no_mangle)]
pub extern "C" fn sf_game_spawn_as(
    game: *mut SfGame,
    character: u32,
    tuning: u32,
    x: f64,
    y: f64,
    layer: u8,
) -> SfStatus {
    with_game(game, |game| {
        Ok(game.spawn_as(CharacterId(character), TuningId(tuning), Point::new(x, y), layer)?)
    })
}

/// Takes characters out. Any number cost as much as one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_despawn(
    game: *mut SfGame,
    characters: *const u32,
    count: usize,
) -> SfStatus {
    with_game(game, |game| {
        let ids =
            slice("array of characters", characters, count)?.iter().map(|&id| CharacterId(id));
        Ok(game.despawn(&ids.collect::<Vec<_>>())?)
    })
}

/// Lists the characters, in the order of spawning.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_characters(
    game: *mut SfGame,
    characters: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    with_game(game, |game| {
        list(characters, capacity, count)?.fill(game.characters().map(|id| id.0))
    })
}
