//! All that the game keeps for one character.

use serde::{Deserialize, Serialize};
use surefoot::animation::Playing;
use surefoot::camera::Camera;
use surefoot::{Gizmo, InputBuffer, Report, Respawner};
use surefoot_routes::navigation::Agent;

/// Names a character of one game. Snapshots and saves keep it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CharacterId(pub u32);

/// What the core carries for us in each character. Its layout is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Data {
    pub id: CharacterId,
    /// For a game's own states.
    pub memory: [f64; 4],
}

pub(crate) type Body = surefoot::Character<Data>;

/// What decides a character's play, besides its body. Its layout is stored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mind {
    pub tuning: u32,
    pub respawner: Respawner,
    pub respawns: bool,
    pub collects: bool,
    pub is_paused: bool,
    /// While there is one, it gives the input.
    pub agent: Option<Agent>,
    pub follows: Option<(CharacterId, f64)>,
}

/// How a character is shown. A server has none of this, so it is in no hash and no stored snapshot.
#[derive(Clone, Debug, Default)]
pub(crate) struct Look {
    pub sprite: Option<u32>,
    pub playing: Playing,
    pub camera: Option<Box<Camera>>,
    pub probes: Option<Vec<Gizmo>>,
}

#[derive(Debug)]
pub(crate) struct Actor {
    pub body: Body,
    pub mind: Mind,
    pub look: Look,
    pub held: surefoot::Input,
    pub presses: InputBuffer,
    pub report: Report,
}

impl Actor {
    pub fn new(body: Body, mind: Mind) -> Self {
        let (look, held, presses, report) = Default::default();
        Self { body, mind, look, held, presses, report }
    }

    pub fn id(&self) -> CharacterId {
        self.body.data.id
    }
}
