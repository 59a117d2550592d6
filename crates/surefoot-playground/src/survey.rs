//! The route checker, run beside the window.

use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, TrySendError, sync_channel};

use surefoot::{Object, Rect, Role, Shape, Vec2, World, WorldState};
use surefoot_routes::{Findings, Options, Search, Seek, Stage, TrapSearch, Traps, Verdict};

use crate::run::{Moment, Run};

/// The ticks between reports, and so between chances to stop.
const SLICE: u64 = 50_000;

enum News {
    Routes(Box<Findings>),
    Traps(Traps),
}

/// A search, and what it has found so far. Dropping it stops the search.
pub struct Survey {
    /// Where its routes start.
    pub from: (Moment, WorldState),
    /// The place that was asked about, unless it is the whole level.
    pub place: Option<Vec2>,
    pub findings: Option<Findings>,
    /// Covers where the middle of the body has been.
    pub reached: Vec<Rect>,
    pub traps: Option<Traps>,
    /// Covers where it can still go in each trap.
    pub trapped: Vec<Rect>,
    news: Option<Receiver<News>>,
}

impl Survey {
    /// Looks for every goal, checkpoint and collectible, and then for traps.
    pub fn of_level(run: &Run, (moment, world): (Moment, World), whole_area: bool) -> Self {
        let stage = Stage::new(&world, &run.controller, moment.character);
        Self::start((moment, world.state().clone()), None, move |post| {
            let mut options = Options::default();
            // Without a goal to stop at, how far the character gets is the whole answer.
            options.whole_area =
                whole_area || !world.objects().any(|(_, it)| it.role == Role::Goal);
            if find_routes(&stage, options, post)? == Verdict::Reachable {
                let mut search = TrapSearch::new(&stage, options);
                post.report(|| (search.advance(SLICE), News::Traps(search.traps())))?;
            }
            Some(())
        })
    }

    /// Looks for a way from where the character is now to `place`.
    pub fn of_place(run: &Run, place: Vec2) -> Result<Self, surefoot::Error> {
        let mut world = run.world.clone();
        for (goal, _) in run.world.objects().filter(|(_, it)| it.role == Role::Goal) {
            world.set_enabled(goal, false)?;
        }
        let spot = Rect::new(place, place).grown(run.controller.tuning().body.stand.x / 4.0);
        world.add(Object::new(Role::Goal, Shape::rect(spot.min, spot.max)))?;
        let stage = Stage::new(&world, &run.controller, run.now.character);
        let mut options = Options::default();
        options.seek = Seek::AnyGoal;
        let from = (run.now, run.world.state().clone());
        Ok(Self::start(from, Some(place), move |post| find_routes(&stage, options, post).map(drop)))
    }

    fn start(
        from: (Moment, WorldState),
        place: Option<Vec2>,
        work: impl FnOnce(&Post) -> Option<()> + Send + 'static,
    ) -> Self {
        let (sender, news) = sync_channel(1);
        std::thread::spawn(move || work(&Post(sender)));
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
        match self.news.as_ref().map(Receiver::try_recv) {
            Some(Ok(News::Routes(findings))) => {
                self.reached = findings.area.rects().collect();
                self.findings = Some(*findings);
            }
            Some(Ok(News::Traps(traps))) => {
                self.trapped = traps.found.iter().flat_map(|trap| trap.area.rects()).collect();
                self.traps = Some(traps);
            }
            Some(Err(TryRecvError::Disconnected)) => self.news = None,
            Some(Err(TryRecvError::Empty)) | None => {}
        }
    }
}

struct Post(SyncSender<News>);

impl Post {
    /// Does slices of work until one is the last. Gives `None` once nobody listens.
    fn report(&self, mut slice: impl FnMut() -> (bool, News)) -> Option<()> {
        loop {
            match slice() {
                (true, last) => return self.0.send(last).ok(),
                // News that the window has no time for is dropped: there will be newer.
                (false, news) => {
                    if let Err(TrySendError::Disconnected(_)) = self.0.try_send(news) {
                        return None;
                    }
                }
            }
        }
    }
}

fn find_routes(stage: &Stage, options: Options, post: &Post) -> Option<Verdict> {
    let mut search = Search::new(stage, options);
    post.report(|| (search.advance(SLICE), News::Routes(Box::new(search.findings()))))?;
    Some(search.findings().verdict())
}
