//! Each contender moves a 12 × 24 box at 60 ticks a second: run 120, gravity 900, fall cap 600,
//! jump 300. Each gives a function that plays the whole cast and counts the grounded ticks.

use std::hint::black_box;

use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude::{ColliderBuilder, ColliderHandle, Cuboid, PhysicsWorld, Pose, Vector};
use surefoot::{
    Buttons, Controller, Motion, Object, Rect, Report, Role, Shape, Tiles, Tuning, World,
    WorldBuilder,
};

use crate::scenes::{COIN_TICKS, Cast, Furniture, Grid, PLATFORM_TIME, PLATFORM_TRAVEL, TILE};

pub type Play<'a> = Box<dyn FnMut() -> usize + 'a>;

const DT: f32 = 1.0 / 60.0;

pub fn surefoot_tiles(grid: &Grid, furniture: &Furniture) -> World {
    let mut tiles = Tiles::new((0.0, 0.0), (TILE, TILE)).unwrap();
    let rock = tiles.add_kind([Object::solid(tiles.full_cell())]).unwrap();
    grid.cells().for_each(|cell| tiles.set(cell, Some(rock)).unwrap());
    let mut level = WorldBuilder::new();
    level.add_tiles(tiles).unwrap();
    let Furniture { coins, hazards, ladders, crates, platforms } = furniture;
    let shape = |it: &Rect| Shape::rect(it.min, it.max);
    for (role, all) in [
        (Role::Collectible, coins),
        (Role::Hazard, hazards),
        (Role::Ladder, ladders),
        (Role::Crate, crates),
    ] {
        for it in all {
            level.add(Object::new(role, shape(it))).unwrap();
        }
    }
    for it in platforms {
        level
            .add(
                Object::solid(shape(it))
                    .with_motion(Motion::path([PLATFORM_TRAVEL], PLATFORM_TIME)),
            )
            .unwrap();
    }
    level.build()
}

pub fn surefoot_hills(points: &[[f64; 2]]) -> World {
    let mut level = WorldBuilder::new();
    level.add(Object::solid(Shape::polyline(points.iter().copied()))).unwrap();
    level.build()
}

/// The whole tick: the world's advance, sensing, states, the sweep, events, and applying the report.
pub fn surefoot<'a>(mut world: World, tuning: &Tuning, cast: &'a Cast) -> Play<'a> {
    let controller = Controller::new(tuning, 60).unwrap();
    let fresh: Vec<_> =
        cast.starts.iter().map(|&feet| controller.spawn(&world, feet).unwrap()).collect();
    let (mut crowd, mut report, start) = (fresh.clone(), Report::default(), world.state().clone());
    let coins: Vec<_> =
        world.objects().filter(|it| it.1.role == Role::Collectible).map(|it| it.0).collect();
    Box::new(move || {
        crowd.copy_from_slice(&fresh);
        world.restore(&start).unwrap();
        let mut grounded = 0;
        for (number, tick) in cast.held.iter().enumerate() {
            if let Some(&coin) = coins.get(number / COIN_TICKS).filter(|_| number % COIN_TICKS == 0)
            {
                world.remove(coin).unwrap();
            }
            controller.advance(&mut world);
            for (character, held) in crowd.iter_mut().zip(tick) {
                let mut buttons = if held.right { Buttons::RIGHT } else { Buttons::LEFT };
                buttons.set(Buttons::JUMP, held.jump);
                controller.step_into(&world, character, buttons, &mut report);
                world.apply(&report);
                grounded += usize::from(character.is_grounded());
            }
        }
        grounded
    })
}

/// Pixels to rapier's metres.
fn metres([x, y]: [f64; 2]) -> Vector {
    Vector::new((x / TILE) as f32, (y / TILE) as f32)
}

pub fn rapier_tiles(grid: &Grid) -> Vec<ColliderBuilder> {
    let cuboid = |([column, row], [wide, high]): ([i32; 2], [i32; 2])| {
        let half = Vector::new(wide as f32, high as f32) / 2.0;
        ColliderBuilder::cuboid(half.x, half.y)
            .translation(Vector::new(column as f32, row as f32) + half)
    };
    grid.rectangles().into_iter().map(cuboid).collect()
}

/// One collider a segment, which is faster than one polyline.
pub fn rapier_hills(points: &[[f64; 2]]) -> Vec<ColliderBuilder> {
    points
        .windows(2)
        .map(|pair| ColliderBuilder::segment(metres(pair[0]), metres(pair[1])))
        .collect()
}

fn rapier_box(rect: &Rect) -> ColliderBuilder {
    let half = metres(rect.size().into()) / 2.0;
    ColliderBuilder::cuboid(half.x, half.y).translation(metres(rect.centre().into()))
}

/// A world that is stepped once, and the handles of its colliders.
fn rapier_world(
    colliders: impl Iterator<Item = ColliderBuilder>,
) -> (PhysicsWorld, Vec<ColliderHandle>) {
    let mut world = PhysicsWorld::new();
    let handles = colliders.map(|collider| world.insert_collider(collider, None)).collect();
    world.step();
    (world, handles)
}

