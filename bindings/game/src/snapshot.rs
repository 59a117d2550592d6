//! Snapshots, hashes and saved games.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize, Serializer};
use surefoot::Save;
use surefoot::animation::Playing;
use surefoot_files::{Error, Result};

use crate::actor::{Actor, Data, Mind};
use crate::game::{Game, leading, tuned_of};
use crate::tuned::TuningId;

/// All that changes in a game, at one tick. It fits a level with the same objects and kinds of tile.
#[derive(Clone, Debug)]
pub struct Snapshot {
    stored: surefoot::Snapshot<Data, Cast>,
    /// Each character's sprite and clip. They are not stored.
    playing: Vec<(Option<u32>, Playing)>,
}

/// The variant is the format's version.
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Cast {
    V1 { latest_id: u32, minds: Vec<Mind> },
}

impl Snapshot {
    /// How many ticks had passed.
    pub fn ticks(&self) -> u64 {
        self.stored.tick()
    }

    /// The same bytes in every language and on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.stored.to_bytes().expect("all of a snapshot can be serialised")
    }

    /// Reads what [`Self::to_bytes`] gave.
    ///
    /// # Errors
    ///
    /// If the bytes are not a snapshot, are damaged, or are of a newer format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let snapshot = Self { stored: surefoot::Snapshot::from_bytes(bytes)?, playing: Vec::new() };
        let ids: FxHashSet<_> = snapshot.stored.characters().iter().map(|it| it.data.id).collect();
        if [ids.len(), snapshot.cast().1.len()] != [snapshot.stored.characters().len(); 2] {
            return Err(Error::new("the snapshot is damaged: its characters do not add up"));
        }
        Ok(snapshot)
    }

    fn cast(&self) -> (u32, &[Mind]) {
        let Cast::V1 { latest_id, minds } = self.stored.game();
        (*latest_id, minds)
    }

    fn put_back(&self, at: usize, actor: &mut Actor) {
        (actor.body, actor.mind) = (self.stored.characters()[at], self.cast().1[at]);
        actor.report = Default::default();
        if let Some(&(_, playing)) = self.playing.get(at).filter(|it| it.0 == actor.look.sprite) {
            actor.look.playing = playing;
        }
    }
}

/// Hashes the actors without copying them.
struct Everyone<'a>(&'a [Actor]);

impl Serialize for Everyone<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.iter().map(|actor| (&actor.body, &actor.mind)))
    }
}

impl Game {
    /// A hash of all that decides play, with the same bits on every platform. Sprites and cameras
    /// are no part of it.
    pub fn hash(&self) -> u64 {
        self.world.hash_with(&Everyone(&self.actors))
    }

    /// A copy of all that changes. It costs as much as the characters, whatever the level's size.
    pub fn snapshot(&self) -> Snapshot {
        let minds = self.actors.iter().map(|actor| actor.mind).collect();
        let stored = surefoot::Snapshot::new(&self.world, self.actors.iter().map(|it| &it.body));
        Snapshot {
            stored: stored.with_game(Cast::V1 { latest_id: self.latest_id, minds }),
            playing: self.actors.iter().map(|it| (it.look.sprite, it.look.playing)).collect(),
        }
    }

