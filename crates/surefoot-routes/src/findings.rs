//! What a search has found.

use surefoot::{Handle, Rect, Role, Script, Vec2};

use crate::Area;

/// The answer for one target, or for a level.
///
/// ```
#[doc = scene!()]
/// assert_eq!(Search::new(&stage, Options::default()).run().verdict(), Verdict::Reachable);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// There is a route, and it has been replayed.
    Reachable,
    /// The search ran out of new states, also after refining. It merges states that are nearly
    /// the same, so this is evidence and not proof.
    NotFound,
    /// The search reached a limit, or has not ended yet.
    OutOfBudget,
}

impl Verdict {
    /// `reachable`, `not_found` or `out_of_budget`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Reachable => "reachable",
            Self::NotFound => "not_found",
            Self::OutOfBudget => "out_of_budget",
        }
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.pad(self.name())
    }
}

/// A goal, a checkpoint or a collectible, and whether it can be reached.
///
/// ```
#[doc = scene!()]
/// let findings = Search::new(&stage, Options::default()).run();
/// for missed in findings.targets.iter().filter(|target| target.route.is_none()) {
///     println!("a {:?} was missed by {} px", missed.role, missed.gap);
/// }
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// The zone.
    pub object: Handle,
    /// What kind of zone it is.
    pub role: Role,
    /// Where it is at the start.
    pub bounds: Rect,
    /// The answer.
    pub verdict: Verdict,
    /// If it is reachable, input that touches it on its last tick with nothing fatal on the way.
    pub route: Option<Script>,
    /// Where the feet were when the body came nearest to it.
    pub closest: Vec2,
    /// The pixels between the body and its bounds there.
    pub gap: f64,
}

/// The results of a [`Search`](crate::Search) so far.
///
/// ```
#[doc = scene!()]
/// let findings = Search::new(&stage, Options::default()).run();
/// if let Some(route) = findings.goal().and_then(|goal| goal.route.as_ref()) {
///     println!("{route}");
/// }
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Findings {
    /// The goals, then the checkpoints and collectibles.
    pub targets: Vec<Target>,
    /// Where the middle of the body has been.
    pub area: Area,
    /// Whether the area had all but stopped growing.
    pub area_is_settled: bool,
    /// How many ticks were simulated.
    pub ticks: u64,
    /// How many different states were met.
    pub states: u64,
    /// The most memory that states took, in bytes.
    pub peak_bytes: usize,
    /// The pixels within which places were merged in the finest pass that ran out of states.
    pub grain: Option<f64>,
}

impl Findings {
    /// The goal with the shortest route, or else the one that was missed by least.
    pub fn goal(&self) -> Option<&Target> {
        let ticks = |goal: &Target| goal.route.as_ref().map_or(u64::MAX, Script::ticks);
        let goals = self.targets.iter().filter(|target| target.role == Role::Goal);
        goals.min_by(|one, other| ticks(one).cmp(&ticks(other)).then(one.gap.total_cmp(&other.gap)))
    }

    /// Whether the level can be finished. With no goal it cannot.
    pub fn verdict(&self) -> Verdict {
        self.goal().map_or(Verdict::NotFound, |goal| goal.verdict)
    }
}
