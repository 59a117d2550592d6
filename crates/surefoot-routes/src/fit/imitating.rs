//! Finds the tuning that moves like a trace, and changes no key that the trace does not call for.

use surefoot::{Buttons, Tuning, Vec2};

use super::knob::Knob;
use super::solver::Solver;
use super::trace::Trace;
use super::traits::{Axis, Trait};
use super::{Error, Fit};

/// The answer to [`Fit::to_trace`], which has an example. Places are from the first, with y up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TraceFit {
    /// The nearest that was found.
    pub tuning: Tuning,
    /// The keys that it was free to change.
    pub keys: Vec<&'static str>,
    /// The keys that the trace does not settle, each with what a trace needs to show it.
    pub untold: Vec<(&'static str, &'static str)>,
    /// The time of each row, from the first on the ground.
    pub times: Vec<f64>,
    /// Their feet at those times.
    pub theirs: Vec<Vec2>,
    /// The starting tuning, played with their buttons.
    pub before: Playback,
    /// The fitted one, at their frame rate.
    pub after: Playback,
    /// The fitted one at the fit's tick rate, which moves each press to the nearest tick.
    pub at_tick_rate: Playback,
    /// Their frames a second, if that is steady.
    pub frame_rate: Option<u32>,
    /// Whether their y grows downward.
    pub y_is_down: bool,
    /// By how many frames their buttons were logged before they acted.
    pub lag: isize,
}

/// A tuning played with a trace's buttons from start to end. [`Fit::to_trace`] has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Playback {
    /// The feet at the time of each row.
    pub feet: Vec<Vec2>,
    /// The root mean square of the distance to theirs, in pixels.
    pub error: f64,
    /// The largest distance.
    pub worst_error: f64,
    /// When that is, by the trace's clock.
    pub worst_time: f64,
}

impl Fit {
    /// Fits to a log of another game on flat ground. Each row is a time in seconds, the feet in
    /// pixels, and the buttons held during the frame that ends there. The origin, the direction
    /// of y and the frame rate are worked out.
    ///
    /// ```
    /// use surefoot::{Buttons, Tuning, vec2};
    ///
    /// let row = |time: f64| (time, vec2(173.0 * time, 0.0), Buttons::RIGHT);
    /// let rows: Vec<_> = (0..50).map(|frame| row(f64::from(frame) / 50.0)).collect();
    /// let fitted = surefoot_routes::fit::Fit::new(&Tuning::plain(), 60)?.to_trace(&rows)?;
    /// assert_eq!(fitted.tuning.run.speed, 173.0);
    /// assert!(fitted.after.worst_error < 0.01);
    /// # Ok::<(), surefoot_routes::fit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the rows are too few, last over five minutes, go back in time, or show no flat ground.
    pub fn to_trace(&self, rows: &[(f64, Vec2, Buttons)]) -> Result<TraceFit, Error> {
        let (mut trace, mut tuning) = (Trace::new(rows)?, self.start.tuning().clone());
        let mut keys = Vec::new();
        // It would tie gravity to the running speed.
        if tuning.jump.distance > 0.0 && self.is_free("jump.distance") && trace.highest() > 0.0 {
            tuning.jump.distance = 0.0;
            keys.push("jump.distance");
        }
        let axes = [Axis::Vertical, Axis::Horizontal];
        trace.lag = self.find_lag(&trace, &tuning);
        // A dash moves both ways, so each axis changes what suits the other.
        let rounds = if trace.uses(Buttons::DASH) { 2 } else { 1 };
        for axis in axes.repeat(rounds) {
            let task = Task::new(self, &trace, axis, &tuning);
            tuning = task.simplified(task.refined(task.seeded(&tuning))).tuning;
            keys.extend(task.traits.iter().map(|it| it.key));
            if axis == Axis::Vertical {
                tuning = task.with_short_jumps_fitted(tuning);
            }
        }
        if !trace.uses(Buttons::SPRINT) {
            keys.extend(self.keep_sprint_ahead(&mut tuning));
        }
        let untold = axes.map(|axis| Task::new(self, &trace, axis, &tuning).untold(&tuning));
        Ok(TraceFit {
            keys,
            untold: untold.concat(),
            before: self.playback(&trace, self.start.tuning(), trace.tick_rate())?,
            after: self.playback(&trace, &tuning, trace.tick_rate())?,
            at_tick_rate: self.playback(&trace, &tuning, self.start.tick_rate())?,
            tuning,
            times: trace.times.iter().map(|time| trace.start + time).collect(),
            theirs: trace.feet,
            frame_rate: trace.frame_rate,
            y_is_down: trace.y_is_down,
            lag: trace.lag,
        })
    }

