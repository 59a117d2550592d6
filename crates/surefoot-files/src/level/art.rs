//! A level's pictures, kept so that drawing costs only what is on the screen.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;
use surefoot::Vec2;

use super::cells::{Cell, Fit, Grid, Stamp};
use crate::{Point, Rect};

/// Loose sprites are culled in runs of this many; editors save neighbours together.
const RUN: usize = 64;
/// The most copies of a repeating image along one side of a view.
const MOST_REPEATS: f64 = 256.0;

/// Red, green, blue and alpha, in sRGB and not premultiplied.
///
/// ```
#[doc = scene!(level)]
/// // In Tiled, the map's background colour is #102030.
/// assert_eq!(level.art.background, Some(level::Color([0x10, 0x20, 0x30, 0xff])));
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub(crate) const WHITE: Self = Self([255; 4]);

    /// Reads `#RRGGBB` or `#AARRGGBB`; the `#` may be left out.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let digits = text.trim().trim_start_matches('#');
        let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        match digits.len() {
            6 => Some(Self([red, green, blue, 255])),
            8 => Some(Self([red, green, blue, alpha])),
            _ => None,
        }
    }

    pub(crate) fn times(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| (u16::from(self.0[at]) * u16::from(other.0[at]) / 255) as u8))
    }
}

/// All that a level draws.
///
/// ```
#[doc = scene!(level)]
/// let layers: Vec<_> = level.art.layers.iter().map(|layer| &layer.name).collect();
/// assert_eq!(layers, ["Sky", "Collision", "Things"]);
/// assert_eq!(level.art.images.len(), 2); // the textures to load
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Art {
    /// The colour behind everything.
    pub background: Option<Color>,
    /// The images in use.
    pub images: Vec<Image>,
    /// From back to front.
    pub layers: Vec<ArtLayer>,
}

/// An image file. Loading it is the caller's part.
///
/// ```
#[doc = scene!(level)]
/// let sky = level.art.images.iter().find(|image| image.path.ends_with("sky.png"));
/// assert!(sky.is_some_and(|sky| !sky.found)); // a missing image is only a warning
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Image {
    /// The path to give to [`Files::read`](crate::Files::read).
    pub path: PathBuf,
    /// Whether the file exists.
    pub found: bool,
    /// A colour that stands for "see-through".
    pub transparent: Option<Color>,
}

/// Part of an image, placed in the level.
///
/// ```
#[doc = scene!(level)]
/// let mut sprites = Vec::new();
/// level.art.layers[0].sprites_in(level.bounds, |sprite| sprites.push(sprite));
/// assert!(level.art.images[sprites[0].image].path.ends_with("sky.png"));
/// assert_eq!(sprites[0].source, Rect::new(0.0, 0.0, 64.0, 32.0));
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// An index into [`Art::images`].
    pub image: usize,
    /// The part of the image, in its pixels.
    pub source: Rect,
    /// Where the part's top left, top right, bottom right and bottom left corners go. Flips,
    /// turns, stretching and offsets are all in here.
    pub corners: [Point; 4],
    /// From 0 to 1, the layer's opacity included.
    pub opacity: f32,
    /// The [`id`](super::Object::id) of the object that it shows, so that it can follow a platform
    /// or vanish with a collectible.
    pub object: Option<u64>,
    /// The tile whose frames it plays.
    pub(crate) animation: Option<usize>,
}

impl Sprite {
    /// Whether it is an animated tile, whose image at any time [`ArtLayer::frame`] gives.
    pub fn is_animated(&self) -> bool {
        self.animation.is_some()
    }
}

/// Part of an image, where it is now in the y-up world. [`Level::visit_art`](super::Level::visit_art) gives these.
///
/// ```
#[doc = scene!(level)]
/// let mut quads = Vec::new();
/// level.visit_art(&level.world()?, level.bounds.to_world(), 1.0, |drawn| {
///     let vertices = drawn.corners.map(|corner| corner.to_f32());
///     let texels = drawn.source.corners().map(|corner| corner.to_f32());
///     quads.push((vertices, texels));
/// });
/// assert_eq!(quads[0].1, [[0.0, 0.0], [64.0, 0.0], [64.0, 32.0], [0.0, 32.0]]); // all of the sky
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Drawn<'a> {
    /// The image.
    pub image: &'a Image,
    /// The part of the image, in its pixels.
    pub source: Rect,
    /// Where the part's top left, top right, bottom right and bottom left corners go.
    pub corners: [Vec2; 4],
    /// A colour to multiply it by: the layer's tint, with the opacity in its alpha.
    pub color: Color,
    /// Its layer.
    pub layer: &'a ArtLayer,
    /// The [`id`](super::Object::id) of the object that it shows. Skip those of entities
    /// that the game draws by itself.
    pub object: Option<u64>,
}

