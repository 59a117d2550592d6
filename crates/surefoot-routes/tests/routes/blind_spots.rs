//! Wherever random play gets to, the search must get to as well, and nothing may rule that out.

use rayon::prelude::*;
use surefoot::{
    Abilities, Buttons, Controller, Mechanism, Motion, Object, Rect, Refills, Role, Shape, Tag,
    Teleport, Tuning, Vec2, World, WorldBuilder,
};
use surefoot_routes::{Options, Search, Seek, Verdict};

use crate::{check_with, stage, zone};

const LEVELS: u64 = 2000;
const COLUMNS: usize = 28;
const ROWS: usize = 16;

struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }
}

fn generate(dice: &mut Dice, tile: f64) -> World {
    let mut cells = [['.'; COLUMNS]; ROWS];
    for _ in 0..16 + dice.below(16) {
        let (row, column, length) =
            (1 + dice.below(ROWS - 2), dice.below(COLUMNS), 1 + dice.below(5));
        let symbol = b"######==^/\\H~S"[dice.below(14)] as char;
        let upright = symbol == 'H' || (matches!(symbol, '#' | '~') && dice.below(3) == 0);
        for step in 0..if "/\\S".contains(symbol) { 1 } else { length } {
            let (row, column) = if upright { (row + step, column) } else { (row, column + step) };
            cells[row.min(ROWS - 1)][column.min(COLUMNS - 1)] = symbol;
        }
    }
    cells[ROWS - 1] = ['#'; COLUMNS];
    cells[0] = ['#'; COLUMNS];
    cells.iter_mut().for_each(|row| (row[0], row[COLUMNS - 1]) = ('#', '#'));
    cells[ROWS - 5..ROWS - 1].iter_mut().for_each(|row| row[2..5].fill('.'));
    cells[ROWS - 2][3] = '@';
    if dice.below(6) == 0 {
        cells[ROWS - 2][6] = 'B';
    }
    let art: Vec<String> = cells.iter().map(|row| row.iter().collect()).collect();
    let mut level = WorldBuilder::from_ascii(&art.join("\n"), tile).unwrap();
    let mut slab = || {
        let corner = Vec2::new(6.0 + dice.below(14) as f64, 2.0 + dice.below(8) as f64) * tile;
        Shape::rect(corner, corner + Vec2::new(3.0, 0.5) * tile)
    };
    let (lift, phantom) = (Object::one_way(slab()), Object::solid(slab()));
    if dice.below(3) == 0 {
        let way = Vec2::new(dice.below(6) as f64, 1.0 + dice.below(5) as f64) * tile;
        level.add(lift.with_motion(Motion::path([way], 1.0 + dice.below(3) as f64))).unwrap();
    }
    if dice.below(4) == 0 {
        level.add(phantom.with_layers([1])).unwrap();
    }
    (0..dice.below(4)).for_each(|_| wire(dice, &mut level, tile));
    level.build()
}

/// Adds one kind of mechanism. What sets it off is near the floor, where random play comes by.
fn wire(dice: &mut Dice, level: &mut WorldBuilder, tile: f64) {
    let name = Tag::new(["red", "blue"][dice.below(2)]).unwrap();
    let column = 7 + dice.below(14);
    let mut patch = |role, columns: usize, rows: usize, size: (f64, f64)| {
        let corner = Vec2::new(1.0 + dice.below(columns) as f64, 1.0 + dice.below(rows) as f64);
        Object::new(role, Shape::rect(corner * tile, (corner + Vec2::from(size)) * tile))
    };
    let (small, item) = (
        patch(Role::Zone, column - 1, 3, (1.0, 1.0)),
        patch(Role::Pickup(Abilities::empty()), column - 1, 3, (0.6, 0.6)),
    );
    let (slab, flame) =
        (patch(Role::Solid, 20, 6, (3.0, 0.5)), patch(Role::Hazard, 24, 2, (0.5, 3.0)));
    let far = patch(Role::Zone, 24, 12, (1.0, 1.0)).shape.bounds().feet();
    let door = zone(
        Role::Solid,
        (column as f64 * tile, tile),
        ((column as f64 + 0.5) * tile, 15.0 * tile),
    );
    let with =
        |object: &Object, change: &dyn Fn(&mut Mechanism)| object.clone().with_mechanism(change);
    let (gate, seconds) =
        (with(&door, &|it| it.unless = vec![name]), 0.5 + dice.below(6) as f64 / 2.0);
    let granted = [Abilities::AIR_JUMP, Abilities::DASH, Abilities::WALL_JUMP][dice.below(3)];
    let objects = match dice.below(11) {
        0 => vec![
            with(&item, &|it| it.gives_key = Some(name)),
            with(&door, &|it| it.needs_key = Some(name)),
        ],
        1 => vec![with(&small, &|it| it.sends = vec![name]), gate],
        2 => vec![with(&small, &|it| (it.sends, it.sends_for) = (vec![name], Some(seconds))), gate],
        3 => vec![
            with(&small, &|it| (it.sends, it.toggles) = (vec![name], true)),
            gate,
            with(&slab, &|it| it.when = vec![name]),
        ],
        4 => vec![with(&slab, &|it| {
            (it.crumbles_after, it.returns_after) = (Some(0.4), Some(seconds))
        })],
        5 => vec![with(&flame, &|it| it.on_off_times = Some([0.7, seconds]))],
        6 if seconds < 1.5 => vec![with(&small, &|it| it.teleport = Some(Teleport::To(far)))],
        6 => vec![
            with(&item, &|it| it.sends = vec![name]),
            with(&small, &|it| (it.teleport, it.when) = (Some(Teleport::To(far)), vec![name])),
        ],
        7 => vec![with(&small, &|it| {
            it.teleport = Some(Teleport::By(Vec2::new(3.0, seconds * 2.0) * tile))
        })],
        8 => vec![Object::new(Role::Pickup(granted), item.shape.clone())],
        9 => vec![with(&item, &|it| {
            (it.refills, it.returns_after) = (Refills::all(), Some(seconds))
        })],
        _ => vec![with(&slab.with_motion(Motion::path([(0.0, 5.0 * tile)], seconds)), &|it| {
            it.moves_after = Some(0.2)
        })],
    };
    objects.into_iter().for_each(|object| _ = level.add(object).unwrap());
}

