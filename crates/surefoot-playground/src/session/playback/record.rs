//! Makes a recording of an attempt, by playing its input again. So ticks that were scrubbed away
//! are not in it, and nobody has to press "record" beforehand.

use surefoot::recording::{Edit, Order, Recorder, Recording};
use surefoot::{Controller, Tuning, Vec2};
use surefoot_files::{Error, Point, Result};

use super::game::{Game, things_to_remove};
use super::timeline::Timeline;
use crate::session::documents::OpenLevel;

/// From the level's start to the tick that is shown.
pub fn record(timeline: &Timeline, level: &OpenLevel) -> Result<Recording> {
    let attempt = timeline.attempt().ok_or_else(|| {
        Error::new("this attempt does not lead on from the start of the level as it is now")
            .with_fix("restart, and play it again")
    })?;
    let Game { world, controller, player: mut start, .. } =
        Game::new(level, &timeline.game().controller)?;
    let mut recorder = Recorder::new(world, Controller::clone(&controller))?;
    let hero = recorder.spawn(level.choice.spawn.map(Point::to_world))?;
    if level.choice.velocity.is_some() {
        let launch = Order::SetVelocity(start.character.own_velocity());
        recorder.order(hero, launch)?;
    }
    let aims = aims(controller.tuning());
    for (tick, (input, feet)) in (1_u64..).zip(attempt) {
        // The pointer's every move would only swell the file.
        let input = if aims { input } else { input.with_aim(Vec2::ZERO) };
        let report = recorder.tick(&[input])?[hero].clone();
        let (world, mut character) =
            (recorder.stage().world(), recorder.stage().characters()[hero]);
        if character.position() != feet {
            return Err(Error::new(format!(
                "a replay has one tuning and one level, and with those of now it would part from \
                 what was played at tick {tick}"
            ))
            .with_fix("undo the change, go back to before that tick, or restart"));
        }
        let respawned = start.respawner.update(&controller, world, &mut character, &report);
        for thing in things_to_remove(world, report.events()) {
            // One that the world cannot switch off stayed in the attempt too.
            recorder.edit(Edit::SetEnabled(thing.object, false)).ok();
        }
        if respawned {
            let order = Order::Respawn(start.respawner.point(), character.layer());
            recorder.order(hero, order)?;
        }
    }
    Ok(recorder.recording().clone())
}

fn aims(tuning: &Tuning) -> bool {
    let in_set = |name| tuning.with_set(name).is_ok_and(|it| it.dash.aimed);
    tuning.dash.aimed || tuning.sets.iter().any(|set| in_set(&set.name))
}
