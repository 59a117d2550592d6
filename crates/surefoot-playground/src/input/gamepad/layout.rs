//! What a gamepad's buttons and sticks mean. It knows no device, so tests can drive it.

use std::collections::{BTreeMap, BTreeSet};

use surefoot::tuning::Controls;
use surefoot::{Buttons, Input, Vec2, vec2};

/// A stick that leans less than this is centred.
const DEAD_ZONE: f64 = 0.2;
/// One that leans this far is at its end: a worn stick never reaches 1.
const FULL_LEAN: f64 = 0.9;
/// Leans are rounded to this many steps, so that the jitter of a held stick is no change.
const STEPS: f64 = 64.0;

/// A button, named by its place on the pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Control {
    Left,
    Right,
    Up,
    Down,
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
}

/// Each control that can be bound: its name in the tuning, and its caption.
const NAMES: [(Control, &str, &str); 12] = [
    (Control::Left, "PadLeft", "◀"),
    (Control::Right, "PadRight", "▶"),
    (Control::Up, "PadUp", "▲"),
    (Control::Down, "PadDown", "▼"),
    (Control::South, "PadA", "A"),
    (Control::West, "PadX", "X"),
    (Control::East, "PadB", "B"),
    (Control::North, "PadY", "Y"),
    (Control::RightTrigger, "PadRT", "RT"),
    (Control::RightBumper, "PadRB", "RB"),
    (Control::LeftTrigger, "PadLT", "LT"),
    (Control::LeftBumper, "PadLB", "LB"),
];

impl Control {
    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|it| it.1.eq_ignore_ascii_case(name.trim())).map(|it| it.0)
    }

    /// `None` for Start and Select, which are the playground's own.
    pub fn name(self) -> Option<&'static str> {
        NAMES.iter().find(|it| it.0 == self).map(|it| it.1)
    }

    pub fn caption(self) -> &'static str {
        NAMES.iter().find(|it| it.0 == self).map_or("", |it| it.2)
    }
}

pub fn usual(button: Buttons) -> impl Iterator<Item = Control> {
    layout(&surefoot::Tuning::plain().controls)
        .into_iter()
        .filter(move |it| it.1 == button)
        .map(|it| it.0)
}

/// A button's first control is the one that is shown.
pub fn layout(controls: &Controls) -> Vec<(Control, Buttons)> {
    let layout = controls.gamepad_layout().into_iter();
    layout.filter_map(|(name, button)| Some((Control::named(name)?, button))).collect()
}

/// What a stick gives, whether it is a pad's or on the screen.
pub fn leaning(lean: Vec2) -> Input {
    if lean.length() > DEAD_ZONE {
        Input::NONE.with_stick(steering(lean)).with_aim(rounded(lean.normalize_or_zero()))
    } else {
        Input::NONE
    }
}

/// What a device reports. Leans are from -1 to 1, and y is up.
#[derive(Clone, Copy)]
pub enum Change {
    Press(Control),
    Release(Control),
    LeftX(f64),
    LeftY(f64),
    RightX(f64),
    RightY(f64),
    Unplug,
}

#[derive(Default)]
struct Pad {
    held: BTreeSet<Control>,
    left: Vec2,
    right: Vec2,
}

/// Every pad that is plugged in. They act as one.
pub struct Pads {
    pub layout: Vec<(Control, Buttons)>,
    pads: BTreeMap<usize, Pad>,
    pressed: BTreeSet<Control>,
}

impl Default for Pads {
    fn default() -> Self {
        Self {
            layout: layout(&surefoot::Tuning::plain().controls),
            pads: BTreeMap::new(),
            pressed: BTreeSet::new(),
        }
    }
}

impl Pads {
    pub fn buttons(&self, controls: &BTreeSet<Control>) -> Buttons {
        self.layout.iter().filter(|it| controls.contains(&it.0)).map(|it| it.1).collect()
    }

    /// Gives whether there is anything new for the window to see.
    pub fn apply(&mut self, id: usize, change: Change) -> bool {
        let before = self.input();
        let pad = self.pads.entry(id).or_default();
        match change {
            Change::Press(control) => {
                pad.held.insert(control);
                self.pressed.insert(control);
            }
            Change::Release(control) => drop(pad.held.remove(&control)),
            Change::LeftX(lean) => pad.left.x = lean,
            Change::LeftY(lean) => pad.left.y = lean,
            Change::RightX(lean) => pad.right.x = lean,
            Change::RightY(lean) => pad.right.y = lean,
            Change::Unplug => drop(self.pads.remove(&id)),
        }
        matches!(change, Change::Press(_) | Change::Unplug) || self.input() != before
    }

    pub fn is_empty(&self) -> bool {
        self.pads.is_empty()
    }

    /// What was pressed since the last call, however briefly.
    pub fn take_presses(&mut self) -> BTreeSet<Control> {
        std::mem::take(&mut self.pressed)
    }

    /// What is held now. The right stick aims, or else the left.
    pub fn input(&self) -> Input {
        let of = |stick: fn(&Pad) -> Vec2| {
            self.pads.values().map(stick).find(|lean| lean.length() > DEAD_ZONE).map(leaning)
        };
        let (left, right) = (of(|pad| pad.left).unwrap_or(Input::NONE), of(|pad| pad.right));
        let held = self.pads.values().map(|pad| self.buttons(&pad.held)).collect::<Buttons>();
        left.with_buttons(held).with_aim(right.unwrap_or(left).aim())
    }
}

/// Rises from 0 at the edge of the dead zone. Near an axis it follows that axis alone, so that a
/// climb does not creep sideways; near a diagonal it is full on both, as two keys are.
fn steering(lean: Vec2) -> Vec2 {
    let ramp = |value: f64, from: f64, to: f64| ((value - from) / (to - from)).clamp(0.0, 1.0);
    let larger = lean.x.abs().max(lean.y.abs());
    let axis = |part: f64| ramp(part.abs() / larger, 0.2, 0.8).copysign(part);
    rounded(vec2(axis(lean.x), axis(lean.y)) * ramp(lean.length(), DEAD_ZONE, FULL_LEAN))
}

fn rounded(lean: Vec2) -> Vec2 {
    // Adding 0 turns -0 into 0, which is what a recording should hold.
    let axis = |part: f64| (part * STEPS).round() / STEPS + 0.0;
    vec2(axis(lean.x), axis(lean.y))
}
