//! The things that a world is made of.

use serde::{Deserialize, Serialize};

use super::{Mechanism, Motion, Shape};
use crate::error::{check_point, check_range, check_vector};
use crate::{Error, MAX_SPEED, Tag, Vec2};

/// Identifies an object in a [`World`](crate::World). All tiles of one kind share a handle for each
/// of their parts.
///
/// ```
#[doc = scene!()]
/// let door = world.add(Object::solid(Shape::rect((64.0, 16.0), (80.0, 48.0))))?;
/// world.set_enabled(door, false)?;
/// assert!(!world.is_enabled(door));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Handle(pub(crate) u32);

/// The physics layers, 0 to 15, on which an object exists. A character is on one at a time.
///
/// ```
/// let layers = surefoot::Layers::of([0, 2]);
/// assert!(layers.contains(2) && !layers.contains(1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Layers(pub(crate) u16);

impl Layers {
    /// How many layers there are.
    pub const COUNT: u8 = 16;
    /// Every layer.
    pub const ALL: Self = Self(u16::MAX);

    /// Just these layers. Numbers past 15 name no layer.
    pub fn of(layers: impl IntoIterator<Item = u8>) -> Self {
        Self(
            layers
                .into_iter()
                .filter_map(|layer| 1_u16.checked_shl(layer.into()))
                .fold(0, |a, b| a | b),
        )
    }

    /// Whether `layer` is one of them.
    pub fn contains(self, layer: u8) -> bool {
        self.meets(Self::of([layer]))
    }

    /// Their numbers, from the lowest.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..Self::COUNT).filter(move |&layer| self.contains(layer))
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// Every layer, as for a new [`Object`].
impl Default for Layers {
    fn default() -> Self {
        Self::ALL
    }
}

/// What an object does to a character. A solid role blocks movement, and any other makes a zone (a
/// trigger area) that characters pass through. [`Self::is_solid`] tells which.
///
/// ```
#[doc = scene!()]
/// let under_the_hero = Shape::rect((16.0, 16.0), (32.0, 24.0));
/// world.add(Object::new(Role::Spring(vec2(0.0, 600.0)), under_the_hero))?;
///
/// controller.tick(&mut world, &mut hero, Input::NONE);
/// assert_eq!(hero.velocity().y, 600.0);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Role {
    /// Blocks from every side.
    Solid,
    /// Holds only feet that come from above.
    OneWay,
    /// Blocks sideways and overhead, and cannot be stood on.
    Wall,
    /// Can be stood on and blocks overhead, but not sideways.
    Floor,
    /// A solid box that falls and can be pushed.
    Crate,
    /// Reports [`Event::Hazard`](crate::Event::Hazard).
    Hazard,
    /// Spikes that point in this direction. They are a hazard unless the character is moving away
    /// from their points, as when jumping up through floor spikes. Moving along the slope or wall
    /// that they stand on still hurts.
    Spikes(Vec2),
    /// Reports [`Event::Goal`](crate::Event::Goal).
    Goal,
    /// A place to respawn.
    Checkpoint,
    /// Something to pick up. It stays until the game [removes](crate::World::remove) it, or its
    /// [`Mechanism`] takes it.
    Collectible,
    /// Grants these abilities. Keys and crystals from a level are pickups that grant none.
    Pickup(crate::Abilities),
    /// Can be climbed. Its top holds like a one-way.
    Ladder,
    /// Is swum in while the middle of the body is inside.
    Water,
    /// Launches at this velocity, in px/s.
    Spring(Vec2),
    /// Raises the speed along the ground to this velocity's, in px/s.
    Booster(Vec2),
    /// Carries a body whose middle is inside at this velocity, in px/s.
    Wind(Vec2),
    /// Moves the character to another physics layer.
    LayerSwitch {
        /// The new layer.
        to: u8,
        /// If given, it acts only on a character that travels this way.
        heading: Option<Vec2>,
    },
    /// Gravity in this direction. The vector's length multiplies its strength.
    Gravity(Vec2),
    /// Gravity toward a point, which moves with the zone.
    GravityWell {
        /// The point that pulls.
        centre: Vec2,
        /// Multiplies the strength of gravity.
        strength: f64,
    },
    /// Only reports that it was entered and left.
    Zone,
    /// A one-way that faces this way whatever the gravity: it blocks only a body that comes from
    /// that side.
    OneWayFacing(Vec2),
}

impl Role {
    #[inline]
    pub(crate) fn sets_gravity(self) -> bool {
        matches!(self, Self::Gravity(_) | Self::GravityWell { .. })
    }

    /// Whether it is something to pick up.
    pub(crate) fn is_taken(self) -> bool {
        matches!(self, Self::Collectible | Self::Pickup(_))
    }

    /// Whether it blocks anything.
    pub fn is_solid(self) -> bool {
        use Role::{Crate, Floor, OneWay, OneWayFacing, Solid, Wall};
        matches!(self, Solid | OneWay | OneWayFacing(_) | Wall | Floor | Crate)
    }

    fn check(self) -> Result<(), Error> {
        match self {
            Self::Spring(speed) | Self::Booster(speed) | Self::Wind(speed) => {
                check_vector("its velocity", speed, MAX_SPEED)?;
            }
            Self::Spikes(way) | Self::OneWayFacing(way) => drop(check_point("its direction", way)?),
            Self::Gravity(pull) => drop(check_vector("its gravity", pull, 100.0)?),
            Self::GravityWell { centre, strength } => {
                check_point("its centre", centre)?;
                check_range("its strength", strength, 0.0, 100.0)?;
            }
            Self::LayerSwitch { to, heading } => {
                check_range("its layer", to.into(), 0.0, f64::from(Layers::COUNT - 1))?;
                check_point("its heading", heading.unwrap_or_default())?;
            }
            _ => {}
        }
        Ok(())
    }
}

