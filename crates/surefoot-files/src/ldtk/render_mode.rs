//! How an entity's tile fills the entity's area, as LDtk draws it.

use super::four;
use crate::level::{Picture, Sprite};
use crate::tree::Record;
use crate::{Point, Rect, Result};

/// A tile that would repeat more often than this is stretched.
const MOST_REPEATS: f64 = 1024.0;

/// The sprites that show `picture` in `area`, by the render mode of the entity's definition.
pub(super) fn sprites(
    definition: Option<&Record<'_>>,
    picture: Picture,
    area: Rect,
    pivot: Point,
) -> Result<Vec<Sprite>> {
    let Some(definition) = definition else { return Ok(vec![picture.at(area.corners())]) };
    let across = Axis { tile: picture.source.width, area: area.width, pivot: pivot.x };
    let down = Axis { tile: picture.source.height, area: area.height, pivot: pivot.y };
    let (wider, taller) = (across.area / across.tile, down.area / down.tile);
    let axes = [across, down];
    let [columns, rows] = match definition.text("tileRenderMode").unwrap_or("") {
        "FitInside" => axes.map(|axis| vec![axis.scaled(wider.min(taller))]),
        "Cover" => axes.map(|axis| vec![axis.cropped(wider.max(taller))]),
        "FullSizeUncropped" => axes.map(|axis| vec![axis.scaled(1.0)]),
        "FullSizeCropped" => axes.map(|axis| vec![axis.cropped(1.0)]),
        "Repeat" => nine_slice(axes, [0.0; 4]),
        "NineSlice" => {
            nine_slice(axes, four(definition.get("nineSliceBorders")).unwrap_or_default())
        }
        _ => axes.map(|axis| vec![Slice::new(0.0, axis.tile, 0.0, axis.area)]),
    };
    let opacity = definition.number("tileOpacity")?.unwrap_or(1.0).clamp(0.0, 1.0) as f32;
    let sprite = |x: &Slice, y: &Slice| {
        let source = Rect::new(x.from, y.from, x.length, y.length).moved(picture.source.top_left());
        let place = Rect::new(x.to, y.to, x.size, y.size).moved(area.top_left());
        Sprite { opacity, ..Picture { source, ..picture }.at(place.corners()) }
    };
    let is_seen = |slice: &&Slice| slice.length > 0.0 && slice.size > 0.0;
    let row = |y| columns.iter().filter(is_seen).map(move |x| sprite(x, y));
    Ok(rows.iter().filter(is_seen).flat_map(row).collect())
}

/// The corners keep their size, and the sides and the middle repeat.
fn nine_slice([across, down]: [Axis; 2], [top, right, bottom, left]: [f64; 4]) -> [Vec<Slice>; 2] {
    let parts = [across.thirds(left, right), down.thirds(top, bottom)];
    let [columns, rows] = parts.map(|[_, middle, _]| middle.repeats());
    parts.map(|[first, middle, last]| {
        let middle = if columns * rows <= MOST_REPEATS { middle.repeated() } else { vec![middle] };
        [vec![first], middle, vec![last]].concat()
    })
}

/// The lengths of the tile and the area along one axis, and the pivot as a share of each.
#[derive(Clone, Copy)]
struct Axis {
    tile: f64,
    area: f64,
    pivot: f64,
}

impl Axis {
    /// The whole tile, with its pivot on the area's.
    fn scaled(self, scale: f64) -> Slice {
        let size = self.tile * scale;
        Slice::new(0.0, self.tile, (self.area - size) * self.pivot, size)
    }

    /// The same, without what sticks out of the area.
    fn cropped(self, scale: f64) -> Slice {
        let size = self.area.min(self.tile * scale);
        let length = size / scale;
        Slice::new((self.tile - length) * self.pivot, length, (self.area - size) * self.pivot, size)
    }

    /// The first border, what lies between, and the last border.
    fn thirds(self, first: f64, last: f64) -> [Slice; 3] {
        let [first, last] = [first, last].map(|border| border.clamp(0.0, self.tile.min(self.area)));
        [
            Slice::new(0.0, first, 0.0, first),
            Slice::new(first, self.tile - first - last, first, self.area - first - last),
            Slice::new(self.tile - last, last, self.area - last, last),
        ]
    }
}

/// Along one axis, a part of the tile and the part of the area that shows it.
#[derive(Clone, Copy)]
struct Slice {
    from: f64,
    length: f64,
    to: f64,
    size: f64,
}

impl Slice {
    fn new(from: f64, length: f64, to: f64, size: f64) -> Self {
        Self { from, length, to, size }
    }

    /// A single pixel looks the same stretched.
    fn repeats(self) -> f64 {
        if self.length > 1.0 { (self.size / self.length).ceil().max(1.0) } else { 1.0 }
    }

    /// Copies at the tile's own scale, the last of them cut short.
    fn repeated(self) -> Vec<Self> {
        let (count, end) = (self.repeats() as u32, self.to + self.size);
        let copy = |index: u32| {
            let to = self.to + f64::from(index) * self.length;
            let size = if index + 1 == count { end - to } else { self.length };
            Self { length: self.length.min(size), to, size, ..self }
        };
        (0..count).map(copy).collect()
    }
}
