//! One search of an audit.

use std::sync::Arc;

use serde::Serialize;
use surefoot::{Abilities, Handle, Script};

use crate::progression::ProgressionSearch;
use crate::stage::Fate;
use crate::tidy::Tidying;
use crate::{
    Findings, Item, Options, Press, Progression, Search, Seek, Stage, TrapSearch, Traps, Verdict,
};

/// A target, and a way there.
pub(super) type Finish = (Handle, Script);

/// What to do without.
#[derive(Clone, Copy)]
pub(super) enum Lack {
    Ability(Abilities),
    Item(Item),
}

#[derive(Clone)]
pub(super) enum Question {
    Routes,
    Tidy(Finish),
    Uses(Finish),
    Leeway(Finish),
    Traps,
    /// With the routes that are known.
    Progression(Vec<Finish>),
    /// The known route is tried first.
    Without(Lack, Finish),
}

#[derive(Clone)]
pub(super) enum Answer {
    Routes(Findings),
    Tidy(Finish),
    Uses(Abilities),
    Leeway(Vec<Press>),
    Traps(Traps),
    Progression(Progression),
    Without(Lack, Verdict, Option<Script>),
}

enum Work<X: 'static> {
    Waiting,
    Searching(Box<Search<X>>, Option<Box<Stage<X>>>),
    Tidying(Box<(Stage<X>, Tidying<X>)>, Handle),
    /// The abilities that are left to try, and those that the route was found to use.
    Trying(Box<Stage<X>>, Abilities, Abilities),
    Trapping(Box<TrapSearch<X>>),
    Progressing(Box<ProgressionSearch<X>>),
    Done(Option<Answer>),
}

/// One search of an [`Audit`](crate::Audit). It takes memory only between its first slice and its end.
pub struct Task<X: 'static = ()> {
    stage: Arc<Stage<X>>,
    options: Options,
    question: Question,
    work: Work<X>,
    /// Those of work that is over.
    ticks: u64,
}

impl<X: Copy + Serialize> Task<X> {
    pub(super) fn new(stage: &Arc<Stage<X>>, options: &Options, question: Question) -> Self {
        Self {
            stage: stage.clone(),
            options: options.clone(),
            question,
            work: Work::Waiting,
            ticks: 0,
        }
    }

