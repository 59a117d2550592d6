//! A stick and buttons on the screen.

use std::collections::BTreeMap;

use eframe::egui::{Event, Pos2, Rect, TouchId, TouchPhase, vec2};
use surefoot::{Abilities as Can, Buttons, Input, InputBuffer};

use super::gamepad;

/// Each button, its caption, and the abilities of which it needs one. The first is under the thumb.
pub const BUTTONS: [(Buttons, &str, Can); 6] = [
    (Buttons::JUMP, "jump", Can::JUMP),
    (Buttons::DASH, "dash", Can::DASH),
    (Buttons::GRAB, "grab", Can::WALL_GRAB.union(Can::WALL_CLIMB)),
    (Buttons::GLIDE, "glide", Can::GLIDE),
    (Buttons::SPRINT, "sprint", Can::SPRINT),
    (Buttons::DIMENSION, "swap", Can::DIMENSION),
];

/// Where the buttons lie, in steps to the left of and up from the first.
const PLACES: [(f32, f32); 6] =
    [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0), (2.0, 0.0), (2.0, 1.0)];

/// Any narrower, and thumbs over the level would hide the character.
const UPRIGHT_WIDTH: f32 = 440.0;

/// Where the controls are on the screen.
pub struct Layout {
    /// A finger that comes down here is the stick.
    pub stick_area: Rect,
    /// The height that they have to themselves below the level. With 0 they lie over it.
    pub strip: f32,
    /// Where the stick rests.
    pub home: Pos2,
    /// How far a finger goes for a full lean.
    pub travel: f32,
    pub radius: f32,
    pub buttons: Vec<(Buttons, &'static str, Pos2)>,
}

impl Layout {
    /// With buttons for the moves that are on.
    pub fn new(screen: Rect, abilities: Can) -> Self {
        let is_upright = screen.width() < UPRIGHT_WIDTH;
        let step = if is_upright { screen.width() / 6.0 } else { screen.width() / 9.0 };
        let step = step.min(screen.height() / if is_upright { 6.5 } else { 5.0 }).clamp(48.0, 72.0);
        let first = screen.right_bottom() - vec2(0.65, 0.6) * step;
        let on = BUTTONS.into_iter().filter(|it| abilities.intersects(it.2));
        let buttons =
            on.zip(PLACES).map(|(it, (left, up))| (it.0, it.1, first - vec2(left, up) * step));
        Self {
            stick_area: screen.with_max_x(screen.center().x.min(first.x - 2.6 * step)),
            home: screen.left_bottom() + vec2(1.2, -1.1) * step,
            strip: if is_upright { (2.2 * step).round() } else { 0.0 },
            travel: 0.7 * step,
            radius: 0.45 * step,
            buttons: buttons.collect(),
        }
    }

    /// A thumb between two buttons holds both, as for a jump from a wall that is grabbed.
    fn under(&self, finger: Pos2) -> Buttons {
        let near = self.buttons.iter().filter(|it| it.2.distance(finger) < self.radius * 1.33);
        near.map(|it| it.0).collect()
    }
}

#[derive(Clone, Copy)]
pub struct Stick {
    finger: TouchId,
    /// Where the finger came down. It is dragged along past a full lean.
    pub middle: Pos2,
    pub at: Pos2,
}

#[derive(Default)]
pub struct Touch {
    /// Whether the screen was touched more lately than the keyboard or a gamepad.
    pub is_in_use: bool,
    pub stick: Option<Stick>,
    fingers: BTreeMap<TouchId, Buttons>,
}

impl Touch {
    /// Follows a frame's events, so that `buffer` hears of the shortest tap. A finger counts only
    /// if it comes down where the screen `is_free`.
    pub fn read(
        &mut self,
        events: &[Event],
        layout: &Layout,
        is_free: impl Fn(Pos2) -> bool,
        buffer: &mut InputBuffer,
    ) -> Input {
        for event in events {
            let &Event::Touch { id, phase, pos, .. } = event else { continue };
            let before = self.held();
            match phase {
                TouchPhase::Start if !is_free(pos) => {}
                TouchPhase::Start if layout.stick_area.contains(pos) && self.stick.is_none() => {
                    // On the resting stick it leans at once. Elsewhere the stick comes to the finger.
                    let is_on_it = pos.distance(layout.home) < layout.travel * 1.3;
                    let middle = if is_on_it { layout.home } else { pos };
                    self.stick = Some(Stick { finger: id, middle, at: pos });
                }
                TouchPhase::Start => _ = self.fingers.insert(id, layout.under(pos)),
                TouchPhase::Move => {
                    self.fingers.entry(id).and_modify(|held| *held = layout.under(pos));
                    if let Some(stick) = self.stick.as_mut().filter(|it| it.finger == id) {
                        let lean = pos - stick.middle;
                        stick.middle +=
                            lean.normalized() * (lean.length() - layout.travel).max(0.0);
                        stick.at = pos;
                    }
                }
                TouchPhase::End | TouchPhase::Cancel => {
                    self.fingers.remove(&id);
                    self.stick.take_if(|it| it.finger == id);
                }
            }
            buffer.press(self.held() - before);
        }
        let lean = self.stick.map_or(vec2(0.0, 0.0), |it| (it.at - it.middle) / layout.travel);
        gamepad::leaning(surefoot::vec2(lean.x.into(), (-lean.y).into())).with_buttons(self.held())
    }

    pub fn held(&self) -> Buttons {
        self.fingers.values().copied().collect()
    }

    pub fn let_go(&mut self) {
        (self.stick, self.fingers) = Default::default();
    }
}
