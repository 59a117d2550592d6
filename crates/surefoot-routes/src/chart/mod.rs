//! A level as a grid of the places where the body could be, in a frame with gravity down.
//!
//! It errs one way only. A cell is blocked if the body fits nowhere in it, and it is a floor if
//! the body could stand anywhere in it.

mod figure;
mod raster;

use bitflags::bitflags;
use surefoot::{
    Abilities, Body, Handle, Layers, Mechanism, Object, Placed, Rect, Role, Teleport, Vec2, World,
    vec2,
};

use self::figure::Figure;
use crate::Stage;
use crate::area::Grid;
use crate::borders::{from_frame, in_frame, to_frame};
use crate::layout::{Layout, bounds_now, everywhere};
use crate::stage::tunings_of_sets;

/// About what a search keeps for each cell, and the most cells.
pub(crate) const CELL_BYTES: usize = 36;
const MOST_CELLS: usize = 2_000_000;
/// The cells of a chart that is too coarse to prove anything.
const ROUGH_CELLS: usize = 200_000;
/// A body may overlap a solid by less than this many pixels.
const SLACK: f64 = 0.1;
/// How many of its lengths a body that is put into a solid may be moved to get out.
const RESCUE: f64 = 4.0;

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub(crate) struct Cell: u16 {
        /// In a solid that is always there, or outside the level.
        const SOLID = 1;
        const HAZARD = 1 << 1;
        /// In an obstacle that the route must avoid.
        const OBSTACLE = 1 << 2;
        const FLOOR = 1 << 3;
        /// The floor is not level, so running off it can throw the body upward.
        const RAMP = 1 << 4;
        const WALL = 1 << 5;
        /// At a slope too steep to stand on.
        const STEEP = 1 << 6;
        /// In water or at a ladder.
        const HOLD = 1 << 7;
        /// Under a ceiling, whose corner may nudge the body aside.
        const CEILING = 1 << 8;
        /// At something that may throw the body any distance: a lift, a belt, a wind, a crystal.
        const WILD = 1 << 9;
        /// At a spring, a booster, a wind or a crystal, from which a flight goes on with more.
        const THROWS = 1 << 10;
    }
}

/// A solid or a hazard that is in the way until a key or a signal removes it.
pub(crate) struct Gate {
    pub object: Handle,
    pub cells: Vec<u32>,
}

pub(crate) struct Chart {
    pub grid: Grid,
    pub cells: Vec<Cell>,
    pub up: Vec2,
    pub figure: Figure,
    pub gates: Vec<Gate>,
    /// Where the body touches each spring, and its velocity.
    pub springs: Vec<(Rect, Vec2)>,
    /// Where the body touches each teleporter, and where that leads.
    pub teleporters: Vec<(Handle, Rect, Teleport)>,
    /// Whether no route can cross a blocked cell.
    pub is_sound: bool,
    /// Whether gravity has one direction everywhere.
    pub is_upright: bool,
    /// Whether a slanted surface can turn a fall or a rise into sideways speed.
    pub deflects: bool,
}

impl Chart {
    pub fn new<X: Copy>(stage: &Stage<X>, layout: &Layout, max_bytes: usize) -> Self {
        let (mut world, up) = (stage.world.clone(), stage.start.hero.up());
        // A door that was unlocked in the latest tick has yet to go.
        stage.controller.advance(&mut world);
        let usual_up = -Vec2::from_degrees(-stage.controller.tuning().gravity.angle);
        let bends = |role| matches!(role, Role::Gravity(_) | Role::GravityWell { .. });
        let is_upright =
            up.dot(usual_up) > 0.999_999 && !world.objects().any(|it| bends(it.1.role));
        let abilities = if layout.has_own_moves { Abilities::all() } else { stage.abilities() };
        let figure = Figure::new(&stage.controller, abilities, !is_upright);

        let (bounds, least) = (in_frame(layout.extent, up), figure.least.size());
        let (size, thinnest) = (bounds.size(), least.x.min(least.y));
        let cell_for = |cells: usize| {
            let cells = cells.min(max_bytes / 3 / CELL_BYTES).max(100) as f64;
            (size.x * size.y / cells).sqrt().max((size.x + size.y) * 4.0 / cells)
        };
        // The band of blocked cells along a thin wall must have no gaps.
        let is_fine = cell_for(MOST_CELLS) <= thinnest / 2.0 - 2.0 * SLACK;
        let cell = cell_for(if is_fine { MOST_CELLS } else { ROUGH_CELLS }).max(thinnest / 3.0);
        let grid = Grid::with_cell(bounds, cell);
        let mut chart = Self {
            cells: vec![Cell::empty(); grid.len()],
            is_sound: is_fine && figure.is_steady && stage.rules.is_empty(),
            grid,
            up,
            figure,
            gates: Vec::new(),
            springs: Vec::new(),
            teleporters: Vec::new(),
            is_upright,
            deflects: false,
        };
        chart.draw_outside(stage);
        chart.draw_objects(stage, layout, world);
        chart
    }

