//! Facts about a level and a tuning that a search works out once.

use surefoot::machine::Machine;
use surefoot::{
    Abilities, Buttons, Handle, Layers, MAX_COORDINATE, Mechanism, Object, Rect, Role, Vec2, World,
    vec2,
};

use crate::area::Grid;
use crate::{Options, Stage};

/// The game's own too.
pub(crate) const EVERY_ABILITY: Abilities = Abilities::from_bits_retain(u32::MAX);

/// Something that moves on a timetable.
pub(crate) struct Timed {
    pub range: Rect,
    /// In ticks.
    pub period: f64,
    /// It can be ridden.
    pub carries: bool,
}

pub(crate) struct Layout {
    pub grid: Grid,
    /// All of the level, and a leap around it.
    pub extent: Rect,
    /// Beyond this a character is lost, also in a world with no rooms.
    pub limits: Rect,
    /// About the size of the body, in pixels.
    pub length: f64,
    pub crates: Vec<(Handle, Vec2)>,
    pub timed: Vec<Timed>,
    pub has_layers: bool,
    pub own_buttons: Buttons,
    /// A game's own states are numbered from here or higher.
    pub first_own_state: u8,
    pub has_own_moves: bool,
    pub reaction: u16,
}

impl Layout {
    pub fn new<X: Copy>(stage: &Stage<X>, options: &Options) -> Self {
        let (world, tuning) = (&stage.world, stage.controller.tuning());
        let length = (tuning.body.stand.x * tuning.body.stand.y).sqrt();
        let mut extent = stage.controller.body(&stage.start.hero).bounds();
        let (mut crates, mut timed, mut has_layers) = (Vec::new(), Vec::new(), false);
        world.visit_placed(everywhere(), |placed| {
            let (object, bounds) = (placed.object, placed.object.shape.bounds());
            let range = object.motion.range(bounds);
            let offset = if object.motion.moves() { Vec2::ZERO } else { placed.pose.offset };
            extent = extent.union(Rect::new(range.min + offset, range.max + offset));
            has_layers |= object.layers != Layers::ALL;
            if object.role == Role::Crate {
                crates.push((placed.handle, bounds.centre()));
            }
        });
        let rate = f64::from(stage.controller.tick_rate());
        for (_, object) in world.objects().filter(|it| stage.may_have(it.0)) {
            let (range, mechanism) =
                (object.motion.range(object.shape.bounds()), object.mechanism.as_deref());
            let clock = mechanism
                .and_then(|it| it.on_off_times)
                .map(|[on, off]| ((on + off) * rate).round());
            // A lift that waits for a rider or a signal keeps its own time.
            let waits = |it: &Mechanism| {
                it.moves_after.is_some() || it.move_once || !it.move_when.is_empty()
            };
            let travels = object.motion.periods().filter(|_| !mechanism.is_some_and(waits));
            let periods = travels.map(|time| time * rate).chain(clock);
            let carries = object.role.is_solid() && object.motion.moves();
            timed.extend(periods.map(|period| Timed { range, period, carries }));
            let far_end =
                mechanism.and_then(|it| it.teleport).map(|it| it.destination(range.centre()));
            extent = far_end.map_or(extent, |at| extent.union(Rect::new(at, at)));
            extent = if mechanism.is_some() { extent.union(range) } else { extent };
        }
        let leap = tuning.jump.height * f64::from(tuning.jump.count) + 4.0 * length;
        let (plain, machine) = (Machine::<X>::new(), stage.controller.machine());
        let unknown = if machine.is_described() { Buttons::empty() } else { Buttons::all() };
        let near = world.bounds().map_or(extent, |rooms| rooms.union(extent)).grown(3.0 * leap);
        let sky = stage.start.hero.up() * (40.0 * leap);
        Self {
            grid: Grid::covering(extent.grown(leap), length / 3.0),
            extent: extent.grown(leap),
            limits: near.union(Rect::new(near.min + sky, near.max + sky)),
            length,
            crates,
            timed,
            has_layers,
            own_buttons: options.own_buttons.unwrap_or(unknown),
            first_own_state: plain.states().map(|state| state.0.index() + 1).max().unwrap_or(0),
            has_own_moves: !machine.is_described()
                || machine.moves(EVERY_ABILITY).count() != plain.moves(EVERY_ABILITY).count(),
            reaction: options.reaction.max(1),
        }
    }
}

pub(crate) fn everywhere() -> Rect {
    let corner = vec2(2.0, 2.0) * MAX_COORDINATE;
    Rect::new(-corner, corner)
}

/// The square of the distance between two rectangles.
#[inline]
pub(crate) fn gap_squared(one: Rect, other: Rect) -> f64 {
    let x = (one.min.x - other.max.x).max(other.min.x - one.max.x).max(0.0);
    let y = (one.min.y - other.max.y).max(other.min.y - one.max.y).max(0.0);
    x * x + y * y
}

/// The bounds of an object's shape, moved to where it is.
pub(crate) fn bounds_now(world: &World, handle: Handle, object: &Object) -> Rect {
    let (bounds, offset) =
        (object.shape.bounds(), world.pose(handle).map_or(Vec2::ZERO, |it| it.offset));
    Rect::new(bounds.min + offset, bounds.max + offset)
}
