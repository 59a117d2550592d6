//! A platformer camera with a dead zone, look-ahead, platform snapping and room bounds. It only
//! computes the rectangle of the world to show; drawing is left to the game.
//!
//! ```
#![doc = scene!()]
//! use surefoot::camera::{Camera, Subject};
//!
//! let mut camera = Camera::new((64.0, 36.0));
//! for _ in 0..30 {
//!     controller.tick(&mut world, &mut hero, Buttons::RIGHT);
//!     camera.follow(&Subject::of(&controller, &world, &hero), 1.0 / 60.0);
//! }
//! let view = camera.view_at(1.0);
//! assert!(view.contains(hero.position()));
//! assert!(view.max.x <= 128.0); // the end of the level
//! # Ok::<(), surefoot::Error>(())
//! ```

use serde::{Deserialize, Serialize};

use crate::character::Status;
use crate::math::{clamp, max};
use crate::stored::FAR;
use crate::{Character, Controller, Rect, Vec2, World, vec2};

/// How a [`Camera`] frames its subject. Lengths are fractions of the view's width and height, so
/// one framing suits any zoom. Times are in seconds, and 0 means at once.
///
/// ```
/// use surefoot::camera::{Camera, Subject};
///
/// let mut camera = Camera::new((320.0, 180.0));
/// camera.framing.look_ahead.x = 0.0;
/// camera.framing.offset.x = 0.25; // a quarter of the view's width
/// camera.cut_to(&Subject::at((0.0, 0.0)));
/// assert_eq!(camera.view_at(1.0).centre().x, 80.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Framing {
    /// The offset from a resting subject to the centre of the view.
    pub offset: Vec2,
    /// The subject moves within this box, around its resting place, without moving the view.
    pub dead_zone: Rect,
    /// Platform snapping: the time in which the view settles on the height at which the subject
    /// stands. With `None`, only the dead zone moves it up and down.
    pub snap_time: Option<f64>,
    /// The view leads by this many seconds of the subject's speed: sideways, and down in a fall
    /// that has left the dead zone.
    pub look_ahead: Vec2,
    /// The longest lead.
    pub max_look_ahead: Vec2,
    /// The time in which the lead builds up.
    pub look_ahead_time: f64,
    /// Smoothing: the time by which the view trails its target position.
    pub lag_time: f64,
    /// The length of the slide from one room to the next.
    pub room_time: f64,
    /// The view rises out of the top of a room to show this much above the subject. With `None`,
    /// it stays inside.
    pub headroom: Option<f64>,
}

impl Default for Framing {
    fn default() -> Self {
        Self {
            offset: vec2(0.0, 0.13),
            dead_zone: Rect::new((-0.02, -0.055), (0.02, 0.225)),
            snap_time: Some(0.11),
            look_ahead: vec2(0.55, 0.45),
            max_look_ahead: vec2(0.375, 0.6),
            look_ahead_time: 0.4,
            lag_time: 0.14,
            room_time: 0.45,
            headroom: None,
        }
    }
}

/// What a [`Camera`] follows.
///
/// ```
#[doc = scene!()]
/// let mut subject = camera::Subject::of(&controller, &world, &hero);
/// subject.room = Some(Rect::new((0.0, 0.0), (64.0, 48.0))); // a boss's arena
///
/// let mut camera = camera::Camera::new((64.0, 48.0));
/// camera.cut_to(&subject);
/// assert_eq!(Some(camera.view_at(1.0)), subject.room);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Subject {
    /// The point to keep in view.
    pub centre: Vec2,
    /// In px/s.
    pub velocity: Vec2,
    /// Whether it stands on something.
    pub is_grounded: bool,
    /// Whether it has just been put here, so that the camera should cut.
    pub has_teleported: bool,
    /// The view stays inside this. A room that is smaller than the view is centred.
    pub room: Option<Rect>,
}

impl Subject {
    /// A point at rest, in no room.
    pub fn at(centre: impl Into<Vec2>) -> Self {
        Self { centre: centre.into(), ..Self::default() }
    }