    /// Games differ in whether they log before or after they read the buttons and move. Rounding
    /// to pixels can look the same, so the lag that the jumps show must also fit better.
    fn find_lag(&self, trace: &Trace, tuning: &Tuning) -> isize {
        let error = |lag: isize| {
            let mut shifted = trace.clone();
            shifted.lag = lag;
            Task::new(self, &shifted, Axis::Vertical, tuning).seeded(tuning).error
        };
        trace.seeming_lag().filter(|&lag| lag != 0 && error(lag) < 0.8 * error(0)).unwrap_or(0)
    }

    fn playback(&self, trace: &Trace, tuning: &Tuning, tick_rate: u32) -> Result<Playback, Error> {
        let feet = trace.play(&self.controller(tuning, tick_rate)?, false);
        let feet = feet.ok_or_else(|| Error::Trace("it starts too fast to be played".into()))?;
        let distances = || feet.iter().zip(&trace.feet).map(|(a, b)| (*a - *b).length());
        let worst = distances().zip(&trace.times).max_by(|a, b| a.0.total_cmp(&b.0));
        let (worst_error, worst_time) = worst.map_or((0.0, 0.0), |it| (it.0, trace.start + it.1));
        let error = (distances().map(|it| it * it).sum::<f64>() / feet.len() as f64).sqrt();
        Ok(Playback { feet, error, worst_error, worst_time })
    }
}

#[derive(Clone)]
struct Candidate {
    tuning: Tuning,
    /// The root mean square, in pixels.
    error: f64,
}

struct Task<'a> {
    fit: &'a Fit,
    trace: &'a Trace,
    axis: Axis,
    /// Those that are free, and whose buttons the trace has.
    traits: Vec<Trait>,
    /// How much each row's height counts.
    weights: Vec<f64>,
    /// An error too small to care about, for a jump of this size.
    unit: f64,
}

impl<'a> Task<'a> {
    fn new(fit: &'a Fit, trace: &'a Trace, axis: Axis, tuning: &Tuning) -> Self {
        let mut traits = Trait::all(axis, tuning);
        traits.retain(|it| fit.is_free(it.key) && trace.uses(it.buttons));
        // Games cut a jump short in ways that no key copies exactly. That must not bend the full
        // jump, which levels are built around.
        let weights = trace.after_letting_go().map(|is| if is { 0.15 } else { 1.0 }).collect();
        let unit = trace.highest().max(trace.fastest() / 3.0) / 4000.0;
        Self { fit, trace, axis, traits, weights, unit }
    }

    fn path(&self, tuning: &Tuning) -> Option<Vec<Vec2>> {
        self.trace.play(&self.fit.controller(tuning, self.trace.tick_rate()).ok()?, true)
    }

    /// Their squares add up to the mean square.
    fn errors(&self, tuning: &Tuning) -> Option<Vec<f64>> {
        let weight = 1.0 / (self.trace.feet.len() as f64).sqrt();
        let path = self.path(tuning)?.into_iter().zip(&self.trace.feet);
        let offsets = path.map(|(ours, &theirs)| (ours - theirs) * weight);
        Some(match self.axis {
            Axis::Vertical => offsets.zip(&self.weights).map(|(it, by)| it.y * by).collect(),
            Axis::Horizontal if !self.trace.uses(Buttons::DASH) => offsets.map(|it| it.x).collect(),
            Axis::Horizontal => offsets.flat_map(|it| [it.x, it.y]).collect(),
        })
    }

