//! The cells of a `TileMapLayer`, and which of them change.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::{ResourceLoader, Script, TileMapLayer};
use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tile_set::Tile;
use super::watch::{Connections, Effects, later};

/// Godot tells of `set_cell` only to a script on the layer.
const WATCHER: &str = "res://addons/surefoot/tile_map_layer.gd";
const SIGNAL: &str = "surefoot_cells_changed";

pub type Cell = [i32; 2];

pub struct Cells {
    node: Gd<TileMapLayer>,
    pub tiles: FxHashMap<Cell, Tile>,
    /// Those that we have erased while their coin or door is gone. `tiles` still has them.
    hidden: FxHashSet<Cell>,
    /// All of `tile_map_data`, to compare while the layer has a script that tells us nothing.
    data: PackedByteArray,
    heard: Rc<RefCell<Vec<Cell>>>,
    connection: Option<Connections>,
}

impl Cells {
    pub fn new(node: Gd<TileMapLayer>) -> Self {
        let data = node.get_tile_map_data_as_array();
        let (hidden, heard, connection) = Default::default();
        Self { tiles: decode(&data), node, hidden, data, heard, connection }
    }

    /// Each cell that has changed, with what it held before.
    pub fn changes(&mut self) -> Vec<(Cell, Option<Tile>)> {
        if self.node.get_script().is_none() && ResourceLoader::singleton().exists(WATCHER) {
            self.connection = None;
            self.node.set_script(&load::<Script>(WATCHER));
        }
        let is_told = self.node.has_signal(SIGNAL);
        let now: Vec<(Cell, Option<Tile>)> = if is_told && self.connection.is_some() {
            let heard = self.heard.take();
            if !heard.is_empty() {
                self.data.clear();
            }
            heard.into_iter().map(|cell| (cell, self.read(cell))).collect()
        } else {
            self.connection = is_told.then(|| self.connect());
            self.compare()
        };
        let mut changes = Vec::new();
        for (cell, tile) in now {
            if tile.is_none() && self.hidden.contains(&cell) {
                continue;
            }
            let was_hidden = self.hidden.remove(&cell);
            let before = match tile {
                Some(tile) => self.tiles.insert(cell, tile),
                None => self.tiles.remove(&cell),
            };
            changes.extend((before != tile || was_hidden).then_some((cell, before)));
        }
        changes
    }

    fn connect(&self) -> Connections {
        let (mut connection, heard) = (Connections::default(), self.heard.clone());
        connection.add(self.node.clone().upcast(), SIGNAL, move |arguments| {
            let cells = arguments.first().and_then(|it| it.try_to::<Array<Vector2i>>().ok());
            heard
                .borrow_mut()
                .extend(cells.iter().flat_map(Array::iter_shared).map(|it| [it.x, it.y]));
        });
        connection
    }

    fn compare(&mut self) -> Vec<(Cell, Option<Tile>)> {
        let data = self.node.get_tile_map_data_as_array();
        if data.as_slice() == self.data.as_slice() {
            return Vec::new();
        }
        let now = decode(&data);
        self.data = data;
        let cells = now.keys().chain(self.tiles.keys().filter(|cell| !now.contains_key(*cell)));
        cells.map(|cell| (*cell, now.get(cell).copied())).collect()
    }

    fn read(&self, [x, y]: Cell) -> Option<Tile> {
        let at = Vector2i::new(x, y);
        let source = u16::try_from(self.node.get_cell_source_id(at)).ok()?;
        let (atlas, alternative) =
            (self.node.get_cell_atlas_coords(at), self.node.get_cell_alternative_tile(at));
        Some(Tile {
            source,
            atlas: [atlas.x as u16, atlas.y as u16],
            alternative: alternative as u16,
        })
    }

    pub fn show_all(&mut self, effects: &mut Effects) {
        self.hidden.clone().into_iter().for_each(|cell| self.show(cell, true, effects));
    }

    /// Erases a cell from the layer while what it stands for is gone, or puts it back.
    pub fn show(&mut self, cell: Cell, is_present: bool, effects: &mut Effects) {
        let Some(&tile) = self.tiles.get(&cell) else { return };
        if if is_present { self.hidden.remove(&cell) } else { self.hidden.insert(cell) } {
            later(effects, self.node.instance_id_unchecked(), move |mut node: Gd<TileMapLayer>| {
                let at = Vector2i::new(cell[0], cell[1]);
                node.set_cell_ex(at)
                    .source_id(if is_present { tile.source.into() } else { -1 })
                    .atlas_coords(Vector2i::new(tile.atlas[0].into(), tile.atlas[1].into()))
                    .alternative_tile(tile.alternative.into())
                    .done();
            });
        }
    }
}

/// After two bytes of version, each cell is six little-endian 16-bit numbers.
fn decode(data: &PackedByteArray) -> FxHashMap<Cell, Tile> {
    let cells = data.as_slice().get(2..).unwrap_or_default().as_chunks::<12>().0;
    let cell = |bytes: &[u8; 12]| {
        let [x, y, source, column, row, alternative] =
            std::array::from_fn(|at| u16::from_le_bytes([bytes[2 * at], bytes[2 * at + 1]]));
        (
            [x, y].map(|it| it.cast_signed().into()),
            Tile { source, atlas: [column, row], alternative },
        )
    };
    cells.iter().map(cell).filter(|it| it.1.source != u16::MAX).collect()
}
