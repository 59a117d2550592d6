//! A goal or a spawn that the user names in place of a level's own.

use super::{Decision, Level, Mapping, Object, Role, Rule};
use crate::words::squashed;
use crate::{Point, Rect, Result, Shape, limits};

/// How far the zone reaches from its point, so that a point on a floor or a wall can be touched.
const REACH: f64 = 2.0;

/// The rule's name in the decision about a point that a mapping gives.
const PLACED: &str = "placed";

impl Level {
    /// Whether a mapping file has put this room's spawn or goal at a point.
    #[doc(hidden)]
    pub fn is_placed(&self, role: Role) -> bool {
        self.decisions.iter().any(|it| it.rule_name == PLACED && it.role == Some(role))
    }

    /// Follows the first `spawn_at` and `goal_at` that are for this room.
    pub(crate) fn follow_places(&mut self, mapping: &Mapping) -> Result<()> {
        for place in &mapping.places {
            let is_here = place.room.as_ref().is_none_or(|it| squashed(it) == squashed(&self.name));
            if !is_here || self.is_placed(place.role) {
                continue;
            }
            match place.role {
                Role::Goal => self.set_goal(place.at)?,
                _ => self.spawn = Some(place.at),
            }
            let guess = format!("the {} is a guess", place.role);
            self.doubts.retain(|doubt| !doubt.message.starts_with(&guess));
            let reason = format!("the mapping puts it at {}, {}", place.at.x, place.at.y);
            self.decisions.push(Decision::new("", Some(place.role), Rule::Mapping, PLACED, reason));
        }
        Ok(())
    }

    /// What is placed in one room is the goal of them all and, if `moves_start`, their start.
    pub(crate) fn share_places(&mut self, moves_start: bool) {
        if self.all_rooms().any(|(room, _)| room.is_placed(Role::Goal)) {
            let drop_own = |room: &mut Self| {
                if !room.is_placed(Role::Goal) {
                    room.drop_goals();
                }
            };
            self.other_rooms.iter_mut().for_each(|room| drop_own(&mut room.level));
            drop_own(self);
        }
        let placed = self.all_rooms().find(|(room, _)| moves_start && room.is_placed(Role::Spawn));
        self.spawn = placed.and_then(|(room, offset)| Some(room.spawn? + offset)).or(self.spawn);
    }

    /// Takes away the level's own goals, and puts a small one around `point`.
    ///
    /// # Errors
    ///
    /// If the point is NaN or past [`limits::COORDINATE`].
    pub fn set_goal(&mut self, point: Point) -> Result<()> {
        let (x, y) = (
            limits::coordinate("the goal's x", point.x)?,
            limits::coordinate("the goal's y", point.y)?,
        );
        self.drop_goals();
        self.other_rooms.iter_mut().for_each(|room| room.level.drop_goals());
        let area = Rect::new(x - REACH, y - REACH, 2.0 * REACH, 2.0 * REACH);
        self.objects.push(Object::marker(u64::MAX, Role::Goal, Shape::Rect(area)));
        Ok(())
    }

    /// Takes away the goals of this room.
    pub(crate) fn drop_goals(&mut self) {
        for object in self.objects.iter_mut().filter(|it| it.role == Some(Role::Goal)) {
            object.role = None;
        }
        for grid in &mut self.grids {
            if grid.palette.iter().flatten().any(|part| part.role == Role::Goal) {
                let cells = std::sync::Arc::make_mut(&mut grid.palette);
                cells.iter_mut().for_each(|parts| parts.retain(|part| part.role != Role::Goal));
            }
        }
    }
}
