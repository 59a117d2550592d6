//! The start of a tick: gravity, moving solids and the ground.

use super::gravity_field::{gravity_on, pull_on};
use super::travel::Plan;
use super::{Context, Scene};
use crate::character::{Hold, Status};
use crate::mover::{Carry, Mover, Near, Nearby, Posed, Ride, Rules, Trouble};
use crate::tolerance::{CONTACT, NEGLIGIBLE};
use crate::{Buttons, Character, Event, Gizmo, Layers, Modifier, Probe, Report, Vec2, vec2};

impl<'a, X> Context<'a, X> {
    #[inline(always)]
    pub(crate) fn new<'w: 'a>(
        scene: &'a Scene<'w>,
        character: &'a mut Character<X>,
        (nearby, posed): (&'a mut Nearby<'w>, &'w mut Posed),
        report: &'a mut Report,
    ) -> Self {
        let values = scene.values.get(usize::from(character.set)).unwrap_or(&scene.values[0]);
        let tuning = &values.shared;
        let layers = Layers::of([character.layer]);
        let spawning = character.status.contains(Status::FRESH | Status::TELEPORTED);
        let first_pull =
            spawning.then(|| scene.world.gravity_at(character.position, layers)).flatten();
        if spawning {
            character.up = -gravity_on(values, character, first_pull).0;
        }
        let body = tuning.body.around(character);
        nearby.gather(
            scene.world,
            posed,
            values.surroundings(character, &body),
            body.size.y / 2.0,
            scene.ignored,
        );
        let pull = if nearby.has(Near::GRAVITY) && !spawning {
            pull_on(scene.world, values, character, &body)
        } else {
            first_pull
        };
        let (down, strength) = gravity_on(values, character, pull);
        let rules = Rules { ignored: scene.ignored, zones: true, ..Rules::plain(layers, -down) };
        let Report { events, collisions, push, .. } = report;
        let mut cx = Self {
            scene,
            mover: Mover::new(scene.world, nearby, collisions, rules, body),
            events,
            push,
            values,
            abilities: tuning.abilities,
            previous_state: character.state,
            gravity_factor: strength * character.modifier(Modifier::Gravity),
            pressed: Buttons::empty(),
            direction: Vec2::ZERO,
            aim: Vec2::ZERO,
            velocity: Vec2::ZERO,
            support: None,
            displaced: Vec2::ZERO,
            pushed: Vec2::ZERO,
            turned_over: false,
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
        self.mover.heading = velocity + self.character.carry;
        self.mover.frame = Some(vec2(self.character.carry.dot(gravity_up.right()), 0.0));

        let Some(ride) = self.catch_up(stands, teleported) else { return false };
        let probe = &self.shared().probe;
        if stands && !lifts_off {
            let reach = if self.shared().slope.stick { probe.ground } else { 0.0 }
                + CONTACT
                + ride.disturbance;
            let found = self.mover.find_ground(reach) || self.mover.follow_wedge(ride.stir);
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

        if let Some(ground) = self.mover.ground.as_ref().map(|ground| ground.normal) {
            // The speed along the ground survives the ground's turning under the feet.
            let along = if stands { normal } else { ground }.right();
            let (hold, carried) =
                self.support.map_or((Hold::Nothing, Vec2::ZERO), |it| (it.hold, it.velocity));
            let belt = if hold.side() == 0.0 { self.mover.belt_speed() } else { 0.0 };
            self.rest_on(hold, carried + ground.right() * belt);
            let level = self.shared().slope.speed_along || follows;
            velocity = vec2(velocity.dot(if level { along } else { gravity_up.right() }), 0.0);
        } else {
            velocity = velocity.to_local(gravity_up);
        }
        self.velocity = velocity.without_noise();

        self.choose_set();
        self.character.memory.hold = Hold::Nothing;
        if status.contains(Status::KICKED) {
            self.take_kick(lifts_off);
        }
        if self.character.overrides.force != [0.0; 2] {
            self.feel_force();
        }
        true
    }

    /// Rides what has moved and gets clear of solids. Gives `None` if it is stuck.
    #[inline(always)]
    fn catch_up(&mut self, stands: bool, teleported: bool) -> Option<Ride> {
        let troubled = Status::TELEPORTED | Status::UNSETTLED | Status::STUCK | Status::CRUSHED;
        let hold = self.character.memory.hold;
        let is_calm = !self.character.status.intersects(troubled)
            && (hold == Hold::Nothing || (hold.side() != 0.0 && self.is_wall_still()))
            && !self.world().state.was_just_edited(|| self.mover.body.bounds())
            && self.mover.is_alone_among_still_solids();
        if is_calm {
            if stands || hold != Hold::Nothing {
                self.rest_on(hold, Vec2::ZERO);
            }
            return Some(Ride::default());
        }
        let ride = self.ride(stands, teleported);
        self.get_clear(&ride).then_some(ride)
    }

    #[inline(never)]
    fn ride(&mut self, stands: bool, teleported: bool) -> Ride {
        let (hold, dt) = (self.character.memory.hold, self.dt());
        let most_drop = self.shared().air.max_fall_speed * dt + CONTACT;
        let carry = match hold {
            Hold::Nothing if !self.mover.is_near(Near::MOVERS) => Carry::default(),
            Hold::Nothing if stands => {
                self.mover.carry_of_ground(self.character.carry * dt, most_drop)
            }
            // The frame of a flight moves with the world, so what shares its speed stays where it was.
            Hold::Nothing => Carry { shift: self.frame_in_world() * dt, swing: 0.0 },
            _ => self.carry_of(hold),
        };
        let mut ride = Ride::default();
        if teleported {
            self.mover.make_room();
            self.mover.start = self.mover.body;
        } else {
            ride = self.mover.ride(carry);
            self.displaced = self.mover.body.feet - self.mover.start.feet;
            self.pushed = (self.displaced - carry.shift).without_noise();
            if !stands && hold == Hold::Nothing {
                // Whether a flight really touches what pushed it shows once the body has moved too.
                self.mover.collisions.clear();
            }
        }
        if stands || hold != Hold::Nothing {
            self.rest_on(hold, carry.shift * self.values.tick_rate);
        }

        ride
    }

    #[inline(never)]
    fn get_clear(&mut self, ride: &Ride) -> bool {
        let status = self.character.status;
        let changed = status.intersects(Status::TELEPORTED | Status::UNSETTLED)
            || self.world().state.was_just_edited(|| self.mover.rescue_region());
        self.character.status -= Status::UNSETTLED;
        if status.contains(Status::STUCK)
            && !changed
            && ride.disturbance == 0.0
            && self.displaced.is_zero()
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

    #[cold]
    #[inline(never)]
    fn take_kick(&mut self, lifts_off: bool) {
        let memory = &mut self.character.memory;
        (memory.forced_speed, memory.wall_memory) = (self.velocity.x as f32, 0);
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

    #[cold]
    #[inline(never)]
    fn feel_force(&mut self) {
        let force = self.force();
        let lifts = !self.is_grounded() || force.y > self.gravity();
        self.set_velocity(
            self.velocity + vec2(force.x, if lifts { force.y } else { 0.0 }) * self.dt(),
        );
        self.character.status |= Status::SHOVED;
    }
}
