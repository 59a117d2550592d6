//! The level's objects and mechanisms, in play.

use std::ffi::c_char;

use surefoot_game::{Hit, Point};

use crate::geometry::{SfPoint, SfRect, finite_point};
use crate::handles::with;
use crate::level::SfPart;
use crate::pointers::{given, out, sized_out, text};
use crate::session::{SfGame, with_game};
use crate::status::{SfStatus, share};
use crate::strings::Strings;

/// Where a ray or a body meets a solid.
#[repr(C)]
pub struct SfHit {
    /// The solid's id.
    pub object: u64,
    /// Where they touch.
    pub point: SfPoint,
    /// The unit vector out of the solid.
    pub normal: SfPoint,
    /// How far the ray got.
    pub distance: f64,
    /// The solid's tag.
    pub tag: *const c_char,
}

impl SfHit {
    pub(crate) fn of(hit: Hit, strings: &mut Strings) -> Self {
        let Hit { object, point, normal, distance, tag, .. } = hit;
        Self {
            object,
            point: point.into(),
            normal: normal.into(),
            distance,
            tag: strings.lend(tag.as_str()),
        }
    }
}

/// Where an object is.
#[repr(C)]
pub struct SfPlacement {
    /// How far its middle has moved from where its shape is.
    pub offset: SfPoint,
    /// How far it has turned about that middle, clockwise.
    pub degrees: f64,
    /// Around all its parts, at the latest tick.
    pub bounds: SfRect,
    /// Whether it is switched on, and no mechanism has taken it away.
    pub is_present: bool,
    /// Whether it is a switch that is on, or a plate that is pressed.
    pub is_sending: bool,
    /// Zero.
    pub reserved: [u8; 6],
}

/// Adds a solid or a zone while playing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_object_add(
    game: *mut SfGame,
    part: *const SfPart,
    size: usize,
) -> SfStatus {
    with_game(game, |game| Ok(game.add(&given(part, size)?.read(|kind| game.prefab(kind))?)?))
}

/// Takes an object out. One that the level started with is only switched off.
#[unsafe(no_mangle)]
pub extern "C" fn sf_object_remove(game: *mut SfGame, object: u64) -> SfStatus {
    with_game(game, |game| Ok(game.remove(object)?))
}

/// Switches an object on or off.
#[unsafe(no_mangle)]
pub extern "C" fn sf_object_set_enabled(game: *mut SfGame, object: u64, enabled: bool) -> SfStatus {
    with_game(game, |game| Ok(game.set_enabled(object, enabled)?))
}

/// Moves an object with `driven = true` during the next tick, so that it carries and pushes. It is turned
/// clockwise about the pivot, and then moved by `x` and `y`, both from where its shape is.
#[unsafe(no_mangle)]
pub extern "C" fn sf_object_place(
    game: *mut SfGame,
    object: u64,
    x: f64,
    y: f64,
    degrees: f64,
    pivot_x: f64,
    pivot_y: f64,
) -> SfStatus {
    with_game(game, |game| {
        Ok(game.place(
            object,
            Point::new(x, y),
            degrees,
            finite_point("the pivot", pivot_x, pivot_y)?,
        )?)
    })
}

/// The same at once, leaving riders behind. It moves crates too.
#[unsafe(no_mangle)]
pub extern "C" fn sf_object_warp(
    game: *mut SfGame,
    object: u64,
    x: f64,
    y: f64,
    degrees: f64,
    pivot_x: f64,
    pivot_y: f64,
) -> SfStatus {
    with_game(game, |game| {
        Ok(game.warp(
            object,
            Point::new(x, y),
            degrees,
            finite_point("the pivot", pivot_x, pivot_y)?,
        )?)
    })
}

/// Where an object is, `alpha` of the way from the previous tick to the latest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_object_placement(
    game: *mut SfGame,
    object: u64,
    alpha: f64,
    placement: *mut SfPlacement,
    size: usize,
) -> SfStatus {
    with_game(game, |game| {
        let it = game.placement(object, share(alpha)?)?;
        sized_out(placement, size)?.set(SfPlacement {
            offset: it.offset.into(),
            degrees: it.degrees,
            bounds: it.bounds.into(),
            is_present: it.is_present,
            is_sending: it.is_sending,
            reserved: [0; 6],
        })
    })
}

/// Finds the first solid on a line, on a physics layer. If there is none, `hit` is left as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_cast_ray(
    game: *mut SfGame,
    from_x: f64,
    from_y: f64,
    to_x: f64,
    to_y: f64,
    layer: u8,
    is_hit: *mut bool,
    hit: *mut SfHit,
    size: usize,
) -> SfStatus {
    with(game, |it| {
        let (from, to) =
            (finite_point("the ray", from_x, from_y)?, finite_point("the ray", to_x, to_y)?);
        let (hit, found) = (sized_out(hit, size)?, it.game.cast_ray(from, to, layer));
        out(is_hit)?.set(found.is_some())?;
        found.map_or(Ok(()), |found| hit.set(SfHit::of(found, &mut it.strings)))
    })
}

/// Whether a signal is on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_signal(
    game: *mut SfGame,
    name: *const c_char,
    on: *mut bool,
) -> SfStatus {
    with_game(game, |game| out(on)?.set(game.signal(text("name", name)?)))
}

/// Turns a signal on or off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_set_signal(
    game: *mut SfGame,
    name: *const c_char,
    on: bool,
) -> SfStatus {
    with_game(game, |game| Ok(game.set_signal(text("name", name)?, on)?))
}

/// How many keys of a name have been taken and not spent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_keys(
    game: *mut SfGame,
    name: *const c_char,
    count: *mut u32,
) -> SfStatus {
    with_game(game, |game| out(count)?.set(game.keys(text("name", name)?)))
}

/// Sets that number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_set_keys(
    game: *mut SfGame,
    name: *const c_char,
    count: u32,
) -> SfStatus {
    with_game(game, |game| Ok(game.set_keys(text("name", name)?, count)?))
}
