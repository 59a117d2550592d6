//! The start of a tick: input, gravity, moving solids, the ground and the movement set.

use super::context::Plan;
use super::{Context, Posture, Scene, StateId, States};
use crate::character::Status;
use crate::math::{clamp, max, sign};
use crate::mover::{CONTACT, Mover, Nearby, Posed, Ride, Rules, Trouble};
use crate::tuning::{BodyShape, Prepared};
use crate::{
    Body, Buttons, Character, Event, Gizmo, Handle, Input, Layers, Modifier, Probe, Report, Tag,
    Vec2, vec2,
};

/// When a movement set applies by itself.
#[derive(Clone, Debug)]
pub(crate) struct SetRule {
    pub set: u8,
    pub states: States,
    pub surfaces: Vec<String>,
    pub grounded: Option<bool>,
    pub in_water: Option<bool>,
}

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
        if offset == Vec2::ZERO {
            return body;
        }
        body.shifted(vec2(offset.x * f64::from(character.facing), offset.y).to_world(character.up))
    }
}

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
        let tuning = &values.tuning;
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
        let Report { events, trail, push } = report;
        let mut cx = Self {
            scene,
            mover: Mover::new(scene.world, nearby, trail, rules, body),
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

    #[inline]
    fn use_values(&mut self, values: &'a Prepared) {
        let (tuning, rules, orders) =
            (&values.tuning, &mut self.mover.rules, &self.character.orders);
        (rules.walkable, rules.follows_ground) = (values.walkable, tuning.momentum.follow_ground);
        (rules.passable, rules.not_ground) =
            (&tuning.surfaces.passable, &tuning.surfaces.not_ground);
        rules.hurt_inset = tuning.body.hurt_inset;
        self.abilities = (tuning.abilities | orders.gained) - orders.lost;
        self.values = values;
    }

    #[inline]
    pub(crate) fn read_input(&mut self, input: Input) {
        let orders = &self.character.orders;
        let input = if orders.input_lock > 0.0 || orders.walk != 0.0 { Input::NONE } else { input };
        self.character.memory.count_down();
        self.pressed = input.buttons() - self.character.held;
        (self.character.held, self.direction, self.aim) =
            (input.buttons(), input.direction(), input.aim());
        if self.tuning().controls.screen_relative {
            self.turn_direction_from_screen();
        }
        if self.character.orders.walk != 0.0 {
            self.direction = vec2(self.steering_toward(self.character.orders.walk.into()), 0.0);
        }
    }

    /// Directions keep their meaning for as long as one is held, so a planet can be run round.
    /// A sudden turn of gravity gives them their new meaning at once.
    fn turn_direction_from_screen(&mut self) {
        let flipped = self.character.up.dot(self.mover.rules.sky) < 0.5;
        if self.begins(Status::STEERING, self.direction != Vec2::ZERO) || flipped {
            self.character.screen_turns =
                libm::round(self.mover.rules.sky.degrees() / 90.0 + 3.0) as u8 % 4;
        }
        for _ in 0..self.character.screen_turns % 4 {
            self.direction = self.direction.right();
        }
    }

    /// Slows down in time to stop `distance` away.
    fn steering_toward(&self, distance: f64) -> f64 {
        let run = &self.tuning().run;
        let speed = max(run.speed * self.character.modifier(Modifier::Speed), 1e-9);
        let stoppable = (distance.abs() * speed / max(run.deceleration_time, 1e-9)).sqrt();
        sign(distance)
            * clamp(crate::math::min(stoppable, distance.abs() / self.dt()) / speed, 0.0, 1.0)
    }

    /// Brings the body up to date with the world. Gives `false` if it is stuck, and so cannot move.
    #[inline(always)]
    pub(crate) fn sense(&mut self) -> bool {
        let status = self.character.status;
        let sky = self.mover.rules.sky;
        let (mut velocity, normal) = (self.character.velocity, self.character.ground);
        let follows = self.mover.rules.follows_ground;
        let lifts_off = status.contains(Status::KICKED)
            && velocity.dot(normal) > 1e-6
            && (follows || velocity.dot(sky) > 1e-6);
        let teleported = status.contains(Status::TELEPORTED);
        let stands = self.character.is_grounded()
            && !teleported
            && (follows || normal.dot(sky) >= self.values.walkable - 0.1);
        if stands && follows {
            self.mover.stance = normal;
        }
        self.mover.heading = velocity;

        let Some(disturbance) = self.catch_up(stands, teleported) else { return false };
        let probe = &self.tuning().probe;
        if stands && !lifts_off {
            let reach =
                if self.tuning().slope.stick { probe.ground } else { 0.0 } + CONTACT + disturbance;
            let found = self.mover.find_ground(reach);
            self.draw(|| {
                Gizmo::strip(Probe::Ground, &self.mover.body, self.mover.stance * -reach, found)
            });
        } else if teleported && velocity.dot(sky) <= 1e-6 && self.mover.find_ground(CONTACT) {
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
            let level = self.tuning().slope.speed_along || follows;
            velocity = vec2(velocity.dot(if level { along } else { sky.right() }), 0.0);
        } else {
            velocity = velocity.to_local(sky);
        }
        self.velocity = velocity.without_noise();
        if self.platform.is_none() {
            self.drift = self.character.carry.dot(sky.right());
        }
        self.choose_set();
        self.character.memory.grip = 0;
        if status.contains(Status::KICKED) {
            self.take_kick(lifts_off);
        }
        if self.character.orders.force != [0.0; 2] {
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
            let (tuning, sky) = (self.tuning(), self.mover.rules.sky);
            let hold = match grip {
                0.0 => stands.then_some(self.mover.stance * (-2.0 * CONTACT)),
                // Aslant, so that it finds a ledge from beside it, above it, or at its very corner.
                side => Some(
                    (sky.right() * side - sky)
                        * (max(tuning.ledge.hang_offset.x, 0.0) + tuning.probe.wall_reach + 1.0),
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
        match self.character.orders.force {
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

    /// Applies the movement set that the game chose, or else the last whose conditions hold.
    #[inline(always)]
    pub(super) fn choose_set(&mut self) {
        if self.scene.values.len() == 1 {
            self.character.set = 0;
        } else {
            self.choose_among_sets();
        }
    }

    fn choose_among_sets(&mut self) {
        let holds = |rule: &&SetRule| {
            rule.states.contains(self.state())
                && rule.grounded.is_none_or(|grounded| grounded == self.is_grounded())
                && rule.in_water.is_none_or(|in_water| in_water == self.is_in_water())
                && (rule.surfaces.is_empty() || self.surface_tag().is_among(&rule.surfaces))
        };
        let set = match self.character.orders.set {
            0 => self.scene.set_rules.iter().rfind(holds).map_or(0, |rule| rule.set),
            chosen => chosen,
        };
        if let Some(values) =
            self.scene.values.get(usize::from(set)).filter(|_| set != self.character.set)
        {
            self.character.set = set;
            self.use_values(values);
        }
    }

    /// The tag of the wall that it holds, or else of the ground.
    fn surface_tag(&self) -> Tag {
        let on_wall = (States::WALL | StateId::LEDGE_HANG).contains(self.state());
        let wall = on_wall.then(|| self.wall(self.facing())).flatten().map(|wall| wall.contact);
        wall.or_else(|| self.ground()).map(|contact| contact.tag).unwrap_or_default()
    }

    /// Takes on a posture, if there is room for it.
    #[inline]
    pub(super) fn assume(&mut self, posture: Posture) {
        if posture != self.character.posture {
            let (size, shift) = self.change_to(posture);
            let speed = self.world_velocity();
            let stood = self.is_grounded();
            if (size == self.mover.body.size && shift == Vec2::ZERO)
                || self.mover.reshape(size, shift)
            {
                self.character.posture = posture;
            }
            if stood && !self.is_grounded() {
                self.velocity = self.to_local(speed);
            }
        }
    }

    /// The size of a posture's box, and how far the feet of the box move in taking it.
    pub(super) fn change_to(&self, posture: Posture) -> (Vec2, Vec2) {
        let shapes = &self.tuning().body;
        let ((size, offset), (_, now)) = (shapes.of(posture), shapes.of(self.character.posture));
        (
            size,
            vec2((offset.x - now.x) * self.facing(), offset.y - now.y).to_world(self.mover.body.up),
        )
    }
}

/// The direction of gravity on a character under a zone's `pull`, and the factor of its strength.
#[inline(always)]
fn gravity_on<X>(values: &Prepared, character: &Character<X>, pull: Option<Vec2>) -> (Vec2, f64) {
    let own = match character.orders.down {
        [0.0, 0.0] => values.down,
        [x, y] => vec2(x.into(), y.into()).normalize_or_zero(),
    };
    match pull {
        Some(pull) if pull.length() > 1e-9 => (pull.normalize_or_zero(), pull.length()),
        Some(_) => (own, 0.0),
        None => (own, 1.0),
    }
}
