//! Odd shapes, and values that must be refused.

use surefoot::*;

use crate::scene::*;

#[test]
fn either_winding_and_repeated_or_needless_points_play_the_same() {
    let clean = [(20.0, 0.0), (80.0, 30.0), (80.0, 0.0)];
    let reference = Scene::floor().with(polygon(clean)).play((0.0, 0.0), "70 right");
    let untidy = [
        (20.0, 0.0),
        (20.0, 0.0),
        (50.0, 15.0),
        (80.0, 30.0),
        (80.0, 30.0),
        (80.0, 10.0),
        (80.0, 0.0),
        (20.0, 0.0),
    ];
    for points in
        [vec![clean[2], clean[1], clean[0]], untidy.to_vec(), untidy.into_iter().rev().collect()]
    {
        let run =
            Scene::floor().with(Object::solid(Shape::polygon(points))).play((0.0, 0.0), "70 right");
        run.always(|tick, hero| {
            (hero.position() - reference.ticks[tick as usize].position()).length() < 1e-9
        });
    }
}

#[test]
fn a_shape_with_no_area_is_a_line_that_blocks_from_both_sides() {
    for flat in [block(30.0, 0.0, 30.0, 60.0), polygon([(30.0, 0.0), (30.0, 60.0), (30.0, 20.0)])] {
        let scene = Scene::floor().with(flat);
        scene.play((0.0, 0.0), "30 right").rests_at(24.0, 0.0);
        scene.play((60.0, 0.0), "30 left").rests_at(36.0, 0.0);
    }
}

#[test]
fn both_halves_of_a_polygon_that_crosses_itself_are_solid() {
    let scene =
        Scene::floor().with(polygon([(30.0, 0.0), (30.0, 60.0), (130.0, 0.0), (130.0, 70.0)]));
    scene.play((0.0, 0.0), "30 right").rests_at(24.0, 0.0);
    scene.play((160.0, 0.0), "30 left").rests_at(136.0, 0.0);
}

#[test]
fn what_makes_no_sense_is_refused_by_name() {
    let refusal = |object: Object| WorldBuilder::new().add(object).unwrap_err().to_string();
    let square = || block(0.0, 0.0, 9.0, 9.0);
    for (object, words) in [
        (block(5.0, 5.0, 5.0, 5.0), "no size"),
        (Object::solid(Shape::polygon(Vec::<Vec2>::new())), "no size"),
        (block(0.0, 0.0, f64::NAN, 9.0), "points"),
        (block(0.0, 0.0, 9.0, f64::INFINITY), "points"),
        (block(0.0, 0.0, MAX_COORDINATE + 1.0, 9.0), "20000000"),
        (going(square(), (f64::NAN, 0.0), 1.0), "path"),
        (going(square(), (5.0, 0.0), 0.0), "time"),
        (square().with_friction(-1.0), "friction"),
        (square().with_conveyor(f64::NAN), "conveyor"),
        (square().with_layers([16]), "layers"),
        (Object::new(Role::Spring(vec2(0.0, f64::INFINITY)), rect(0.0, 0.0, 9.0, 9.0)), "velocity"),
    ] {
        assert!(refusal(object.clone()).contains(words), "{}", refusal(object));
    }
    assert!(
        World::from_ascii("..\n.?", 16.0)
            .unwrap_err()
            .to_string()
            .contains("`?` at line 2, column 2")
    );
    assert!(World::from_ascii("#", 0.0).is_err());
}

#[test]
fn no_bad_number_reaches_a_character() {
    let mut run = Scene::floor().able(Abilities::DASH).set("dash.aimed", true).start(0.0, 0.0);
    for bad in [f64::NAN, f64::INFINITY, -1e300] {
        let (before, bad) = (run.hero, vec2(0.0, bad));
        assert!(run.controller.spawn(&run.world, bad).is_err());
        let hero = &mut run.hero;
        let results = [
            hero.teleport(bad),
            hero.set_velocity(bad),
            hero.add_impulse(bad),
            hero.set_force(bad),
            hero.walk_to(bad),
        ];
        assert!(
            results.iter().all(Result::is_err) && hero.set_gravity_direction(Some(bad)).is_err()
        );
        assert_eq!(run.hero, before);
        run.controller.tick(
            &mut run.world,
            &mut run.hero,
            Input::new(Buttons::DASH).with_aim(bad).with_stick(bad),
        );
        assert!(run.play("100").hero.position().length().is_finite());
        assert_eq!(run.world.query(0).ray(bad, (0.0, -9.0)), None);
    }
}

