//! What the checks of behaviour see: the character before and after a tick, and the objects.

use surefoot::{Body, Character, Event, Handle, Object, Rect, Report, Tuning, Vec2, World};

use crate::case::Session;
use crate::geometry::Outline;

pub struct Tick<'a> {
    pub session: &'a Session,
    pub report: &'a Report,
    pub before: &'a Character,
    pub after: &'a Character,
    pub last_body: Body,
    pub body: Body,
    /// The game did something, or the body is being placed or freed.
    pub disturbed: bool,
    /// Nothing outside this can have had a part in the tick.
    pub surroundings: Rect,
}

impl<'a> Tick<'a> {
    pub fn new(
        session: &'a Session,
        before: &'a Character,
        report: &'a Report,
        disturbed: bool,
    ) -> Self {
        let after = &session.hero;
        let [last_body, body] = [before, after].map(|hero| session.controller.body(hero));
        let speed = before.velocity().length().max(after.velocity().length());
        let probe = &session.controller.tuning().probe;
        let reach = speed / f64::from(session.controller.tick_rate()) + probe.wall_reach + 2.0;
        let surroundings = last_body.bounds().union(body.bounds()).grown(reach);
        Self { session, report, before, after, last_body, body, disturbed, surroundings }
    }

    /// Counted from 1.
    pub fn number(&self) -> u64 {
        self.session.world.tick()
    }

    pub fn seconds(&self) -> f64 {
        1.0 / f64::from(self.session.controller.tick_rate())
    }

    pub fn ticks_in(&self, seconds: f64) -> u64 {
        (seconds / self.seconds()).round() as u64
    }

    pub fn tuning(&self) -> &Tuning {
        self.session.controller.tuning()
    }

    /// How far the feet moved.
    pub fn step(&self) -> Vec2 {
        self.body.feet - self.last_body.feet
    }

    /// Whether the body kept its size and did not turn.
    pub fn is_rigid(&self) -> bool {
        self.body.size == self.last_body.size && self.body.up == self.last_body.up
    }

    pub fn reports(&self, wanted: impl Fn(&Event) -> bool) -> bool {
        self.report.events().iter().any(wanted)
    }
}

/// An object of the case, which may travel but does not spin.
pub struct Thing<'a> {
    pub object: &'a Object,
    pub handle: Handle,
    /// How far it moved in this tick, and in the tick before.
    pub step: Vec2,
    pub last_step: Vec2,
    offset: Vec2,
    /// These two are where it started.
    outline: Outline,
    bounds: Rect,
}

impl<'a> Thing<'a> {
    pub fn new(object: &'a Object, handle: Handle) -> Self {
        let shape = &object.shape;
        let outline = Outline { points: shape.points().to_vec(), closed: shape.is_closed() };
        let [step, last_step, offset] = [Vec2::ZERO; 3];
        Self { object, handle, step, last_step, offset, outline, bounds: shape.bounds() }
    }

    pub fn follow(&mut self, world: &World) {
        if self.object.moves() {
            let offset = world.pose(self.handle).map_or(self.offset, |pose| pose.offset);
            (self.last_step, self.step, self.offset) = (self.step, offset - self.offset, offset);
        }
    }

    pub fn is_near(&self, tick: &Tick) -> bool {
        let Rect { min, max } = self.bounds.grown(self.step.x.abs() + self.step.y.abs());
        tick.surroundings.touches(Rect { min: min + self.offset, max: max + self.offset })
    }

    pub fn is_slanted(&self) -> bool {
        self.outline.sides().any(|(a, b)| a.x != b.x && a.y != b.y)
    }

    /// Whether it overlaps `body` at the end of the tick.
    pub fn overlaps(&self, body: Body) -> bool {
        let body = body.shifted(-self.offset);
        self.bounds.touches(body.bounds()) && self.outline.intrudes_on(&body.corners())
    }
}

/// The box with `margin` added at each side and at each end. A negative margin shrinks it, at most
/// to a sliver through its middle.
pub fn grown(body: Body, margin: Vec2) -> Body {
    let mut grown = body;
    grown.size.x = (body.size.x + 2.0 * margin.x).max(1e-6);
    grown.size.y = (body.size.y + 2.0 * margin.y).max(1e-6);
    grown.shifted(body.centre() - grown.centre())
}
