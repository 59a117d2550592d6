//! The route checker and `measure`, through their public API.

mod analyses;
mod blind_spots;
mod fitting;
mod imitating;
mod measured_and_checked;
mod measuring;
mod own_moves;
mod own_states;
mod reasons;
mod searching;
mod true_yeses;
mod whole_game;

use surefoot::{Abilities, Controller, Object, Role, Shape, Tuning, World, WorldBuilder};
use surefoot_routes::{Findings, Options, Search, Stage, Verdict};

fn level(art: &str) -> WorldBuilder {
    WorldBuilder::from_ascii(art, 16.0).unwrap()
}

fn zone(role: Role, min: (f64, f64), max: (f64, f64)) -> Object {
    Object::new(role, Shape::rect(min, max))
}

fn plain_with(abilities: Abilities) -> Tuning {
    let mut tuning = Tuning::plain();
    tuning.abilities |= abilities;
    tuning
}

fn stage(world: &World, tuning: &Tuning) -> Stage {
    let controller = Controller::new(tuning, 60).unwrap();
    Stage::new(world, &controller, controller.spawn(world, world.spawn_point()).unwrap())
}

/// Searches, and plays every route that is claimed without the search's help.
fn check_with(world: &World, tuning: &Tuning, options: Options) -> Findings {
    let findings = Search::new(&stage(world, tuning), options).run();
    let controller = Controller::new(tuning, 60).unwrap();
    for target in &findings.targets {
        assert_eq!(target.route.is_some(), target.verdict == Verdict::Reachable);
        let Some(route) = &target.route else { continue };
        let (mut world, mut touching) = (world.clone(), false);
        let mut hero = controller.spawn(&world, world.spawn_point()).unwrap();
        for input in route.to_string().parse::<surefoot::Script>().unwrap().inputs() {
            let report = controller.tick(&mut world, &mut hero, input);
            assert!(!report.events().iter().any(|event| event.is_fatal()), "{route} is fatal");
            touching = report.zones().any(|zone| zone == target.object);
        }
        assert!(touching, "{route} does not end at its target");
    }
    findings
}

fn verdict(world: &World, tuning: &Tuning) -> Verdict {
    check_with(world, tuning, Options::default()).verdict()
}

/// A pit with spikes, `width` pixels wide, between the spawn and the goal.
fn pit(width: f64) -> WorldBuilder {
    let mut level = WorldBuilder::new();
    let far = 64.0 + width;
    for object in [
        zone(Role::Solid, (-32.0, -32.0), (64.0, 0.0)),
        zone(Role::Solid, (far, -32.0), (far + 64.0, 0.0)),
        zone(Role::Hazard, (-500.0, -64.0), (far + 500.0, -24.0)),
        zone(Role::Goal, (far + 40.0, 0.0), (far + 56.0, 8.0)),
    ] {
        level.add(object).unwrap();
    }
    level
}
