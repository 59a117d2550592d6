//! The checker and `measure` know a move from its own description: a game's, and the slide.

use serde::Serialize;
use surefoot::machine::{Context, Machine, Move, Situation, State, States, Transition};
use surefoot::{Buttons, Error, Event, Input, Script};
use surefoot_routes::{Extra, measure, measure_moves};

use crate::*;

#[derive(Clone, Copy, Default, Serialize)]
struct Boosts {
    used: u8,
}

/// A burst of speed that lasts through a jump, once between landings.
#[derive(Clone, Copy)]
struct Boost {
    speed: f64,
}

impl State<Boosts> for Boost {
    fn name(&self) -> &'static str {
        "boost"
    }

    fn execute(&self, cx: &mut Context<Boosts>) {
        cx.data_mut().used = 1;
        cx.set_velocity((self.speed, 0.0));
        cx.memory_mut().steering_lock = cx.ticks(0.8);
        cx.finish();
    }
}

impl Move<Boosts> for Boost {
    fn name(&self) -> &'static str {
        "boost"
    }

    fn install(&mut self, machine: &mut Machine<Boosts>) -> Result<(), Error> {
        let boost = machine.add_state(*self)?;
        let fires = |cx: &Context<Boosts>| cx.pressed(Buttons::ACTION3) && cx.data().used == 0;
        // After the jump's row, so a jump in the same tick wins.
        machine.add_transition(Transition::new(States::GROUND, boost, "fired", fires).ranked(55));
        Ok(())
    }

    fn on_event(&self, cx: &mut Context<Boosts>, event: &Event) {
        if let Event::Landed(_) = event {
            cx.data_mut().used = 0;
        }
    }

    fn offer_inputs(&self, at: &Situation<Boosts>, offer: &mut dyn FnMut(Input)) {
        if at.character.is_grounded() && at.character.data.used == 0 {
            offer(Buttons::ACTION3.into());
        }
    }

    fn run_up(&self, _: &Situation<Boosts>) -> Option<Script> {
        "1 action3".parse().ok()
    }
}

fn with_a_boost() -> Controller<Boosts> {
    let mut machine = Machine::new();
    machine.add_move(Boost { speed: 300.0 }).unwrap();
    assert!(machine.is_described(), "so no button is tried that no move offers");
    Controller::with_machine(&Tuning::plain(), 60, machine).unwrap()
}

#[test]
fn a_route_uses_the_inputs_that_a_games_move_offers() {
    let (world, controller) = (pit(180.0).build(), with_a_boost());
    let hero = controller.spawn(&world, world.spawn_point()).unwrap();
    let findings = Search::new(&Stage::new(&world, &controller, hero), Options::default()).run();
    assert!(findings.targets[0].route.as_ref().unwrap().to_string().contains("action3"));
    assert_eq!(verdict(&world, &Tuning::plain()), Verdict::NotFound);
}

#[test]
fn measure_tries_the_run_up_of_a_games_move() {
    let reaches = measure_moves(&with_a_boost()).unwrap().reaches;
    assert_eq!(reaches[1].extras, [Extra::RunUp("boost", Abilities::empty())]);
    assert!((reaches[1].distance - 200.0).abs() < 6.0, "{}", reaches[1].distance);
}

#[test]
fn a_route_slides_under_a_low_roof() {
    let world = level("#......####....#\n#......####....#\n#......####....#\n#......####....#\n#......####....#\n#@............G#\n################").build();
    assert_eq!(verdict(&world, &plain_with(Abilities::SLIDE)), Verdict::Reachable);
    assert_eq!(verdict(&world, &Tuning::plain()), Verdict::NotFound);
}

#[test]
fn measure_jumps_out_of_a_slide() {
    let mut tuning = plain_with(Abilities::SLIDE);
    tuning.air.overspeed = 0.0;
    let reaches = measure(&tuning, 60).unwrap().reaches;
    assert_eq!(reaches[1].extras, [Extra::RunUp("slide", Abilities::SLIDE)]);
    assert!((reaches[1].distance - 120.0).abs() < 4.0, "{}", reaches[1].distance);
}
