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
    /// Each route that was found touches one of the stage's [obstacles](crate::Stage::with_obstacles).
    Depends,
    /// No route was found. Either the target is proved to be out of reach, or the search ran out of
    /// new states. The latter is not proof, because the search merges states that are nearly the
    /// same. [`Target::why`] says which it was.
    NotFound,
    /// The search reached a limit, or has not ended yet.
    OutOfBudget,
}

impl Verdict {
    /// The worst of several verdicts. From worst to best, they are `NotFound`, `Depends`,
    /// `OutOfBudget` and `Reachable`.
    pub fn worst(all: impl IntoIterator<Item = Self>) -> Option<Self> {
        let order = [Self::Reachable, Self::OutOfBudget, Self::Depends, Self::NotFound];
        all.into_iter().max_by_key(|verdict| order.iter().position(|it| it == verdict))
    }

    /// `reachable`, `depends`, `not_found` or `out_of_budget`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Reachable => "reachable",
            Self::Depends => "depends",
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
/// let goal = &findings.targets[0];
/// assert_eq!((goal.role, goal.verdict), (surefoot::Role::Goal, Verdict::Reachable));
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
    /// If it was not found, the reason, where one could be told.
    pub why: Option<Why>,
    /// For [`Verdict::Depends`], the indices of the stage's obstacles that are in the way.
    pub depends_on: Vec<usize>,
}

impl Target {
    /// `goal`, `checkpoint` or `collectible`. A pickup is a collectible too.
    pub fn kind(&self) -> &'static str {
        match self.role {
            Role::Goal => "goal",
            Role::Checkpoint => "checkpoint",
            _ => "collectible",
        }
    }

    pub(crate) fn depend_on(&mut self, obstacles: impl Iterator<Item = usize>) {
        (self.verdict, self.route, self.why) = (Verdict::Depends, None, None);
        self.depends_on = obstacles.collect();
    }
}

/// What keeps a character from a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// No gap in the solids around it is wide enough for the body.
    WalledOff,
    /// Every way to it leads through a hazard.
    Deadly,
    /// Every way to it is shut by something whose key or switch is out of reach.
    Locked,
    /// It, or a floor on the way, is higher than any move goes.
    TooHigh,
    /// It, or a floor on the way, is farther than any flight goes.
    TooFar,
    /// A passage on the way is lower than the standing body, and no try got in.
    TooNarrow,
}

impl Reason {
    /// `walled_off`, `deadly`, `locked`, `too_high`, `too_far` or `too_narrow`.
    pub fn name(self) -> &'static str {
        match self {
            Self::WalledOff => "walled_off",
            Self::Deadly => "deadly",
            Self::Locked => "locked",
            Self::TooHigh => "too_high",
            Self::TooFar => "too_far",
            Self::TooNarrow => "too_narrow",
        }
    }
}

/// Why a target was not found. It prints as a few words, such as `too high by 9 px`.
///
/// ```
#[doc = scene!()]
/// let on_foot = stage.without(surefoot::Abilities::JUMP)?;
/// let why = Search::new(&on_foot, Options::default()).run().targets.remove(0).why;
/// assert!(why.is_some_and(|why| why.reason == Reason::TooFar));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Why {
    /// What is in the way.
    pub reason: Reason,
    /// Whether it is certain that no route exists. If not, the search stopped finding anything new.
    pub is_proof: bool,
    /// The first floor on the way that it could not get onto, if that is where it failed.
    pub ledge: Option<Vec2>,
    /// The pixels by which the nearest try missed that floor, or else the target.
    pub short_by: Option<f64>,
    /// What is locked.
    pub locks: Vec<Handle>,
}

impl std::fmt::Display for Why {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(match self.reason {
            Reason::WalledOff => "walled off",
            Reason::Deadly => "cut off by hazards",
            Reason::Locked => "locked",
            Reason::TooHigh => "too high",
            Reason::TooFar => "too far",
            Reason::TooNarrow => "too narrow",
        })?;
        self.short_by.map_or(Ok(()), |by| write!(out, " by {:.0} px", (by - 0.05).ceil().max(1.0)))
    }
}

/// The results of a [`Search`](crate::Search) so far.
///
/// ```
#[doc = scene!()]
/// let findings = Search::new(&stage, Options::default()).run();
/// let goal = findings.goal().expect("the level has a goal");
/// let route = goal.route.as_ref().expect("it can be reached");
/// assert!(route.to_string().contains("jump")); // over the spikes
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Findings {
    /// The goals, then the checkpoints and collectibles.
    pub targets: Vec<Target>,
    /// Where the middle of the body has been.
    pub area: Area,
    /// Whether the area was [filled in](crate::Options::whole_area). If not, more may be reachable.
    pub area_is_settled: bool,
    /// How many ticks were simulated.
    pub ticks: u64,
    /// How many different states were met.
    pub states: u64,
    /// The most memory that states took, in bytes.
    pub peak_bytes: usize,
    /// The search's resolution, in pixels: positions closer than this were merged in the finest
    /// pass that ran out of states.
    pub grain: Option<f64>,
}

impl Findings {
    /// The best goal: the one with the shortest route or, if none has a route, the one with the
    /// best verdict and then the nearest miss.
    pub fn goal(&self) -> Option<&Target> {
        let ticks = |goal: &Target| {
            let hope = (goal.verdict != Verdict::Depends, goal.verdict == Verdict::NotFound);
            (goal.route.as_ref().map_or(u64::MAX, Script::ticks), hope)
        };
        let goals = self.targets.iter().filter(|target| target.role == Role::Goal);
        goals.min_by(|one, other| ticks(one).cmp(&ticks(other)).then(one.gap.total_cmp(&other.gap)))
    }

    /// Whether the level can be finished. With no goal it cannot.
    pub fn verdict(&self) -> Verdict {
        self.goal().map_or(Verdict::NotFound, |goal| goal.verdict)
    }
}
