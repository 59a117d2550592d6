//! The rules. They know of no window, keyboard or clock, so a test can play them.

use surefoot::{
    Buttons, Character, Controller, Event, Input, Respawner, Role, Side, Vec2, World, vec2,
};
use surefoot_examples::{Result, TICK_RATE, load_level, load_tuning};
use surefoot_files::level::Level;
use surefoot_routes::navigation::{Agent, Navigation};

const LEVELS: [&str; 2] = ["meadow.tmx", "ridge.tmx"];
pub const HEARTS: u32 = 3;
/// In px/s: up from a stomp, and away from an enemy that hurts.
const BOUNCE: f64 = 280.0;
const KNOCKBACK: Vec2 = vec2(150.0, 200.0);

/// An imp gives chase once the hero is this near, in pixels.
const SIGHT: f64 = 200.0;

/// Something to show or to play a sound for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Coin(Vec2),
    Stomp(Vec2),
    Hurt,
    Respawn,
    NewLevel,
}

pub struct Game {
    pub goats: Controller,
    slimes: Controller,
    imps: Controller,
    pub stage: Stage,
    pub hearts: u32,
    pub coins: usize,
    /// In the levels so far, taken or not.
    pub all_coins: usize,
    pub is_won: bool,
}

/// One level, and who is in it.
pub struct Stage {
    pub number: usize,
    pub level: Level,
    pub world: World,
    pub hero: Character,
    pub slimes: Vec<Character>,
    pub imps: Vec<(Character, Agent)>,
    /// Where imps can go, and how.
    navigation: Navigation,
    pub respawner: Respawner,
}

impl Game {
    pub fn new() -> Result<Self> {
        let goats = Controller::new(&load_tuning("goat.toml")?, TICK_RATE)?;
        let slimes = Controller::new(&load_tuning("slime.toml")?, TICK_RATE)?;
        let imps = Controller::new(&load_tuning("imp.toml")?, TICK_RATE)?;
        let stage = Stage::load(0, &goats, &slimes, &imps)?;
        let all_coins = stage.count_coins();
        Ok(Self { goats, slimes, imps, stage, hearts: HEARTS, coins: 0, all_coins, is_won: false })
    }

    pub fn tick(&mut self, input: Input) -> Result<Vec<Cue>> {
        let mut cues = Vec::new();
        let Stage { world, hero, slimes, imps, navigation, respawner, .. } = &mut self.stage;
        let report = self.goats.tick(world, hero, input);
        for slime in slimes {
            patrol(&self.slimes, world, slime);
        }
        for (imp, agent) in imps {
            if imp.position().distance(hero.position()) < SIGHT && !self.is_won {
                agent.follow(hero.position(), 0.0);
            } else {
                agent.stop();
            }
            let input = agent.input(navigation, world, imp);
            world.apply(&self.imps.step(world, imp, input));
        }

        for event in report.events() {
            if let Event::EnteredZone(zone) = event
                && zone.role == Role::Collectible
            {
                cues.extend(
                    world.placed(zone.object).map(|coin| Cue::Coin(coin.bounds().centre())),
                );
                world.remove(zone.object)?;
                self.coins += 1;
            }
        }
        // It notes checkpoints, and goes back to the latest after spikes or a fall.
        if respawner.update(&self.goats, world, hero, &report) {
            cues.push(Cue::Respawn);
        } else if !self.is_won {
            self.meet_enemies(&mut cues)?;
        }
        if report.events().iter().any(|event| matches!(event, Event::Goal(_))) {
            self.finish_level(&mut cues)?;
        }
        Ok(cues)
    }

    fn meet_enemies(&mut self, cues: &mut Vec<Cue>) -> Result {
        let Stage { world, hero, slimes, imps, respawner, .. } = &mut self.stage;
        let path = self.goats.swept(hero);
        let enemies = slimes.iter().map(|slime| self.slimes.swept(slime));
        let enemies = enemies.chain(imps.iter().map(|(imp, _)| self.imps.swept(imp)));
        let met = enemies.enumerate().find_map(|(index, enemy)| Some((index, path.meets(enemy)?)));
        let Some((index, touch)) = met else { return Ok(()) };

        if touch.side == Side::Feet {
            let squashed = match index.checked_sub(slimes.len()) {
                Some(index) => imps.remove(index).0,
                None => slimes.remove(index),
            };
            cues.push(Cue::Stomp(squashed.position()));
            hero.set_velocity((hero.own_velocity().x, BOUNCE))?;
        } else if hero.hurt((touch.normal.x * KNOCKBACK.x, KNOCKBACK.y))? {
            cues.push(Cue::Hurt);
            self.hearts -= 1;
        }
        if self.hearts == 0 {
            self.hearts = HEARTS;
            respawner.respawn(&self.goats, world, hero);
            cues.push(Cue::Respawn);
        }
        Ok(())
    }

    fn finish_level(&mut self, cues: &mut Vec<Cue>) -> Result {
        let next = self.stage.number + 1;
        if next < LEVELS.len() {
            self.stage = Stage::load(next, &self.goats, &self.slimes, &self.imps)?;
            self.all_coins += self.stage.count_coins();
            cues.push(Cue::NewLevel);
        } else {
            self.is_won = true;
            self.stage.hero.lock_input(f64::INFINITY)?;
        }
        Ok(())
    }
}

impl Stage {
    fn load(
        number: usize,
        goats: &Controller,
        slimes: &Controller,
        imps: &Controller,
    ) -> Result<Self> {
        let level = load_level(LEVELS[number])?;
        let world = level.world()?;
        let hero = goats.spawn(&world, world.spawn_point())?;
        let respawner = Respawner::new(world.spawn_point())?;
        // Surefoot has no meaning for these classes, so it leaves their objects to the game.
        let spawn = |class: &str, controller: &Controller| {
            let places = level.entities().filter(|entity| entity.class == class);
            let spawned = places.map(|place| controller.spawn(&world, place.feet().to_world()));
            spawned.collect::<std::result::Result<Vec<_>, _>>()
        };
        let (slimes, navigation) = (spawn("slime", slimes)?, Navigation::new(&world, imps));
        let imps = spawn("imp", imps)?.into_iter().map(|imp| (imp, Agent::default())).collect();
        Ok(Self { number, level, world, hero, slimes, imps, navigation, respawner })
    }

    fn count_coins(&self) -> usize {
        self.world.objects().filter(|(_, object)| object.role == Role::Collectible).count()
    }
}

/// A slime is a character like the hero: it only has another tuning, and this for a player.
fn patrol(controller: &Controller, world: &World, slime: &mut Character) {
    let must_turn = controller.ahead(world, slime, 2.0).is_some();
    let way = if (slime.facing() > 0) != must_turn { Buttons::RIGHT } else { Buttons::LEFT };
    controller.step(world, slime, way);
}
