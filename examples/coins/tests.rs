//! The game, played with no window.

use surefoot::{Role, Script, vec2};
use surefoot_examples::Result;

use crate::rules::{Cue, Game, HEARTS};

fn play(game: &mut Game, script: &str) -> Result<Vec<Cue>> {
    let mut cues = Vec::new();
    for input in script.parse::<Script>()?.inputs() {
        cues.extend(game.tick(input)?);
    }
    Ok(cues)
}

/// Puts the hero beside or over the first slime, which starts off to the right.
fn go_to_slime(game: &mut Game, x: f64, y: f64) -> Result {
    Ok(game.stage.hero.teleport(game.stage.slimes[0].position() + vec2(x, y))?)
}

#[test]
fn the_walkthrough_gets_through_both_levels_to_the_ending() -> Result {
    let mut game = Game::new()?;
    let cues = play(&mut game, include_str!("walkthrough.txt"))?;
    assert!(game.is_won, "it ended at {:?} after {cues:?}", game.stage.hero.position());
    assert!(cues.contains(&Cue::NewLevel) && !cues.contains(&Cue::Respawn), "{cues:?}");

    play(&mut game, "60")?;
    let home = game.stage.hero.position();
    play(&mut game, "60 left jump")?;
    assert_eq!(game.stage.hero.position(), home);
    Ok(())
}

#[test]
fn a_coin_counts_once() -> Result {
    let mut game = Game::new()?;
    play(&mut game, "90 right")?;
    assert_eq!(game.coins, 3);
    play(&mut game, "90 left")?;
    assert_eq!(game.coins, 3);
    Ok(())
}

#[test]
fn slimes_turn_at_ledges_and_never_fall() -> Result {
    let mut game = Game::new()?;
    let mut turns = 0;
    for _ in 0..60 {
        let facing = game.stage.slimes[0].facing();
        play(&mut game, "60")?;
        turns += u32::from(game.stage.slimes[0].facing() != facing);
        assert!(game.stage.slimes.iter().all(|slime| slime.is_grounded()));
    }
    assert!(turns > 1);
    Ok(())
}

#[test]
fn landing_on_a_slime_squashes_it_and_bounces() -> Result {
    let mut game = Game::new()?;
    let slimes = game.stage.slimes.len();
    go_to_slime(&mut game, 0.0, 16.0)?;
    assert!(matches!(play(&mut game, "10")?[..], [Cue::Stomp(_)]));
    assert_eq!((game.stage.slimes.len(), game.hearts), (slimes - 1, HEARTS));
    assert!(game.stage.hero.velocity().y > 0.0);
    Ok(())
}

#[test]
fn walking_into_a_slime_knocks_the_hero_back_and_costs_a_heart() -> Result {
    let mut game = Game::new()?;
    go_to_slime(&mut game, -16.0, 0.0)?;
    assert_eq!(play(&mut game, "12 right")?, [Cue::Hurt]);
    assert_eq!(game.hearts, HEARTS - 1);
    assert!(game.stage.hero.velocity().x < 0.0);
    Ok(())
}

#[test]
fn losing_the_last_heart_starts_again_with_them_all() -> Result {
    let mut game = Game::new()?;
    game.hearts = 1;
    go_to_slime(&mut game, -16.0, 0.0)?;
    assert_eq!(play(&mut game, "12 right")?, [Cue::Hurt, Cue::Respawn]);
    assert_eq!(game.hearts, HEARTS);
    assert!(game.stage.hero.position().distance(game.stage.world.spawn_point()) < 16.0);
    Ok(())
}

#[test]
fn spikes_send_the_hero_back_to_the_checkpoint() -> Result {
    let mut game = Game::new()?;
    let flag = game.stage.world.objects().find(|(_, it)| it.role == Role::Checkpoint);
    let flag = flag.ok_or("the level has no checkpoint")?.1.shape.bounds();
    game.stage.hero.teleport(flag.min)?;
    assert_eq!(play(&mut game, "45 right; 30")?, [Cue::Respawn]);
    assert_eq!(game.stage.hero.position(), flag.feet());
    Ok(())
}

#[test]
fn the_imp_climbs_the_platforms_to_a_hero_who_dawdles() -> Result {
    let mut game = Game::new()?;
    let goal = game.stage.world.objects().find(|(_, it)| it.role == Role::Goal);
    let goal = goal.ok_or("the level has no goal")?.1.shape.bounds();
    game.stage.hero.teleport(goal.feet())?;
    assert_eq!(play(&mut game, "1")?, [Cue::NewLevel]);

    let (lair, ledge) = (game.stage.imps[0].0.position(), vec2(520.0, -112.0));
    assert!(ledge.y > lair.y + 64.0);
    game.stage.hero.teleport(ledge)?;
    assert!(play(&mut game, "600")?.contains(&Cue::Hurt), "{:?}", game.stage.imps[0]);
    Ok(())
}
