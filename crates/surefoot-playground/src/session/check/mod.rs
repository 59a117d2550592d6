//! The audit of `surefoot check`, run beside the window.

mod results;
mod worker;

use std::sync::{Arc, Mutex};

pub use results::Results;
use surefoot::{Object, Rect, Role, Shape, Vec2, World};
use surefoot_files::level::Obstacle;
use surefoot_files::{Error, Result};
use surefoot_routes::{Audit, Options, Questions, Seek, Stage};
use worker::{Mailbox, Worker};

use super::documents::OpenLevel;
use super::playback::Game;

/// An audit, and what it has found so far. Dropping it stops the audit.
pub struct Check {
    /// Where its routes start.
    pub(crate) from: Game,
    /// The place that was asked about, unless it is the whole level.
    pub place: Option<Vec2>,
    pub(crate) questions: Questions,
    /// A target's `depends_on` counts these.
    pub(crate) obstacles: Vec<Obstacle>,
    /// What in the level has no role, in a sentence.
    pub(crate) ignored: Option<String>,
    pub(crate) results: Option<Results>,
    /// What the present search is for, and the ticks that it has simulated.
    pub(crate) progress: (&'static str, u64),
    pub(crate) is_cancelled: bool,
    mailbox: Option<Arc<Mutex<Mailbox>>>,
}

impl Check {
    /// Looks for every goal, checkpoint and collectible, and then answers the questions.
    pub(crate) fn of_level(
        level: &Arc<OpenLevel>,
        start: Game,
        questions: Questions,
        whole_area: bool,
    ) -> Result<Self> {
        // Without a goal to stop at, how far the character gets is the whole answer.
        let has_goal = start.world.objects().any(|(_, it)| it.role == Role::Goal);
        let options = Options::default().with_whole_area(whole_area || !has_goal);
        Self::start(level, &start, &start.world, options, questions)
    }

    /// Looks for a way from where the character is now to `place`.
    pub(crate) fn of_place(level: &Arc<OpenLevel>, game: &Game, place: Vec2) -> Result<Self> {
        let mut world = game.world.clone();
        for (goal, _) in game.world.objects().filter(|(_, it)| it.role == Role::Goal) {
            world.set_enabled(goal, false)?;
        }
        let spot = Rect::new(place, place).grown(game.controller.tuning().body.stand.x / 4.0);
        world.add(Object::new(Role::Goal, Shape::rect(spot.min, spot.max)))?;
        let options = Options::default().with_seek(Seek::AnyGoal);
        let check = Self::start(level, game, &world, options, Questions::default())?;
        Ok(Self { place: Some(place), ..check })
    }

    fn start(
        level: &Arc<OpenLevel>,
        from: &Game,
        world: &World,
        options: Options,
        questions: Questions,
    ) -> Result<Self> {
        refuse_unfinished(level)?;
        let obstacles: Vec<_> = level.level.all_obstacles().collect();
        let stage = Stage::new(world, &from.controller, from.player.character)
            .with_obstacles(obstacles.iter().map(|it| it.area.to_world()))?;
        let audit = Audit::new(&stage, options, questions);
        Ok(Self {
            mailbox: Some(Worker::start(audit, level.clone(), from.controller.clone())),
            from: from.clone(),
            place: None,
            questions,
            obstacles,
            ignored: level.level.ignored_note(),
            results: None,
            progress: ("routes", 0),
            is_cancelled: false,
        })
    }

    pub(crate) fn is_running(&self) -> bool {
        self.mailbox.is_some()
    }

    /// The audit ends after its present slice, and reports what it has found.
    pub(crate) fn cancel(&mut self) {
        self.is_cancelled |= self.is_running();
        self.catch_up();
    }

    pub(crate) fn catch_up(&mut self) {
        let Some(shared) = &self.mailbox else { return };
        // Asked first, or the last results could arrive between the two and be lost.
        let has_ended = Arc::weak_count(shared) == 0;
        if let Ok(mut mailbox) = shared.lock() {
            (self.progress, mailbox.must_stop) = (mailbox.progress, self.is_cancelled);
            self.results = mailbox.results.take().or(self.results.take());
        }
        self.mailbox.take_if(|_| has_ended);
    }
}

/// A verdict on part of a level would pass for one on all of it.
fn refuse_unfinished(level: &OpenLevel) -> Result<()> {
    if level.unclear.is_some() {
        let error = Error::new("there is no verdict while nothing says what is solid");
        return Err(error.with_fix("pick the ground in the Level panel"));
    }
    let Some((name, cause)) = level.level.unread_rooms.first() else { return Ok(()) };
    let error =
        Error::new(format!("there is no verdict without the room {name:?}: {}", cause.message()));
    Err(error.with_fix("mend its file, or open the folder that holds it"))
}
