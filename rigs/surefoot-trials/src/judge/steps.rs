//! No step is longer than the speeds and the tuning's snaps explain.

use surefoot::{Character, Event, Role, StateId, Vec2};

use super::require;
use super::tick::{Thing, Tick};

/// In pixels, for rounding and for one tick's change of speed.
const SLACK: f64 = 1.0;

pub fn check(tick: &Tick, near: &[&Thing]) -> Result<(), &'static str> {
    // A body may turn or change its size about its feet or about its middle.
    let step = tick.step().length().min(tick.body.centre().distance(tick.last_body.centre()));
    let speed = |hero: &Character| {
        hero.own_velocity().length() + (hero.velocity() - hero.own_velocity()).length()
    };
    let own = speed(tick.before).max(speed(tick.after));
    if tick.disturbed || step <= own * tick.seconds() + SLACK {
        return Ok(());
    }
    // Where speeds are level, a slope makes the way longer.
    let slope = &tick.tuning().slope;
    let stretch = if slope.speed_along { 1.0 } else { 1.0 / slope.max_angle.to_radians().cos() };
    let speed = own + unseen_speed(tick) + near.iter().map(|thing| drag(thing)).sum::<f64>();
    let explained = speed * tick.seconds() * stretch + pushed(near) + snaps(tick, near) + SLACK;
    require(step <= explained, "a step longer than the speeds explain")
}

/// How far the solids that move can have taken the body.
fn pushed(near: &[&Thing]) -> f64 {
    let solids = || near.iter().filter(|thing| thing.object.role.is_solid());
    // Pinched against a slope of 4°, a body shoots out 15 times as fast as the gap closes.
    let leverage = if solids().any(|solid| solid.is_slanted()) { 16.0 } else { 2.0 };
    let reach = |thing: &&Thing| match thing.object.role {
        Role::Solid | Role::OneWay | Role::Ladder => thing.step.length() * leverage,
        _ => thing.step.length() * 2.0,
    };
    near.iter().map(reach).fold(0.0, f64::max)
}

/// A speed that was gained and lost to a solid or to water within the tick shows at neither end of it.
fn unseen_speed(tick: &Tick) -> f64 {
    let tuning = tick.tuning();
    let jumped = tick.reports(|event| matches!(event, Event::Jumped(_)));
    let jump = (2.0 * tuning.gravity.strength * tuning.jump.height).sqrt();
    let blocked =
        tick.report.contacts().iter().any(|it| Some(it.normal) != tick.before.ground_normal());
    let speeds = [
        (jumped, jump.max(tuning.wall_jump.velocity.length())),
        (is_in(tick, &[StateId::DASH]), tuning.dash.speed * tuning.dash.slide_boost),
        (tick.before.state() == StateId::SPIN_DASH, tuning.roll.spin_speed.y),
        (is_in(tick, &[StateId::LADDER]), tuning.ladder.speed + tuning.ladder.centre_speed),
        (true, tuning.gravity.strength * tuning.air.fall_gravity * tick.seconds()),
        (
            blocked || tick.reports(|event| *event == Event::EnteredWater),
            tuning.run.speed.max(tuning.run.sprint_speed),
        ),
    ];
    sum_of(speeds)
}

/// The speed that an object can give without moving.
fn drag(thing: &Thing) -> f64 {
    match thing.object.role {
        Role::Wind(velocity) | Role::Spring(velocity) | Role::Booster(velocity) => {
            velocity.length()
        }
        _ => thing.object.conveyor.abs(),
    }
}

/// The distance that the tuning lets the body be moved at once in such a tick.
fn snaps(tick: &Tick, near: &[&Thing]) -> f64 {
    let (tuning, size) = (tick.tuning(), tick.tuning().body.stand);
    let (probe, ledge) = (&tuning.probe, &tuning.ledge);
    let grounded = tick.before.is_grounded() || tick.after.is_grounded();
    // A body that has no room to turn with gravity rises feet first.
    let rising = near.iter().any(|thing| matches!(thing.object.role, Role::Gravity(_)))
        || tick.step().dot(tick.body.up) > 0.0
        || tick.before.own_velocity().dot(tick.body.up) > 0.0;
    let walls = [StateId::WALL_GRAB, StateId::WALL_CLIMB, StateId::WALL_SLIDE];
    let climb = (size.x + size.y + ledge.climb_offset) * tick.seconds()
        / ledge.climb_time.max(tick.seconds());
    let hang = probe.ledge_reach + probe.ledge_window.length() + ledge.hang_offset.length();
    // A moving solid that catches only a corner lets the body slip out round it.
    let squeezed = near.iter().any(|thing| {
        matches!(thing.object.role, Role::Solid | Role::Crate) && thing.step != Vec2::ZERO
    });
    sum_of([
        (grounded, tuning.run.step_up.max(probe.ground)),
        (rising, tuning.jump.corner_correction),
        (is_in(tick, &[StateId::DASH]), tuning.dash.corner_correction),
        (is_in(tick, &walls), probe.wall_reach),
        (is_in(tick, &[StateId::LEDGE_HANG]), hang),
        (is_in(tick, &[StateId::LEDGE_CLIMB]), 2.0 * climb),
        (squeezed, size.x),
        (true, tick.body.size.distance(tick.last_body.size)),
        (true, tick.body.up.distance(tick.last_body.up) * size.length() / 2.0),
    ])
}

fn is_in(tick: &Tick, states: &[StateId]) -> bool {
    states.contains(&tick.before.state()) || states.contains(&tick.after.state())
}

fn sum_of<const N: usize>(amounts: [(bool, f64); N]) -> f64 {
    amounts.into_iter().filter(|&(applies, _)| applies).map(|(_, amount)| amount).sum()
}
