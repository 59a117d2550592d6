//! A camera that looks ahead. It moves in ticks and is drawn between them, as the character is,
//! so uneven frames cannot shake one against the other.

use surefoot::{Rect, Vec2, vec2};

use crate::draw::ease;

/// What the camera follows.
pub struct Subject {
    pub centre: Vec2,
    pub velocity: Vec2,
    pub grounded: bool,
    /// The camera shows nothing outside this, if it can help it.
    pub room: Option<Rect>,
}

#[derive(Default)]
pub struct Camera {
    /// Half the width and height of the view, in the world's pixels.
    half: Vec2,
    before: Vec2,
    now: Vec2,
    /// The height that it looks at, which small jumps do not change.
    level: f64,
    lead: Vec2,
}

impl Camera {
    pub fn centre(&self, alpha: f64) -> Vec2 {
        self.before.lerp(self.now, alpha)
    }

    pub fn resize(&mut self, size: Vec2, subject: &Subject) {
        if self.half != size / 2.0 {
            self.half = size / 2.0;
            self.cut_to(subject);
        }
    }

    pub fn cut_to(&mut self, subject: &Subject) {
        (self.level, self.lead) = (subject.centre.y, Vec2::ZERO);
        self.now = self.aim(subject);
        self.before = self.now;
    }

    pub fn tick(&mut self, subject: &Subject, seconds: f64) {
        let Self { half, .. } = *self;
        let ahead = (subject.velocity.x * 0.55).clamp(-half.x * 0.75, half.x * 0.75);
        // Only a long fall looks down.
        let falling = !subject.grounded && subject.centre.y < self.level - half.y * 0.1;
        let below = if falling {
            (subject.velocity.y * 0.3).clamp(-half.y, 0.0) - half.y * 0.4
        } else {
            0.0
        };
        self.lead = self.lead.lerp(vec2(ahead, below), ease(2.5, seconds));
        self.level = if subject.grounded {
            self.level + (subject.centre.y - self.level) * ease(9.0, seconds)
        } else {
            self.level.clamp(subject.centre.y - half.y * 0.45, subject.centre.y + half.y * 0.11)
        };
        self.before = self.now;
        let eased = self.now.lerp(self.aim(subject), ease(7.0, seconds));
        // However fast the subject is, it stays on the screen.
        let lag = subject.centre - eased;
        let excess = |lag: f64, half: f64| lag - lag.clamp(-half, half);
        self.now = eased + vec2(excess(lag.x, half.x), excess(lag.y, half.y));
    }

    fn aim(&self, subject: &Subject) -> Vec2 {
        let aim = vec2(subject.centre.x, self.level + self.half.y * 0.26) + self.lead;
        let Some(room) = subject.room else { return aim };
        let within = |aim: f64, low: f64, high: f64, half: f64| {
            if high - low > 2.0 * half {
                aim.max(low + half).min(high - half)
            } else {
                (low + high) / 2.0
            }
        };
        // Above the room is still in play, so the view goes there too.
        let top = room.max.y.max(subject.centre.y + self.half.y * 0.15);
        vec2(
            within(aim.x, room.min.x, room.max.x, self.half.x),
            within(aim.y, room.min.y, top, self.half.y),
        )
    }
}
