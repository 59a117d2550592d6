//! What to draw, and where the camera is.

use std::ffi::c_char;

use surefoot_game::{Picture, Point};

use crate::geometry::{Outlines, SfOutline, SfPoint, SfRect, area};
use crate::handles::with;
use crate::pointers::{out, sized_list, text};
use crate::session::{Session, SfGame, control, order, read, with_game};
use crate::status::{SfStatus, fail, share};

/// Part of an image, and where its corners go. Flips and turns are in the corners.
#[repr(C)]
pub struct SfPicture {
    /// The part of the image, in its pixels.
    pub source: SfRect,
    /// Where the part's top left corner goes.
    pub top_left: SfPoint,
    /// Where its top right corner goes.
    pub top_right: SfPoint,
    /// Where its bottom right corner goes.
    pub bottom_right: SfPoint,
    /// Where its bottom left corner goes.
    pub bottom_left: SfPoint,
    /// The id of the object that it shows, or 0.
    pub object: u64,
    /// The image's index, for `sf_game_image`.
    pub image: u32,
    /// Red, green, blue and alpha to multiply it by.
    pub color: [u8; 4],
}

impl From<Picture> for SfPicture {
    fn from(Picture { image, source, corners, color, object, .. }: Picture) -> Self {
        let [top_left, top_right, bottom_right, bottom_left] = corners.map(Into::into);
        let (source, image) = (source.into(), image as u32);
        Self { source, top_left, top_right, bottom_right, bottom_left, object, image, color }
    }
}

/// The path of an image that the level or a sprite uses. Loading it is your part. Indices never change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_image(
    game: *mut SfGame,
    index: u32,
    path: *mut *const c_char,
) -> SfStatus {
    with(game, |it| match it.game.images().get(index as usize) {
        Some(image) => out(path)?.set(it.strings.lend(&image.to_string_lossy())),
        None => fail!(UnknownName, "this game has no image {index}"),
    })
}

/// Lists the pictures of the level's file in `view`, from back to front.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_art(
    game: *mut SfGame,
    view: *const SfRect,
    alpha: f64,
    pictures: *mut SfPicture,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    with_game(game, |game| {
        let mut list = sized_list(pictures, size, capacity, count)?;
        game.visit_art(area("view", view)?, share(alpha)?, |picture| list.push(picture.into()));
        list.finish()
    })
}

/// Lists each solid, tile and zone in `view`, for a game with no art or for debugging.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_outlines(
    game: *mut SfGame,
    view: *const SfRect,
    alpha: f64,
    outlines: *mut SfOutline,
    size: usize,
    capacity: usize,
    count: *mut usize,
    points: *mut SfPoint,
    point_capacity: usize,
    point_count: *mut usize,
) -> SfStatus {
    with(game, |Session { game, strings, .. }| {
        let mut all = Outlines::new(
            (outlines, size, capacity, count),
            (points, point_capacity, point_count),
        )?;
        game.visit_outlines(area("view", view)?, share(alpha)?, |it| {
            all.push(
                it.object,
                [it.role, it.tag].map(|word| strings.lend(word)),
                it.points,
                it.is_closed,
            );
        });
        all.finish()
    })
}

/// Where to draw its feet, `alpha` of the way from the previous tick to the latest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_position_at(
    game: *mut SfGame,
    character: u32,
    alpha: f64,
    position: *mut SfPoint,
) -> SfStatus {
    read(game, character, |it, _| out(position)?.set(it.position_at(share(alpha)?).into()))
}

/// The same in whole pixels, rounded together with what it rides so that it does not shimmer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_pixel_position(
    game: *mut SfGame,
    character: u32,
    alpha: f64,
    position: *mut SfPoint,
) -> SfStatus {
    read(game, character, |it, _| out(position)?.set(it.pixel_position(share(alpha)?).into()))
}

/// Gives it a camera that shows this many pixels, or resizes the one that it has.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_set_camera(
    game: *mut SfGame,
    character: u32,
    width: f64,
    height: f64,
) -> SfStatus {
    control(game, character, |it| Ok(it.set_camera(Point::new(width, height))?))
}

/// Changes one number of its camera: `offset_x`, `offset_y`, `dead_zone_left`, `dead_zone_top`, `dead_zone_right`,
/// `dead_zone_bottom`, `look_ahead_x`, `look_ahead_y`, `max_look_ahead_x`, `max_look_ahead_y`, `look_ahead_time`,
/// `lag_time`, `room_time`, `snap_time` or `headroom`. A negative number turns the last two off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_set_framing(
    game: *mut SfGame,
    character: u32,
    key: *const c_char,
    value: f64,
) -> SfStatus {
    control(game, character, |it| Ok(it.set_framing(text("key", key)?, value)?))
}

/// What its camera shows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_view(
    game: *mut SfGame,
    character: u32,
    alpha: f64,
    view: *mut SfRect,
) -> SfStatus {
    read(game, character, |it, _| match it.view(share(alpha)?) {
        Some(shown) => out(view)?.set(shown.into()),
        None => fail!(Invalid, "the character has no camera"),
    })
}

/// Sets whether to keep its probes.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_set_probing(
    game: *mut SfGame,
    character: u32,
    probing: bool,
) -> SfStatus {
    order(game, character, |it| it.set_probing(probing))
}

/// Lists the rays and boxes with which it felt for solids in its latest tick. Their role is `hit` or `miss`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_probes(
    game: *mut SfGame,
    character: u32,
    outlines: *mut SfOutline,
    size: usize,
    capacity: usize,
    count: *mut usize,
    points: *mut SfPoint,
    point_capacity: usize,
    point_count: *mut usize,
) -> SfStatus {
    read(game, character, |it, _| {
        let mut all = Outlines::new(
            (outlines, size, capacity, count),
            (points, point_capacity, point_count),
        )?;
        for (points, is_hit) in it.probes() {
            let role = if is_hit { c"hit" } else { c"miss" };
            all.push(0, [role.as_ptr(), c"".as_ptr()], &points, points.len() > 2);
        }
        all.finish()
    })
}
