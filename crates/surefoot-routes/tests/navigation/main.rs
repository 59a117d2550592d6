//! Navigation, through its public API.

mod following;
mod journey;
mod moving;
mod rollback;
mod ways;

use journey::Journey;
use surefoot::{Controller, Object, Shape, Tuning, Vec2, World, WorldBuilder};
use surefoot_routes::navigation::{Navigation, Status};

fn level(art: &str) -> WorldBuilder {
    WorldBuilder::from_ascii(art, 16.0).unwrap()
}

fn with(art: &str, objects: impl IntoIterator<Item = Object>) -> World {
    let mut level = level(art);
    for object in objects {
        level.add(object).unwrap();
    }
    level.build()
}

fn block(left: f64, low: f64, right: f64, high: f64) -> Shape {
    Shape::rect((left, low), (right, high))
}

fn controller(preset: &str) -> Controller {
    Controller::new(&Tuning::preset(preset).unwrap(), 60).unwrap()
}

/// The feet of one who stands in the level's `G`.
fn goal(world: &World) -> Vec2 {
    let goal = world.objects().find(|it| it.1.role == surefoot::Role::Goal);
    goal.unwrap().1.shape.bounds().feet()
}

/// Plays until the agent says that it is there, and gives the names of the states on the way.
#[track_caller]
fn arrive(journey: &mut Journey, navigation: &mut Navigation, to: Vec2) -> Vec<&'static str> {
    let mut states = Vec::new();
    journey.agent.go_to(to);
    for _ in 0..60 * journey.controller.tick_rate() {
        assert!(journey.tick(navigation), "it died at {:?}", journey.walker.position());
        states.push(journey.controller.state_name(journey.walker.state()));
        if journey.agent.status() == Status::Arrived {
            let feet = journey.walker.position();
            assert!(feet.distance(to) < journey.controller.tuning().body.stand.x, "{feet:?}");
            return states;
        }
    }
    panic!("it is {:?} at {:?}", journey.agent.status(), journey.walker.position());
}

/// From the level's `@` to its `G`.
#[track_caller]
fn cross(world: &World, controller: &Controller) -> Vec<&'static str> {
    let mut navigation = Navigation::new(world, controller);
    arrive(&mut Journey::new(world, controller), &mut navigation, goal(world))
}

fn is_reachable(navigation: &mut Navigation, world: &World) -> bool {
    navigation.path(world, world.spawn_point(), goal(world)).unwrap().arrives
}