/// Moves the platforms in the broad phase, which is quicker than stepping the world.
fn move_platforms(
    world: &mut PhysicsWorld,
    handles: &[ColliderHandle],
    platforms: &[Rect],
    tick: usize,
) {
    let share = 1.0 - ((tick as f64 / 60.0 / PLATFORM_TIME) % 2.0 - 1.0).abs();
    for (&handle, rect) in handles.iter().zip(platforms) {
        let collider = &mut world.colliders[handle];
        collider
            .set_translation(metres(rect.centre().into()) + metres(PLATFORM_TRAVEL) * share as f32);
        world.broad_phase.set_aabb(&world.integration_parameters, handle, collider.compute_aabb());
    }
}

/// Only the velocity update, one `move_shape` with no gravity while grounded, and one overlap test
/// among any sensors, which have a tree of their own: rapier's best. Crates are fixed.
pub fn rapier<'a>(
    ground: Vec<ColliderBuilder>,
    furniture: &'a Furniture,
    cast: &'a Cast,
) -> Play<'a> {
    let Furniture { coins, hazards, ladders, crates, platforms } = furniture;
    let (mut world, solids) =
        rapier_world(platforms.iter().chain(crates).map(rapier_box).chain(ground));
    let (mut zones, sensors) = rapier_world(
        coins.iter().chain(hazards).chain(ladders).map(|it| rapier_box(it).sensor(true)),
    );
    let steepest = 50.0_f32.to_radians();
    let controller = KinematicCharacterController {
        max_slope_climb_angle: steepest,
        min_slope_slide_angle: steepest,
        ..Default::default()
    };
    let (shape, scale) = (Cuboid::new(metres([6.0, 12.0])), 1.0 / TILE as f32);
    // Each starts at the controller's own offset above the ground.
    let fresh: Vec<_> =
        cast.starts.iter().map(|&[x, y]| (metres([x, y + 12.25]), 0.0_f32, false)).collect();
    let mut crowd = fresh.clone();
    Box::new(move || {
        crowd.copy_from_slice(&fresh);
        let mut ticks_grounded = 0;
        sensors.iter().for_each(|&sensor| zones.colliders[sensor].set_enabled(true));
        for (number, tick) in cast.held.iter().enumerate() {
            if let Some(&coin) =
                sensors.get(number / COIN_TICKS).filter(|_| number % COIN_TICKS == 0)
            {
                zones.colliders[coin].set_enabled(false);
            }
            move_platforms(&mut world, &solids, platforms, number + 1);
            let (queries, overlaps) = (world.query_pipeline(), zones.query_pipeline());
            for ((centre, rise, grounded), held) in crowd.iter_mut().zip(tick) {
                *rise = next_rise(*rise, *grounded, held.jump);
                let wanted =
                    Vector::new(if held.right { 120.0 } else { -120.0 }, *rise) * (DT * scale);
                let moved = controller.move_shape(
                    DT,
                    &queries,
                    &shape,
                    &Pose::from_translation(*centre),
                    wanted,
                    |_| {},
                );
                *centre += moved.translation;
                if !sensors.is_empty() {
                    let touched = overlaps.intersect_shape(Pose::from_translation(*centre), &shape);
                    black_box(touched.filter(|it| it.1.is_enabled()).count());
                }
                *grounded = moved.grounded && *rise <= 0.0;
                if *grounded || (*rise > 0.0 && moved.translation.y < wanted.y / 2.0) {
                    *rise = 0.0;
                }
                ticks_grounded += usize::from(*grounded);
            }
        }
        ticks_grounded
    })
}

fn next_rise(rise: f32, grounded: bool, jump: bool) -> f32 {
    match (grounded, jump) {
        (true, true) => 300.0,
        (true, false) => 0.0,
        (false, _) => (rise - 900.0 * DT).max(-600.0),
    }
}

/// The floor: x and then y, testing the cells overlapped. No slopes, no sweep and no states.
pub fn grid_mover<'a>(grid: &'a Grid, cast: &'a Cast) -> Play<'a> {
    let fresh: Vec<_> =
        cast.starts.iter().map(|&[x, y]| (x as f32, y as f32, 0.0_f32, false)).collect();
    let mut crowd = fresh.clone();
    let cell = |at: f32| (at / 16.0) as i32;
    let overlaps = move |x: f32, y: f32| {
        (cell(y + 0.01)..=cell(y + 23.99))
            .any(|row| (cell(x - 5.99)..=cell(x + 5.99)).any(|column| grid.is_solid(column, row)))
    };
    Box::new(move || {
        crowd.copy_from_slice(&fresh);
        let mut ticks_grounded = 0;
        for tick in &cast.held {
            for ((x, y, rise, grounded), held) in crowd.iter_mut().zip(tick) {
                *rise = next_rise(*rise, *grounded && held.jump, held.jump);
                *x += if held.right { 120.0 } else { -120.0 } * DT;
                if overlaps(*x, *y) {
                    *x = if held.right { cell(*x + 6.0) * 16 - 6 } else { cell(*x - 6.0) * 16 + 22 }
                        as f32;
                }
                *y += *rise * DT;
                let hit = overlaps(*x, *y);
                *grounded = hit && *rise < 0.0;
                if hit {
                    (*y, *rise) = (
                        if *grounded { cell(*y) * 16 + 16 } else { cell(*y + 24.0) * 16 - 24 }
                            as f32,
                        0.0,
                    );
                }
                ticks_grounded += usize::from(*grounded);
            }
        }
        ticks_grounded
    })
}
