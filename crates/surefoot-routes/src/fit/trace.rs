//! Another game's log, brought into Surefoot's terms and played with a tuning.

use surefoot::{Buttons, Controller, StateId, Vec2, World, vec2};

use super::Error;
use crate::measure::flat_ground;

/// The longest trace, in seconds.
const LONGEST: f64 = 300.0;
/// Uneven frames are played at this tick rate, so that a press is at most 2 ms early or late.
const FINE_RATE: u32 = 240;
/// The buttons with which a game can hold a character still in the air.
const HOVERING: Buttons = Buttons::DASH.union(Buttons::GLIDE);

#[derive(Clone)]
pub(super) struct Trace {
    /// When it starts, by the log's clock.
    pub start: f64,
    /// From the start.
    pub times: Vec<f64>,
    /// From the first, with y up.
    pub feet: Vec<Vec2>,
    pub held: Vec<Buttons>,
    pub y_is_down: bool,
    /// If it is steady.
    pub frame_rate: Option<u32>,
    /// By how many frames the buttons were logged before they acted.
    pub lag: isize,
    /// The height up to which the feet count as on the ground.
    grounded: f64,
    world: World,
}

impl Trace {
    pub fn new(rows: &[(f64, Vec2, Buttons)]) -> Result<Self, Error> {
        check(rows)?;
        let (ground, up, grounded) = find_ground(rows);
        // A log may begin while the character drops in.
        let landing = rows.iter().position(|row| (row.1.y - ground).abs() <= grounded);
        let rows = &rows[landing.unwrap_or(0)..];
        let (start, origin, _) = rows[0];
        let mut times: Vec<f64> = rows.iter().map(|row| row.0 - start).collect();
        let frame_rate = steady_rate(&times);
        if let Some(rate) = frame_rate {
            times = (0..times.len()).map(|frame| frame as f64 / f64::from(rate)).collect();
        }
        let feet = rows.iter().map(|row| vec2(row.1.x - origin.x, (row.1.y - ground) * up));
        let trace = Self {
            start,
            times,
            feet: feet.collect(),
            held: rows.iter().map(|row| row.2).collect(),
            y_is_down: up < 0.0,
            frame_rate,
            lag: 0,
            grounded,
            world: flat_ground()?,
        };
        trace.check_motion()?;
        Ok(trace)
    }

    fn check_motion(&self) -> Result<(), Error> {
        if self.feet.iter().all(|&feet| feet == Vec2::ZERO) {
            return refuse("the character never moves: log some running and jumping".into());
        }
        if !self.uses(Buttons::LEFT | Buttons::RIGHT | Buttons::JUMP) {
            return refuse("none of left, right and jump is ever held: log the buttons".into());
        }
        let mut since = 0;
        for (row, feet) in self.feet.iter().enumerate() {
            let is_level = (feet.y - self.feet[since].y).abs() <= self.grounded / 4.0;
            if !is_level || feet.y <= 2.0 * self.grounded || self.held[row].intersects(HOVERING) {
                since = row;
            } else if self.times[row] - self.times[since] > 0.5 {
                return refuse(format!(
                    "at {:.2} s it stands {:.1} px off the level of the rest: keep only rows from \
                     one flat floor",
                    self.start + self.times[since],
                    feet.y
                ));
            }
        }
        Ok(())
    }

    pub fn uses(&self, buttons: Buttons) -> bool {
        self.held.iter().any(|held| held.intersects(buttons))
    }

    pub fn tick_rate(&self) -> u32 {
        self.frame_rate.unwrap_or(FINE_RATE)
    }

    pub fn highest(&self) -> f64 {
        self.feet.iter().fold(0.0, |highest, feet| feet.y.max(highest))
    }

    pub fn fastest(&self) -> f64 {
        (0..self.feet.len()).fold(0.0, |fastest, row| self.speed_after(row).abs().max(fastest))
    }

