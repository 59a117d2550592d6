//! States that a game adds or replaces.

use std::sync::Arc;

use crate::machine::{Context, Machine, Posture, State};
use crate::scene::*;
use crate::*;

#[allow(dead_code, reason = "its `main` is not run here")]
#[path = "../../examples/own_states.rs"]
mod example;

#[test]
fn the_example_swings_pounds_and_rewinds() {
    let (controller, mut world) = (example::controller().unwrap(), example::level().unwrap());
    let mut hero = controller.spawn(&world, world.spawn_point()).unwrap();
    let inputs: Vec<Input> = example::SCRIPT.parse::<Script>().unwrap().inputs().collect();
    let (mut saved, mut states) = (Vec::new(), Vec::new());
    for &input in &inputs {
        saved.push((world.clone(), hero));
        controller.tick(&mut world, &mut hero, input);
        states.push(controller.state_name(hero.state()));
    }
    assert!(states.contains(&"rope") && states.contains(&"pound"), "{states:?}");
    assert!(hero.data.pounds == 1 && hero.position().x > 176.0 && hero.is_grounded(), "{hero:?}");
    for (tick, (mut past, mut again)) in saved.into_iter().enumerate() {
        for &input in &inputs[tick..] {
            controller.tick(&mut past, &mut again, input);
        }
        assert_eq!(past.hash([&again]), world.hash([&hero]));
    }
    let hash = world.hash([&hero]);
    hero.data.pounds += 1;
    assert_ne!(world.hash([&hero]), hash);
}

/// Another state, followed by a step of its own.
struct Wrapped(Arc<dyn State>, fn(&mut Context));

impl State for Wrapped {
    fn name(&self) -> &'static str {
        self.0.name()
    }
    fn posture(&self) -> Posture {
        self.0.posture()
    }
    fn survives_a_shove(&self) -> bool {
        self.0.survives_a_shove()
    }
    fn enter(&self, cx: &mut Context) {
        self.0.enter(cx);
    }
    fn execute(&self, cx: &mut Context) {
        self.0.execute(cx);
        self.1(cx);
    }
    fn exit(&self, cx: &mut Context) {
        self.0.exit(cx);
    }
}

fn play_with(scene: &Scene, machine: Machine, script: &str) -> Run {
    let controller = Controller::with_machine(&scene.tuning, 60, machine).unwrap();
    Run { controller, ..scene.begin() }.then(script)
}

#[test]
fn a_built_in_state_is_replaced_and_keeps_its_transitions() {
    let mut machine = Machine::new();
    machine.replace_state(StateId::GLIDE, |old| Wrapped(old, |cx| cx.nudge((1.0, 0.0)))).unwrap();
    let run = play_with(&plain("glide").at(0.0, 99.0), machine, "30 glide; 60");
    run.ends("idle", 30.0, 0.0);
}

#[test]
fn the_built_in_states_work_the_same_from_outside_the_crate() {
    let mut machine = Machine::new();
    for (id, state) in states::all() {
        machine.replace_state(id, |_| Wrapped(state, |_| {})).unwrap();
    }
    machine.edit_transitions(|rows| *rows = states::transitions());
    let scene = preset("agile").with(block(40.0, 0.0, 99.0, 120.0));
    let script = "20 right jump; 12 dash up; 30 right grab up; 9 left jump; 30 glide; 60 down";
    assert_eq!(play_with(&scene, machine, script).rows, scene.play(script).rows);
}

#[test]
fn the_cues_of_the_table_change_nothing() {
    let mut level = WorldBuilder::new();
    for (make, from, to) in [
        (Object::solid as fn(Shape) -> Object, (-400.0, -16.0), (400.0, 0.0)),
        (Object::solid, (-90.0, 0.0), (-70.0, 400.0)),
        (Object::solid, (70.0, 0.0), (400.0, 50.0)),
        (Object::solid, (120.0, 50.0), (140.0, 400.0)),
        (Object::solid, (-70.0, 18.0), (-40.0, 30.0)),
        (Object::one_way, (0.0, 30.0), (40.0, 34.0)),
        (|shape| Object::new(Role::Ladder, shape), (-20.0, 0.0), (-8.0, 90.0)),
        (|shape| Object::new(Role::Water, shape), (45.0, 0.0), (70.0, 40.0)),
    ] {
        level.add(make(Shape::rect(from, to))).unwrap();
    }
    let (world, mut dice, mut seen) = (level.build(), fastrand::Rng::with_seed(3), Vec::new());
    for preset in Tuning::preset_names() {
        let mut tuning = Tuning::preset(preset).unwrap();
        tuning.abilities |= Abilities::all() - Abilities::DIMENSION - Abilities::ROLL;
        let mut uncued: Machine = Machine::new();
        uncued.edit_transitions(|rows| *rows = states::transitions());
        let both = [Machine::new(), uncued]
            .map(|table| Controller::with_machine(&tuning, 60, table).unwrap());
        let (mut hero, mut held) = (both[0].spawn(&world, (20.0, 0.0)).unwrap(), Buttons::empty());
        for _ in 0..20_000 {
            let button = Buttons::from_bits_truncate(1 << dice.u32(0..9));
            held.set(button, dice.u8(0..5) == 0);
            let mut twin = hero;
            let _ = (both[0].step(&world, &mut hero, held), both[1].step(&world, &mut twin, held));
            assert_eq!(hero, twin, "{preset}");
            if !seen.contains(&hero.state()) {
                seen.push(hero.state());
            }
        }
    }
    assert!(seen.len() >= 20, "random play reached only {seen:?}");
}
