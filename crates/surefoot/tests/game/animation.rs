//! Choosing clips by rows.

use surefoot::animation::{Animator, Between, Faces, Play, Playing, RateFrom, Row};
use surefoot::{Buttons, Input, Motion, Tuning, vec2};

use crate::game::*;

struct Sprite {
    game: Game,
    animator: Animator,
    playing: Playing,
}

impl Sprite {
    /// Every clip is half a second long, and `idle` is the first row.
    fn new(game: Game, rows: impl IntoIterator<Item = Row>) -> Self {
        let mut animator = Animator::new(
            ["idle", "run", "run_left", "jump", "land", "other"].map(|name| (name, 0.5)),
        );
        for row in [Row::new("idle")].into_iter().chain(rows) {
            animator.add_row(&game.controller, row).unwrap();
        }
        Self { game, animator, playing: Playing::default() }
    }

    /// The clip after the last tick.
    fn hold(&mut self, ticks: usize, input: impl Into<Input>) -> &str {
        let input = input.into();
        for _ in 0..ticks {
            self.game.hold(1, input);
            self.animator.update(&mut self.playing, &self.game.controller, &self.game.hero, input);
        }
        self.animator.clip_name(&self.playing).unwrap()
    }
}

fn running() -> Row {
    Row::new("Run").with(|row| row.speed_x = Between::at_least(1.0))
}

#[test]
fn the_last_row_that_holds_wins() {
    let mut sprite = Sprite::new(
        Game::plain([]),
        [running(), Row::new("jump").with(|row| row.grounded = Some(false))],
    );
    assert_eq!(sprite.hold(2, NOTHING), "idle");
    assert_eq!(sprite.hold(2, RIGHT), "run");
    assert_eq!(sprite.hold(2, RIGHT | JUMP), "jump");
    assert_eq!((sprite.playing.row(), sprite.playing.seconds()), (Some(2), 1.0 / 60.0));
}

#[test]
fn each_condition_tells_two_moments_apart() {
    let lean = |x| Input::NONE.with_stick((x, 0.0));
    let row = |change: fn(&mut Row)| Row::new("other").with(change);
    let cases: [(Row, Input, Input); 9] = [
        (Row::new("other").in_states(["jump", "dash"]), RIGHT.into(), JUMP.into()),
        (row(|it| it.speed_x = Between::new(120.0, 120.0)), lean(0.5), LEFT.into()),
        (row(|it| it.share_x = Between::at_most(0.6)), LEFT.into(), lean(0.5)),
        (row(|it| it.velocity_y = Between::at_least(1.0)), RIGHT.into(), JUMP.into()),
        (row(|it| it.input_x = Between::at_least(0.8)), lean(0.5), LEFT.into()),
        (row(|it| it.input_y = Between::at_most(-0.5)), UP.into(), DOWN.into()),
        (row(|it| it.held = vec!["grab".into(), "up".into()]), GRAB.into(), (GRAB | UP).into()),
        (row(|it| it.sets = vec!["Air".into()]), RIGHT.into(), JUMP.into()),
        (row(|it| it.pushing = Some(true)), LEFT.into(), RIGHT.into()),
    ];
    for (row, no, yes) in cases {
        let clips = [no, yes].map(|input| {
            let game = Game::plain([block((14.0, 0.0), (30.0, 99.0))]);
            Sprite::new(game, [row.clone()]).hold(6, input).to_owned()
        });
        assert_eq!(clips, ["idle", "other"], "{row:?}");
    }
}

#[test]
fn a_turn_at_speed_skids_and_a_movement_set_has_its_own_clip() {
    let mut sprite = Sprite::new(
        Game::new(&Tuning::speedster(), []),
        [Row::new("other").with(|row| row.skidding = Some(true))],
    );
    assert_eq!(sprite.hold(60, RIGHT), "idle");
    assert_eq!(sprite.hold(1, LEFT), "other");

    let game = Game::in_world(
        &Tuning::flatredball(),
        floor_with([block((30.0, 0.0), (60.0, 900.0))]),
        (10.0, 600.0),
    );
    let mut sprite =
        Sprite::new(game, [Row::new("other").with(|row| row.sets = vec!["WallSliding".into()])]);
    assert_eq!(sprite.hold(1, RIGHT), "idle");
    assert_eq!(sprite.hold(40, RIGHT), "other");
}

