//! What a thing in a level can be, and how it can act.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;
use surefoot::{Layers, Mechanism, Tag};

use crate::error::{quoted, suggestion};
use crate::words::squashed;
use crate::{Error, ErrorKind, Point};

/// What a tile or an object is to Surefoot.
///
/// ```
#[doc = scene!()]
/// use surefoot_files::level::Role;
///
/// assert_eq!("OneWay".parse::<Role>()?, Role::OneWay);
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// Blocks from every side.
    Solid,
    /// Holds only feet that come from above.
    OneWay,
    /// Where a character starts.
    Spawn,
    /// The end of the level.
    Goal,
    /// Hurts.
    Hazard,
    /// A place to start again from.
    Checkpoint,
    /// Can be climbed.
    Ladder,
    /// Can be swum in.
    Water,
    /// Launches.
    Spring,
    /// A solid that can be pushed, and falls.
    Crate,
    /// Moves a character to another physics layer.
    LayerSwitch,
    /// Blows.
    Wind,
    /// Has a gravity of its own.
    Gravity,
    /// A zone for the game's own use.
    Zone,
    /// Something to pick up.
    Collectible,
    /// Speeds a character up along the ground.
    Booster,
}

impl Role {
    pub(crate) const NAMES: [(Self, &str); 16] = [
        (Self::Solid, "solid"),
        (Self::OneWay, "one_way"),
        (Self::Spawn, "spawn"),
        (Self::Goal, "goal"),
        (Self::Hazard, "hazard"),
        (Self::Checkpoint, "checkpoint"),
        (Self::Ladder, "ladder"),
        (Self::Water, "water"),
        (Self::Spring, "spring"),
        (Self::Crate, "crate"),
        (Self::LayerSwitch, "layer_switch"),
        (Self::Wind, "wind"),
        (Self::Gravity, "gravity"),
        (Self::Zone, "zone"),
        (Self::Collectible, "collectible"),
        (Self::Booster, "booster"),
    ];

    /// Every role, in the order of the vocabulary.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::NAMES.into_iter().map(|(role, _)| role)
    }

    /// Its word in the vocabulary.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    /// Whether it is collision, rather than a zone or a marker.
    pub fn collides(self) -> bool {
        matches!(self, Self::Solid | Self::OneWay | Self::Crate)
    }

    /// The role that a word names, in any letter case and with any separators.
    pub(crate) fn named(word: &str) -> Option<Self> {
        let word = squashed(word);
        let same = |name: &str| name.bytes().filter(|&letter| letter != b'_').eq(word.bytes());
        Self::NAMES.iter().find(|(_, name)| same(name)).map(|(role, _)| *role)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl FromStr for Role {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        Self::named(word).ok_or_else(|| {
            let names = Self::NAMES.map(|(_, name)| name);
            Error::new(format!("{} is not a role", quoted(word)))
                .with_kind(ErrorKind::UnknownName)
                .with_fix(format!("{}the roles are {}", suggestion(word, names), names.join(", ")))
        })
    }
}

/// Which sides of a solid block.
///
/// ```
/// # use surefoot_files::*;
/// let fence = Prefab::parse("solid{mode = 'wall'}", 16.0)?;
/// assert_eq!(fence.behaviour.mode, level::Mode::Wall);
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// All of them.
    #[default]
    Structure,
    /// It blocks sideways, and cannot be stood on.
    Wall,
    /// It can be stood on, and does not block sideways.
    Floor,
}

/// A direction on the screen.
///
/// ```
/// # use surefoot_files::*;
/// let floor_spikes = Prefab::parse("hazard{spikes = 'up'}", 16.0)?;
/// assert_eq!(floor_spikes.behaviour.direction, Some(level::Direction::Up));
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// Toward smaller x.
    Left,
    /// Toward greater x.
    Right,
    /// Toward the top.
    Up,
    /// Toward the bottom.
    Down,
}

impl Direction {
    /// In degrees, clockwise from the right.
    pub(crate) fn angle(self) -> f64 {
        match self {
            Self::Right => 0.0,
            Self::Down => 90.0,
            Self::Left => 180.0,
            Self::Up => 270.0,
        }
    }

    pub(crate) fn nearest_to(angle: f64) -> Self {
        [Self::Right, Self::Down, Self::Left, Self::Up]
            [(angle.rem_euclid(360.0) / 90.0).round() as usize % 4]
    }
}

/// The properties that Surefoot reads from a tile or an object, checked and typed. A field whose
/// description starts with a role, such as "Solids:", applies only to that role.
///
/// ```
/// # use surefoot_files::*;
/// let ice = Prefab::parse("solid{friction = 0.1}", 16.0)?;
/// assert_eq!((ice.behaviour.friction, ice.behaviour.hurts), (0.1, false));
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Behaviour {
    /// The physics layers on which it exists.
    pub layers: Layers,
    /// The game's word for it, such as a footstep sound. It fits a [`Tag`](surefoot::Tag).
    pub tag: String,
    /// Solids: which sides block.
    pub mode: Mode,
    /// Solids: whether wall and ledge moves work on it.
    pub grab: bool,
    /// Solids: the speed at which its surface carries, in px/s, positive to the right.
    pub conveyor: f64,
    /// Solids: a multiplier on grip; ice is 0.1.
    pub friction: f64,
    /// Solids: touching it hurts.
    pub hurts: bool,
    /// Solids: a character that hits it at this speed, in px/s, breaks it.
    pub breaks_at: Option<f64>,
    /// The path that it travels.
    pub motion: Option<Motion>,
    /// Degrees a second, clockwise, about its centre.
    pub spin: f64,
    /// Springs and boosters: the launch speed, in px/s.
    pub speed: f64,
    /// Where a spring, a booster or gravity sends things, where a one-way faces, or the exact
    /// `direction`, in degrees: 0 is right, 90 down, 270 up.
    pub angle: f64,
    /// Gravity: it pulls toward its centre, not along `angle`.
    pub point: bool,
    /// Gravity: a multiplier.
    pub strength: f64,
    /// Wind: its velocity, in px/s.
    pub wind: Point,
    /// Layer switches: the layer to move to.
    pub to: u8,
    /// Layer switches: it acts only on a character that travels this way. Hazards, from the
    /// property `spikes`: it points this way, and spares a character that travels the same way.
    pub direction: Option<Direction>,
    /// Collectibles: the names of the abilities that it unlocks.
    pub grants: Vec<String>,
    /// The game moves it, with [`World::place`](surefoot::World::place).
    pub driven: bool,
    /// Its signals, keys and timers, as the y-up simulation has them.
    pub mechanism: Option<Box<Mechanism>>,
    /// Zones: where it teleports to.
    pub teleport_to: Option<Destination>,
}

