//! Tunings fitted to wishes, judged by `measure`.

use surefoot::Tuning;
use surefoot_routes::fit::{Figure, Fit, Wish, WishFit};
use surefoot_routes::{Extra, measure};

fn wishes(text: &str) -> Vec<Wish> {
    text.split(' ').map(|wish| Wish::parse(wish, 16.0).unwrap()).collect()
}

#[track_caller]
fn granted(fit: Fit, text: &str) -> Tuning {
    let fitted = fit.to_wishes(&wishes(text)).unwrap();
    assert!(fitted.is_met(), "{text}: {:?}", fitted.outcomes);
    fitted.tuning
}

fn from(tuning: &Tuning) -> Fit {
    Fit::new(tuning, 60).unwrap()
}

fn changed(before: &Tuning, after: &Tuning) -> Vec<&'static str> {
    Tuning::keys().filter(|key| key.get(before) != key.get(after)).map(|key| key.name).collect()
}

#[test]
fn every_preset_gets_its_gap_and_its_step_at_any_tick_rate() {
    for name in Tuning::preset_names() {
        for (rate, gap, step) in [(60, 88.0, 56.0), (30, 200.0, 40.0), (144, 64.0, 96.0)] {
            let fit = Fit::new(&Tuning::preset(name).unwrap(), rate).unwrap();
            let mut tuning = granted(fit, &format!("max_gap={gap} max_ledge={step}"));
            tuning.abilities &= Tuning::plain().abilities;
            let jump = &measure(&tuning, rate).unwrap().reaches[0];
            assert!((gap..=gap + 0.5).contains(&jump.max_gap), "{name}: {}", jump.max_gap);
            assert!((step..=step + 0.5).contains(&jump.max_ledge), "{name}: {}", jump.max_ledge);
        }
    }
}

#[test]
fn every_figure_of_every_preset_can_be_wished_for() {
    let all = "jump_height=70 jump_distance=150 air_time=0.5 tap_height=20 top_speed=200 \
               time_to_top_speed=0.4 distance_to_top_speed=30 time_to_stop=0.3 distance_to_stop=25";
    for name in Tuning::preset_names() {
        for wish in all.split_whitespace() {
            let fitted = from(&Tuning::preset(name).unwrap()).to_wishes(&wishes(wish)).unwrap();
            assert!(fitted.is_met(), "{name}, {wish}: {:?}", fitted.outcomes);
        }
    }
}

#[test]
fn a_higher_jump_changes_one_key_to_a_round_number() {
    let (plain, tuning) = (Tuning::plain(), granted(from(&Tuning::plain()), "jump_height=4t"));
    assert_eq!((changed(&plain, &tuning), tuning.jump.height), (vec!["jump.height"], 64.0));
}

#[test]
fn five_tiles_but_never_six_moves_only_as_far_as_it_must() {
    let plain = Tuning::plain();
    let gap = |text| measure(&granted(from(&plain), text), 60).unwrap().reaches[0].max_gap;
    assert!((92.0..96.0).contains(&gap("max_gap=5..6t")));
    assert!((128.0..134.0).contains(&gap("max_gap=8t..")));
    assert_eq!(granted(from(&plain), "max_gap=6..7t jump_height=..60"), plain);
}

#[test]
fn pinned_keys_stay_and_others_take_over() {
    let agile = Tuning::agile();
    let fit = from(&agile).pin("run.speed").unwrap();
    assert_eq!(changed(&agile, &granted(fit.clone(), "max_gap=9t")), ["gravity.strength"]);
    let tuning = granted(fit.pin("gravity").unwrap(), "max_gap=9t");
    assert_eq!((tuning.run.speed, &tuning.gravity), (agile.run.speed, &agile.gravity));
}

#[test]
fn a_wish_for_a_move_leaves_the_plain_jump_alone() {
    let agile = Tuning::agile();
    let tuning = granted(from(&agile), "sprint.max_gap=12t dash.max_ledge=9t");
    assert_eq!(changed(&agile, &tuning), ["run.sprint_speed", "dash.speed"]);
    let measured = measure(&tuning, 60).unwrap();
    let with = |extra| measured.reaches.iter().find(|it| it.extras == [extra]).unwrap();
    assert_eq!(with(Extra::Sprint).max_gap.floor(), 192.0);
    assert_eq!(with(Extra::Dash).max_ledge.floor(), 144.0);
}

#[test]
fn the_key_that_sets_gravity_is_the_one_that_changes() {
    let mut timed = Tuning::plain();
    timed.jump.time_to_apex = 0.3;
    assert_eq!(changed(&timed, &granted(from(&timed), "air_time=800ms")), ["jump.time_to_apex"]);
}

#[test]
fn a_movement_set_does_not_hide_the_change() {
    let mut tuning = Tuning::flatredball();
    tuning.sets[0] = tuning.sets[0].clone().with("run.speed", 160);
    assert_eq!(measure(&granted(from(&tuning), "top_speed=200"), 60).unwrap().run.top_speed, 200.0);
}

#[test]
fn the_sprint_stays_faster_than_the_run() {
    let run = granted(from(&Tuning::agile()), "top_speed=280").run;
    assert_eq!((run.speed, run.sprint_speed), (280.0, 400.0));
}

#[test]
fn wishes_that_contradict_each_other_get_the_nearest() {
    let WishFit { outcomes, .. } =
        from(&Tuning::plain()).to_wishes(&wishes("jump_height=80 max_ledge=20")).unwrap();
    assert!(outcomes.iter().all(|it| !it.is_met && (30.0..60.0).contains(&it.after)));
}

#[test]
fn a_wish_that_makes_no_sense_says_why() {
    for (text, hint) in [
        ("max_gpa=5t", "`max_gap`"),
        ("dahs.max_gap=5t", "`dash`"),
        ("max_gap", "FIGURE=VALUE"),
        ("max_gap=5m", "t for tiles"),
        ("air_time=5t", "s or ms"),
        ("max_gap=", "a number"),
        ("max_gap=-5", "from 0"),
        ("max_gap=6..5t", "end above"),
        ("dash.max_gap=5t", "dash is off"),
        ("glide.top_speed=5t", "not measured with glide"),
    ] {
        let fitted = Wish::parse(text, 16.0).and_then(|it| from(&Tuning::plain()).to_wishes(&[it]));
        assert!(fitted.as_ref().unwrap_err().to_string().contains(hint), "{text}: {fitted:?}");
    }
    assert!(from(&Tuning::plain()).to_wishes(&[Wish::of(Figure::MaxGap, f64::NAN)]).is_err());
}
