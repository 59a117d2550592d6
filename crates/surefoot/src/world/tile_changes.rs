//! Changed tiles, in a form that outlasts a change to the level.

use serde::{Deserialize, Serialize};

use super::{RoomPoint, TileKind, Tiles, TilesHandle, World};
use crate::hash::hash_of;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TileChange {
    /// The middle of the cell.
    place: RoomPoint,
    /// The [`looks`] of what it was built as, and of what it is now.
    kinds: [Option<u64>; 2],
}

/// Tells each kind of tile of a grid by how it acts, since its number may change.
fn looks(tiles: &Tiles) -> Vec<u64> {
    let kind = |parts: &Vec<super::Object>| {
        let parts =
            parts.iter().map(|it| (it.role, it.shape.points(), it.layers, it.tag, it.hurts, it.id));
        hash_of(&parts.collect::<Vec<_>>())
    };
    tiles.kinds.iter().map(kind).collect()
}

impl World {
    /// The cells that differ from how the level was built.
    pub fn edited_tiles(&self) -> impl Iterator<Item = (TilesHandle, [i32; 2])> {
        self.state.edits.iter().flat_map(|edits| edits.tiles.keys().copied())
    }

    pub(crate) fn tile_changes(&self) -> Vec<TileChange> {
        let looks: Vec<_> = self.layers.iter().map(|layer| looks(&layer.tiles)).collect();
        let changes = self.state.edits.iter().flat_map(|edits| &edits.tiles);
        let change = |(&(grid, cell), line): (&(TilesHandle, [i32; 2]), &[Option<TileKind>; 2])| {
            let grid = grid.0 as usize;
            let place = self.room_point(self.layers[grid].tiles.cell_bounds(cell).centre());
            TileChange { place, kinds: line.map(|kind| kind.map(|kind| looks[grid][kind.index()])) }
        };
        changes.map(change).collect()
    }

    /// Gives the room of each change whose cell no longer holds what it was built as.
    pub(crate) fn redo_tile_changes(&mut self, changes: &[TileChange]) -> Vec<String> {
        let looks: Vec<_> = self.layers.iter().map(|layer| looks(&layer.tiles)).collect();
        let mut lost = Vec::new();
        for TileChange { place, kinds: [was, now] } in changes {
            let point = self.point_of(place);
            let found = self.tiles().zip(&looks).find_map(|((grid, tiles), looks)| {
                let cell = tiles.cell_at(point?);
                let kind = match now {
                    Some(now) => Some(TileKind::at(looks.iter().position(|it| it == now)?)?),
                    None => None,
                };
                (tiles.get(cell).map(|it| looks[it.index()]) == *was).then_some((grid, cell, kind))
            });
            if found.is_none_or(|(grid, cell, kind)| self.set_tile(grid, cell, kind).is_err()) {
                lost.push(place.room.clone());
            }
        }
        lost
    }
}
