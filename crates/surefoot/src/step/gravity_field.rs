//! Which way gravity pulls a character, and what a sudden turn of it does.

use super::{Context, Prepared};
use crate::character::Status;
use crate::tolerance::ROUNDING;
use crate::{Body, Character, Layers, Vec2, World, vec2};

/// The pull of the zone that the middle of the body is in. So that it does not flip to and fro at a
/// border, the last pull lasts until that middle is a little way out or, while the body is still
/// turning, until all of it is.
#[inline(never)]
pub(super) fn pull_on<X>(
    world: &World,
    values: &Prepared,
    character: &Character<X>,
    body: &Body,
) -> Option<Vec2> {
    let at = |point: Vec2| world.gravity_at(point, Layers::of([character.layer]));
    let (pull, was) = (at(body.centre()), character.status.gravity_up().normalize_or_zero());
    let likeness = |pull: Option<Vec2>| -gravity_on(values, character, pull).0.dot(was);
    if was.is_zero() || likeness(pull) > 0.5 || character.status.contains(Status::TELEPORTED) {
        return pull;
    }
    let size = if body.up.dot(was) < 0.99 { body.size } else { body.size / 4.0 };
    let around =
        body.resized(size).corners().map(at).into_iter().filter(|&pull| likeness(pull) > 0.9);
    around.max_by(|&a, &b| likeness(a).total_cmp(&likeness(b))).unwrap_or(pull)
}

/// The direction of gravity on a character under a zone's `pull`, and the factor of its strength.
#[inline(always)]
pub(super) fn gravity_on<X>(
    values: &Prepared,
    character: &Character<X>,
    pull: Option<Vec2>,
) -> (Vec2, f64) {
    let own = match character.overrides.down {
        [0.0, 0.0] => values.down,
        [x, y] => vec2(x.into(), y.into()).normalize_or_zero(),
    };
    match pull {
        Some(pull) if pull.length() > ROUNDING => (pull.normalize_or_zero(), pull.length()),
        Some(_) => (own, 0.0),
        None => (own, 1.0),
    }
}

impl<X> Context<'_, X> {
    /// Whether gravity has just turned over, so that the character's frame has too.
    pub fn has_turned_over(&self) -> bool {
        self.turned_over
    }

    /// When gravity turns over, so do the character's left and right. Whatever is under way keeps its
    /// way in the world, a held direction included, or the character would shuttle across the border.
    #[inline]
    pub(super) fn notice_turning_over(&mut self) {
        let (up, character) = (self.gravity_up(), &mut *self.character);
        let was = character.status;
        character.status.set_gravity_up(up);
        self.turned_over = was != character.status
            && was.gravity_up().dot(up) < -0.5
            && !was.contains(Status::TELEPORTED);
        if self.turned_over {
            if !self.values.shared.controls.screen_relative {
                character.status.toggle(Status::MIRRORED);
            }
            (character.facing, character.overrides.walk) =
                (-character.facing, 0.0 - character.overrides.walk);
            character.memory.end_jump();
        }
    }
}
