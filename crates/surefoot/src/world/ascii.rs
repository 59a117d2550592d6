//! Levels drawn as text.

use super::{Object, Role, Shape, Tiles, World, WorldBuilder};
use crate::{Error, Rect, vec2};

const LEGEND: &str = "# = / \\ @ ^ G C * H ~ S B .";

impl World {
    /// A world drawn as text: see [`WorldBuilder::from_ascii`].
    ///
    /// # Errors
    ///
    /// If a character means nothing, or the tile size is under 0.1 px or too large.
    pub fn from_ascii(art: &str, tile_size: f64) -> Result<Self, Error> {
        WorldBuilder::from_ascii(art, tile_size).map(WorldBuilder::build)
    }
}

impl WorldBuilder {
    /// A level drawn as text, one character a tile, with its lower left corner at the origin.
    /// Blank lines before and after it and the indentation that all lines share are ignored.
    ///
    /// | character | is | character | is |
    /// | --- | --- | --- | --- |
    /// | `#` | solid | `G` | goal |
    /// | `=` | one-way | `C` | checkpoint |
    /// | `/` `\` | 45° slope | `*` | collectible |
    /// | `@` | spawn point | `H` | ladder |
    /// | `^` | hazard, half a tile high | `~` | water |
    /// | `B` | crate | `S` | spring, 37.5 tiles a second |
    /// | `.` or space | nothing | | |
    ///
    /// # Errors
    ///
    /// If a character means nothing, or the tile size is under 0.1 px or too large.
    pub fn from_ascii(art: &str, tile_size: f64) -> Result<Self, Error> {
        Self::from_lines(&unindented(art), tile_size, 0)
    }

    /// [`Self::from_ascii`] with its top left corner at the origin, where a level from a file has it.
    ///
    /// # Errors
    ///
    /// As [`Self::from_ascii`].
    pub fn from_ascii_below(art: &str, tile_size: f64) -> Result<Self, Error> {
        let lines = unindented(art);
        Self::from_lines(&lines, tile_size, -(lines.len() as i32))
    }

    fn from_lines(lines: &[Vec<char>], tile_size: f64, bottom_row: i32) -> Result<Self, Error> {
        let mut tiles = Tiles::new((0.0, 0.0), (tile_size, tile_size))?;
        let slope = |top: f64| {
            Object::solid(Shape::polygon([(0.0, 0.0), (tile_size, 0.0), (top, tile_size)]))
        };
        let kinds = [
            ('#', tiles.add_kind([Object::solid(tiles.full_cell())])?),
            ('=', tiles.add_kind([Object::one_way(tiles.full_cell())])?),
            ('/', tiles.add_kind([slope(tile_size)])?),
            ('\\', tiles.add_kind([slope(0.0)])?),
        ];
        let mut level = Self::new();
        let mut widest = 0;
        for (row, line) in lines.iter().rev().enumerate() {
            widest = widest.max(line.len());
            for (column, &symbol) in line.iter().enumerate() {
                let cell = [column as i32, bottom_row + row as i32];
                let mut bounds = tiles.cell_bounds(cell);
                if let Some(&(_, kind)) = kinds.iter().find(|kind| kind.0 == symbol) {
                    tiles.set(cell, Some(kind))?;
                    continue;
                }
                let role = match symbol {
                    ' ' | '.' => continue,
                    '@' => {
                        level.set_spawn_point((bounds.centre().x, bounds.min.y))?;
                        continue;
                    }
                    '^' => Role::Hazard,
                    'S' => Role::Spring(vec2(0.0, 37.5 * tile_size)),
                    'G' => Role::Goal,
                    'C' => Role::Checkpoint,
                    '*' => Role::Collectible,
                    'B' => Role::Crate,
                    'H' => Role::Ladder,
                    '~' => Role::Water,
                    _ => {
                        let place = format!(
                            "`{symbol}` at line {}, column {}",
                            lines.len() - row,
                            column + 1
                        );
                        return Err(Error::invalid(
                            place,
                            format!("means nothing: use one of {LEGEND}"),
                        ));
                    }
                };
                if matches!(symbol, '^' | 'S') {
                    bounds.max.y -= tile_size / 2.0;
                }
                if matches!(symbol, 'H' | '~') {
                    // A column is one zone, so that a ladder has one top.
                    let same = |line: &&Vec<char>| line.get(column) == Some(&symbol);
                    let (above, below) = lines.split_at(lines.len() - row);
                    if below.iter().take(1).any(|line| same(&line)) {
                        continue;
                    }
                    bounds.max.y = bounds.min.y
                        + tile_size * above.iter().rev().take_while(same).count() as f64;
                }
                level.add(Object::new(role, Shape::rect(bounds.min, bounds.max)))?;
            }
        }
        let corner = vec2(0.0, bottom_row.into());
        let opposite = corner + vec2(widest as f64, lines.len() as f64);
        level.add_room(Rect::new(corner * tile_size, opposite * tile_size))?;
        level.add_tiles(tiles)?;
        Ok(level)
    }
}

fn unindented(art: &str) -> Vec<Vec<char>> {
    let lines: Vec<&str> =
        art.trim_end().lines().map(str::trim_end).skip_while(|line| line.is_empty()).collect();
    let indent = |line: &&str| line.chars().take_while(|symbol| symbol.is_whitespace()).count();
    let shared = lines.iter().filter(|line| !line.is_empty()).map(indent).min().unwrap_or(0);
    lines.iter().map(|line| line.chars().skip(shared).collect()).collect()
}
