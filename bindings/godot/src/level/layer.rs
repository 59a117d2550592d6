//! Follows one `TileMapLayer` of the scene.
//!
//! Its plain solids go into a grid of the core if the layer is there when the level is built, is
//! upright, and has not moved. Everything else becomes pieces, with neighbouring cells joined.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use godot::classes::TileMapLayer;
use godot::prelude::*;
use surefoot_game::{Block, Blueprint, Game, Grid, Part, Point, Result, blocks};

use super::body::unit;
use super::cells::{Cell, Cells};
use super::ledger::Ledger;
use super::piece::{Piece, Pose};
use super::tile_set::{Palette, Tile};
use super::views::Filter;
use super::watch::Effects;
use crate::convert::{key_of, place, point, reported, turn};

/// Solids are joined within squares of 16 cells, so that an edit costs the same in any layer.
const CHUNK_SHIFT: u32 = 4;

/// A kind of tile, one of its parts, and a chunk.
type GroupName = (u32, usize, Option<Cell>);

#[derive(Default)]
struct Group {
    cells: BTreeSet<Cell>,
    blocks: BTreeSet<Block>,
}

pub struct Layer {
    pub node: Gd<TileMapLayer>,
    pub key: u64,
    pub palette: Option<Rc<Palette>>,
    cells: Cells,
    /// Whether the layer is on, and whether its collision is.
    switches: [bool; 2],
    origin: Transform2D,
    seen: Transform2D,
    pub is_driven: bool,
    /// The core's grid, and whether it is in use.
    grid: Option<(usize, bool)>,
    groups: BTreeMap<GroupName, Group>,
    stale: BTreeSet<GroupName>,
}

impl Layer {
    pub fn new(node: Gd<TileMapLayer>, key: u64) -> Self {
        let origin = node.get_global_transform();
        Self {
            cells: Cells::new(node.clone()),
            switches: [node.is_enabled(), node.is_collision_enabled()],
            node,
            key,
            palette: None,
            origin,
            seen: origin,
            is_driven: false,
            grid: None,
            groups: BTreeMap::new(),
            stale: BTreeSet::new(),
        }
    }

    pub fn grid(&self) -> Option<usize> {
        Some(self.grid?.0)
    }

    fn is_gridded(&self) -> bool {
        self.grid.is_some_and(|it| it.1)
    }

    fn number(&self, tile: Option<Tile>) -> Option<u32> {
        self.palette.as_ref()?.number(tile.filter(|_| self.switches[0])?)
    }

    /// The cells that hold anything, in an order that is the same in every process.
    fn sorted(&self) -> Vec<(Cell, Tile)> {
        let all = self.cells.tiles.iter().map(|(&cell, &tile)| (cell, tile));
        let mut cells: Vec<_> = all.filter(|it| self.number(Some(it.1)).is_some()).collect();
        cells.sort_unstable_by_key(|it| it.0);
        cells
    }

    /// Reads it for a level that is about to be built. `add_grid` must follow.
    pub fn prepare(&mut self, palette: Option<Rc<Palette>>, ledger: &mut Ledger) {
        let Transform2D { a, b, .. } = self.origin;
        let is_upright = a.y == 0.0 && b.x == 0.0 && a.x > 0.0 && b.y > 0.0;
        let fits = palette.as_ref().is_some_and(|it| it.is_square && !it.kinds.is_empty());
        self.grid = (fits && is_upright && !self.is_driven).then_some((0, true));
        self.regroup(palette, ledger);
    }

