//! Reading a character.

use std::ffi::c_char;

use surefoot_game::CharacterId;

use crate::geometry::{SfPoint, SfRect};
use crate::object::SfHit;
use crate::pointers::{optional_out, out, sized_list, sized_out, text};
use crate::session::{SfGame, read, with_game};
use crate::status::{SfStatus, finite};

/// A character as the latest tick left it.
#[repr(C)]
pub struct SfCharacter {
    /// The middle of its feet.
    pub position: SfPoint,
    /// Through the level, in px/s.
    pub velocity: SfPoint,
    /// The same without what a platform or a conveyor adds.
    pub own_velocity: SfPoint,
    /// The unit vector from its feet to its head.
    pub up: SfPoint,
    /// The unit vector out of the ground that it stands on, or zero.
    pub ground_normal: SfPoint,
    /// The width and height of its box, which shrinks when it crouches.
    pub size: SfPoint,
    /// The smallest upright rectangle around its box.
    pub bounds: SfRect,
    /// Where it would respawn.
    pub respawn_point: SfPoint,
    /// The name of its state, such as `wall_slide`.
    pub state: *const c_char,
    /// The movement set that applied, or an empty string.
    pub movement_set: *const c_char,
    /// How many ticks the state has run.
    pub state_ticks: u32,
    /// The `SfButton`s that it held.
    pub held: u32,
    /// Its tuning's id.
    pub tuning: u32,
    /// 1 if it faces right, -1 if left.
    pub facing: i32,
    /// Its physics layer.
    pub layer: u8,
    /// Whether it stands on something.
    pub is_grounded: bool,
    /// Whether it is walking into a wall or a crate.
    pub is_pushing: bool,
    /// Whether the middle of its body is in water.
    pub is_in_water: bool,
    /// Whether it was hurt so lately that it cannot be again.
    pub is_invulnerable: bool,
    /// Whether it is still on its way after `sf_character_walk_to`.
    pub is_walking_to: bool,
    /// Zero.
    pub reserved: [u8; 2],
}

/// Describes a character.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_info(
    game: *mut SfGame,
    character: u32,
    info: *mut SfCharacter,
    size: usize,
) -> SfStatus {
    read(game, character, |it, strings| {
        sized_out(info, size)?.set(SfCharacter {
            position: it.position().into(),
            velocity: it.velocity().into(),
            own_velocity: it.own_velocity().into(),
            up: it.up().into(),
            ground_normal: it.ground_normal().unwrap_or_default().into(),
            size: it.size().into(),
            bounds: it.bounds().into(),
            respawn_point: it.respawn_point().into(),
            state: strings.lend(it.state()),
            movement_set: strings.lend(it.movement_set().unwrap_or_default()),
            state_ticks: it.state_ticks().into(),
            held: it.held().bits(),
            tuning: it.tuning().0,
            facing: it.facing().into(),
            layer: it.layer(),
            is_grounded: it.is_grounded(),
            is_pushing: it.is_pushing(),
            is_in_water: it.is_in_water(),
            is_invulnerable: it.is_invulnerable(),
            is_walking_to: it.is_walking_to(),
            reserved: [0; 2],
        })
    })
}

/// Only the middle of its feet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_position(
    game: *mut SfGame,
    character: u32,
    position: *mut SfPoint,
) -> SfStatus {
    read(game, character, |it, _| out(position)?.set(it.position().into()))
}

/// Lists the solids that it touched in the latest tick, the ground included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_contacts(
    game: *mut SfGame,
    character: u32,
    contacts: *mut SfHit,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    read(game, character, |it, strings| {
        sized_list(contacts, size, capacity, count)?
            .fill(it.contacts().map(|hit| SfHit::of(hit, strings)))
    })
}

/// Whether a move such as `dash`, or an ability of your own, is on for it now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_has_ability(
    game: *mut SfGame,
    character: u32,
    name: *const c_char,
    has: *mut bool,
) -> SfStatus {
    read(game, character, |it, _| out(has)?.set(it.has_ability(text("name", name)?)?))
}

/// The distance to a wall that it faces, or -1 if there is none within `reach`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_wall_ahead(
    game: *mut SfGame,
    character: u32,
    reach: f64,
    distance: *mut f64,
) -> SfStatus {
    read(game, character, |it, _| {
        out(distance)?.set(it.wall_ahead(finite("the reach", reach)?).unwrap_or(-1.0))
    })
}

/// The distance to a drop that it faces, or -1 if there is none within `reach`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_ledge_ahead(
    game: *mut SfGame,
    character: u32,
    reach: f64,
    distance: *mut f64,
) -> SfStatus {
    read(game, character, |it, _| {
        out(distance)?.set(it.ledge_ahead(finite("the reach", reach)?).unwrap_or(-1.0))
    })
}

/// Whether it touched another character at any moment of the latest tick. `normal`, which may be null, is
/// the unit vector out of the other: one that points up is a stomp.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_meets(
    game: *mut SfGame,
    character: u32,
    other: u32,
    meets: *mut bool,
    normal: *mut SfPoint,
) -> SfStatus {
    with_game(game, |game| {
        let found =
            game.character(CharacterId(character))?.meets(&game.character(CharacterId(other))?);
        out(meets)?.set(found.is_some())?;
        optional_out(normal, found.unwrap_or_default().into())
    })
}
