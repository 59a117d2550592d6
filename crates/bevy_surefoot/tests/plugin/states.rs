//! A game's own states and data.

use bevy::prelude::*;
use bevy_surefoot::prelude::*;
use bevy_surefoot::surefoot::machine::{Context, Machine, State, States, Transition};
use bevy_surefoot::surefoot_files::tuning::Loaded;

use crate::game::{Game, folder, write};

#[derive(Clone, Copy, Default)]
struct Flown(u32);

#[derive(serde::Deserialize)]
struct Rocket {
    speed: f64,
}

impl State<Flown> for Rocket {
    fn name(&self) -> &'static str {
        "rocket"
    }

    fn execute(&self, cx: &mut Context<Flown>) {
        cx.data_mut().0 += 1;
        cx.set_velocity((0.0, self.speed));
        if cx.data().0 == 3 {
            cx.emit(Happened::Custom("lift_off"));
        }
    }
}

fn states(tuning: &Loaded) -> Result<Machine<Flown>> {
    let mut machine = Machine::new();
    let rocket = machine.add_state(tuning.game.parse::<Rocket>()?)?;
    let is_lit = |cx: &Context<Flown>| cx.pressed(Buttons::ACTION1);
    machine.add_transition(Transition::new(States::GROUND, rocket, "lit", is_lit));
    Ok(machine)
}

#[test]
fn an_own_state_keeps_its_data_and_takes_its_values_from_the_tuning() {
    let folder = folder(&[("hero.toml", "game.speed = 64")]);
    let mut game = Game::watching(folder.path(), SurefootPlugin::with_states(states));
    game.add_floor();
    let tuning = game.load("hero.toml");
    let hero = game.add(Platformer::new(tuning));
    game.ticks(2);
    game.hold(hero, Buttons::ACTION1);
    let flight = |game: &mut Game| {
        game.ticks(10);
        let hero = game.get::<Character<Flown>>(hero).unwrap();
        (hero.state_name(), hero.data.0, hero.velocity().y)
    };
    assert_eq!(flight(&mut game), ("rocket", 10, 64.0));
    assert_eq!(game.heard_of("lift_off").len(), 1);

    for (text, expected) in [("game.speed = 32", (20, 32.0)), ("game.speed = 'x'", (30, 32.0))] {
        write(folder.path(), "hero.toml", text);
        game.wait_until(|game| {
            let mut all = game.resource::<Assets<TuningAsset>>().iter();
            all.any(|it| {
                it.1.load(None).unwrap().game.to_string().contains(&text[13..].replace('\'', "\""))
            })
        });
        assert_eq!(flight(&mut game), ("rocket", expected.0, expected.1));
    }
}
