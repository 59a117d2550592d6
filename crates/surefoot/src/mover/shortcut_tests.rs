//! Each shortcut is compared with the slow way that it stands for. No public call can tell them apart.

use super::head_on::Glance;
use super::sweep::{crossing, may_cross, swept_bounds};
use super::{Body, Collisions, Mover, Nearby, Posed, Rules};
use crate::tolerance::{CONTACT, ROUNDING, SLOP};
use crate::world::Edge;
use crate::{Layers, Object, Rect, Role, Shape, Vec2, World, WorldBuilder, vec2};

/// Whole numbers, so that edges often meet exactly, as they do in levels.
fn pick(dice: &mut fastrand::Rng, most: i32) -> f64 {
    dice.i32(-most..=most).into()
}

fn rough_ground(dice: &mut fastrand::Rng) -> World {
    let mut level = WorldBuilder::new();
    let hills = (-20..20).map(|step| (f64::from(step) * 12.0, 2.0 * pick(dice, 3)));
    level.add(Object::solid(Shape::polyline(hills.collect::<Vec<_>>()))).unwrap();
    for make in [Object::solid, Object::one_way, Object::solid, Object::solid] {
        let corner = vec2(pick(dice, 200), pick(dice, 10));
        level.add(make(Shape::rect(corner, corner + vec2(30.0, 8.0)))).unwrap();
    }
    level.build()
}

/// Drops boxes, upright and turned, on rough ground, and lends the mover of each that lands.
fn for_each_landing(mut check: impl FnMut(&mut Mover, &mut fastrand::Rng)) {
    let mut dice = fastrand::Rng::with_seed(8);
    for _ in 0..100 {
        let world = rough_ground(&mut dice);
        for _ in 0..100 {
            let up = if dice.bool() { Vec2::Y } else { vec2(pick(&mut dice, 2), 6.0) };
            let feet = vec2(pick(&mut dice, 400) / 2.0, 40.0);
            let body = Body { up: up.normalize_or_zero(), ..Body::new(feet, (12.0, 24.0)) };
            let (mut posed, mut nearby, mut collisions) =
                (Posed::new(), Nearby::new(), Collisions::default());
            nearby.gather(
                &world,
                &mut posed,
                body.bounds().swept(body.up * -70.0).grown(4.0),
                0.0,
                &[],
            );
            let rules = Rules::plain(Layers::of([0]), body.up);
            let mut mover = Mover::new(&world, &nearby, &mut collisions, rules, body);
            if mover.advance(body.up * -70.0).is_some() {
                check(&mut mover, &mut dice);
            }
        }
    }
}

#[test]
fn a_resting_place_is_the_ground_that_a_cast_finds() {
    let mut rested = 0;
    for_each_landing(|mover, _| {
        if let Some(edge) = mover.resting_place() {
            let cast = mover.ground_below(CONTACT).expect("the cast finds ground too");
            assert_eq!((cast.edge.a, cast.edge.b), (edge.a, edge.b), "{:?}", mover.body);
            assert!((cast.normal - edge.normal).within(ROUNDING), "{:?}", mover.body);
            rested += 1;
        }
    });
    assert!(rested > 2000, "the shortcut was taken only {rested} times");
}

#[test]
fn the_quick_test_rules_out_no_crossing() {
    let mut crossed = 0;
    for_each_landing(|mover, dice| {
        let (body, delta) =
            (mover.body, vec2(pick(dice, 4), pick(dice, 1)).to_world(mover.body.up));
        mover.visit_edges(body.bounds().grown(6.0), |edge| {
            if delta.dot(edge.normal) <= ROUNDING && crossing(&body, delta, edge).is_some() {
                assert!(may_cross(&body, delta, edge), "{body:?} {delta:?} {edge:?}");
                crossed += 1;
            }
        });
    });
    assert!(crossed > 2000, "only {crossed} crossings were tried");
}

/// Blocks of each kind on a coarse grid, so that their sides line up with each other and with a body's.
fn blocks(dice: &mut fastrand::Rng) -> World {
    let mut level = WorldBuilder::new();
    for role in [Role::Solid, Role::Solid, Role::OneWay, Role::Wall, Role::Floor, Role::Crate] {
        let corner = vec2(pick(dice, 8), pick(dice, 8)) * 6.0;
        let size = vec2(4.0 + pick(dice, 3), 3.0 + pick(dice, 2)) * 6.0;
        level.add(Object::new(role, Shape::rect(corner, corner + size))).unwrap();
    }
    level.build()
}

#[test]
fn a_cast_finds_what_ranking_every_edge_does() {
    let (dice, mut glanced) = (&mut fastrand::Rng::with_seed(10), 0);
    let everywhere = Rect::new((-200.0, -200.0), (200.0, 200.0));
    for _ in 0..600 {
        let world = blocks(dice);
        let (mut posed, mut nearby, mut collisions) =
            (Posed::new(), Nearby::new(), Collisions::default());
        // Some casts reach out of what was gathered.
        let gathered = everywhere.grown(-[0.0, 150.0, 165.0][dice.usize(..3)]);
        nearby.gather(&world, &mut posed, gathered, 0.0, &[]);
        let (rules, start) =
            (Rules::plain(Layers::of([0]), Vec2::Y), Body::new(Vec2::ZERO, (12.0, 24.0)));
        let mover = Mover::new(&world, &nearby, &mut collisions, rules, start);
        for _ in 0..300 {
            let mut place = || pick(dice, 10) * 6.0 + pick(dice, 3) * (SLOP / 2.0);
            let body = start.shifted(vec2(place(), place()));
            let delta =
                vec2(pick(dice, 1), pick(dice, 1)) * [SLOP, 3.0, 12.0, 40.0][dice.usize(..4)];
            let ranked =
                mover.cast_among(&body, delta, |visit| mover.visit_edges(everywhere, visit));
            let [cast, ranked] = [mover.cast(&body, delta), ranked].map(|hit| format!("{hit:?}"));
            assert_eq!(cast, ranked, "{body:?} {delta:?}");
            let glance = mover.glance(&body, delta, swept_bounds(&body, delta));
            glanced += u32::from(matches!(glance, Glance::Hit(_)));
        }
    }
    assert!(glanced > 500, "the shortcut was taken only {glanced} times");
}

#[test]
fn the_broad_phase_gives_each_edge_in_a_rectangle_once() {
    let mut dice = fastrand::Rng::with_seed(9);
    let mut level = WorldBuilder::new();
    let point = |dice: &mut fastrand::Rng, most: i32| vec2(pick(dice, most), pick(dice, most));
    let mut lines = Vec::new();
    for length in [20, 200, 5000].repeat(60) {
        let a = point(&mut dice, 600);
        let b = a + point(&mut dice, length) + vec2(0.5, 0.0);
        lines.push((level.add(Object::solid(Shape::polyline([a, b]))).unwrap(), Rect::new(a, b)));
    }
    let world = level.build();
    for size in [0, 40, 70, 300].repeat(200) {
        let corner = point(&mut dice, 600);
        let wanted = Rect::new(corner, corner + point(&mut dice, size));
        let mut found = Vec::new();
        world.visit_edges(wanted, 0, |edge: &Edge| {
            found.extend(edge.bounds().touches(wanted).then_some(edge.owner));
        });
        found.sort();
        let touching = lines.iter().filter(|line| line.1.touches(wanted));
        let both_sides: Vec<_> = touching.flat_map(|line| [line.0; 2]).collect();
        assert_eq!(found, both_sides, "{wanted:?}");
    }
}
