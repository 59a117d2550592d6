//! The body's box in each posture, and changing between them.

use super::Context;
use crate::character::Posture;
use crate::keys::BodyShape;
use crate::{Body, Character, Gizmo, Probe, Vec2, vec2};

impl BodyShape {
    /// The size of a posture's box, and its offset when facing right.
    #[inline]
    pub(crate) fn of(&self, posture: Posture) -> (Vec2, Vec2) {
        if posture == Posture::Stand { (self.stand, self.stand_offset) } else { self.bent(posture) }
    }

    fn bent(&self, posture: Posture) -> (Vec2, Vec2) {
        let (size, offset) = match posture {
            Posture::Stand => (self.stand, Vec2::ZERO),
            Posture::Crouch => (self.crouch, self.crouch_offset),
            Posture::Ledge => (self.ledge, self.ledge_offset),
            Posture::Wall => (self.wall, self.wall_offset),
            Posture::Roll => (self.roll, self.crouch_offset),
        };
        let or = |side: f64, standing: f64| if side > 0.0 { side } else { standing };
        (vec2(or(size.x, self.stand.x), or(size.y, self.stand.y)), self.stand_offset + offset)
    }

    #[inline]
    pub(crate) fn around<X>(&self, character: &Character<X>) -> Body {
        let (size, offset) = self.of(character.posture);
        let body = Body { feet: character.position, up: character.up, size };
        if offset.is_zero() {
            return body;
        }
        body.shifted(vec2(offset.x * f64::from(character.facing), offset.y).to_world(character.up))
    }
}

impl<X> Context<'_, X> {
    #[inline]
    pub(crate) fn posture(&self) -> Posture {
        self.character.posture
    }

    /// Whether it has this posture, or has room to take it.
    #[inline]
    pub fn has_room_for(&self, posture: Posture) -> bool {
        posture == self.character.posture || self.has_room_to_take(posture)
    }

    #[inline(never)]
    fn has_room_to_take(&self, posture: Posture) -> bool {
        let (size, shift) = self.change_to(posture);
        let fits = self.mover.try_out(|mover| mover.reshape(size, shift));
        let body = Body { size, ..self.mover.body.shifted(shift) };
        self.draw(|| Gizmo::body(Probe::Uncrouch, &body, !fits));
        fits
    }

    /// Takes on a posture, if there is room for it.
    #[inline]
    pub(crate) fn assume(&mut self, posture: Posture) {
        if posture != self.character.posture {
            let (size, shift) = self.change_to(posture);
            let speed = self.world_velocity();
            let stood = self.is_grounded();
            if (size == self.mover.body.size && shift.is_zero()) || self.mover.reshape(size, shift)
            {
                self.character.posture = posture;
            }
            if stood && !self.is_grounded() {
                self.velocity = self.to_local(speed);
            }
        }
    }

    /// The size of a posture's box, and how far the feet of the box move in taking it.
    fn change_to(&self, posture: Posture) -> (Vec2, Vec2) {
        let shapes = &self.shared().body;
        let ((size, offset), (_, now)) = (shapes.of(posture), shapes.of(self.character.posture));
        (
            size,
            vec2((offset.x - now.x) * self.facing(), offset.y - now.y).to_world(self.mover.body.up),
        )
    }
}
