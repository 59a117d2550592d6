//! Grabbing, climbing and sliding down walls. In these states the character faces the wall.

use super::prelude::*;
use super::wall_jump::WallJump;
use crate::tolerance::NEGLIGIBLE;
use crate::{Contact, Hit, Source};

group! {
    /// Grabbing, climbing and sliding down walls.
    wall: Wall {
        /// How far from vertical a surface may lean and still be a wall.
        max_tilt: f64 = 10.0, Angle 0.0..=45.0;
        /// The speed of climbing up.
        climb_speed: f64 = 60.0, Speed SPEED;
        /// The speed of climbing down.
        descend_speed: f64 = 60.0, Speed SPEED;
        /// The most speed of sliding.
        slide_speed: f64 = 60.0, Speed SPEED;
        /// The time for a faster fall to ease most of the way to the slide's speed. 0 is at once.
        slide_ease_time: f64 = 0.0, Time TIME;
        /// The slide speeds up to a free fall over this time, until the next jump or landing.
        /// 0 is never.
        slide_fade_time: f64 = 0.0, Time TIME;
        /// How long the character can hold still on walls between landings. 0 is for ever.
        stamina: f64 = 2.0, Time TIME;
        /// How many times faster climbing up uses stamina.
        climb_drain: f64 = 1.0, None FACTOR;
        /// How many times faster climbing down uses stamina.
        descend_drain: f64 = 1.0, None FACTOR;
        /// A new grab needs more stamina than this.
        min_stamina: f64 = 0.0, Time TIME;
        /// Whether `grab` that was held from before catches a wall while still going up. Otherwise
        /// it waits for the top of the jump.
        grab_rising: bool = true;
        /// Whether a jump while grabbing goes straight up, unless away from the wall is held.
        climb_jump: bool = false;
        /// The stamina that such a jump uses.
        climb_jump_cost: f64 = 0.5, Time TIME;
        /// Holding away this soon after such a jump makes it a wall jump, and gives the stamina back.
        refund_time: f64 = 0.0, Time TIME;
        /// After jumping or dropping off a wall, a ledge or a ladder, none is caught for this long.
        regrab_time: f64 = 0.2, Time TIME;
    }
}

impl StateId {
    /// Holding still on a wall.
    pub const WALL_GRAB: Self = Self(12);
    /// Climbing a wall.
    pub const WALL_CLIMB: Self = Self(13);
    /// Sliding down a wall.
    pub const WALL_SLIDE: Self = Self(14);
}

/// A jump from the wall on `SIDE` is still possible.
pub(super) const COYOTE: Slot<u16> = Slot::at(6);
/// What is on `SIDE` is not caught again, or no ladder if that is 0.
const REGRAB: Slot<u16> = Slot::at(10);
/// In seconds, since the ground.
pub(super) const STAMINA_USED: Slot<f32> = Slot::at(16);
/// How many ticks it has slid since its latest jump or landing.
const SLID: Slot<u16> = Slot::at(20);
/// The side of the wall that it was last on: 1, -1, or 0 for none.
pub(super) const SIDE: Slot<i8> = Slot::at(22);

/// In `SIDE`, for as long as `REGRAB` runs: nothing at all is caught.
const THROWN_DOWN: i8 = 2;

pub(super) struct Description;

