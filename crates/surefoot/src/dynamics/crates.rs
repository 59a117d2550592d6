//! The world's own tick: driven objects go where they were put, and crates fall and slide.

use crate::math::min;
use crate::mover::{
    Collisions, Flying, Handles, Mover, Nearby, Posed, Ride, Rules, Walked, Walking,
};
use crate::tolerance::CONTACT;
use crate::{Body, Handle, Pose, Role, World};
use crate::{MAX_COORDINATE, Vec2, vec2};

/// The most crates in a row that a moving solid shoves, or in a stack that a crate lifts.
const LONGEST_ROW: u32 = 12;

/// The sine of the steepest slope that a crate rests on.
const FALLS_BACK: f64 = 0.766;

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
        if !self.state.bodies.is_empty() {
            self.advance_bodies(1.0 / f64::from(tick_rate), falling);
        }
    }

    fn advance_bodies(&mut self, dt: f64, falling: Falling) {
        let mut order = std::mem::take(&mut self.crate_order);
        order.clear();
        for index in 0..self.state.bodies.len() {
            let dynamic = &mut self.state.bodies[index];
            // Those who were stepped before a character have yet to see its solid move.
            if dynamic.led_at != Some(self.state.tick - 1) {
                dynamic.before = dynamic.now;
                // Pushes must not pile up on a character that is not being stepped.
                dynamic.push = if dynamic.led_at.is_some() { Vec2::ZERO } else { dynamic.push };
            }
            let (handle, next) = (dynamic.handle, dynamic.next);
            self.move_body(index, next);
            if self.entry(handle).object.role == Role::Crate && self.entry(handle).enabled {
                order.push(handle);
            }
        }
        // Lowest first, so that a stack moves as one.
        let depth = |handle: Handle| self.crate_body(handle).centre().dot(falling.down);
        order.sort_unstable_by(|&one, &other| {
            depth(other).total_cmp(&depth(one)).then(one.cmp(&other))
        });
        for place in 0..order.len() {
            self.carry_crate(&order, place, dt, falling);
            self.move_crate(order[place], dt, falling);
        }
        self.crate_order = order;
        // A clone keeps the length of a vector, but not its capacity.
        self.make_room_to_sort_crates();
    }

    /// Lets a mover act for a crate, and gives its result and where it left the crate.
    fn as_crate<T>(
        &self,
        handle: Handle,
        falling: Falling,
        act: impl FnOnce(&mut Mover, f64) -> T,
    ) -> (T, Body) {
        let (body, layers, itself) =
            (self.crate_body(handle), self.entry(handle).object.layers, [handle]);
        let pull = self.gravity_at(body.centre(), layers);
        let down = pull
            .map(Vec2::normalize_or_zero)
            .filter(|&down| down != Vec2::ZERO)
            .unwrap_or(falling.down);
        let (mut posed, mut nearby, mut collisions) =
            (Posed::new(), Nearby::new(), Collisions::default());
        nearby.gather(self, &mut posed, body.bounds().grown(4.0));
        let rules = Rules { ignored: &itself, ..Rules::plain(layers, -down) };
        let mut mover = Mover::new(self, &nearby, &mut collisions, rules, body);
        (act(&mut mover, falling.gravity * pull.map_or(1.0, Vec2::length)), mover.body)
    }

    /// What has moved already carries and pushes the crate, and any crate in its way with it.
    fn carry_crate(&mut self, order: &[Handle], place: usize, dt: f64, falling: Falling) {
        let handle = order[place];
        let resting = self.dynamic_body(handle).is_some_and(|state| state.velocity == Vec2::ZERO);
        let attempt = |world: &Self| {
            world.as_crate(handle, falling, |mover, _| {
                let carry =
                    resting.then(|| mover.carry_of_ground(Vec2::ZERO, falling.most_speed * dt));
                let ride = mover.ride(carry.unwrap_or_default());
                // A crate that has yet to move gets out of the way in its turn.
                mover.body = mover.try_out_ignoring(&order[place..], |mover| {
                    mover.get_clear(&ride, world.was_just_edited());
                    mover.body
                });
                mover.find_ground(CONTACT + ride.disturbance);
                ride.blocker
            })
        };
        let (blocker, mut body) = attempt(self);
        if blocker
            .is_some_and(|(other, by)| self.shove_crate(other, by, handle, falling, LONGEST_ROW))
        {
            body = attempt(self).1;
        }
        self.put_crate(handle, body);
    }

    /// Shoves a crate and the row behind it. Gives `false` if it is not a crate.
    fn shove_crate(
        &mut self,
        handle: Handle,
        by: Vec2,
        pusher: Handle,
        falling: Falling,
        most: u32,
    ) -> bool {
        if most == 0 || self.entry(handle).object.role != Role::Crate {
            return false;
        }
        let attempt = |world: &Self| {
            world.as_crate(handle, falling, |mover, _| {
                let (mut ride, way) = (Ride::default(), by.normalize_or_zero());
                mover.shove(way, way, by.length(), pusher, &mut ride);
                ride.blocker
            })
        };
        let (blocker, mut body) = attempt(self);
        if blocker.is_some_and(|(other, by)| self.shove_crate(other, by, handle, falling, most - 1))
        {
            body = attempt(self).1;
        }
        self.put_crate(handle, body);
        true
    }

    /// The crate's own move: it falls, and characters and conveyors slide it.
    fn move_crate(&mut self, handle: Handle, dt: f64, falling: Falling) {
        let Some(index) = self.body_index(handle) else { return };
        let state = &self.state.bodies[index];
        let (velocity, body) = self.as_crate(handle, falling, |mover, gravity| {
            let gravity_up = mover.rules.gravity_up;
            let push = state.push.dot(gravity_up.right());
            if mover.find_ground(CONTACT) {
                let belt = mover.belt_speed();
                let how = Walking { finds_holes: true, ..Walking::PLAIN };
                let distance = (push + belt) * dt;
                // Where the next surface or gravity would send it straight back, it stays.
                let way = gravity_up.right() * distance;
                let pull = self.gravity_at(mover.body.centre() + way, mover.rules.layers);
                let down = pull.unwrap_or(falling.down).normalize_or_zero();
                if down.dot(way.normalize_or_zero()) < -FALLS_BACK
                    || (belt != 0.0
                        && distance * (push + mover.belt_after(distance, &how).1.unwrap_or(belt))
                            < 0.0)
                {
                    return Vec2::ZERO;
                }
                let ignored = self.with_its_load(handle, mover, distance.abs(), falling);
                mover.body = mover.try_out_ignoring(&ignored, |mover| {
                    if let Walked::Left { rest, .. } = mover.walk(distance, 0.0, &how) {
                        // It tips over the edge, so that the far side of a hole stops it.
                        mover.advance(gravity_up * (-2.0 * CONTACT));
                        mover.advance(rest);
                    }
                    mover.body
                });
                return Vec2::ZERO;
            }
            let before = state.velocity.dot(gravity_up);
            let mut velocity = vec2(0.0, -min(gravity * dt - before, falling.most_speed));
            let landed =
                mover.fly(vec2(push, (before + velocity.y) / 2.0) * dt, &mut velocity, || {
                    Flying::PLAIN
                });
            if landed.is_some() { Vec2::ZERO } else { gravity_up * velocity.y }
        });
        self.put_crate(handle, body);
        (self.state.bodies[index].velocity, self.state.bodies[index].push) = (velocity, Vec2::ZERO);
    }

    /// A crate and those on top of it that have room to be lifted by `lift`. They move after it, so
    /// they are no ceiling to it.
    fn with_its_load(&self, handle: Handle, mover: &Mover, lift: f64, falling: Falling) -> Handles {
        let (mut all, lift) = (Handles::from_slice(&[handle]), mover.rules.gravity_up * lift);
        while lift != Vec2::ZERO
            && let Some(above) =
                mover.cast_where(&mover.body, lift, |edge| !all.contains(&edge.owner))
            && self.can_be_lifted(above.edge.owner, lift, falling, LONGEST_ROW)
        {
            all.push(above.edge.owner);
        }
        all
    }

    fn can_be_lifted(&self, handle: Handle, lift: Vec2, falling: Falling, most: u32) -> bool {
        let above = || self.as_crate(handle, falling, |mover, _| mover.cast(&mover.body, lift)).0;
        most > 0
            && self.entry(handle).object.role == Role::Crate
            && above()
                .is_none_or(|above| self.can_be_lifted(above.edge.owner, lift, falling, most - 1))
    }

    fn crate_body(&self, handle: Handle) -> Body {
        let entry = self.entry(handle);
        Body::filling(entry.outline.bounds).shifted(self.pose_now(entry).offset)
    }

    fn put_crate(&mut self, handle: Handle, body: Body) {
        // A crate at rest keeps its offset to the bit.
        if let Some(index) = self.body_index(handle).filter(|_| body != self.crate_body(handle)) {
            let offset = body.feet.limited(2.0 * MAX_COORDINATE)
                - Body::filling(self.entry(handle).outline.bounds).feet;
            self.move_body(index, Pose::at(offset));
        }
    }

    fn move_body(&mut self, index: usize, pose: Pose) {
        let rest = self.entry(self.state.bodies[index].handle).outline.bounds;
        let dynamic = &mut self.state.bodies[index];
        (dynamic.now, dynamic.next) = (pose, pose);
        dynamic.range = dynamic.before.bounds(rest).union(pose.bounds(rest));
    }
}
