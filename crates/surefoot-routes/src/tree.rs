//! How each state was first reached, and the routes that follow from that.

use rustc_hash::FxHashMap;
use surefoot::{Handle, Script, Vec2};

use crate::Stage;
use crate::choices::Choice;
use crate::stage::{Fate, Moment};

/// An input, held from another state. The start is state 0, and its own parent.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub parent: u32,
    pub choice: Choice,
    pub ticks: u16,
}

/// Input that has been played from the start.
#[derive(Clone, Default)]
pub(crate) struct Route {
    pub script: Script,
    /// The obstacles that it touches, each with where the body's middle was once clear of them all.
    pub obstacles: Vec<(usize, Vec2)>,
    /// How many of those, from the last, it has not got clear of yet.
    inside: usize,
}

impl Route {
    fn note_obstacles<X: Copy>(&mut self, stage: &Stage<X>, centre: Vec2) {
        for obstacle in stage.obstacles_touched() {
            if self.obstacles.iter().all(|it| it.0 != obstacle) {
                self.obstacles.push((obstacle, centre));
                self.inside += 1;
            }
        }
        self.obstacles.iter_mut().rev().take(self.inside).for_each(|it| it.1 = centre);
        self.inside *= usize::from(stage.obstacles_touched().next().is_some());
    }
}

pub(crate) struct Tree<X> {
    links: Vec<Link>,
    /// The states that routes have been replayed to. The next replay goes on from one of them,
    /// so a long row of coins is played once and not once for each coin.
    replayed: FxHashMap<u32, (Route, Moment<X>)>,
    replayed_bytes: usize,
}

impl<X: Copy> Tree<X> {
    pub fn new(stage: &Stage<X>) -> Self {
        Self {
            links: vec![Link { parent: 0, choice: stage.start.hero.held().into(), ticks: 0 }],
            replayed: [(0, (Route::default(), stage.start.clone()))].into_iter().collect(),
            replayed_bytes: 0,
        }
    }

    /// Gives the new state's id.
    pub fn add(&mut self, link: Link) -> u32 {
        self.links.push(link);
        self.links.len() as u32 - 1
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    pub fn link(&self, id: u32) -> Link {
        self.links[id as usize]
    }

    pub fn bytes(&self) -> usize {
        size_of::<Link>() * self.links.capacity() + self.replayed_bytes
    }

    pub fn script_to(&self, id: u32) -> Script {
        let mut script = Script::default();
        for id in self.path_to(id, |id| id == 0).1 {
            script.push(self.link(id).ticks.into(), self.link(id).choice.input());
        }
        script
    }

    /// Plays the way to `last` anew, and gives it if it ends at `zone`. Adds to `ticks` what that takes.
    pub fn replay(
        &mut self,
        stage: &mut Stage<X>,
        last: Link,
        zone: Handle,
        ticks: &mut u64,
    ) -> Option<Route> {
        const SPACING: usize = 64;
        let (known, path) = self.path_to(last.parent, |id| self.replayed.contains_key(&id));
        let (mut route, moment) = self.replayed[&known].clone();
        let mut hero = stage.restore(&moment);
        for (count, id) in (1..).zip(path.into_iter().map(Some).chain([None])) {
            let link = id.map_or(last, |id| self.link(id));
            route.script.push(link.ticks.into(), link.choice.input());
            *ticks += u64::from(link.ticks);
            for _ in 0..link.ticks {
                (stage.tick(&mut hero, link.choice.input()) == Fate::Alive).then_some(())?;
                route.note_obstacles(stage, stage.controller.body(&hero).centre());
            }
            if let Some(id) = id.filter(|&id| count % SPACING == 0 || id == last.parent) {
                self.replayed_bytes += size_of::<Moment<X>>() + size_of_val(route.script.steps());
                self.replayed.insert(id, (route.clone(), stage.moment(hero)));
            }
        }
        stage.report.zones().any(|touched| touched == zone).then_some(route)
    }

    /// The nearest forebear of `id` that `is_known`, and the states from there on.
    fn path_to(&self, mut id: u32, is_known: impl Fn(u32) -> bool) -> (u32, Vec<u32>) {
        let mut path = Vec::new();
        while !is_known(id) {
            path.push(id);
            id = self.link(id).parent;
        }
        path.reverse();
        (id, path)
    }
}