    fn judged(&self, tuning: Tuning) -> Candidate {
        let size = |errors: Vec<f64>| errors.iter().map(|it| it * it).sum::<f64>().sqrt();
        Candidate { error: self.errors(&tuning).map_or(f64::INFINITY, size), tuning }
    }

    fn solved(&self, tuning: &Tuning, traits: &[Trait], iterations: usize) -> Candidate {
        let smooth = traits.iter().filter(|it| it.is_smooth());
        let knobs: Vec<_> = smooth.map(|it| Knob::new(it.key, tuning)).collect();
        // The pull only steadies the keys that have no effect.
        let solver = Solver { anchor: tuning, pull: self.unit, step: 0.01, iterations };
        self.judged(solver.solve(tuning, &knobs, &|tuning| self.errors(tuning)))
    }

    /// The most error that is as good as `error`, beside the noise in a trace.
    fn as_good_as(&self, error: f64) -> f64 {
        1.05 * error + self.unit
    }

    /// An air jump is no small step from a high single jump, so each gets its own start.
    fn seeded(&self, tuning: &Tuning) -> Candidate {
        let (best, count) = (self.shaped(tuning), self.trace.most_presses());
        let counts = self.traits.iter().find(|it| it.key == "jump.count");
        let other = counts.filter(|_| count > 1 && count != tuning.jump.count);
        let other = other.map(|it| self.shaped(&it.with(tuning, &f64::from(count).into())));
        other.filter(|other| self.as_good_as(other.error) < best.error).unwrap_or(best)
    }

    /// The best of the tuning and the presets, each brought to the trace's size. The presets have
    /// between them most of the ways in which games shape a jump.
    fn shaped(&self, tuning: &Tuning) -> Candidate {
        let presets = Tuning::preset_names().filter_map(|name| Tuning::preset(name).ok());
        // Many games move the speed by a share of what is left on each frame.
        let mut easing = Tuning::parachute();
        easing.run.velocity_power = 1.0;
        let mut best = self.judged(tuning.clone());
        for shape in [tuning.clone()].into_iter().chain(presets).chain([easing]) {
            let factor = match self.axis {
                Axis::Vertical => {
                    let jumps = tuning.jump.count.min(self.trace.most_presses());
                    self.trace.highest() / f64::from(jumps).sqrt() / shape.jump.height
                }
                Axis::Horizontal => self.trace.fastest() / shape.run.speed,
            };
            let Some(mut shape) = shape.scaled(factor).ok().filter(|_| best.error > self.unit)
            else {
                continue;
            };
            // A button that the trace has is likely to do something.
            shape.abilities |= Tuning::agile().abilities;
            (shape.jump.count, shape.jump.time_to_apex) =
                (tuning.jump.count, tuning.jump.time_to_apex);
            let seed = self.traits.iter().fold(tuning.clone(), |all, it| it.copied(&all, &shape));
            let plainest = &self.traits[..self.traits.len().min(4)];
            let seed = self.scanned(self.judged(seed), plainest);
            let other = self.solved(&seed.tuning, &self.traits, 8);
            if self.as_good_as(other.error) < best.error {
                best = other;
            }
        }
        best
    }

    /// Tries far-off values of one key at a time, which a slope would not lead to.
    fn scanned(&self, mut best: Candidate, traits: &[Trait]) -> Candidate {
        for each in traits {
            for value in each.others(&best.tuning, self.trace.tick_rate()) {
                let other = self.judged(each.with(&best.tuning, &value));
                if other.error < 0.98 * best.error {
                    best = other;
                }
            }
        }
        best
    }

