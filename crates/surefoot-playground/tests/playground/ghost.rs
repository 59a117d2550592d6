//! The old jump beside the new.

use surefoot::Buttons;
use surefoot_playground::session::{Action, GhostMode, Session, Transport};

use crate::desk::{Desk, page};
use crate::seat::yard;

fn with_ghost(mode: GhostMode) -> Session {
    let mut session = page();
    session.give(&[("yard.tmx", &yard(""))]);
    session.apply(Action::Time(Transport::Ghost(mode)));
    session
}

/// The heights of the player's and the ghost's jumps, and the ticks at which they leave the ground.
fn jump(session: &mut Session) -> ([f64; 2], [usize; 2]) {
    let (mut tops, mut starts) = ([0.0_f64; 2], [usize::MAX; 2]);
    for tick in 0..70 {
        session.hold(Buttons::JUMP, 1);
        let games = [Some(session.game()), session.playback().ghost()];
        for (who, game) in games.into_iter().flatten().enumerate() {
            let height = game.character().position().y + 160.0;
            tops[who] = tops[who].max(height.round());
            starts[who] = if height > 0.5 { starts[who].min(tick) } else { starts[who] };
        }
    }
    (tops, starts)
}

#[test]
fn after_a_restart_it_keeps_its_tuning_and_sets_off_with_the_player() {
    for (mode, height) in [(GhostMode::AsPlayed, 50.0), (GhostMode::Retuned, 80.0)] {
        let mut session = with_ghost(mode);
        session.hold(Buttons::empty(), 200);
        jump(&mut session);
        session.set("jump.height", 80.0);
        session.apply(Action::Time(Transport::Restart));
        session.hold(Buttons::empty(), 5);
        assert!(!session.playback().ghost().unwrap().character().is_grounded(), "it does not wait");
        session.hold(Buttons::empty(), 90);
        assert_eq!(jump(&mut session), ([80.0, height], [0, 0]));
    }
}

#[test]
fn after_a_scrub_it_plays_what_was_given_up() {
    let mut session = with_ghost(GhostMode::AsPlayed);
    session.hold(Buttons::RIGHT, 20);
    session.hold(Buttons::empty(), 20);
    jump(&mut session);
    session.apply(Action::Time(Transport::Seek(33)));
    session.set("jump.height", 80.0);
    session.apply(Action::Time(Transport::TogglePause));
    assert_eq!(jump(&mut session), ([80.0, 50.0], [0, 0]));
}

#[test]
fn scrubbing_shows_each_tick_as_it_was_played_whatever_the_tuning_was_then() {
    let (mut session, mut path) = (with_ghost(GhostMode::Off), Vec::new());
    for tick in 0..200 {
        if tick % 37 == 0 {
            session.set("run.speed", f64::from(40 + tick));
        }
        session
            .hold(if tick % 50 < 20 { Buttons::RIGHT | Buttons::JUMP } else { Buttons::RIGHT }, 1);
        path.push(*session.game().character());
    }
    for tick in (0..200).map(|it| it * 83 % 200).chain(0..200) {
        session.apply(Action::Time(Transport::Seek(tick as u64 + 1)));
        assert!(*session.game().character() == path[tick], "at tick {}", tick + 1);
    }
}
