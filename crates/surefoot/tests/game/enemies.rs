//! Contact between characters, patrols and projectiles.

use surefoot::{Ahead, Body, Meeting, Object, Shape, Side, Swept, Tuning, World, vec2};

use crate::game::*;

/// Steps the hero and a slime that starts at the origin until they meet.
fn meet(
    game: &mut Game,
    held: surefoot::Buttons,
    slime_held: surefoot::Buttons,
) -> Option<Meeting> {
    let mut slime = game.controller.spawn(&game.world, (0.0, 0.0)).unwrap();
    (0..90).find_map(|_| {
        game.hold(1, held);
        game.controller.step(&game.world, &mut slime, slime_held);
        game.controller.swept(&game.hero).meets(game.controller.swept(&slime))
    })
}

#[test]
fn a_fall_onto_an_enemy_is_a_stomp_and_a_walk_into_it_is_not() {
    let from = |feet| Game::in_world(&Tuning::plain(), floor_with([]), feet);
    let stomp = meet(&mut from((11.0, 300.0)), NOTHING, NOTHING).unwrap();
    assert_eq!(
        (stomp.side, stomp.other_side, stomp.normal, stomp.began),
        (Side::Feet, Side::Head, vec2(0.0, 1.0), true)
    );
    assert_near(stomp.point.y, 24.0, 1e-9);
    let bump = meet(&mut from((-51.0, 0.0)), RIGHT, LEFT).unwrap();
    assert_eq!(
        (bump.side, bump.other_side, bump.normal),
        (Side::Right, Side::Left, vec2(-1.0, 0.0))
    );
    assert_near(bump.point.x, -25.5, 1e-9);
    assert_eq!(meet(&mut from((12.5, 300.0)), NOTHING, NOTHING), None);
}

#[test]
fn a_stomp_is_a_stomp_under_turned_gravity() {
    let mut tuning = Tuning::plain();
    tuning.gravity.angle = 0.0;
    let mut game =
        Game::in_world(&tuning, world_of([block((0.0, -99.0), (16.0, 99.0))]), (-200.0, 3.0));
    let stomp = meet(&mut game, NOTHING, NOTHING).unwrap();
    assert_eq!((stomp.side, stomp.normal.x), (Side::Feet, -1.0));
}

#[test]
fn boxes_that_pass_through_each_other_within_a_tick_still_meet() {
    let hero = Swept::new(Body::new((500.0, 0.0), (12.0, 24.0)), (1000.0, 0.0));
    let bullet = |height| Swept::new(Body::new((-500.0, height), (2.0, 2.0)), (-1000.0, 0.0));
    let hit = hero.meets(bullet(10.0)).unwrap();
    assert_eq!(hit.side, Side::Right);
    assert_near(hit.time, 993.0 / 2000.0, 1e-12);
    assert_eq!([hero.meets(bullet(24.0)), hero.meets(bullet(f64::NAN))], [None, None]);
}

#[test]
fn a_lasting_overlap_does_not_begin_again_and_a_teleport_hits_nothing_on_the_way() {
    let mut game = Game::plain([]);
    let post = Swept::new(Body::new((-9.0, 0.0), (12.0, 24.0)), (0.0, 0.0));
    let overlap = game.controller.swept(&game.hero).meets(post).unwrap();
    assert_eq!((overlap.side, overlap.began), (Side::Left, false));
    game.hero.teleport((-100.0, 0.0)).unwrap();
    assert_eq!(game.controller.swept(&game.hero).meets(post), None);
    game.hold(1, NOTHING);
    assert_eq!(game.controller.swept(&game.hero).meets(post), None);
}

