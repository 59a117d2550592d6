use serde::Serialize;
use surefoot::machine::{Context, Machine, State, States, Transition};
use surefoot::{Buttons, Controller, Tuning};
use surefoot_routes::{Options, Search, Stage, Verdict};

use crate::pit;

#[derive(Clone, Copy, Default, Serialize)]
struct Rockets {
    left: u8,
}

/// Flies level for half a second.
struct Rocket;

impl State<Rockets> for Rocket {
    fn name(&self) -> &'static str {
        "rocket"
    }

    fn enter(&self, cx: &mut Context<Rockets>) {
        cx.data_mut().left -= 1;
    }

    fn execute(&self, cx: &mut Context<Rockets>) {
        cx.set_velocity((200.0, 0.0));
        if cx.has_lasted(0.5) {
            cx.finish();
        }
    }
}

fn verdict(rockets: u8, own_buttons: Option<Buttons>) -> Verdict {
    let mut machine = Machine::new();
    let rocket = machine.add_state(Rocket).unwrap();
    machine.add_transition(Transition::new(
        States::AIR,
        rocket,
        "fired",
        |cx: &Context<Rockets>| cx.pressed(Buttons::ACTION2) && cx.data().left > 0,
    ));
    let controller = Controller::with_machine(&Tuning::plain(), 60, machine).unwrap();
    let world = pit(280.0).build();
    let mut hero = controller.spawn(&world, world.spawn_point()).unwrap();
    hero.data.left = rockets;
    let mut options = Options::default();
    options.own_buttons = own_buttons;
    Search::new(&Stage::new(&world, &controller, hero), options).run().verdict()
}

#[test]
fn a_games_own_move_is_found_without_being_described() {
    assert_eq!(verdict(2, None), Verdict::Reachable);
}

#[test]
fn the_games_own_data_limits_it() {
    assert_eq!(verdict(2, Some(Buttons::ACTION2)), Verdict::Reachable);
    assert_eq!(verdict(0, Some(Buttons::ACTION2)), Verdict::NotFound);
}
