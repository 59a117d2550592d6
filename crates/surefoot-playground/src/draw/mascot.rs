//! The character that is drawn when no sprite is given: a young mountain goat in a scarf.

use eframe::egui::Color32;
use surefoot::{Character, Controller, Event, StateId, Vec2, vec2};

use super::canvas::{Canvas, Frame, ease};
use super::pose::Pose;
use super::theme::*;

/// The height of the figure in its own units.
const HEIGHT: f64 = 24.0;
const SHADED_FUR: Color32 = rgb(0xdccbc0);
const HORN: Color32 = rgb(0xe0a04f);
const HOOF: Color32 = rgb(0x6b4a4a);
const BLUSH: Color32 = rgb(0xffb3a7);

/// What eases from frame to frame. None of it touches the simulation.
pub struct Mascot {
    pose: Pose,
    up: Vec2,
    stride: f64,
    /// Above 0 it is tall and thin, below 0 squat.
    stretch: f64,
    stretch_speed: f64,
    /// The way that the scarf and the ears trail, in its own axes.
    trail: Vec2,
    spin: f64,
}

impl Default for Mascot {
    fn default() -> Self {
        Self {
            pose: Pose::of(StateId::IDLE, 0.0, 0.0),
            up: Vec2::Y,
            stride: 0.0,
            stretch: 0.0,
            stretch_speed: 0.0,
            trail: -Vec2::Y,
            spin: 0.0,
        }
    }
}

/// A thick line with round ends: from, to, radius and colour.
type Part = (Vec2, Vec2, f64, Color32);

impl Mascot {
    pub fn react(&mut self, event: &Event, scale: f64) {
        match event {
            Event::Jumped(_) => self.stretch = 0.25,
            Event::Launched(_) => self.stretch = 0.35,
            Event::Dashed(way) => self.stretch = 0.45 * way.dot(self.up).abs() - 0.22,
            Event::Landed(contact) => self.stretch = -(contact.speed / scale / 1100.0).min(0.35),
            Event::HeadBump(_) => self.stretch = -0.15,
            _ => {}
        }
    }

    pub fn advance(
        &mut self,
        controller: &Controller,
        character: &Character,
        time: f64,
        seconds: f64,
    ) {
        let scale = Self::scale(controller);
        let (own, up) = (character.own_velocity() / scale, character.up());
        let velocity = vec2(own.dot(up.right()) * f64::from(character.facing()), own.dot(up));
        self.stride += (velocity.length() * 0.15).min(34.0) * seconds;
        self.spin += (velocity.length() * 5.0).clamp(900.0, 1700.0) * seconds;
        let state = match controller.machine().base_state(character.state()) {
            _ if character.is_pushing() => StateId::PUSH,
            StateId::RUN if velocity.x > 230.0 => StateId::SPRINT,
            StateId::LAND if velocity.x > 40.0 => StateId::RUN,
            state => state,
        };
        self.pose = self.pose.toward(Pose::of(state, self.stride, time), ease(38.0, seconds));
        self.up = Vec2::from_degrees(
            self.up.degrees()
                + self.up.cross(up).atan2(self.up.dot(up)).to_degrees() * ease(40.0, seconds),
        );
        let trail = (vec2(-45.0, -60.0) - velocity).normalize_or_zero();
        self.trail = self.trail.lerp(trail, ease(12.0, seconds));
        // A spring, in steps short enough to be stable.
        for _ in 0..4 {
            let step = seconds.min(0.1) / 4.0;
            self.stretch_speed -= (self.stretch * 330.0 + self.stretch_speed * 19.0) * step;
            self.stretch += self.stretch_speed * step;
        }
    }

    pub fn scale(controller: &Controller) -> f64 {
        controller.tuning().body.stand.y / HEIGHT
    }

    pub fn draw(
        &self,
        canvas: &Canvas,
        controller: &Controller,
        character: &Character,
        feet: Vec2,
    ) {
        let (scale, state) = (Self::scale(controller), character.state());
        let mut frame = Frame::new(feet, self.up, scale);
        frame.x = frame.x * f64::from(character.facing()) / (1.0 + self.stretch);
        frame.y *= 1.0 + self.stretch;
        let rolls = matches!(state, StateId::ROLL | StateId::SPIN_DASH);
        frame = if rolls {
            frame.turned(vec2(0.0, 8.0), -self.spin)
        } else {
            frame.turned(vec2(0.0, 9.0), -self.pose.tilt)
        };
        if state == StateId::GLIDE {
            let seconds = f64::from(character.state_ticks()) / f64::from(controller.tick_rate());
            self.canopy(canvas, frame, 0.3 + 0.7 * ease(22.0, seconds));
        }
        // The scarf shows whether a dash is left.
        let spent = character.memory().dashes_used >= controller.tuning_of(character).dash.charges;
        let parts = self.parts(if spent { SKY_BLUE } else { RED }, canvas.time);
        for &(from, to, radius, _) in &parts {
            canvas.convex(frame.capsule(from, to, radius + 0.75), INK);
        }
        for &(from, to, radius, colour) in parts.iter().chain(&self.face(state, canvas.time)) {
            canvas.convex(frame.capsule(from, to, radius), colour);
        }
    }

