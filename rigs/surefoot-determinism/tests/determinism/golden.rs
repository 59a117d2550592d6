//! The golden hashes, and proof that their scenes are worth hashing.

use std::collections::BTreeSet;

use surefoot::machine::Machine;
use surefoot::{Buttons, Input, Tuning};
use surefoot_determinism::*;

#[test]
fn every_scene_gives_its_golden_hash() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/golden.txt");
    let played = golden_text(&scenes().unwrap()).unwrap();
    if std::env::var(UPDATE_VARIABLE).is_ok_and(|value| value == "1") {
        std::fs::write(path, &played).unwrap();
    }
    let stored = std::fs::read_to_string(path).unwrap_or_default();
    let report: String = differences(&stored, &played).iter().map(ToString::to_string).collect();
    assert!(report.is_empty(), "\n{report}{HOW_TO_UPDATE}");
}

#[test]
fn the_comparison_names_a_scene_that_differs_in_the_last_bit_of_one_key() {
    let mut scenes = scenes().unwrap();
    let stored = golden_text(&scenes).unwrap();
    let scene = scenes.iter_mut().find(|scene| scene.name == "eased_run").unwrap();
    let power = scene.changes.iter_mut().find(|change| change.0 == "run.velocity_power").unwrap();
    power.1 = power.1.next_up();
    let new_line = Outcome::of(scene).unwrap().to_string();
    let played = golden_text(&scenes).unwrap();
    let [difference] = differences(&stored, &played)[..] else { panic!("{stored}\n{played}") };
    assert!(new_line.starts_with("eased_run") && difference.to_string().contains(&new_line));
}

#[test]
fn the_comparison_notices_a_missing_or_extra_scene_but_not_windows_line_ends() {
    assert_eq!(differences("a\nb\n", "a\n")[0].line, 2);
    assert_eq!(differences("a\n", "a\nb\n")[0].line, 2);
    assert_eq!(differences("a\r\nb\r\n", "a\nb\n"), []);
}

#[test]
fn a_difference_that_has_healed_by_the_end_still_changes_the_hash() {
    let mut scene = scenes().unwrap().remove(0);
    scene.inputs = vec![Buttons::LEFT.into(); 400];
    let straight = Outcome::of(&scene).unwrap();
    scene.inputs[0] = Input::NONE;
    let hesitant = Outcome::of(&scene).unwrap();
    let end = |outcome: &Outcome| outcome.to_string().split_once(" to ").unwrap().1.to_owned();
    assert_eq!(end(&straight), end(&hesitant));
    assert_ne!(straight.hash, hesitant.hash);
}

#[test]
fn each_scene_shows_what_it_is_there_for() {
    let mut missing = Vec::new();
    for scene in scenes().unwrap() {
        let seen = Outcome::of(&scene).unwrap().seen;
        let unseen = scene.shows.split(' ').filter(|name| !seen.contains(name));
        missing.extend(unseen.map(|name| format!("{} never shows `{name}`", scene.name)));
    }
    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn the_scenes_are_there_for_every_state_and_every_preset() {
    let scenes = scenes().unwrap();
    let shown: BTreeSet<&str> = scenes.iter().flat_map(|scene| scene.shows.split(' ')).collect();
    for (_, state) in Machine::<()>::new().states() {
        assert!(shown.contains(state), "no scene shows the state `{state}`");
    }
    for preset in Tuning::preset_names() {
        assert!(scenes.iter().any(|scene| scene.preset == preset), "no scene plays `{preset}`");
    }
}

/// These are the keys that lead to `exp`, `pow` and `sincos`.
#[test]
fn every_key_that_a_scene_sets_reaches_its_hash() {
    for scene in scenes().unwrap() {
        for (index, (key, _)) in scene.changes.iter().enumerate() {
            let mut without = scene.clone();
            without.changes.remove(index);
            let [with, without] = [&scene, &without].map(|scene| Outcome::of(scene).unwrap().hash);
            assert_ne!(with, without, "`{key}` does nothing in {}", scene.name);
        }
    }
}