impl<X: 'static> Move<X> for Description {
    fn name(&self) -> &'static str {
        "wall"
    }

    fn abilities(&self) -> Abilities {
        Abilities::WALL_GRAB
            | Abilities::WALL_CLIMB
            | Abilities::WALL_SLIDE
            | Abilities::WALL_JUMP
            | Abilities::LEDGE_HANG
    }

    fn install(&mut self, machine: &mut Machine<X>) -> Result<(), Error> {
        machine.reserve(
            COYOTE.bytes() | REGRAB.bytes() | STAMINA_USED.bytes() | SLID.bytes() | SIDE.bytes(),
        );
        machine.put_state(S::WALL_GRAB, Hold { climbs: false });
        machine.put_state(S::WALL_CLIMB, Hold { climbs: true });
        machine.put_state(S::WALL_SLIDE, Sliding);
        let from = free() | States::WALL;
        #[rustfmt::skip]
        machine.add_rows([
            (170, Row::new(from, S::WALL_CLIMB, "climbing", climbs).needing(Abilities::WALL_CLIMB).cued(Cues::GRAB)),
            (180, Row::new(from | S::ROLL, S::WALL_GRAB, "grab held", grabs).needing(Abilities::WALL_GRAB).cued(Cues::GRAB)),
            (255, Row::new(S::WALL_GRAB | S::WALL_CLIMB, S::FALL, "lost the wall", loses_hold).then(|cx| let_go(cx, cx.facing()))),
            (210, Row::new(from | S::ROLL, S::WALL_SLIDE, "pressing into a wall", slides).needing(Abilities::WALL_SLIDE).cued(Cues::AIRBORNE)),
        ]);
        Ok(())
    }

    fn upkeep(&self, cx: &mut Context<X>) {
        if cx.is_grounded() {
            cx.remember(COYOTE, 0);
            cx.remember(SLID, 0);
            cx.remember(STAMINA_USED, 0.0);
        }
    }

    fn on_event(&self, cx: &mut Context<X>, event: &Event) {
        if let Event::Jumped(kind) = event {
            cx.remember(COYOTE, 0);
            cx.remember(SLID, 0);
            if *kind != JumpKind::Wall
                && (States::WALL | S::LEDGE_HANG).contains(cx.previous_state())
            {
                let_go(cx, cx.recall(SIDE).into());
            }
        } else if let Event::Launched(Source { role: Role::Spring(way), .. }) = event {
            let_go(cx, 0.0);
            if way.dot(cx.gravity_up()) < -NEGLIGIBLE {
                cx.remember(SIDE, THROWN_DOWN);
            }
            cx.remember(COYOTE, 0);
            cx.remember(STAMINA_USED, 0.0);
        }
    }

    fn widen(&self, at: &Situation<X>, envelope: &mut Envelope) {
        envelope.allow_wall_takeoff(at.jump_rise());
        envelope.rise += at.rise_from(at.keys::<Wall>().climb_speed, 0.0);
    }

    fn offer_inputs(&self, at: &Situation<X>, offer: &mut dyn FnMut(Input)) {
        for side in at.walls.iter().filter(|_| at.can(Abilities::WALL_GRAB | Abilities::WALL_CLIMB))
        {
            let more = [Buttons::UP, Buttons::empty(), Buttons::DOWN, Buttons::JUMP];
            for more in &more[..if is_a_hold(at.character.state()) { 4 } else { 1 }] {
                offer((side | Buttons::GRAB | *more).into());
            }
        }
    }

    fn spent(&self, at: &Situation<X>) -> u8 {
        let (used, stamina) =
            (f64::from(at.character.memory().get(STAMINA_USED)), at.keys::<Wall>().stamina);
        if used > 0.0 && stamina > 0.0 {
            (1.0 + used / stamina * f64::from(2 + at.detail.min(4))) as u8
        } else {
            0
        }
    }

    fn gauges(&self, at: &Situation<X>, show: &mut dyn FnMut(&'static str, f64)) {
        show("stamina used (s)", at.character.memory().get(STAMINA_USED).into());
    }
}

impl<X> Character<X> {
    /// Gives back all stamina.
    pub fn refill_stamina(&mut self) {
        self.memory.set(STAMINA_USED, 0.0);
    }

    /// The seconds of stamina that it has used since the ground.
    pub fn stamina_used(&self) -> f64 {
        self.memory.get(STAMINA_USED).into()
    }
}

/// Holding still, or climbing.
struct Hold {
    climbs: bool,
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
        cx.hold_on(cx.facing());
    }

    fn execute(&self, cx: &mut Context<X>) {
        let (keys, side) = (cx.keys::<Wall>(), cx.facing());
        let (speed, drain) = match cx.digital_direction().y {
            1.0 if self.climbs => (keys.climb_speed, keys.climb_drain),
            -1.0 if self.climbs => (-keys.descend_speed, keys.descend_drain),
            _ => (0.0, 1.0),
        };
        tire(cx, drain * cx.dt());
        let wall = cx.wall(side);
        let along = wall.map_or(Vec2::Y, |wall| cx.to_local(wall.contact.normal).right() * side);
        let velocity = if along.y > 0.5 { along } else { Vec2::Y } * speed;
        // It climbs only as far as the wall goes.
        let within = speed == 0.0 || cx.wall_after(side, velocity * cx.dt()).is_some();
        cx.hold_on(side);
        cx.set_velocity(if within { velocity } else { Vec2::ZERO });
        hug(cx, 0.0);
    }
}

struct Sliding;

impl<X> State<X> for Sliding {
    fn name(&self) -> &'static str {
        "wall_slide"
    }

    fn posture(&self) -> Posture {
        Posture::Wall
    }

    fn enter(&self, cx: &mut Context<X>) {
        cx.face(intended_side(cx));
        cx.memory_mut().end_jump();
        cx.hold_on(cx.facing());
    }

    fn execute(&self, cx: &mut Context<X>) {
        let (keys, free_fall) = (cx.keys::<Wall>(), cx.keys::<Air>().max_fall_speed);
        let slid = f64::from(cx.recall(SLID)) * cx.dt();
        let worn =
            if keys.slide_fade_time > 0.0 { min(slid / keys.slide_fade_time, 1.0) } else { 0.0 };
        let cap = keys.slide_speed + max(free_fall - keys.slide_speed, 0.0) * worn;
        let excess = -cx.velocity().y - cap;
        cx.remember(SLID, cx.recall(SLID).saturating_add(1));
        cx.set_velocity((0.0, min(cx.velocity().y, 0.0)));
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
    let (side, reach) =
        (cx.facing(), cx.keys::<Probes>().wall_reach + cx.keys::<BodyShape>().stand.x);
    if let Some(wall) = cx.sweep((side * reach, 0.0)) {
        let overhang = max(-cx.to_local(wall.contact.normal).y, 0.0);
        cx.nudge((side * (wall.distance + 2.0 * lean * overhang), 0.0));
    }
    cx.hold_on(side);
    remember(cx);
}

