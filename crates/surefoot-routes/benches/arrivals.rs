//! How often agents arrive, and how much of what the checker reaches the graph has too.
//!
//! `cargo bench --bench arrivals -- PRESET [--checker TICKS] [FIRST..END | LEVEL]...`
//!
//! A range names generated levels of 36 × 16 tiles by their seeds; odd ones have machinery. A
//! level with no spawn starts at the place that leads to the most.

#[path = "../tests/navigation/journey.rs"]
mod journey;

use std::error::Error;

use fastrand::Rng;
use journey::{Journey, Outcome};
use surefoot::{Controller, Event, Input, Tuning, Vec2, World};
use surefoot_files::level::Level;
use surefoot_files::{Disk, tuning};
use surefoot_routes::navigation::{Navigation, Support};
use surefoot_routes::{Options, Search, Stage};
use surefoot_trials::Landscape;

/// How many of a level's reachable places are gone to, each once in peace and once with shoves.
const TRIPS: usize = 100;

#[derive(Default)]
struct Tally {
    levels: u32,
    /// By outcome, in peace and shoved.
    trips: [[u32; 4]; 2],
    shoves: [u32; 2],
    /// Standing places that the checker reaches, and those of them that the graph has too.
    spots: [u32; 2],
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1).filter(|it| it != "--bench");
    let preset = arguments.next().unwrap_or("plain".into());
    let tuning = Tuning::preset(&preset)?;
    let mut rest: Vec<String> = arguments.collect();
    let flag = rest.iter().position(|it| it == "--checker");
    let checker = flag.and_then(|at| rest.drain(at..rest.len().min(at + 2)).nth(1));
    let checker = checker.map(|ticks| ticks.parse::<u64>()).transpose()?;
    rest.extend(rest.is_empty().then(|| "0..20".into()));

    let mut tally = Tally::default();
    for name in rest {
        if let Some((first, Ok(end))) = name.split_once("..").map(|it| (it.0, it.1.parse::<u64>()))
        {
            for seed in first.parse()?..end {
                let level = Landscape::new(seed, 36, 16);
                let level = if seed % 2 == 1 { level.with_machinery(seed) } else { level };
                tally.add(&format!("seed {seed}"), &level.world()?, &tuning, checker)?;
            }
        } else {
            let level = Level::open(&name)?;
            let fitted =
                tuning::Options::default().with_preset(&preset).load(&Disk, Some(&level))?.tuning;
            tally.add(&name, &level.world()?, &fitted, checker)?;
        }
    }
    tally.print();
    Ok(())
}

/// At rest on whichever of some thirty places leads to the most.
fn best_start<'a>(
    start: &Journey<'a>,
    navigation: &mut Navigation,
) -> Result<Journey<'a>, surefoot::Error> {
    let ground =
        navigation.places().filter(|it| it.support() == Support::Ground && it.carrier().is_none());
    let spots: Vec<Vec2> = ground.map(|it| it.middle(&start.world)).collect();
    let mut best = (0, start.clone());
    for &feet in spots.iter().step_by(spots.len() / 30 + 1) {
        let journey =
            Journey { walker: start.controller.spawn(&start.world, feet)?, ..start.clone() };
        let count = journey.reachable(navigation).len();
        if count > best.0 {
            best = (count, journey);
        }
    }
    Ok(best.1)
}

