//! Solids and zones from entities.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use bevy::prelude::*;
use surefoot::{Motion, Object, Role, Shape, Vec2 as Vector};

use crate::place::{Place, Places, Shown, backward};
use crate::serial::Serial;
use crate::{Interpolated, PlatformerWorld};

/// A solid or a zone at an entity's [`Transform`], through any parents, turned and scaled with it.
/// It dereferences to a [`surefoot::Object`], whose shape is in pixels from the entity's origin.
///
/// | the object | and its transform |
/// | --- | --- |
/// | has no motion, or [`Motion::driven`] | Move or turn the entity, best before [`SurefootSystems::Sync`](crate::SurefootSystems::Sync), and it carries and pushes |
/// | has a path or a spin | The plugin moves the entity |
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
#[require(Transform, Serial)]
pub struct Collider {
    /// Shared with what is installed, so that most comparisons are of addresses.
    object: Arc<Object>,
    warps: u32,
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

    /// Makes the next tick put it at its transform at once, without carrying or pushing anyone on
    /// the way. For a path, that is where the path then starts.
    pub fn warp(&mut self) {
        self.warps = self.warps.wrapping_add(1);
    }

    fn is_same(&self, other: &Self) -> bool {
        self.warps == other.warps
            && (Arc::ptr_eq(&self.object, &other.object) || self.object == other.object)
    }