#[test]
fn the_far_corner_of_the_world_plays_like_its_middle() {
    let play = |x: f64, y: f64| {
        let hill = polygon([(x + 20.0, y), (x + 80.0, y + 30.0), (x + 110.0, y)]);
        let floor = block(-MAX_COORDINATE, y - 9.0, MAX_COORDINATE, y);
        Scene::new().with(floor).with(hill).play((x, y), "40 right; 60 right jump")
    };
    let (middle, shift) = (play(0.0, 0.0), vec2(19_990_000.0, -19_990_000.0));
    play(shift.x, shift.y).always(|tick, hero| {
        (hero.position() - shift - middle.ticks[tick as usize].position()).length() < 1e-5
    });
}

#[test]
fn touching_shapes_are_cleaned_into_merged_edges() {
    let surfaces = |scene: Scene| {
        let (mut count, mut length) = (0, 0.0);
        scene.level.build().visit_surfaces(
            Rect::new((-999.0, -999.0), (999.0, 999.0)),
            |[a, b], _| {
                count += 1;
                length += (b - a).length();
            },
        );
        (count, length)
    };
    assert_eq!(
        surfaces(Scene::new().tiles((0..10).flat_map(|column| [[column, 0], [column, 1]]))),
        (4, 384.0)
    );
    near(
        surfaces(Scene::new().with(block(0.0, 0.0, 30.0, 10.0)).with(block(20.0, 5.0, 50.0, 20.0)))
            .1,
        140.0,
        1e-3,
    );
    let other_layer = block(20.0, 5.0, 50.0, 20.0).with_layers([1]);
    near(
        surfaces(Scene::new().with(block(0.0, 0.0, 30.0, 10.0).with_layers([0])).with(other_layer))
            .1,
        170.0,
        1e-3,
    );
}

#[test]
fn a_pile_of_shapes_too_thick_to_clean_still_has_no_seams() {
    let piece =
        |index: u32| block(f64::from(index) * 0.1 - 20.0, -9.0, f64::from(index) * 0.1 + 60.0, 0.0);
    let run = (0..900).map(piece).fold(Scene::new(), Scene::with).play((0.0, 0.0), "60 right");
    run.stays_grounded();
    run.rests_at(120.0, 0.0);
}

#[test]
fn a_polygon_of_many_points_holds_what_the_even_odd_rule_says_at_any_pose() {
    let dice = &mut fastrand::Rng::with_seed(3);
    for points in [9, 40, 333, 2000] {
        let corner = |it: u32| {
            Vec2::from_degrees(f64::from(it) * 360.0 / f64::from(points))
                * (60.0 + 90.0 * dice.f64())
        };
        let star: Vec<Vec2> = (0..points).map(corner).collect();
        let mut world = World::default();
        let pool = Object::new(Role::Water, Shape::polygon(star)).with_motion(Motion::driven());
        let pool = world.add(pool).unwrap();
        world.warp(pool, (30.0, -20.0), 360.0 * dice.f64()).unwrap();
        let outline: Vec<Vec2> = world.placed(pool).unwrap().points(1.0).collect();
        let sides = || outline.iter().zip(outline.iter().cycle().skip(1));
        let mut inside = 0;
        for _ in 0..500 {
            let at = vec2(dice.f64() - 0.5, dice.f64() - 0.5) * 300.0;
            let crosses = |&(a, b): &(&Vec2, &Vec2)| {
                (a.y > at.y) != (b.y > at.y)
                    && a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x) > at.x
            };
            let expected = sides().filter(crosses).count() % 2 == 1;
            let found = world.query(0).overlapping(Body::new(at, Vec2::ZERO)) == [pool];
            assert_eq!(found, expected, "{points} points, at {at:?}");
            inside += u32::from(found);
        }
        assert!(inside > 100);
    }
}
