//! Editing and asking about the level's objects, tiles and signals.

use surefoot::{Contact, Handle, Layers, Tag, Tiles, TilesHandle};
use surefoot_files::{Error, Point, Rect, Result};

use crate::game::Game;
use crate::grid::{Legend, in_world};
use crate::names::{self, missing};
use crate::part::Part;

/// Where a ray or a body meets a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The solid's id.
    pub object: u64,
    /// The solid's tag.
    pub tag: Tag,
    /// Where they touch.
    pub point: Point,
    /// The unit vector out of the solid.
    pub normal: Point,
    /// How far the ray got, in pixels.
    pub distance: f64,
}

impl Hit {
    pub(crate) fn of(distance: f64, contact: &Contact) -> Self {
        let [point, normal] = [contact.point, contact.normal].map(Point::from_world);
        Self { object: contact.id, tag: contact.tag, point, normal, distance }
    }
}

/// Where an object is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// Whether it is there: it is switched on, and no mechanism has taken it away.
    pub is_present: bool,
    /// Whether it is a switch that is on, or a plate that is pressed.
    pub is_sending: bool,
    /// How far the middle of its first part has moved from where its shape is.
    pub offset: Point,
    /// How far it has turned about that middle, clockwise.
    pub degrees: f64,
    /// Around all its parts.
    pub bounds: Rect,
}

/// One solid or zone, or one tile's part, to draw.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Outline<'a> {
    /// Its id.
    pub object: u64,
    /// Its word in the vocabulary, such as `one_way`.
    pub role: &'static str,
    /// Its tag.
    pub tag: &'a str,
    /// Its corners.
    pub points: &'a [Point],
    /// Whether it is a polygon and not a line.
    pub is_closed: bool,
}

impl Game {
    /// Adds a solid or a zone while playing.
    ///
    /// # Errors
    ///
    /// As [`Blueprint::add`](crate::Blueprint::add).
    pub fn add(&mut self, part: &Part) -> Result<()> {
        self.world.add(part.object(&self.abilities)?)?;
        Ok(())
    }

    fn handles(&self, id: u64) -> Result<impl Iterator<Item = Handle> + use<>> {
        let mut handles = self.world.handles_of(id).peekable();
        handles.peek().ok_or_else(|| missing(format_args!("object with the id {id}")))?;
        Ok(handles)
    }

    /// Takes an object out. One that the level started with is only switched off.
    ///
    /// # Errors
    ///
    /// If nothing has this id, as for each method that takes one.
    pub fn remove(&mut self, id: u64) -> Result<()> {
        Ok(self.handles(id)?.try_for_each(|handle| self.world.remove(handle))?)
    }

    /// Switches an object on or off.
    pub fn set_enabled(&mut self, id: u64, enabled: bool) -> Result<()> {
        Ok(self.handles(id)?.try_for_each(|handle| self.world.set_enabled(handle, enabled))?)
    }

    /// Moves an object that is `driven` during the next tick, so that it carries and pushes. It is
    /// turned clockwise about `pivot`, and then moved by `offset`, both from where its shape is.
    pub fn place(&mut self, id: u64, offset: Point, degrees: f64, pivot: Point) -> Result<()> {
        self.pose(id, (offset, degrees, pivot), surefoot::World::place)
    }

    /// The same at once, leaving riders behind. It moves crates too.
    pub fn warp(&mut self, id: u64, offset: Point, degrees: f64, pivot: Point) -> Result<()> {
        self.pose(id, (offset, degrees, pivot), surefoot::World::warp)
    }

    fn pose(
        &mut self,
        id: u64,
        (offset, degrees, pivot): (Point, f64, Point),
        put: fn(&mut surefoot::World, Handle, surefoot::Vec2, f64) -> Result<(), surefoot::Error>,
    ) -> Result<()> {
        let turn = surefoot::Vec2::from_degrees(0.0 - degrees);
        let moves = |world: &surefoot::World, part| world.object(part).is_some_and(|it| it.moves());
        let any_moves = self.handles(id)?.any(|part| moves(&self.world, part));
        for handle in self.handles(id)? {
            if any_moves && !moves(&self.world, handle) {
                continue;
            }
            // The core turns each part about its own middle.
            let middle = self.world.object(handle).map(|it| it.shape.bounds().centre());
            let arm = middle.unwrap_or_default() - pivot.to_world();
            let swing = if degrees == 0.0 { surefoot::Vec2::ZERO } else { arm.rotate(turn) - arm };
            put(&mut self.world, handle, offset.to_world() + swing, 0.0 - degrees)?;
        }
        Ok(())
    }

    /// Where an object is, a share `alpha` of the way from the previous tick to the latest.
    pub fn placement(&self, id: u64, alpha: f64) -> Result<Placement> {
        let gone = || missing(format_args!("object with the id {id}"));
        let found = self.world.locate(id).ok_or_else(gone)?;
        let present = self.world.handles_of(id).find_map(|handle| self.world.placed(handle));
        let handle = present.map_or(found.handle, |it| it.handle);
        let pose = self.world.pose(handle).ok_or_else(gone)?;
        let turn = present.map_or(pose.turn, |it| it.previous_pose.turn.lerp(pose.turn, alpha));
        Ok(Placement {
            is_present: present.is_some(),
            is_sending: self.world.is_sending(handle),
            offset: Point::from_world(present.map_or(pose.offset, |it| it.offset(alpha))),
            degrees: 0.0 - turn.degrees(),
            bounds: Rect::from_world(found.bounds),
        })
    }

