//! The ready-made input.

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy_surefoot::prelude::*;

use crate::game::Game;

fn key(game: &mut Game, key_code: KeyCode, state: ButtonState) {
    let (logical_key, window) = (Key::Dead(None), Entity::PLACEHOLDER);
    game.write_message(KeyboardInput {
        key_code,
        logical_key,
        state,
        text: None,
        repeat: false,
        window,
    });
}

fn player(game: &mut Game, tuning: Tuning, controls: PlayerControls) -> Entity {
    game.add_floor();
    let tuning = game.add_asset(tuning);
    let hero = game.add((Platformer::new(tuning), controls));
    game.ticks(2);
    hero
}

#[test]
fn keys_go_by_the_tunings_names() {
    let mut tuning = Tuning::plain();
    tuning.controls.grab = ["7", "ctrl", "No such key", "Unidentified"].map(String::from).into();
    let mut game = Game::new();
    let hero = player(
        &mut game,
        tuning,
        PlayerControls::default().with_key(KeyCode::KeyF, Buttons::ACTION1),
    );
    for (code, buttons) in [
        (KeyCode::ArrowLeft, Buttons::LEFT),
        (KeyCode::KeyD, Buttons::RIGHT),
        (KeyCode::Space, Buttons::JUMP),
        (KeyCode::ShiftRight, Buttons::SPRINT),
        (KeyCode::Digit7, Buttons::GRAB),
        (KeyCode::ControlLeft, Buttons::GRAB),
        (KeyCode::KeyF, Buttons::ACTION1),
        (KeyCode::KeyQ, Buttons::empty()),
    ] {
        key(&mut game, code, ButtonState::Pressed);
        game.ticks(2);
        assert_eq!(game.character(hero).held(), buttons, "{code:?}");
        key(&mut game, code, ButtonState::Released);
        game.ticks(1);
    }
}

#[test]
fn a_tap_within_a_frame_with_no_tick_jumps() {
    let mut game = Game::new();
    player(&mut game, Tuning::plain(), PlayerControls::default());
    key(&mut game, KeyCode::Space, ButtonState::Pressed);
    key(&mut game, KeyCode::Space, ButtonState::Released);
    (0..8).for_each(|_| game.frame_of(0.25));
    assert_eq!(game.heard_of("jumped").len(), 1);
}

#[test]
fn each_player_hears_only_their_own_device() {
    let mut game = Game::new();
    let pad = game.add(Gamepad::default());
    let first = player(&mut game, Tuning::plain(), PlayerControls::keyboard_only());
    let layout = PlayerControls::gamepad_only(pad)
        .with_gamepad_button(GamepadButton::East, Buttons::ACTION2);
    let second = player(&mut game, Tuning::plain(), layout);
    let mut gamepad = game.get_mut::<Gamepad>(pad).unwrap();
    gamepad.analog_mut().set(GamepadAxis::LeftStickX, 0.5);
    gamepad.digital_mut().press(GamepadButton::East);
    key(&mut game, KeyCode::KeyA, ButtonState::Pressed);
    game.ticks(40);
    let doing = |game: &Game, it| (game.character(it).held(), game.character(it).velocity().x);
    assert_eq!(doing(&game, first), (Buttons::LEFT, -120.0));
    assert_eq!(doing(&game, second), (Buttons::ACTION2, 60.0));

    game.entity_mut(first).remove::<PlayerControls>();
    game.get_mut::<Gamepad>(pad).unwrap().analog_mut().set(GamepadAxis::LeftStickX, 0.1);
    game.ticks(40);
    assert_eq!([first, second].map(|it| doing(&game, it).1), [0.0; 2]);
}

#[test]
fn a_gamepad_button_does_what_the_tuning_binds_it_to() {
    let mut game = Game::new();
    let pad = game.add(Gamepad::default());
    let mut tuning = Tuning::plain();
    tuning.controls.jump.push("PadB".into());
    let hero = player(&mut game, tuning, PlayerControls::default());
    let mut hold_only = |button| {
        let mut gamepad = game.get_mut::<Gamepad>(pad).unwrap();
        gamepad.digital_mut().reset_all();
        gamepad.digital_mut().press(button);
        game.ticks(5);
        game.character(hero).held()
    };
    assert_eq!(hold_only(GamepadButton::East), Buttons::JUMP);
    assert_eq!(hold_only(GamepadButton::South), Buttons::empty());
    assert_eq!(hold_only(GamepadButton::West), Buttons::DASH);
}
