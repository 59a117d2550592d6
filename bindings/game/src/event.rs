//! Events in one flat form.

use surefoot::{Change, Contact, Event as Core, JumpKind, Source, Tag, Vec2};
use surefoot_files::Point;

use crate::actor::CharacterId;
use crate::names;

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident $name:literal,)*) => {
        /// What sort of [`Event`] it is. The numbers never change, and new kinds go at the end.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u32)]
        pub enum EventKind {
            $($(#[$doc])* $kind,)*
        }

        impl EventKind {
            /// Every kind, in the order of their numbers.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// Its name, such as `landed`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }
        }
    };
}

kinds! {
    /// `text` is the new state, and `detail` the old one.
    StateChanged "state_changed",
    /// `text` says from what: `ground`, `coyote`, `air`, `wall`, `climb`, `ledge`, `ladder`, `water` or `dash`.
    Jumped "jumped",
    /// `direction` is the dash's.
    Dashed "dashed",
    /// The feet met the ground. It has a contact.
    Landed "landed",
    /// The head met a ceiling. It has a contact.
    HeadBump "head_bump",
    /// The body ran into a wall. It has a contact.
    WallHit "wall_hit",
    /// A turn at speed. It has a contact.
    Skid "skid",
    /// A stride's length has been run. It has a contact.
    Footstep "footstep",
    /// A spring or a booster launched the character.
    Launched "launched",
    /// The character broke a block.
    Broke "broke",
    /// The middle of the body went under water.
    EnteredWater "entered_water",
    /// The middle of the body came out of water.
    LeftWater "left_water",
    /// The body touched a zone other than a hazard or a layer switch.
    EnteredZone "entered_zone",
    /// The body no longer touches such a zone.
    LeftZone "left_zone",
    /// The character touched a hazard.
    Hazard "hazard",
    /// The character touched a goal.
    Goal "goal",
    /// The character is on another physics layer.
    ChangedLayer "changed_layer",
    /// A swap of dimensions would have buried the character.
    SwapRefused "swap_refused",
    /// The body left the level.
    Fell "fell",
    /// A moving solid caught the body, and there was no room.
    Crushed "crushed",
    /// The body is inside a solid with no way out.
    Stuck "stuck",
    /// A teleporter moved the character.
    Teleported "teleported",
    /// A crystal gave back something that was spent.
    Refilled "refilled",
    /// The character took a collectible, which is now switched off.
    Collected "collected",
    /// The character is back at its latest checkpoint.
    Respawned "respawned",
    /// `text` is what a game's own state said.
    Custom "custom",
    /// The signal `text` came on. From here on, events are the world's and have no character.
    SignalOn "signal_on",
    /// The signal `text` went off.
    SignalOff "signal_off",
    /// A key called `text` was picked up.
    KeyTaken "key_taken",
    /// A key called `text` was spent on a lock.
    Unlocked "unlocked",
    /// A block was stood on, and will crumble, fall or move.
    Triggered "triggered",
    /// A mechanism took an object away.
    Vanished "vanished",
    /// A mechanism brought an object back.
    Appeared "appeared",
}

/// Something that began in a tick. A field that its kind does not use is zero or empty.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// To whom, unless it happened to the world.
    pub character: Option<CharacterId>,
    /// The id of the solid or the zone.
    pub object: u64,
    /// Where a contact is.
    pub point: Point,
    /// A contact's normal, or a dash's direction.
    pub direction: Point,
    /// How fast a contact closed, in px/s.
    pub speed: f64,
    /// The role of the object, unless the event has a contact. After a change of state, the old state.
    pub detail: &'static str,
    word: &'static str,
    tag: Tag,
}

impl Event {
    /// What the [kind](EventKind) says, or else the object's tag.
    pub fn text(&self) -> &str {
        if self.word.is_empty() { self.tag.as_str() } else { self.word }
    }

    pub(crate) fn new(kind: EventKind, character: Option<CharacterId>) -> Self {
        let (object, point, direction, speed, detail, word, tag) = Default::default();
        Self { kind, character, object, point, direction, speed, detail, word, tag }
    }

    pub(crate) fn about(self, source: &Source) -> Self {
        Self { object: source.id, tag: source.tag, detail: names::role(source.role), ..self }
    }

    fn touching(self, contact: &Contact) -> Self {
        let Contact { id: object, tag, speed, .. } = *contact;
        Self { object, tag, speed, point: Point::from_world(contact.point), ..self }
            .toward(contact.normal)
    }

    fn toward(self, direction: Vec2) -> Self {
        Self { direction: Point::from_world(direction), ..self }
    }

    pub(crate) fn of_character(character: CharacterId, event: &Core) -> Option<Self> {
        use EventKind::*;
        let new = |kind| Self::new(kind, Some(character));
        Some(match event {
            Core::StateChanged(it) => Self { word: it.to, detail: it.from, ..new(StateChanged) },
            Core::Jumped(kind) => Self { word: jump_name(*kind), ..new(Jumped) },
            Core::Dashed(direction) => new(Dashed).toward(*direction),
            Core::Landed(contact) => new(Landed).touching(contact),
            Core::HeadBump(contact) => new(HeadBump).touching(contact),
            Core::WallHit(contact) => new(WallHit).touching(contact),
            Core::Skid(contact) => new(Skid).touching(contact),
            Core::Footstep(contact) => new(Footstep).touching(contact),
            Core::Launched(source) => new(Launched).about(source),
            Core::Broke(source) => new(Broke).about(source),
            Core::EnteredWater => new(EnteredWater),
            Core::LeftWater => new(LeftWater),
            Core::EnteredZone(source) => new(EnteredZone).about(source),
            Core::LeftZone(source) => new(LeftZone).about(source),
            Core::Hazard(source) => new(Hazard).about(source),
            Core::Goal(source) => new(Goal).about(source),
            Core::ChangedLayer(_) => new(ChangedLayer),
            Core::SwapRefused => new(SwapRefused),
            Core::Fell => new(Fell),
            Core::Crushed => new(Crushed),
            Core::Stuck => new(Stuck),
            Core::Teleported(source) => new(Teleported).about(source),
            Core::Refilled(source) => new(Refilled).about(source),
            Core::Custom(word) => Self { word, ..new(Custom) },
            _ => return None,
        })
    }

    pub(crate) fn of_world(change: &Change) -> Option<Self> {
        use EventKind::*;
        let new = |kind| Self::new(kind, None);
        Some(match *change {
            Change::SignalOn(tag) => Self { tag, ..new(SignalOn) },
            Change::SignalOff(tag) => Self { tag, ..new(SignalOff) },
            Change::KeyTaken(tag, source) => Self { tag, ..new(KeyTaken).about(&source) },
            Change::Unlocked(tag, source) => Self { tag, ..new(Unlocked).about(&source) },
            Change::Triggered(source) => new(Triggered).about(&source),
            Change::Vanished(source) => new(Vanished).about(&source),
            Change::Appeared(source) => new(Appeared).about(&source),
            _ => return None,
        })
    }
}

fn jump_name(kind: JumpKind) -> &'static str {
    match kind {
        JumpKind::Coyote => "coyote",
        JumpKind::Air => "air",
        JumpKind::Wall => "wall",
        JumpKind::Climb => "climb",
        JumpKind::Ledge => "ledge",
        JumpKind::Ladder => "ladder",
        JumpKind::Water => "water",
        JumpKind::Dash => "dash",
        _ => "ground",
    }
}
