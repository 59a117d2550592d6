//! The navigation graph of the level, and a character that finds its own way along it.

use std::sync::Arc;

use surefoot::{Abilities, Character, Controller, Event, Vec2};
use surefoot_files::Result;
use surefoot_routes::navigation::{Agent, Navigation};

use super::playback::Game;

/// The ticks that are simulated for the graph in each frame, until it is complete.
const WORK_A_FRAME: u64 = 4000;

/// It only reads the player's world, so it changes nothing in a timeline or a replay.
pub struct Companion {
    pub(crate) navigation: Navigation,
    pub(crate) controller: Controller,
    pub character: Character,
    pub agent: Agent,
    /// The arcs of the links that it is to take.
    pub(crate) way: Vec<Vec<Vec2>>,
    /// The player's, which its own was made from.
    model: Arc<Controller>,
    /// As [`Playback::cuts`](super::Playback::cuts) was when it last joined the player.
    cuts: u64,
}

impl Companion {
    /// It starts where the player is.
    pub(crate) fn new(game: &Game, cuts: u64) -> Result<Self> {
        // Its graph must not count on what it cannot do here.
        let mut tuning = game.controller.tuning().clone();
        tuning.platform.works_mechanisms = false;
        tuning.abilities.remove(Abilities::PUSH);
        let controller = Controller::new(&tuning, game.controller.tick_rate())?;
        let mut navigation = Navigation::new(&game.world, &controller);
        navigation.set_budget(Some(0));
        let character = controller.spawn(&game.world, game.character().position())?;
        let (agent, way, model) = (Agent::default(), Vec::new(), game.controller.clone());
        Ok(Self { navigation, controller, character, agent, way, model, cuts })
    }

    /// Takes up another tuning, and comes back to the player after a jump in time.
    pub(crate) fn follow(&mut self, game: &Game, cuts: u64) -> Result<()> {
        if !Arc::ptr_eq(&self.model, &game.controller) {
            let mut agent = Agent::default();
            self.agent.target().into_iter().for_each(|target| agent.go_to(target));
            let fresh = Self::new(game, self.cuts)?;
            let character = fresh.controller.spawn(&game.world, self.character.position())?;
            *self = Self { character, agent, ..fresh };
        }
        if std::mem::replace(&mut self.cuts, cuts) != cuts {
            self.join(game);
        }
        Ok(())
    }

    fn join(&mut self, game: &Game) {
        let (feet, layer) = (game.character().position(), game.character().layer());
        self.controller.respawn(&game.world, &mut self.character, feet, layer).ok();
        (self.agent, self.way) = Default::default();
    }

    /// Plays the tick that `game` has just played.
    pub(crate) fn step(&mut self, game: &Game) {
        let input = self.agent.input(&mut self.navigation, &game.world, &self.character);
        let report = self.controller.step(&game.world, &mut self.character, input);
        if report.events().iter().any(Event::is_fatal) {
            self.join(game);
        }
    }

    /// Does a frame's share of the work on the graph.
    pub(crate) fn work(&mut self, game: &Game) {
        let is_complete = self.navigation.advance(&game.world, WORK_A_FRAME);
        let target = self.agent.target().filter(|_| is_complete && self.character.is_grounded());
        let path =
            target.and_then(|to| self.navigation.path(&game.world, self.character.position(), to));
        if let Some(path) = path {
            self.way = path.links.iter().map(|link| link.arc().to_vec()).collect();
        }
    }
}
