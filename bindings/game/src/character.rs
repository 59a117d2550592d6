//! Reading a character.

use surefoot::{Ahead, Buttons, Controller};
use surefoot_files::{Point, Rect, Result};
use surefoot_routes::navigation::Status;

use crate::actor::{Actor, CharacterId, Data};
use crate::game::{Game, tuned_of};
use crate::names;
use crate::objects::Hit;
use crate::sprite::SpriteId;
use crate::tuned::TuningId;

/// A character as the latest tick left it.
#[derive(Clone, Copy)]
pub struct Character<'a> {
    pub(crate) game: &'a Game,
    pub(crate) actor: &'a Actor,
}

/// The clip that a character is playing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Animation<'a> {
    /// The clip's name.
    pub clip: &'a str,
    /// How far into it.
    pub seconds: f64,
    /// 1 is the normal speed, and below 0 is backward.
    pub rate: f64,
    /// Whether to draw it mirrored left to right.
    pub is_mirrored: bool,
}

/// How a character is getting on with [`Control::go_to`](crate::Control::go_to) or `follow`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Navigating {
    /// It has no such order.
    Idle,
    /// It is on its way.
    Moving,
    /// The way is not open just now.
    Waiting,
    /// It is at its target.
    Arrived,
    /// There is no way, so it goes as near as it can.
    Unreachable,
}

impl Game {
    /// One character, to read.
    ///
    /// # Errors
    ///
    /// If it is unknown.
    #[inline]
    pub fn character(&self, id: CharacterId) -> Result<Character<'_>> {
        Ok(Character { game: self, actor: &self.actors[self.place_of(id)?] })
    }
}

