//! A small, whole game: coins, slimes to stomp, an imp that gives chase, checkpoints, two levels
//! and an ending.
//!
//! `cargo run -p surefoot-examples --example coins`

mod rules;
#[cfg(test)]
mod tests;
mod view;

use macroquad::prelude::*;
use surefoot::FixedStep;
use surefoot_examples::{Result, TICK_RATE, keyboard};

use rules::{Cue, Game};
use view::View;

fn window() -> Conf {
    let window_title = "Surefoot: coins".into();
    Conf { window_title, window_width: 1280, window_height: 720, ..Default::default() }
}

#[macroquad::main(window)]
async fn main() -> Result {
    let mut game = Game::new()?;
    let mut view = View::new(&game)?;
    let mut clock = FixedStep::new(TICK_RATE)?;

    while !is_key_pressed(KeyCode::Escape) {
        if game.is_won && is_key_pressed(KeyCode::Enter) {
            game = Game::new()?;
            view = View::new(&game)?;
        }
        keyboard::begin_frame(&mut clock);
        while let Some(input) = clock.next_tick() {
            let cues = game.tick(input)?;
            view.tick(&game, input, &cues);
            if cues.iter().any(|cue| matches!(cue, Cue::Stomp(_) | Cue::Hurt)) {
                clock.hit_stop(0.06)?;
            }
        }
        view.draw(&game, clock.alpha());
        next_frame().await;
    }
    Ok(())
}
