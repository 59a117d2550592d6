//! Characters that others stand on, bump into and push.

use surefoot::{
    Abilities, Buttons, Character, Controller, Event, Motion, Object, Side, Tuning, World, vec2,
};

use crate::game::*;

struct Crowd {
    world: World,
    controller: Controller,
    all: Vec<Character>,
}

impl Crowd {
    /// The feet of each, and whether it is solid. They are stepped in this order.
    fn new(mut world: World, members: &[((f64, f64), bool)]) -> Self {
        let controller = Controller::new(&Tuning::plain(), 60).unwrap();
        let join = |&(feet, solid): &((f64, f64), bool)| {
            let mut one = controller.spawn(&world, feet).unwrap();
            if solid {
                controller.make_solid(&mut world, &mut one, Object::solid).unwrap();
            }
            one
        };
        let all = members.iter().map(join).collect();
        Self { world, controller, all }
    }

    /// Each tick is played twice, around a rewind. Nobody may be crushed or stuck.
    fn hold(&mut self, ticks: usize, held: &[Buttons]) {
        for _ in 0..ticks {
            let (state, all) = (self.world.state().clone(), self.all.clone());
            let first = self.tick(held);
            self.world.restore(&state).unwrap();
            self.all = all;
            assert_eq!(self.tick(held), first);
        }
    }

    fn tick(&mut self, held: &[Buttons]) -> u64 {
        self.controller.advance(&mut self.world);
        for (one, &held) in self.all.iter_mut().zip(held) {
            let report = self.controller.step_solid(&mut self.world, one, held);
            assert!(!report.events().iter().any(Event::is_fatal), "{report:?}");
        }
        self.world.hash(&self.all)
    }

    #[track_caller]
    fn assert_at(&self, who: usize, x: f64, y: f64) {
        let feet = self.all[who].position();
        assert!((feet - vec2(x, y)).length() < 1e-6, "number {who} is at {feet:?}, not ({x}, {y})");
    }
}

#[test]
fn a_solid_character_moves_as_any_other_does() {
    let mut crowd = Crowd::new(floor_with([]), &[((0.0, 0.0), true), ((1000.0, 0.0), false)]);
    for held in [RIGHT, RIGHT | JUMP, LEFT, NOTHING, JUMP] {
        crowd.hold(17, &[held; 2]);
        let free = crowd.all[1].position();
        crowd.assert_at(0, free.x - 1000.0, free.y);
    }
}

#[test]
fn a_tower_of_three_walks_and_jumps_as_one() {
    let mut crowd = Crowd::new(
        floor_with([]),
        &[((0.0, 0.0), true), ((2.0, 24.0), true), ((4.0, 48.0), false)],
    );
    for held in [RIGHT, RIGHT | JUMP, LEFT] {
        for _ in 0..45 {
            crowd.hold(1, &[held, NOTHING, NOTHING]);
            let base = crowd.all[0].position();
            crowd.assert_at(1, base.x + 2.0, base.y + 24.0);
            crowd.assert_at(2, base.x + 4.0, base.y + 48.0);
        }
    }
    crowd.assert_at(0, 90.0, 0.0);
}

#[test]
fn a_rider_that_is_stepped_first_is_a_tick_behind_and_loses_nothing() {
    let mut crowd = Crowd::new(floor_with([]), &[((2.0, 24.0), true), ((0.0, 0.0), true)]);
    crowd.hold(45, &[NOTHING, RIGHT | JUMP]);
    crowd.assert_at(0, 90.0, 24.0);
    crowd.hold(2, &[NOTHING; 2]);
    crowd.assert_at(0, 92.0, 24.0);
    crowd.assert_at(1, 90.0, 0.0);
}

#[test]
fn a_tower_rides_a_lift() {
    let lift = block((-30.0, -8.0), (30.0, 0.0)).with_motion(Motion::path([(60.0, 120.0)], 1.0));
    let mut crowd = Crowd::new(world_of([lift]), &[((0.0, 0.0), true), ((0.0, 24.0), true)]);
    crowd.hold(90, &[NOTHING; 2]);
    crowd.assert_at(0, 30.0, 60.0);
    crowd.assert_at(1, 30.0, 84.0);
}