    /// Also tries each key far off with the others making up for it, until nothing more is gained.
    fn refined(&self, mut best: Candidate) -> Candidate {
        for _ in 0..6 {
            let before = best.error;
            best = self.solved(&self.scanned(best, &self.traits).tuning, &self.traits, 20);
            for each in &self.traits {
                let values = each.others(&best.tuning, self.trace.tick_rate());
                let path = self.path(&best.tuning);
                for value in values.iter().take(if each.is_smooth() { 2 } else { usize::MAX }) {
                    let other = each.with(&best.tuning, value);
                    if best.error > self.unit && self.path(&other) != path {
                        let other = self.solved(&other, &self.traits, 3);
                        best = if other.error < 0.98 * best.error { other } else { best };
                    }
                }
            }
            if self.as_good_as(best.error) > before {
                break;
            }
        }
        best
    }

    /// Puts back each key that the others can do without, and rounds those that are left.
    fn simplified(&self, mut best: Candidate) -> Candidate {
        let (start, least) = (self.fit.start.tuning(), best.error);
        let mut changed = self.traits.clone();
        // Some keys lose their effect only once another is back.
        for each in self.traits.iter().rev().cycle().take(2 * self.traits.len()) {
            let others: Vec<_> = changed.iter().copied().filter(|it| it.key != each.key).collect();
            // A fine point must earn more, or it is bent to make up for what Surefoot does differently.
            let allowed = match each.needs {
                "" => self.as_good_as(1.3 * least),
                _ => self.as_good_as(least).max(best.error + self.unit / 10.0),
            };
            if others.len() < changed.len() {
                let mut other = self.judged(each.copied(&best.tuning, start));
                if other.error > allowed {
                    other = self.solved(&other.tuning, &others, 6);
                }
                if other.error <= allowed {
                    (best, changed) = (other, others);
                }
            }
        }
        best = self.solved(&best.tuning, &changed, 20);
        let allowed = 1.02 * best.error + self.unit;
        while let Some(each) = changed.pop() {
            let knob = Knob::new(each.key, &best.tuning);
            let numbers = knob.round_numbers(knob.get(&best.tuning), self.fit.scale);
            let rounded = numbers
                .into_iter()
                .filter(|_| each.values.is_number())
                .map(|number| self.solved(&knob.with(&best.tuning, number), &changed, 2));
            best = { rounded }.find(|other| other.error <= allowed).unwrap_or(best);
        }
        best
    }

    /// Once the full jump is settled, the short ones get the one key that is theirs alone.
    fn with_short_jumps_fitted(mut self, tuning: Tuning) -> Tuning {
        self.weights.fill(1.0);
        self.traits.retain(|it| it.key == "jump.cut_speed");
        self.simplified(self.refined(self.judged(tuning))).tuning
    }

    /// The plain keys that could be much larger or smaller with no change to the path.
    fn untold(&self, tuning: &Tuning) -> Vec<(&'static str, &'static str)> {
        let path = self.path(tuning).unwrap_or_default();
        let is_same = |other: Vec<Vec2>| {
            other.iter().zip(&path).all(|(a, b)| (*a - *b).length() < 10.0 * self.unit)
        };
        let is_untold = |each: &Trait| {
            let values = each.others(tuning, self.trace.tick_rate());
            let mut same =
                values.iter().map(|it| self.path(&each.with(tuning, it)).is_some_and(is_same));
            if each.is_smooth() { same.take(2).any(|it| it) } else { same.all(|it| it) }
        };
        let all = Trait::all(self.axis, tuning).into_iter();
        let is_unused = |key| key == "jump.cut_speed" && !tuning.jump.variable_height;
        let plain = all.filter(|it| !it.needs.is_empty() && !is_unused(it.key));
        let plain = plain.filter(|it| self.fit.is_free(it.key));
        plain.filter(is_untold).map(|it| (it.key, it.needs)).collect()
    }
}
