//! The graph's edges.

use surefoot::{Script, Vec2};

use super::manoeuvre::Manoeuvre;
use super::places::Id;

/// An edge of the graph: inputs that were seen to take a character from rest at one
/// [`Place`](super::Place) to a safe stop at another.
///
/// ```
#[doc = scene!(navigation)]
/// let jump = navigation.links().find(|link| link.is_airborne()).expect("the spikes need a jump");
/// assert!(jump.script().to_string().contains("jump"));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Link {
    pub(super) to: Id,
    /// Where it starts from rest, in the frame of its place.
    pub(super) start: Vec2,
    /// Where its first step ends, if that is a run-up.
    pub(super) take_off: Option<Vec2>,
    /// In the frame of the place that it leads to.
    pub(super) landing: Vec2,
    pub(super) manoeuvre: Manoeuvre,
    /// In ticks, from the take-off to the landing, with the likely wait.
    pub(super) effort: u32,
    /// In ticks, from the middle of one place to the middle of the other.
    pub(super) cost: u32,
    pub(super) timing: Option<Timing>,
    pub(super) arc: Vec<Vec2>,
    pub(super) leaves_support: bool,
}

/// When a link was seen to work.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timing {
    pub departs: u64,
    /// In ticks.
    pub period: f64,
}

impl Link {
    /// Points that the feet pass, for drawing. A teleporter shows as one long stride.
    pub fn arc(&self) -> &[Vec2] {
        &self.arc
    }

    /// The inputs, from rest at the arc's first point. The last may have to be held a few ticks longer.
    pub fn script(&self) -> Script {
        self.manoeuvre.script()
    }

    /// Whether it passes something that the clock moves or switches, so that it may have to be waited for.
    pub fn is_timed(&self) -> bool {
        self.timing.is_some()
    }

    /// Whether it is a jump, a drop or a move on a wall, and not just walking, climbing or swimming.
    pub fn is_airborne(&self) -> bool {
        self.leaves_support
    }

    pub(super) fn exit(&self) -> Vec2 {
        self.take_off.unwrap_or(self.start)
    }
}
