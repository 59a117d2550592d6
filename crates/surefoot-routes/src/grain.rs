//! Which states count as the same, from coarse to fine.

use serde::Serialize;
use surefoot::machine::States;
use surefoot::{Character, Vec2};

use crate::Stage;
use crate::key::{Key, band};
use crate::layout::{EVERY_ABILITY, Layout};
use crate::progress::{Ledger, ProgressId};
use crate::timetable::Timetable;

/// For each pass: the cells in a body's length, the bands in the running speed and in the
/// jumping speed, the seconds for which an input is held, and the seconds in a band of a timer.
const PASSES: [[f64; 5]; 5] = [
    [1.0, 1.0, 1.5, 8.0 / 60.0, 0.5],
    [2.0, 1.5, 3.0, 5.0 / 60.0, 0.3],
    [4.0, 2.0, 5.0, 3.0 / 60.0, 0.2],
    [8.0, 4.0, 10.0, 2.0 / 60.0, 0.1],
    [16.0, 8.0, 20.0, 0.0, 0.05],
];

pub(crate) const FINEST: usize = PASSES.len() - 1;

/// Crates count this many body lengths away in the coarsest pass, and other things a third as far.
const SIGHT: f64 = 18.0;

/// A state as one pass sees it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Signature {
    /// Only states with the same key are compared.
    pub key: Key,
    pub progress: ProgressId,
    pub spent: Spent,
    /// It is racing a timer or moving a crate, so even known ground may lead somewhere new.
    pub is_busy: bool,
}

/// What each move has spent, in four bits each, of which the highest stays clear.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Spent(pub u64);

impl Spent {
    const GUARDS: u64 = 0x8888_8888_8888_8888;

    /// Whether no move has spent more than in `other`.
    #[inline]
    pub fn is_within(self, other: Self) -> bool {
        ((other.0 | Self::GUARDS) - self.0) & Self::GUARDS == Self::GUARDS
    }
}

pub(crate) struct Grain {
    pub level: usize,
    /// In pixels.
    pub cell: f64,
    /// The ticks between two choices of input.
    pub stride: u16,
    run_band: f64,
    jump_band: f64,
    timer_band: u16,
    /// Speed takes long to gain, so a faster state is worth keeping beside a slower one.
    pub run_up: Option<f32>,
    sight: f64,
    timetable: Timetable,
    bytes: Vec<u8>,
}

impl Grain {
    pub fn new<X: Copy>(level: usize, stage: &Stage<X>, layout: &Layout) -> Self {
        let [cells, run_bands, jump_bands, hold, timer] = PASSES[level];
        let tuning = stage.controller.tuning();
        let run_band = tuning.run.speed.max(layout.length) / run_bands;
        let jump_speed = (2.0 * tuning.gravity.strength * tuning.jump.height).sqrt();
        let sluggish = tuning.momentum.follow_ground
            || tuning.run.acceleration_time.max(tuning.air.acceleration_time) > 0.3;
        let sight = SIGHT * f64::from(1 << level) * layout.length;
        Self {
            level,
            cell: layout.length / cells,
            stride: stage.ticks(hold),
            run_band,
            jump_band: jump_speed.max(4.0 * layout.length) / jump_bands,
            timer_band: stage.ticks(timer),
            run_up: sluggish.then_some(run_band as f32 / 32.0),
            sight,
            timetable: Timetable::new(sight / 3.0),
            bytes: Vec::new(),
        }
    }

