//! Movement sets, and what a tuning refuses.

use crate::scene::*;
use crate::tuning::MovementSet;
use crate::*;

fn with_sets(mut scene: Scene, sets: impl IntoIterator<Item = MovementSet>) -> Scene {
    scene.tuning.sets.extend(sets);
    scene
}

#[test]
fn a_surface_chooses_a_set_that_copies_another() {
    let slow = MovementSet::new("slow").with("run.speed", 30);
    let mud = MovementSet::new("mud").copying("slow").on_surface("mud").with("jump.height", 10);
    let scene =
        with_sets(plain(""), [slow, mud]).with(block(-99., 0., 99., 9.).with_tag(tag("mud")));
    scene.at(0.0, 9.0).play_turned("60 right").ends("run", 30.0, 9.0);
    near(scene.at(0.0, 9.0).play("30 jump").height(), 19.0, 0.1);
    scene.at(200.0, 0.0).play("60 right").ends("run", 320.0, 0.0);
}

#[test]
fn a_state_chooses_a_set_and_the_game_overrules_it() {
    let light = MovementSet::new("light").in_state("fall").with("air.max_fall_speed", 40);
    let heavy = MovementSet::new("heavy").with("air.max_fall_speed", 90);
    let mut run = with_sets(plain(""), [light, heavy]).at(0.0, 900.0).play("30");
    for (chosen, name, speed) in [(Some("heavy"), "heavy", -90.0), (None, "light", -40.0)] {
        run.controller.choose_movement_set(&mut run.hero, chosen).unwrap();
        run = run.then("30");
        assert_eq!(
            (run.controller.movement_set(&run.hero), run.end().velocity.y),
            (Some(name), speed)
        );
    }
}

#[test]
fn a_refusal_names_the_key_and_what_it_should_be() {
    let refusal = |scene: Scene| Controller::new(&scene.tuning, 60).unwrap_err().to_string();
    let set = |set| refusal(with_sets(plain(""), [set]));
    let key = |name, value: f64| Tuning::plain().set(name, value).unwrap_err().to_string();
    for (message, part) in [
        (key("jump.height", -3.0), "jump.height must be a number from 0 to 100000 px, but is -3"),
        (key("jump.height", f64::NAN), "jump.height must be a number"),
        (key("jump.count", 1.5), "jump.count must be a whole number from 1 to 255"),
        (key("jump.hieght", 3.0), "did you mean `jump.height`?"),
        (
            refusal(plain("").set("jump.distance", 9).set("jump.time_to_apex", 1)),
            "both set gravity",
        ),
        (refusal(plain("").set("dash.curve", [[1, 1], [0, 1]])), "dash.curve must have"),
        (refusal(plain("").set("body.wall", [0.1, 0.0])), "body.wall must have"),
        (refusal(plain("").set("surfaces.passable", [""])), "surfaces.passable must hold tags"),
        (set(MovementSet::new("a").copying("a")), "sets.a copies itself"),
        (set(MovementSet::new("a").with("run.sped", 1)), "sets.a.run.sped"),
        (set(MovementSet::new("a").with("body.stand", [1, 1])), "cannot differ between sets"),
        (set(MovementSet::new("a").in_state("fal")), "did you mean `fall`?"),
    ] {
        assert!(message.contains(part), "{message}");
    }
}
