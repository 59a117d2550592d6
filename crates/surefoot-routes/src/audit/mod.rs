//! All that `surefoot check` asks about a level, as one job that is run a slice at a time.

mod chapters;
mod notes;
mod questions;
mod task;

use std::sync::Arc;

use serde::Serialize;

pub use self::chapters::Chapter;
pub use self::questions::{Need, Questions, Review};
pub use self::task::Task;
use self::task::{Answer, Finish, Lack, Question};
use crate::{Options, Stage, Verdict};

/// A full check of a level: searches for routes, then answers the other [`Questions`]. The tick and
/// memory limits in the options apply to each search separately.
///
/// ```
#[doc = scene!()]
/// let mut audit = Audit::new(&stage, Options::default(), Questions::default().with_needs());
/// while !audit.advance(10_000) {
///     // Draw a frame.
/// }
/// let review = audit.run();
/// assert_eq!(review.uses, Some(surefoot::Abilities::JUMP));
/// assert_eq!(review.needs.unwrap()[0].verdict, Verdict::NotFound);
/// # Ok::<(), surefoot::Error>(())
/// ```
pub struct Audit<X: 'static = ()> {
    stage: Arc<Stage<X>>,
    options: Options,
    questions: Questions,
    /// How many rounds of tasks have ended.
    round: u8,
    tasks: Vec<Task<X>>,
    answers: Vec<Answer>,
    /// Those of the rounds that have ended.
    ticks: u64,
}

impl<X: Copy + Serialize> Audit<X> {
    /// Prepares an audit. Nothing is simulated until [`Self::advance`].
    pub fn new(stage: &Stage<X>, options: Options, questions: Questions) -> Self {
        let stage = Arc::new(stage.clone());
        let tasks = vec![Task::new(&stage, &options, Question::Routes)];
        Self { stage, options, questions, round: 0, tasks, answers: Vec::new(), ticks: 0 }
    }

    /// The searches that can run now, in any order and on any threads. Call it again when they
    /// have all ended; the audit is over when there are none.
    pub fn tasks(&mut self) -> &mut [Task<X>] {
        while self.round < 4 && self.tasks.iter().all(Task::is_done) {
            self.ticks = self.ticks();
            self.answers.extend(self.tasks.drain(..).filter_map(|mut task| task.take_answer()));
            self.round += 1;
            let questions = self.next_questions().into_iter();
            self.tasks.extend(questions.map(|it| Task::new(&self.stage, &self.options, it)));
        }
        &mut self.tasks
    }

    /// Simulates about `ticks` more ticks of the first task that is left, and gives whether the
    /// audit is over.
    pub fn advance(&mut self, ticks: u64) -> bool {
        if let Some(task) = self.tasks().iter_mut().find(|task| !task.is_done()) {
            task.advance(ticks);
        }
        self.tasks().is_empty()
    }

    /// Ends it now. What it has not decided is out of budget.
    pub fn stop(&mut self) {
        while !self.tasks().is_empty() {
            self.tasks.iter_mut().for_each(Task::stop);
        }
    }

    /// Runs it to the end.
    pub fn run(mut self) -> Review {
        while !self.advance(u64::MAX) {}
        self.review().expect("an audit that is over has searched for routes")
    }

    /// How many ticks it has simulated.
    pub fn ticks(&self) -> u64 {
        self.ticks + self.tasks.iter().map(Task::ticks).sum::<u64>()
    }

    /// What is known so far, once it has begun. It plays the route, so do not ask on every frame.
    pub fn review(&self) -> Option<Review> {
        let mut review = self.gather()?;
        if let Some(route) = review.route() {
            review.path = Stage::clone(&self.stage).trace(route);
        }
        Some(review)
    }

    fn gather(&self) -> Option<Review> {
        let mut answers =
            self.answers.iter().cloned().chain(self.tasks.iter().filter_map(Task::answer));
        let Some(Answer::Routes(findings)) = answers.next() else { return None };
        let (path, uses, traps, needs, progression, presses) = Default::default();
        let mut review = Review { findings, path, uses, traps, needs, progression, presses };
        for answer in answers {
            match answer {
                Answer::Routes(_) => {}
                Answer::Tidy((goal, route)) => {
                    let mut targets = review.findings.targets.iter_mut();
                    targets
                        .find(|it| it.object == goal)
                        .into_iter()
                        .for_each(|it| it.route = Some(route.clone()));
                }
                Answer::Uses(abilities) => review.uses = Some(abilities),
                Answer::Leeway(presses) => review.presses = Some(presses),
                Answer::Traps(traps) => review.traps = Some(traps),
                Answer::Progression(progression) => review.progression = Some(progression),
                Answer::Without(Lack::Ability(ability), verdict, route) => {
                    let is_sequence_break =
                        route.is_some() && self.stage.pickups().contains(ability);
                    review.needs.get_or_insert_default().push(Need {
                        ability,
                        verdict,
                        route,
                        is_sequence_break,
                    });
                }
                Answer::Without(Lack::Item(item), verdict, route) => {
                    let mut steps = review.progression.iter_mut().flat_map(|it| &mut it.steps);
                    if let Some(step) = steps.find(|step| step.item == Some(item)) {
                        (step.without, step.skipping_route) = (Some(verdict), route);
                    }
                }
            }
        }
        Some(review)
    }

    /// Each round needs the answers of those before it.
    fn next_questions(&mut self) -> Vec<Question> {
        let Some(review) = self.gather() else { return Vec::new() };
        let goal = review.findings.goal();
        let finish: Option<Finish> = goal.and_then(|goal| Some((goal.object, goal.route.clone()?)));
        let Questions { traps, needs, progression, leeway } = self.questions;
        let mut questions = Vec::new();
        match self.round {
            1 => {
                // Where the level cannot be finished without them, the obstacles have to let it through.
                if !self.stage.obstacles.is_empty() && review.verdict() != Some(Verdict::Depends) {
                    self.stage =
                        Arc::new(Stage { avoids_obstacles: true, ..Stage::clone(&self.stage) });
                }
                questions.extend(finish.map(Question::Tidy));
            }
            2 => {
                questions.extend(finish.clone().map(Question::Uses));
                questions.extend(finish.clone().filter(|_| leeway).map(Question::Leeway));
                let routes = review.findings.targets.iter();
                let routes = routes.filter_map(|it| Some((it.object, it.route.clone()?)));
                questions.extend(progression.then(|| Question::Progression(routes.collect())));
                questions.extend(traps.then_some(Question::Traps));
                let lacks = self.stage.abilities().each().filter(|_| needs).map(Lack::Ability);
                questions.extend(
                    lacks.filter_map(|lack| Some(Question::Without(lack, finish.clone()?))),
                );
            }
            3 => {
                let items =
                    review.progression.iter().flat_map(|it| &it.steps).filter_map(|it| it.item);
                questions.extend(
                    items.filter_map(|it| Some(Question::Without(Lack::Item(it), finish.clone()?))),
                );
            }
            _ => {}
        }
        questions
    }
}

impl<X> std::fmt::Debug for Audit<X> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Audit").field("questions", &self.questions).finish_non_exhaustive()
    }
}
