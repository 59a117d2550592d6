//! The vocabulary for a thing that is in no file.

use super::behaviour::{self, Lookup};
use super::{mechanism, motion};
use crate::level::{Behaviour, Destination, Properties, Role};
use crate::reading::Reading;
use crate::{Error, Memory, Point, Rect, Result};

/// The points of its `path` are offsets from where it starts.
pub(crate) fn behaviour_of(role: Role, properties: &Properties, tile: Point) -> Result<Behaviour> {
    let (files, sources) = (Memory::new(), [properties]);
    let mut reading = Reading::new(&files);
    let mut from = Lookup::new(&sources, true, &mut reading);
    let mut it = behaviour::usual(role, Behaviour::default(), tile);
    behaviour::read(&mut it, role, &mut from)?;
    behaviour::check_complete(role, &mut from)?;
    let (start, uses_speed) = (Some(Rect::default()), matches!(role, Role::Spring | Role::Booster));
    it.motion = motion::read(&mut from, start, uses_speed, (tile, 0.0), &Default::default())?;
    mechanism::read(&mut it, role, Some(0), &mut from)?;
    if let Some(Destination::Named(_) | Destination::Object(_)) = it.teleport_to {
        return Err(Error::new("`teleport_to` names an object, and there is no level to look in")
            .with_fix("give a point, such as [64, 32]"));
    }
    Ok(it)
}
