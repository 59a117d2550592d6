//! Changing a character.

use surefoot::camera::{Camera, Framing, Subject};
use surefoot::{Buttons, Controller, Modifier, Respawner, World};
use surefoot_files::{Error, Point, Prefab, Rect, Result, Shape};

use crate::actor::{Actor, CharacterId, Data};
use crate::game::{Game, tuned_of};
use crate::input::Input;
use crate::names::{self, missing};
use crate::sprite::SpriteId;
use crate::tuned::TuningId;

/// Gives a character its input and its orders. A method that gives a `Result` refuses an unknown
/// name, NaN, and a number that is out of range.
pub struct Control<'a> {
    game: &'a mut Game,
    at: usize,
}

impl Game {
    /// One character, to change.
    ///
    /// # Errors
    ///
    /// If it is unknown.
    #[inline]
    pub fn control(&mut self, id: CharacterId) -> Result<Control<'_>> {
        Ok(Control { at: self.place_of(id)?, game: self })
    }
}

impl Control<'_> {
    #[inline]
    fn actor(&mut self) -> &mut Actor {
        &mut self.game.actors[self.at]
    }

    fn parts(&mut self) -> (&mut Actor, &Controller<Data>, &mut World) {
        let actor = &mut self.game.actors[self.at];
        let controller = &tuned_of(&self.game.tunings, &actor.mind).controller;
        (actor, controller, &mut self.game.world)
    }

    /// Holds this from now on.
    #[inline]
    pub fn hold(&mut self, input: impl Into<Input>) {
        let (actor, input) = (self.actor(), surefoot::Input::from(input.into()));
        actor.held = input;
        actor.presses.hold(input);
    }

    /// Notes presses that may be over already, for the next tick of [`Game::update`].
    pub fn press(&mut self, buttons: Buttons) {
        self.actor().presses.press(buttons);
    }

    /// Puts its feet somewhere else, and keeps its velocity.
    pub fn teleport(&mut self, feet: Point) -> Result<()> {
        Ok(self.actor().body.teleport(feet.to_world())?)
    }

    /// Sets its own velocity, in px/s. That ends a dash or a hold on a wall.
    pub fn set_velocity(&mut self, velocity: Point) -> Result<()> {
        Ok(self.actor().body.set_velocity(velocity.to_world())?)
    }

    /// Adds to its velocity, as a blast would.
    pub fn add_impulse(&mut self, impulse: Point) -> Result<()> {
        Ok(self.actor().body.add_impulse(impulse.to_world())?)
    }

    /// Sets a steady acceleration, in px/s², until it is set to zero.
    pub fn set_force(&mut self, force: Point) -> Result<()> {
        Ok(self.actor().body.set_force(force.to_world())?)
    }

    /// Knocks it back at this velocity, by the tuning's `hurt` keys. Gives false, and does nothing,
    /// while it is invulnerable.
    pub fn hurt(&mut self, knockback: Point) -> Result<bool> {
        Ok(self.actor().body.hurt(knockback.to_world())?)
    }

    /// Points its gravity this way, or the tuning's way with zero.
    pub fn set_gravity_direction(&mut self, down: Point) -> Result<()> {
        let down = (down != Point::default()).then(|| down.to_world());
        Ok(self.actor().body.set_gravity_direction(down)?)
    }

    /// Turns it left if `facing` is negative, and otherwise right.
    pub fn set_facing(&mut self, facing: i8) {
        self.actor().body.set_facing(facing);
    }

    /// Moves it to a physics layer from 0 to 15.
    pub fn set_layer(&mut self, layer: u8) -> Result<()> {
        Ok(self.actor().body.set_layer(layer)?)
    }

    /// Makes it enter a state on its next tick.
    pub fn enter_state(&mut self, name: &str) -> Result<()> {
        let (actor, controller, _) = self.parts();
        actor.body.enter(controller.machine().find(name)?);
        Ok(())
    }

    /// Ignores its input for this long. Infinity is until it is called with 0.
    pub fn lock_input(&mut self, seconds: f64) -> Result<()> {
        Ok(self.actor().body.lock_input(seconds)?)
    }

    /// Ignores its input, and walks until it is level with a point or a wall stops it.
    pub fn walk_to(&mut self, point: Point) -> Result<()> {
        Ok(self.actor().body.walk_to(point.to_world())?)
    }

    /// Gives or takes a move, such as `dash`, whatever its tuning says.
    pub fn set_ability(&mut self, name: &str, on: bool) -> Result<()> {
        let ability = names::ability(&self.game.world, name)?;
        let body = &mut self.actor().body;
        if on {
            body.unlock(ability)
        } else {
            body.lose(ability)
        }
        Ok(())
    }

    /// Gives and takes moves, as [`Character::gains`](crate::Character::gains) has them.
    pub fn set_gains(&mut self, [gained, lost]: [surefoot::Abilities; 2]) {
        self.actor().body.unlock(gained);
        self.actor().body.lose(lost);
    }

    /// Multiplies `speed`, `gravity` or `jump_height` for a while. Infinity is until the next call.
    pub fn modify(&mut self, what: &str, factor: f64, seconds: f64) -> Result<()> {
        let what = match what {
            "speed" => Modifier::Speed,
            "gravity" => Modifier::Gravity,
            "jump_height" => Modifier::JumpHeight,
            _ => return Err(names::unknown("modifier", what, ["speed", "gravity", "jump_height"])),
        };
        Ok(self.actor().body.modify(what, factor, seconds)?)
    }

    /// Makes it use a movement set whatever the conditions say, or with `None` go by them again.
    pub fn choose_movement_set(&mut self, name: Option<&str>) -> Result<()> {
        let (actor, controller, _) = self.parts();
        Ok(controller.choose_movement_set(&mut actor.body, name)?)
    }

    /// Gives it another tuning from its next tick.
    pub fn set_tuning(&mut self, tuning: TuningId) -> Result<()> {
        self.game.tuned(tuning)?;
        self.actor().mind.tuning = tuning.0;
        Ok(())
    }

    /// Whether it goes back to its checkpoint by itself after a hazard, a fall or a crush.
    pub fn set_respawns(&mut self, respawns: bool) {
        self.actor().mind.respawns = respawns;
    }

    /// Whether the collectibles that it touches are switched off.
    pub fn set_collects(&mut self, collects: bool) {
        self.actor().mind.collects = collects;
    }

    /// Whether ticks pass it by.
    pub fn set_paused(&mut self, paused: bool) {
        self.actor().mind.is_paused = paused;
    }

    /// Sets where it respawns until it touches a checkpoint, on the layer that it is on now.
    pub fn set_respawn_point(&mut self, feet: Point) -> Result<()> {
        let Actor { body, mind, .. } = self.actor();
        let mut there = *body;
        there.teleport(feet.to_world())?;
        mind.respawner = Respawner::of(&there);
        Ok(())
    }

    /// Puts it back at its latest checkpoint now.
    pub fn respawn(&mut self) {
        let (Actor { body, mind, .. }, controller, world) = self.parts();
        mind.respawner.respawn(controller, world, body);
    }

    /// Gives it a `solid` or a `one_way` with this id, which carries and blocks others, or with
    /// `None` takes that away.
    pub fn set_solid(&mut self, solid: Option<(&Prefab, u64)>) -> Result<()> {
        let (Actor { body, .. }, controller, world) = self.parts();
        let Some((prefab, id)) = solid else {
            body.solid().and_then(|solid| world.remove(solid).ok());
            body.pass_through(None);
            return Ok(());
        };
        let mut object = prefab.object(&Shape::Rect(Rect::default()), &[])?.with_id(id);
        if !object.role.is_solid() || object.role == surefoot::Role::Crate {
            return Err(Error::new("a character's solid must be a `solid` or a `one_way`"));
        }
        controller.make_solid(world, body, |shape| {
            object.shape = shape;
            object
        })?;
        Ok(())
    }

    /// Finds its own way to a point, and ignores its input until [`Self::stop_navigating`].
    pub fn go_to(&mut self, feet: Point) -> Result<()> {
        // The same check as any other place gets.
        Respawner::new(feet.to_world()).map_err(|_| {
            Error::new(format!("the target {}, {} is out of range", feet.x, feet.y))
        })?;
        let mind = &mut self.actor().mind;
        mind.follows = None;
        mind.agent.get_or_insert_default().go_to(feet.to_world());
        Ok(())
    }

    /// The same after another character, until it is within `distance` pixels of it.
    pub fn follow(&mut self, leader: CharacterId, distance: f64) -> Result<()> {
        self.game.place_of(leader)?;
        if !(distance.is_finite() && distance >= 0.0) {
            return Err(Error::new(format!("the distance must be 0 or more, not {distance}")));
        }
        self.actor().mind.follows = Some((leader, distance));
        Ok(())
    }

    /// Hands it back to its input at once.
    pub fn stop_navigating(&mut self) {
        let mind = &mut self.actor().mind;
        (mind.agent, mind.follows) = (None, None);
    }

    /// Builds its navigation graph now, as on a loading screen, and not in its first tick on the way.
    pub fn prepare_navigation(&mut self) {
        let Actor { body, mind, .. } = &self.game.actors[self.at];
        let world = &self.game.world;
        tuned_of(&self.game.tunings, mind).with_graph(world, body, |graph| graph.update(world));
    }

    /// Chooses its clips from this sprite, or from none.
    pub fn set_sprite(&mut self, sprite: Option<SpriteId>) -> Result<()> {
        if let Some(SpriteId(id)) = sprite.filter(|it| it.0 as usize >= self.game.sprites.len()) {
            return Err(missing(format_args!("sprite {id}")));
        }
        let look = &mut self.actor().look;
        (look.sprite, look.playing) = (sprite.map(|it| it.0), Default::default());
        Ok(())
    }

    /// Sets a flag that its sprite's rows ask about.
    pub fn set_animation_flag(&mut self, name: &str, on: bool) -> Result<()> {
        let look = &mut self.game.actors[self.at].look;
        let sprite = look.sprite.ok_or_else(|| Error::new("the character has no sprite"))?;
        let animator = self.game.sprites[sprite as usize].animator();
        if animator.set_flag(&mut look.playing, name, on) {
            return Ok(());
        }
        Err(names::unknown("animation flag", name, animator.flags()))
    }

    /// Gives it a camera that shows this many pixels, or resizes the one that it has.
    pub fn set_camera(&mut self, size: Point) -> Result<()> {
        if ![size.x, size.y].iter().all(|side| side.is_finite() && *side > 0.0) {
            return Err(Error::new(format!("a camera cannot show {} by {} px", size.x, size.y)));
        }
        let (Actor { body, look, .. }, controller, world) = self.parts();
        let camera = look.camera.get_or_insert_with(|| Box::new(Camera::new((size.x, size.y))));
        camera.resize((size.x, size.y));
        camera.cut_to(&Subject::of(controller, world, body));
        Ok(())
    }

    /// Changes one number of its camera's [`Framing`]: `offset_x`, `offset_y`, `dead_zone_left`,
    /// `dead_zone_top`, `dead_zone_right`, `dead_zone_bottom`, `look_ahead_x`, `look_ahead_y`,
    /// `max_look_ahead_x`, `max_look_ahead_y`, `look_ahead_time`, `lag_time`, `room_time`,
    /// `snap_time` or `headroom`. A negative number turns the last two off.
    pub fn set_framing(&mut self, key: &str, value: f64) -> Result<()> {
        type Setter = fn(&mut Framing, f64);
        const KEYS: [(&str, Setter); 15] = [
            ("offset_x", |it, value| it.offset.x = value),
            ("offset_y", |it, value| it.offset.y = -value),
            ("dead_zone_left", |it, value| it.dead_zone.min.x = value),
            ("dead_zone_top", |it, value| it.dead_zone.max.y = -value),
            ("dead_zone_right", |it, value| it.dead_zone.max.x = value),
            ("dead_zone_bottom", |it, value| it.dead_zone.min.y = -value),
            ("look_ahead_x", |it, value| it.look_ahead.x = value),
            ("look_ahead_y", |it, value| it.look_ahead.y = value),
            ("max_look_ahead_x", |it, value| it.max_look_ahead.x = value),
            ("max_look_ahead_y", |it, value| it.max_look_ahead.y = value),
            ("look_ahead_time", |it, value| it.look_ahead_time = value),
            ("lag_time", |it, value| it.lag_time = value),
            ("room_time", |it, value| it.room_time = value),
            ("snap_time", |it, value| it.snap_time = (value >= 0.0).then_some(value)),
            ("headroom", |it, value| it.headroom = (value >= 0.0).then_some(value)),
        ];
        let found = KEYS.iter().find(|it| it.0 == key);
        let (_, set) =
            found.ok_or_else(|| names::unknown("camera key", key, KEYS.map(|it| it.0)))?;
        if !value.is_finite() {
            return Err(Error::new(format!("{key} must be finite, not {value}")));
        }
        let camera = self.actor().look.camera.as_mut();
        set(&mut camera.ok_or_else(|| Error::new("the character has no camera"))?.framing, value);
        Ok(())
    }

    /// Whether to keep its [probes](crate::Character::probes), for drawing.
    pub fn set_probing(&mut self, probing: bool) {
        self.actor().look.probes = probing.then(Vec::new);
    }
}