    /// A character, in the room that holds it or else the nearest. Crouching does not move it.
    pub fn of<X>(controller: &Controller<X>, world: &World, character: &Character<X>) -> Self {
        let centre = character.position() + character.up() * controller.tuning().body.stand.y / 2.0;
        let gap = |room: &&Rect| nearest_in(**room, centre).distance(centre);
        let nearest = || world.rooms().iter().min_by(|one, other| gap(one).total_cmp(&gap(other)));
        Self {
            centre,
            velocity: character.velocity(),
            is_grounded: character.is_grounded(),
            has_teleported: character.status.contains(Status::TELEPORTED)
                || character.status.contains(Status::RESPAWNED),
            room: world.room_at(centre).map(|room| &world.rooms()[room]).or_else(nearest).copied(),
        }
    }
}

/// Follows a [`Subject`]. The [module](self) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    /// It can be changed at any time.
    pub framing: Framing,
    size: Vec2,
    /// The middle of the view, after the previous call to `follow` and after the latest.
    centres: [Vec2; 2],
    /// Where the subject was last. The first call to `follow` has none, and cuts.
    seen: Option<Vec2>,
    room: Option<Rect>,
    /// The place of the dead zone.
    anchor: Vec2,
    lead: Vec2,
    /// From the aim to the middle of the view, but for a slide.
    lag: Vec2,
    aim: Vec2,
    /// How far the view was from its place in the new room, and the seconds of the slide that are left.
    slide: (Vec2, f64),
}

impl Camera {
    /// A camera that shows `size` pixels of the world, with the default framing.
    pub fn new(size: impl Into<Vec2>) -> Self {
        let mut camera = Self {
            framing: Framing::default(),
            size: Vec2::ZERO,
            centres: [Vec2::ZERO; 2],
            seen: None,
            room: None,
            anchor: Vec2::ZERO,
            lead: Vec2::ZERO,
            lag: Vec2::ZERO,
            aim: Vec2::ZERO,
            slide: (Vec2::ZERO, 0.0),
        };
        camera.resize(size);
        camera
    }

    /// Changes how much is shown, and cuts if that differs. A size that is NaN is ignored.
    pub fn resize(&mut self, size: impl Into<Vec2>) {
        let size = size.into();
        let wanted = vec2(size.x.abs(), size.y.abs());
        if wanted.within(FAR) && wanted != self.size {
            self.size = wanted;
            if let Some(centre) = self.seen {
                self.cut_to(&Subject { room: self.room, ..Subject::at(centre) });
            }
        }
    }

    /// The rectangle to show, interpolated by `alpha` from the previous [`follow`](Self::follow)
    /// (0) to the latest (1).
    pub fn view_at(&self, alpha: f64) -> Rect {
        let centre = self.centres[0].lerp(self.centres[1], alpha);
        Rect::new(centre - self.size / 2.0, centre + self.size / 2.0)
    }

    /// Whether it is sliding from one room to the next. Some games pause for that.
    pub fn is_changing_room(&self) -> bool {
        self.slide.1 > 0.0
    }

    /// Snaps to the subject with no smoothing. If the result would be NaN, the view stays where it
    /// is.
    pub fn cut_to(&mut self, subject: &Subject) {
        let (seen, room, anchor) = (Some(subject.centre), subject.room, subject.centre);
        let mut next = Self { framing: self.framing, seen, room, anchor, ..Self::new(self.size) };
        next.aim = next.in_room(anchor + next.pixels(self.framing.offset), subject.centre);
        next.centres = [next.aim; 2];
        if anchor.within(FAR) && next.aim.within(FAR) {
            *self = next;
        }
    }

    /// Moves the camera on by `seconds`. Call it after each tick.
    ///
    /// The camera [cuts](Self::cut_to) if the subject has teleported, or is over half a view from
    /// where its speed would have taken it. The call is ignored if the subject or the time is NaN,
    /// or the time is not positive.
    pub fn follow(&mut self, subject: &Subject, seconds: f64) {
        if !(subject.centre.within(FAR) && subject.velocity.within(FAR) && seconds > 0.0) {
            return;
        }
        let is_on_its_way = |seen: Vec2| {
            let (moved, speed) = (subject.centre - seen, subject.velocity * seconds);
            moved.x.abs() <= self.size.x / 2.0 + speed.x.abs()
                && moved.y.abs() <= self.size.y / 2.0 + speed.y.abs()
        };
        if self.seen.is_some_and(is_on_its_way) && !subject.has_teleported {
            let mut next = *self;
            next.move_dead_zone(subject, seconds);
            next.look_ahead(subject, seconds);
            next.pan(subject, seconds);
            if [next.centres[1], next.anchor, next.lead, next.lag].iter().all(|it| it.within(FAR)) {
                *self = next;
                return;
            }
        }
        self.cut_to(subject);
    }