    /// Where a body is on the chart.
    #[inline]
    pub fn point_of(&self, body: Body) -> Vec2 {
        to_frame(body.feet + body.up * self.figure.lift, self.up)
    }

    /// Where the feet are in the world, for an upright body at this point.
    pub fn feet_at(&self, point: Vec2) -> Vec2 {
        from_frame(point - Vec2::Y * self.figure.lift, self.up)
    }

    /// The least that the body can be, upright at a point.
    pub fn body_at(&self, point: Vec2) -> Body {
        let mut body = Body::new(self.feet_at(point), self.figure.least.size());
        body.up = self.up;
        body
    }

    /// The points at which a body may touch a rectangle of the world.
    pub fn touching(&self, area: Rect) -> Rect {
        let (area, most) = (in_frame(area, self.up), self.figure.most);
        Rect::new(area.min - most.max, area.max - most.min).grown(SLACK)
    }

    /// The same for an object, wherever it may go.
    pub fn touching_object(&self, world: &World, handle: Handle, object: &Object) -> Rect {
        let (bounds, placed) = (object.shape.bounds(), bounds_now(world, handle, object));
        let falls = object.mechanism.as_ref().is_some_and(|it| it.falls_after.is_some());
        let drop = if falls { self.grid.rows as f64 * self.grid.cell } else { 0.0 };
        let area = self.touching(object.motion.range(bounds).union(placed));
        Rect::new(area.min - Vec2::Y * drop, area.max)
    }

