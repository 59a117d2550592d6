//! What happened in the latest ticks.

use std::ffi::c_char;

use surefoot_game::EventKind;

use crate::geometry::SfPoint;
use crate::handles::with;
use crate::pointers::sized_list;
use crate::session::{Session, SfGame};
use crate::status::SfStatus;

/// What sort of event it is. Later releases add kinds at the end.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum SfEventKind {
    /// `text` is the new state, and `detail` the old one.
    StateChanged = 0,
    /// `text` says from what: `ground`, `coyote`, `air`, `wall`, `climb`, `ledge`, `ladder`, `water` or `dash`.
    Jumped = 1,
    /// `direction` is the dash's.
    Dashed = 2,
    /// The feet met the ground. It has a contact.
    Landed = 3,
    /// The head met a ceiling. It has a contact.
    HeadBump = 4,
    /// The body ran into a wall. It has a contact.
    WallHit = 5,
    /// A turn at speed. It has a contact.
    Skid = 6,
    /// A stride's length has been run. It has a contact.
    Footstep = 7,
    /// A spring or a booster launched the character.
    Launched = 8,
    /// The character broke a block.
    Broke = 9,
    /// The middle of the body went under water.
    EnteredWater = 10,
    /// The middle of the body came out of water.
    LeftWater = 11,
    /// The body touched a zone other than a hazard or a layer switch.
    EnteredZone = 12,
    /// The body no longer touches such a zone.
    LeftZone = 13,
    /// The character touched a hazard.
    Hazard = 14,
    /// The character touched a goal.
    Goal = 15,
    /// The character is on another physics layer.
    ChangedLayer = 16,
    /// A swap of dimensions would have buried the character.
    SwapRefused = 17,
    /// The body left the level.
    Fell = 18,
    /// A moving solid caught the body, and there was no room.
    Crushed = 19,
    /// The body is inside a solid with no way out.
    Stuck = 20,
    /// A teleporter moved the character.
    Teleported = 21,
    /// A crystal gave back something that was spent.
    Refilled = 22,
    /// The character took a collectible, which is now switched off.
    Collected = 23,
    /// The character is back at its latest checkpoint.
    Respawned = 24,
    /// `text` is what a game's own state said.
    Custom = 25,
    /// The signal `text` came on. From here on, events are the world's and have no character.
    SignalOn = 26,
    /// The signal `text` went off.
    SignalOff = 27,
    /// A key called `text` was picked up.
    KeyTaken = 28,
    /// A key called `text` was spent on a lock.
    Unlocked = 29,
    /// A block was stood on, and will crumble, fall or move.
    Triggered = 30,
    /// A mechanism took an object away.
    Vanished = 31,
    /// A mechanism brought an object back.
    Appeared = 32,
}

/// Matches kinds by name, so that a new one in the facade fails to compile until it is here too.
fn kind_of(kind: EventKind) -> SfEventKind {
    macro_rules! same {
        ($($name:ident)*) => { match kind { $(EventKind::$name => SfEventKind::$name,)* } };
    }
    same! {
        StateChanged Jumped Dashed Landed HeadBump WallHit Skid Footstep Launched Broke EnteredWater
        LeftWater EnteredZone LeftZone Hazard Goal ChangedLayer SwapRefused Fell Crushed Stuck
        Teleported Refilled Collected Respawned Custom SignalOn SignalOff KeyTaken Unlocked
        Triggered Vanished Appeared
    }
}

/// Something that began in a tick. The fields that its kind does not use are zero or empty.
#[repr(C)]
pub struct SfEvent {
    /// What happened.
    pub kind: SfEventKind,
    /// To whom, or 0 if it happened to the world.
    pub character: u32,
    /// The id of the solid or the zone.
    pub object: u64,
    /// Where a contact is.
    pub point: SfPoint,
    /// A contact's normal, or a dash's direction.
    pub direction: SfPoint,
    /// How fast a contact closed, in px/s.
    pub speed: f64,
    /// The kind's name, such as `landed`.
    pub name: *const c_char,
    /// What the kind says, or else the object's tag.
    pub text: *const c_char,
    /// The object's role, unless the event has a contact. After a change of state, the old state.
    pub detail: *const c_char,
}

/// Lists what happened in the latest `sf_game_tick`, `sf_game_update` or `sf_game_next_tick`, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_events(
    game: *mut SfGame,
    events: *mut SfEvent,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    with(game, |Session { game, strings, .. }| {
        sized_list(events, size, capacity, count)?.fill(game.events().iter().map(|it| SfEvent {
            kind: kind_of(it.kind),
            character: it.character.map_or(0, |id| id.0),
            object: it.object,
            point: it.point.into(),
            direction: it.direction.into(),
            speed: it.speed,
            name: strings.lend(it.kind.name()),
            text: strings.lend(it.text()),
            detail: strings.lend(it.detail),
        }))
    })
}