/// Where a teleporter leads. In a level that has been loaded it is always a point.
///
/// ```
/// # use surefoot_files::*;
/// let pipe = Prefab::parse("zone{teleport_to = [400, 32]}", 16.0)?;
/// assert_eq!(pipe.behaviour.teleport_to, Some(level::Destination::Point(Point::new(400.0, 32.0))));
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Destination {
    /// The feet go here, in the coordinates of the teleporter's room.
    Point(Point),
    /// The object with this id.
    Object(u64),
    /// The object with this name.
    Named(String),
}

/// The name of the signal or the key that a reference to an object stands for: `#7`.
pub(crate) fn signal_of(id: u64) -> Tag {
    Tag::new(&format!("#{id}")).unwrap_or_default()
}

impl Behaviour {
    /// The properties that a mapping can give.
    pub(crate) const PROPERTIES: &str = "angle breaks_at conveyor direction faces friction grab grants hurts \
        layers mode move_ease move_head_start move_loop move_pause move_time move_x move_y point shape speed \
        spikes spin strength tag to wind_x wind_y \
        sends sends_for sends_together toggles when unless move_when moves_after move_once gives_key needs_key \
        crumbles_after falls_after refills returns_after on_time off_time time_head_start teleport_x teleport_y \
        teleport_to driven path";

    /// Follows a change of the ids that its references name.
    pub(super) fn change_object_ids(&mut self, change: &dyn Fn(u64) -> u64) {
        if let Some(Destination::Object(id)) = &mut self.teleport_to {
            *id = change(*id);
        }
        let Some(it) = self.mechanism.as_deref_mut() else { return };
        let lists =
            [&mut it.sends, &mut it.when, &mut it.unless, &mut it.move_when].into_iter().flatten();
        for name in lists.chain(&mut it.gives_key).chain(&mut it.needs_key) {
            if let Some(Ok(id)) = name.as_str().strip_prefix('#').map(str::parse) {
                *name = signal_of(change(id));
            }
        }
    }

    /// With every direction flipped and turned as `turn` does it.
    #[must_use]
    pub(crate) fn turned(mut self, role: Role, turn: impl Fn(Point) -> Point) -> Self {
        let (right, down) = (turn(Point::new(1.0, 0.0)), turn(Point::new(0.0, 1.0)));
        if (right, down) == (Point::new(1.0, 0.0), Point::new(0.0, 1.0)) {
            return self;
        }
        if self.direction.is_some()
            || matches!(role, Role::OneWay | Role::Spring | Role::Booster | Role::Gravity)
        {
            let way = turn(Point::new(1.0, 0.0).turned(self.angle));
            self.angle = libm::atan2(way.y, way.x).to_degrees().rem_euclid(360.0);
            self.direction = self.direction.map(|_| Direction::nearest_to(self.angle));
        }
        // Adding to zero turns -0 into 0, so that like tiles stay equal.
        self.wind = Point::default() + turn(self.wind);
        // A belt that stands on end runs the way that it did, unless it is mirrored.
        let sense = if right.x == 0.0 { -right.y * down.x } else { right.x };
        self.conveyor = 0.0 + self.conveyor * sense.signum();
        self
    }
}

impl Default for Behaviour {
    fn default() -> Self {
        Self {
            layers: Layers::ALL,
            tag: String::new(),
            mode: Mode::Structure,
            grab: true,
            conveyor: 0.0,
            friction: 1.0,
            hurts: false,
            breaks_at: None,
            motion: None,
            spin: 0.0,
            speed: 0.0,
            angle: 270.0,
            point: false,
            strength: 1.0,
            wind: Point::default(),
            to: 0,
            direction: None,
            grants: Vec::new(),
            driven: false,
            mechanism: None,
            teleport_to: None,
        }
    }
}

/// A path that is travelled for ever, from tick 0.
///
/// ```
#[doc = scene!(level)]
/// let lift = level.objects.iter().find_map(|it| it.behaviour.motion.as_ref()).expect("it has a lift");
/// assert_eq!(lift.offsets, [Point::new(0.0, 0.0), Point::new(30.0, 0.0), Point::new(30.0, 40.0)]);
/// assert_eq!(lift.seconds, 2.0);
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Motion {
    /// The stops, as offsets from where the thing is drawn. The first is zero.
    pub offsets: Vec<Point>,
    /// The time from the first stop to the last or, if `looped`, round to the first; pauses apart.
    pub seconds: f64,
    /// From the last stop it goes on to the first, not back the way it came.
    pub looped: bool,
    /// It slows into each stop and speeds out of it.
    pub eased: bool,
    /// The wait at each stop, in seconds.
    pub pause: f64,
    /// It starts as if it had been moving for this many seconds.
    pub head_start: f64,
}
