//! What a character would meet, asked between ticks.

use crate::mover::{Mover, Nearby, Rules, Trail};
use crate::{Character, Controller, Handle, Layers, World};

impl<X: 'static> Controller<X> {
    /// Lends a mover that collides as the character does.
    pub(crate) fn feel<T>(
        &self,
        world: &World,
        character: &Character<X>,
        ask: impl FnOnce(&mut Mover) -> T,
    ) -> T {
        let surfaces = &self.tuning_of(character).surfaces;
        let own_solid = character.orders.own_solid.checked_sub(1).map(Handle);
        let rules = Rules {
            ignored: own_solid.as_slice(),
            passable: &surfaces.passable,
            not_ground: &surfaces.not_ground,
            ..Rules::plain(Layers::of([character.layer]), character.up)
        };
        let (nearby, mut trail) = (Nearby::new(), Trail::default());
        ask(&mut Mover::new(world, &nearby, &mut trail, rules, self.body(character)))
    }
}