impl<'a> Character<'a> {
    pub(crate) fn controller(&self) -> &'a Controller<Data> {
        &tuned_of(&self.game.tunings, &self.actor.mind).controller
    }

    /// The middle of its feet.
    #[inline]
    pub fn position(&self) -> Point {
        Point::from_world(self.actor.body.position())
    }

    /// Where to draw it, a share `alpha` of the way from the previous tick to the latest.
    pub fn position_at(&self, alpha: f64) -> Point {
        Point::from_world(self.actor.body.position_at(alpha))
    }

    /// The same in whole pixels, rounded together with what it rides so that it does not shimmer.
    pub fn pixel_position(&self, alpha: f64) -> Point {
        Point::from_world(self.controller().pixel_position(
            &self.game.world,
            &self.actor.body,
            alpha,
        ))
    }

    /// Its velocity through the level, in px/s.
    pub fn velocity(&self) -> Point {
        Point::from_world(self.actor.body.velocity())
    }

    /// Its velocity without what a platform or a conveyor adds.
    pub fn own_velocity(&self) -> Point {
        Point::from_world(self.actor.body.own_velocity())
    }

    /// The unit vector from its feet to its head.
    pub fn up(&self) -> Point {
        Point::from_world(self.actor.body.up())
    }

    /// 1 if it faces right, -1 if left.
    pub fn facing(&self) -> i8 {
        self.actor.body.facing()
    }

    /// The width and height of its box, which shrinks when it crouches.
    pub fn size(&self) -> Point {
        let size = self.controller().body(&self.actor.body).size;
        Point::new(size.x, size.y)
    }

    /// The middle of its box.
    pub fn centre(&self) -> Point {
        Point::from_world(self.controller().body(&self.actor.body).centre())
    }

    /// The smallest upright rectangle around its box.
    pub fn bounds(&self) -> Rect {
        Rect::from_world(self.controller().body(&self.actor.body).bounds())
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.actor.body.is_grounded()
    }

    /// The unit vector out of the ground that it stands on.
    pub fn ground_normal(&self) -> Option<Point> {
        self.actor.body.ground_normal().map(Point::from_world)
    }

    /// Whether it is walking into a wall or a crate.
    pub fn is_pushing(&self) -> bool {
        self.actor.body.is_pushing()
    }

    /// Whether the middle of its body is in water.
    pub fn is_in_water(&self) -> bool {
        self.actor.body.is_in_water()
    }

    /// Whether it was hurt so lately that it cannot be again.
    pub fn is_invulnerable(&self) -> bool {
        self.actor.body.is_invulnerable()
    }

    /// The solids that it touched in the latest tick, the ground included.
    pub fn contacts(&self) -> impl ExactSizeIterator<Item = Hit> + 'a {
        self.actor.report.contacts().iter().map(|contact| Hit::of(0.0, contact))
    }

    /// The name of its state, such as `wall_slide`.
    pub fn state(&self) -> &'static str {
        self.controller().state_name(self.actor.body.state())
    }

    /// How many ticks that state has run.
    pub fn state_ticks(&self) -> u16 {
        self.actor.body.state_ticks()
    }

    /// The buttons that it held in its latest tick.
    pub fn held(&self) -> Buttons {
        self.actor.body.held()
    }

    /// Whether it [carries and blocks](crate::Control::set_solid) others.
    pub fn is_solid(&self) -> bool {
        self.actor.body.solid().is_some()
    }

    /// Its physics layer.
    pub fn layer(&self) -> u8 {
        self.actor.body.layer()
    }

    /// Its tuning.
    pub fn tuning(&self) -> TuningId {
        TuningId(self.actor.mind.tuning)
    }

    /// The movement set that applied in its latest tick.
    pub fn movement_set(&self) -> Option<&'a str> {
        self.controller().movement_set(&self.actor.body)
    }

    /// Whether a move is on for it now.
    ///
    /// # Errors
    ///
    /// If there is no such ability.
    pub fn has_ability(&self, name: &str) -> Result<bool> {
        let ability = names::ability(&self.game.world, name)?;
        Ok(self.controller().abilities(&self.actor.body).contains(ability))
    }

    /// The moves that it has and its tuning has not, and the other way round.
    pub fn gains(&self) -> [surefoot::Abilities; 2] {
        let controller = self.controller();
        let own = controller.usual_abilities(&self.actor.body);
        let fresh = controller.spawn(&surefoot::World::default(), surefoot::Vec2::ZERO);
        let usual = fresh.map_or(own, |fresh| controller.usual_abilities(&fresh));
        [own - usual, usual - own]
    }

    /// Where it would respawn.
    pub fn respawn_point(&self) -> Point {
        Point::from_world(self.actor.mind.respawner.point())
    }

    /// Whether it is still on its way after [`Control::walk_to`](crate::Control::walk_to).
    pub fn is_walking_to(&self) -> bool {
        self.actor.body.is_walking_to()
    }

    /// The distance to a wall that it faces, within `reach`.
    pub fn wall_ahead(&self, reach: f64) -> Option<f64> {
        match self.controller().ahead(&self.game.world, &self.actor.body, reach)? {
            Ahead::Wall(distance, _) => Some(distance),
            _ => None,
        }
    }

    /// The distance to a drop that it faces, within `reach`.
    pub fn ledge_ahead(&self, reach: f64) -> Option<f64> {
        match self.controller().ahead(&self.game.world, &self.actor.body, reach)? {
            Ahead::Ledge(distance) => Some(distance),
            _ => None,
        }
    }

    /// Whether it touched another character at any moment of the latest tick, and if so the unit
    /// vector out of the other. One that points up is a stomp.
    pub fn meets(&self, other: &Character<'_>) -> Option<Point> {
        let [own, other] = [self, other].map(|it| it.controller().swept(&it.actor.body));
        Some(Point::from_world(own.meets(other)?.normal))
    }

    /// How its navigation is going.
    pub fn navigating(&self) -> Navigating {
        match self.actor.mind.agent.map(|agent| agent.status()) {
            Some(Status::Moving) => Navigating::Moving,
            Some(Status::Waiting) => Navigating::Waiting,
            Some(Status::Arrived) => Navigating::Arrived,
            Some(Status::Unreachable { .. }) => Navigating::Unreachable,
            _ => Navigating::Idle,
        }
    }

    /// Its sprite.
    pub fn sprite(&self) -> Option<SpriteId> {
        self.actor.look.sprite.map(SpriteId)
    }

    /// What it is playing, once it has a [sprite](crate::Control::set_sprite) and has been stepped.
    pub fn animation(&self) -> Option<Animation<'a>> {
        let (look, playing) = (&self.actor.look, &self.actor.look.playing);
        Some(Animation {
            clip: self.game.sprites[look.sprite? as usize].animator().clip_name(playing)?,
            seconds: playing.seconds(),
            rate: playing.rate(),
            is_mirrored: playing.is_mirrored(),
        })
    }

    /// What its [camera](crate::Control::set_camera) shows.
    pub fn view(&self, alpha: f64) -> Option<Rect> {
        Some(Rect::from_world(self.actor.look.camera.as_ref()?.view_at(alpha)))
    }

    /// Each [probe](crate::Control::set_probing) of its latest tick: the ends of a ray or the corners
    /// of a box, and whether it met a solid.
    pub fn probes(&self) -> impl Iterator<Item = (Vec<Point>, bool)> + 'a {
        let probes = self.actor.look.probes.iter().flatten();
        probes.map(|it| (it.points().iter().copied().map(Point::from_world).collect(), it.hit))
    }
}