    /// From back to front.
    fn parts(&self, scarf: Color32, time: f64) -> Vec<Part> {
        let Pose { hip, head, hands, feet, .. } = self.pose;
        let (neck, mut parts) = (self.pose.neck(), Vec::new());
        let chest = hip.lerp(neck, 0.6);
        let limb = |from: Vec2, to: Vec2, fur| [(from, to, 1.35, fur), (to, to, 1.4, HOOF)];

        let mut knot = neck + vec2(-2.5, 0.0);
        for link in (0..4).map(f64::from) {
            let flutter = (time * 13.0 - link * 1.3).sin() * 0.45 * self.trail.x.abs().powi(2);
            let next = knot + (self.trail + self.trail.right() * flutter) * 2.3;
            parts.push((knot, next, 1.3, scarf));
            knot = next;
        }
        parts.extend(limb(chest + vec2(1.5, 0.5), hands[0], SHADED_FUR));
        parts.extend(limb(hip + vec2(1.5, -1.5), feet[0], SHADED_FUR));
        parts.push((hip + vec2(-3.5, 0.0), hip + vec2(-5.2, 1.4), 1.1, CREAM));
        parts.push((hip, chest, 3.9, CREAM));
        parts.extend(limb(hip + vec2(-1.3, -1.5), feet[1], CREAM));
        parts.push((neck + vec2(-2.8, 0.0), neck + vec2(2.8, -0.2), 1.6, scarf));
        for (shift, colour) in [(2.4, darker(HORN, 0.2)), (-1.0, HORN)] {
            let horn = [(0.4, 3.6), (-0.2, 6.2), (-1.9, 7.6), (-3.6, 7.5)];
            let at = |joint: usize| head + Vec2::from(horn[joint]) + Vec2::X * shift;
            let radius = |joint: usize| 1.35 - 0.33 * joint as f64;
            parts.extend((0..3).map(|joint| (at(joint), at(joint + 1), radius(joint), colour)));
        }
        let ear = head + vec2(-4.2, 1.6);
        parts.push((ear, ear + vec2(-2.2, 0.0) + self.trail * 1.8, 1.4, SHADED_FUR));
        parts.push((head + vec2(3.4, -4.0), head + vec2(3.0, -5.4), 0.9, CREAM));
        parts.push((head + vec2(-0.6, 0.0), head + vec2(0.6, 0.0), 4.8, CREAM));
        parts.push((head + vec2(2.0, -1.7), head + vec2(4.2, -1.7), 2.5, CREAM));
        parts.extend(limb(chest + vec2(-1.0, 0.0), hands[1], SHADED_FUR));
        parts
    }

    fn face(&self, state: StateId, time: f64) -> Vec<Part> {
        let at = |x, y| self.pose.head + vec2(x, y);
        let strains = matches!(state, StateId::DASH | StateId::PUSH | StateId::HURT);
        let mut parts = vec![
            (at(-1.2, -1.9), at(-0.4, -1.9), 1.0, BLUSH),
            (at(5.2, -0.9), at(5.8, -0.9), 0.65, HOOF),
            (at(3.4, -2.7), at(4.8, -2.8), 0.25, HOOF),
        ];
        for x in [0.6, 3.5] {
            if strains || time % 3.3 > 3.17 {
                parts.push((at(x - 0.6, 0.8), at(x + 0.6, 0.6), 0.4, INK));
            } else {
                parts.push((at(x, 0.3), at(x, 1.4), 0.8, INK));
                parts.push((at(x + 0.2, 1.5), at(x + 0.2, 1.5), 0.3, Color32::WHITE));
            }
        }
        parts
    }

    fn canopy(&self, canvas: &Canvas, frame: Frame, open: f64) {
        let frame = frame.turned(self.pose.head, (canvas.time * 2.2).sin() * 4.0);
        let rim = |across: f64| vec2(across * 17.0 * open, 33.0);
        let rib = |across: f64, up: f64| {
            let (height, width) = (up * std::f64::consts::FRAC_PI_2).sin_cos();
            frame.at(vec2(rim(across).x * width, 33.0 + height * 11.0))
        };
        let cord = canvas.stroke(0.4 * frame.y.length(), CREAM);
        for (across, hand) in [(-1.0, 1), (-0.4, 1), (0.4, 0), (1.0, 0)] {
            canvas.path([frame.at(rim(across)), frame.at(self.pose.hands[hand])], cord);
        }
        let dome = |width: f64| {
            let up = (0..8).map(move |step| rib(-width, f64::from(step) / 8.0));
            up.chain((0..=8).rev().map(move |step| rib(width, f64::from(step) / 8.0)))
        };
        canvas.outline(dome(1.0), canvas.stroke(1.4 * frame.y.length(), INK));
        for (width, colour) in [(1.0, RED), (0.62, CREAM), (0.22, RED)] {
            canvas.convex(dome(width), colour);
        }
    }
}