    /// Each cell of a teleporter, with a cell in which the body may arrive from it. Sorted.
    pub fn teleports(&self, teleporters: &[(Handle, Rect, Teleport)]) -> Vec<(u32, u32)> {
        let (grid, mut pairs) = (self.grid, Vec::new());
        let is_free = |cell: usize| !self.cells[cell].contains(Cell::SOLID);
        for &(_, area, teleport) in teleporters {
            for from in grid.cells_in(area.grown(grid.cell)).filter(|&cell| is_free(cell)) {
                let feet = teleport.destination(self.feet_at(grid.centre_of(from)));
                let point = to_frame(feet, self.up) + Vec2::Y * self.figure.lift;
                let within = |margin: f64| {
                    let cells = grid.cells_in(Rect::new(point, point).grown(margin));
                    cells.filter(|&cell| is_free(cell)).map(|to| (from as u32, to as u32))
                };
                let known = pairs.len();
                pairs.extend(within(
                    if self.figure.turns { 2.0 * self.figure.lift } else { 0.0 } + grid.cell,
                ));
                if pairs.len() == known {
                    // One that arrives in a solid takes the shortest way out.
                    pairs.extend(within(RESCUE * self.figure.most.size().length()));
                }
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }

    fn draw_outside<X>(&mut self, stage: &Stage<X>) {
        if !stage.borders.are_kept() {
            return;
        }
        self.cells.fill(Cell::SOLID);
        let (tall, columns) = (self.figure.most.size().y, self.grid.columns);
        let sideways = if self.figure.turns { tall } else { 0.0 };
        // All that lies over a room is the sky, or another room.
        let mut lowest = vec![usize::MAX; columns];
        for room in stage.world.rooms().iter().map(|&room| in_frame(room, self.up)) {
            let (left, row) = self.grid.place(room.min - vec2(sideways + 1.5, tall));
            let right = self.grid.place(room.max + Vec2::X * (sideways + 1.5)).0;
            lowest[left..=right].iter_mut().for_each(|lowest| *lowest = row.min(*lowest));
        }
        for (index, cell) in self.cells.iter_mut().enumerate() {
            cell.set(Cell::SOLID, index / columns < lowest[index % columns]);
        }
    }

    fn draw_objects<X: Copy>(&mut self, stage: &Stage<X>, layout: &Layout, mut world: World) {
        let (tuning, hero) = (stage.controller.tuning(), &stage.start.hero);
        let (mut passable, mut splashes, mut steepest) = (Vec::new(), false, 0.0_f64);
        for tuning in tunings_of_sets(tuning).chain([tuning.clone()]) {
            let (swim, enter) = (&tuning.swim, tuning.swim.enter_factor);
            splashes |= swim.exit_factor.max(enter.x).max(enter.y) > 1.0;
            steepest = steepest.max(tuning.slope.max_angle);
            passable.extend(tuning.surfaces.passable);
        }
        let walkable = Vec2::from_degrees(steepest + 0.01).x;
        let swaps = layout.has_own_moves
            || stage.abilities().contains(Abilities::DIMENSION)
            || world.objects().any(|it| matches!(it.1.role, Role::LayerSwitch { .. }));
        // What stops the body if it is there, and which of its boxes.
        let (least, vulnerable) = (self.figure.least, self.figure.vulnerable);
        let stops = |handle: Handle, object: &Object| {
            let is_met =
                object.layers == Layers::ALL || !swaps && object.layers.contains(hero.layer());
            let is_firm = object.breaks_at.is_none()
                && hero.solid() != Some(handle)
                && !passable.iter().any(|tag| tag == object.tag.as_str());
            match object.role {
                Role::Solid if is_met && is_firm => Some((Cell::SOLID, least)),
                Role::Hazard if is_met && hero.memory().grace == 0 => {
                    Some((Cell::HAZARD, vulnerable))
                }
                Role::Zone
                    if stage.avoids_obstacles && stage.obstacles.binary_search(&handle).is_ok() =>
                {
                    Some((Cell::OBSTACLE, least))
                }
                _ => None,
            }
        };

        let mut changing = Vec::new();
        for (handle, object) in world.objects().filter(|it| stage.may_have(it.0)) {
            let area = self.touching_object(&world, handle, object);
            self.draw_effect(area, object, splashes);
            let teleport = object.mechanism.as_ref().and_then(|it| it.teleport);
            self.teleporters.extend(teleport.map(|it| (handle, area, it)));
            if !(object.moves()
                || object.mechanism.as_deref().is_some_and(Mechanism::comes_and_goes))
            {
                continue;
            }
            changing.push(handle);
            if let Some((placed, (_, body))) = world.placed(handle).zip(stops(handle, object))
                && is_a_gate(&placed)
            {
                let mut cells = Vec::new();
                self.cover(&placed, body, |cell| cells.push(cell as u32));
                cells.sort_unstable();
                cells.dedup();
                self.gates.push(Gate { object: handle, cells });
            }
            if object.role.is_solid() && !object.moves() {
                for side in raster::sides(object.shape.points(), object.shape.is_closed()) {
                    [side, [side[1], side[0]]]
                        .into_iter()
                        .for_each(|it| self.draw_surface(it, walkable));
                }
            }
        }
        // With those out of the way, the surfaces that they hid are there to be seen.
        changing.into_iter().for_each(|handle| drop(world.set_enabled(handle, false)));
        let mut cells = std::mem::take(&mut self.cells);
        world.visit_placed(everywhere(), |placed| {
            if let Some((kind, body)) = stops(placed.handle, placed.object) {
                self.cover(&placed, body, |cell| cells[cell] |= kind);
            }
        });
        self.cells = cells;
        world.visit_surfaces(everywhere(), |side, owner| {
            self.draw_surface(side, walkable);
            if world.object(owner).is_some_and(|it| it.conveyor != 0.0) {
                self.mark(self.touching(Rect::new(side[0], side[1])), Cell::WILD);
            }
        });
    }

    /// `area` is where the body touches the object.
    fn draw_effect(&mut self, area: Rect, object: &Object, splashes: bool) {
        let mechanism = object.mechanism.as_deref();
        let kind = match object.role {
            Role::Water if splashes => Cell::HOLD | Cell::WILD,
            Role::Water | Role::Ladder => Cell::HOLD,
            Role::Wind(_) | Role::Gravity(_) | Role::GravityWell { .. } => {
                Cell::THROWS | Cell::WILD
            }
            Role::Booster(_) => Cell::THROWS | Cell::WILD,
            Role::Spring(_) => Cell::THROWS,
            role if role.is_solid() && object.moves() => Cell::FLOOR | Cell::WILD,
            _ if object.conveyor != 0.0 => Cell::WILD,
            _ if mechanism.is_some_and(|it| !it.refills.is_empty()) => Cell::THROWS | Cell::WILD,
            _ => Cell::empty(),
        };
        let carries =
            object.moves() && matches!(object.role, Role::Water | Role::Ladder | Role::Spring(_));
        let reach = if object.role.is_solid() { self.figure.wall_reach.length() } else { 0.0 };
        self.mark(area.grown(reach), if carries { kind | Cell::WILD } else { kind });
        if let Role::Spring(velocity) = object.role {
            self.springs.push((area, to_frame(velocity, self.up)));
        }
    }

    /// A side has the outside on its right.
    fn draw_surface(&mut self, side: [Vec2; 2], walkable: f64) {
        let side = side.map(|end| to_frame(end, self.up));
        let (normal, Figure { most, floor_reach, wall_reach, nudge, .. }) =
            ((side[1] - side[0]).normalize_or_zero().right(), &self.figure);
        let is_level = normal.x.abs() < 1e-6;
        let soles = Rect::new(most.min - Vec2::Y * *floor_reach, (most.max.x, most.min.y));
        let soles = if self.figure.turns { *most } else { soles };
        let hands = Rect::new(most.min - *wall_reach, most.max + *wall_reach);
        let (kind, body) = match normal.y {
            rise if rise >= walkable && is_level => (Cell::FLOOR, soles),
            rise if rise >= walkable => (Cell::FLOOR | Cell::RAMP, soles),
            rise if rise > 1e-6 => (Cell::STEEP | Cell::WALL | Cell::RAMP, hands),
            _ if is_level => (Cell::CEILING, most.grown(*nudge)),
            _ => (Cell::WALL, hands),
        };
        self.deflects |= !is_level && normal.y.abs() > 1e-6 && !kind.contains(Cell::FLOOR);
        let half = body.size() / 2.0 + vec2(0.5, 0.5) * (self.grid.cell + SLACK);
        let cells = &mut self.cells;
        raster::along(&self.grid, side.map(|end| end - body.centre()), half, |it| {
            cells[it] |= kind
        });
    }

    /// Visits the cells in which `body` overlaps the object wherever in the cell it is.
    fn cover(&self, placed: &Placed, body: Rect, visit: impl FnMut(usize)) {
        let half = body.size() / 2.0 - vec2(0.5, 0.5) * (self.grid.cell + 2.0 * SLACK);
        let points: Vec<Vec2> =
            placed.points(1.0).map(|point| to_frame(point, self.up) - body.centre()).collect();
        if half.x >= 0.0 && half.y >= 0.0 || !self.is_sound {
            let half = vec2(half.x.max(0.0), half.y.max(0.0));
            raster::over(&self.grid, (&points, placed.object.shape.is_closed()), half, visit);
        }
    }

    fn mark(&mut self, area: Rect, kind: Cell) {
        let cells = self.grid.cells_in(area).take_while(|_| !kind.is_empty());
        cells.for_each(|cell| self.cells[cell] |= kind);
    }
}

/// Whether only a key or a signal can take it out of the way.
fn is_a_gate(Placed { object, pose, .. }: &Placed) -> bool {
    object.mechanism.as_deref().is_some_and(|it| {
        let goes_by_itself = !it.when.is_empty()
            || it.on_off_times.is_some()
            || it.crumbles_after.or(it.falls_after).is_some();
        let waits = !object.moves()
            || !it.move_when.is_empty() && pose.offset == Vec2::ZERO && pose.turn == Vec2::X;
        waits && !goes_by_itself
    })
}
