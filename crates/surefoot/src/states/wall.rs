//! Grabbing, climbing and sliding down walls. In these states the character faces the wall.

use super::{intended_side, may_catch, window};
use crate::machine::math::{max, min};
use crate::machine::{Context, Posture, State, StateId, States};
use crate::{Buttons, Vec2, vec2};

/// Holding still, or climbing.
pub(super) struct Hold {
    pub climbs: bool,
}

impl<X> State<X> for Hold {
    fn name(&self) -> &'static str {
        if self.climbs { "wall_climb" } else { "wall_grab" }
    }

    fn posture(&self) -> Posture {
        Posture::Wall
    }

    fn enter(&self, cx: &mut Context<X>) {
        if !States::WALL.contains(cx.previous_state()) {
            cx.face(intended_side(cx));
        }
        cx.memory_mut().end_jump();
    }

    fn execute(&self, cx: &mut Context<X>) {
        let (keys, side) = (&cx.tuning().wall, cx.facing());
        let (speed, drain) = match cx.digital_direction().y {
            1.0 if self.climbs => (keys.climb_speed, keys.climb_drain),
            -1.0 if self.climbs => (-keys.descend_speed, keys.descend_drain),
            _ => (0.0, 1.0),
        };
        cx.memory_mut().stamina_used += (drain * cx.dt()) as f32;
        let wall = cx.wall(side);
        let along = wall.map_or(Vec2::Y, |wall| cx.to_local(wall.contact.normal).right() * side);
        let velocity = if along.y > 0.5 { along } else { Vec2::Y } * speed;
        // It climbs only as far as the wall goes.
        let within = speed == 0.0 || cx.wall_after(side, velocity * cx.dt()).is_some();
        cx.set_velocity(if within { velocity } else { Vec2::ZERO });
        hug(cx, 0.0);
    }
}

pub(super) struct Slide;

impl<X> State<X> for Slide {
    fn name(&self) -> &'static str {
        "wall_slide"
    }

    fn posture(&self) -> Posture {
        Posture::Wall
    }

    fn enter(&self, cx: &mut Context<X>) {
        cx.face(intended_side(cx));
        cx.memory_mut().end_jump();
    }

    fn execute(&self, cx: &mut Context<X>) {
        let (keys, free_fall) = (&cx.tuning().wall, cx.tuning().air.max_fall_speed);
        let slid = f64::from(cx.memory().slid) * cx.dt();
        let worn =
            if keys.slide_fade_time > 0.0 { min(slid / keys.slide_fade_time, 1.0) } else { 0.0 };
        let cap = keys.slide_speed + max(free_fall - keys.slide_speed, 0.0) * worn;
        let excess = -cx.velocity().y - cap;
        cx.memory_mut().slid = cx.memory().slid.saturating_add(1);
        cx.set_velocity((0.0, cx.velocity().y));
        if excess > 0.0 {
            let kept = if keys.slide_ease_time > 0.0 {
                libm::exp(-3.0 * cx.dt() / keys.slide_ease_time)
            } else {
                0.0
            };
            cx.set_velocity(vec2(0.0, -cap - excess * kept));
        } else {
            cx.fall_by(1.0, cap);
        }
        // Leaning in keeps it on a wall that overhangs.
        hug(cx, -cx.velocity().y * cx.dt());
    }
}

/// Closes the gap to the wall, presses into it by `lean`, and moves with it.
fn hug<X>(cx: &mut Context<X>, lean: f64) {
    // A narrower body than the one that found the wall has that much farther to go.
    let (side, reach) = (cx.facing(), cx.tuning().probe.wall_reach + cx.tuning().body.stand.x);
    if let Some(wall) = cx.sweep((side * reach, 0.0)) {
        let overhang = max(-cx.to_local(wall.contact.normal).y, 0.0);
        cx.nudge((side * (wall.distance + 2.0 * lean * overhang), 0.0));
    }
    cx.hold_on(side);
    remember(cx);
}

/// Starts the wall's coyote time.
pub(super) fn remember<X>(cx: &mut Context<X>) {
    let (ticks, side) = (window(cx, cx.tuning().wall_jump.coyote_time), cx.facing() as i8);
    let memory = cx.memory_mut();
    if memory.wall_side != side {
        memory.regrab = 0;
    }
    (memory.wall_coyote, memory.wall_side) = (ticks, side);
}

pub(super) fn is_a_hold(state: StateId) -> bool {
    matches!(state, StateId::WALL_GRAB | StateId::WALL_CLIMB)
}

/// A new hold needs more stamina than keeping one.
pub(super) fn has_stamina<X>(cx: &Context<X>, holding: bool) -> bool {
    let keys = &cx.tuning().wall;
    keys.stamina == 0.0
        || keys.stamina - f64::from(cx.memory().stamina_used)
            > if holding { 0.0 } else { keys.min_stamina } + cx.dt() / 4.0
}

pub(super) fn grabs<X>(cx: &Context<X>) -> bool {
    if !cx.held(Buttons::GRAB) || cx.was_launched() {
        return false;
    }
    let side = if States::WALL.contains(cx.state()) { cx.facing() } else { intended_side(cx) };
    let walks_away = cx.is_grounded() && (cx.held_side() == -side || cx.to_local(cx.sky()).y < 0.7);
    let holding = is_a_hold(cx.state());
    let waits = !holding
        && !cx.tuning().wall.grab_rising
        && !cx.pressed(Buttons::GRAB)
        && cx.velocity().y > 0.0;
    !walks_away
        && !waits
        && may_catch(cx, side)
        && has_stamina(cx, holding)
        && cx.wall(side).is_some()
}

pub(super) fn climbs<X>(cx: &Context<X>) -> bool {
    let way = cx.digital_direction().y;
    (way > 0.0 || (way < 0.0 && !cx.is_grounded())) && grabs(cx)
}

pub(super) fn slides<X>(cx: &Context<X>) -> bool {
    // With no stamina left, `grab` alone slides.
    let spent = || States::WALL.contains(cx.state()) && cx.held(Buttons::GRAB);
    let falling = !cx.is_grounded() && (cx.velocity().y <= 0.0 && cx.memory().forced == 0);
    falling && (cx.held_side() != 0.0 || spent()) && cx.wall(intended_side(cx)).is_some()
}

/// The side of the wall that a wall jump would leave: the nearer one, or the one just left.
pub(super) fn to_jump_from<X>(cx: &Context<X>) -> Option<f64> {
    let distance = |side: f64| cx.wall(side).map(|wall| wall.distance);
    let behind = cx.tuning().wall_jump.both_sides.then(|| distance(-cx.facing())).flatten();
    match (distance(cx.facing()), behind) {
        (Some(ahead), Some(behind)) if behind < ahead - 0.01 => Some(-cx.facing()),
        (Some(_), _) => Some(cx.facing()),
        (None, Some(_)) => Some(-cx.facing()),
        (None, None) => (cx.memory().wall_coyote > 0 && cx.memory().wall_side != 0)
            .then(|| cx.memory().wall_side.into()),
    }
}
