//! Direct control of a character.

use std::ffi::c_char;

use surefoot_game::{CharacterId, Point, TuningId};

use crate::pointers::{optional_out, optional_text, text};
use crate::session::{SfGame, control, order, with_game};
use crate::status::SfStatus;

/// Puts its feet somewhere else, and keeps its velocity.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_teleport(
    game: *mut SfGame,
    character: u32,
    x: f64,
    y: f64,
) -> SfStatus {
    control(game, character, |it| Ok(it.teleport(Point::new(x, y))?))
}

/// Sets its own velocity, in px/s. That ends a dash or a hold on a wall.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_set_velocity(
    game: *mut SfGame,
    character: u32,
    x: f64,
    y: f64,
) -> SfStatus {
    control(game, character, |it| Ok(it.set_velocity(Point::new(x, y))?))
}

/// Adds to its velocity, as a blast would.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_add_impulse(
    game: *mut SfGame,
    character: u32,
    x: f64,
    y: f64,
) -> SfStatus {
    control(game, character, |it| Ok(it.add_impulse(Point::new(x, y))?))
}

/// Sets a steady acceleration, in pixels a second squared, until it is set to zero.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_set_force(
    game: *mut SfGame,
    character: u32,
    x: f64,
    y: f64,
) -> SfStatus {
    control(game, character, |it| Ok(it.set_force(Point::new(x, y))?))
}

/// Knocks it back at this velocity, unless it is invulnerable. `was_hurt` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_hurt(
    game: *mut SfGame,
    character: u32,
    x: f64,
    y: f64,
    was_hurt: *mut bool,
) -> SfStatus {
    control(game, character, |it| optional_out(was_hurt, it.hurt(Point::new(x, y))?))
}

/// Points its gravity this way, or the tuning's way with zero.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_set_gravity_direction(
    game: *mut SfGame,
    character: u32,
    x: f64,
    y: f64,
) -> SfStatus {
    control(game, character, |it| Ok(it.set_gravity_direction(Point::new(x, y))?))
}

/// Turns it left if `facing` is negative, and otherwise right.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_set_facing(
    game: *mut SfGame,
    character: u32,
    facing: i32,
) -> SfStatus {
    order(game, character, |it| it.set_facing(facing.signum() as i8))
}

/// Moves it to a physics layer from 0 to 15.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_set_layer(game: *mut SfGame, character: u32, layer: u8) -> SfStatus {
    control(game, character, |it| Ok(it.set_layer(layer)?))
}

/// Makes it enter a state on its next tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_enter_state(
    game: *mut SfGame,
    character: u32,
    name: *const c_char,
) -> SfStatus {
    control(game, character, |it| Ok(it.enter_state(text("name", name)?)?))
}

/// Ignores its input for this long. Infinity is until it is called with 0.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_lock_input(
    game: *mut SfGame,
    character: u32,
    seconds: f64,
) -> SfStatus {
    control(game, character, |it| Ok(it.lock_input(seconds)?))
}

/// Ignores its input, and walks until it is level with a point or a wall stops it.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_walk_to(
    game: *mut SfGame,
    character: u32,
    x: f64,
    y: f64,
) -> SfStatus {
    control(game, character, |it| Ok(it.walk_to(Point::new(x, y))?))
}

/// Gives or takes a move, such as `dash`, whatever its tuning says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_set_ability(
    game: *mut SfGame,
    character: u32,
    name: *const c_char,
    on: bool,
) -> SfStatus {
    control(game, character, |it| Ok(it.set_ability(text("name", name)?, on)?))
}

/// Multiplies `speed`, `gravity` or `jump_height` for a while. Infinity is until the next call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_modify(
    game: *mut SfGame,
    character: u32,
    what: *const c_char,
    factor: f64,
    seconds: f64,
) -> SfStatus {
    control(game, character, |it| Ok(it.modify(text("modifier", what)?, factor, seconds)?))
}

/// Makes it use a movement set whatever the conditions say, or with null go by them again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_choose_movement_set(
    game: *mut SfGame,
    character: u32,
    name: *const c_char,
) -> SfStatus {
    control(game, character, |it| Ok(it.choose_movement_set(optional_text("name", name)?)?))
}

/// Gives it another tuning from its next tick.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_set_tuning(
    game: *mut SfGame,
    character: u32,
    tuning: u32,
) -> SfStatus {
    control(game, character, |it| Ok(it.set_tuning(TuningId(tuning))?))
}

/// Sets whether it goes back to its checkpoint by itself after a hazard, a fall or a crush.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_set_respawns(
    game: *mut SfGame,
    character: u32,
    respawns: bool,
) -> SfStatus {
    order(game, character, |it| it.set_respawns(respawns))
}

/// Sets whether the collectibles that it touches are switched off.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_set_collects(
    game: *mut SfGame,
    character: u32,
    collects: bool,
) -> SfStatus {
    order(game, character, |it| it.set_collects(collects))
}

/// Sets whether ticks pass it by.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_set_paused(
    game: *mut SfGame,
    character: u32,
    paused: bool,
) -> SfStatus {
    order(game, character, |it| it.set_paused(paused))
}

/// Sets where it respawns until it touches a checkpoint.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_set_respawn_point(
    game: *mut SfGame,
    character: u32,
    x: f64,
    y: f64,
) -> SfStatus {
    control(game, character, |it| Ok(it.set_respawn_point(Point::new(x, y))?))
}

/// Puts it back at its latest checkpoint now.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_respawn(game: *mut SfGame, character: u32) -> SfStatus {
    order(game, character, |it| it.respawn())
}

/// Gives it a `solid` or a `one_way` with this id, which carries and blocks others. A null kind takes that away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_set_solid(
    game: *mut SfGame,
    character: u32,
    kind: *const c_char,
    id: u64,
) -> SfStatus {
    with_game(game, |game| {
        let prefab = optional_text("kind", kind)?.map(|kind| game.prefab(kind)).transpose()?;
        Ok(game.control(CharacterId(character))?.set_solid(prefab.as_ref().map(|it| (it, id)))?)
    })
}