#[test]
fn a_platform_or_a_locked_stick_does_not_make_the_hero_run() {
    let raft = block((-50.0, 0.0), (50.0, 8.0)).with_motion(Motion::path([(500.0, 0.0)], 2.0));
    let game = Game::in_world(&Tuning::plain(), world_of([raft]), (0.0, 8.0));
    let mut sprite = Sprite::new(
        game,
        [running(), Row::new("run").with(|row| row.input_x = Between::at_least(0.5))],
    );
    sprite.game.hero.lock_input(9.0).unwrap();
    assert_eq!(sprite.hold(10, RIGHT), "idle");
}

#[test]
fn flags_are_set_by_the_game_and_may_be_negated() {
    let mut sprite = Sprite::new(
        Game::plain([]),
        [Row::new("other").with(|row| row.flags = vec!["armed".into(), "!tired".into()])],
    );
    for (flag, on, clip) in [
        ("tired", false, "idle"),
        ("armed", true, "other"),
        ("tired", true, "idle"),
        ("tired", false, "other"),
    ] {
        assert!(sprite.animator.set_flag(&mut sprite.playing, flag, on));
        assert_eq!(sprite.hold(1, NOTHING), clip);
    }
    assert!(!sprite.animator.set_flag(&mut sprite.playing, "hungry", true));
}

#[test]
fn turning_mirrors_a_lone_clip_and_swaps_a_pair_in_mid_stride() {
    let mirrored = |faces| {
        let mut sprite = Sprite::new(Game::plain([]), [running().with(|row| row.faces = faces)]);
        [RIGHT, LEFT].map(|way| {
            sprite.hold(1, way);
            sprite.playing.is_mirrored()
        })
    };
    assert_eq!(
        [Faces::Right, Faces::Left, Faces::Front].map(mirrored),
        [[false, true], [true, false], [false; 2]]
    );
    let mut pair =
        Sprite::new(Game::plain([]), [running().with(|row| row.left = Some("run_left".into()))]);
    assert_eq!(pair.hold(6, RIGHT), "run");
    assert_eq!(pair.hold(1, LEFT), "run_left");
    assert!(!pair.playing.is_mirrored());
    assert_near(pair.playing.seconds(), 0.1, 1e-9);
}

#[test]
fn the_speed_of_playing_follows_the_movement() {
    // Falling at the cap of 600, and steering left at half of 120.
    let rate = |from| {
        let game = Game::in_world(&Tuning::plain(), world_of([]), (0.0, 0.0));
        let first = Row::new("jump").with(|row| row.rate = 7.0);
        let mut sprite = Sprite::new(
            game,
            [first, running().with(|row| (row.rate, row.rate_from) = (2.0, from))],
        );
        sprite.hold(60, NOTHING);
        sprite.hold(50, Input::NONE.with_stick((-0.5, 0.0)));
        assert!((0.0..=0.5).contains(&sprite.playing.seconds()));
        sprite.playing.rate()
    };
    use RateFrom::*;
    assert_eq!(
        [Nothing, Previous, SpeedX, SpeedY, ShareX, ShareY, InputX].map(rate),
        [2.0, 7.0, 120.0, 1200.0, 1.0, 2.0, -1.0]
    );
}

#[test]
fn a_landing_plays_to_its_end_unless_a_later_row_cuts_in() {
    let after_landing = |ticks, held: Buttons| {
        let game = Game::in_world(&Tuning::plain(), floor_with([]), vec2(0.0, 1.0));
        let mut sprite = Sprite::new(
            game,
            [Row::new("land").in_states(["land"]).with(|row| row.play = Play::Once), running()],
        );
        assert_eq!(sprite.hold(3, NOTHING), "land");
        sprite.hold(ticks, held).to_owned()
    };
    assert_eq!(
        [after_landing(29, NOTHING), after_landing(31, NOTHING), after_landing(1, RIGHT)],
        ["land", "idle", "run"]
    );
}

#[test]
fn a_held_clip_rests_on_its_end_and_a_second_jump_starts_it_again() {
    let mut tuning = Tuning::plain();
    tuning.jump.count = 2;
    let row =
        Row::new("jump").in_states(["jump"]).with(|row| (row.play, row.rate) = (Play::Hold, 5.0));
    let mut sprite = Sprite::new(Game::new(&tuning, []), [row]);
    sprite.hold(10, JUMP);
    assert_eq!((sprite.playing.seconds(), sprite.playing.is_finished()), (0.5, true));
    sprite.hold(1, NOTHING);
    assert_eq!(sprite.hold(1, JUMP), "jump");
    assert_eq!(sprite.playing.seconds(), 0.0);
    assert!(size_of::<Playing>() <= 48);
}