#[test]
fn meetings_agree_with_sampling_the_tick() {
    let mut seed = 1_u64;
    let mut random = |size: f64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        ((seed >> 40) as f64 / f64::from(1 << 23) - 1.0) * size
    };
    let mut hits = 0;
    for _ in 0..500 {
        let [a, b] = [(); 2].map(|()| {
            let mut body =
                Body::new((random(30.0), random(30.0)), (12.0 + random(8.0), 16.0 + random(8.0)));
            body.up = surefoot::Vec2::from_degrees(random(180.0));
            Swept::new(body, (random(60.0), random(60.0)))
        });
        let gap_at = |time: f64| {
            let [a, b] = [a, b].map(|it| it.body.shifted(it.moved * (time - 1.0)));
            let gap =
                |axis| (a.centre() - b.centre()).dot(axis).abs() - a.reach(axis) - b.reach(axis);
            [a.up, a.up.right(), b.up, b.up.right()]
                .map(gap)
                .into_iter()
                .max_by(f64::total_cmp)
                .unwrap()
        };
        let sampled =
            (0..=400).map(|step| f64::from(step) / 400.0).find(|&time| gap_at(time) < -0.1);
        match a.meets(b) {
            Some(meeting) => {
                hits += 1;
                assert!(
                    gap_at(meeting.time) <= 0.05 && sampled.is_none_or(|time| meeting.time <= time),
                    "{a:?} {b:?}"
                );
            }
            None => assert_eq!(sampled, None, "{a:?} {b:?}"),
        }
    }
    assert!(hits > 100);
}

#[test]
fn a_guard_patrols_over_a_hill_between_a_wall_and_a_ledge() {
    let art = "
        #.........
        #...../\\..
        #@.../##\\.
        ##########";
    for tuning in [Tuning::plain(), Tuning::agile(), Tuning::alpine()] {
        let mut game = Game::in_world(&tuning, World::from_ascii(art, 32.0).unwrap(), (60.0, 32.0));
        let (mut way, mut turns) = (RIGHT, Vec::new());
        for _ in 0..900 {
            game.hold(1, way);
            assert!(game.hero.is_grounded());
            let heading = if way == RIGHT { 1 } else { -1 };
            if let Some(end) = game
                .controller
                .ahead(&game.world, &game.hero, 12.0)
                .filter(|_| game.hero.facing() == heading)
            {
                turns.push((matches!(end, Ahead::Ledge(_)), game.hero.position().x > 280.0));
                way ^= LEFT | RIGHT;
            }
        }
        assert_eq!(turns[..3], [(true, true), (false, false), (true, true)]);
    }
}

#[test]
fn what_is_ahead_comes_with_its_distance() {
    let cracked = [
        block((-40.0, -9.0), (10.0, 0.0)),
        block((14.0, -9.0), (30.0, 0.0)),
        block((-40.0, 0.0), (-26.0, 90.0)).with_id(4),
    ];
    let mut game = Game::in_world(&Tuning::plain(), world_of(cracked), (0.0, 0.0));
    let ahead = |game: &Game, distance| game.controller.ahead(&game.world, &game.hero, distance);
    assert_eq!(ahead(&game, 23.0), None, "a crack narrower than the body is no ledge");
    let Some(Ahead::Ledge(distance)) = ahead(&game, 25.0) else {
        panic!("{:?}", ahead(&game, 25.0))
    };
    assert_near(distance, 24.0, 0.05);
    game.hero.set_facing(-1);
    for _on_the_ground_and_in_the_air in 0..2 {
        assert_eq!(ahead(&game, 19.0), None);
        let Some(Ahead::Wall(distance, wall)) = ahead(&game, 20.0) else {
            panic!("{:?}", ahead(&game, 20.0))
        };
        assert_eq!(wall.id, 4);
        assert_near(distance, 20.0, 1e-6);
        game.hold(5, JUMP);
    }
}

#[test]
fn a_bullet_stops_at_a_thin_wall_and_a_bat_slides_along_the_floor() {
    let world =
        floor_with([Object::solid(Shape::polyline([(300.0, 0.0), (300.0, 90.0)])).with_id(5)]);
    let bullet =
        world.query(0).slide(Body::new((0.0, 20.0), (2.0, 2.0)), (90_000.0, 0.0), 1.0 / 60.0);
    assert_eq!(
        (bullet.body.feet, bullet.velocity.x, bullet.contact.unwrap().id),
        (vec2(299.0, 20.0), 0.0, 5)
    );
    let bat = world.query(0).slide(Body::new((0.0, 10.0), (8.0, 8.0)), (60.0, -60.0), 1.0);
    assert_near((bat.body.feet - vec2(60.0, 0.0)).length(), 0.0, 1e-9);
    assert_eq!(bat.velocity, vec2(60.0, 0.0));
}
