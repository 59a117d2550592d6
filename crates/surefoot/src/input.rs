//! What the player holds during a tick.

use bitflags::bitflags;
use serde::{Deserialize, Serialize};

use crate::math::clamp;
use crate::{Error, Vec2, vec2};

/// A set of buttons. `ACTION1` to `ACTION6` are for a game's own states.
///
/// ```
/// use surefoot::Buttons;
///
/// let mut held = Buttons::RIGHT | Buttons::SPRINT;
/// held.set(Buttons::JUMP, true);
/// assert!(held.contains(Buttons::RIGHT | Buttons::JUMP));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Buttons(u32);

bitflags! {
    impl Buttons: u32 {
        /// Move left.
        const LEFT = 1;
        /// Move right.
        const RIGHT = 1 << 1;
        /// Climb, swim or aim up.
        const UP = 1 << 2;
        /// Crouch, roll, drop, or climb, swim or aim down.
        const DOWN = 1 << 3;
        /// Jump.
        const JUMP = 1 << 4;
        /// Dash.
        const DASH = 1 << 5;
        /// Hold on to a wall.
        const GRAB = 1 << 6;
        /// Run faster.
        const SPRINT = 1 << 7;
        /// Open the parachute.
        const GLIDE = 1 << 8;
        /// Swap dimensions.
        const DIMENSION = 1 << 9;
        /// The game's own.
        const ACTION1 = 1 << 10;
        /// The game's own.
        const ACTION2 = 1 << 11;
        /// The game's own.
        const ACTION3 = 1 << 12;
        /// The game's own.
        const ACTION4 = 1 << 13;
        /// The game's own.
        const ACTION5 = 1 << 14;
        /// The game's own.
        const ACTION6 = 1 << 15;
    }
}

impl Buttons {
    /// The button of this name, in any letter case.
    pub(crate) fn find(name: &str) -> Result<Self, Error> {
        Self::from_name(&name.to_uppercase()).ok_or_else(|| {
            let names: Vec<String> =
                Self::all().iter_names().map(|(name, _)| name.to_lowercase()).collect();
            Error::unknown("button", name, names.iter().map(String::as_str))
        })
    }
}

/// The buttons and stick held during one tick.
///
/// There are no "just pressed" flags: the controller detects a press by comparing with the previous
/// tick. So when rollback repeats the last input, it never repeats a press.
///
/// ```
#[doc = scene!()]
/// let input = Input::new(Buttons::JUMP).with_stick((0.5, 0.0));
/// controller.tick(&mut world, &mut hero, input);
/// assert!(hero.velocity().x > 0.0 && hero.velocity().y > 0.0);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    buttons: Buttons,
    stick: Vec2,
    aim: Vec2,
}

crate::stored::versioned!(Input: 1 => InputV1);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Input")]
struct InputV1 {
    buttons: Buttons,
    stick: Vec2,
    aim: Vec2,
}

/// How far a stick must lean to count as up or down.
pub(crate) const LEAN: f64 = 0.5;

impl Input {
    /// Nothing held.
    pub const NONE: Self = Self::new(Buttons::empty());

    /// These buttons held.
    pub const fn new(buttons: Buttons) -> Self {
        Self { buttons, stick: Vec2::ZERO, aim: Vec2::ZERO }
    }

    /// With an analog stick, each axis from -1 to 1 and y up. It adds to the direction buttons.
    #[must_use]
    pub fn with_stick(self, stick: impl Into<Vec2>) -> Self {
        Self { stick: stick.into(), ..self }
    }

    /// With the direction from the character to the pointer, at any length.
    #[must_use]
    pub fn with_aim(self, aim: impl Into<Vec2>) -> Self {
        Self { aim: aim.into(), ..self }
    }

    /// With these buttons in place of its own.
    #[must_use]
    pub fn with_buttons(self, buttons: Buttons) -> Self {
        Self { buttons, ..self }
    }

    /// The buttons held.
    pub fn buttons(&self) -> Buttons {
        self.buttons
    }

    /// The stick. An axis that is not finite counts as centred.
    #[inline]
    pub fn stick(&self) -> Vec2 {
        if self.stick.is_zero() {
            return Vec2::ZERO;
        }
        let axis = |lean: f64| if lean.is_finite() { clamp(lean, -1.0, 1.0) } else { 0.0 };
        vec2(axis(self.stick.x), axis(self.stick.y))
    }

    /// The aim, or zero if there is none or it is not finite.
    pub fn aim(&self) -> Vec2 {
        if self.aim.within(f64::MAX) { self.aim } else { Vec2::ZERO }
    }

    /// Buttons and stick together, each axis from -1 to 1.
    #[inline]
    pub(crate) fn direction(&self) -> Vec2 {
        // By the bits of left and right, or of up and down.
        let (across, upward) = (&[0.0, -1.0, 1.0, 0.0], &[0.0, 1.0, -1.0, 0.0]);
        let bits = self.buttons.bits() as usize;
        let held = vec2(across[bits & 3], upward[bits >> 2 & 3]);
        if self.stick.is_zero() { held } else { (held + self.stick()).limited(1.0) }
    }
}

/// -1, 0 or 1: whether an axis leans far enough to count as a button.
#[inline]
pub(crate) fn digital(axis: f64) -> f64 {
    if axis.abs() >= LEAN { axis.signum() } else { 0.0 }
}

impl From<Buttons> for Input {
    fn from(buttons: Buttons) -> Self {
        Self::new(buttons)
    }
}