/// A solid or a zone. It is checked when it is added to a world.
///
/// ```
/// use surefoot::{Object, Shape};
///
/// let ice = Object::solid(Shape::rect((0.0, -16.0), (160.0, 0.0))).with_friction(0.1);
/// assert!(ice.role.is_solid());
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// What it does.
    pub role: Role,
    /// Where it is before it moves.
    pub shape: Shape,
    /// How it moves.
    pub motion: Motion,
    /// Where it exists. All layers by default.
    pub layers: Layers,
    /// The game's own number for it, which contacts and events give back.
    pub id: u64,
    /// The game's word for its kind, which a tuning can refer to.
    pub tag: Tag,
    /// Whether wall and ledge moves work on it.
    pub grab: bool,
    /// Multiplies the grip of running on it: 1 is normal, 0.1 is ice.
    pub friction: f64,
    /// The speed at which its surface carries, in px/s, positive to the right on top.
    pub conveyor: f64,
    /// Whether touching this solid is a hazard.
    pub hurts: bool,
    /// A character that hits this solid at this speed or more, in px/s, breaks it and goes on.
    pub breaks_at: Option<f64>,
    /// Its part in the level's signals, keys, timers and teleports.
    pub mechanism: Option<Box<Mechanism>>,
}

impl Object {
    /// An object that stands still on every layer.
    pub fn new(role: Role, shape: Shape) -> Self {
        Self {
            role,
            shape,
            motion: Motion::default(),
            layers: Layers::ALL,
            id: 0,
            tag: Tag::default(),
            grab: true,
            friction: 1.0,
            conveyor: 0.0,
            hurts: false,
            breaks_at: None,
            mechanism: None,
        }
    }

    /// A plain solid.
    pub fn solid(shape: Shape) -> Self {
        Self::new(Role::Solid, shape)
    }

    /// A platform that holds only from above.
    pub fn one_way(shape: Shape) -> Self {
        Self::new(Role::OneWay, shape)
    }

    /// Whether it can leave the place where its shape is: it has a motion, falls, or is a crate.
    pub fn moves(&self) -> bool {
        self.motion.moves() || self.is_dynamic()
    }

    /// Whether the object can move or disappear during play, so that it cannot be drawn as static
    /// art.
    pub fn can_leave(&self) -> bool {
        self.moves() || self.breaks_at.is_some() || self.mechanism.is_some() || self.role.is_taken()
    }

    /// Whether its pose is a part of the world's state.
    pub(super) fn is_dynamic(&self) -> bool {
        self.role == Role::Crate || self.motion.is_driven() || self.is_a_lift()
    }

    /// Whether its mechanism moves it.
    pub(super) fn is_a_lift(&self) -> bool {
        self.mechanism.as_ref().is_some_and(|it| it.drives())
    }

    /// Gives it a [`Mechanism`], or changes the one that it has.
    #[must_use]
    pub fn with_mechanism(mut self, change: impl FnOnce(&mut Mechanism)) -> Self {
        change(self.mechanism.get_or_insert_default());
        self
    }

    /// Sets [`Self::motion`].
    #[must_use]
    pub fn with_motion(self, motion: Motion) -> Self {
        Self { motion, ..self }
    }

    /// Sets [`Self::layers`].
    #[must_use]
    pub fn with_layers(self, layers: impl IntoIterator<Item = u8>) -> Self {
        Self { layers: Layers::of(layers), ..self }
    }

    /// Sets [`Self::id`].
    #[must_use]
    pub fn with_id(self, id: u64) -> Self {
        Self { id, ..self }
    }

    /// Sets [`Self::tag`].
    #[must_use]
    pub fn with_tag(self, tag: Tag) -> Self {
        Self { tag, ..self }
    }

    /// Sets [`Self::grab`].
    #[must_use]
    pub fn with_grab(self, grab: bool) -> Self {
        Self { grab, ..self }
    }

    /// Sets [`Self::friction`].
    #[must_use]
    pub fn with_friction(self, friction: f64) -> Self {
        Self { friction, ..self }
    }

    /// Sets [`Self::conveyor`].
    #[must_use]
    pub fn with_conveyor(self, conveyor: f64) -> Self {
        Self { conveyor, ..self }
    }

    /// Sets [`Self::hurts`].
    #[must_use]
    pub fn hurting(self) -> Self {
        Self { hurts: true, ..self }
    }

    /// Sets [`Self::breaks_at`].
    #[must_use]
    pub fn breaking_at(self, speed: f64) -> Self {
        Self { breaks_at: Some(speed), ..self }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.role.check()?;
        self.motion.check()?;
        self.mechanism.iter().try_for_each(|mechanism| mechanism.check(self))?;
        check_range("its friction", self.friction, 0.0, 100.0)?;
        check_range("its conveyor speed", self.conveyor, -MAX_SPEED, MAX_SPEED)?;
        check_range("its breaking speed", self.breaks_at.unwrap_or(0.0), 0.0, MAX_SPEED)?;
        if self.layers.0 == 0 {
            return Err(Error::invalid("its layers", "must include one from 0 to 15"));
        }
        if self.role == Role::Crate && self.motion != Motion::default() {
            return Err(Error::invalid("a crate", "moves by itself and cannot be given a motion"));
        }
        Ok(())
    }

    /// Whether edges of `other` that lie inside this can never be reached.
    pub(super) fn hides(&self, other: &Self) -> bool {
        // A tuning may pass through a tagged solid, and a fast character through a brittle one.
        self.role == Role::Solid
            && self.layers.0 & other.layers.0 == other.layers.0
            && (self.tag.is_empty() || self.tag == other.tag)
            && self.breaks_at.is_none()
    }
}
