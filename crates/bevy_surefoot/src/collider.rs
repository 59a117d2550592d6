//! Solids and zones from entities.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use bevy::prelude::*;
use surefoot::{Mechanism, Motion, Object, Role, Shape};

use crate::place::Place;
use crate::serial::SpawnOrder;

/// A solid or a zone at an entity's [`Transform`], through any parents, turned and scaled with it.
/// It dereferences to a [`surefoot::Object`], whose shape is in pixels from the entity's origin.
///
/// | the object | and its transform |
/// | --- | --- |
/// | has no motion, or [`Motion::driven`] | Move or turn the entity, best before [`SurefootSystems::Sync`](crate::SurefootSystems::Sync), and it carries and pushes |
/// | has a path or a spin, or falls | The plugin moves the entity |
/// | is a [crate](Role::Crate) | The plugin moves the entity. Set the translation to put it elsewhere |
///
/// Changing the component, disabling the entity and despawning it all count from the next tick.
/// Directions in a role, such as a spring's, are the world's. An object that the core refuses is
/// logged and left out.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_surefoot::prelude::*;
/// fn setup(mut commands: Commands) {
///     commands.spawn((Collider::solid(Vec2::new(400.0, 16.0)), Transform::from_xyz(0.0, -8.0, 0.0)));
///     commands.spawn((
///         Collider::one_way(Vec2::new(48.0, 4.0)).with_motion(Motion::path([(0.0, 96.0)], 2.0)),
///         Transform::from_xyz(80.0, 8.0, 0.0),
///     ));
/// }
/// ```
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(opaque)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[require(Transform, SpawnOrder)]
pub struct Collider {
    /// Shared with what is installed, so that most comparisons are of addresses.
    object: Arc<Object>,
    pub(crate) warps: u32,
}

impl Collider {
    /// Any object: a polygon, ice, a conveyor and so on.
    pub fn new(object: Object) -> Self {
        Self { object: Arc::new(object), warps: 0 }
    }

    /// A rectangle of this size in pixels, centred on the entity as a sprite is.
    pub fn rect(role: Role, size: Vec2) -> Self {
        Self::new(Object::new(role, Shape::rect(size / -2.0, size / 2.0)))
    }

    /// A [rectangle](Self::rect) that blocks from every side.
    pub fn solid(size: Vec2) -> Self {
        Self::rect(Role::Solid, size)
    }

    /// A [rectangle](Self::rect) that holds only feet that come from above.
    pub fn one_way(size: Vec2) -> Self {
        Self::rect(Role::OneWay, size)
    }

    /// Sets how it moves.
    #[must_use]
    pub fn with_motion(mut self, motion: Motion) -> Self {
        self.motion = motion;
        self
    }

    /// Makes it a switch, a door, a key and so on. A [`Teleport`](surefoot::Teleport) is in the
    /// world's pixels.
    ///
    /// Changing the component or disabling the entity starts the mechanism afresh, so a key that
    /// was taken is back. Changing the transform never does: the collider keeps its first scale,
    /// and a solid follows its entity only if it is [driven](Motion::driven).
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_surefoot::prelude::*;
    /// let bridge = Collider::one_way(Vec2::new(16.0, 4.0)).with_mechanism(|it| {
    ///     it.crumbles_after = Some(0.5);
    ///     it.returns_after = Some(2.0);
    /// });
    /// assert_eq!(bridge.mechanism.as_ref().and_then(|it| it.crumbles_after), Some(0.5));
    /// ```
    #[must_use]
    pub fn with_mechanism(mut self, change: impl FnOnce(&mut Mechanism)) -> Self {
        change(self.mechanism.get_or_insert_default());
        self
    }

    /// Sets the id by which [saves](crate::Saver) and
    /// [`entity_with_id`](crate::PlatformerWorld::entity_with_id) know it. Pick one that no object
    /// of the level has; 0 is none.
    #[must_use]
    pub fn with_id(mut self, id: u64) -> Self {
        self.id = id;
        self
    }

    /// A zone with a mechanism is driven from the start, as installing it anew would reset it.
    pub(crate) fn mover(&self) -> Mover {
        match Mover::of(self) {
            Mover::Nobody if self.mechanism.is_some() && !self.role.is_solid() => Mover::Game,
            mover => mover,
        }
    }

    /// Makes the next tick put it at its transform at once, without carrying or pushing anyone on
    /// the way. For a path, that is where the path then starts.
    pub fn warp(&mut self) {
        self.warps = self.warps.wrapping_add(1);
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.warps == other.warps
            && (Arc::ptr_eq(&self.object, &other.object) || self.object == other.object)
    }

    pub(crate) fn placed(&self, place: Place) -> Object {
        let mut object = Object::clone(self);
        let points = self.shape.points().iter().map(|&point| place.apply(point));
        object.shape =
            if self.shape.is_closed() { Shape::polygon(points) } else { Shape::polyline(points) };
        if let Role::GravityWell { centre, .. } = &mut object.role {
            *centre = place.apply(*centre);
        }
        object
    }
}

impl From<Object> for Collider {
    fn from(object: Object) -> Self {
        Self::new(object)
    }
}

impl Deref for Collider {
    type Target = Object;

    fn deref(&self) -> &Object {
        &self.object
    }
}

impl DerefMut for Collider {
    fn deref_mut(&mut self) -> &mut Object {
        Arc::make_mut(&mut self.object)
    }
}

/// Who moves an object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mover {
    Nobody,
    Game,
    Timetable,
    Gravity,
}

impl Mover {
    pub fn of(object: &Object) -> Self {
        match object {
            _ if object.role == Role::Crate => Self::Gravity,
            _ if object.motion.is_driven() => Self::Game,
            _ if object.moves() => Self::Timetable,
            _ => Self::Nobody,
        }
    }
}
