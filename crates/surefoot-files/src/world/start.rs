//! Finds somewhere to stand in a level that has no spawn.

use surefoot::{Body, Role, World, WorldBuilder};

use crate::level::Level;
use crate::{Point, Rect, Result};

/// The search covers this many tiles each way, around the leftmost ground.
const REACH: f64 = 96.0;
/// Of the places in the first few columns the lowest wins, so as not to start on top of a wall.
const FIRST_COLUMNS: f64 = 6.0;
/// The usual character; in a level with larger tiles it is as much larger.
const BODY: Point = Point::new(12.0, 24.0);
const BODY_TILE: f64 = 16.0;

impl Level {
    /// Where the character's feet start: the level's own spawn or, failing that, level ground
    /// near the left of the largest open space, clear of hazards and goals.
    ///
    /// # Errors
    ///
    /// If there is no spawn, and the world to look for one in [cannot be built](Self::world).
    pub fn start(&self) -> Result<Point> {
        if let Some(spawn) = self.spawn {
            return Ok(spawn);
        }
        let Some(ground) = self.leftmost_ground() else { return Ok(self.bounds.centre()) };
        let tile = Point::new(self.tile[0], self.tile[1]);
        // Keeping to the level's own grid puts the character in the middle of a cell.
        let cells =
            |length: f64, size: f64| ((length / size).floor() - REACH / 2.0).max(0.0) * size;
        let from = ground - self.bounds.top_left();
        let corner =
            self.bounds.top_left() + Point::new(cells(from.x, tile.x), cells(from.y, tile.y));
        let far = Point::new(self.bounds.right(), self.bounds.bottom()) - corner;
        let window = Rect::new(
            corner.x,
            corner.y,
            far.x.clamp(0.0, REACH * tile.x),
            far.y.clamp(0.0, REACH * tile.y),
        );

        let mut builder = WorldBuilder::new();
        let margin = Rect::around([corner - tile * 2.0, corner + tile * (REACH + 2.0)]);
        self.add_part(&mut builder, Point::default(), Some(margin))?;
        let search = Search {
            world: builder.build(),
            window,
            tile,
            body: BODY * (tile.y / BODY_TILE).max(1.0),
        };
        Ok(search
            .in_the_largest_space()
            .or_else(|| search.landing_place())
            .unwrap_or(self.bounds.centre()))
    }

    /// One line that tells the user where the character starts, if the level has no spawn.
    pub fn start_note(&self) -> Option<String> {
        let Point { x, y } = self.spawn.is_none().then(|| self.start())?.ok()?;
        Some(format!("the level has no spawn, so the character starts at {x}, {y}"))
    }

    /// The lowest of the leftmost things that collide.
    fn leftmost_ground(&self) -> Option<Point> {
        let objects = self.objects.iter().filter(|it| it.role.is_some_and(|role| role.collides()));
        let cells = self.grids.iter().flat_map(|grid| {
            let collides = |&cell: &u16| {
                grid.palette[usize::from(cell)].iter().any(|part| part.role.collides())
            };
            let rows = grid.cells.chunks(grid.columns).enumerate();
            rows.filter_map(move |(row, cells)| {
                Some(grid.cell_rect(cells.iter().position(collides)?, row))
            })
        });
        let inside =
            objects.map(|it| it.bounds()).chain(cells).filter(|area| area.overlaps(self.bounds));
        inside.map(Rect::top_left).min_by(|a, b| a.x.total_cmp(&b.x).then(b.y.total_cmp(&a.y)))
    }
}

struct Search {
    world: World,
    window: Rect,
    tile: Point,
    body: Point,
}

impl Search {
    fn columns(&self) -> usize {
        (self.window.width / self.tile.x).ceil() as usize
    }

    fn middle_of(&self, cell: usize) -> Point {
        let (column, row) = ((cell % self.columns()) as f64, (cell / self.columns()) as f64);
        self.window.top_left() + Point::new((column + 0.5) * self.tile.x, (row + 0.5) * self.tile.y)
    }

    fn body_at(&self, feet: Point) -> Body {
        Body::new(feet.to_world(), (self.body.x, self.body.y))
    }

    fn in_the_largest_space(&self) -> Option<Point> {
        let (columns, rows) = (self.columns(), (self.window.height / self.tile.y).ceil() as usize);
        let is_open = |cell| {
            !self
                .world
                .query(0)
                .overlaps_solid(Body::new(self.middle_of(cell).to_world(), (0.5, 0.5)))
        };
        let mut unvisited: Vec<bool> = (0..columns * rows).map(is_open).collect();
        let mut best = Vec::new();
        for seed in 0..unvisited.len() {
            let (mut waiting, mut places) = (vec![seed], Vec::new());
            while let Some(cell) = waiting.pop() {
                if unvisited.get_mut(cell).is_some_and(std::mem::take) {
                    places.extend(self.floor_under(self.middle_of(cell)));
                    waiting.extend(cell.checked_sub(columns).into_iter().chain([cell + columns]));
                    waiting.extend((cell % columns > 0).then(|| cell - 1));
                    waiting.extend(((cell + 1) % columns > 0).then_some(cell + 1));
                }
            }
            if places.len() > best.len() {
                best = places;
            }
        }
        let left = Rect::around(best.iter().copied()).x;
        let near = best.into_iter().filter(|place| place.x < left + FIRST_COLUMNS * self.tile.x);
        near.min_by(|a, b| b.y.total_cmp(&a.y).then(a.x.total_cmp(&b.x)))
    }

    /// The place to stand within a tile below a point, if it is a good one.
    fn floor_under(&self, point: Point) -> Option<Point> {
        let query = self.world.query(0);
        let hit = query.ray(point.to_world(), (point + Point::new(0.0, self.tile.y)).to_world())?;
        let feet = point + Point::new(0.0, hit.distance);
        let inside = feet.y - self.body.y >= self.window.y && feet.y <= self.window.bottom();
        (inside && !query.overlaps_solid(self.body_at(feet)) && self.is_calm(feet)).then_some(feet)
    }

    /// Nothing at or under the feet hurts, moves or ends the level.
    fn is_calm(&self, feet: Point) -> bool {
        let touched = self.world.query(0).overlapping(self.body_at(feet + Point::new(0.0, 1.0)));
        touched.into_iter().filter_map(|handle| self.world.object(handle)).all(|it| {
            let eventful = matches!(
                it.role,
                Role::Hazard
                    | Role::Spikes(_)
                    | Role::Goal
                    | Role::Spring(_)
                    | Role::Booster(_)
                    | Role::Water
            );
            !(eventful || it.hurts || it.motion.moves())
        })
    }

    /// Where no ground is level and calm, the first on which a dropped body lands.
    fn landing_place(&self) -> Option<Point> {
        (0..self.columns()).map(|column| self.middle_of(column)).find_map(|top| {
            let hit = self.world.query(0).sweep(self.body_at(top), (0.0, -self.window.height))?;
            Some(top + Point::new(0.0, hit.distance))
        })
    }
}
