//! Crates sleep, and no result shows it. A world that is built afresh and restored has none asleep.

use fastrand::Rng;
use surefoot::*;

fn place(dice: &mut Rng) -> Vec2 {
    vec2(f64::from(dice.i32(1..38)) * 8.0, f64::from(dice.i32(2..10)) * 8.0)
}

fn anything(dice: &mut Rng) -> Object {
    let corner = place(dice);
    let shape = |wide: f64, high: f64| Shape::rect(corner, corner + vec2(wide, high));
    let path = Motion::path([place(dice) - corner], f64::from(dice.u8(1..9)));
    match dice.u8(..14) {
        0 => Object::solid(shape(40.0, 8.0)).with_motion(path.eased()),
        1 => Object::one_way(shape(40.0, 4.0)).with_motion(path.pausing(1.0)),
        2 => Object::solid(shape(40.0, 8.0)).with_motion(Motion::driven()),
        3 => Object::solid(shape(64.0, 8.0)).with_conveyor(30.0),
        4 => Object::solid(shape(30.0, 4.0)).with_motion(Motion::default().spinning(20.0)),
        5 => Object::new(Role::Gravity(vec2(0.3, 1.0)), shape(24.0, 40.0)).with_motion(path),
        6 => Object::new(Role::Gravity(Vec2::X), shape(24.0, 40.0)),
        7 => Object::solid(Shape::polygon([
            corner,
            corner + vec2(48.0, 0.0),
            corner + vec2(48.0, 24.0),
        ])),
        _ => Object::new(Role::Crate, shape(16.0, 16.0)),
    }
}

fn yard(dice: &mut Rng) -> World {
    let art = format!("{}{}", format!("#{}#\n", ".".repeat(18)).repeat(6), "#".repeat(20));
    let mut level = WorldBuilder::from_ascii(&art, 16.0).unwrap();
    for _ in 0..12 {
        level.add(anything(dice)).unwrap();
    }
    level.build()
}

/// Most ticks have no edit, so that crates come to rest. One that is refused is refused in each world.
fn meddle(world: &mut World, mut dice: Rng) {
    let objects = world.objects().map(|it| it.0).filter(|&it| !world.is_character(it));
    let (handle, at) = (dice.choice(objects.collect::<Vec<_>>()).unwrap(), place(&mut dice));
    let (grid, tiles) = world.tiles().next().unwrap();
    let (cell, rock) = (tiles.cell_at(at), tiles.get([0, 0]));
    let _refusal = match dice.u8(..150) {
        0 => world.add(anything(&mut dice)).map(drop),
        1 => world.remove(handle),
        2 => world.set_enabled(handle, !world.is_enabled(handle)),
        3 => world.warp(handle, at / 8.0, 0.0),
        4..8 => world.place(handle, at / 8.0, 0.0),
        8 | 9 => world.set_tile(grid, cell, rock.filter(|_| dice.bool())),
        _ => Ok(()),
    };
}

#[test]
fn a_world_whose_crates_sleep_plays_as_one_in_which_none_does() {
    let controllers = [(Tuning::agile(), 60), (Tuning::plain(), 30)]
        .map(|it| Controller::new(&it.0, it.1).unwrap());
    for seed in 0..40 {
        let dice = &mut Rng::with_seed(seed);
        let level = yard(dice);
        let (mut world, mut controller, mut input) =
            (level.clone(), &controllers[0], Buttons::empty());
        let mut hero = controller.spawn(&world, place(dice)).unwrap();
        controller.make_solid(&mut world, &mut hero, Object::solid).unwrap();
        let mut past = Vec::new();
        for tick in 0..500 {
            match dice.u8(..) {
                0 => controller = &controllers[dice.usize(..2)],
                1..4 if tick > 0 => {
                    let snapshot: &Snapshot = &past[dice.usize(tick.max(60) - 60..tick)];
                    hero = snapshot.restore(&mut world).unwrap()[0];
                }
                4..14 => input = Buttons::from_bits_truncate(dice.u16(..32).into()),
                _ => {}
            }
            past.push(Snapshot::new(&world, [&hero]));
            let (mut awake, mut twin, edit) = (level.clone(), hero, dice.fork());
            awake.restore(world.state()).unwrap();
            for (world, hero) in [(&mut world, &mut hero), (&mut awake, &mut twin)] {
                meddle(world, edit.clone());
                controller.advance(world);
                controller.step_solid(world, hero, input);
            }
            assert_eq!((world.state(), hero), (awake.state(), twin), "seed {seed}, tick {tick}");
            assert_eq!(world.hash([&hero]), awake.hash([&twin]), "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn the_order_of_edits_changes_neither_the_crates_nor_the_hash() {
    let controller = Controller::new(&Tuning::agile(), 60).unwrap();
    for seed in 0..20 {
        let dice = &mut Rng::with_seed(seed);
        let mut world = yard(dice);
        (0..90).for_each(|_| controller.advance(&mut world));
        let (grid, rock) = world.tiles().map(|it| (it.0, it.1.get([0, 0]))).next().unwrap();
        let mut cells: Vec<_> =
            (1..19).flat_map(|x| [[x, 0], [x, 2]]).filter(|_| dice.u8(..4) == 0).collect();
        let mut doors: Vec<_> = world.objects().map(|it| it.0).step_by(4).collect();
        let hashes = [(); 3].map(|()| {
            let mut world = world.clone();
            dice.shuffle(&mut cells);
            dice.shuffle(&mut doors);
            cells.iter().for_each(|&cell| {
                world.set_tile(grid, cell, rock.filter(|_| cell[1] > 0)).unwrap()
            });
            doors.iter().for_each(|&door| world.remove(door).unwrap());
            (0..90).for_each(|_| controller.advance(&mut world));
            world.hash::<()>([])
        });
        assert_eq!(hashes, [hashes[0]; 3], "seed {seed}");
    }
}

#[test]
fn a_stack_that_has_long_been_at_rest_falls_as_one_when_its_floor_is_dug_away() {
    let mut world = World::from_ascii("B\nB\nB\n#\n.\n#", 16.0).unwrap();
    let controller = Controller::new(&Tuning::plain(), 60).unwrap();
    (0..100).for_each(|_| controller.advance(&mut world));
    let grid = world.tiles().next().unwrap().0;
    world.set_tile(grid, [0, 2], None).unwrap();
    controller.advance(&mut world);
    let drops = |world: &World| {
        world.objects().map(|it| world.pose(it.0).unwrap().offset.y).collect::<Vec<_>>()
    };
    assert_eq!(drops(&world), [-0.125; 3]);
    (0..100).for_each(|_| controller.advance(&mut world));
    assert_eq!(drops(&world), [-32.0; 3]);
}
