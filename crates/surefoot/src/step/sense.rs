//! The start of a tick: gravity, moving solids and the ground.

use super::travel::Plan;
use super::{Context, Prepared, Scene};
use crate::character::Status;
use crate::math::max;
use crate::mover::{Mover, Nearby, Posed, Ride, Rules, Trouble};
use crate::tolerance::{CONTACT, NEGLIGIBLE, ROUNDING};
use crate::{
    Buttons, Character, Event, Gizmo, Handle, Layers, Modifier, Probe, Report, Vec2, vec2,
};

impl<'a, X> Context<'a, X> {
    #[inline(always)]
    pub(crate) fn new<'w: 'a>(
        scene: &'a Scene<'w>,
        character: &'a mut Character<X>,
        (nearby, posed): (&'a mut Nearby<'w>, &'w mut Posed),
        own_solid: &'a Option<Handle>,
        report: &'a mut Report,
    ) -> Self {
        let values = scene.values.get(usize::from(character.set)).unwrap_or(&scene.values[0]);
        let tuning = &values.shared;
        let layers = Layers::of([character.layer]);
        let spawning = character.status.contains(Status::FRESH | Status::TELEPORTED);
        let pull = |at: Vec2| scene.world.gravity_at(at, layers);
        let first_pull = spawning.then(|| pull(character.position)).flatten();
        if spawning {
            character.up = -gravity_on(values, character, first_pull).0;
        }
        let body = tuning.body.around(character);
        nearby.gather(scene.world, posed, values.surroundings(character, &body));
        let pull = if nearby.zones && !spawning { pull(body.centre()) } else { first_pull };
        let (down, strength) = gravity_on(values, character, pull);
        let rules =
            Rules { ignored: own_solid.as_slice(), zones: true, ..Rules::plain(layers, -down) };
        let Report { events, collisions, push } = report;
        let mut cx = Self {
            scene,
            mover: Mover::new(scene.world, nearby, collisions, rules, body),
            events,
            push,
            values,
            abilities: tuning.abilities,
            previous_state: character.state,
            start: body,
            gravity_factor: strength * character.modifier(Modifier::Gravity),
            pressed: Buttons::empty(),
            direction: Vec2::ZERO,
            aim: Vec2::ZERO,
            velocity: Vec2::ZERO,
            platform: None,
            carried: Vec2::ZERO,
            drift: 0.0,
            plan: Plan::default(),
            character,
        };
        cx.use_values(values);
        cx
    }

    /// Brings the body up to date with the world. Gives `false` if it is stuck, and so cannot move.
    #[inline(always)]
    pub(crate) fn sense(&mut self) -> bool {
        let status = self.character.status;
        let gravity_up = self.mover.rules.gravity_up;
        let (mut velocity, normal) = (self.character.velocity, self.character.ground);
        let follows = self.mover.rules.follows_ground;
        let lifts_off = status.contains(Status::KICKED)
            && velocity.dot(normal) > NEGLIGIBLE
            && (follows || velocity.dot(gravity_up) > NEGLIGIBLE);
        let teleported = status.contains(Status::TELEPORTED);
        let stands = self.character.is_grounded()
            && !teleported
            && (follows || normal.dot(gravity_up) >= self.values.walkable - 0.1);
        if stands && follows {
            self.mover.floor_up = normal;
        }
        self.mover.heading = velocity;

        let Some(disturbance) = self.catch_up(stands, teleported) else { return false };
        let probe = &self.shared().probe;
        if stands && !lifts_off {
            let reach =
                if self.shared().slope.stick { probe.ground } else { 0.0 } + CONTACT + disturbance;
            let found = self.mover.find_ground(reach);
            self.draw(|| {
                Gizmo::strip(Probe::Ground, &self.mover.body, self.mover.floor_up * -reach, found)
            });
        } else if teleported
            && velocity.dot(gravity_up) <= NEGLIGIBLE
            && self.mover.find_ground(CONTACT)
        {
            self.mover.follow_ground();
        }
        if !self.is_grounded() {
            self.mover.leave_ground();
        }
        if !(follows && self.is_grounded()) {
            self.mover.right_itself(self.values.turn);
        }

        if let Some(ground) = &self.mover.ground {
            let belt = ground.normal.right() * self.mover.belt_speed();
            self.platform = Some(self.platform.unwrap_or_default() + belt);
            // The speed along the ground survives the ground's turning under the feet.
            let along = if stands { normal } else { ground.normal }.right();
            let level = self.shared().slope.speed_along || follows;
            velocity = vec2(velocity.dot(if level { along } else { gravity_up.right() }), 0.0);
        } else {
            velocity = velocity.to_local(gravity_up);
        }
        self.velocity = velocity.without_noise();
        if self.platform.is_none() {
            self.drift = self.character.carry.dot(gravity_up.right());
        }
        self.choose_set();
        self.character.memory.grip = 0;
        if status.contains(Status::KICKED) {
            self.take_kick(lifts_off);
        }
        if self.character.overrides.force != [0.0; 2] {
            self.feel_force();
        }
        true
    }

    /// Rides what has moved and gets clear of solids. Gives how far that disturbed the body, or
    /// `None` if it is stuck.
    #[inline(always)]
    fn catch_up(&mut self, stands: bool, teleported: bool) -> Option<f64> {
        let troubled = Status::TELEPORTED | Status::UNSETTLED | Status::STUCK | Status::CRUSHED;
        let is_calm = !self.character.status.intersects(troubled)
            && self.character.memory.grip == 0
            && !self.world().was_just_edited()
            && self.mover.is_alone_among_still_solids();
        if is_calm {
            self.platform = stands.then_some(Vec2::ZERO);
            return Some(0.0);
        }
        let ride = self.ride(stands, teleported);
        self.get_clear(&ride).then_some(ride.disturbance)
    }

    #[inline(never)]
    fn ride(&mut self, stands: bool, teleported: bool) -> Ride {
        let grip = f64::from(self.character.memory.grip);
        let mut ride = Ride::default();
        if teleported {
            self.mover.make_room();
            self.start = self.mover.body;
        } else if self.world().has_movers() {
            let (tuning, gravity_up) = (self.shared(), self.mover.rules.gravity_up);
            let hold = match grip {
                0.0 => stands.then_some(self.mover.floor_up * (-2.0 * CONTACT)),
                // Aslant, so that it finds a ledge from beside it, above it, or at its very corner.
                side => Some(
                    (gravity_up.right() * side - gravity_up)
                        * (max(tuning.hang_offset.x, 0.0) + tuning.probe.wall_reach + 1.0),
                ),
            };
            ride = self.mover.ride(hold, tuning.air.max_fall_speed * self.dt() + CONTACT);
            self.carried = ride.carried;
        }
        if stands || grip != 0.0 {
            self.platform = Some(ride.carried * self.values.tick_rate);
        }
        self.mover.cross_zones_from(self.start);
        ride
    }

    #[inline(never)]
    fn get_clear(&mut self, ride: &Ride) -> bool {
        let status = self.character.status;
        let changed = status.intersects(Status::TELEPORTED | Status::UNSETTLED)
            || self.world().was_just_edited();
        self.character.status -= Status::UNSETTLED;
        if status.contains(Status::STUCK)
            && !changed
            && ride.disturbance == 0.0
            && !self.mover.fits(&self.mover.body)
        {
            return false;
        }
        let trouble = self.mover.get_clear(ride, changed || self.character.is_trapped());
        if self.begins(Status::CRUSHED, trouble == Some(Trouble::Crushed)) {
            self.emit(Event::Crushed);
        }
        if self.begins(Status::STUCK, trouble == Some(Trouble::Stuck)) {
            self.emit(Event::Stuck);
        }
        trouble != Some(Trouble::Stuck)
    }

    fn take_kick(&mut self, lifts_off: bool) {
        let memory = &mut self.character.memory;
        (memory.outward_speed, memory.wall_memory) = (self.velocity.x as f32, 0);
        if lifts_off {
            memory.coyote = 0;
            self.character.status |= Status::LIFTED;
        }
        if self.character.status.contains(Status::LIFTED) {
            self.character.memory.end_jump();
        }
    }

    /// The game's steady force. A whole tick of it is in the velocity before any state runs.
    #[inline]
    pub(super) fn force(&self) -> Vec2 {
        match self.character.overrides.force {
            [0.0, 0.0] => Vec2::ZERO,
            [x, y] => self.to_local(vec2(x.into(), y.into())),
        }
    }

    fn feel_force(&mut self) {
        let force = self.force();
        let lifts = !self.is_grounded() || force.y > self.gravity();
        self.set_velocity(
            self.velocity + vec2(force.x, if lifts { force.y } else { 0.0 }) * self.dt(),
        );
        self.character.status |= Status::SHOVED;
    }
}

/// The direction of gravity on a character under a zone's `pull`, and the factor of its strength.
#[inline(always)]
fn gravity_on<X>(values: &Prepared, character: &Character<X>, pull: Option<Vec2>) -> (Vec2, f64) {
    let own = match character.overrides.down {
        [0.0, 0.0] => values.down,
        [x, y] => vec2(x.into(), y.into()).normalize_or_zero(),
    };
    match pull {
        Some(pull) if pull.length() > ROUNDING => (pull.normalize_or_zero(), pull.length()),
        Some(_) => (own, 0.0),
        None => (own, 1.0),
    }
}
