//! Exact fits, wedges, and starts inside solids.

use surefoot::*;

use crate::scene::*;

#[test]
fn a_body_fits_a_gap_of_exactly_its_size_but_none_that_is_a_tenth_too_tight() {
    for (size, shortfall) in [(8.0, 0.0), (8.0, 0.1), (12.7, 0.0), (12.7, 0.2)] {
        let scene = Scene::floor().set("body.stand", [size, size]);
        let tunnel = scene
            .clone()
            .with(block(30.1, size - shortfall, 90.0, 50.0))
            .play((0.0, 0.0), "60 right");
        tunnel.rests_at(if shortfall == 0.0 { 120.0 } else { 30.1 - size / 2.0 }, 0.0);
        let shaft = scene.with(block(-40.0, 40.0, 0.3, 90.0)).with(block(
            0.3 + size - shortfall,
            40.0,
            40.0,
            90.0,
        ));
        shaft
            .play((0.3 + size / 2.0, 120.0), "60")
            .rests_at(0.3 + size / 2.0, if shortfall == 0.0 { 0.0 } else { 90.0 });
    }
}

#[test]
fn a_jump_or_a_fall_along_a_wall_slips_into_a_gap_of_exactly_its_height() {
    let wall =
        Scene::floor().with(block(20.0, 0.0, 90.0, 30.0)).with(block(20.0, 54.0, 90.0, 200.0));
    for (from, script) in [((14.0, 0.0), "40 right jump"), ((14.0, 150.3), "50 right")] {
        let run = wall.play(from, script);
        assert!(run.x() > 20.0 && run.y() == 30.0, "ended at {:?}", run.hero.position());
    }
}

#[test]
fn a_body_rests_without_shaking_in_any_wedge_and_can_jump_out() {
    for preset in Tuning::preset_names() {
        for (left, right) in [(-60.0, 60.0), (0.0, 70.0), (-90.0, 40.0)] {
            let wedge = Scene::new().preset(preset).with(polygon([
                (0.0, 0.0),
                (left, 500.0),
                (-200.0, 0.0),
            ]));
            let mut run = wedge
                .with(polygon([(0.0, 0.0), (right, 500.0), (200.0, 0.0)]))
                .play(((left + right) / 2.0 + 5.0, 480.0), "400");
            run.is_still_from(340);
            let bottom = run.y();
            assert!(
                run.play("12 jump").y() > bottom + 10.0,
                "{preset} in {left}, {right}: {}",
                run.state()
            );
        }
    }
}

#[test]
fn a_body_stops_without_shaking_under_a_sloped_ceiling() {
    for preset in ["plain", "agile", "speedster"] {
        let run = Scene::floor()
            .preset(preset)
            .with(polygon([(0.0, 60.0), (200.0, 0.0), (200.0, 60.0)]))
            .play((-30.0, 0.0), "240 right");
        run.stays_grounded();
        run.is_still_from(180);
    }
}

#[test]
fn a_start_or_a_teleport_inside_a_solid_takes_the_shortest_way_out() {
    let scene = Scene::floor().with(block(64.0, 0.0, 96.0, 64.0)).with(polygon([
        (200.0, 0.0),
        (300.0, 100.0),
        (300.0, 0.0),
    ]));
    for (inside, out) in [
        ((0.0, -3.0), (0.0, 0.0)),
        ((61.0, 0.0), (58.0, 0.0)),
        ((61.0, -2.0), (58.0, 0.0)),
        ((84.0, 20.0), (102.0, 20.0)),
        ((250.0, 52.0), (248.0, 54.0)),
    ] {
        assert!(
            (scene.start(inside.0, inside.1).hero.position() - out.into()).length() < 1e-6,
            "from {inside:?}"
        );
        let mut run = scene.start(-100.0, 0.0);
        run.hero.teleport(inside).unwrap();
        assert!((run.play("1").hero.position() - out.into()).length() < 0.2, "from {inside:?}");
        assert_eq!(run.count("stuck"), 0);
    }
}

#[test]
fn a_start_deep_in_rock_is_reported_once_and_a_teleport_frees_it() {
    let rock =
        Scene::new().tiles((-20..20).flat_map(|column| (-40..0).map(move |row| [column, row])));
    let mut run = rock.play((0.0, -316.0), "30 right jump");
    assert_eq!(run.ticks_of("stuck"), [1]);
    run.is_still_from(0);
    run.hero.teleport((0.0, 10.0)).unwrap();
    run.play("30").rests_at(0.0, 0.0);
    assert!(!run.hero.is_trapped());
}

#[test]
fn being_put_right_never_crosses_a_thin_wall() {
    let line = Object::solid(Shape::polyline([(0.0, 0.0), (0.0, 200.0)]));
    let run = Scene::floor().with(line).with(block(8.0, 0.0, 100.0, 40.0)).play((3.0, 0.0), "5");
    assert!(run.x() > 0.0 && run.count("stuck") == 0, "{:?}", run.hero.position());
}
