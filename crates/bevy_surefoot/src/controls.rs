//! Ready-made input from the keyboard, the mouse and gamepads.

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::reflect::enums::DynamicEnum;
use bevy::reflect::{TypeInfo, Typed};
use surefoot::{Buttons, Input};

use crate::game_data::GameData;
use crate::{Character, PlatformerInput};

/// Lets a player drive a [`Platformer`](crate::Platformer), with the keys and gamepad buttons of
/// its tuning's `controls`. Keys go by their place on a US keyboard.
///
/// | gamepad | does by default |
/// | --- | --- |
/// | left stick, D-pad | move |
/// | right stick | aim |
/// | south; west or east; north | jump; dash; swap dimensions |
/// | right trigger; right bumper | grab; sprint |
/// | left trigger or bumper | glide |
///
/// Removing it lets go of everything.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_surefoot::prelude::*;
/// let first = PlayerControls::keyboard_only().with_key(KeyCode::KeyF, Buttons::ACTION1);
/// # let gamepad = Entity::PLACEHOLDER;
/// let second = PlayerControls::gamepad_only(gamepad);
/// assert!(first.keyboard && !second.keyboard);
/// ```
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[component(on_remove = let_go)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
#[require(PlatformerInput)]
#[non_exhaustive]
pub struct PlayerControls {
    /// Whether the keyboard and the mouse count.
    pub keyboard: bool,
    /// The gamepads that count; `None` for all.
    pub gamepads: Option<Vec<Entity>>,
    /// How far a stick must lean to count, from 0 to 1; 0.2 by default.
    pub dead_zone: f32,
    /// The direction from the character to the pointer, at any length, for a tuning whose dash is
    /// aimed. The game sets it, as only it knows its camera. The right stick outranks it.
    pub aim: Vec2,
    #[reflect(ignore)]
    keys: Vec<(KeyCode, Buttons)>,
    #[reflect(ignore)]
    pad: Vec<(GamepadButton, Buttons)>,
}

impl Default for PlayerControls {
    /// The keyboard, the mouse and every gamepad.
    fn default() -> Self {
        Self {
            keyboard: true,
            gamepads: None,
            dead_zone: 0.2,
            aim: Vec2::ZERO,
            keys: Vec::new(),
            pad: Vec::new(),
        }
    }
}

impl PlayerControls {
    /// The keyboard and the mouse, and no gamepad.
    pub fn keyboard_only() -> Self {
        Self { gamepads: Some(Vec::new()), ..default() }
    }

    /// One gamepad, and nothing else.
    pub fn gamepad_only(gamepad: Entity) -> Self {
        Self { keyboard: false, gamepads: Some(vec![gamepad]), ..default() }
    }

    /// Adds a key to the tuning's, as for a button of the game's own.
    #[must_use]
    pub fn with_key(mut self, key: KeyCode, buttons: Buttons) -> Self {
        self.keys.push((key, buttons));
        self
    }

    /// Gives a gamepad's button this meaning in place of the tuning's.
    #[must_use]
    pub fn with_gamepad_button(mut self, button: GamepadButton, buttons: Buttons) -> Self {
        self.pad.retain(|bound| bound.0 != button);
        self.pad.push((button, buttons));
        self
    }
}

fn gamepad_button_named(name: &str) -> Option<GamepadButton> {
    use GamepadButton::*;
    Some(match name.trim().to_lowercase().as_str() {
        "padleft" => DPadLeft,
        "padright" => DPadRight,
        "padup" => DPadUp,
        "paddown" => DPadDown,
        "pada" => South,
        "padx" => West,
        "padb" => East,
        "pady" => North,
        "padrt" => RightTrigger2,
        "padrb" => RightTrigger,
        "padlt" => LeftTrigger2,
        "padlb" => LeftTrigger,
        _ => return None,
    })
}

fn let_go(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut input) = world.get_mut::<PlatformerInput>(context.entity) {
        input.hold(Input::NONE);
        input.forget_presses();
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Switch {
    Key(KeyCode),
    Mouse(MouseButton),
}

/// What a tuning's name for a key stands for: `Shift` is two keys.
fn switches_named(name: &str) -> Vec<Switch> {
    let name = name.trim().to_lowercase();
    let name = match name.as_str() {
        "mouseleft" => return vec![Switch::Mouse(MouseButton::Left)],
        "mouseright" => return vec![Switch::Mouse(MouseButton::Right)],
        "mousemiddle" => return vec![Switch::Mouse(MouseButton::Middle)],
        "ctrl" => "control",
        "esc" => "escape",
        "equals" => "equal",
        "return" => "enter",
        name => name,
    };
    let spellings =
        [("", ""), ("key", ""), ("digit", ""), ("arrow", ""), ("", "left"), ("", "right")]
            .map(|(before, after)| format!("{before}{name}{after}"));
    let TypeInfo::Enum(codes) = KeyCode::type_info() else { return Vec::new() };
    let named =
        codes.variant_names().iter().filter(|code| spellings.contains(&code.to_lowercase()));
    let keys = named.filter_map(|&code| KeyCode::from_reflect(&DynamicEnum::new(code, ())));
    keys.map(Switch::Key).collect()
}

/// What the devices say in one frame.
#[derive(Default)]
struct Reading {
    held: Buttons,
    /// A press may be over within its frame.
    pressed: Buttons,
}

impl Reading {
    fn add<T>(&mut self, device: Option<&ButtonInput<T>>, switch: T, buttons: Buttons)
    where
        T: Copy + Eq + std::hash::Hash + Send + Sync + 'static,
    {
        if device.is_some_and(|device| device.pressed(switch)) {
            self.held |= buttons;
        }
        if device.is_some_and(|device| device.just_pressed(switch)) {
            self.pressed |= buttons;
        }
    }
}

pub(crate) fn read<X: GameData>(
    mut players: Query<(&PlayerControls, &Character<X>, &mut PlatformerInput)>,
    keyboard: Option<Res<ButtonInput<KeyCode>>>,
    mouse: Option<Res<ButtonInput<MouseButton>>>,
    gamepads: Query<(Entity, &Gamepad)>,
    mut by_name: Local<HashMap<String, Vec<Switch>>>,
) {
    for (controls, character, mut input) in &mut players {
        let mut reading = Reading::default();
        let keyboard = keyboard.as_deref().filter(|_| controls.keyboard);
        let mouse = mouse.as_deref().filter(|_| controls.keyboard);
        let tuned = &character.controller().tuning().controls;
        for (buttons, names) in tuned.bindings().filter(|_| tuned.enabled) {
            for name in names {
                let switches = by_name.entry_ref(name.as_str()).or_insert_with(|| {
                    let switches = switches_named(name);
                    if switches.is_empty() && gamepad_button_named(name).is_none() {
                        warn!("the tuning's controls name {name:?}, which is not a key: use a name such as `ArrowLeft`, `Space`, `A` or `Shift`");
                    }
                    switches
                });
                for &switch in switches.iter() {
                    match switch {
                        Switch::Key(key) => reading.add(keyboard, key, buttons),
                        Switch::Mouse(button) => reading.add(mouse, button, buttons),
                    }
                }
            }
        }
        controls.keys.iter().for_each(|&(key, buttons)| reading.add(keyboard, key, buttons));

        let (mut stick, mut aim) = (Vec2::ZERO, controls.aim);
        let leans = |stick: &Vec2| stick.length() > controls.dead_zone;
        for (entity, gamepad) in &gamepads {
            if controls.gamepads.as_ref().is_none_or(|own| own.contains(&entity)) {
                let layout = tuned.gamepad_layout().into_iter();
                let layout = layout
                    .filter_map(|(name, buttons)| Some((gamepad_button_named(name)?, buttons)))
                    .filter(|tuned| controls.pad.iter().all(|own| own.0 != tuned.0));
                for (button, buttons) in layout.chain(controls.pad.iter().copied()) {
                    reading.add(Some(gamepad.digital()), button, buttons);
                }
                stick += Some(gamepad.left_stick()).filter(leans).unwrap_or_default();
                aim = Some(gamepad.right_stick()).filter(leans).unwrap_or(aim);
            }
        }
        input.press(reading.pressed);
        input.hold(Input::new(reading.held).with_stick(stick).with_aim(aim));
    }
}