    fn move_dead_zone(&mut self, subject: &Subject, seconds: f64) {
        if let Some(time) = self.framing.snap_time.filter(|_| subject.is_grounded) {
            self.anchor.y =
                subject.centre.y + (self.anchor.y - subject.centre.y) * left(time, seconds);
        }
        let Rect { min: low, max: high } = self.framing.dead_zone;
        let [low, high] = [low, high].map(|corner| subject.centre - self.pixels(corner));
        self.anchor = nearest_in(Rect::new(low, high), self.anchor);
    }

    fn look_ahead(&mut self, subject: &Subject, seconds: f64) {
        let Framing { dead_zone, look_ahead, max_look_ahead, look_ahead_time, .. } = self.framing;
        // Coming down from a jump is not a fall.
        let is_falling = !subject.is_grounded
            && self.anchor.y >= subject.centre.y - self.pixels(dead_zone.min).y;
        let down = if is_falling { subject.velocity.y * look_ahead.y } else { 0.0 };
        let most = self.pixels(max_look_ahead);
        let limits = Rect::new(-most, (most.x, 0.0));
        let wanted = nearest_in(limits, vec2(subject.velocity.x * look_ahead.x, down));
        self.lead = wanted.lerp(self.lead, left(look_ahead_time, seconds));
    }

    fn pan(&mut self, subject: &Subject, seconds: f64) {
        let Framing { offset, lag_time, room_time, .. } = self.framing;
        let (free_aim, before) = (self.anchor + self.lead + self.pixels(offset), self.centres[1]);
        let is_a_new_room = std::mem::replace(&mut self.room, subject.room) != subject.room;
        let aim = self.in_room(free_aim, subject.centre);
        // This is exact for an aim that moves steadily, so the lag is the same at any frame rate.
        let kept = left(lag_time, seconds);
        let lag =
            self.lag * kept - (aim - self.aim) * (max(lag_time, 0.0) * (1.0 - kept) / seconds);
        // However fast the subject is, it stays in view.
        let reach = self.size * 0.45;
        let in_sight = Rect::new(subject.centre - reach, subject.centre + reach);
        let lag = if is_a_new_room { Vec2::ZERO } else { lag };
        let centre = self.in_room(nearest_in(in_sight, aim + lag), subject.centre);

        if is_a_new_room {
            self.slide = (before - centre, room_time);
        }
        self.slide.1 = max(self.slide.1 - seconds, 0.0);
        let share = clamp(self.slide.1 / room_time, 0.0, 1.0);
        self.centres = [before, centre + self.slide.0 * (share * share * (3.0 - 2.0 * share))];
        (self.aim, self.lag, self.seen) = (aim, centre - aim, Some(subject.centre));
    }

    /// The nearest middle of a view that shows nothing outside the room.
    fn in_room(&self, centre: Vec2, subject: Vec2) -> Vec2 {
        let Some(Rect { min: low, max: high }) = self.room else { return centre };
        let over_head = |share: f64| max(high.y, subject.y + share * self.size.y);
        let top = self.framing.headroom.map_or(high.y, over_head);
        let fit = |at: f64, low: f64, high: f64, size: f64| match high - low > size {
            true => clamp(at, low + size / 2.0, high - size / 2.0),
            false => (low + high) / 2.0,
        };
        vec2(fit(centre.x, low.x, high.x, self.size.x), fit(centre.y, low.y, top, self.size.y))
    }

    fn pixels(&self, shares: Vec2) -> Vec2 {
        vec2(shares.x * self.size.x, shares.y * self.size.y)
    }
}

fn nearest_in(area: Rect, point: Vec2) -> Vec2 {
    vec2(clamp(point.x, area.min.x, area.max.x), clamp(point.y, area.min.y, area.max.y))
}

/// The share of a gap that is left after `seconds` of exponential easing.
fn left(time_constant: f64, seconds: f64) -> f64 {
    if time_constant > 0.0 { libm::exp(-seconds / time_constant) } else { 0.0 }
}
