//! What the zones along the tick's path do, and the events that follow.

use super::Context;
use crate::character::Status;
use crate::mover::{keep_least, meets};
use crate::tolerance::NEGLIGIBLE;
use crate::world::Entry;
use crate::{Body, Event, Role, Source, Vec2, vec2};

impl<X> Context<'_, X> {
    /// Acts on the zones that the tick's path touched, and reports them.
    #[inline]
    pub(crate) fn meet_zones(&mut self) {
        self.mover.cross_zones(Vec2::ZERO);
        if let Some(ground) = self.mover.ground {
            self.mover.note(&ground);
        }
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
        let (world, zones) = (self.world(), self.mover.collisions.zones.clone());
        let zones = || zones.iter().map(|&(_, zone)| world.entry(zone));
        let hurting = self.mover.collisions.hurt.or(self
            .mover
            .collisions
            .zones
            .first()
            .filter(|zone| !zone.0)
            .map(|zone| zone.1));
        let hurting = hurting.filter(|_| self.character.memory.grace == 0);
        if let Some(hazard) =
            self.begins(Status::IN_HAZARD, hurting.is_some()).then_some(hurting).flatten()
        {
            self.emit(Event::Hazard(Source::new(world, hazard)));
        }
        let goal = zones().find(|zone| zone.object.role == Role::Goal);
        if let Some(goal) = self.begins(Status::IN_GOAL, goal.is_some()).then_some(goal).flatten() {
            self.emit(Event::Goal(Source::new(world, goal.handle)));
        }
        for block in self.mover.collisions.broken.clone() {
            self.emit(Event::Broke(Source::new(world, block)));
        }
        self.notice_water();

        let before = self.body_a_tick_ago();
        if let Some(before) = before.filter(|_| self.character.status.contains(Status::TELEPORTED))
        {
            self.leave_zones_behind(&before);
        }
        for zone in zones().filter(|zone| is_entered_and_left(zone.object.role)) {
            let travel = world.travel(zone);
            let was_inside = before.is_some_and(|before| meets(&before, zone, travel.before))
                && !world.has_just_appeared(zone.handle);
            let inside = meets(&self.mover.body, zone, travel.now);
            if !was_inside {
                self.emit(Event::EnteredZone(Source::new(world, zone.handle)));
            }
            match zone.object.role {
                Role::Spring(velocity) if inside => {
                    self.spring(zone, velocity.rotate(travel.now.turn), !was_inside)
                }
                Role::Booster(velocity) => self.boost(zone, velocity.rotate(travel.now.turn)),
                Role::Pickup(abilities) => self.character.unlock(abilities),
                _ => {}
            }
            if !inside {
                self.emit(Event::LeftZone(Source::new(world, zone.handle)));
            }
        }
    }

    fn body_a_tick_ago(&self) -> Option<Body> {
        match self.character.status {
            status if status.contains(Status::FRESH) => None,
            status if status.contains(Status::TELEPORTED) => {
                Some(Body { feet: self.character.previous, ..self.start })
            }
            _ => Some(self.start),
        }
    }

    /// Reports leaving the zones that a teleport took the body out of.
    fn leave_zones_behind(&mut self, before: &Body) {
        let mut left = arrayvec::ArrayVec::<_, 16>::new();
        self.mover.visit_zones(before.bounds(), |zone| {
            let touched = self.mover.collisions.zones.contains(&(true, zone.handle));
            if is_entered_and_left(zone.object.role)
                && !touched
                && meets(before, zone, self.world().travel(zone).before)
            {
                keep_least(&mut left, zone.handle);
            }
        });
        for zone in left {
            self.emit(Event::LeftZone(Source::new(self.world(), zone)));
        }
    }

    fn spring(&mut self, zone: &Entry, launch: Vec2, entered: bool) {
        let (velocity, way) = (self.world_velocity(), launch.normalize_or_zero());
        if way == Vec2::ZERO
            || !(entered || self.mover.collisions.halted || velocity.dot(way) <= 0.0)
        {
            return;
        }
        // A spring that points straight up or sideways leaves the other part of the velocity alone.
        let lean = way.to_local(self.mover.rules.gravity_up);
        let kept = if lean.x.abs() < NEGLIGIBLE || lean.y.abs() < NEGLIGIBLE {
            velocity - way * velocity.dot(way)
        } else {
            Vec2::ZERO
        };
        self.launch(zone, launch + kept, way);
    }

    fn boost(&mut self, zone: &Entry, boost: Vec2) {
        let along = self
            .mover
            .ground_normal()
            .map(|normal| normal.right() * 1.0_f64.copysign(boost.dot(normal.right())));
        let (way, velocity) = (along.unwrap_or(boost.normalize_or_zero()), self.world_velocity());
        if velocity.dot(way) < boost.length() - NEGLIGIBLE {
            self.launch(zone, velocity + way * (boost.length() - velocity.dot(way)), way);
        }
    }

    fn launch(&mut self, zone: &Entry, velocity: Vec2, way: Vec2) {
        let lean = self.to_local(way);
        match self.mover.ground_normal() {
            Some(normal) if way.dot(normal) < NEGLIGIBLE || lean.y < NEGLIGIBLE => {
                self.velocity = vec2(velocity.dot(normal.right()), 0.0)
            }
            _ => {
                self.leave_ground();
                self.velocity = self.to_local(velocity);
                self.character.status |= Status::LIFTED;
            }
        }
        self.character.status |= Status::KICKED;
        self.character.memory.end_jump();
        self.character.memory.wall_memory = 0;
        if lean.x.abs() > NEGLIGIBLE {
            self.face(lean.x);
            self.character.memory.steering_lock =
                self.ticks(self.shared().platform.spring_lock_time);
            self.character.status |= Status::SHOVED;
        }
        self.emit(Event::Launched(Source::new(self.world(), zone.handle)));
    }

    fn notice_water(&mut self) {
        let wet = self.is_water_at(Vec2::ZERO);
        if wet != self.is_in_water() {
            self.emit(if wet { Event::EnteredWater } else { Event::LeftWater });
        }
        self.character.status.set(Status::IN_WATER, wet);
    }

    #[inline]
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