impl Tally {
    fn add(
        &mut self,
        name: &str,
        world: &World,
        tuning: &Tuning,
        checker: Option<u64>,
    ) -> Result<(), surefoot::Error> {
        let controller = Controller::new(tuning, 60)?;
        let (mut start, mut navigation) =
            (Journey::new(world, &controller), Navigation::new(world, &controller));
        if start.reachable(&mut navigation).is_empty() {
            println!("{name}: its spawn is at no place");
            start = best_start(&start, &mut navigation)?;
        }
        let mut places = start.reachable(&mut navigation);
        self.levels += 1;
        if let Some(ticks) = checker {
            self.compare(name, &start, &mut navigation, ticks);
        }
        let mut dice = Rng::with_seed(places.len() as u64);
        dice.shuffle(&mut places);
        for place in places.iter().take(TRIPS) {
            for (row, dice) in [None, Some(dice.fork())].into_iter().enumerate() {
                let mut journey = start.clone();
                let outcome = journey.go(&mut navigation, place, dice);
                self.trips[row][outcome as usize] += 1;
                self.shoves =
                    [self.shoves[0] + journey.shoves, self.shoves[1] + journey.deadly_shoves];
                if outcome != Outcome::Arrived && (outcome != Outcome::CutOff || row == 0) {
                    let [at, to] =
                        [journey.walker.position(), place.0.middle(world)].map(Vec2::to_f32);
                    let (shoves, status) = (journey.shoves, journey.agent.status());
                    println!(
                        "{name}: {outcome:?} at {at:.1?} for {to:.1?}, {shoves} shoves, {status:?}"
                    );
                }
            }
        }
        Ok(())
    }

    /// A standing place is a point of level ground, one in each body width, at which a character
    /// that is put there stays for two seconds.
    fn compare(&mut self, name: &str, start: &Journey, navigation: &mut Navigation, ticks: u64) {
        let (controller, world) = (start.controller, &start.world);
        let mut options = Options::default().with_max_ticks(ticks);
        options.whole_area = true;
        let area = Search::new(&Stage::new(world, controller, start.walker), options).run().area;
        let (body, mut spots) = (controller.tuning().body.stand, Vec::new());
        world.visit_surfaces(area.bounds().unwrap_or_default().grown(body.y), |[from, to], _| {
            let along = (0..).map(|step| f64::from(step) * body.x + body.x / 2.0);
            let along = along.take_while(|&at| from.y == to.y && at < from.x - to.x);
            spots.extend(along.map(|at| to + Vec2::X * at));
        });
        let mut copy = world.clone();
        let mut stays = |feet: Vec2| {
            copy.restore(world.state()).ok()?;
            let mut hero = controller.spawn(&copy, feet).ok()?;
            let mut tick = |_| {
                let report = controller.tick(&mut copy, &mut hero, Input::NONE);
                !report.events().iter().any(Event::is_fatal) && hero.position().distance(feet) < 0.5
            };
            (0..120).all(&mut tick).then_some(())
        };
        spots.retain(|&feet| {
            area.contains(feet + Vec2::Y * (body.y / 2.0)) && stays(feet).is_some()
        });
        let has = |feet: &&Vec2| {
            navigation.path(world, start.walker.position(), **feet).is_some_and(|it| it.arrives)
        };
        let (all, had) = (spots.len() as u32, spots.iter().filter(has).count() as u32);
        if had * 10 < all * 9 {
            println!("{name}: the graph has {had} of {all} standing places");
        }
        self.spots = [self.spots[0] + all, self.spots[1] + had];
    }

    fn print(&self) {
        println!(
            "\n{} levels; {} shoves, and {} deadly ones left out",
            self.levels, self.shoves[0], self.shoves[1]
        );
        println!(
            "{:<10}{:>8}{:>9}{:>9}{:>6}{:>6}",
            "", "trips", "arrived", "cut off", "late", "died"
        );
        for (name, [arrived, cut_off, late, died]) in
            ["in peace", "shoved"].into_iter().zip(self.trips)
        {
            let all = arrived + cut_off + late + died;
            println!("{name:<10}{all:>8}{arrived:>9}{cut_off:>9}{late:>6}{died:>6}");
        }
        if let [all @ (1..), had] = self.spots {
            let share = 100.0 * f64::from(had) / f64::from(all);
            println!(
                "the graph has {had} of the {all} standing places that the checker reaches: {share:.1}%"
            );
        }
    }
}
