//! What a player holds.

use std::ffi::c_char;

use surefoot_game::surefoot::Script;
use surefoot_game::{Buttons, Input};

use crate::geometry::{SfPoint, finite_point};
use crate::pointers::{Given, given, sized_list, text};
use crate::session::{SfGame, control};
use crate::status::{Outcome, SfStatus, fail, guard};

/// The buttons. Join them with `|`.
#[repr(u32)]
pub enum SfButton {
    /// Move left.
    Left = 1,
    /// Move right.
    Right = 2,
    /// Climb, swim or aim up.
    Up = 4,
    /// Crouch, roll, drop, or climb, swim or aim down.
    Down = 8,
    /// Jump.
    Jump = 16,
    /// Dash.
    Dash = 32,
    /// Hold on to a wall.
    Grab = 64,
    /// Run faster.
    Sprint = 128,
    /// Open the parachute.
    Glide = 256,
    /// Swap dimensions.
    Dimension = 512,
    /// Your own.
    Action1 = 1024,
    /// Your own.
    Action2 = 2048,
    /// Your own.
    Action3 = 4096,
    /// Your own.
    Action4 = 8192,
    /// Your own.
    Action5 = 16384,
    /// Your own.
    Action6 = 32768,
}

/// All that can be held.
#[repr(C)]
pub struct SfInput {
    /// The `SfButton`s.
    pub buttons: u32,
    /// Zero.
    pub reserved: u32,
    /// An analog stick, each axis from -1 to 1. It adds to the direction buttons.
    pub stick: SfPoint,
    /// From the character to the pointer, at any length, or zero.
    pub aim: SfPoint,
}

unsafe impl Given for SfInput {
    const NAME: &str = "SfInput";
}

#[inline]
fn known(bits: u32) -> Outcome<Buttons> {
    Buttons::from_bits(bits)
        .map_or_else(|| fail!(Invalid, "{bits:#x} has a bit that is no button"), Ok)
}

/// Holds these `SfButton`s from now on. Presses are worked out from what was held a tick before.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_hold(game: *mut SfGame, character: u32, buttons: u32) -> SfStatus {
    control(game, character, |it| known(buttons).map(|buttons| it.hold(buttons)))
}

/// The same with a stick and an aim.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_hold_input(
    game: *mut SfGame,
    character: u32,
    input: *const SfInput,
    size: usize,
) -> SfStatus {
    control(game, character, |it| {
        let SfInput { buttons, stick, aim, .. } = given(input, size)?;
        it.hold(Input {
            buttons: known(buttons)?,
            stick: finite_point("the stick", stick.x, stick.y)?,
            aim: finite_point("the aim", aim.x, aim.y)?,
        });
        Ok(())
    })
}

/// Notes presses that may be over already, for the next tick of `sf_game_update`. Call it on key-down events.
#[unsafe(no_mangle)]
pub extern "C" fn sf_character_press(game: *mut SfGame, character: u32, buttons: u32) -> SfStatus {
    control(game, character, |it| known(buttons).map(|buttons| it.press(buttons)))
}

/// Lists the input of each tick of a script, such as `30 right; 12 right jump` or a check's route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_script_inputs(
    script: *const c_char,
    inputs: *mut SfInput,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    guard(|| {
        let script: Script = text("script", script)?.parse()?;
        let all = script.inputs().map(Input::from).map(|it| SfInput {
            buttons: it.buttons.bits(),
            reserved: 0,
            stick: it.stick.into(),
            aim: it.aim.into(),
        });
        sized_list(inputs, size, capacity, count)?.fill(all)
    })
}
