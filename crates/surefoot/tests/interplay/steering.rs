//! What held input does under turned gravity, on walls and in the air.

use crate::*;

fn at_a_wall() -> Scene {
    on_a_floor().with(block(6.0, 0.0, 60.0, 9000.0))
}

#[test]
fn a_held_direction_and_a_dash_keep_their_way_when_gravity_turns_over() {
    let corridor = on_a_floor().with(block(-100.0, 64.0, 900.0, 96.0)).with(zone(
        Role::Gravity(Vec2::Y),
        0.0,
        0.0,
        900.0,
        64.0,
    ));
    let run = corridor.play((-30.0, 0.0), "120 right");
    assert!(run.x() > 200.0 && run.hero.up() == -Vec2::Y, "{:?}", run.hero.position());
    assert!(corridor.play((-20.0, 0.0), "1 dash; 30").x() > 40.0);
}

#[test]
fn agile_cannot_climb_one_wall_for_ever() {
    for cycle in [
        "28 right jump; 1 right;",
        "34 right jump; 1 right;",
        "8 grab jump; 1 left jump; 12 right jump; 1 right;",
    ] {
        let height = at_a_wall().play((0.0, 0.0), &cycle.repeat(80)).highest();
        assert!((60.0..300.0).contains(&height), "{cycle} {height}");
    }
}

#[test]
fn agile_climbs_a_shaft() {
    let shaft = at_a_wall().with(block(-99.0, 0.0, -40.0, 9000.0));
    let script =
        format!("10 jump; 1; {}", "16 left jump; 1 left; 16 right jump; 1 right;".repeat(10));
    assert!(shaft.play((0.0, 0.0), &script).y() > 700.0);
}

#[test]
fn spent_stamina_leads_to_the_slide() {
    for held in ["grab", "grab up", "grab up right"] {
        let mut run = at_a_wall().play((0.0, 500.0), "2 right grab");
        run.until(held, |hero| ![StateId::WALL_GRAB, StateId::WALL_CLIMB].contains(&hero.state()));
        assert_eq!(
            (run.state(), run.play(&format!("40 {held}")).state()),
            ("wall_slide", "wall_slide")
        );
    }
}

#[test]
fn a_sprint_is_kept_in_the_air_but_not_gained() {
    let speed = |script: &str| on_a_floor().play((0.0, 0.0), script).hero.velocity().x;
    assert_eq!(speed("1 jump; 25 right sprint jump"), 140.0);
    assert_eq!(speed("30 right sprint; 25 right sprint jump"), 200.0);
}

#[test]
fn letting_go_of_jump_ends_the_jump_frames() {
    let scene = Scene::floor().preset("hedgehog").with(block(-99.0, 50.0, 99.0, 60.0));
    let landing = |script: &str| {
        scene.clone().set("air.ceiling_bounce", -1).play((0.0, 0.0), script).ticks_of("landed")[0]
    };
    assert!(landing("1 jump; 20") < 4 && landing("21 jump") > 7);
}

#[test]
fn flatredball_jumps_off_a_wall_only_while_pressing_into_it() {
    let state = |script: &str| at_a_wall().preset("flatredball").play((0.0, 200.0), script).state();
    assert_eq!([state("10 right; 1 right jump"), state("10 right; 1 jump")], ["wall_jump", "fall"]);
}

#[test]
fn a_slide_passes_over_the_top_of_a_ladder() {
    let scene = agile().able(Abilities::SLIDE).with(block(-99.0, -99.0, 96.0, 0.0));
    let scene = scene.with(zone(Role::Ladder, 96.0, -99.0, 112.0, 0.0));
    let run =
        scene.with(block(112.0, -99.0, 999.0, 0.0)).play((0.0, 0.0), "28 right; 40 right down");
    assert!(run.x() > 140.0 && run.y() == 0.0, "{}, {}", run.x(), run.y());
}