/// The body on each tick of up to ten seconds of mashing, until it dies.
fn wander(dice: &mut Dice, world: &World, controller: &Controller) -> Vec<Rect> {
    let mut world = world.clone();
    let mut hero = controller.spawn(&world, world.spawn_point()).unwrap();
    let (mut held, mut places) = (Buttons::empty(), vec![controller.body(&hero).bounds()]);
    for _ in 0..600 {
        if dice.below(8) == 0 {
            held = [Buttons::RIGHT, Buttons::RIGHT, Buttons::LEFT, Buttons::empty()][dice.below(4)];
            let others = (Buttons::all() - Buttons::LEFT - Buttons::RIGHT).iter().take(8);
            held.extend(
                others.filter(|&it| dice.below(if it == Buttons::JUMP { 2 } else { 6 }) == 0),
            );
        }
        let report = controller.tick(&mut world, &mut hero, held);
        let body = controller.body(&hero);
        if report.events().iter().any(|it| it.is_fatal()) || world.room_at(body.centre()).is_none()
        {
            break;
        }
        // One that was teleported into a wall is not there yet.
        places.extend((!world.query(hero.layer()).overlaps_solid(body)).then(|| body.bounds()));
    }
    places
}

fn around(role: Role, point: Vec2) -> Object {
    zone(role, (point.x - 1.0, point.y - 1.0), (point.x + 1.0, point.y + 1.0))
}

/// Gives the verdict on the hardest place, having checked that none of the others is ruled out.
fn try_level(seed: u64) -> (&'static str, Verdict) {
    let presets: Vec<&str> = Tuning::preset_names().collect();
    let (mut dice, name) = (Dice(seed), presets[seed as usize % presets.len()]);
    let mut tuning = Tuning::preset(name).unwrap();
    if name == "plain" {
        tuning.abilities |= Abilities::from_bits_truncate(dice.below(1 << 19) as u32);
    }
    let mut world = generate(&mut dice, tuning.units.tile_size);
    let controller = Controller::new(&tuning, 60).unwrap();
    let places: Vec<Rect> = (0..12).flat_map(|_| wander(&mut dice, &world, &controller)).collect();

    let mut marked = world.clone();
    places.iter().step_by(7).for_each(|it| _ = marked.add(around(Role::Collectible, it.centre())));
    let proofs = Search::new(&stage(&marked, &tuning), Options::default().with_max_ticks(0)).run();
    let wrong = proofs
        .targets
        .iter()
        .find(|it| (it.role, it.verdict) == (Role::Collectible, Verdict::NotFound));
    assert!(
        wrong.is_none(),
        "seed {seed}, {name}: a place that was reached is ruled out: {wrong:?}"
    );

    // The place that is highest and farthest is the hardest to follow to.
    let ends = places.iter().map(|it| it.centre());
    let end = ends.max_by(|a, b| (a.x + 3.0 * a.y).total_cmp(&(b.x + 3.0 * b.y))).unwrap();
    world.add(around(Role::Goal, end)).unwrap();
    let options = Options::default().with_seek(Seek::AnyGoal).with_max_ticks(5_000_000);
    let findings = check_with(&world, &tuning, options);
    assert!(
        findings.targets[0].why.as_ref().is_none_or(|why| !why.is_proof),
        "seed {seed}, {name}"
    );
    (name, findings.verdict())
}

/// `SUREFOOT_FIRST_SEED` tries other levels.
#[test]
fn it_finds_where_random_play_got_to_and_never_rules_that_out() {
    let first: u64 = std::env::var("SUREFOOT_FIRST_SEED").map_or(0, |it| it.parse().unwrap());
    let verdicts = (first..first + LEVELS).into_par_iter().map(|seed| (seed, try_level(seed)));
    let missed: Vec<_> = verdicts.filter(|it| it.1.1 != Verdict::Reachable).collect();
    println!("missed {} of {LEVELS}: {missed:?}", missed.len());
    assert!(200 * missed.len() as u64 <= LEVELS, "missed {missed:?}");
}