    /// Goes back, or forward, to a snapshot: characters come and go with it. One that is here
    /// already keeps its input, sprite and camera.
    ///
    /// # Errors
    ///
    /// If it is of another level, or uses a tuning that this game lacks.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        let (latest_id, minds) = snapshot.cast();
        minds.iter().try_for_each(|mind| self.tuned(TuningId(mind.tuning)).map(drop))?;
        let bodies = self.restore_world(snapshot)?;
        if !self.characters().eq(bodies.iter().map(|body| body.data.id)) {
            let mut here: FxHashMap<_, _> = self.actors.drain(..).map(|it| (it.id(), it)).collect();
            for (at, (&body, &mind)) in bodies.iter().zip(minds).enumerate() {
                self.actors.push(here.remove(&body.data.id).unwrap_or_else(|| {
                    let mut actor = Actor::new(body, mind);
                    let sprite = snapshot.playing.get(at).and_then(|it| it.0);
                    actor.look.sprite = sprite.filter(|&it| (it as usize) < self.sprites.len());
                    actor
                }));
            }
            self.index_actors();
        }
        self.actors.iter_mut().enumerate().for_each(|(at, actor)| snapshot.put_back(at, actor));
        self.latest_id = latest_id;
        Ok(())
    }

    /// [`Self::restore`] for an engine whose scene says who is there. No character comes or goes,
    /// and each keeps its tuning and its switches. One that the snapshot lacks stays as it is, but
    /// is no longer solid.
    ///
    /// # Errors
    ///
    /// If it is of another level.
    pub fn restore_keeping_cast(&mut self, snapshot: &Snapshot) -> Result<()> {
        let bodies = self.restore_world(snapshot)?;
        self.actors.iter_mut().for_each(|actor| actor.body.pass_through(None));
        for (at, body) in bodies.iter().enumerate() {
            let Some(here) = self.find(body.data.id) else {
                body.solid().and_then(|solid| self.world.remove(solid).ok());
                continue;
            };
            let actor = &mut self.actors[here];
            let Mind { tuning, respawns, collects, is_paused, .. } = actor.mind;
            snapshot.put_back(at, actor);
            actor.mind = Mind { tuning, respawns, collects, is_paused, ..actor.mind };
        }
        Ok(())
    }

    fn restore_world<'s>(&mut self, snapshot: &'s Snapshot) -> Result<&'s [crate::actor::Body]> {
        let before = (self.world.tick() == 0).then(|| self.world.state().clone());
        let bodies = snapshot.stored.restore(&mut self.world)?;
        self.start = before.or(self.start.take());
        self.events.clear();
        self.told = 0;
        Ok(bodies)
    }

    /// A saved game: what has been taken and opened, and where each character is. Unlike a snapshot,
    /// it loads after the level has been edited.
    pub fn save(&self) -> Vec<u8> {
        let controller = |mind| &tuned_of(&self.tunings, mind).controller;
        let players =
            self.actors.iter().map(|it| (controller(&it.mind), &it.body, &it.mind.respawner));
        let save = Save::with_controllers(&self.world, players);
        save.to_bytes().expect("all of a save can be serialised")
    }

    /// Checks that bytes are a whole save, before anything is given up for it.
    ///
    /// # Errors
    ///
    /// If they are not, or are of a newer format.
    pub fn check_save(bytes: &[u8]) -> Result<()> {
        Ok(Save::<Data>::from_bytes(bytes).map(drop)?)
    }

    /// Goes back to how the world was before its first tick, and loads a save into that. Spawn the
    /// characters first: each takes the place of the saved one with its id, and is no longer solid.
    /// Gives what the save names and the game no longer has, as phrases for a log.
    ///
    /// # Errors
    ///
    /// If the bytes are not a save, or it is of another level.
    pub fn load_save(&mut self, bytes: &[u8]) -> Result<Vec<String>> {
        let save = Save::<Data>::from_bytes(bytes)?;
        let now = self.world.state().clone();
        let start = self.start.clone().filter(|_| now.tick() > 0).unwrap_or_else(|| now.clone());
        self.world.restore(&start)?;
        let solids = self.world.objects().map(|it| it.0).filter(|&it| self.world.is_character(it));
        solids.collect::<Vec<_>>().into_iter().try_for_each(|solid| self.world.remove(solid))?;
        let first = &leading(&self.tunings, &self.actors).controller;
        let own = |_, data: &Data| match self.places.get(&data.id) {
            Some(&at) => &tuned_of(&self.tunings, &self.actors[at].mind).controller,
            None => first,
        };
        let resumed = match save.load_with_controllers(&mut self.world, first, own) {
            Ok(resumed) => resumed,
            Err(cause) => return self.world.restore(&now).and(Err(cause)).map_err(Error::from),
        };
        self.start = Some(start);
        self.events.clear();
        self.told = self.world.changes().len();
        self.actors.iter_mut().for_each(|actor| actor.body.pass_through(None));
        let mut unmatched: Vec<_> = resumed.unmatched.iter().map(ToString::to_string).collect();
        for (body, respawner) in resumed.players {
            match self.find(body.data.id).map(|at| &mut self.actors[at]) {
                Some(actor) => (actor.body, actor.mind.respawner) = (body, respawner),
                None => unmatched.push(format!("the character {}", body.data.id.0)),
            }
        }
        Ok(unmatched)
    }
}
