//! Levels that can be made at any size, and the work that is timed in each.

use std::collections::VecDeque;
use std::hint::black_box;

use surefoot::{
    Buttons, Controller, Handle, Motion, Object, Rect, Report, Role, Shape, Snapshot, TileKind,
    Tiles, TilesHandle, Tuning, Vec2, World, WorldBuilder, vec2,
};

/// Does some work, and gives how many units that was.
pub type Work = Box<dyn FnMut() -> usize>;
/// A name, two sizes, and how to set it up.
pub type Case = (&'static str, [usize; 2], fn(usize) -> Work);

pub const CASES: &[Case] = &[
    ("a tick among resting crates", [10, 1000], |count| playing(spread(count, a_crate), |_| {})),
    ("a solid character's step, in a crowd", [10, 1000], crowd),
    ("an endless runner's add, remove and tick, after adds", [100, 200_000], running_on),
    ("its `objects()` and `handles_of`", [100, 200_000], listing),
    ("snapshot, dig, hash and restore, after edits", [100, 100_000], |it| {
        rolling_back(it, Digger::dig)
    }),
    ("the same with a coin removed", [100, 100_000], |it| rolling_back(it, Digger::collect)),
    ("the same with a coin added", [100, 100_000], |it| rolling_back(it, Digger::drop_a_coin)),
    ("a tick in a water polygon, by points", [100, 10_000], |it| {
        playing(sea(it, Motion::default()), |_| {})
    }),
    ("the same in moving water", [100, 10_000], |it| playing(sea(it, tide()), |_| {})),
    ("a tick on a moving solid, by points", [100, 10_000], barge),
    ("a character's step, by zones near that it does not touch", [0, 1], beside_zones),
    ("a character's step, by far edits in each tick", [0, 1], far_edits),
    ("a tick among crates that a platform passes through", [10, 1000], swept_crates),
    ("a tick among crates in water that the game moves", [10, 1000], flood),
    ("a tick among driven objects at rest", [10, 1000], |count| {
        playing(spread(count, a_lift), |_| {})
    }),
    ("a tick among moving platforms", [10, 1000], |count| {
        playing(spread(count, a_platform), |_| {})
    }),
    ("a tick with a snapshot and a hash, among crates", [10, 1000], saving_crates),
    ("a door switched beside a hill, by its points", [100, 10_000], door_on_a_hill),
    ("a tick on a ladder, by points", [100, 10_000], climbing),
    ("a tick above the level, by rooms", [10, 1000], above_rooms),
];

fn agile() -> Controller {
    Controller::new(&Tuning::agile(), 60).unwrap()
}

fn square(x: f64, y: f64) -> Shape {
    Shape::rect((x, y), (x + 16.0, y + 16.0))
}

fn a_crate(x: f64) -> Object {
    Object::new(Role::Crate, square(x, 0.0))
}

fn a_lift(x: f64) -> Object {
    Object::solid(square(x, 32.0)).with_motion(Motion::driven())
}

fn a_platform(x: f64) -> Object {
    Object::solid(square(x, 32.0)).with_motion(tide())
}

fn a_coin(x: f64) -> Object {
    Object::new(Role::Collectible, square(x, 200.0)).with_id(1 + x as u64)
}

fn tide() -> Motion {
    Motion::path([(20.0, 4.0)], 3.0)
}

fn floor() -> WorldBuilder {
    let mut level = WorldBuilder::new();
    level.add(Object::solid(Shape::rect((-500.0, -16.0), (500_000.0, 0.0)))).unwrap();
    level
}

/// Things on a floor, away from each other and from the origin.
fn spread(count: usize, thing: fn(f64) -> Object) -> WorldBuilder {
    let mut level = floor();
    for place in 0..count {
        level.add(thing(300.0 + 200.0 * place as f64)).unwrap();
    }
    level
}

/// To and fro, over 70 px.
fn pacing(world: &World) -> Buttons {
    if world.tick() % 60 < 30 { Buttons::RIGHT } else { Buttons::LEFT }
}

/// A tick of one character that starts at the origin, and `more`.
fn playing(level: WorldBuilder, mut more: impl FnMut(&mut World) + 'static) -> Work {
    let (mut world, controller) = (level.build(), agile());
    let mut hero = controller.spawn(&world, (0.0, 0.0)).unwrap();
    Box::new(move || {
        let input = pacing(&world);
        black_box(controller.tick(&mut world, &mut hero, input));
        more(&mut world);
        1
    })
}

fn crowd(count: usize) -> Work {
    let (mut world, controller) = (floor().build(), agile());
    let mut crowd = Vec::new();
    for place in 0..count {
        let mut one = controller.spawn(&world, (200.0 * place as f64, 0.0)).unwrap();
        controller.make_solid(&mut world, &mut one, Object::solid).unwrap();
        crowd.push(one);
    }
    Box::new(move || {
        controller.advance(&mut world);
        let input = pacing(&world);
        for one in &mut crowd {
            black_box(controller.step_solid(&mut world, one, input));
        }
        count
    })
}

/// Adds blocks, coins and lifts ahead, and keeps the latest ten.
pub struct Runner {
    world: World,
    controller: Controller,
    alive: VecDeque<Handle>,
}

impl Runner {
    pub fn after(adds: usize) -> Self {
        let mut runner =
            Self { world: World::default(), controller: agile(), alive: VecDeque::new() };
        (0..adds).for_each(|_| runner.go_on());
        runner
    }

    fn go_on(&mut self) {
        let (tick, block) = (self.world.tick(), |x| Object::solid(square(x, 0.0)));
        let thing = [block, a_coin, a_lift][tick as usize % 3]((tick % 225_000) as f64 * 40.0);
        self.alive.push_back(self.world.add(thing).unwrap());
        if self.alive.len() > 10 {
            self.world.remove(self.alive.pop_front().unwrap()).unwrap();
        }
        self.controller.advance(&mut self.world);
    }
}

fn running_on(adds: usize) -> Work {
    let mut runner = Runner::after(adds);
    Box::new(move || {
        runner.go_on();
        1
    })
}

fn listing(adds: usize) -> Work {
    let world = Runner::after(adds).world;
    Box::new(move || {
        black_box(world.objects().count() + world.handles_of(black_box(41)).count());
        1
    })
}

/// A level in which tiles have been set, coins removed and coins added, a third of each.
pub struct Digger {
    world: World,
    tiles: TilesHandle,
    rock: TileKind,
    coins: Vec<Handle>,
}

impl Digger {
    pub fn after(edits: usize) -> Self {
        let (mut level, count) = (WorldBuilder::new(), edits.div_ceil(3));
        let mut tiles = Tiles::new((0.0, 0.0), (16.0, 16.0)).unwrap();
        let rock = tiles.add_kind([Object::solid(tiles.full_cell())]).unwrap();
        let tiles = level.add_tiles(tiles).unwrap();
        let coins = (0..=count).map(|it| level.add(a_coin(40.0 * it as f64)).unwrap()).collect();
        let mut digger = Self { world: level.build(), tiles, rock, coins };
        for edit in 0..count {
            digger.world.set_tile(tiles, [edit as i32, -40], Some(rock)).unwrap();
            digger.world.remove(digger.coins[edit + 1]).unwrap();
            digger.world.add(a_coin(40.0 * edit as f64 + 20.0)).unwrap();
        }
        digger
    }

    fn dig(&mut self) {
        self.world.set_tile(self.tiles, [5, -40], None).unwrap();
    }

    fn collect(&mut self) {
        self.world.remove(self.coins[0]).unwrap();
    }

    fn drop_a_coin(&mut self) {
        self.world.add(a_coin(-100.0)).unwrap();
    }

    pub fn sixty_snapshots(&mut self) -> Vec<Snapshot> {
        let snapshot = |column| {
            self.world.set_tile(self.tiles, [column * 500, -41], Some(self.rock)).unwrap();
            Snapshot::new(&self.world, [])
        };
        (0..60).map(snapshot).collect()
    }
}

fn rolling_back(edits: usize, edit: fn(&mut Digger)) -> Work {
    let mut digger = Digger::after(edits);
    Box::new(move || {
        let snapshot: Snapshot = Snapshot::new(&digger.world, []);
        edit(&mut digger);
        black_box(digger.world.hash(snapshot.characters()));
        snapshot.restore(&mut digger.world).unwrap();
        1
    })
}

/// A wavy top at `height` with a point every 8 px, centred on the origin, and a flat bottom.
fn waves(points: usize, height: f64) -> Shape {
    let half = 4.0 * (points - 3) as f64;
    let top = (0..points - 2)
        .map(|it| 8.0 * it as f64 - half)
        .map(|x| vec2(x, height + 2.0 * (x / 20.0).sin()));
    Shape::polygon(top.chain([vec2(half, -90.0), vec2(-half, -90.0)]))
}

fn sea(points: usize, motion: Motion) -> WorldBuilder {
    let mut level = floor();
    level.add(Object::new(Role::Water, waves(points, 20.0)).with_motion(motion)).unwrap();
    level
}

fn barge(points: usize) -> Work {
    let mut level = WorldBuilder::new();
    level.add(Object::solid(waves(points, -3.0)).with_motion(tide())).unwrap();
    playing(level, |_| {})
}

/// A hundred characters' steps in one place, so that an edit's own cost hardly counts.
fn stepping(mut world: World, mut edit: impl FnMut(&mut World) + 'static) -> Work {
    let (controller, mut report) = (agile(), Report::default());
    let mut crowd = [controller.spawn(&world, (0.0, 0.0)).unwrap(); 100];
    Box::new(move || {
        edit(&mut world);
        controller.advance(&mut world);
        for one in &mut crowd {
            controller.step_into(&world, one, pacing(&world), &mut report);
        }
        crowd.len()
    })
}

fn beside_zones(count: usize) -> Work {
    let mut level = floor();
    for _ in 0..count {
        level.add(Object::new(Role::Zone, Shape::rect((-400.0, 26.0), (400.0, 40.0)))).unwrap();
    }
    stepping(level.build(), |_| {})
}

fn far_edits(count: usize) -> Work {
    let mut world = floor().build();
    let door = world.add(Object::solid(square(3000.0, 50.0))).unwrap();
    stepping(world, move |world| (0..count).for_each(|_| switch(world, door)))
}

fn switch(world: &mut World, door: Handle) {
    world.set_enabled(door, !world.is_enabled(door)).unwrap();
}

fn saving_crates(count: usize) -> Work {
    playing(spread(count, a_crate), |world| {
        let snapshot: Snapshot = Snapshot::new(world, []);
        black_box(world.hash(snapshot.characters()));
        snapshot.restore(world).unwrap();
    })
}

fn door_on_a_hill(points: usize) -> Work {
    let mut level = WorldBuilder::new();
    level
        .add(Object::solid(Shape::polyline(waves(points, 0.0).points()[..points - 2].to_vec())))
        .unwrap();
    let door = level.add(Object::solid(square(0.0, -8.0))).unwrap();
    let mut world = level.build();
    Box::new(move || {
        switch(&mut world, door);
        1
    })
}

fn climbing(points: usize) -> Work {
    let upright =
        waves(points, 4.0).points().iter().map(|at| vec2(at.y, at.x)).collect::<Vec<Vec2>>();
    let mut level = WorldBuilder::new();
    level.add(Object::new(Role::Ladder, Shape::polygon(upright))).unwrap();
    let (mut world, controller) = (level.build(), agile());
    let mut hero = controller.spawn(&world, (-40.0, 0.0)).unwrap();
    Box::new(move || {
        let input = if pacing(&world) == Buttons::RIGHT { Buttons::UP } else { Buttons::DOWN };
        black_box(controller.tick(&mut world, &mut hero, input));
        1
    })
}

fn above_rooms(count: usize) -> Work {
    let mut level = floor();
    for room in 0..count {
        let left = 400.0 * room as f64 - 200.0;
        level.add_room(Rect::new((left, -300.0), (left + 400.0, -16.0))).unwrap();
    }
    playing(level, |_| {})
}

fn swept_crates(count: usize) -> Work {
    let (mut level, length) = (spread(count, a_crate), 200.0 * count as f64);
    let bridge = Object::one_way(square(300.0, 0.0));
    level.add(bridge.with_motion(Motion::path([(length, 0.0)], length / 60.0))).unwrap();
    playing(level, |_| {})
}

fn flood(count: usize) -> Work {
    let (mut level, pool) = (spread(count, a_crate), Shape::rect((200.0, 0.0), (3e5, 30.0)));
    let pool = level.add(Object::new(Role::Water, pool).with_motion(Motion::driven())).unwrap();
    playing(level, move |world| world.place(pool, (0.0, (world.tick() % 8) as f64), 0.0).unwrap())
}
