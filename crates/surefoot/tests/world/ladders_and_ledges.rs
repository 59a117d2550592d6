//! Taking hold of the world.

use surefoot::*;

use crate::scene::*;

fn ladder(left: f64, bottom: f64, top: f64) -> Object {
    Object::new(Role::Ladder, rect(left, bottom, left + 16.0, top))
}

fn with_a_ladder() -> Scene {
    Scene::floor().with(ladder(-8.0, 0.0, 96.0)).able(Abilities::LADDER)
}

fn with_a_ledge() -> Scene {
    Scene::floor()
        .with(block(6.0, 0.0, 99.0, 160.0))
        .able(Abilities::LEDGE_HANG | Abilities::LEDGE_CLIMB)
}

fn hangs(hero: &Character) -> bool {
    hero.state() == StateId::LEDGE_HANG
}

#[test]
fn a_ladder_is_climbed_held_left_by_the_top_and_climbed_down_again() {
    let mut run = with_a_ladder().play((0.0, 0.0), "60 up; 30");
    assert_eq!((run.state(), run.y()), ("ladder", 60.0));
    run.play("60 up").rests_at(0.0, 96.0);
    assert_eq!(run.highest(), 96.0);
    run.play("120 down").rests_at(0.0, 0.0);
    assert_eq!(run.state(), "idle");
}

#[test]
fn a_ladder_is_caught_rising_or_falling_and_left_by_the_side_or_a_jump() {
    for script in ["5 jump; 2 up", "30 jump; 2 up", "30 jump; 2 down"] {
        assert_eq!(with_a_ladder().play((0.0, 0.0), script).state(), "ladder");
    }
    let sideways = with_a_ladder().play((0.0, 0.0), "40 up; 60 right");
    assert!(sideways.hero.is_grounded() && sideways.x() > 60.0);
    near(with_a_ladder().play((0.0, 0.0), "30 up; 60 jump").highest(), 80.0, 0.01);
}

#[test]
fn a_jump_goes_across_from_one_ladder_to_the_next() {
    let mut run =
        with_a_ladder().with(ladder(50.0, 0.0, 150.0)).play((0.0, 0.0), "40 up; 1 right jump");
    run.until("right up", |hero| hero.state() == StateId::LADDER);
    assert!(run.x() > 45.0 && run.y() > 40.0);
}

#[test]
fn a_ladder_in_pieces_through_a_one_way_is_one_ladder_that_ends_on_a_one_way() {
    let scene = Scene::new()
        .with(ledge(-50.0, 50.0, 0.0))
        .with(ledge(-50.0, 50.0, 40.5))
        .with(ladder(-8.0, 0.0, 30.3))
        .with(ladder(-8.0, 30.3, 70.7));
    let mut run = scene.able(Abilities::LADDER).play((0.0, 0.0), "72 up");
    run.rests_at(0.0, 70.7);
    run.play("90 down").rests_at(0.0, 0.0);
}

#[test]
fn a_hanging_ladder_is_left_by_its_bottom() {
    Scene::floor()
        .with(ladder(-8.0, 60.0, 96.0))
        .able(Abilities::LADDER)
        .play((0.0, 96.0), "120 down")
        .rests_at(0.0, 0.0);
}

#[test]
fn a_rising_platform_lifts_the_body_off_a_ladder_and_off_a_ledge() {
    for lift in [block(-30.0, -40.0, 5.0, -32.0), ledge(-30.0, 5.0, -32.0)]
        .map(|lift| going(lift, (0.0, 232.0), 4.0))
    {
        with_a_ladder().with(lift.clone()).play((0.0, 60.0), "1 up; 239").rests_at(0.0, 200.0);
        let mut run = with_a_ledge().with(lift).play((0.0, 150.0), "30 right");
        assert!(hangs(&run.hero));
        run.play("210").rests_at(0.0, 200.0);
    }
}

#[test]
fn any_exposed_corner_is_a_ledge_however_the_tiles_are_grouped() {
    let cells = || {
        (0..10)
            .map(|row| [1, row])
            .chain((2..6).map(|column| [column, 0]))
            .chain((0..20).map(|row| [6, row]))
    };
    let in_one_grid = Scene::new().tiles(cells());
    let in_many = cells().fold(Scene::new(), |scene, cell| scene.tiles([cell]));
    let in_one_polygon = Scene::new().with(polygon([
        (16.0, 0.0),
        (16.0, 160.0),
        (32.0, 160.0),
        (32.0, 16.0),
        (96.0, 16.0),
        (96.0, 320.0),
        (112.0, 320.0),
        (112.0, 0.0),
    ]));
    for scene in
        [in_one_grid, in_many, in_one_polygon].map(|scene| scene.able(Abilities::LEDGE_HANG))
    {
        for (x, toward) in [(10.0, "right"), (38.0, "left")] {
            assert_eq!(
                scene.start(x, 155.0).until(toward, hangs).play("5").hero.position(),
                vec2(x, 136.0)
            );
        }
    }
}

#[test]
fn a_ledge_is_let_go_of_jumped_off_and_two_are_caught_in_turn() {
    let scene = Scene::floor()
        .with(block(6.0, 150.0, 99.0, 160.0))
        .with(block(6.0, 90.0, 99.0, 100.0))
        .able(Abilities::LEDGE_HANG);
    let mut run = scene.start(0.0, 150.0);
    near(run.until("right", hangs).y(), 136.0, 1e-9);
    run.play("1 down").until("", |hero| hero.position().y < 99.0);
    near(run.until("right", hangs).y(), 76.0, 1e-9);
    run.play("20 jump");
    near(run.y(), 126.0, 0.01);
}

#[test]
fn no_ledge_is_caught_rising_walking_facing_away_or_from_a_ladder() {
    let never_hangs = |run: Run| run.always(|_, hero| !hangs(hero));
    never_hangs(with_a_ledge().moving_at(0.0, 400.0).play((0.0, 100.0), "20 right"));
    never_hangs(
        Scene::floor()
            .with(block(20.0, 0.0, 99.0, 24.0))
            .able(Abilities::LEDGE_HANG)
            .play((0.0, 0.0), "30 right"),
    );
    never_hangs(with_a_ledge().set("ledge.needs_input", false).play((0.0, 155.0), "1 left; 60"));
    never_hangs(
        with_a_ledge()
            .with(ladder(-10.0, 0.0, 200.0))
            .able(Abilities::LADDER)
            .play((0.0, 150.0), "1 down; 60 right down"),
    );
}

#[test]
fn a_ledge_is_caught_without_input_by_a_setting_and_a_ladder_from_a_ledge() {
    assert!(!hangs(&with_a_ledge().play((0.0, 155.0), "30").hero));
    let scene = with_a_ledge()
        .set("ledge.needs_input", false)
        .with(ladder(-10.0, 0.0, 200.0))
        .able(Abilities::LADDER);
    let mut run = scene.play((0.0, 155.0), "30");
    assert!(hangs(&run.hero));
    assert_eq!(run.play("5 down").state(), "ladder");
}