    /// Over a tenth of a second, which evens out rounding to pixels.
    fn speed_after(&self, row: usize) -> f64 {
        let end = self.times.partition_point(|&time| time < self.times[row] + 0.1);
        self.feet
            .get(end)
            .map_or(0.0, |feet| (feet.x - self.feet[row].x) / (self.times[end] - self.times[row]))
    }

    /// The most presses of jump between two landings.
    pub fn most_presses(&self) -> u8 {
        let counts = (1..self.feet.len()).scan(0_u8, |count, row| {
            let is_press = (self.held[row] - self.held[row - 1]).contains(Buttons::JUMP);
            let in_the_air = self.feet[row - 1].y > self.grounded;
            *count = if in_the_air { count.saturating_add(is_press.into()) } else { 1 };
            Some(*count)
        });
        counts.max().unwrap_or(1)
    }

    /// The usual number of rows from a press of jump on the ground to the first in the air.
    pub fn seeming_lag(&self) -> Option<isize> {
        let is_press = |row: &usize| (self.held[*row] - self.held[row - 1]).contains(Buttons::JUMP);
        let lag = |row: usize| {
            let is_clear =
                |at| self.feet.get(at).is_some_and(|it: &Vec2| it.y > self.grounded / 8.0);
            let first = (row - 2..row + 4).position(is_clear).filter(|&first| first > 0)?;
            Some(first as isize - 2)
        };
        let mut lags: Vec<_> = (2..self.held.len()).filter(is_press).filter_map(lag).collect();
        lags.sort_unstable();
        lags.get(lags.len() / 2).copied()
    }

    /// For each row, whether the latest jump was let go of on its way up.
    pub fn after_letting_go(&self) -> impl Iterator<Item = bool> {
        (0..self.feet.len()).scan(false, |is_cut, row| {
            let rises = row > 0 && self.feet[row].y > self.feet[row - 1].y + self.grounded / 8.0;
            *is_cut = !self.acting(row).contains(Buttons::JUMP) && (*is_cut || rises);
            Some(*is_cut)
        })
    }

    fn acting(&self, row: usize) -> Buttons {
        self.held[row.saturating_add_signed(-self.lag).min(self.held.len() - 1)]
    }

    /// The feet at the time of each row. With `guided`, a character that is still in the air when
    /// theirs jumps off the ground is put down first. Otherwise a tuning that is nearly right would
    /// miss whole jumps, and look worse than one that is far off.
    pub fn play(&self, controller: &Controller, guided: bool) -> Option<Vec<Vec2>> {
        let mut hero = controller.spawn(&self.world, Vec2::ZERO).ok()?;
        let ways = Buttons::LEFT | Buttons::RIGHT;
        let coasts = !self.held.iter().take(self.tick_rate() as usize / 8).any(|it| !it.is_empty());
        if self.acting(0).intersects(ways) || (coasts && self.feet[1].x != 0.0) {
            hero.set_velocity((self.speed_after(0), 0.0)).ok()?;
        }
        let (rate, last) = (f64::from(controller.tick_rate()), self.times.len() - 1);
        let (mut path, mut frame) = (vec![Vec2::ZERO], 1);
        // A jump that is held from before the log began is no press.
        let mut stale = self.acting(0) & Buttons::JUMP;
        let may_skip = guided && !self.uses(Buttons::DASH);
        for tick in 0_u32.. {
            while frame < last && self.times[frame] < (f64::from(tick) + 0.5) / rate {
                frame += 1;
            }
            stale &= self.acting(frame);
            let buttons = self.acting(frame) - stale;
            let jumps = (buttons - hero.held()).contains(Buttons::JUMP);
            let takes_off = || {
                let after = self.feet[(frame + 1).min(last)].y;
                self.feet[frame - 1].y <= self.grounded && after > self.feet[frame - 1].y
            };
            if guided && jumps && !hero.is_grounded() && takes_off() {
                let (feet, speed) = (vec2(hero.position().x, 0.0), hero.velocity().x);
                controller.respawn(&self.world, &mut hero, feet, 0).ok()?;
                hero.set_velocity((speed, 0.0)).ok()?;
            }
            let before = hero.position();
            // Much of a log is standing about, where only a dash has anything to count.
            let rests = hero.state() == StateId::IDLE && hero.velocity() == Vec2::ZERO;
            if !(rests && buttons == hero.held() && hero.state_ticks() > 1 && may_skip) {
                controller.step(&self.world, &mut hero, buttons);
            }
            let shares = self.times[path.len()..].iter().map(|time| time * rate - f64::from(tick));
            let within = shares.take_while(|&share| share < 1.0 + 1e-6);
            path.extend(within.map(|share| before.lerp(hero.position(), share)));
            if path.len() > last {
                break;
            }
        }
        Some(path)
    }
}

