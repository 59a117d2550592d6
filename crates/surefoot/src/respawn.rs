//! Checkpoints and starting again.

use serde::{Deserialize, Serialize};

use crate::error::check_point;
use crate::{Character, Controller, Error, Event, Handle, Report, Role, Vec2, World};

/// Remembers the latest checkpoint, and puts a character back there when it dies. It is a small
/// value: keep it beside the character in a snapshot.
///
/// ```
#[doc = scene!()]
/// let mut respawner = Respawner::new(world.spawn_point())?;
/// let mut has_died = false;
/// while !has_died {
///     let report = controller.tick(&mut world, &mut hero, Buttons::LEFT); // off the edge
///     has_died = respawner.update(&controller, &world, &mut hero, &report);
/// }
/// assert_eq!(hero.position(), world.spawn_point());
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Respawner {
    pub(crate) point: Vec2,
    pub(crate) layer: u8,
    pub(crate) checkpoint: Option<Handle>,
}

crate::stored::versioned!(Respawner: 1 => RespawnerV1);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Respawner")]
struct RespawnerV1 {
    #[serde(deserialize_with = "crate::stored::point")]
    point: Vec2,
    #[serde(deserialize_with = "crate::character::layer")]
    layer: u8,
    checkpoint: Option<Handle>,
}

impl Respawner {
    /// Starts with `point`, on physics layer 0, as the place to respawn.
    ///
    /// # Errors
    ///
    /// If the place is NaN or past [`MAX_COORDINATE`](crate::MAX_COORDINATE).
    pub fn new(point: impl Into<Vec2>) -> Result<Self, Error> {
        Ok(Self {
            point: check_point("the spawn point", point.into())?,
            layer: 0,
            checkpoint: None,
        })
    }

    /// Starts with the character's place and physics layer as those to respawn in.
    pub fn of<X>(character: &Character<X>) -> Self {
        let point = character.position().limited(crate::MAX_COORDINATE);
        Self { point, layer: character.layer(), checkpoint: None }
    }

    /// Where the character's feet would be put now.
    pub fn point(&self) -> Vec2 {
        self.point
    }

    /// The physics layer that it would be put on.
    pub fn layer(&self) -> u8 {
        self.layer
    }

    /// The checkpoint that was touched last, if any was.
    pub fn checkpoint(&self) -> Option<Handle> {
        self.checkpoint
    }

    /// Call it after each step. It notes checkpoints, respawns after a
    /// [fatal](Event::is_fatal) event, and gives whether it did.
    pub fn update<X: Copy>(
        &mut self,
        controller: &Controller<X>,
        world: &World,
        character: &mut Character<X>,
        report: &Report,
    ) -> bool {
        if report.events().iter().any(Event::is_fatal) {
            self.respawn(controller, world, character);
            return true;
        }
        self.note_checkpoints(world, character, report);
        false
    }

    /// Only notes checkpoints, for a game that decides by itself when to [respawn](Self::respawn).
    /// Gives whether the latest checkpoint is now another.
    pub fn note_checkpoints<X>(
        &mut self,
        world: &World,
        character: &Character<X>,
        report: &Report,
    ) -> bool {
        let before = self.checkpoint;
        for event in report.events() {
            if let Event::EnteredZone(zone) = event
                && zone.role == Role::Checkpoint
                && let Some((object, pose)) = world.object(zone.object).zip(world.pose(zone.object))
            {
                // The middle of the checkpoint's lower side, as the character sees it.
                let (bounds, up) = (pose.bounds(object.shape.bounds()), character.up());
                let half = bounds.size() / 2.0;
                let lower = if up.y.abs() >= up.x.abs() {
                    Vec2::Y * half.y.copysign(up.y)
                } else {
                    Vec2::X * half.x.copysign(up.x)
                };
                *self = Self {
                    point: (bounds.centre() - lower).limited(crate::MAX_COORDINATE),
                    layer: character.layer(),
                    checkpoint: Some(zone.object),
                };
            }
        }
        self.checkpoint != before
    }

    /// Puts the character back at the latest checkpoint now.
    pub fn respawn<X: Copy>(
        &self,
        controller: &Controller<X>,
        world: &World,
        character: &mut Character<X>,
    ) {
        // Only a damaged snapshot holds a place that is refused, and then the character stays.
        controller.respawn(world, character, self.point, self.layer).ok();
    }
}
