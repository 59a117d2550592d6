//! An audit's review, with what would take too long to work out from it in every frame.

use surefoot::{Controller, Rect};
use surefoot_routes::{Chapter, Findings, Review};

use crate::session::documents::OpenLevel;

pub struct Results {
    pub(crate) review: Review,
    /// Covers where the middle of the body has been.
    pub(crate) reached: Vec<Rect>,
    /// Covers where it can still go in each trap.
    pub(crate) trapped: Vec<Rect>,
    /// One for each step of the progression.
    pub(crate) steps: Vec<StepSummary>,
}

pub struct StepSummary {
    pub(crate) title: String,
    pub(crate) opens: String,
    pub(crate) standing: Option<&'static str>,
    /// Covers where it lets the middle of the body go.
    pub(crate) area: Vec<Rect>,
}

impl Results {
    pub(crate) fn new(review: Review, level: &OpenLevel, controller: &Controller) -> Self {
        let places = level.level.places().into_iter().map(|(name, area)| (name, area.to_world()));
        let name_of = |object| level.name_of(object, "zone");
        let chapters = review.chapters(&level.world, controller.tuning(), places, name_of);
        let summary = |chapter: Chapter| StepSummary {
            opens: chapter.opens(),
            standing: chapter.standing(),
            area: chapter.step.area.rects().collect(),
            title: chapter.title,
        };
        // A search that found everything stopped early, and its gaps would pass for places out of reach.
        let Findings { area, area_is_settled, targets, .. } = &review.findings;
        let is_telling = *area_is_settled || review.missed().next().is_some() || targets.is_empty();
        let traps = review.traps.iter().flat_map(|traps| &traps.found);
        Self {
            reached: area.rects().filter(|_| is_telling).collect(),
            trapped: traps.flat_map(|trap| trap.area.rects()).collect(),
            steps: chapters.into_iter().map(summary).collect(),
            review,
        }
    }
}
