//! Whether a level can be finished.

use serde::Serialize;
use surefoot_game::{self as facade, CharacterId, Questions};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::game::Game;
use crate::records::{Point, Rect, Whole, js, points};

/// Whether something can be reached. It `depends` if each route touches something that has no role.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Reachable,
    Depends,
    NotFound,
    OutOfBudget,
}

impl From<facade::Verdict> for Verdict {
    fn from(verdict: facade::Verdict) -> Self {
        match verdict {
            facade::Verdict::Reachable => Self::Reachable,
            facade::Verdict::Depends => Self::Depends,
            facade::Verdict::NotFound => Self::NotFound,
            facade::Verdict::OutOfBudget => Self::OutOfBudget,
        }
    }
}

/// What a check has found.
#[derive(Serialize, Tsify)]
pub struct Findings {
    /// That of the goal or, with no goal, the worst of the other targets'.
    verdict: Verdict,
    /// Input that reaches the goal, for `parseScript`.
    route: Option<String>,
    /// The middle of the body along that route, as lines. A teleport leaves a gap.
    path: Vec<Vec<Point>>,
    /// Each goal, checkpoint and collectible.
    targets: Vec<Target>,
    /// Where the feet are in each trap.
    traps: Vec<Point>,
    /// What else there is to say, a sentence each.
    notes: Vec<String>,
}

/// Something to reach.
#[derive(Serialize, Tsify)]
pub struct Target {
    /// Its id.
    #[tsify(type = "ObjectId")]
    object: Whole,
    /// What it is.
    #[tsify(type = "\"goal\" | \"checkpoint\" | \"collectible\"")]
    kind: &'static str,
    /// Where it is at the start.
    bounds: Rect,
    /// Whether it can be reached.
    verdict: Verdict,
    /// If not, why, such as `too high by 9 px`.
    reason: String,
    /// Where the feet were when the body came nearest to it.
    closest: Point,
}

#[wasm_bindgen]
pub struct Check(facade::Check);

#[wasm_bindgen]
impl Check {
    #[wasm_bindgen(constructor)]
    pub fn new(
        game: &Game,
        character: u32,
        goal_only: bool,
        traps: bool,
        needs: bool,
        reaction: f64,
        max_ticks: u64,
    ) -> Result<Self> {
        let questions = Questions { goal_only, traps, needs, reaction, max_ticks };
        Ok(Self(game.0.check(CharacterId(character), questions)?))
    }

    pub fn advance(&mut self, ticks: u32) -> bool {
        self.0.advance(ticks.into())
    }

    pub fn ticks(&self) -> f64 {
        self.0.ticks() as f64
    }

    pub fn findings(&self) -> Ts<Findings> {
        let target = |it: facade::Target| Target {
            object: it.object.into(),
            kind: it.kind,
            bounds: it.bounds.into(),
            verdict: it.verdict.into(),
            reason: it.reason,
            closest: it.closest.into(),
        };
        let found = self.0.findings();
        js(Findings {
            verdict: found.verdict.into(),
            route: found.route,
            path: found.path.iter().map(|line| points(line)).collect(),
            targets: found.targets.into_iter().map(target).collect(),
            traps: points(&found.traps),
            notes: found.notes,
        })
    }
}
