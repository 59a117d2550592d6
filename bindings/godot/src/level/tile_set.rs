//! What each tile of a `TileSet` is.

use std::cell::RefCell;

use godot::classes::tile_set::TileShape;
use godot::classes::{TileData, TileSet, TileSetAtlasSource};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use surefoot_game::files::level::Role;
use surefoot_game::{Error, Part, Point, Prefab, Rect, Result, Shape};

use super::piece::moves_by_itself;
use super::views::Filter;
use super::watch::Alarm;
use crate::shapes::points;

/// The bits of a cell's alternative that flip it sideways, flip it upside down and transpose it.
const FLIPS_SHIFT: u32 = 12;

/// What a cell holds, as `tile_map_data` has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub source: u16,
    pub atlas: [u16; 2],
    pub alternative: u16,
}

/// The parts of a tile, relative to its cell's top left corner.
pub type Kind = Vec<(Part, Filter)>;

pub struct Palette {
    pub cell: Point,
    pub is_square: bool,
    /// Tiles that act the same share one.
    pub kinds: Vec<Kind>,
    /// For each unflipped tile that is anything, its kind under each of the eight flips.
    numbers: FxHashMap<Tile, [u32; 8]>,
    pub problems: RefCell<Vec<String>>,
    pub alarm: Alarm,
}

impl Palette {
    pub fn read(set: &Gd<TileSet>, tile_height: f64) -> Self {
        let size = set.get_tile_size();
        let mut palette = Self {
            cell: Point::new(size.x.into(), size.y.into()),
            is_square: set.get_tile_shape() == TileShape::SQUARE,
            kinds: Vec::new(),
            numbers: FxHashMap::default(),
            problems: RefCell::default(),
            alarm: Alarm::default(),
        };
        palette.alarm.listen(set.clone().upcast(), "changed");
        let (mut known, mut flips) = (FxHashMap::default(), FxHashMap::default());
        for (tile, data) in tiles(set) {
            let kind = palette.kind_of(set, &data, tile_height).unwrap_or_else(|error| {
                let Tile { source, atlas: [x, y], .. } = tile;
                palette
                    .problems
                    .borrow_mut()
                    .push(format!("tile ({x}, {y}) of source {source}: {error}"));
                palette.parts(set, &data, &plain(tile_height))
            });
            if kind.is_empty() {
                continue;
            }
            let numbers = *flips.entry(format!("{kind:?}")).or_insert_with(|| {
                std::array::from_fn(|flips| {
                    let kind = flipped(&kind, flips, palette.cell);
                    *known.entry(format!("{kind:?}")).or_insert_with(|| {
                        palette.kinds.push(kind);
                        palette.kinds.len() as u32 - 1
                    })
                })
            });
            palette.numbers.insert(tile, numbers);
        }
        palette
    }

    pub fn is_like(&self, other: &Self) -> bool {
        (self.cell, self.is_square, &self.kinds, &self.numbers)
            == (other.cell, other.is_square, &other.kinds, &other.numbers)
    }

    /// Its place in `kinds`, unless it is only a picture.
    pub fn number(&self, tile: Tile) -> Option<u32> {
        let unflipped = Tile { alternative: tile.alternative & ((1 << FLIPS_SHIFT) - 1), ..tile };
        Some(self.numbers.get(&unflipped)?[usize::from(tile.alternative >> FLIPS_SHIFT & 7)])
    }

    fn kind_of(&self, set: &Gd<TileSet>, data: &Gd<TileData>, tile_height: f64) -> Result<Kind> {
        let custom: Vec<(String, Variant)> = (0..set.get_custom_data_layers_count())
            .map(|it| {
                (
                    set.get_custom_data_layer_name(it).to_snake_case().to_string(),
                    data.get_custom_data_by_layer_id(it),
                )
            })
            // Godot gives every tile a value in every layer, so zero and empty mean "not set".
            .filter(|(_, value)| value.booleanize())
            .collect();
        let get = |name: &str| custom.iter().find(|it| it.0 == name).map(|it| &it.1);
        let is_ticked =
            |role: &Role| get(role.name()).is_some_and(|it| it.get_type() == VariantType::BOOL);
        let text = get("role")
            .map(Variant::to_string)
            .or_else(|| Some(Role::all().find(is_ticked)?.to_string()));
        let mut prefab =
            text.map_or_else(|| Ok(plain(tile_height)), |it| Prefab::parse(&it, tile_height))?;
        if moves_by_itself(&prefab) || prefab.role == Role::LayerSwitch {
            return Err(Error::new("a tile cannot move by itself or be a layer switch")
                .with_fix("use a SurefootSolid2D or a SurefootZone2D"));
        }
        let it = &mut prefab.behaviour;
        let number = |name| get(name).and_then(|value| value.try_to_relaxed::<f64>().ok());
        it.friction = number("friction").unwrap_or(it.friction);
        it.conveyor = number("conveyor").unwrap_or(it.conveyor);
        it.hurts |= get("hurts").is_some();
        it.tag = get("tag").map_or(it.tag.clone(), Variant::to_string);
        let kind = self.parts(set, data, &prefab);
        // One bad tile must not cost the whole layer.
        let mut trial = surefoot_game::Blueprint::new(tile_height);
        crate::settings::add_own_abilities(&mut trial)?;
        kind.iter().try_for_each(|(part, _)| trial.add(part))?;
        Ok(kind)
    }

