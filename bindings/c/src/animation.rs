//! Sprites, and the clip and the frame that a character shows.

use std::ffi::c_char;

use surefoot_game::files::rows::Rows;
use surefoot_game::{SpriteId, TuningId};

use crate::drawing::SfPicture;
use crate::files::{SfFiles, from_files};
use crate::pointers::{Given, given_array, optional_text, out, sized_out, text};
use crate::session::{SfGame, control, read, with_game};
use crate::status::{Outcome, SfStatus, finite, share};

/// A clip whose frames your engine has.
#[repr(C)]
pub struct SfClip {
    /// Its name, such as `run`.
    pub name: *const c_char,
    /// Its length.
    pub seconds: f64,
}

unsafe impl Given for SfClip {
    const NAME: &str = "SfClip";
}

/// The clip that a character is playing.
#[repr(C)]
pub struct SfAnimation {
    /// The clip's name. It is empty until the character has a sprite and has had a tick.
    pub clip: *const c_char,
    /// How far into it.
    pub seconds: f64,
    /// 1 is the normal speed, and below 0 is backward.
    pub rate: f64,
    /// Whether to draw it mirrored left to right.
    pub is_mirrored: bool,
    /// Zero.
    pub reserved: [u8; 7],
}

unsafe fn load_rows(files: *mut SfFiles, path: *const c_char) -> Outcome<Option<Rows>> {
    let path = optional_text("path of the rows", path)?;
    from_files(files, |files| Ok(path.map(|path| Rows::load(files, path)).transpose()?))
}

/// Reads Aseprite's JSON or an `.achx`, and gives the sprite's id. `rows` is the path of a file of animation rows,
/// which may name the own states of `tuning`. With null, clips are matched to states by their names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_sprite_load(
    game: *mut SfGame,
    files: *mut SfFiles,
    path: *const c_char,
    rows: *const c_char,
    tuning: u32,
    sprite: *mut u32,
) -> SfStatus {
    with_game(game, |game| {
        let (path, rows) = (text("path", path)?.as_ref(), load_rows(files, rows)?);
        from_files(files, |files| {
            out(sprite)?.set(game.load_sprite(files, path, rows.as_ref(), TuningId(tuning))?.0)
        })
    })
}

/// The same for clips that your engine plays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_sprite_from_clips(
    game: *mut SfGame,
    clips: *const SfClip,
    size: usize,
    count: usize,
    files: *mut SfFiles,
    rows: *const c_char,
    tuning: u32,
    sprite: *mut u32,
) -> SfStatus {
    with_game(game, |game| {
        let read = |it: SfClip| {
            Ok((text("clip's name", it.name)?.to_owned(), finite("a clip's length", it.seconds)?))
        };
        let clips: Vec<_> =
            given_array(clips, size, count)?.into_iter().map(read).collect::<Outcome<_>>()?;
        out(sprite)?
            .set(game.add_clips(&clips, load_rows(files, rows)?.as_ref(), TuningId(tuning))?.0)
    })
}

/// Chooses its clips from this sprite.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_set_sprite(
    game: *mut SfGame,
    character: u32,
    sprite: u32,
) -> SfStatus {
    control(game, character, |it| Ok(it.set_sprite(Some(SpriteId(sprite)))?))
}

/// Takes its sprite away.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_clear_sprite(game: *mut SfGame, character: u32) -> SfStatus {
    control(game, character, |it| Ok(it.set_sprite(None)?))
}

/// Sets a flag that its sprite's rows ask about.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_set_animation_flag(
    game: *mut SfGame,
    character: u32,
    name: *const c_char,
    on: bool,
) -> SfStatus {
    control(game, character, |it| Ok(it.set_animation_flag(text("name", name)?, on)?))
}

/// The clip that it is playing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_animation(
    game: *mut SfGame,
    character: u32,
    animation: *mut SfAnimation,
    size: usize,
) -> SfStatus {
    read(game, character, |it, strings| {
        let playing = it.animation().map(|it| (it.clip, it.seconds, it.rate, it.is_mirrored));
        let (clip, seconds, rate, is_mirrored) = playing.unwrap_or_default();
        sized_out(animation, size)?.set(SfAnimation {
            clip: strings.lend(clip),
            seconds,
            rate,
            is_mirrored,
            reserved: [0; 7],
        })
    })
}

/// The frame to draw. There is one once it has a sprite from a file and has had a tick. Until then `picture` is
/// left as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_picture(
    game: *mut SfGame,
    character: u32,
    alpha: f64,
    has_picture: *mut bool,
    picture: *mut SfPicture,
    size: usize,
) -> SfStatus {
    read(game, character, |it, _| {
        let (picture, found) = (sized_out(picture, size)?, it.picture(share(alpha)?));
        out(has_picture)?.set(found.is_some())?;
        found.map_or(Ok(()), |found| picture.set(found.into()))
    })
}
