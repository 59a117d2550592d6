//! What holds the character: the ground, a wall or ledge, a ladder, or water.
//!
//! A character's own velocity is relative to its support. Taking hold of one and leaving it are the
//! only places where the frame changes, so no move has to know that anything moves.

use super::Context;
use crate::character::Hold;
use crate::math::{clamp, or_unlimited};
use crate::mover::{Carry, Near, meets, shared_speed};
use crate::tolerance::DEEP;
use crate::{Body, Contact, Handle, Role, Vec2, vec2};

#[derive(Clone, Copy)]
pub(super) struct Support {
    /// `Nothing` is the ground.
    pub hold: Hold,
    /// In the world, a conveyor's included.
    pub velocity: Vec2,
}

impl<X> Context<'_, X> {
    /// Holds on to the solid on `side` for this tick, so that the character moves with it. Call it
    /// before setting the velocity, which is from then on relative to the solid.
    pub fn hold_on(&mut self, side: f64) {
        self.take_hold(Hold::on_side(side));
    }

    /// The same for the ladder that it is at.
    pub fn hold_ladder(&mut self) {
        self.take_hold(Hold::Ladder);
    }

    /// The same for the water that it is in, unless it stands on the bottom.
    pub fn float(&mut self) {
        if !self.is_grounded() {
            self.take_hold(Hold::Water);
        }
    }

    /// Makes a solid the support that this tick's jump leaves, and counts it as touched.
    pub fn push_off(&mut self, solid: &Contact) {
        self.rest_on(Hold::Nothing, self.mover.velocity_of(solid.object, solid.point));
        if self.world().entry(solid.object).object.hurts {
            self.mover.note_hurt(solid.object);
        }
    }

    /// Its velocity as a solid that it is near sees it.
    pub fn velocity_relative_to(&self, solid: &Contact) -> Vec2 {
        let theirs = self.mover.velocity_of(solid.object, solid.point);
        let wind = match self.support {
            Some(_) => Vec2::ZERO,
            None => self.wind_at(self.mover.start.centre(), 1).0,
        };
        (self.velocity + self.frame() + wind - theirs.to_local(self.gravity_up())).without_noise()
    }

    /// How the water that it is in, or has just left, flows past its support. On the bottom, that
    /// includes any wind.
    pub fn current(&self) -> Vec2 {
        let water =
            (self.carry_of(Hold::Water).shift * self.values.tick_rate).to_local(self.gravity_up());
        let wind = if self.is_grounded() {
            self.wind_at(self.mover.start.centre(), 1).0
        } else {
            Vec2::ZERO
        };
        water + wind - self.frame()
    }

    /// Its upward speed, without what it has kept from the support that it left.
    #[inline]
    pub fn rise_speed(&self) -> f64 {
        self.velocity.y - f64::from(self.memory().lift)
    }

    /// The velocity that its own is relative to, in gravity's frame.
    #[inline]
    pub(super) fn frame(&self) -> Vec2 {
        self.mover.frame.unwrap_or_default()
    }

    #[inline]
    pub(super) fn frame_in_world(&self) -> Vec2 {
        self.frame().to_world(self.gravity_up())
    }

    /// To the right along the ground, in the world, or zero in the air.
    #[inline]
    pub(super) fn ground_tangent(&self) -> Vec2 {
        self.mover.ground_normal().unwrap_or_default().right()
    }

    #[inline]
    pub(super) fn rest_on(&mut self, hold: Hold, velocity: Vec2) {
        self.support = Some(Support { hold, velocity });
        self.mover.frame = Some(velocity.to_local(self.gravity_up()));
    }

    fn take_hold(&mut self, hold: Hold) {
        self.character.memory.hold = hold;
        if hold == Hold::Nothing || self.support.is_some_and(|support| support.hold == hold) {
            return;
        }
        let (shift, before) = (self.carry_of(hold).shift, self.frame());
        self.rest_on(hold, shift * self.values.tick_rate);
        self.character.memory.lift = 0.0;
        if !self.is_grounded() {
            self.velocity += before - self.frame();
            if shift != self.displaced {
                // It has moved in this tick already, and the state will measure from where the body is.
                let (from, rest) = (self.mover.body.feet, shift - self.displaced);
                self.mover.body = self.mover.try_out(|mover| {
                    mover.slide(rest);
                    mover.body
                });
                self.displaced += self.mover.body.feet - from;
            }
        }
    }

    /// Whether it is plain that no wall or ledge that it may hold has moved.
    #[inline]
    pub(super) fn is_wall_still(&self) -> bool {
        self.character.carry.is_zero() && !self.mover.is_near(Near::MOVERS_IN_REACH)
    }

    /// How far what it holds has moved in this tick.
    pub(super) fn carry_of(&self, hold: Hold) -> Carry {
        let (up, usual) = (self.gravity_up(), self.character.carry * self.dt());
        let reach = self.shared().hold_reach();
        let of_solid = |way: Vec2| self.mover.carry_of_solid(&self.mover.start, way * reach, usual);
        let carry = match hold {
            Hold::Ladder => self.carry_of_zone(Role::Ladder, |body| Body {
                size: body.size + Vec2::Y,
                ..body.shifted(-body.up)
            }),
            Hold::Water => self.carry_of_zone(Role::Water, |body| Body {
                feet: self.waist(body) - body.up * (body.size.x / 4.0),
                size: vec2(1.0, 1.0) * (body.size.x / 2.0 + DEEP),
                ..*body
            }),

            _ if self.is_wall_still() => None,
            // Aslant finds a ledge from above it, or from its very corner.
            side => of_solid(up.right() * side.side())
                .or_else(|| of_solid(up.right() * side.side() - up)),
        };
        // What it has just left behind went on as before.
        carry.unwrap_or(Carry { shift: usual, swing: 0.0 })
    }

    /// Among the zones that a part of the body is in or has just left, the one that moved most as the character did.
    fn carry_of_zone(&self, role: Role, part: impl Fn(&Body) -> Body) -> Option<Carry> {
        let (before, body) = (part(&self.mover.start), part(&self.mover.body));
        let (usual, mut best) = (self.character.carry * self.dt(), None::<((f64, Handle), Vec2)>);
        self.mover.visit_zones(before.bounds().union(body.bounds()), |zone| {
            let travel = self.world().travel(zone);
            let shift = travel.shift(body.centre());
            let rank = (shift.distance(usual), zone.handle);
            if zone.object.role == role
                && (meets(&before, zone, travel.before) || meets(&body, zone, travel.now))
                && best.is_none_or(|best| rank < best.0)
            {
                best = Some((rank, shift));
            }
        });
        best.map(|(_, shift)| Carry { shift, swing: 0.0 })
    }

    /// Makes the ground that a flight has ended on the support. Kept speed that the ground does not
    /// share becomes the character's own.
    #[inline(never)]
    pub(super) fn land(&mut self) {
        let Some(ground) = self.ground() else { return };
        let belt = ground.normal.right() * self.mover.belt_speed();
        let (kept, velocity) =
            (self.frame().x, self.mover.velocity_of(ground.object, ground.point) + belt);
        let swam = std::mem::take(&mut self.character.memory.hold) == Hold::Water;
        self.rest_on(Hold::Nothing, velocity);
        // Leaving the bottom for the water and meeting it again must add up to nothing.
        let shared = if swam { self.frame().x } else { shared_speed(kept, self.frame().x) };
        self.character.memory.lift = 0.0;
        self.velocity = vec2(self.velocity.x + kept - shared, 0.0);
    }

    /// If nothing holds it any more, it keeps its support's velocity as far as the tuning says:
    /// sideways as the frame of its flight, and upward as a part of its own.
    #[inline]
    pub(super) fn leave_support(&mut self) {
        if self.support.is_some()
            && !self.is_grounded()
            && self.character.memory.hold == Hold::Nothing
        {
            self.inherit();
        }
    }

    #[inline(never)]
    fn inherit(&mut self) {
        let (keys, theirs) = (&self.shared().platform, self.frame());
        let most = |limit: f64| if keys.inherit { or_unlimited(limit) } else { 0.0 };
        let (sideways, upward) = (most(keys.max_inherit.x), most(keys.max_inherit.y));
        // Only a jump can shed a sinking support's speed. Without it nothing could drop through one.
        let downward = match self.has_jumped() {
            false => f64::INFINITY,
            true if keys.inherit_down => upward,
            true => 0.0,
        };
        let lift = clamp(theirs.y, -downward, upward) as f32;
        (self.support, self.mover.frame) =
            (None, Some(vec2(clamp(theirs.x, -sideways, sideways), 0.0)));
        (self.velocity.y, self.character.memory.lift) = (self.velocity.y + f64::from(lift), lift);
    }
}
