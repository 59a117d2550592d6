//! The game, and who and what is in it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use surefoot::animation::rows_from_names;
use surefoot::{Abilities, FixedStep, Respawner, Tuning, World, WorldState};
use surefoot_files::clips::Clips;
use surefoot_files::level::Level;
use surefoot_files::rows::{Animated, Rows};
use surefoot_files::{Error, Files, Memory, Point, Prefab, Rect, Result, tuning};

use crate::actor::{Actor, CharacterId, Mind};
use crate::blueprint::Blueprint;
use crate::event::Event;
use crate::grid::Legend;
use crate::names::missing;
use crate::own_state::OwnState;
use crate::sprite::{Sprite, SpriteId};
use crate::tuned::{Tuned, TuningId};

/// A world with its tunings and characters. A call that gives an error has changed nothing.
pub struct Game {
    pub(crate) world: World,
    /// The world just before its first tick, which a save is loaded into.
    pub(crate) start: Option<WorldState>,
    pub(crate) level: Option<Level>,
    pub(crate) abilities: Vec<(String, Abilities)>,
    pub(crate) legends: Vec<Legend>,
    tile: f64,
    pub(crate) tunings: Vec<Option<Tuned>>,
    pub(crate) sprites: Vec<Sprite>,
    pub(crate) images: Vec<PathBuf>,
    /// In the order of spawning, which is the order of stepping.
    pub(crate) actors: Vec<Actor>,
    pub(crate) places: FxHashMap<CharacterId, usize>,
    pub(crate) latest_id: u32,
    pub(crate) clock: FixedStep,
    pub(crate) events: Vec<Event>,
    /// How many of the world's changes have become events.
    pub(crate) told: usize,
    pub(crate) navigation_budget: Option<u64>,
}

impl Game {
    /// A game at tick 0, with no characters yet, for 1 to 1000 ticks a second.
    ///
    /// # Errors
    ///
    /// If the tick rate is out of range, or the level names an unknown preset.
    pub fn new(blueprint: Blueprint, tick_rate: u32) -> Result<Self> {
        let Blueprint { builder, level, abilities, legends, tile } = blueprint;
        let (clock, world) = (FixedStep::new(tick_rate)?, builder.build());
        let usual = tuning::Options::default().load(&Memory::new(), level.as_ref())?.tuning;
        let mut game = Self {
            tunings: vec![Some(Tuned::new(&usual, Vec::new(), &world, tick_rate)?)],
            world,
            start: None,
            level: None,
            abilities,
            legends,
            tile,
            sprites: Vec::new(),
            images: Vec::new(),
            actors: Vec::new(),
            places: FxHashMap::default(),
            latest_id: 0,
            clock,
            events: Vec::new(),
            told: 0,
            navigation_budget: None,
        };
        game.show(level);
        Ok(game)
    }

    /// Goes on in another level, from tick 0. Tunings, sprites and characters stay, with their
    /// abilities, places and speeds; where they are now is where they respawn. They are no longer
    /// [solid](crate::Control::set_solid).
    pub fn change_level(&mut self, blueprint: Blueprint) {
        let Blueprint { builder, level, abilities, legends, tile } = blueprint;
        (self.world, self.start, self.told) = (builder.build(), None, 0);
        (self.abilities, self.legends, self.tile) = (abilities, legends, tile);
        self.show(level);
        self.forget_graphs();
        for Actor { body, mind, .. } in &mut self.actors {
            body.pass_through(None);
            // Neither refuses a place that a character is at.
            body.teleport(body.position()).ok();
            mind.respawner = Respawner::of(body);
        }
    }

    fn show(&mut self, level: Option<Level>) {
        let rooms = level.iter().flat_map(Level::all_rooms);
        for image in rooms.flat_map(|(room, _)| &room.art.images) {
            self.image_number(&image.path);
        }
        self.level = level;
    }

    fn image_number(&mut self, path: &Path) -> usize {
        self.images.iter().position(|it| it == path).unwrap_or_else(|| {
            self.images.push(path.to_owned());
            self.images.len() - 1
        })
    }

    pub(crate) fn forget_graphs(&mut self) {
        self.tunings.iter().flatten().for_each(|tuned| tuned.graphs().clear());
    }

    fn prepare(&self, tuning: &Tuning, states: Vec<Arc<dyn OwnState>>) -> Result<Tuned> {
        let mut tuned = Tuned::new(tuning, states, &self.world, self.tick_rate())?;
        if let Some(equal) =
            self.tunings.iter().flatten().find(|it| it.controller.tuning() == tuning)
        {
            tuned.graphs = equal.graphs.clone();
        }
        Ok(tuned)
    }

