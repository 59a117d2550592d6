//! Builds the simulation's world from a level. The world is y-up: its y is the editor's, negated.

mod drawn;
mod object;
mod start;
mod tiles;

pub(crate) use object::convert;

use std::path::Path;
use std::sync::Arc;

use surefoot::{World, WorldBuilder};

use crate::error::quoted;
use crate::level::{Level, Role, label};
use crate::limits::{self, Tally};
use crate::{Error, Point, Rect, Result};

impl Level {
    /// The world to play in, with [all rooms](Level::all_rooms), and [`Level::start`] as its spawn point.
    ///
    /// Each solid and zone has its object's [`id`](crate::level::Object::id); those made from
    /// tiles have 0.
    ///
    /// # Errors
    ///
    /// If the simulation refuses one of its things, which the error names, or the tiles make more
    /// than [`limits::PIECES`].
    pub fn world(&self) -> Result<World> {
        Ok(self.world_builder()?.build())
    }

    /// [`Level::world`] before it is built, for a game that adds solids and zones of its own.
    ///
    /// ```
    #[doc = scene!(level)]
    /// use surefoot::{Object, Shape};
    ///
    /// let mut builder = level.world_builder()?;
    /// builder.add(Object::solid(Shape::rect((0.0, -48.0), (8.0, 0.0))))?;
    /// let world = builder.build();
    /// assert_eq!(world.objects().count(), level.world()?.objects().count() + 1);
    /// # Ok::<(), surefoot_files::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Self::world`].
    pub fn world_builder(&self) -> Result<WorldBuilder> {
        let mut builder = WorldBuilder::new();
        for (room, offset) in self.all_rooms() {
            room.add_to(&mut builder, offset)?;
        }
        let start = self.start()?.to_world();
        builder.set_spawn_point(start).map_err(|cause| refusal(cause).in_file(self.path()))?;
        Ok(builder)
    }

    /// Adds this level alone as a room, moved by `offset`, so that several can share a world. Gives the
    /// room's index.
    ///
    /// # Errors
    ///
    /// As [`Self::world`].
    pub(crate) fn add_to(&self, builder: &mut WorldBuilder, offset: Point) -> Result<usize> {
        self.add_part(builder, offset, None)?;
        // An iid outlasts a new name.
        let name = self.room.as_ref().map_or(&self.name, |room| &room.iid);
        let room = builder.add_room(self.bounds.moved(offset).to_world());
        room.and_then(|room| builder.name_room(room, name, offset.to_world()).map(|()| room))
            .map_err(|cause| refusal(cause).in_file(self.path()))
    }

    /// Adds all that is in `window`, and perhaps more.
    fn add_part(
        &self,
        builder: &mut WorldBuilder,
        offset: Point,
        window: Option<Rect>,
    ) -> Result<()> {
        let own = self.abilities.iter().map(|name| Ok((name.clone(), builder.add_ability(name)?)));
        let abilities = own.collect::<Result<_>>().map_err(|error| error.in_file(self.path()))?;
        let mut target =
            Target { builder, abilities, offset, window, pieces: Tally::of(limits::PIECES) };
        let in_layer = |name: &str, error: Error| {
            error.about(format!("layer {}", quoted(name))).in_file(self.path())
        };
        for grids in self.grids.chunk_by(|a, b| Arc::ptr_eq(&a.palette, &b.palette)) {
            tiles::add(&mut target, grids).map_err(|error| in_layer(&grids[0].layer, error))?;
        }
        for it in &self.objects {
            for (shape, role, behaviour) in it.parts().filter(|part| part.1 != Role::Spawn) {
                let shape = object::with_extent(shape, self.tile);
                if window.is_none_or(|window| window.overlaps(shape.bounds())) {
                    let made = object::convert(
                        &shape.mapped(|point| point + offset),
                        role,
                        behaviour,
                        &target.abilities,
                        offset,
                    );
                    made.and_then(|made| target.builder.add(made.with_id(it.id)).map_err(refusal))
                        .map_err(|error| {
                            in_layer(
                                &it.layer,
                                error.about(label(it.id, it.iid.as_deref(), &it.name, &it.class)),
                            )
                        })?;
                }
            }
        }
        Ok(())
    }

    fn path(&self) -> &Path {
        self.sources.first().map_or(Path::new(&self.name), |path| path)
    }
}

/// Where a level's things go.
struct Target<'a> {
    builder: &'a mut WorldBuilder,
    /// The game's own.
    abilities: Vec<(String, surefoot::Abilities)>,
    offset: Point,
    window: Option<Rect>,
    pieces: Tally,
}

fn refusal(cause: surefoot::Error) -> Error {
    Error::from(cause).with_fix("change it in the editor")
}
