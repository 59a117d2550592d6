//! The ground slide, and that the tools know it from its description.

use crate::scene::*;
use crate::*;

fn under_a_roof(length: f64) -> Scene {
    plain("slide").with(block(60.0, 16.0, 60.0 + length, 200.0))
}

#[test]
fn down_while_running_slides_for_half_a_second_at_any_tick_rate() {
    for rate in [30, 60, 64] {
        let run = plain("slide").at_rate(rate).play("2 right");
        let from = run.end().at.x;
        let run = run.then("1 right down");
        assert_eq!((run.end().state, run.end().body.size), ("slide", vec2(12.0, 14.0)));
        near(run.until("down", |row| row.state != "slide").end().at.x - from, 90.0, 1e-6);
    }
}

#[test]
fn it_starts_neither_from_rest_nor_again_while_down_stays_held() {
    assert_eq!(plain("slide").play("30 down").states(), "idle");
    assert_eq!(plain("slide").play("2 right; 90 right down").states(), "idle run slide run");
    assert_eq!(
        plain("slide").play("2 right; 40 right down; 1 right; 2 right down").states(),
        "idle run slide run slide"
    );
}

#[test]
fn it_goes_on_until_there_is_room_to_stand() {
    let run = under_a_roof(300.0).play("20 right; 1 right down; 150");
    assert_eq!(run.states(), "idle run slide idle");
    near(run.end().at.x, 367.5, 1.5);
}

#[test]
fn a_dead_end_is_crawled_out_of() {
    let run =
        under_a_roof(300.0).with(block(99.0, 0.0, 120.0, 16.0)).play("20 right; 30 down; 60 left");
    assert!(run.end().state == "run" && run.end().at.x < 50.0, "{}", run.states());
}

#[test]
fn one_that_a_headwind_holds_under_a_roof_can_turn_back() {
    let wind = zone(Role::Wind(vec2(-200.0, 0.0)), 120.0, 0.0, 300.0, 16.0);
    let run = under_a_roof(300.0).with(wind).play("20 right; 1 right down; 60 down; 60 left");
    assert!(run.end().state == "run" && run.end().at.x < 50.0, "{}", run.states());
}

#[test]
fn braking_starts_none() {
    let run = plain("slide").set("run.turn_time", 0.5).play("30 right; 30 left down");
    assert_eq!(run.ticks_in("slide"), 0);
}

#[test]
fn a_booster_speeds_it_up() {
    let booster = zone(Role::Booster(vec2(400.0, 0.0)), 40.0, 0.0, 50.0, 8.0);
    let run = plain("slide").with(booster).play("2 right; 1 right down; 30 down");
    assert_eq!((run.end().state, run.end().velocity.x), ("slide", 400.0));
}

#[test]
fn a_jump_or_an_edge_ends_it() {
    assert_eq!(plain("slide").play("2 right; 5 right down; 1 jump").end().state, "jump");
    let step = plain("slide").with(block(-99.0, 0.0, 30.0, 90.0)).at(0.0, 90.0);
    assert_eq!(step.play("2 right; 20 right down").end().state, "fall");
}

#[test]
fn no_preset_has_it_on() {
    assert!(
        Tuning::preset_names()
            .all(|name| !Tuning::preset(name).unwrap().abilities.contains(Abilities::SLIDE))
    );
}

#[test]
fn a_sprite_shows_it_by_its_own_clip_or_else_as_a_crawl() {
    let clip = |clips: &[&str]| {
        let rows = animation::rows_from_names(clips.iter().copied());
        rows.into_iter()
            .rfind(|row| row.states.iter().any(|state| state == "slide"))
            .map(|row| row.clip)
    };
    assert_eq!(clip(&["Idle", "Crawl", "WallSlide", "Sliding"]).as_deref(), Some("Sliding"));
    assert_eq!(clip(&["Idle", "Crawl", "WallSlide"]).as_deref(), Some("Crawl"));
}
