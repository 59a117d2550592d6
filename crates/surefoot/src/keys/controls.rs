//! The key map.

use super::group;
use crate::{Buttons, Input};

pub(crate) fn words(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}

/// Each gamepad button by its name on an Xbox pad, and what it does unless a tuning says otherwise.
const GAMEPAD: [(&str, Buttons); 12] = [
    ("PadLeft", Buttons::LEFT),
    ("PadRight", Buttons::RIGHT),
    ("PadUp", Buttons::UP),
    ("PadDown", Buttons::DOWN),
    ("PadA", Buttons::JUMP),
    ("PadX", Buttons::DASH),
    ("PadB", Buttons::DASH),
    ("PadY", Buttons::DIMENSION),
    ("PadRT", Buttons::GRAB),
    ("PadRB", Buttons::SPRINT),
    ("PadLT", Buttons::GLIDE),
    ("PadLB", Buttons::GLIDE),
];

group! {
    /// The default controls. Keys go by their names on the web, such as `ArrowLeft`, `Space`, `A`
    /// and `Shift`; the mouse buttons are `MouseLeft` and `MouseRight`, and a gamepad's are `PadA`, `PadRT` and so on.
    controls: Controls {
        /// Whether the keys below do anything.
        enabled: bool = true;
        /// Whether directions are those of the screen under turned gravity. Otherwise they are the
        /// character's own.
        screen_relative: bool = false;
        /// The keys for `left`.
        left: Vec<String> = words(&["ArrowLeft", "A"]);
        /// The keys for `right`.
        right: Vec<String> = words(&["ArrowRight", "D"]);
        /// The keys for `up`.
        up: Vec<String> = words(&["ArrowUp", "W"]);
        /// The keys for `down`.
        down: Vec<String> = words(&["ArrowDown", "S"]);
        /// The keys for `jump`.
        jump: Vec<String> = words(&["Space", "C"]);
        /// The keys for `dash`.
        dash: Vec<String> = words(&["X", "J", "MouseLeft"]);
        /// The keys for `grab`.
        grab: Vec<String> = words(&["Z", "K"]);
        /// The keys for `sprint`.
        sprint: Vec<String> = words(&["Shift"]);
        /// The keys for `glide`.
        glide: Vec<String> = words(&["V", "L"]);
        /// The keys for `dimension`.
        dimension: Vec<String> = words(&["E"]);
    }
}

impl Controls {
    /// Each button and the names of its keys.
    pub fn bindings(&self) -> impl Iterator<Item = (Buttons, &[String])> {
        let keys = [
            &self.left,
            &self.right,
            &self.up,
            &self.down,
            &self.jump,
            &self.dash,
            &self.grab,
            &self.sprint,
            &self.glide,
            &self.dimension,
        ];
        Buttons::all().iter().zip(keys.map(Vec::as_slice))
    }

    /// What each gamepad button does, by its name. A move has the gamepad buttons that the tuning
    /// lists for it. If it lists none, the move has those of its defaults that no other move has taken.
    ///
    /// ```
    /// # use surefoot::*;
    /// let mut controls = Tuning::agile().controls;
    /// controls.jump.push("PadB".into());
    /// let layout = controls.gamepad_layout();
    /// assert!(layout.contains(&("PadB", Buttons::JUMP)) && !layout.contains(&("PadA", Buttons::JUMP)));
    /// assert!(layout.contains(&("PadX", Buttons::DASH)) && !layout.contains(&("PadB", Buttons::DASH)));
    /// ```
    pub fn gamepad_layout(&self) -> Vec<(&'static str, Buttons)> {
        let known = |name: &str| GAMEPAD.iter().find(|it| it.0.eq_ignore_ascii_case(name.trim()));
        let listed = self.bindings().flat_map(|(button, names)| {
            names.iter().filter_map(move |name| Some((known(name)?.0, button)))
        });
        let listed: Vec<_> = listed.collect();
        let is_free =
            |usual: &(&str, Buttons)| listed.iter().all(|own| own.0 != usual.0 && own.1 != usual.1);
        listed.iter().copied().chain(GAMEPAD.into_iter().filter(is_free)).collect()
    }

    /// The input that the keyboard gives, where `is_down` says whether a key is held.
    ///
    /// ```
    /// # use surefoot::*;
    /// let input = Tuning::agile().controls.input(|key| ["D", "Space"].contains(&key));
    /// assert_eq!(input.buttons(), Buttons::RIGHT | Buttons::JUMP);
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    pub fn input(&self, is_down: impl Fn(&str) -> bool) -> Input {
        let held =
            self.bindings().filter(|(_, keys)| self.enabled && keys.iter().any(|key| is_down(key)));
        Input::new(held.map(|(button, _)| button).collect())
    }
}
