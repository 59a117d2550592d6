//! Changing the world while playing.

use surefoot::*;

use crate::scene::*;

fn surfaces(world: &World) -> Vec<[i64; 4]> {
    let mut all = Vec::new();
    world.visit_surfaces(Rect::new((-9e3, -9e3), (9e3, 9e3)), |[a, b], _| {
        all.push([a.x, a.y, b.x, b.y].map(|at| (at * 1e6) as i64))
    });
    all.sort_unstable();
    all
}

#[test]
fn a_floor_that_is_removed_or_moved_away_starts_a_fall() {
    let mut run = Scene::floor().play((0.0, 0.0), "5");
    run.world.remove(run.handle(0)).unwrap();
    assert_eq!(run.play("1").state(), "fall");

    let mut run = Scene::new()
        .with(block(-9.0, -9.0, 9.0, 0.0).with_motion(Motion::driven()))
        .play((0.0, 0.0), "5");
    run.world.warp(run.handle(0), (100.0, 0.0), 0.0).unwrap();
    assert_eq!((run.play("1").state(), run.x()), ("fall", 0.0));
}

#[test]
fn a_door_opens_onto_the_floor_that_it_hid_and_closes_again() {
    let mut run = Scene::floor().with(block(30.0, -10.0, 90.0, 60.0)).play((0.0, 0.0), "30 right");
    let door = run.handle(1);
    run.rests_at(24.0, 0.0);
    run.world.set_enabled(door, false).unwrap();
    run.play("50 right").rests_at(124.0, 0.0);
    run.world.set_enabled(door, true).unwrap();
    run.play("50 left").rests_at(96.0, 0.0);
    run.stays_grounded();
}

#[test]
fn a_solid_that_appears_around_a_character_puts_it_out_or_reports_it_stuck() {
    let mut run = Scene::floor().play((0.0, 0.0), "5");
    run.world.add(block(-10.0, 0.0, 50.0, 60.0)).unwrap();
    run.play("1").rests_at(-16.0, 0.0);
    let tomb = run.world.add(block(-500.0, -500.0, 500.0, 500.0)).unwrap();
    assert_eq!(run.play("5 right").count("stuck"), 1);
    run.world.remove(tomb).unwrap();
    run.play("5 left").rests_at(-26.0, 0.0);
}

#[test]
fn tiles_crumble_and_come_back_with_no_seam() {
    let mut run = Scene::new()
        .tiles((-2..40).flat_map(|column| [[column, -1], [column, -2]]))
        .start(248.0, 0.0);
    let (tiles, rock) =
        run.world.tiles().map(|(handle, tiles)| (handle, tiles.get([0, -1]))).next().unwrap();
    let whole = surfaces(&run.world);
    run.world.set_tile(tiles, [15, -1], None).unwrap();
    run.play("30; 20 right").rests_at(250.0, -16.0);
    run.world.set_tile(tiles, [15, -1], rock).unwrap();
    assert_eq!(surfaces(&run.world), whole);
    run.play("60 right").rests_at(370.0, 0.0);
}

#[test]
fn any_edits_leave_the_edges_that_building_afresh_would_and_a_snapshot_undoes_them() {
    let mut seed: u32 = 7;
    let mut dice = move |sides: u32| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 16) % sides
    };
    let ramp = |at: u32| {
        polygon([
            (f64::from(at) * 9.0, 3.0),
            (f64::from(at) * 9.0 + 70.0, 50.0),
            (f64::from(at) * 9.0 + 60.0, -20.0),
        ])
    };
    let mut cells: Vec<[i32; 2]> = vec![[0, 0]];
    let mut world = Scene::floor().tiles(cells.clone()).level.build();
    let (start, at_start) = (world.state().clone(), surfaces(&world));
    let (tiles, rock) =
        world.tiles().map(|(handle, tiles)| (handle, tiles.get([0, 0]))).next().unwrap();
    let mut ramps: Vec<(u32, Handle)> = Vec::new();
    for _ in 0..200 {
        let cell = [dice(8) as i32 + 12, dice(4) as i32 - 2];
        match dice(6) {
            0 if ramps.len() < 4 => {
                ramps.extend([dice(30)].map(|at| (at, world.add(ramp(at)).unwrap())))
            }
            1 if !ramps.is_empty() => world.remove(ramps.remove(0).1).unwrap(),
            _ if cells.contains(&cell) => {
                cells.retain(|&other| other != cell);
                world.set_tile(tiles, cell, None).unwrap();
            }
            _ => {
                cells.push(cell);
                world.set_tile(tiles, cell, rock).unwrap();
            }
        }
        let afresh = ramps
            .iter()
            .map(|&(at, _)| ramp(at))
            .fold(Scene::floor().tiles(cells.clone()), Scene::with);
        assert_eq!(surfaces(&world), surfaces(&afresh.level.build()));
    }
    let (end, at_end) = (world.state().clone(), surfaces(&world));
    world.restore(&start).unwrap();
    assert_eq!(surfaces(&world), at_start);
    world.restore(&end).unwrap();
    assert_eq!(surfaces(&world), at_end);
}

#[test]
fn an_edit_of_something_that_is_gone_or_of_the_wrong_kind_says_so() {
    let mut run = Scene::floor().start(0.0, 0.0);
    let gone = run.world.add(block(50.0, 0.0, 60.0, 9.0)).unwrap();
    run.world.remove(gone).unwrap();
    assert!(run.world.set_enabled(gone, true).unwrap_err().to_string().contains("removed"));
    assert!(
        run.world.place(run.handle(0), (1.0, 0.0), 0.0).unwrap_err().to_string().contains("driven")
    );
    assert_ne!(run.world.add(block(50.0, 0.0, 60.0, 9.0)).unwrap(), gone);
}

#[test]
fn a_body_that_an_edit_buries_is_freed_however_many_other_edits_there_are() {
    for others in [0, 31, 32, 100] {
        let mut run = Scene::floor().start(0.0, 0.0);
        run.play("3").world.add(block(-40.0, -5.0, 40.0, 30.0)).unwrap();
        for _ in 0..others {
            run.world.add(block(500.0, 0.0, 510.0, 9.0)).unwrap();
        }
        run.play("2").rests_at(0.0, 30.0);
    }
}

#[test]
fn setting_many_tiles_at_once_gives_what_setting_each_does() {
    let art = ["#/=.".repeat(12) + "\n", "####".repeat(12) + "\n"].concat().repeat(10);
    let (mut each, mut all) = [(); 2].map(|()| World::from_ascii(&art, 16.0).unwrap()).into();
    let (grid, tiles) = all.tiles().next().unwrap();
    let kinds: Vec<_> = tiles.kinds().map(Some).chain([None; 3]).collect();
    let cell = |at: i32| ([at * 7 % 53 - 2, at * 5 % 23 - 1], kinds[at as usize % kinds.len()]);
    let (start, built) = (all.state().clone(), surfaces(&all));

    all.set_tiles(grid, (0..600).map(cell)).unwrap();
    (0..600).map(cell).for_each(|(at, kind)| each.set_tile(grid, at, kind).unwrap());
    assert_eq!((surfaces(&all), all.state()), (surfaces(&each), each.state()));
    all.restore(&start).unwrap();
    assert_eq!(surfaces(&all), built);
}