    pub fn add_grid(&mut self, blueprint: &mut Blueprint, ledger: &mut Ledger) -> Result<()> {
        let (Some(palette), Some(_)) = (&self.palette, self.grid.take()) else { return Ok(()) };
        let cell = turn(&self.origin, palette.cell);
        let mut grid = Grid { origin: point(self.origin.origin), cell, ..Grid::default() };
        for (number, kind) in (0..).zip(&palette.kinds) {
            let solids = kind.iter().filter(|it| it.0.is_tile()).map(|(part, filter)| {
                let (id, mut prefab) =
                    (key_of(&format!("{} {filter:?}", self.key)), part.prefab.clone());
                ledger.own(id, self.node.instance_id(), *filter);
                prefab.behaviour.layers = ledger.views.layers(*filter);
                Part { prefab, shape: part.shape.mapped(|it| turn(&self.origin, it)), id }
            });
            grid.kinds.insert(number, solids.collect());
        }
        let solid = |(cell, tile)| Some((cell, self.solid_number(Some(tile))?));
        grid.cells = self.sorted().into_iter().filter_map(solid).collect();
        self.grid = Some((blueprint.add_grid(&grid)?, true));
        Ok(())
    }

    fn solid_number(&self, tile: Option<Tile>) -> Option<u32> {
        let (number, palette) =
            (self.number(tile).filter(|_| self.switches[1])?, self.palette.as_ref()?);
        palette.kinds[number as usize].iter().any(|it| it.0.is_tile()).then_some(number)
    }

    /// Makes cells of the core's grid what the layer has.
    pub fn write_cells(&self, cells: impl Iterator<Item = Cell>, game: &mut Game) {
        let Some((grid, is_used)) = self.grid else { return };
        let number =
            |cell| self.solid_number(self.cells.tiles.get(&cell).copied()).filter(|_| is_used);
        // In one order, as the hash of the tick depends on it.
        let mut cells: Vec<_> = cells.map(|cell| (cell, number(cell))).collect();
        cells.sort_unstable();
        reported(game.set_tiles(grid, cells));
    }

    /// Brings the ledger and the grid up to date with the node.
    pub fn follow(&mut self, palette: Option<Rc<Palette>>, ledger: &mut Ledger, game: &mut Game) {
        let is_same = palette.as_ref().map(Rc::as_ptr) == self.palette.as_ref().map(Rc::as_ptr);
        if is_same && palette.as_ref().is_none_or(|it| it.kinds.is_empty()) {
            return;
        }
        let (now, switches) = (
            self.node.get_global_transform(),
            [self.node.is_enabled(), self.node.is_collision_enabled()],
        );
        let has_moved = std::mem::replace(&mut self.seen, now) != now;
        let is_bent = has_moved && Pose::between(&self.origin, &now).is_none();
        let sets_off = has_moved && !self.is_driven && !is_bent;
        let changes = self.cells.changes();
        let mut is_edited = !changes.is_empty();
        if !is_same || is_bent || sets_off || switches != self.switches {
            if let Some((_, is_used)) = &mut self.grid {
                *is_used &= is_same && !has_moved;
            }
            self.origin = if is_bent { now } else { self.origin };
            (self.switches, self.is_driven, is_edited) =
                (switches, self.is_driven || sets_off, true);
            self.regroup(palette, ledger);
            let cells = self.cells.tiles.keys().chain(changes.iter().map(|it| &it.0));
            self.write_cells(cells.copied(), game);
        } else if is_edited {
            self.write_cells(changes.iter().map(|it| it.0), game);
            for (cell, before) in changes {
                self.file(cell, before, false);
                let tile = self.cells.tiles.get(&cell).copied();
                if tile == before {
                    // The game has painted a coin again where one was taken.
                    self.settle(ledger);
                    ledger.flush(game);
                }
                self.file(cell, tile, true);
            }
            self.settle(ledger);
        }
        if self.is_driven && (has_moved || is_edited) {
            let pose = Pose::between(&self.origin, &now).unwrap_or_default();
            for (name, group) in &self.groups {
                group
                    .blocks
                    .iter()
                    .for_each(|&block| ledger.drive(self.piece_key(name, block), pose));
            }
        }
    }

    /// Takes all of it out of the level.
    pub fn leave(&mut self, ledger: &mut Ledger, game: &mut Game) {
        self.grid = self.grid.map(|it| (it.0, false));
        self.regroup(None, ledger);
        self.write_cells(self.cells.tiles.keys().copied(), game);
    }

