//! The route checker, run beside the window.

use std::sync::{Arc, Mutex, Weak};

use surefoot::{Object, Rect, Role, Shape, Vec2};
use surefoot_routes::{Findings, Options, Search, Seek, Stage, TrapSearch, Traps, Verdict};

use super::playback::Game;
use crate::background;

/// The ticks between chances to stop, or on a page to draw a frame.
const SLICE: u64 = 500;
/// The slices between reports, which copy all that has been found.
const SLICES_A_REPORT: u32 = 100;

/// What the window has not seen yet.
#[derive(Default)]
struct News {
    findings: Option<Findings>,
    traps: Option<Traps>,
}

/// A search, and what it has found so far. Dropping it stops the search.
pub struct Check {
    /// Where its routes start.
    pub from: Game,
    /// The place that was asked about, unless it is the whole level.
    pub place: Option<Vec2>,
    pub findings: Option<Findings>,
    /// Covers where the middle of the body has been.
    pub reached: Vec<Rect>,
    pub traps: Option<Traps>,
    /// Covers where it can still go in each trap.
    pub trapped: Vec<Rect>,
    news: Option<Arc<Mutex<News>>>,
}

impl Check {
    /// Looks for every goal, checkpoint and collectible, and then for traps.
    pub fn of_level(start: Game, whole_area: bool) -> Self {
        let world = &start.world;
        let stage = Stage::new(world, &start.controller, start.player.character);
        let mut options = Options::default();
        // Without a goal to stop at, how far the character gets is the whole answer.
        options.whole_area = whole_area || !world.objects().any(|(_, it)| it.role == Role::Goal);
        Self::start(start, None, stage, options)
    }

    /// Looks for a way from where the character is now to `place`.
    pub fn of_place(game: &Game, place: Vec2) -> Result<Self, surefoot::Error> {
        let mut world = game.world.clone();
        for (goal, _) in game.world.objects().filter(|(_, it)| it.role == Role::Goal) {
            world.set_enabled(goal, false)?;
        }
        let spot = Rect::new(place, place).grown(game.controller.tuning().body.stand.x / 4.0);
        world.add(Object::new(Role::Goal, Shape::rect(spot.min, spot.max)))?;
        let stage = Stage::new(&world, &game.controller, game.player.character);
        let mut options = Options::default();
        options.seek = Seek::AnyGoal;
        Ok(Self::start(game.clone(), Some(place), stage, options))
    }

    fn start(from: Game, place: Option<Vec2>, stage: Stage, options: Options) -> Self {
        let news = Arc::default();
        let (phase, seeks_traps) = (Phase::Waiting(Some(options)), place.is_none());
        let mut worker =
            Worker { stage, phase, seeks_traps, slices: 0, news: Arc::downgrade(&news) };
        background::keep_doing(move || worker.do_slice());
        let (findings, reached, traps, trapped) = Default::default();
        Self { from, place, findings, reached, traps, trapped, news: Some(news) }
    }

    pub fn is_running(&self) -> bool {
        self.news.is_some()
    }

    /// Stops the search, and keeps what it has found.
    pub fn cancel(&mut self) {
        self.news = None;
    }

    pub fn catch_up(&mut self) {
        let Some(shared) = &self.news else { return };
        // Asked first, or the last news could arrive between the two and be lost.
        let has_ended = Arc::weak_count(shared) == 0;
        let news = shared.lock().map(|mut it| std::mem::take(&mut *it)).unwrap_or_default();
        if let Some(findings) = news.findings {
            self.reached = findings.area.rects().collect();
            self.findings = Some(findings);
        }
        if let Some(traps) = news.traps {
            self.trapped = traps.found.iter().flat_map(|trap| trap.area.rects()).collect();
            self.traps = Some(traps);
        }
        self.news.take_if(|_| has_ended);
    }
}

enum Phase {
    /// Preparing a search takes time too, so that is left to the worker.
    Waiting(Option<Options>),
    Routes(Box<Search>),
    Traps(Box<TrapSearch>),
}

struct Worker {
    stage: Stage,
    phase: Phase,
    seeks_traps: bool,
    slices: u32,
    news: Weak<Mutex<News>>,
}

impl Worker {
    /// Gives whether there is more to do, and somebody to tell.
    fn do_slice(&mut self) -> bool {
        let Some(news) = self.news.upgrade() else { return false };
        self.slices += 1;
        let is_due = self.slices.is_multiple_of(SLICES_A_REPORT);
        match &mut self.phase {
            Phase::Waiting(options) => {
                let search = Search::new(&self.stage, options.take().unwrap_or_default());
                self.phase = Phase::Routes(Box::new(search));
                true
            }
            Phase::Routes(search) => {
                let ended = search.advance(SLICE);
                let Some(findings) = (ended || is_due).then(|| search.findings()) else {
                    return true;
                };
                let turns = ended && self.seeks_traps && findings.verdict() == Verdict::Reachable;
                if let Ok(mut news) = news.lock() {
                    news.findings = Some(findings);
                }
                if turns {
                    let search = TrapSearch::new(&self.stage, Options::default());
                    self.phase = Phase::Traps(Box::new(search));
                }
                !ended || turns
            }
            Phase::Traps(search) => {
                let ended = search.advance(SLICE);
                if let Some(traps) = (ended || is_due).then(|| search.traps())
                    && let Ok(mut news) = news.lock()
                {
                    news.traps = Some(traps);
                }
                !ended
            }
        }
    }
}