fn refuse(message: String) -> Result<(), Error> {
    Err(Error::Trace(message))
}

fn check(rows: &[(f64, Vec2, Buttons)]) -> Result<(), Error> {
    if rows.len() < 10 {
        return refuse(format!("{} rows are too few: log a few seconds of play", rows.len()));
    }
    let is_wild = |feet: Vec2| !(feet.x.abs() <= 1e7 && feet.y.abs() <= 1e7);
    if let Some(row) = rows.iter().position(|row| !row.0.is_finite() || is_wild(row.1)) {
        return refuse(format!("row {} has a number that is out of range", row + 1));
    }
    if let Some(pair) = rows.windows(2).find(|pair| pair[1].0 < pair[0].0) {
        let (before, after) = (pair[0].0, pair[1].0);
        return refuse(format!("the time goes back from {before} to {after}: keep only one take"));
    }
    let length = rows[rows.len() - 1].0 - rows[0].0;
    match length / (rows.len() - 1) as f64 {
        frame if frame > 0.25 => refuse(format!(
            "the rows are {frame:.2} s apart: log every frame, with the time in seconds"
        )),
        frame if frame < 0.0005 => refuse(
            "there are over 2,000 rows a second: log once a frame, with the time since the start"
                .into(),
        ),
        _ if length > LONGEST => {
            refuse(format!("it lasts {length:.0} s, past the limit of {LONGEST} s: keep a part"))
        }
        _ => Ok(()),
    }
}

/// The ground's y, which way is up, and how near the ground counts as on it. On flat ground it is
/// the highest or the lowest y: the one where jumps start, or else where most time is spent.
fn find_ground(rows: &[(f64, Vec2, Buttons)]) -> (f64, f64, f64) {
    let mut heights: Vec<f64> = rows.iter().map(|row| row.1.y).collect();
    heights.sort_by(f64::total_cmp);
    let (lowest, highest) = (heights[0], heights[heights.len() - 1]);
    let near = 0.02 * (highest - lowest);
    let evidence = |level: f64| {
        let is_at = |y: f64| (y - level).abs() <= near;
        let presses = rows.windows(2).filter(|it| (it[1].2 - it[0].2).contains(Buttons::JUMP));
        let jumps = presses.filter(|pair| is_at(pair[0].1.y)).count();
        (jumps, heights.iter().filter(|&&y| is_at(y)).count())
    };
    match (evidence(lowest), evidence(highest)) {
        (low, high) if low >= high => (heights[low.1 / 2], 1.0, near),
        (_, high) => (heights[heights.len() - 1 - high.1 / 2], -1.0, near),
    }
}

/// Times are often logged with jitter, or to only two decimals.
fn steady_rate(times: &[f64]) -> Option<u32> {
    let rate = ((times.len() - 1) as f64 / times.last()?).round();
    let slack = (0.25 / rate).max(0.0051);
    let is_steady =
        (0..).zip(times).all(|(frame, it)| (it - f64::from(frame) / rate).abs() < slack);
    ((20.0..=360.0).contains(&rate) && is_steady).then_some(rate as u32)
}