    /// The level's file as it was read, with its entities, properties and warnings.
    pub fn level(&self) -> Option<&Level> {
        self.level.as_ref()
    }

    /// Where the level puts the player's feet.
    pub fn spawn_point(&self) -> Point {
        Point::from_world(self.world.spawn_point())
    }

    /// The rectangle around all rooms, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        self.world.bounds().map(Rect::from_world)
    }

    /// How many ticks have passed.
    pub fn ticks(&self) -> u64 {
        self.world.tick()
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.tunings[0].as_ref().map_or(0, |it| it.controller.tick_rate())
    }

    /// As [`Blueprint::prefab`].
    ///
    /// # Errors
    ///
    /// As [`Prefab::parse`].
    pub fn prefab(&self, text: &str) -> Result<Prefab> {
        Prefab::parse(text, self.tile)
    }

    /// Reads a preset or a tuning file, scaled to the tiles of the level's file, and adds it.
    ///
    /// # Errors
    ///
    /// As [`tuning::Options::load`].
    pub fn load_tuning(
        &mut self,
        files: &dyn Files,
        options: &tuning::Options,
    ) -> Result<TuningId> {
        self.add_tuning(&options.load(files, self.level.as_ref())?.tuning, Vec::new())
    }

    /// Adds a tuning, with any states of the game's own.
    ///
    /// # Errors
    ///
    /// If the tuning is not valid, or a name is unknown or taken.
    pub fn add_tuning(
        &mut self,
        tuning: &Tuning,
        states: Vec<Arc<dyn OwnState>>,
    ) -> Result<TuningId> {
        let tuned = Some(self.prepare(tuning, states)?);
        let at = self.tunings.iter().position(Option::is_none).unwrap_or(self.tunings.len());
        match self.tunings.get_mut(at) {
            Some(free) => *free = tuned,
            None => self.tunings.push(tuned),
        }
        Ok(TuningId(at as u32))
    }

    /// Drops a tuning, whose id may then be given out again.
    ///
    /// # Errors
    ///
    /// If it is unknown, the default, or in use.
    pub fn remove_tuning(&mut self, id: TuningId) -> Result<()> {
        self.tuned(id)?;
        if id == TuningId::DEFAULT || self.actors.iter().any(|it| it.mind.tuning == id.0) {
            return Err(Error::new(format!("tuning {} is in use", id.0)));
        }
        self.tunings[id.0 as usize] = None;
        Ok(())
    }

    /// A tuning's keys.
    ///
    /// # Errors
    ///
    /// If it is unknown.
    pub fn tuning(&self, id: TuningId) -> Result<&Tuning> {
        Ok(self.tuned(id)?.controller.tuning())
    }

    /// Changes a tuning, for all its characters from their next tick.
    ///
    /// # Errors
    ///
    /// If it is unknown, or the new one is not valid.
    pub fn set_tuning(&mut self, id: TuningId, tuning: &Tuning) -> Result<()> {
        let states = self.tuned(id)?.states.clone();
        self.tunings[id.0 as usize] = Some(self.prepare(tuning, states)?);
        Ok(())
    }

    /// Changes one key of a tuning, such as `jump.height`.
    ///
    /// # Errors
    ///
    /// If the tuning or the key is unknown, or the value is not of its kind or in its range.
    pub fn set_key(
        &mut self,
        id: TuningId,
        key: &str,
        value: surefoot::tuning::Value,
    ) -> Result<()> {
        let mut tuning = self.tuning(id)?.clone();
        tuning.set(key, value)?;
        self.set_tuning(id, &tuning)
    }

    pub(crate) fn tuned(&self, id: TuningId) -> Result<&Tuned> {
        let found = self.tunings.get(id.0 as usize).and_then(Option::as_ref);
        found.ok_or_else(|| missing(format_args!("tuning {}", id.0)))
    }

    /// Reads Aseprite's JSON or an `.achx`. Without `rows`, clips are matched to states by name.
    /// The rows may name the own states of `tuning`.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or a row names an unknown clip or state.
    pub fn load_sprite(
        &mut self,
        files: &dyn Files,
        path: &Path,
        rows: Option<&Rows>,
        tuning: TuningId,
    ) -> Result<SpriteId> {
        let animated =
            Animated::new(Clips::load(files, path)?, rows, &self.tuned(tuning)?.controller)?;
        let images = animated.clips().images.iter().map(|it| self.image_number(&it.path)).collect();
        self.sprites.push(Sprite::Drawn(animated, images));
        Ok(SpriteId(self.sprites.len() as u32 - 1))
    }

    /// The same for clips that the engine plays, from their names and their lengths in seconds. An
    /// own state plays the clip of its name.
    ///
    /// # Errors
    ///
    /// If a row names an unknown clip or state.
    pub fn add_clips(
        &mut self,
        clips: &[(String, f64)],
        rows: Option<&Rows>,
        tuning: TuningId,
    ) -> Result<SpriteId> {
        let tuned = self.tuned(tuning)?;
        let by_name = || {
            let mut rows = rows_from_names(clips.iter().map(|clip| &*clip.0));
            let own = tuned.states.iter().map(|state| state.name());
            let drawn =
                own.filter(|name| clips.iter().any(|clip| clip.0.eq_ignore_ascii_case(name)));
            rows.extend(drawn.map(|name| surefoot::animation::Row::new(&name).in_states([&name])));
            Rows::from(rows)
        };
        let rows = rows.cloned().unwrap_or_else(by_name);
        let animator = rows.animator(clips.iter().cloned(), &tuned.controller)?;
        self.sprites.push(Sprite::Named(animator));
        Ok(SpriteId(self.sprites.len() as u32 - 1))
    }

    /// Adds a character with its feet at a point. It respawns and takes collectibles by itself,
    /// until it is [told otherwise](crate::Control::set_respawns).
    ///
    /// # Errors
    ///
    /// If the tuning is unknown, or the point is out of range.
    pub fn spawn(&mut self, tuning: TuningId, feet: Point) -> Result<CharacterId> {
        let ids = (self.latest_id..u32::MAX).map(|before| CharacterId(before + 1));
        let id = ids.into_iter().find(|id| !self.places.contains_key(id));
        let id = id.ok_or_else(|| Error::new("every id for a character has been given out"))?;
        self.spawn_as(id, tuning, feet, 0)?;
        self.latest_id = id.0;
        Ok(id)
    }

    /// [`Self::spawn`] with an id of the caller's choosing, on a physics layer.
    ///
    /// # Errors
    ///
    /// Also if the id is 0 or taken, or the layer is past 15.
    pub fn spawn_as(
        &mut self,
        id: CharacterId,
        tuning: TuningId,
        feet: Point,
        layer: u8,
    ) -> Result<()> {
        if id.0 == 0 {
            return Err(Error::new("a character's id must not be 0, which stands for the world"));
        }
        if self.places.contains_key(&id) {
            return Err(Error::new(format!("there is a character {} already", id.0)));
        }
        let mut body =
            self.tuned(tuning)?.controller.spawn_on(&self.world, feet.to_world(), layer)?;
        body.data.id = id;
        let mind = Mind {
            tuning: tuning.0,
            respawner: Respawner::of(&body),
            respawns: true,
            collects: true,
            is_paused: false,
            agent: None,
            follows: None,
        };
        self.places.insert(id, self.actors.len());
        self.actors.push(Actor::new(body, mind));
        Ok(())
    }

    /// Takes characters out, with their solids. Any number cost as much as one.
    ///
    /// # Errors
    ///
    /// If one is unknown.
    pub fn despawn(&mut self, ids: &[CharacterId]) -> Result<()> {
        ids.iter().try_for_each(|&id| self.place_of(id).map(drop))?;
        for id in ids {
            let solid = self.places.remove(id).and_then(|at| self.actors[at].body.solid());
            // The game may have removed it by its id.
            solid.and_then(|solid| self.world.remove(solid).ok());
        }
        self.actors.retain(|actor| self.places.contains_key(&actor.id()));
        self.index_actors();
        Ok(())
    }

    /// Every character, in the order of spawning.
    pub fn characters(&self) -> impl ExactSizeIterator<Item = CharacterId> {
        self.actors.iter().map(Actor::id)
    }

    pub(crate) fn index_actors(&mut self) {
        self.places = self.actors.iter().enumerate().map(|(at, actor)| (actor.id(), at)).collect();
    }

    #[inline]
    pub(crate) fn find(&self, id: CharacterId) -> Option<usize> {
        self.places.get(&id).copied()
    }

    #[inline]
    pub(crate) fn place_of(&self, id: CharacterId) -> Result<usize> {
        self.find(id).ok_or_else(|| missing(format_args!("character {}", id.0)))
    }
}

/// A character's tuning is never removed.
#[inline]
pub(crate) fn tuned_of<'a>(tunings: &'a [Option<Tuned>], mind: &Mind) -> &'a Tuned {
    tunings[mind.tuning as usize].as_ref().expect("a tuning in use is kept")
}

/// The tuning that stands for the whole game: the first character's, or else the default.
#[inline]
pub(crate) fn leading<'a>(tunings: &'a [Option<Tuned>], actors: &[Actor]) -> &'a Tuned {
    let first = actors.first().map_or(0, |actor| actor.mind.tuning as usize);
    tunings[first].as_ref().expect("the default, and a tuning in use, are kept")
}