#[test]
fn two_that_walk_into_each_other_stop_side_to_side() {
    let mut crowd = Crowd::new(floor_with([]), &[((-25.0, 0.0), true), ((25.0, 0.0), true)]);
    crowd.hold(40, &[RIGHT, LEFT]);
    crowd.assert_at(0, -5.0, 0.0);
    crowd.assert_at(1, 7.0, 0.0);
    let [left, right] = [0, 1].map(|who| crowd.controller.swept(&crowd.all[who]));
    assert_eq!(left.meets(right).map(|touch| touch.side), Some(Side::Right));
}

#[test]
fn one_that_can_push_moves_the_other_as_far_as_a_wall() {
    for pusher in [0, 1] {
        let mut members = [((40.0, 0.0), true); 2];
        members[pusher].0 = (28.0, 0.0);
        let mut crowd = Crowd::new(floor_with([block((100.0, 0.0), (120.0, 90.0))]), &members);
        crowd.all[pusher].unlock(Abilities::PUSH);
        let held = [0, 1].map(|who| if who == pusher { RIGHT } else { NOTHING });
        crowd.hold(30, &held);
        assert_near(crowd.all[1 - pusher].position().x, 70.0, 2.0);
        crowd.hold(60, &held);
        crowd.assert_at(1 - pusher, 94.0, 0.0);
        crowd.assert_at(pusher, 82.0, 0.0);
    }
}

#[test]
fn a_solid_walker_shoves_one_who_is_not_solid() {
    let mut crowd = Crowd::new(floor_with([]), &[((0.0, 0.0), true), ((20.0, 0.0), false)]);
    crowd.hold(30, &[RIGHT, NOTHING]);
    crowd.assert_at(1, 72.0, 0.0);
}

#[test]
fn a_one_way_character_is_walked_through_and_stood_on() {
    let mut crowd = Crowd::new(floor_with([]), &[((20.0, 0.0), false), ((0.0, 0.0), false)]);
    crowd.controller.make_solid(&mut crowd.world, &mut crowd.all[0], Object::one_way).unwrap();
    crowd.hold(10, &[NOTHING, RIGHT]);
    crowd.hold(60, &[NOTHING, JUMP]);
    crowd.assert_at(1, 20.0, 24.0);
}

#[test]
fn a_carrier_that_teleports_or_is_no_longer_stepped_takes_nobody_along() {
    let mut crowd = Crowd::new(floor_with([]), &[((0.0, 24.0), false), ((0.0, 0.0), true)]);
    crowd.hold(5, &[NOTHING, RIGHT]);
    crowd.hold(20, &[NOTHING]);
    crowd.assert_at(0, 10.0, 24.0);
    crowd.all[1].teleport((500.0, 0.0)).unwrap();
    crowd.hold(30, &[NOTHING; 2]);
    crowd.assert_at(0, 10.0, 0.0);
}

#[test]
fn a_respawn_sweeps_nobody_aside() {
    let mut crowd = Crowd::new(floor_with([]), &[((0.0, 0.0), true), ((50.0, 0.0), false)]);
    crowd.hold(3, &[NOTHING; 2]);
    crowd.controller.respawn(&crowd.world, &mut crowd.all[0], (100.0, 0.0), 0).unwrap();
    crowd.hold(3, &[NOTHING; 2]);
    crowd.assert_at(1, 50.0, 0.0);
}

#[test]
fn a_frozen_character_does_not_save_up_pushes() {
    let mut crowd = Crowd::new(floor_with([]), &[((0.0, 0.0), false), ((12.0, 0.0), true)]);
    crowd.all[0].unlock(Abilities::PUSH);
    crowd.hold(60, &[RIGHT]);
    crowd.hold(3, &[NOTHING; 2]);
    crowd.assert_at(1, 12.0, 0.0);
}
