//! What an audit is asked, and what it answers.

use surefoot::{Abilities, Body, Script};

use crate::{Findings, Press, Progression, Target, Traps, Verdict};

/// What an [`Audit`](crate::Audit) finds out besides the routes.
///
/// ```
/// let questions = surefoot_routes::Questions::default().with_traps().with_needs();
/// assert!(questions.traps && !questions.progression);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Questions {
    /// The places from which neither a goal nor a respawn can be reached.
    pub traps: bool,
    /// Whether the level can be finished with each ability switched off.
    pub needs: bool,
    /// What each key, switch and ability opens up.
    pub progression: bool,
    /// How exactly each press of the route must be timed.
    pub leeway: bool,
}

impl Questions {
    /// Sets [`Self::traps`].
    #[must_use]
    pub fn with_traps(self) -> Self {
        Self { traps: true, ..self }
    }

    /// Sets [`Self::needs`].
    #[must_use]
    pub fn with_needs(self) -> Self {
        Self { needs: true, ..self }
    }

    /// Sets [`Self::progression`].
    #[must_use]
    pub fn with_progression(self) -> Self {
        Self { progression: true, ..self }
    }

    /// Sets [`Self::leeway`].
    #[must_use]
    pub fn with_leeway(self) -> Self {
        Self { leeway: true, ..self }
    }
}

/// Whether a level needs one ability: the result of searching it with that ability switched off.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Need {
    /// The ability.
    pub ability: Abilities,
    /// Whether the level can still be finished.
    pub verdict: Verdict,
    /// Input that does so.
    pub route: Option<Script>,
    /// The level grants it, and yet can be finished without it.
    pub is_sequence_break: bool,
}

/// All that an [`Audit`](crate::Audit) has found. What was not asked, or has not been begun, is `None`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// Each target's verdict. The goal's route is tidied.
    pub findings: Findings,
    /// The body on each tick of the route to the goal.
    pub path: Vec<Body>,
    /// The abilities without which that route fails.
    pub uses: Option<Abilities>,
    /// The traps.
    pub traps: Option<Traps>,
    /// One for each ability. They are asked only if there is a route to the goal.
    pub needs: Option<Vec<Need>>,
    /// The progression.
    pub progression: Option<Progression>,
    /// The presses of the route to the goal.
    pub presses: Option<Vec<Press>>,
}

impl Review {
    /// That of the goal or, with no goal, the worst of the other targets'.
    pub fn verdict(&self) -> Option<Verdict> {
        let goal = self.findings.goal().map(|goal| goal.verdict);
        goal.or_else(|| Verdict::worst(self.findings.targets.iter().map(|target| target.verdict)))
    }

    /// The targets that have no route.
    pub fn missed(&self) -> impl Iterator<Item = &Target> {
        self.findings.targets.iter().filter(|target| target.route.is_none())
    }

    /// The route to the goal.
    pub fn route(&self) -> Option<&Script> {
        self.findings.goal()?.route.as_ref()
    }

    /// The [`Self::path`] in the pieces to draw as lines: a teleport leaves a gap.
    pub fn stretches(&self) -> impl Iterator<Item = &[Body]> {
        self.path.chunk_by(|one, next| one.feet.distance(next.feet) < 3.0 * one.size.length())
    }

    /// Whether every question has its answer, and no search was cut short.
    pub fn is_decided(&self) -> bool {
        let targets = self.findings.targets.iter().map(|it| it.verdict);
        let needs = self.needs.iter().flatten().map(|it| it.verdict);
        let steps = self.progression.iter().flat_map(|it| &it.steps).filter_map(|it| it.without);
        targets.chain(needs).chain(steps).all(|it| it != Verdict::OutOfBudget)
            && self.traps.as_ref().is_none_or(|it| it.complete)
            && self.progression.as_ref().is_none_or(|it| it.complete)
    }
}