    /// Sums up a state whose world is the stage's.
    #[inline]
    pub fn signature<X: Copy + Serialize>(
        &mut self,
        (stage, layout, ledger): (&Stage<X>, &Layout, &mut Ledger),
        hero: &Character<X>,
    ) -> Signature {
        let (memory, state, velocity) = (hero.memory(), hero.state(), hero.velocity());
        let (up, abilities) = (stage.start.hero.up(), stage.controller.abilities(hero));
        let walking = States::GROUND.contains(state);
        let own = state.index() >= layout.first_own_state;
        let held = if layout.reaction > 1 || own { hero.held().bits() } else { 0 };
        let small = [
            if walking { 0 } else { state.index() },
            hero.posture() as u8,
            hero.layer(),
            hero.is_grounded().into(),
            (memory.steering_lock > 0).into(),
            (own && hero.facing() > 0).into(),
        ];
        let reading = ledger.read(stage, hero, self.timer_band.into(), self.sight / 3.0);
        let mut key = Key(reading.passing.0 ^ ledger.exact(reading.progress).0.rotate_left(7))
            .and_cell(hero.position(), self.cell)
            .and(band(velocity.dot(up.right()) / self.run_band))
            .and(band(velocity.dot(up) / self.jump_band))
            .and(small.iter().fold(0, |all, &part| all << 8 | i64::from(part)))
            .and(i64::from((stage.own - abilities).bits()) << 16 | i64::from(held));
        let (mut at, mut spent) = (stage.controller.situation(hero), 0);
        at.detail = self.level as u8;
        for (lane, each) in stage.controller.machine().moves(EVERY_ABILITY).enumerate() {
            if each.abilities().is_empty() || each.abilities().intersects(abilities) {
                let used = u64::from(each.spent(&at));
                let (compared, rest) =
                    if lane < 16 { (used.min(7), used.saturating_sub(7)) } else { (0, used) };
                spent |= compared << (4 * lane % 64);
                let own = each.search_key(&at).rotate_left(8) ^ rest;
                // A move that is off leaves the key as one that is idle does.
                key = if own == 0 { key } else { key.and(lane as i64).and(own as i64) };
            }
        }
        if own {
            key = key.and(hero.state_ticks().min(stage.ticks(3.0)) / self.stride);
            key = key.and_cell(memory.scratch, self.cell);
        }
        let mut is_busy = reading.is_timed;
        for (offset, distance) in crates_near(stage, layout, hero.position(), self.sight) {
            key = key.and_cell(offset, self.cell.max(layout.length / 4.0));
            is_busy |= distance < 5.0 * layout.length;
        }
        for &period in self.timetable.periods_near(layout, hero.position()) {
            let phase = stage.world.tick() as f64 % period;
            key = key.and((phase / phase_band(period, self.timer_band, self.level)) as i64);
        }
        if size_of::<X>() > 0 {
            self.bytes.clear();
            let bytes = postcard::to_extend(&hero.data, std::mem::take(&mut self.bytes));
            self.bytes = bytes.unwrap_or_default();
            key = self.bytes.iter().fold(key, |key, &byte| key.and(byte));
        }
        Signature { key, progress: reading.progress, spent: Spent(spent), is_busy }
    }

    /// A much broader kind of state: where the character is, and how it moves.
    pub fn whereabouts<X: Copy>(
        &self,
        stage: &Stage<X>,
        layout: &Layout,
        hero: &Character<X>,
    ) -> Key {
        let mut niche = Key::default()
            .and_cell(hero.position(), layout.length)
            .and(hero.is_grounded())
            .and(hero.layer())
            .and(stage.controller.abilities(hero).bits())
            .and(hero.velocity().dot(hero.up()) > 0.0);
        if self.run_up.is_some() {
            let pace = hero.velocity().dot(hero.up().right()) / stage.controller.tuning().run.speed;
            niche = niche.and(band(2.0 * pace));
        }
        niche
    }

    /// The same for what is around it: the crates, and the phases of what moves.
    pub fn surroundings<X: Copy>(
        &mut self,
        stage: &Stage<X>,
        layout: &Layout,
        hero: &Character<X>,
    ) -> Key {
        let feet = hero.position();
        let mut niche = with_crates(Key::default(), stage, layout, feet);
        for &period in
            self.timetable.periods_near(layout, feet).iter().filter(|_| hero.is_grounded())
        {
            niche = niche.and((stage.world.tick() as f64 % period / period * 8.0) as i64);
        }
        niche
    }

    /// The ticks for which it is worth waiting here until the key changes, if anything near keeps time.
    pub fn longest_wait(&mut self, layout: &Layout, point: Vec2) -> Option<u16> {
        let nearest = *self.timetable.periods_near(layout, point).first()?;
        Some(phase_band(nearest, self.timer_band, self.level) as u16)
    }
}

/// The ticks that count as one moment of something with this period.
fn phase_band(period: f64, timer_band: u16, level: usize) -> f64 {
    f64::from(timer_band).min(period / 6.0).max(period / f64::from(48 << level))
}

/// Adds to a key roughly where the crates close by are.
pub(crate) fn with_crates<X>(key: Key, stage: &Stage<X>, layout: &Layout, feet: Vec2) -> Key {
    let crates = crates_near(stage, layout, feet, 6.0 * layout.length);
    crates.fold(key, |key, (offset, _)| key.and_cell(offset, layout.length))
}

/// How far each crate within `sight` has moved, and its distance.
fn crates_near<'a, X>(
    stage: &'a Stage<X>,
    layout: &'a Layout,
    feet: Vec2,
    sight: f64,
) -> impl Iterator<Item = (Vec2, f64)> + 'a {
    layout.crates.iter().filter_map(move |&(handle, centre)| {
        let offset = stage.world.pose(handle)?.offset;
        let way = centre + offset - feet;
        (way.dot(way) < sight * sight).then(|| (offset, way.length()))
    })
}
