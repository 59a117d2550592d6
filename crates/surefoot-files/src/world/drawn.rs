//! A level's art, as it looks while it is played.

use surefoot::{Object, Placed, Vec2, World};

use crate::level::{ArtLayer, Color, Drawn, Level, Sprite, TileGrid, TileShape};
use crate::{Point, Rect};

/// How many tiles a picture may stick out of the thing that it moves with, and still be found.
const OVERHANG: f64 = 4.0;

impl Drawn<'_> {
    fn touches(&self, view: surefoot::Rect) -> bool {
        let [a, b, c, d] = self.corners;
        surefoot::Rect::new(a, c).union(surefoot::Rect::new(b, d)).touches(view)
    }
}

impl Level {
    /// Calls `draw` with each picture in `view`: room by room, and from back to front. `world` is
    /// the one that was built from this level. Pictures move with their platforms and crates, a
    /// share `alpha` of the way from the previous tick to this one, and tiles play their animations. Those of hidden layers and of
    /// whatever is removed, broken or switched off are left out.
    ///
    /// ```
    /// # let level = surefoot_files::level::Level::open("tests/files/samples/yard.tmx")?;
    /// # let (world, alpha) = (level.world()?, 1.0);
    /// let view = surefoot::Rect::new((0.0, 0.0), (320.0, -180.0));
    /// let mut quads = Vec::new();
    /// level.visit_art(&world, view, alpha, |it| quads.push((&it.image.path, it.source, it.corners)));
    /// assert!(quads[0].0.ends_with("sky.png")); // the back comes first
    /// # Ok::<(), surefoot_files::Error>(())
    /// ```
    pub fn visit_art<'a>(
        &'a self,
        world: &World,
        view: surefoot::Rect,
        alpha: f64,
        mut draw: impl FnMut(Drawn<'a>),
    ) {
        let mut things = Vec::new();
        world.visit_placed(view.grown(OVERHANG * self.tile[1]), |thing| {
            // The pictures of an object with several shapes follow the first.
            let first = world.handles_of(thing.object.id).next().unwrap_or(thing.handle);
            things.extend((thing.object.can_leave() && first == thing.handle).then_some(thing));
        });
        for (room, offset) in self.all_rooms() {
            let is_far = !room.bounds.moved(offset).to_world().touches(view);
            if is_far && !self.other_rooms.is_empty() {
                continue;
            }
            for layer in room.art.layers.iter().filter(|layer| layer.visible) {
                let sheet = Sheet::new(room, offset, layer, world.seconds());
                sheet.visit(view, |sprite| {
                    if sheet.is_in_place(&sprite, world, &things) {
                        sheet.drawn(sprite, |corner| corner).into_iter().for_each(&mut draw);
                    }
                });
                for thing in things.iter().filter(|thing| thing.object.moves()) {
                    sheet.visit(thing.object.shape.bounds(), |sprite| {
                        if sheet.shows(&sprite, thing.object) {
                            let drawn = sheet.drawn(sprite, |corner| thing.place(corner, alpha));
                            drawn.into_iter().filter(|it| it.touches(view)).for_each(&mut draw);
                        }
                    });
                }
            }
        }
    }
}

/// One layer of one room.
struct Sheet<'a> {
    room: &'a Level,
    offset: Point,
    layer: &'a ArtLayer,
    seconds: f64,
    /// Its grids, if any of their tiles is restless.
    grids: Vec<&'a TileGrid>,
}

impl<'a> Sheet<'a> {
    fn new(room: &'a Level, offset: Point, layer: &'a ArtLayer, seconds: f64) -> Self {
        let layers = room.grids.chunk_by(|a, b| std::sync::Arc::ptr_eq(&a.palette, &b.palette));
        let restless = layers.filter(|grids| {
            *grids[0].layer == layer.name && grids[0].all_shapes().any(TileShape::can_leave)
        });
        Self { room, offset, layer, seconds, grids: restless.flatten().collect() }
    }

    fn visit(&self, view: surefoot::Rect, visit: impl FnMut(Sprite)) {
        self.layer.sprites_in(Rect::from_world(view).moved(self.offset * -1.0), visit);
    }

    fn is_in_place(&self, sprite: &Sprite, world: &World, things: &[Placed<'_>]) -> bool {
        match sprite.object {
            Some(id) => world.handles_of(id).next().is_none_or(|handle| {
                world.placed(handle).is_some_and(|thing| !thing.object.moves())
            }),
            None => {
                let mut still = things.iter().filter(|thing| !thing.object.moves());
                !self.is_restless(sprite) || still.any(|thing| self.shows(sprite, thing.object))
            }
        }
    }

    fn is_restless(&self, sprite: &Sprite) -> bool {
        let middle = Rect::around(sprite.corners).centre();
        self.grids.iter().any(|grid| grid.shapes_at(middle).iter().any(TileShape::can_leave))
    }

    /// What is made of tiles has no id, so it is known by where it began.
    fn shows(&self, sprite: &Sprite, object: &Object) -> bool {
        sprite.object.map_or_else(
            || {
                let cell = Rect::around(sprite.corners).moved(self.offset).to_world().grown(-0.5);
                object.id == 0 && object.shape.bounds().touches(cell) && self.is_restless(sprite)
            },
            |id| id == object.id,
        )
    }

    fn drawn(&self, sprite: Sprite, place: impl Fn(Vec2) -> Vec2) -> Option<Drawn<'a>> {
        let sprite = self.layer.frame(sprite, self.seconds);
        let opacity = (sprite.opacity.clamp(0.0, 1.0) * 255.0).round() as u8;
        Some(Drawn {
            image: self.room.art.images.get(sprite.image)?,
            source: sprite.source,
            corners: sprite.corners.map(|corner| place((corner + self.offset).to_world())),
            color: self.layer.tint.times(Color([255, 255, 255, opacity])),
            layer: self.layer,
            object: sprite.object,
        })
    }
}
