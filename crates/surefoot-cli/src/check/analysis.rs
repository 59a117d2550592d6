//! Runs the audit of a level. The clock, the threads and the progress bar are here.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use surefoot_files::Rect;
use surefoot_files::level::{Level, Obstacle};
use surefoot_routes::{Audit, Options, Review, Seek, Stage, Target, Task, Verdict};

use super::levels::Subject;
use super::{Limits, Questions};
use crate::options::Scene;
use crate::{Failure, Result};

/// A tick may take a microsecond or a millisecond, so slices grow and shrink to take about this long.
const SLICE_TIME: Duration = Duration::from_millis(20);

/// All that was found out about a level.
pub struct Checked<'a> {
    pub subject: &'a Subject,
    pub questions: &'a Questions,
    pub scene: Scene,
    pub obstacles: Vec<Obstacle>,
    pub review: Review,
}

impl Checked<'_> {
    /// The worst verdict of all that `--strict` asks for. A trap is a no.
    pub fn strict_verdict(&self) -> Verdict {
        let is_trapped = self.review.traps.as_ref().is_some_and(|traps| !traps.found.is_empty());
        let others =
            [(is_trapped, Verdict::NotFound), (!self.review.is_decided(), Verdict::OutOfBudget)];
        let others = others.into_iter().filter(|it| it.0).map(|it| it.1);
        Verdict::worst(self.review.missed().map(|it| it.verdict).chain(others))
            .unwrap_or(Verdict::Reachable)
    }

    /// The obstacles that a target depends on.
    pub fn obstacles_of<'a>(&'a self, target: &'a Target) -> impl Iterator<Item = &'a Obstacle> {
        target.depends_on.iter().filter_map(|&number| self.obstacles.get(number))
    }

    pub fn seconds(&self, ticks: u64) -> f64 {
        ticks as f64 / f64::from(self.scene.controller.tick_rate())
    }
}

pub struct Analyst<'a> {
    questions: &'a Questions,
    limits: &'a Limits,
    draws: bool,
    /// In thousandths of a search's budget. It only shows on a terminal.
    progress: ProgressBar,
}

impl<'a> Analyst<'a> {
    pub fn new(questions: &'a Questions, limits: &'a Limits, draws: bool) -> Self {
        let style =
            ProgressStyle::with_template("searching {bar:30} {percent}% of the budget, {elapsed}");
        let progress = ProgressBar::new(0)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_finish(ProgressFinish::AndClear);
        Self { questions, limits, draws, progress }
    }

    pub fn check(&self, subject: &'a Subject) -> Result<Checked<'a>> {
        // What an ability is needed for, and in which order, is a matter of the whole world.
        let is_local = !self.questions.needs && !self.questions.progression;
        if let Some((level, foreign)) = subject.neighbourhood().filter(|_| is_local) {
            let checked = self.audit(subject, level, &foreign)?;
            if checked.strict_verdict() == Verdict::Reachable {
                return Ok(checked);
            }
        }
        self.audit(subject, subject.whole_world(), &[])
    }

    /// No route may enter the `foreign` areas.
    fn audit(&self, subject: &'a Subject, level: Level, foreign: &[Rect]) -> Result<Checked<'a>> {
        let scene = subject.options.scene_of(level)?;
        let obstacles: Vec<Obstacle> = scene.level.all_obstacles().collect();
        let stage = Stage::new(&scene.world, &scene.controller, scene.character)
            .with_obstacles(obstacles.iter().map(|it| it.area.to_world()))?
            .keeping_out_of(foreign.iter().map(|area| area.to_world()));

        let Questions { goal_only, traps, needs, progression, reaction } = *self.questions;
        let mut options = Options::default();
        options.seek = if goal_only { Seek::AnyGoal } else { Seek::Everything };
        options.reaction = (reaction.unwrap_or(0.0) * f64::from(scene.controller.tick_rate())
            - 1e-9)
            .ceil() as u16;
        options.max_ticks = self.limits.max_ticks;
        options.max_bytes = self.limits.max_memory.saturating_mul(1 << 20);
        options.whole_area = self.draws && !progression;
        options.focus = subject.focus().into_iter().map(Rect::to_world).collect();
        let mut questions = surefoot_routes::Questions::default();
        (questions.traps, questions.needs) = (traps, needs);
        (questions.progression, questions.leeway) = (progression, reaction.is_some());

        let mut audit = Audit::new(&stage, options, questions);
        drop(stage);
        while let tasks @ [_, ..] = audit.tasks() {
            tasks.par_iter_mut().for_each(|task| self.drive(task));
        }
        let review = audit.review().ok_or_else(|| Failure::new("the search gave no answer"))?;
        Ok(Checked { subject, questions: self.questions, scene, obstacles, review })
    }

    /// Runs a task until it ends or its time is up.
    fn drive(&self, task: &mut Task) {
        let (start, mut shown, mut slice) = (Instant::now(), 0, 1_u64);
        self.progress.inc_length(1000);
        loop {
            let before = Instant::now();
            let has_ended = task.advance(slice);
            let time = start.elapsed().as_secs_f64() / self.limits.max_time;
            if has_ended || time >= 1.0 {
                break;
            }
            slice = if before.elapsed() < SLICE_TIME {
                (2 * slice).min(1 << 14)
            } else {
                slice.div_ceil(4)
            };
            let used = (1000.0
                * time.max(task.ticks() as f64 / self.limits.max_ticks as f64).min(1.0))
                as u64;
            self.progress.inc(used.saturating_sub(shown));
            shown = shown.max(used);
        }
        task.stop();
        self.progress.inc(1000 - shown);
    }
}
