//! A hazard that the body crosses is reported. The path within a tick is not known, so only a
//! touch that any likely path would have made is held against the character.

use surefoot::{Body, Event, JumpKind, Role, Vec2, vec2};

use super::require;
use super::tick::{Thing, Tick, grown};

/// An overlap of less than this, in pixels, may be a graze.
const GRAZE: f64 = 0.05;
/// A gap of less than this, in pixels, is a touch.
const TOUCH: f64 = 1e-4;
/// Spikes spare a movement within 81° of their way. The rest is a margin.
const SPARED_DEGREES: f64 = 83.0;
/// They do not spare walking on ground that faces within 53° of their way.
const GROUND_DEGREES: f64 = 50.0;

#[derive(Default)]
pub struct Hazards {
    /// A hazard was reported, and the body may not have left it since.
    reported: bool,
}

impl Hazards {
    pub fn check(&mut self, tick: &Tick, near: &[&Thing]) -> Result<(), &'static str> {
        let harmful = || {
            near.iter().filter(|thing| {
                thing.object.hurts || matches!(thing.object.role, Role::Hazard | Role::Spikes(_))
            })
        };
        self.reported = tick.reports(|event| matches!(event, Event::Hazard(_)))
            || (self.reported && (tick.disturbed || harmful().next().is_some()));
        if self.reported || tick.disturbed {
            return Ok(());
        }
        harmful().try_for_each(|thing| match thing.object.role {
            Role::Hazard => require(!crosses(tick, thing), "unharmed in a hazard"),
            Role::Spikes(way) => require(
                may_be_spared(tick, thing, way.normalize_or_zero()) || !crosses(tick, thing),
                "unharmed in spikes",
            ),
            _ => {
                require(!touches(tick, thing), "unharmed by touching a solid that hurts")?;
                require(!kicks_off(tick, thing, near), "unharmed by kicking off a wall that hurts")
            }
        })
    }
}

/// The places that `body` passed on a straight way to where it is, as `thing` saw them.
fn passed(tick: &Tick, thing: &Thing, body: Body) -> impl Iterator<Item = Body> {
    let way = tick.step() - thing.step;
    let count = if tick.is_rigid() { way.length().ceil() as u32 } else { 0 };
    (1..count).map(move |place| body.shifted(way * (-f64::from(place) / f64::from(count))))
}

fn crosses(tick: &Tick, zone: &Thing) -> bool {
    let hurt_box = tick.session.controller.hurt_box(tick.after);
    let inner = |margin: f64| grown(hurt_box, vec2(-margin, -margin));
    // A collision, a snap or being carried bends the path by at most this much.
    let own_step = tick.after.own_velocity() * tick.seconds();
    let bend = GRAZE + tick.step().distance(own_step) + zone.step.length();
    let has_a_core = 2.0 * bend < hurt_box.size.x.min(hurt_box.size.y);
    zone.overlaps(inner(GRAZE))
        || (has_a_core && passed(tick, zone, inner(bend)).any(|body| zone.overlaps(body)))
}

fn may_be_spared(tick: &Tick, spikes: &Thing, way: Vec2) -> bool {
    let movement = tick.step() - spikes.step;
    let heading = movement.normalize_or_zero();
    let within = |other: Vec2, degrees: f64| other.dot(way) > degrees.to_radians().cos();
    let walks = [tick.before, tick.after].iter().all(|hero| {
        hero.ground_normal()
            .is_some_and(|it| within(it, GROUND_DEGREES) && it.dot(heading).abs() < 0.01)
    });
    // The feet of a body that turns or stretches do not move as its middle does.
    !tick.is_rigid() || (movement.length() > 1e-9 && within(heading, SPARED_DEGREES) && !walks)
}

fn touches(tick: &Tick, solid: &Thing) -> bool {
    // Corners are left out: two that only meet touch no face.
    let ends = grown(tick.body, vec2(-GRAZE, TOUCH));
    let sides = grown(tick.body, vec2(TOUCH, -GRAZE));
    let slid = tick.before.ground_normal().is_some_and(|normal| {
        tick.after.ground_normal() == Some(normal)
            && normal.dot(tick.step() - solid.step).abs() < 1e-9
    });
    solid.overlaps(ends)
        || solid.overlaps(sides)
        || (slid && passed(tick, solid, ends).any(|body| solid.overlaps(body)))
}

/// Whether there was a wall jump, and no other wall to make it from.
fn kicks_off(tick: &Tick, wall: &Thing, near: &[&Thing]) -> bool {
    let reach = tick.tuning().probe.wall_reach;
    let was_within = |thing: &Thing, margin: Vec2| {
        thing.overlaps(grown(tick.last_body, margin).shifted(thing.step))
    };
    let is_another = |thing: &&&Thing| thing.object.role.is_solid() && !thing.object.hurts;
    let step = wall.step.length();
    tick.reports(|event| *event == Event::Jumped(JumpKind::Wall))
        && was_within(wall, vec2(reach - step - GRAZE, -tick.last_body.size.y))
        && !near
            .iter()
            .filter(is_another)
            .any(|it| was_within(it, vec2(reach + step + 1.0, -GRAZE)))
}
