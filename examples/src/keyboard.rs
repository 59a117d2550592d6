//! Keys to buttons.

use macroquad::input::{KeyCode, is_key_down, is_key_pressed};
use macroquad::time::get_frame_time;
use surefoot::{Buttons, FixedStep};

const KEYS: [(Buttons, [KeyCode; 2]); 5] = [
    (Buttons::LEFT, [KeyCode::Left, KeyCode::A]),
    (Buttons::RIGHT, [KeyCode::Right, KeyCode::D]),
    (Buttons::UP, [KeyCode::Up, KeyCode::W]),
    (Buttons::DOWN, [KeyCode::Down, KeyCode::S]),
    (Buttons::JUMP, [KeyCode::Space, KeyCode::Z]),
];

/// Gives the clock this frame's length and its keys.
pub fn begin_frame(clock: &mut FixedStep) {
    clock.begin_frame(get_frame_time().into(), buttons(is_key_down));
    // A tap that began and ended between two frames is never seen as down.
    clock.input_mut().press(buttons(is_key_pressed));
}

fn buttons(is_on: fn(KeyCode) -> bool) -> Buttons {
    let on = KEYS.into_iter().filter(|(_, keys)| keys.iter().copied().any(is_on));
    on.map(|(button, _)| button).collect()
}