/// Part of an image.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Picture {
    pub image: usize,
    pub source: Rect,
}

impl Picture {
    pub fn at(self, corners: [Point; 4]) -> Sprite {
        Sprite {
            image: self.image,
            source: self.source,
            corners,
            opacity: 1.0,
            object: None,
            animation: None,
        }
    }
}

/// How a layer is shown, with the effect of its groups.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub visible: bool,
    pub opacity: f32,
    pub tint: Color,
    pub parallax: Point,
    /// The middle of the view at which parallax moves nothing.
    pub parallax_origin: Point,
}

impl Default for Look {
    fn default() -> Self {
        let parallax = Point::new(1.0, 1.0);
        Self {
            visible: true,
            opacity: 1.0,
            tint: Color::WHITE,
            parallax,
            parallax_origin: Point::default(),
        }
    }
}

/// One layer of pictures.
///
/// ```
#[doc = scene!(level)]
/// let (mut sprites, seconds) = (Vec::new(), level.world()?.seconds());
/// for layer in level.art.layers.iter().filter(|layer| layer.visible) {
///     layer.sprites_in(level.bounds, |sprite| sprites.push(layer.frame(sprite, seconds)));
/// }
/// assert!(level.art.images[sprites[0].image].path.ends_with("sky.png")); // the back comes first
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ArtLayer {
    /// Its name in the editor.
    pub name: String,
    /// Whether the editor shows it.
    pub visible: bool,
    /// A colour to multiply its sprites by.
    pub tint: Color,
    /// How fast it scrolls: 1 with the level, 0 not at all.
    pub parallax: Point,
    parallax_origin: Point,
    opacity: f32,
    tiles: Arc<[TileArt]>,
    content: Content,
}

/// What a layer draws.
pub(crate) enum Scenery {
    Grids(Vec<Grid>),
    Stamps { origin: Point, stamps: Vec<Stamp> },
    Backdrop { sprite: Sprite, repeat: [bool; 2] },
    Sprites(Vec<Sprite>),
}

/// [`Scenery`], with what it takes to find the part in view.
#[derive(Clone, Debug)]
enum Content {
    /// `reach` is how far a large or offset tile can stick out of its cell.
    Grids {
        grids: Vec<Grid>,
        reach: f64,
    },
    Stamps {
        origin: Point,
        stamps: Vec<Stamp>,
        runs: Vec<Rect>,
    },
    Sprites {
        sprites: Vec<Sprite>,
        runs: Vec<Rect>,
    },
    Backdrop {
        sprite: Sprite,
        repeat: [bool; 2],
    },
}

#[derive(Clone, Debug)]
pub(crate) struct TileArt {
    pub picture: Option<Picture>,
    pub fit: Fit,
    /// The frames of its animation, each with the time at which it ends, in milliseconds.
    pub frames: Arc<[(Picture, u64)]>,
}

impl TileArt {
    fn in_cell(&self, cell: Cell, area: Rect) -> Option<Sprite> {
        let place = |corner| area.top_left() + self.fit.in_cell(corner, cell, area.height);
        let animation = (self.frames.len() > 1).then_some(cell.tile());
        Some(Sprite { animation, ..self.picture?.at(self.fit.image().corners().map(place)) })
    }
}

fn stamped(tiles: &[TileArt], origin: Point, stamp: &Stamp) -> Option<Sprite> {
    let tile = &tiles[stamp.cell.tile()];
    let Point { x: width, y: height } = tile.fit.frame;
    let area = Rect::new(stamp.x.into(), stamp.y.into(), width, height).moved(origin);
    Some(Sprite { opacity: stamp.opacity, ..tile.in_cell(stamp.cell, area)? })
}

fn runs<T>(items: &[T], sprite: impl Fn(&T) -> Option<Sprite>) -> Vec<Rect> {
    let around = |run: &[T]| Rect::around(run.iter().filter_map(&sprite).flat_map(|it| it.corners));
    items.chunks(RUN).map(around).collect()
}

fn in_view<'a, T>(items: &'a [T], runs: &'a [Rect], view: Rect) -> impl Iterator<Item = &'a T> {
    items
        .chunks(RUN)
        .zip(runs)
        .filter(move |(_, area)| area.overlaps(view))
        .flat_map(|(run, _)| run)
}

impl Art {
    pub(crate) fn change_object_ids(&mut self, change: impl Fn(u64) -> u64) {
        for layer in &mut self.layers {
            if let Content::Sprites { sprites, .. } = &mut layer.content {
                sprites.iter_mut().for_each(|sprite| sprite.object = sprite.object.map(&change));
            }
        }
    }
}