pub(super) fn is_a_hold(state: StateId) -> bool {
    matches!(state, StateId::WALL_GRAB | StateId::WALL_CLIMB)
}

/// A new hold needs more stamina than keeping one.
pub(super) fn has_stamina<X>(cx: &Context<X>, holding: bool) -> bool {
    let keys = cx.keys::<Wall>();
    keys.stamina == 0.0
        || keys.stamina - f64::from(cx.recall(STAMINA_USED))
            > if holding { 0.0 } else { keys.min_stamina } + cx.dt() / 4.0
}

pub(super) fn grabs<X>(cx: &Context<X>) -> bool {
    // A crouching body finds walls that it would lose by standing up to them.
    let crouches = || (S::CROUCH_IDLE | S::CROUCH_MOVE).contains(cx.state());
    if !cx.held(Buttons::GRAB) || cx.was_launched() || crouches() {
        return false;
    }
    let side = if States::WALL.contains(cx.state()) { cx.facing() } else { intended_side(cx) };
    let walks_away =
        cx.is_grounded() && (cx.held_side() == -side || cx.to_local(cx.gravity_up()).y < 0.7);
    let holding = is_a_hold(cx.state());
    // What was held from before never cuts a launch short.
    let any_time = holding
        || (cx.keys::<Wall>().grab_rising && cx.state() != S::RISE)
        || cx.pressed(Buttons::GRAB)
        || cx.is_grounded();
    let is_time = |wall: Hit| any_time || cx.velocity_relative_to(&wall.contact).y <= 0.0;
    let is_sprung = !may_catch(cx, 0.0) && !cx.pressed(Buttons::GRAB);
    !walks_away
        && !is_sprung
        && may_catch(cx, side)
        && has_stamina(cx, holding)
        && cx.wall(side).is_some_and(is_time)
}

fn climbs<X>(cx: &Context<X>) -> bool {
    let way = cx.digital_direction().y;
    // Ground that sinks past the wall is followed down in one climb.
    let sinks = |ground: Contact| {
        let rise = |past: &Contact| cx.velocity_relative_to(past).dot(cx.to_local(ground.normal));
        cx.wall(cx.facing()).is_some_and(|wall| rise(&ground) > rise(&wall.contact) + NEGLIGIBLE)
    };
    way != 0.0 && grabs(cx) && (way > 0.0 || cx.ground().is_none_or(sinks))
}

/// It is not caught again at once, or a hold at the limit of reach would flicker.
fn loses_hold<X>(cx: &Context<X>) -> bool {
    cx.held(Buttons::GRAB) && !cx.is_grounded() && !cx.was_launched()
}

fn slides<X>(cx: &Context<X>) -> bool {
    if cx.is_grounded() {
        return false;
    }
    // With no stamina left, `grab` alone slides, at once even out of a climb.
    let was_holding = is_a_hold(cx.state());
    let is_spent = cx.held(Buttons::GRAB)
        && (States::WALL.contains(cx.state())
            || (cx.can(Abilities::WALL_GRAB) && !has_stamina(cx, false)));
    let any_time = was_holding && is_spent;
    let falls = |wall: Hit| any_time || cx.velocity_relative_to(&wall.contact).y <= 0.0;
    (cx.held_side() != 0.0 || is_spent)
        && (any_time || !cx.rises_past_walls())
        && !cx.is_steering_forced()
        && !cx.was_launched()
        && !is_thrown_down(cx)
        && cx.wall(intended_side(cx)).is_some_and(falls)
}

/// Starts the wall's coyote time.
pub(super) fn remember<X>(cx: &mut Context<X>) {
    if is_thrown_down(cx) {
        return;
    }
    if f64::from(cx.recall(SIDE)) != cx.facing() {
        cx.remember(REGRAB, 0);
    }
    cx.remember(COYOTE, window(cx, cx.keys::<WallJump>().coyote_time));
    cx.remember(SIDE, cx.facing() as i8);
}

pub(super) fn tire<X>(cx: &mut Context<X>, seconds: f64) {
    cx.remember(STAMINA_USED, cx.recall(STAMINA_USED) + seconds as f32);
}

/// Keeps the character from catching what it has just let go of: the wall on `side`, or with 0 a ladder.
pub(super) fn let_go<X>(cx: &mut Context<X>, side: f64) {
    cx.remember(REGRAB, cx.ticks(cx.keys::<Wall>().regrab_time));
    cx.remember(SIDE, side as i8);
}

pub(super) fn may_catch<X>(cx: &Context<X>, side: f64) -> bool {
    cx.recall(REGRAB) == 0 || (f64::from(cx.recall(SIDE)) != side && !is_thrown_down(cx))
}

/// A spring's throw downward looks like a fall, which any wall or ledge would end.
fn is_thrown_down<X>(cx: &Context<X>) -> bool {
    cx.recall(REGRAB) > 0 && cx.recall(SIDE) == THROWN_DOWN
}