    fn regroup(&mut self, palette: Option<Rc<Palette>>, ledger: &mut Ledger) {
        for (name, group) in std::mem::take(&mut self.groups) {
            group
                .blocks
                .into_iter()
                .for_each(|block| ledger.take_out(self.piece_key(&name, block)));
        }
        self.palette = palette;
        self.sorted().into_iter().for_each(|(cell, tile)| self.file(cell, Some(tile), true));
        self.settle(ledger);
    }

    /// Adds a cell to the groups of its tile's parts, or takes it from them.
    fn file(&mut self, cell: Cell, tile: Option<Tile>, adds: bool) {
        let Some((number, palette)) = self.number(tile).zip(self.palette.clone()) else { return };
        for (index, (part, _)) in palette.kinds[number as usize].iter().enumerate() {
            let is_off = part.prefab.role.collides() && !self.switches[1];
            if is_off || part.is_tile() && self.is_gridded() {
                continue;
            }
            let name = (number, index, part.is_tile().then(|| cell.map(|it| it >> CHUNK_SHIFT)));
            let cells = &mut self.groups.entry(name).or_default().cells;
            if if adds { cells.insert(cell) } else { cells.remove(&cell) } {
                self.stale.insert(name);
            }
        }
    }

    fn piece_key(&self, name: &GroupName, block: Block) -> u64 {
        key_of(&format!("{} {} {:?}", self.key, name.1, block.first))
    }

    /// Joins the cells of the groups that have changed.
    fn settle(&mut self, ledger: &mut Ledger) {
        let (Some(palette), stale) = (self.palette.clone(), std::mem::take(&mut self.stale)) else {
            return;
        };
        let mut new = Vec::new();
        for name in stale {
            let Some(Group { cells, blocks: before }) = self.groups.remove(&name) else { continue };
            let part = &palette.kinds[name.0 as usize][name.1].0;
            let blocks: BTreeSet<Block> = match palette.is_square {
                true => blocks(part, palette.cell, cells.iter().copied()).into_iter().collect(),
                false => cells.iter().map(|&cell| Block { first: cell, last: cell }).collect(),
            };
            before
                .difference(&blocks)
                .for_each(|&block| ledger.take_out(self.piece_key(&name, block)));
            new.extend(blocks.difference(&before).map(|&block| (name, block)));
            if !cells.is_empty() {
                self.groups.insert(name, Group { cells, blocks });
            }
        }
        // Only now, as one group may take over the key of another.
        for (name, block) in new {
            let piece = self.piece(&palette.kinds[name.0 as usize][name.1], block, palette.cell);
            ledger.put(self.piece_key(&name, block), piece, self.node.instance_id(), Some(block));
        }
    }

    fn piece(&self, (part, filter): &(Part, Filter), block: Block, cell: Point) -> Piece {
        let middle = self.node.map_to_local(Vector2i::new(block.first[0], block.first[1]));
        let corner = point(middle) - cell * 0.5;
        let shape = part.shape_over(block, cell).mapped(|it| place(&self.origin, it + corner));
        let mut prefab = part.prefab.clone().turned(|way| unit(turn(&self.origin, way), way));
        prefab.behaviour.driven = self.is_driven;
        Piece { parts: vec![(prefab, shape)], filter: *filter, to_mask: None, is_endless: false }
    }

    /// The corners of the area that its solid tiles cover.
    pub fn corners(&self) -> Vec<Point> {
        let Some(palette) = self.palette.as_ref().filter(|it| !it.kinds.is_empty()) else {
            return Vec::new();
        };
        let used = self.node.get_used_rect();
        let corner = |it: Vector2i| {
            place(&self.seen, point(self.node.map_to_local(it)) - palette.cell * 0.5)
        };
        if used.has_area() && self.is_gridded() {
            vec![corner(used.position), corner(used.end())]
        } else {
            Vec::new()
        }
    }

    pub fn show_all(&mut self, effects: &mut Effects) {
        self.cells.show_all(effects);
    }

    pub fn show_presence(&mut self, block: Block, is_present: bool, effects: &mut Effects) {
        for row in block.first[1]..=block.last[1] {
            for column in block.first[0]..=block.last[0] {
                self.cells.show([column, row], is_present, effects);
            }
        }
    }
}
