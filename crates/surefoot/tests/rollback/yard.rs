//! A small level in which everything that can change does.

use serde::Serialize;
use serde::de::DeserializeOwned;
use surefoot::recording::{Edit, Order, Recorder};
use surefoot::{
    Abilities, Buttons, Controller, Input, Modifier, Motion, Object, Role, Shape, StateId, Tuning,
    World, vec2,
};

pub fn world() -> World {
    let art = "
        #.....H.......#
        #..===H.......#
        #@..B.H..~~../#
        ###############";
    World::from_ascii(art, 16.0).unwrap()
}

pub fn controller() -> Controller {
    Controller::new(&Tuning::agile(), 60).unwrap()
}

/// Seeded input that holds each choice for eight ticks.
pub fn input(seed: u64, tick: u64) -> Input {
    let bits = (seed * 1000 + tick / 8 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40;
    Input::new(Buttons::from_bits_retain(bits as u32 & 0x1FF))
}

pub fn play(recorder: &mut Recorder, ticks: u64) {
    for _ in 0..ticks {
        let tick = recorder.stage().world().tick();
        let count = recorder.stage().characters().len() as u64;
        recorder.tick(&(0..count).map(|seed| input(seed, tick)).collect::<Vec<_>>()).unwrap();
    }
}

/// Two characters, and every kind of order and edit.
pub fn eventful_run() -> Recorder {
    let mut run = Recorder::new(world(), controller()).unwrap();
    run.spawn(None).unwrap();
    play(&mut run, 20);
    let second = run.spawn(Some(vec2(190.0, 16.0))).unwrap();
    let block = || Object::solid(Shape::rect((170.0, 40.0), (200.0, 44.0)));
    let mut add = |object: Object| run.edit(Edit::Add(object.into())).unwrap().unwrap();
    let (lift, door, gone) =
        (add(block().with_motion(Motion::driven())), add(block()), add(block()));
    let parcel = add(Object::new(Role::Crate, Shape::rect((120.0, 40.0), (130.0, 50.0))));
    let edits = [
        Edit::Remove(gone),
        Edit::SetEnabled(door, false),
        Edit::SetTile(world().tiles().next().unwrap().0, [14, 3], None),
        Edit::Warp(parcel, vec2(3.0, 9.0), 0.0),
        Edit::Place(lift, vec2(1.0, 2.0), 10.0),
    ];
    for edit in edits {
        run.edit(edit).unwrap();
        play(&mut run, 3);
    }
    let orders = [
        Order::Respawn(vec2(40.0, 16.0), 0),
        Order::Teleport(vec2(30.0, 20.0)),
        Order::SetVelocity(vec2(50.0, 90.0)),
        Order::AddImpulse(vec2(-20.0, 0.0)),
        Order::SetForce(vec2(5.0, 0.0)),
        Order::SetGravityDirection(Some(vec2(0.1, -1.0))),
        Order::SetFacing(-1),
        Order::SetLayer(1),
        Order::Enter(StateId::FALL),
        Order::Hurt(vec2(10.0, 60.0)),
        Order::RefillDashes,
        Order::RefillJumps,
        Order::RefillStamina,
        Order::Unlock(Abilities::ROLL),
        Order::Lose(Abilities::DASH),
        Order::Modify(Modifier::Speed, 1.5, f64::INFINITY),
        Order::PassThrough(Some(lift)),
        Order::ChooseMovementSet(None),
        Order::WalkTo(vec2(100.0, 16.0)),
        Order::LockInput(f64::INFINITY),
    ];
    for order in orders {
        run.order(second, order).unwrap();
        play(&mut run, 4);
    }
    run
}

pub fn through_postcard<T: Serialize + DeserializeOwned>(value: &T) -> T {
    postcard::from_bytes(&postcard::to_stdvec(value).unwrap()).unwrap()
}

pub fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}
