//! A game for two, and all that it takes to run it under ggrs.

use ggrs::{Config, GgrsRequest, PredictRepeatLast};
use surefoot::{
    Buttons, Character, Controller, Event, Handle, Input, Motion, Object, Role, Shape, Tuning,
    World, WorldBuilder, WorldState,
};

pub struct Rules;

impl Config for Rules {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    type State = Snapshot;
    type Address = usize;
}

#[derive(Clone)]
pub struct Snapshot {
    world: WorldState,
    players: [Character; 2],
    dropped: [Option<Handle>; 2],
}

/// The mistakes that a game can make when it loads a snapshot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Forgets {
    Nothing,
    TheWorld,
    APlayer,
    ItsOwnState,
}

pub struct Duel {
    world: World,
    controller: Controller,
    players: [Character; 2],
    /// The crate that each player has dropped: state of the game's own.
    dropped: [Option<Handle>; 2],
    forgets: Forgets,
    /// The hash after each tick, as last played.
    pub hashes: Vec<u64>,
    /// How many loads undid an edit to the world, and how many there were in all.
    pub undone_edits: usize,
    pub loads: usize,
    edit_ticks: Vec<u64>,
}

const ARENA: &str = r"
    ####################
    #..................#
    #..................#
    #..................#
    #......B....===....#
    #......B...........#
    #..@...B../#\...B..#
    ####################
    ####################";

impl Duel {
    pub fn new(forgets: Forgets) -> Self {
        let mut level = WorldBuilder::from_ascii(ARENA, 16.0).unwrap();
        let lift = Object::one_way(Shape::rect((60.0, 30.0), (100.0, 36.0)));
        level.add(lift.with_motion(Motion::path([(20.0, 56.0)], 1.5).eased())).unwrap();
        let paddle = Object::solid(Shape::rect((220.0, 50.0), (270.0, 56.0)));
        level.add(paddle.with_motion(Motion::default().spinning(50.0))).unwrap();
        let (world, controller) = (level.build(), Controller::new(&Tuning::agile(), 60).unwrap());
        let players = [40.0, 140.0].map(|x| controller.spawn(&world, (x, 32.0)).unwrap());
        let (hashes, edit_ticks, dropped) = (Vec::new(), Vec::new(), [None; 2]);
        Self {
            world,
            controller,
            players,
            dropped,
            forgets,
            hashes,
            undone_edits: 0,
            loads: 0,
            edit_ticks,
        }
    }

    pub fn handle(&mut self, requests: Vec<GgrsRequest<Rules>>) {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    let Self { players, dropped, .. } = *self;
                    let snapshot = Snapshot { world: self.world.state().clone(), players, dropped };
                    cell.save(frame, Some(snapshot), Some(self.world.hash(&players).into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => self.load(&cell.load().unwrap()),
                GgrsRequest::AdvanceFrame { inputs } => self.tick([inputs[0].0, inputs[1].0]),
            }
        }
    }

    fn load(&mut self, snapshot: &Snapshot) {
        if self.forgets != Forgets::TheWorld {
            self.world.restore(&snapshot.world).unwrap();
        }
        if self.forgets != Forgets::APlayer {
            self.players[1] = snapshot.players[1];
        }
        if self.forgets != Forgets::ItsOwnState {
            self.dropped = snapshot.dropped;
        }
        self.players[0] = snapshot.players[0];

        let tick = snapshot.world.tick();
        self.hashes.truncate(tick as usize);
        self.loads += 1;
        self.undone_edits += usize::from(self.edit_ticks.last() >= Some(&tick));
        self.edit_ticks.retain(|&edited| edited < tick);
    }

    pub fn tick(&mut self, inputs: [Input; 2]) {
        for (player, input) in inputs.iter().enumerate() {
            // Presses come from the character, which is rolled back, and not from the keyboard.
            let pressed = input.buttons() - self.players[player].held();
            if pressed.contains(Buttons::ACTION1) {
                self.dig_or_fill(player);
            }
            if pressed.contains(Buttons::ACTION2) {
                self.drop_or_take_back(player);
            }
        }
        self.controller.advance(&mut self.world);
        let reports = [0, 1].map(|player| {
            self.controller.step(&self.world, &mut self.players[player], inputs[player])
        });
        for (player, report) in self.players.iter_mut().zip(&reports) {
            self.world.apply(report);
            if report.events().iter().any(Event::is_fatal) {
                self.controller.respawn(&self.world, player, (40.0, 90.0), 0).unwrap();
            }
        }
        self.hashes.push(self.world.hash(&self.players));
    }

    fn dig_or_fill(&mut self, player: usize) {
        let (handle, tiles) = self.world.tiles().next().unwrap();
        let cell = [tiles.cell_at(self.players[player].position())[0], 1];
        let kind = tiles.get([0, 0]).filter(|_| tiles.get(cell).is_none());
        self.world.set_tile(handle, cell, kind).unwrap();
        self.edit_ticks.push(self.world.tick());
    }

    fn drop_or_take_back(&mut self, player: usize) {
        match self.dropped[player].take() {
            // A forgetful game holds handles that the world no longer has.
            Some(handle) => drop(self.world.remove(handle)),
            None => {
                let x = self.players[player].position().x;
                let shape = Shape::rect((x - 6.0, 112.0), (x + 6.0, 124.0));
                self.dropped[player] =
                    Some(self.world.add(Object::new(Role::Crate, shape)).unwrap());
            }
        }
        self.edit_ticks.push(self.world.tick());
    }
}
