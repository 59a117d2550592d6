//! The world's own tick: driven objects go where they were put, and crates fall and slide.

use super::{Handle, Pose, Role, World};
use crate::math::min;
use crate::mover::{Body, CONTACT, Flying, Mover, Nearby, Rules, Trail, Walked, Walking};
use crate::{Layers, MAX_COORDINATE, Rect, Vec2, vec2};

/// How crates fall.
#[derive(Clone, Copy)]
pub(crate) struct Falling {
    pub down: Vec2,
    pub gravity: f64,
    pub most_speed: f64,
}

impl World {
    #[inline]
    pub(crate) fn advance(&mut self, tick_rate: u32, falling: Falling) {
        self.state.tick = self.state.tick.saturating_add(1);
        self.state.tick_rate = tick_rate;
        if !self.state.loose.is_empty() {
            self.advance_loose(1.0 / f64::from(tick_rate), falling);
        }
    }

    fn advance_loose(&mut self, dt: f64, falling: Falling) {
        let mut order = std::mem::take(&mut self.crate_order);
        order.clear();
        for index in 0..self.state.loose.len() {
            let loose = &mut self.state.loose[index];
            loose.before = loose.now;
            let (handle, next) = (loose.handle, loose.next);
            self.move_loose(index, next);
            if self.entry(handle).object.role == Role::Crate && self.entry(handle).enabled {
                order.push(handle);
            }
        }
        // Lowest first, so that a stack moves as one.
        let depth = |handle: Handle| self.crate_body(handle).centre().dot(falling.down);
        order.sort_unstable_by(|&one, &other| {
            depth(other).total_cmp(&depth(one)).then(one.cmp(&other))
        });
        let mut shoved = false;
        for place in 0..order.len() {
            shoved |= self.step_crate(&order, place, dt, falling);
        }
        // A crate that was shoved into one that had already moved passes the shove on.
        for &handle in order.iter().rev().filter(|_| shoved) {
            let (nearby, mut trail, itself) = (Nearby::new(), Trail::default(), [handle]);
            let rules = Rules {
                ignored: &itself,
                ..Rules::plain(self.entry(handle).object.layers, -falling.down)
            };
            let mut mover = Mover::new(self, &nearby, &mut trail, rules, self.crate_body(handle));
            mover.get_clear(&Default::default(), false);
            self.put_crate(handle, mover.body);
        }
        self.crate_order = order;
    }

    /// Gives whether something moving disturbed it.
    fn step_crate(&mut self, order: &[Handle], place: usize, dt: f64, falling: Falling) -> bool {
        let handle = order[place];
        let Some(index) = self.loose_index(handle) else { return false };
        let (state, body, layers) =
            (&self.state.loose[index], self.crate_body(handle), self.entry(handle).object.layers);
        let pull = self.gravity_at(body.centre(), layers);
        let sky = -pull
            .map(Vec2::normalize_or_zero)
            .filter(|&down| down != Vec2::ZERO)
            .unwrap_or(falling.down);
        let (mut nearby, mut trail) = (Nearby::new(), Trail::default());
        nearby.gather(self, body.bounds().grown(4.0));
        let mut mover = Mover::new(self, &nearby, &mut trail, Rules::plain(layers, sky), body);

        // Crates that have yet to move will get out of the way in their turn.
        mover.rules.ignored = &order[place..];
        let ride =
            mover.ride(state.grounded.then_some(sky * (-2.0 * CONTACT)), falling.most_speed * dt);
        mover.get_clear(&ride, self.was_just_edited());
        mover.rules.ignored = &order[place..=place];

        let push = state.push.dot(sky.right());
        let mut velocity = state.velocity.to_local(sky);
        if mover.find_ground(CONTACT + ride.disturbance) {
            let belt =
                mover.ground.map_or(0.0, |ground| self.entry(ground.edge.owner).object.conveyor);
            if let Walked::Left { rest, .. } = mover.walk((push + belt) * dt, 0.0, &Walking::PLAIN)
            {
                mover.advance(rest);
            }
            velocity = Vec2::ZERO;
        } else {
            let gravity = falling.gravity * pull.map_or(1.0, Vec2::length);
            let speed = min(-velocity.y + gravity * dt, falling.most_speed);
            let delta = vec2(push, (velocity.y - speed) / 2.0) * dt;
            velocity = vec2(0.0, -speed);
            mover.fly(delta, &mut velocity, &Flying::PLAIN);
        }
        let (body, grounded) = (mover.body, mover.ground.is_some());
        self.put_crate(handle, body);
        let state = &mut self.state.loose[index];
        state.velocity = if grounded { Vec2::ZERO } else { sky * velocity.y };
        (state.push, state.grounded) = (Vec2::ZERO, grounded);
        ride.disturbance > 0.0
    }

    fn crate_body(&self, handle: Handle) -> Body {
        let entry = self.entry(handle);
        resting_body(entry.outline.bounds).shifted(self.pose_now(entry).offset)
    }

    fn put_crate(&mut self, handle: Handle, body: Body) {
        // A crate at rest keeps its offset to the bit.
        if let Some(index) = self.loose_index(handle).filter(|_| body != self.crate_body(handle)) {
            let offset = body.feet.limited(2.0 * MAX_COORDINATE)
                - resting_body(self.entry(handle).outline.bounds).feet;
            self.move_loose(index, Pose::at(offset));
        }
    }

    fn move_loose(&mut self, index: usize, pose: Pose) {
        let rest = self.entry(self.state.loose[index].handle).outline.bounds;
        let loose = &mut self.state.loose[index];
        (loose.now, loose.next) = (pose, pose);
        loose.range = loose.before.bounds(rest).union(pose.bounds(rest));
    }

    /// The pull of the gravity zone at `point`, as a multiple of the tuning's. Of overlapping
    /// zones, the one added last decides.
    #[inline]
    pub(crate) fn gravity_at(&self, point: Vec2, layers: Layers) -> Option<Vec2> {
        let mut last: Option<(Handle, Vec2)> = None;
        self.visit_zones(Rect::new(point, point), |zone| {
            let pull = match zone.object.role {
                Role::Gravity(pull) => pull,
                Role::GravityWell { centre, strength } => {
                    let centre = self.pose_now(zone).apply(centre, zone.outline.bounds.centre());
                    (centre - point).normalize_or_zero() * strength
                }
                _ => return,
            };
            let inside =
                zone.object.layers.meets(layers) && zone.contains(self.pose_now(zone), point);
            if inside && last.is_none_or(|(handle, _)| zone.handle > handle) {
                last = Some((zone.handle, pull));
            }
        });
        last.map(|(_, pull)| pull)
    }
}

fn resting_body(bounds: Rect) -> Body {
    Body::new((bounds.centre().x, bounds.min.y), bounds.size())
}
