//! What a character holds: from a script, the input map, or the tuning's keys.

use godot::classes::{Input as Device, InputMap, Os};
use godot::global::MouseButton;
use godot::prelude::*;
use surefoot_game::{Buttons, Input, Tuning};

use super::SurefootCharacter2D;
use crate::convert::point;

const DIRECTIONS: [(Buttons, Vector2); 4] = [
    (Buttons::LEFT, Vector2::LEFT),
    (Buttons::RIGHT, Vector2::RIGHT),
    (Buttons::UP, Vector2::UP),
    (Buttons::DOWN, Vector2::DOWN),
];

impl SurefootCharacter2D {
    /// Each button with its action, in the order of their bits.
    pub(super) fn actions(&self) -> impl Iterator<Item = (Buttons, StringName)> {
        let built_in = [
            &self.action_left,
            &self.action_right,
            &self.action_up,
            &self.action_down,
            &self.action_jump,
            &self.action_dash,
            &self.action_grab,
            &self.action_sprint,
            &self.action_glide,
            &self.action_dimension,
        ];
        let own = self.own_actions.as_slice().iter().map(StringName::from);
        Buttons::all().iter().zip(built_in.into_iter().cloned().chain(own))
    }

    pub(super) fn read_devices(&self, tuning: &Tuning, input: &mut Input) {
        let (device, map, mut is_mapped) = (Device::singleton(), InputMap::singleton(), false);
        for (button, action) in self.actions().filter(|it| map.has_action(&it.1)) {
            is_mapped |= button.bits() < Buttons::ACTION1.bits();
            // A press and its release can both come between two ticks.
            let is_down = device.is_action_pressed(&action);
            if !is_down && !device.is_action_just_pressed(&action) {
                continue;
            }
            let strength = if is_down { device.get_action_strength(&action) } else { 1.0 };
            match DIRECTIONS.iter().find(|it| it.0 == button && strength < 1.0) {
                Some((_, way)) => input.stick = input.stick + point(*way * strength),
                None => input.buttons |= button,
            }
        }
        // All or nothing, so that a game with actions of its own has no hidden keys.
        let keys = &tuning.controls;
        if !is_mapped && keys.enabled {
            let all = [
                &keys.left,
                &keys.right,
                &keys.up,
                &keys.down,
                &keys.jump,
                &keys.dash,
                &keys.grab,
                &keys.sprint,
                &keys.glide,
                &keys.dimension,
            ];
            let held = Buttons::all()
                .iter()
                .zip(all)
                .filter(|it| it.1.iter().any(|key| is_down(&device, key)));
            input.buttons.extend(held.map(|it| it.0));
        }
    }
}

/// A tuning names keys as the web does.
fn is_down(device: &Gd<Device>, key: &str) -> bool {
    let name = match key {
        "MouseLeft" => return device.is_mouse_button_pressed(MouseButton::LEFT),
        "MouseRight" => return device.is_mouse_button_pressed(MouseButton::RIGHT),
        "Control" => "Ctrl",
        _ => key.trim_start_matches("Arrow"),
    };
    device.is_physical_key_pressed(Os::singleton().find_keycode_from_string(name))
}
