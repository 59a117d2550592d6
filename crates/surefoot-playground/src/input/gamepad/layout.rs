//! What a gamepad's buttons and sticks mean. It knows no device, so tests can drive it.

use std::collections::{BTreeMap, BTreeSet};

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

/// The captions are an Xbox pad's. A button's first control is the one that is shown.
const LAYOUT: [(Control, &str, Buttons); 12] = [
    (Control::Left, "◀", Buttons::LEFT),
    (Control::Right, "▶", Buttons::RIGHT),
    (Control::Up, "▲", Buttons::UP),
    (Control::Down, "▼", Buttons::DOWN),
    (Control::South, "A", Buttons::JUMP),
    (Control::West, "X", Buttons::DASH),
    (Control::East, "B", Buttons::DASH),
    (Control::North, "Y", Buttons::DIMENSION),
    (Control::RightTrigger, "RT", Buttons::GRAB),
    (Control::RightBumper, "RB", Buttons::SPRINT),
    (Control::LeftTrigger, "LT", Buttons::GLIDE),
    (Control::LeftBumper, "LB", Buttons::GLIDE),
];

pub fn caption(button: Buttons) -> Option<&'static str> {
    LAYOUT.iter().find(|it| it.2 == button).map(|it| it.1)
}

pub fn buttons(controls: &BTreeSet<Control>) -> Buttons {
    LAYOUT.iter().filter(|it| controls.contains(&it.0)).map(|it| it.2).collect()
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
#[derive(Default)]
pub struct Pads {
    pads: BTreeMap<usize, Pad>,
    pressed: BTreeSet<Control>,
}

impl Pads {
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
        let leaning = |stick: fn(&Pad) -> Vec2| {
            self.pads.values().map(stick).find(|lean| lean.length() > DEAD_ZONE)
        };
        let (left, right) = (leaning(|pad| pad.left), leaning(|pad| pad.right));
        Input::new(self.pads.values().map(|pad| buttons(&pad.held)).collect())
            .with_stick(left.map_or(Vec2::ZERO, steering))
            .with_aim(right.or(left).map_or(Vec2::ZERO, |lean| rounded(lean.normalize_or_zero())))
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