    /// Calls `draw` with each solid, tile and zone in `view`.
    pub fn visit_outlines(&self, view: Rect, alpha: f64, mut draw: impl FnMut(Outline<'_>)) {
        let mut points = Vec::new();
        self.world.visit_placed(view.to_world(), |placed| {
            points.clear();
            points.extend(placed.points(alpha).map(Point::from_world));
            let it = placed.object;
            let (role, tag, is_closed) =
                (names::role(it.role), it.tag.as_str(), it.shape.is_closed());
            draw(Outline { object: it.id, role, tag, points: &points, is_closed });
        });
    }

    /// The first solid on a line, on a physics layer.
    pub fn cast_ray(&self, from: Point, to: Point, layer: u8) -> Option<Hit> {
        let hit = self.world.query(layer).ray(from.to_world(), to.to_world())?;
        Some(Hit::of(hit.distance, &hit.contact))
    }

    /// Puts every object on the layers that `layers_of` gives its id, unless that is `None`. It costs
    /// as much as building the level.
    ///
    /// # Errors
    ///
    /// If an object is given no layer.
    pub fn set_layers(&mut self, layers_of: impl Fn(u64) -> Option<Layers>) -> Result<()> {
        self.world = self.world.with_layers(|it| layers_of(it.id).unwrap_or(it.layers))?;
        self.told = 0;
        self.forget_graphs();
        Ok(())
    }

    /// How many grids of tiles there are: those of the level's file, and then those that were added.
    pub fn grid_count(&self) -> usize {
        self.world.tiles().count()
    }

    fn grid(&self, grid: usize) -> Result<(TilesHandle, &Tiles, Option<&Legend>)> {
        let found = self.world.tiles().nth(grid);
        let (handle, tiles) = found.ok_or_else(|| missing(format_args!("grid {grid}")))?;
        let added = (grid + self.legends.len()).checked_sub(self.grid_count());
        Ok((handle, tiles, added.map(|at| &self.legends[at])))
    }

    /// The cell of a grid that holds a point.
    ///
    /// # Errors
    ///
    /// If there is no such grid, as for each method that takes one.
    pub fn cell_at(&self, grid: usize, point: Point) -> Result<[i32; 2]> {
        let first = Rect::from_world(self.grid(grid)?.1.cell_bounds(in_world([0, 0])));
        let cells = [(point.x - first.x) / first.width, (point.y - first.y) / first.height];
        if cells.iter().any(|it| it.is_nan()) {
            return Err(Error::new("the point is not a number"));
        }
        Ok(cells.map(|it| it.floor() as i32))
    }

    /// The number of the solid tile in a cell, if there is one. A file's kinds count from 1.
    pub fn tile(&self, grid: usize, cell: [i32; 2]) -> Result<Option<u32>> {
        let (_, tiles, legend) = self.grid(grid)?;
        let Some(kind) = tiles.get(in_world(cell)) else { return Ok(None) };
        Ok(match legend {
            Some(legend) => legend.iter().find(|it| it.1.0 == Some(kind)).map(|it| *it.0),
            None => (1..).zip(tiles.kinds()).find(|it| it.1 == kind).map(|it| it.0),
        })
    }

    /// Fills a cell with a solid tile, or empties it. Zones that were painted as tiles are objects,
    /// and stay.
    ///
    /// # Errors
    ///
    /// Also if the cell is too far out, or the number is not that of a solid tile.
    pub fn set_tile(&mut self, grid: usize, cell: [i32; 2], number: Option<u32>) -> Result<()> {
        self.set_tiles(grid, [(cell, number)])
    }

    /// [`Self::set_tile`] for many cells, at a fraction of the cost.
    ///
    /// # Errors
    ///
    /// As [`Self::set_tile`]. If a cell is too far out, those before it have been set.
    pub fn set_tiles(
        &mut self,
        grid: usize,
        cells: impl IntoIterator<Item = ([i32; 2], Option<u32>)>,
    ) -> Result<()> {
        let (handle, tiles, legend) = self.grid(grid)?;
        let kind_of = |number: u32| {
            let kind = match legend {
                Some(legend) => legend.get(&number).filter(|it| !it.1).and_then(|it| it.0),
                None => number.checked_sub(1).and_then(|index| tiles.kinds().nth(index as usize)),
            };
            kind.ok_or_else(|| {
                Error::new(format!("{number} is not a plain solid tile of grid {grid}"))
                    .with_fix("add a zone, or anything with a mechanism, as an object")
            })
        };
        let cells = cells
            .into_iter()
            .map(|(cell, number)| Ok((in_world(cell), number.map(kind_of).transpose()?)));
        let cells: Vec<_> = cells.collect::<Result<_>>()?;
        Ok(self.world.set_tiles(handle, cells)?)
    }

    /// Each grid and cell that differs from how the level started.
    pub fn edited_tiles(&self) -> Vec<(usize, [i32; 2])> {
        let grids: Vec<TilesHandle> = self.world.tiles().map(|it| it.0).collect();
        let edits = self.world.edited_tiles();
        edits.map(|(grid, cell)| (grids.partition_point(|it| *it < grid), in_world(cell))).collect()
    }

    /// Whether a signal is on.
    pub fn signal(&self, name: &str) -> bool {
        self.world.signal(name)
    }

    /// Turns a signal on or off.
    ///
    /// # Errors
    ///
    /// If the name is over 28 bytes.
    pub fn set_signal(&mut self, name: &str, on: bool) -> Result<()> {
        Ok(self.world.set_signal(name, on)?)
    }

    /// How many keys of a name have been taken and not spent.
    pub fn keys(&self, name: &str) -> u32 {
        self.world.keys(name)
    }

    /// Sets that number.
    ///
    /// # Errors
    ///
    /// If the name is over 28 bytes.
    pub fn set_keys(&mut self, name: &str, count: u32) -> Result<()> {
        Ok(self.world.set_keys(name, count)?)
    }
}
