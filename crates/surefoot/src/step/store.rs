//! Writing the result of a tick back into the character.

use super::Context;
use crate::character::Status;
use crate::{Event, MAX_COORDINATE, MAX_SPEED, StateId, Vec2};

impl<X> Context<'_, X> {
    /// Ends the placing of a new character, which is then as it would be before any input.
    pub(crate) fn settle(&mut self) {
        self.character.state = if self.is_grounded() { StateId::IDLE } else { StateId::FALL };
        self.character.status.set(Status::IN_WATER, self.is_water_at(Vec2::ZERO));
        self.choose_set();
        self.store();
        let trapped = self.character.is_trapped();
        self.character.previous = self.character.position;
        // The first step reports what the character starts in.
        self.character.status -= Status::STUCK | Status::CRUSHED;
        self.character.status.set(Status::UNSETTLED, trapped);
        self.character.status |= Status::FRESH;
    }

    /// Writes the result of the tick into the character.
    #[inline(always)]
    pub(crate) fn store(&mut self) {
        let (body, layer) = (self.mover.body, self.layer());
        if layer != self.character.layer {
            self.character.status |= Status::UNSETTLED;
            self.emit(Event::ChangedLayer(layer));
        }
        self.leave_support();
        let carry = self.frame_in_world();
        let (velocity, ground) =
            (self.world_velocity().limited(MAX_SPEED), self.mover.ground_normal());
        let (shapes, dt) = (&self.shared().body, self.dt() as f32);
        let character = &mut *self.character;
        let overrides = &mut character.overrides;
        if overrides
            .modifier_times
            .iter()
            .fold(overrides.input_lock.to_bits(), |any, time| any | time.to_bits())
            != 0
        {
            for seconds in overrides.modifier_times.iter_mut().chain([&mut overrides.input_lock]) {
                *seconds = if *seconds > 1.5 * dt { *seconds - dt } else { 0.0 };
            }
        }
        character.previous = character.position;
        (character.up, character.layer) = (body.up, layer);
        // A body at rest keeps its position to the bit, whatever its offset.
        let was = shapes.around(character).feet;
        if was != body.feet {
            character.position =
                (body.feet - (was - character.position)).limited(2.0 * MAX_COORDINATE);
        }
        // Adding zero turns -0 into 0, so that equal states have equal bits.
        (character.velocity, character.carry) =
            (velocity + Vec2::ZERO, carry.limited(MAX_SPEED) + Vec2::ZERO);
        character.ground = ground.unwrap_or_default() + Vec2::ZERO;
        character.status -= Status::FRESH | Status::TELEPORTED | Status::KICKED | Status::LIFTED;
    }
}
