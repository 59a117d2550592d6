//! Wherever random play gets to, the search must get to as well.

use surefoot::{
    Abilities, Buttons, Controller, Motion, Object, Role, Shape, Tuning, Vec2, World, WorldBuilder,
};
use surefoot_routes::{Options, Seek, Verdict};

use crate::{check_with, zone};

const LEVELS: u64 = 280;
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
    level.build()
}

/// Where the middle of the body is after up to ten seconds of mashing, or a tick before it dies.
fn wander(dice: &mut Dice, world: &World, controller: &Controller) -> Vec2 {
    let mut world = world.clone();
    let mut hero = controller.spawn(&world, world.spawn_point()).unwrap();
    let (mut held, mut place) = (Buttons::empty(), hero.position());
    for _ in 0..600 {
        if dice.below(8) == 0 {
            held = [Buttons::RIGHT, Buttons::RIGHT, Buttons::LEFT, Buttons::empty()][dice.below(4)];
            let others = (Buttons::all() - Buttons::LEFT - Buttons::RIGHT).iter().take(8);
            held.extend(
                others.filter(|&it| dice.below(if it == Buttons::JUMP { 2 } else { 6 }) == 0),
            );
        }
        if controller.tick(&mut world, &mut hero, held).events().iter().any(|it| it.is_fatal()) {
            break;
        }
        place = controller.body(&hero).centre();
    }
    place
}

#[test]
fn it_finds_where_random_play_ended_up() {
    let presets: Vec<&str> = Tuning::preset_names().collect();
    let mut missed = Vec::new();
    for seed in 0..LEVELS {
        let (mut dice, name) = (Dice(seed), presets[seed as usize % presets.len()]);
        let mut tuning = Tuning::preset(name).unwrap();
        if name == "plain" {
            tuning.abilities |= Abilities::from_bits_truncate(dice.below(1 << 17) as u32);
        }
        let mut world = generate(&mut dice, tuning.units.tile_size);
        let controller = Controller::new(&tuning, 60).unwrap();
        // Of several plays the one that ends highest and farthest is the hardest to follow.
        let ends = (0..12).map(|_| wander(&mut dice, &world, &controller));
        let end = ends.max_by(|a, b| (a.x + 3.0 * a.y).total_cmp(&(b.x + 3.0 * b.y))).unwrap();
        world
            .add(zone(Role::Goal, (end.x - 1.0, end.y - 1.0), (end.x + 1.0, end.y + 1.0)))
            .unwrap();

        let mut options = Options::default();
        (options.seek, options.max_ticks) = (Seek::AnyGoal, 5_000_000);
        let findings = check_with(&world, &tuning, options);
        if findings.verdict() != Verdict::Reachable {
            missed.push((seed, name, findings.verdict(), findings.targets[0].gap));
        }
    }
    println!("missed {} of {LEVELS}: {missed:?}", missed.len());
    assert!(100 * missed.len() as u64 <= LEVELS, "missed {missed:?}");
}
