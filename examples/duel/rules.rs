//! The rules: a tick that depends on nothing but the state and both players' input.

use surefoot::machine::Machine;
use surefoot::{Character, Controller, Input, Side, Snapshot, Tuning, World};
use surefoot_examples::{Result, TICK_RATE};
use surefoot_files::level::Level;

/// In px/s: up from a stomp, and aside for the one who was stomped.
const BOUNCE: f64 = 300.0;
const KNOCKBACK: f64 = 160.0;

/// As a character's own data, it is saved, restored and hashed with the rest.
pub type Score = u32;

pub struct Duel {
    pub controller: Controller<Score>,
    pub world: World,
    pub players: [Character<Score>; 2],
}

impl Duel {
    pub fn new(level: &Level, tuning: &Tuning) -> Result<Self> {
        let controller = Controller::with_machine(tuning, TICK_RATE, Machine::new())?;
        let world = level.world()?;
        let rival =
            level.entities().find(|it| it.class == "rival").ok_or("the level has no rival")?;
        let first = controller.spawn(&world, world.spawn_point())?;
        let mut second = controller.spawn(&world, rival.feet().to_world())?;
        second.set_facing(-1);
        Ok(Self { controller, world, players: [first, second] })
    }

    pub fn tick(&mut self, inputs: [Input; 2]) -> Result {
        let Self { controller, world, players } = self;
        controller.advance(world);
        let reports = [0, 1].map(|one| controller.step(world, &mut players[one], inputs[one]));
        reports.iter().for_each(|report| world.apply(report));

        let [first, second] = players;
        match controller.swept(first).meets(controller.swept(second)) {
            Some(touch) if touch.began && touch.side == Side::Feet => stomp(first, second),
            Some(touch) if touch.began && touch.side == Side::Head => stomp(second, first),
            _ => Ok(()),
        }
    }

    pub fn save(&self) -> Snapshot<Score> {
        Snapshot::new(&self.world, &self.players)
    }

    pub fn load(&mut self, snapshot: &Snapshot<Score>) -> Result {
        self.players.copy_from_slice(snapshot.restore(&mut self.world)?);
        Ok(())
    }

    pub fn hash(&self) -> u64 {
        self.world.hash(&self.players)
    }
}

fn stomp(above: &mut Character<Score>, below: &mut Character<Score>) -> Result {
    let away = KNOCKBACK.copysign(below.position().x - above.position().x);
    // Nothing happens while the other still blinks.
    if below.hurt((away, 0.0))? {
        above.set_velocity((above.own_velocity().x, BOUNCE))?;
        above.data += 1;
    }
    Ok(())
}
