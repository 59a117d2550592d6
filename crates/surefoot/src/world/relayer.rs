//! Putting a whole world on other physics layers.

use std::sync::Arc;

use super::entry::Place;
use super::state::Shared;
use super::{Layers, Object, World, WorldBuilder};
use crate::Error;

impl World {
    /// The same world in the same state, with each object on the layers that `layers_of` gives it.
    /// It costs as much as building the world. An engine with collision masks can so give each mask
    /// a layer when it is first used.
    ///
    /// ```
    #[doc = scene!()]
    /// let world = world.with_layers(|_| Layers::of([3]))?;
    /// assert!(world.query(0).ray((24.0, 40.0), (24.0, 0.0)).is_none());
    /// assert!(world.query(3).ray((24.0, 40.0), (24.0, 0.0)).is_some());
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an object is given no layer.
    pub fn with_layers(&self, layers_of: impl Fn(&Object) -> Layers) -> Result<Self, Error> {
        let moved = |object: &Object| Object { layers: layers_of(object), ..object.clone() };
        let mut level = WorldBuilder::new();
        for entry in &self.built {
            match entry.place {
                Place::Tile => level.add_tile_part(moved(&entry.object))?,
                _ => level.add(moved(&entry.object))?,
            };
        }
        let world = &mut level.world;
        (world.rooms, world.spawn_point) = (self.rooms.clone(), self.spawn_point);
        world.own_abilities.clone_from(&self.own_abilities);
        world.layers.clone_from(&self.layers);
        for layer in &mut world.layers {
            layer.tiles = layer.tiles.uncleaned();
            layer.tiles.kinds.iter_mut().flatten().for_each(|part| *part = moved(part));
        }
        let mut state = self.state.clone();
        if let Some(edits) = &self.state.edits {
            for (&(grid, cell), &[built_as, _]) in &edits.tiles {
                world.layers[grid.0 as usize].tiles.set(cell, built_as)?;
            }
            let added =
                edits.added.iter().map(|(&handle, it)| (handle, Shared(Arc::new(moved(it)))));
            state.edits_mut().added = added.collect();
        }
        let mut world = level.build();
        world.restore(&state)?;
        Ok(world)
    }
}