impl ArtLayer {
    pub(crate) fn new(name: String, look: Look, scenery: Scenery, tiles: Arc<[TileArt]>) -> Self {
        let content = match scenery {
            Scenery::Grids(grids) => {
                let reach = |tile: &TileArt| {
                    tile.fit.frame.x.max(tile.fit.frame.y) + tile.fit.offset.length()
                };
                Content::Grids { grids, reach: tiles.iter().map(reach).fold(0.0, f64::max) }
            }
            Scenery::Stamps { origin, stamps } => Content::Stamps {
                origin,
                runs: runs(&stamps, |it| stamped(&tiles, origin, it)),
                stamps,
            },
            Scenery::Sprites(sprites) => {
                Content::Sprites { runs: runs(&sprites, |it| Some(*it)), sprites }
            }
            Scenery::Backdrop { sprite, repeat } => Content::Backdrop { sprite, repeat },
        };
        let Look { visible, opacity, tint, parallax, parallax_origin } = look;
        Self { name, visible, tint, parallax, parallax_origin, opacity, tiles, content }
    }

    /// Calls `draw` with each sprite that shows in `view`, from back to front. Parallax is applied
    /// as the editor does it, from the middle of the view. An animated tile shows its first [frame](Self::frame).
    pub fn sprites_in(&self, view: Rect, mut draw: impl FnMut(Sprite)) {
        let from = view.centre() - self.parallax_origin;
        let shift = Point::new(from.x * (1.0 - self.parallax.x), from.y * (1.0 - self.parallax.y));
        let view = view.moved(shift * -1.0);
        let mut show = |sprite: Sprite| {
            if Rect::around(sprite.corners).overlaps(view) {
                let corners = sprite.corners.map(|corner| corner + shift);
                draw(Sprite { corners, opacity: sprite.opacity * self.opacity, ..sprite });
            }
        };
        match &self.content {
            Content::Grids { grids, reach } => {
                grids.iter().for_each(|grid| self.show_grid(grid, view, *reach, &mut show));
            }
            Content::Stamps { origin, stamps, runs } => {
                in_view(stamps, runs, view)
                    .filter_map(|it| stamped(&self.tiles, *origin, it))
                    .for_each(show);
            }
            Content::Sprites { sprites, runs } => {
                in_view(sprites, runs, view).copied().for_each(show)
            }
            Content::Backdrop { sprite, repeat } => show_repeated(*sprite, *repeat, view, show),
        }
    }

    /// One of its sprites as it looks after this many [seconds](surefoot::World::seconds) of play.
    pub fn frame(&self, sprite: Sprite, seconds: f64) -> Sprite {
        let frames = sprite.animation.and_then(|tile| self.tiles.get(tile)).map(|it| &*it.frames);
        let Some(frames @ [.., (_, length @ 1..)]) = frames else { return sprite };
        let now = (seconds * 1000.0).round() as u64 % length;
        let (Picture { image, source }, _) = frames[frames.partition_point(|frame| frame.1 <= now)];
        Sprite { image, source, ..sprite }
    }

    fn show_grid(&self, grid: &Grid, view: Rect, reach: f64, show: &mut impl FnMut(Sprite)) {
        let view = view.moved(grid.origin * -1.0);
        let span = |low: f64, high: f64, size: f64, count: usize| {
            ((low - reach) / size) as usize..(((high + reach) / size).ceil() as usize).min(count)
        };
        for row in span(view.y, view.bottom(), grid.cell_size.y, grid.rows()) {
            for column in span(view.x, view.right(), grid.cell_size.x, grid.columns) {
                let index = row * grid.columns + column;
                let cell = grid.cells[index];
                if let Some(sprite) = self.tiles[cell.tile()].in_cell(cell, grid.cell_rect(index)) {
                    show(sprite);
                }
            }
        }
    }
}

fn show_repeated(sprite: Sprite, repeat: [bool; 2], view: Rect, mut show: impl FnMut(Sprite)) {
    let area = Rect::around(sprite.corners);
    let copies = |repeats: bool, from: f64, length: f64, size: f64| -> Range<i64> {
        let first = (from / size).floor();
        if repeats {
            first as i64..(first + (length / size + 2.0).min(MOST_REPEATS)) as i64
        } else {
            0..1
        }
    };
    for row in copies(repeat[1], view.y - area.y, view.height, area.height) {
        for column in copies(repeat[0], view.x - area.x, view.width, area.width) {
            let by = Point::new(column as f64 * area.width, row as f64 * area.height);
            show(Sprite { corners: sprite.corners.map(|corner| corner + by), ..sprite });
        }
    }
}