    fn parts(&self, set: &Gd<TileSet>, data: &Gd<TileData>, prefab: &Prefab) -> Kind {
        let mut kind = Kind::new();
        let fills_cell = matches!(prefab.role, Role::Ladder | Role::Water);
        for layer in (0..set.get_physics_layers_count()).filter(|_| !fills_cell) {
            let collides = prefab.role.collides();
            let layers = set.get_physics_layer_collision_layer(layer);
            for polygon in 0..data.get_collision_polygons_count(layer) {
                let corners = points(&data.get_collision_polygon_points(layer, polygon));
                let mut prefab = prefab.clone();
                if prefab.role == Role::Solid && data.is_collision_polygon_one_way(layer, polygon) {
                    prefab.role = Role::OneWay;
                }
                prefab.behaviour.conveyor += f64::from(data.get_constant_linear_velocity(layer).x);
                if corners.len() > 2 {
                    let corners = corners.into_iter().map(|it| it + self.cell * 0.5).collect();
                    let part = Part { prefab, shape: Shape::polygon(corners), id: 0 };
                    kind.push((
                        part,
                        if collides { Filter::Solid(layers) } else { Filter::Everyone },
                    ));
                }
            }
        }
        if kind.is_empty() && !prefab.role.collides() {
            let shape = Shape::Rect(Rect::new(0.0, 0.0, self.cell.x, self.cell.y));
            kind.push((Part { prefab: prefab.clone(), shape, id: 0 }, Filter::Everyone));
        }
        kind
    }
}

fn plain(tile_height: f64) -> Prefab {
    Prefab::new(Role::Solid, &Default::default(), tile_height).expect("a solid needs no property")
}

fn tiles(set: &Gd<TileSet>) -> Vec<(Tile, Gd<TileData>)> {
    let mut tiles = Vec::new();
    for source in (0..set.get_source_count()).map(|index| set.get_source_id(index)) {
        // A scene that is painted as a tile becomes a node, and is read as one.
        let Some(Ok(atlas)) = set.get_source(source).map(Gd::try_cast::<TileSetAtlasSource>) else {
            continue;
        };
        for at in (0..atlas.get_tiles_count()).map(|index| atlas.get_tile_id(index)) {
            for index in 0..atlas.get_alternative_tiles_count(at) {
                let alternative = atlas.get_alternative_tile_id(at, index);
                let tile = Tile {
                    source: source as u16,
                    atlas: [at.x as u16, at.y as u16],
                    alternative: alternative as u16,
                };
                tiles.extend(atlas.get_tile_data(at, alternative).map(|data| (tile, data)));
            }
        }
    }
    tiles
}

fn flipped(kind: &Kind, flips: usize, cell: Point) -> Kind {
    let sign = |bit: usize| if flips & bit == 0 { 1.0 } else { -1.0 };
    let flip = |it: Point| {
        let it = if flips & 4 == 0 { it } else { Point::new(it.y, it.x) };
        // Adding to zero turns -0 into 0, so that like tiles stay equal.
        Point::default() + Point::new(it.x * sign(1), it.y * sign(2))
    };
    let part = |(part, filter): &(Part, Filter)| {
        // In Godot, a solid tile's one-way and its velocity do not flip with it.
        let prefab = part.prefab.clone();
        let prefab = if prefab.role.collides() { prefab } else { prefab.turned(flip) };
        let shape = part.shape.mapped(|it| flip(it - cell * 0.5) + cell * 0.5);
        (Part { prefab, shape, id: 0 }, *filter)
    };
    kind.iter().map(part).collect()
}