    /// What it finds out, in a word: `routes`, `traps`, `needs` or `progression`.
    pub fn name(&self) -> &'static str {
        match self.question {
            Question::Traps => "traps",
            Question::Without(Lack::Ability(_), _) => "needs",
            Question::Progression(_) | Question::Without(..) => "progression",
            _ => "routes",
        }
    }

    /// Whether it has ended.
    pub fn is_done(&self) -> bool {
        matches!(self.work, Work::Done(_))
    }

    /// How many ticks it has simulated.
    pub fn ticks(&self) -> u64 {
        self.ticks
            + match &self.work {
                Work::Searching(search, _) => search.ticks(),
                Work::Tidying(work, _) => work.1.ticks,
                Work::Trapping(search) => search.ticks(),
                Work::Progressing(search) => search.ticks(),
                _ => 0,
            }
    }

    /// Simulates about `ticks` more ticks, and gives whether it has ended.
    pub fn advance(&mut self, ticks: u64) -> bool {
        let until = self.ticks().saturating_add(ticks);
        while !self.is_done() && self.ticks() < until {
            let left = until - self.ticks();
            let has_ended = match &mut self.work {
                Work::Waiting => self.begin(),
                Work::Searching(search, _) => search.advance(left) && !self.goes_on_to_tidy(),
                Work::Tidying(work, _) => work.1.step(&mut work.0),
                Work::Trying(..) => self.try_an_ability(),
                Work::Trapping(search) => search.advance(left),
                Work::Progressing(search) => search.advance(left),
                Work::Done(_) => true,
            };
            if has_ended {
                self.stop();
            }
        }
        self.is_done()
    }

    /// Ends it now. What it has not decided is out of budget.
    pub fn stop(&mut self) {
        if matches!(self.work, Work::Waiting) && matches!(self.question, Question::Routes) {
            self.begin();
        }
        if !self.is_done() {
            (self.ticks, self.work) = (self.ticks(), Work::Done(self.answer()));
        }
    }

    pub(super) fn take_answer(&mut self) -> Option<Answer> {
        self.stop();
        if let Work::Done(answer) = &mut self.work { answer.take() } else { None }
    }

    /// What it would answer if it ended now.
    pub(super) fn answer(&self) -> Option<Answer> {
        Some(match (&self.question, &self.work) {
            (_, Work::Done(answer)) => return answer.clone(),
            (&Question::Without(lack, _), Work::Tidying(work, _)) => {
                Answer::Without(lack, Verdict::Reachable, Some(work.1.route()))
            }
            (&Question::Without(lack, _), Work::Searching(search, _)) => {
                let findings = search.findings();
                Answer::Without(
                    lack,
                    findings.verdict(),
                    findings.goal().and_then(|it| it.route.clone()),
                )
            }
            (&Question::Without(lack, _), _) => Answer::Without(lack, Verdict::OutOfBudget, None),
            (_, Work::Searching(search, _)) => Answer::Routes(search.findings()),
            (_, Work::Tidying(work, goal)) => Answer::Tidy((*goal, work.1.route())),
            (_, &Work::Trying(_, left, used)) if left.is_empty() => Answer::Uses(used),
            (_, Work::Trapping(search)) => Answer::Traps(search.traps()),
            (_, Work::Progressing(search)) => Answer::Progression(search.progression.clone()),
            (Question::Traps, _) => {
                Answer::Traps(Traps { found: Vec::new(), complete: false, ticks: 0 })
            }
            (Question::Progression(_), _) => Answer::Progression(Progression::default()),
            _ => return None,
        })
    }

    fn begin(&mut self) -> bool {
        let (stage, options) = (&*self.stage, self.options.clone());
        let tidying = |stage: Stage<X>, (goal, route): Finish| {
            let tidying = Tidying::new(&stage, route, goal);
            Work::Tidying(Box::new((stage, tidying)), goal)
        };
        self.work = match self.question.clone() {
            Question::Routes => Work::Searching(Box::new(Search::new(stage, options)), None),
            Question::Tidy(finish) => tidying(stage.clone(), finish),
            Question::Uses(_) => {
                Work::Trying(Box::new(stage.clone()), stage.abilities(), Abilities::empty())
            }
            Question::Leeway((goal, route)) => {
                Work::Done(Some(Answer::Leeway(stage.clone().leeway(&route, goal))))
            }
            Question::Traps => Work::Trapping(Box::new(TrapSearch::new(stage, options))),
            Question::Progression(routes) => {
                Work::Progressing(Box::new(ProgressionSearch::new(stage, options, routes)))
            }
            Question::Without(lack, (goal, route)) => {
                let lesser = match lack {
                    Lack::Ability(ability) => stage.without(ability),
                    Lack::Item(item) => Ok(Stage { withheld: vec![item], ..stage.clone() }),
                };
                let Ok(mut lesser) = lesser else { return true };
                self.ticks += route.ticks();
                let options =
                    Options { seek: Seek::AnyGoal, whole_area: false, explains: false, ..options };
                match lesser.replay(&route, goal) {
                    Some(_) => tidying(lesser, (goal, route)),
                    None => Work::Searching(
                        Box::new(Search::new(&lesser, options)),
                        Some(Box::new(lesser)),
                    ),
                }
            }
        };
        false
    }

    /// Whether a search without something has found a route, which is tidied next.
    fn goes_on_to_tidy(&mut self) -> bool {
        let Work::Searching(search, lesser) = &mut self.work else { return false };
        let found = lesser.take().and_then(|stage| {
            let goal = search.findings().goal().cloned()?;
            let tidying = Tidying::new(&stage, goal.route?, goal.object);
            Some(Work::Tidying(Box::new((*stage, tidying)), goal.object))
        });
        found.map(|work| (self.ticks, self.work) = (self.ticks(), work)).is_some()
    }

    /// Plays the route with one ability taken away, and gives whether none is left to try.
    fn try_an_ability(&mut self) -> bool {
        let (Work::Trying(stage, left, used), Question::Uses((goal, route))) =
            (&mut self.work, &self.question)
        else {
            return true;
        };
        let Some(ability) = left.each().next() else { return true };
        let mut hero = stage.rewind();
        let mut lives = route.inputs().map(|input| {
            hero.lose(ability);
            (stage.tick(&mut hero, input) == Fate::Alive)
                .then(|| stage.report.zones().any(|it| it == *goal))
        });
        used.set(ability, lives.find(|&it| it != Some(false)) != Some(Some(true)));
        (*left, self.ticks) = (*left - ability, self.ticks + route.ticks());
        false
    }
}

impl<X> std::fmt::Debug for Task<X> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Task").field("options", &self.options).finish_non_exhaustive()
    }
}
