//! The ground slide: `down` while running, to pass under a low roof at speed.

use super::prelude::*;

group! {
    /// The ground slide. It has the crouching body, and goes on while there is no room to stand.
    slide: Slide {
        /// Its speed. A faster run keeps its own.
        speed: f64 = 180.0, Speed SPEED;
        /// How long it lasts in the open.
        time: f64 = 0.5, Time TIME;
        /// The least running speed at which `down` starts one.
        min_speed: f64 = 80.0, Speed SPEED;
    }
}

impl StateId {
    /// Sliding along the ground.
    pub const SLIDE: Self = Self(23);
}

/// Runs while `down` is still held from the latest slide, which then starts no other.
const SPENT: Slot<u16> = Slot::at(14);

pub(super) struct Description;

impl<X: 'static> Move<X> for Description {
    fn name(&self) -> &'static str {
        "slide"
    }

    fn abilities(&self) -> Abilities {
        Abilities::SLIDE
    }

    fn install(&mut self, machine: &mut Machine<X>) -> Result<(), Error> {
        machine.reserve(SPENT.bytes());
        machine.put_state(S::SLIDE, Sliding);
        #[rustfmt::skip]
        machine.add_rows([
            (284, Row::new(S::SLIDE, S::SLIDE, "still sliding", goes_on).needing(Abilities::SLIDE)),
            (285, Row::new(S::RUN | S::SPRINT | S::LAND, S::SLIDE, "down held while running", starts).needing(Abilities::SLIDE).cued(Cues::DUCKING)),
            (391, Row::new(S::SLIDE, S::SLIDE, "launched along the ground", is_boosted).needing(Abilities::SLIDE).again().after_move()),
        ]);
        Ok(())
    }

    fn upkeep(&self, cx: &mut Context<X>) {
        if cx.digital_direction().y < 0.0 && (cx.recall(SPENT) > 0 || cx.state() == S::SLIDE) {
            cx.remember(SPENT, 2);
        }
    }

    fn widen(&self, at: &Situation<X>, envelope: &mut Envelope) {
        envelope.allow_speed(at.keys::<Slide>().speed);
    }

    fn offer_inputs(&self, at: &Situation<X>, offer: &mut dyn FnMut(Input)) {
        if at.character.is_grounded() {
            offer_each_way(Buttons::DOWN, offer);
        }
    }

    fn search_key(&self, at: &Situation<X>) -> u64 {
        let hero = at.character;
        let age = hero.state_ticks().min(at.ticks(at.keys::<Slide>().time));
        let age = if hero.state() == S::SLIDE { age } else { 0 };
        packed([at.band(age, [0.25, 0.2, 0.1, 0.05, 0.0]), (hero.memory().get(SPENT) > 1).into()])
    }

    fn run_up(&self, _: &Situation<X>) -> Option<Script> {
        Some([Input::new(Buttons::RIGHT | Buttons::DOWN)].into_iter().collect())
    }
}

struct Sliding;

impl<X> State<X> for Sliding {
    fn name(&self) -> &'static str {
        "slide"
    }

    fn posture(&self) -> Posture {
        Posture::Crouch
    }

    fn variant_of(&self) -> Option<StateId> {
        Some(S::CROUCH_MOVE)
    }

    fn enter(&self, cx: &mut Context<X>) {
        cx.face(cx.velocity().x);
        cx.memory_mut().scratch.x = cx.velocity().x.abs();
    }

    fn execute(&self, cx: &mut Context<X>) {
        let keys = cx.keys::<Slide>();
        if cx.has_lasted(keys.time) {
            // Only a roof keeps it going, and the way out may be the way back.
            cx.face(cx.held_side());
        }
        let speed = cx.facing() * max(keys.speed, cx.memory().scratch.x);
        cx.set_velocity((speed, 0.0));
        if !cx.has_lasted(keys.time) {
            cx.nudge((speed * extra_time(cx, keys.time), 0.0));
        }
    }
}

fn starts<X>(cx: &Context<X>) -> bool {
    cx.digital_direction().y < 0.0
        && cx.recall(SPENT) == 0
        && !cx.is_at_wall()
        && cx.held_side() * cx.velocity().x >= 0.0
        && is_fast(cx)
}

fn is_boosted<X>(cx: &Context<X>) -> bool {
    cx.was_launched() && cx.is_grounded() && is_fast(cx)
}

fn is_fast<X>(cx: &Context<X>) -> bool {
    cx.velocity().x != 0.0 && cx.velocity().x.abs() >= cx.keys::<Slide>().min_speed
}

fn goes_on<X>(cx: &Context<X>) -> bool {
    let is_over = cx.has_lasted(cx.keys::<Slide>().time) && cx.has_room_for(Posture::Stand);
    !is_over && !cx.is_finished() && !cx.is_at_wall()
}
