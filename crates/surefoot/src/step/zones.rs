//! What the zones along the tick's path do, and the events that follow.

use super::Context;
use crate::character::Status;
use crate::mover::{Handles, insert_sorted, meets};
use crate::tolerance::{CONTACT, DEEP};
use crate::{Body, Event, Handle, Role, Source, Vec2};

impl<X> Context<'_, X> {
    /// Acts on the zones that the tick's path touched, and reports them.
    #[inline(always)]
    pub(crate) fn meet_zones(&mut self) {
        self.mover.cross_last_zones();
        self.mover.note_ground();
        let busy = Status::IN_HAZARD | Status::IN_GOAL | Status::IN_WATER | Status::TELEPORTED;
        self.notice_falling_out();
        let collisions = &self.mover.collisions;
        if !collisions.zones.is_empty()
            || !collisions.broken.is_empty()
            || collisions.hurt.is_some()
            || self.character.status.intersects(busy)
        {
            self.report_zones();
        }
    }

    #[inline(never)]
    fn report_zones(&mut self) {
        let world = self.world();
        self.notice_hazards();
        let goal = self.touched_zone(Role::Goal);
        if self.begins(Status::IN_GOAL, goal.is_some())
            && let Some(goal) = goal
        {
            self.emit(Event::Goal(Source::new(world, goal)));
        }
        for &block in &self.mover.collisions.broken {
            self.events.push(Event::Broke(Source::new(world, block)));
        }
        self.notice_water();

        let before = self.body_a_tick_ago();
        if let Some(before) = before.filter(|_| self.character.status.contains(Status::TELEPORTED))
        {
            self.leave_zones_behind(&before);
        }
        for place in 0..self.mover.collisions.zones.len() {
            let zone = world.entry(self.mover.collisions.zones[place]);
            if !is_entered_and_left(zone.object.role) {
                continue;
            }
            let travel = world.travel(zone);
            let was_inside = before.is_some_and(|before| meets(&before, zone, travel.before))
                && !world.state.has_just_appeared(zone.handle);
            let inside = meets(&self.mover.body, zone, travel.now);
            if !(was_inside || inside)
                && self.has_only_rocked(travel.shift(self.mover.start.centre()))
            {
                continue;
            }
            if !was_inside {
                self.emit(Event::EnteredZone(Source::new(world, zone.handle)));
            }
            match zone.object.role {
                Role::Spring(velocity) if inside || !was_inside => {
                    self.spring(zone, velocity.rotate(travel.now.turn), !was_inside)
                }
                Role::Booster(velocity) => {
                    self.boost(zone, velocity.rotate(travel.now.turn), !was_inside)
                }
                Role::Pickup(abilities) => self.character.unlock(abilities),
                _ => {}
            }
            if !inside {
                self.emit(Event::LeftZone(Source::new(world, zone.handle)));
            }
        }
    }

    /// The first zone with this role on the tick's path.
    #[inline(always)]
    fn touched_zone(&self, role: Role) -> Option<Handle> {
        let mut zones = self.mover.collisions.zones.iter().copied();
        zones.find(|&zone| self.world().entry(zone).object.role == role)
    }

    /// Whether it went nowhere, or turned about as far as it went. A zone that it met
    /// only between the ticks would then be met anew in each of them.
    #[cold]
    #[inline(never)]
    fn has_only_rocked(&self, zones_shift: Vec2) -> bool {
        let (start, body) = (&self.mover.start, &self.mover.body);
        let swing = body.up.distance(start.up) * body.size.y;
        (body.moved_from(start) - zones_shift).within(CONTACT + swing)
    }

    fn body_a_tick_ago(&self) -> Option<Body> {
        match self.character.status {
            status if status.contains(Status::FRESH) => None,
            status if status.contains(Status::TELEPORTED) => {
                Some(Body { feet: self.character.previous, ..self.mover.start })
            }
            _ => Some(self.mover.start),
        }
    }

    /// Reports leaving the zones that a teleport took the body out of.
    #[cold]
    #[inline(never)]
    fn leave_zones_behind(&mut self, before: &Body) {
        let mut left = Handles::new();
        self.mover.visit_zones(before.bounds(), |zone| {
            let touched = self.mover.collisions.zones.contains(&zone.handle);
            if is_entered_and_left(zone.object.role)
                && !touched
                && meets(before, zone, self.world().travel(zone).before)
            {
                insert_sorted(&mut left, zone.handle);
            }
        });
        for zone in left {
            self.emit(Event::LeftZone(Source::new(self.world(), zone)));
        }
    }

    fn notice_water(&mut self) {
        if !self.is_in_water() && self.touched_zone(Role::Water).is_none() {
            return;
        }
        // It takes a little more to get out than in, as running is faster than swimming.
        let side = self.mover.body.size.x / 4.0;
        let depth = if self.is_grounded() { side / 3.0 } else { DEEP };
        let near = [(side, 0.0), (-side, 0.0), (0.0, -depth)];
        let stays = || self.is_in_water() && near.into_iter().any(|at| self.is_water_at(at));
        let wet = self.is_water_at(Vec2::ZERO) || stays();
        if wet != self.is_in_water() {
            self.emit(if wet { Event::EnteredWater } else { Event::LeftWater });
        }
        self.character.status.set(Status::IN_WATER, wet);
    }

    #[inline(always)]
    fn notice_falling_out(&mut self) {
        let outside = self.world().has_fallen_out(&self.mover.body, self.mover.rules.gravity_up);
        if self.begins(Status::OUTSIDE, outside) {
            self.emit(Event::Fell);
        }
    }
}

fn is_entered_and_left(role: Role) -> bool {
    !matches!(role, Role::Hazard | Role::Spikes(_) | Role::LayerSwitch { .. })
}
