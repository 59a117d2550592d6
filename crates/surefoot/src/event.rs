//! What happened in a tick.

use std::fmt;

use smallvec::SmallVec;

use crate::mover::Collisions;
use crate::{Body, Change, Contact, Handle, Source, Vec2};

/// A change of state. It prints as a line for a log.
///
/// ```
#[doc = scene!()]
/// for event in controller.tick(&mut world, &mut hero, Buttons::JUMP).events() {
///     if let Event::StateChanged(change) = event {
///         assert_eq!(change.to_string(), "tick 1: idle -> jump (jump pressed)");
///     }
/// }
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StateChange {
    /// The world's tick.
    pub tick: u64,
    /// The name of the state that was left.
    pub from: &'static str,
    /// The name of the state that was entered.
    pub to: &'static str,
    /// Why, in the words of the transition.
    pub cause: &'static str,
}

impl fmt::Display for StateChange {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "tick {}: {} -> {} ({})", self.tick, self.from, self.to, self.cause)
    }
}

/// What a jump started from.
///
/// ```
#[doc = scene!()]
/// let report = controller.tick(&mut world, &mut hero, Buttons::JUMP);
/// assert!(report.events().contains(&Event::Jumped(JumpKind::Ground)));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum JumpKind {
    /// The ground.
    Ground,
    /// Just after walking off an edge.
    Coyote,
    /// The air, as a second or later jump.
    Air,
    /// A wall, outward.
    Wall,
    /// A wall that was held, straight up.
    Climb,
    /// A ledge.
    Ledge,
    /// A ladder.
    Ladder,
    /// The surface of water.
    Water,
    /// A dash along the ground.
    Dash,
}

/// Something that happened to a character in a tick, such as a jump or a landing. Use events for
/// sounds, particles and game rules.
///
/// ```
#[doc = scene!()]
/// hero.teleport((24.0, 200.0))?;
/// let mut sounds = Vec::new();
/// for _ in 0..60 {
///     for event in controller.tick(&mut world, &mut hero, Input::NONE).events() {
///         match event {
///             Event::Landed(ground) if ground.speed > 200.0 => sounds.push("thud"),
///             _ if event.is_fatal() => sounds.push("ouch"),
///             _ => {}
///         }
///     }
/// }
/// assert_eq!(sounds, ["thud"]);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The state changed.
    StateChanged(StateChange),
    /// Any kind of jump.
    Jumped(JumpKind),
    /// A dash set off in this direction.
    Dashed(Vec2),
    /// The feet met the ground.
    Landed(Contact),
    /// The head met a ceiling.
    HeadBump(Contact),
    /// The body ran into a wall.
    WallHit(Contact),
    /// The character reversed direction at speed.
    Skid(Contact),
    /// A stride's length has been run.
    Footstep(Contact),
    /// A spring or a booster launched the character.
    Launched(Source),
    /// A block broke. It is gone once the report has been applied.
    Broke(Source),
    /// The middle of the body went under water.
    EnteredWater,
    /// The middle of the body came out of water.
    LeftWater,
    /// The body touched a zone other than a hazard or a layer switch.
    EnteredZone(Source),
    /// The body no longer touches such a zone.
    LeftZone(Source),
    /// The hurt box touched a hazard, or the body a solid that hurts.
    Hazard(Source),
    /// The body touched a goal.
    Goal(Source),
    /// The character is now on this physics layer.
    ChangedLayer(u8),
    /// A swap of dimensions was refused, because the character would have been inside a solid.
    SwapRefused,
    /// The body left every room, other than over the top.
    Fell,
    /// A moving solid caught the body, and there was no room.
    Crushed,
    /// The body is inside a solid with no way out. It stays still until it is moved or freed.
    Stuck,
    /// This teleporter moved the character.
    Teleported(Source),
    /// This refill crystal restored something that was spent, such as a dash.
    Refilled(Source),
    /// One of the world's [changes](crate::World::changes), in a report of
    /// [`Controller::tick`](crate::Controller::tick).
    Changed(Change),
    /// An event that a custom state reported.
    Custom(&'static str),
}

impl Event {
    /// Its name in traces, such as `landed`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::StateChanged(_) => "state_changed",
            Self::Jumped(_) => "jumped",
            Self::Dashed(_) => "dashed",
            Self::Landed(_) => "landed",
            Self::HeadBump(_) => "head_bump",
            Self::WallHit(_) => "wall_hit",
            Self::Skid(_) => "skid",
            Self::Footstep(_) => "footstep",
            Self::Launched(_) => "launched",
            Self::Broke(_) => "broke",
            Self::EnteredWater => "entered_water",
            Self::LeftWater => "left_water",
            Self::EnteredZone(_) => "entered_zone",
            Self::LeftZone(_) => "left_zone",
            Self::Hazard(_) => "hazard",
            Self::Goal(_) => "goal",
            Self::ChangedLayer(_) => "changed_layer",
            Self::SwapRefused => "swap_refused",
            Self::Fell => "fell",
            Self::Crushed => "crushed",
            Self::Stuck => "stuck",
            Self::Teleported(_) => "teleported",
            Self::Refilled(_) => "refilled",
            Self::Changed(change) => change.name(),
            Self::Custom(name) => name,
        }
    }

    /// Whether most games would respawn after it: a hazard, a fall, a crush or being stuck.
    pub fn is_fatal(&self) -> bool {
        matches!(self, Self::Hazard(_) | Self::Fell | Self::Crushed | Self::Stuck)
    }
}

/// What happened in one character's step: its events, and the solids and zones that it touched.
///
/// Nothing is ever dropped. A report allocates only if a tick has more than 8 events, 6 contacts or
/// 16 zones.
///
/// ```
#[doc = scene!()]
/// world.add(Object::new(Role::Zone, Shape::rect((0.0, 16.0), (64.0, 48.0))).with_tag(Tag::new("fog")?))?;
///
/// let report = controller.tick(&mut world, &mut hero, Buttons::RIGHT);
/// assert!(!report.events().iter().any(Event::is_fatal));
/// assert!(report.zones().any(|zone| world.object(zone).is_some_and(|it| it.tag == "fog")));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(crate) events: Events,
    pub(crate) collisions: Collisions,
    /// A crate, and the velocity at which it is pushed.
    pub(crate) push: Option<(Handle, Vec2)>,
    /// Only in a world with mechanisms.
    pub(crate) visit: Option<Visit>,
}

/// How a step left a character, as far as mechanisms care.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit {
    pub body: Body,
    pub layer: u8,
    pub stands: bool,
    /// From the body into the wall or ledge that it holds, or zero.
    pub hold: Vec2,
    pub works_mechanisms: bool,
    pub has_respawned: bool,
}

pub(crate) type Events = SmallVec<[Event; 8]>;

impl Report {
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.events.clear();
        self.collisions.clear();
        (self.push, self.visit) = (None, None);
    }

    /// What began in this tick, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The solids touched in this tick, the ground included.
    pub fn contacts(&self) -> &[Contact] {
        &self.collisions.contacts
    }

    /// The zones touched anywhere along this tick's path, in the order of their handles.
    pub fn zones(&self) -> impl Iterator<Item = Handle> {
        self.collisions.zones.iter().copied()
    }
}
