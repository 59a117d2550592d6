//! A short run of inputs that is `Copy`.

use serde::{Deserialize, Serialize};
use surefoot::{Input, Script};

use crate::choices::Choice;

const MOST_STEPS: usize = 16;

/// Inputs, each with the ticks for which it is held. The first with no ticks ends it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Manoeuvre {
    choices: [Choice; MOST_STEPS],
    ticks: [u16; MOST_STEPS],
}

impl Manoeuvre {
    pub fn is_empty(&self) -> bool {
        self.ticks[0] == 0
    }

    pub fn steps(&self) -> impl Iterator<Item = (Choice, u16)> + use<> {
        self.choices.into_iter().zip(self.ticks).take_while(|step| step.1 > 0)
    }

    pub fn len(&self) -> usize {
        self.ticks.iter().take_while(|&&ticks| ticks > 0).count()
    }

    pub fn ticks(&self) -> u32 {
        self.steps().map(|step| u32::from(step.1)).sum()
    }

    /// Adds one tick, unless there is no room.
    #[inline]
    pub fn push(&mut self, choice: Choice) -> bool {
        let count = self.len();
        let at = count - usize::from(count > 0 && self.choices[count - 1] == choice);
        let Some(ticks) = self.ticks.get(at).and_then(|ticks| ticks.checked_add(1)) else {
            return false;
        };
        (self.choices[at], self.ticks[at]) = (choice, ticks);
        true
    }

    /// Takes the first tick.
    pub fn pop(&mut self) -> Option<Input> {
        let input = self.choices[0].input();
        self.ticks[0] = self.ticks[0].checked_sub(1)?;
        if self.ticks[0] == 0 {
            *self = self.rest();
        }
        Some(input)
    }

    /// All but the first step.
    pub fn rest(mut self) -> Self {
        (self.choices[0], self.ticks[0]) = Default::default();
        self.choices.rotate_left(1);
        self.ticks.rotate_left(1);
        self
    }

    pub fn script(&self) -> Script {
        let mut script = Script::default();
        self.steps().for_each(|(choice, ticks)| script.push(ticks.into(), choice.input()));
        script
    }
}
