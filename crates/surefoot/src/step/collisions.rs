//! What the move ran into, as events. Each is an edge: one for each time that it happens.

use super::Context;
use crate::character::Status;
use crate::math::max;
use crate::mover::shared_speed;
use crate::tolerance::{CLEAR, CONTACT, NEGLIGIBLE};
use crate::{Event, Vec2};

/// A body has to get this far from the ground, in pixels, before it can land again, unless it jumps.
const CLEAR_OF_GROUND: f64 = 0.5;

impl<X> Context<'_, X> {
    /// Whether it is in the air, but has not been clear of the ground since it touched it.
    #[inline]
    pub(crate) fn is_skimming(&self) -> bool {
        self.character.status.contains(Status::NEAR_GROUND)
    }

    /// What it holds is among the tick's contacts, though it does not move into it.
    #[inline(never)]
    pub(super) fn touch_what_it_holds(&mut self) {
        let reach = max(self.shared().hang_offset.x, 0.0) + CONTACT;
        let way = self.mover.rules.gravity_up.right() * self.character.memory.hold.side();
        if let Some(touch) = self.mover.cast(&self.mover.body, way * reach) {
            self.mover.note(&touch);
        }
    }

    #[inline(always)]
    pub(super) fn report_collisions(&mut self, speed: f64, moved: f64) {
        self.report_landing();
        let stays = self.character.status.contains(Status::AT_CEILING)
            && self.mover.is_blocked(&self.mover.body, self.gravity_up() * CLEAR);
        if self.begins(Status::AT_CEILING, stays || self.mover.collisions.ceiling.is_some())
            && let Some(contact) = self.mover.collisions.ceiling
        {
            self.character.memory.jump_hold = 0;
            self.emit(Event::HeadBump(contact));
        }
        let Some(wall) = &self.mover.collisions.wall else {
            self.character.status -= Status::AT_WALL;
            if self.character.status.contains(Status::NEAR_WALL) && !self.is_near_a_wall() {
                self.character.status -= Status::NEAR_WALL;
            }
            self.character.status.set(Status::PUSHING, self.push.is_some());
            return;
        };
        let (wall, toward_it) = (*wall, self.to_local(wall.normal).x * self.steering() < 0.0);

        self.character.status.set(Status::PUSHING, self.is_grounded() && toward_it);
        if self.push.is_some() {
            self.velocity.x = shared_speed(speed, moved / self.dt() - self.mover.belt_speed());
        }
        self.character.status |= Status::AT_WALL;
        if self.begins(Status::NEAR_WALL, true) && wall.speed > NEGLIGIBLE && self.push.is_none() {
            let ticks = self.ticks(self.shared().run.wall_memory_time);
            if ticks > 0 {
                (self.character.memory.lost_speed, self.character.memory.wall_memory) =
                    (speed as f32, ticks.saturating_add(1));
            }
            self.emit(Event::WallHit(wall));
        }
    }

    #[inline(always)]
    fn report_landing(&mut self) {
        let was_down = self.character.is_grounded() || self.is_skimming();
        let has_flown = !was_down || self.has_jumped();
        if has_flown && let Some(landing) = self.mover.collisions.landing {
            self.emit(Event::Landed(landing));
        }
        let skims = !self.is_grounded()
            && !self.has_jumped()
            && (self.mover.collisions.landing.is_some()
                || (!has_flown && self.mover.ground_below(CLEAR_OF_GROUND).is_some()));
        self.character.status.set(Status::NEAR_GROUND, skims);
    }

    #[inline(never)]
    fn is_near_a_wall(&self) -> bool {
        // The one that it faces is the likelier.
        [CLEAR * self.facing(), -CLEAR * self.facing()].into_iter().any(|reach| {
            if self.is_grounded() {
                return self.wall_ahead(reach).is_some();
            }
            let near = self.mover.cast(&self.mover.body, self.to_world(Vec2::X) * reach);
            near.is_some_and(|near| !self.mover.is_walkable(&near))
        })
    }
}
