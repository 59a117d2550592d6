//! The Rust side of the benchmarks. It is a library, so that each language can take turns with it in
//! one process.

use std::time::Instant;

use surefoot_game::{Blueprint, Buttons, Game, Result, TuningId};

fn play(ticks: u32) -> Result<(f64, f64)> {
    let mut game =
        Game::new(Blueprint::from_ascii(include_str!("../../scenes/hill.txt"), 16.0)?, 60)?;
    let hero = game.spawn(TuningId::DEFAULT, game.spawn_point())?;
    let (start, mut sum) = (Instant::now(), 0.0);
    for tick in 0..ticks {
        let way = if tick / 120 % 2 == 0 { Buttons::RIGHT } else { Buttons::LEFT };
        game.control(hero)?.hold(if tick % 45 < 15 { way | Buttons::JUMP } else { way });
        game.tick();
        sum += game.character(hero)?.position().x;
        game.events().iter().for_each(|event| sum += f64::from(event.kind as u32));
    }
    Ok((start.elapsed().as_secs_f64(), sum))
}

/// Plays that many ticks, and gives the seconds that they took. Another language has done the same work
/// if it comes to the same `sum`.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_baseline(ticks: u32, sum: &mut f64) -> f64 {
    let seconds;
    (seconds, *sum) = play(ticks).expect("the level is valid");
    seconds
}