    fn placed(&self, place: Place) -> Object {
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

/// A collider as it was put into the world.
#[derive(Clone, Debug)]
pub(crate) struct Installed {
    collider: Collider,
    pub origin: Place,
    pub mover: Mover,
    /// `None` if it was refused.
    pub handle: Option<surefoot::Handle>,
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
        match &object.motion {
            _ if object.role == Role::Crate => Self::Gravity,
            motion if motion.is_driven() => Self::Game,
            motion if motion.moves() => Self::Timetable,
            _ => Self::Nobody,
        }
    }
}

/// On an entity that goes where the simulation moves its object.
#[derive(Component, Clone, Copy, Debug)]
#[require(Interpolated, Shown)]
pub(crate) struct Follows {
    pub handle: surefoot::Handle,
    /// The entity's place while the object is at rest.
    pub origin: Place,
}

/// Brings the world into line with the colliders. It compares values and not change ticks, so it
/// stays right when the world has been rolled back or rebuilt.
pub(crate) fn sync(
    mut commands: Commands,
    mut world: ResMut<PlatformerWorld>,
    colliders: Query<(Entity, &Collider, &Serial)>,
    places: Places,
    mut arrivals: Local<Vec<(Serial, Entity, Place, Mover)>>,
) {
    let PlatformerWorld { world: simulated, owners, .. } = &mut *world;
    let mut known = 0;
    for (entity, collider, &serial) in &colliders {
        let (place, mover) = (places.in_world(entity), Mover::of(collider));
        let Some(installed) = owners.colliders.get(&entity) else {
            arrivals.push((serial, entity, place, mover));
            continue;
        };
        known += 1;
        let origin = installed.origin;
        if !collider.is_same(&installed.collider) || differ(place.scale, origin.scale) {
            let keeps_path = [installed.mover, mover] == [Mover::Timetable; 2]
                && collider.warps == installed.collider.warps;
            let place = if keeps_path { Place { scale: place.scale, ..origin } } else { place };
            arrivals.push((serial, entity, place, mover));
            continue;
        }
        let has_moved = differ(place.at, origin.at) || differ(place.turn, origin.turn);
        match (installed.mover, installed.handle) {
            (_, None) if has_moved => arrivals.push((serial, entity, place, mover)),
            // Only what stands still loses its seams, so a collider is driven once it first moves.
            (Mover::Nobody, _) if has_moved => arrivals.push((serial, entity, origin, Mover::Game)),
            (Mover::Game, Some(handle)) => drive(simulated, entity, handle, origin, place),
            _ => {}
        }
    }
    if known < owners.colliders.len() {
        let gone: Vec<_> =
            owners.colliders.keys().copied().filter(|&it| !colliders.contains(it)).collect();
        for entity in gone {
            uninstall(&mut commands, &mut world, entity);
        }
    }

    arrivals.sort_unstable_by_key(|arrival| arrival.0);
    for (_, entity, origin, mover) in arrivals.drain(..) {
        let Ok((_, collider, _)) = colliders.get(entity) else { continue };
        let earlier = uninstall(&mut commands, &mut world, entity);
        let handle = install(&mut world, entity, collider, origin, mover);
        let mut entity_commands = commands.entity(entity);
        if earlier.is_some_and(|earlier| earlier.collider.warps != collider.warps) {
            entity_commands.entry::<Interpolated>().and_modify(|mut it| it.skip());
        }
        match (mover, handle) {
            (Mover::Game, Some(handle)) => {
                drive(&mut world, entity, handle, origin, places.in_world(entity));
                let start =
                    places.of_parent(entity).pose_of_child(origin.at, origin.turn).translation;
                entity_commands
                    .entry::<Interpolated>()
                    .or_default()
                    .and_modify(move |mut it| it.start = start);
            }
            (Mover::Timetable | Mover::Gravity, Some(handle)) => {
                entity_commands.try_insert((Follows { handle, origin }, Shown::default()));
            }
            _ => {}
        }
    }
}

/// By bits, so that a value that is not a number is refused once and not in every tick.
fn differ(one: Vector, other: Vector) -> bool {
    one != other && [one.x, one.y].map(f64::to_bits) != [other.x, other.y].map(f64::to_bits)
}

fn install(
    world: &mut PlatformerWorld,
    entity: Entity,
    collider: &Collider,
    origin: Place,
    mover: Mover,
) -> Option<surefoot::Handle> {
    let mut object = collider.placed(origin);
    if mover == Mover::Game {
        object.motion = Motion::driven();
    }
    let added = world.add(object);
    let handle = added.inspect_err(|cause| error!("the collider of {entity}: {cause}")).ok();
    let owners = world.owners_mut();
    owners.entities.extend(handle.map(|handle| (handle, entity)));
    owners
        .colliders
        .insert(entity, Installed { collider: collider.clone(), origin, mover, handle });
    handle
}

fn uninstall(
    commands: &mut Commands,
    world: &mut PlatformerWorld,
    entity: Entity,
) -> Option<Installed> {
    let installed = world.owners_mut().colliders.remove(&entity)?;
    if let Some(handle) = installed.handle {
        world.owners_mut().entities.remove(&handle);
        // An error only means that the game has already taken it out.
        world.remove(handle).ok();
    }
    if let Ok(mut entity) = commands.get_entity(entity) {
        entity.try_remove::<Follows>();
    }
    Some(installed)
}

/// Moves an object that was added at `origin` to `place` during the next tick.
fn drive(
    world: &mut surefoot::World,
    entity: Entity,
    handle: surefoot::Handle,
    origin: Place,
    place: Place,
) {
    let Some(object) = world.object(handle) else { return };
    let (mut offset, mut degrees) = (place.at - origin.at, 0.0);
    if place.turn != origin.turn {
        // The core turns an object about the middle of its bounds, and Bevy about its origin.
        let turn = place.turn.rotate(backward(origin.turn));
        let arm = object.shape.bounds().centre() - origin.at;
        (offset, degrees) = (offset + arm.rotate(turn) - arm, turn.degrees());
    }
    if let Err(cause) = world.place(handle, offset, degrees) {
        error_once!("the collider of {entity} stays where it was: {cause}");
    }
}

/// Puts crates where the game has put their entities.
pub(crate) fn warp_crates(
    mut world: ResMut<PlatformerWorld>,
    mut followers: Query<(Entity, &Follows, &Shown, &mut Interpolated)>,
    places: Places,
) {
    for (entity, &Follows { handle, origin }, shown, mut interpolated) in &mut followers {
        if shown.was_moved(places.local(entity))
            && world.entity(handle) == Some(entity)
            && world.object(handle).is_some_and(|object| object.role == Role::Crate)
        {
            interpolated.skip();
            if let Err(cause) = world.warp(handle, places.in_world(entity).at - origin.at, 0.0) {
                error!("the crate {entity} stays where it was: {cause}");
            }
        }
    }
}

/// Puts entities where the simulation has their objects.
pub(crate) fn follow(
    world: Res<PlatformerWorld>,
    mut followers: Query<(Entity, &Follows, &mut Shown, &mut Interpolated)>,
    mut places: Places,
) {
    for (entity, &Follows { handle, origin }, mut shown, mut interpolated) in &mut followers {
        if world.entity(handle) == Some(entity)
            && let Some((object, pose)) = world.object(handle).zip(world.pose(handle))
        {
            let at = pose.apply(origin.at, object.shape.bounds().centre());
            let parent = places.of_parent(entity);
            let local = parent.pose_of_child(at, origin.turn.rotate(pose.turn));
            interpolated.start = parent.pose_of_child(origin.at, origin.turn).translation;
            places.set_local(entity, local);
            shown.0 = Some(local.translation);
        }
    }
}
