//! The key map.

use super::group;
use crate::{Buttons, Input};

pub(crate) fn words(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}

group! {
    /// The default controls. Keys go by their names on the web, such as `ArrowLeft`, `Space`, `A`
    /// and `Shift`; the mouse buttons are `MouseLeft` and `MouseRight`.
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
