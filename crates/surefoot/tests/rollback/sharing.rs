//! Memory follows what is there and what differs, not what has been.

use allocation_counter::measure;
use surefoot::*;

fn square(x: f64) -> Shape {
    Shape::rect((x, 0.0), (x + 16.0, 16.0))
}

#[test]
fn an_endless_runner_holds_only_what_is_alive() {
    let mut world = World::from_ascii("#", 16.0).unwrap();
    let (grid, rock) = world.tiles().map(|it| (it.0, it.1.get([0, 0]))).next().unwrap();
    let mut alive = std::collections::VecDeque::new();
    let held = measure(|| {
        for step in 1..6000 {
            let role = [Role::Solid, Role::Collectible, Role::Crate][step as usize % 3];
            let object = Object::new(role, square(f64::from(step) * 320.0)).with_id(step as u64);
            alive.push_back((world.add(object).unwrap(), [step * 20, -3]));
            world.set_tile(grid, [step * 20, -3], rock).unwrap();
            if alive.len() > 10
                && let Some((handle, cell)) = alive.pop_front()
            {
                world.remove(handle).unwrap();
                world.set_tile(grid, cell, None).unwrap();
            }
        }
    });
    assert!(held.bytes_current < 150_000, "{held:?}");
    assert!(world.objects().map(|it| it.0).eq(alive.iter().map(|it| it.0)));
    assert_eq!((world.handles_of(5999).count(), world.handles_of(9).count()), (1, 0));
}

#[test]
fn snapshots_share_the_edits_and_the_crates_that_they_have_in_common() {
    let (mut world, controller) =
        (World::default(), Controller::new(&Tuning::plain(), 60).unwrap());
    world.add(Object::solid(Shape::rect((0.0, -16.0), (1e6, 0.0)))).unwrap();
    let add =
        |place: i32| world.add(Object::new(Role::Crate, square(f64::from(place) * 40.0))).unwrap();
    let crates: Vec<Handle> = (0..5000).map(add).collect();
    let mut snapshots: Vec<Snapshot> = Vec::new();
    let held = measure(|| {
        for &gone in crates.iter().step_by(100) {
            world.remove(gone).unwrap();
            controller.advance(&mut world);
            snapshots.push(Snapshot::new(&world, []));
        }
    });
    assert!(held.bytes_current < 50 * 6000, "{held:?}");
    snapshots[9].restore(&mut world).unwrap();
    assert_eq!(world.objects().count(), 4991);
}

#[test]
fn a_report_that_is_kept_holds_only_the_latest_step() {
    let mut world = World::from_ascii("..*.....\n@.*.B..#\n########", 16.0).unwrap();
    let controller = Controller::new(&Tuning::agile(), 60).unwrap();
    let (mut hero, mut kept) =
        (controller.spawn(&world, world.spawn_point()).unwrap(), Report::default());
    for input in "90 right; 20 left jump; 20".parse::<Script>().unwrap().inputs() {
        controller.advance(&mut world);
        let fresh = controller.step(&world, &mut { hero }, input);
        controller.step_into(&world, &mut hero, input, &mut kept);
        assert_eq!(format!("{kept:?}"), format!("{fresh:?}"));
        world.apply(&kept);
    }
}

#[test]
fn crates_that_are_rolled_back_out_of_a_platforms_way_leave_nothing_behind() {
    let (mut world, controller) =
        (World::default(), Controller::new(&Tuning::plain(), 60).unwrap());
    world.add(Object::solid(Shape::rect((0.0, -16.0), (999.0, 0.0)))).unwrap();
    world.add(Object::solid(square(0.0)).with_motion(Motion::path([(900.0, 0.0)], 90.0))).unwrap();
    let start = world.state().clone();
    let held = measure(|| {
        for _ in 0..5000 {
            world.add(Object::new(Role::Crate, square(800.0))).unwrap();
            (0..2).for_each(|_| controller.advance(&mut world));
            world.restore(&start).unwrap();
        }
    });
    assert!(held.bytes_current < 40_000, "{held:?}");
}
