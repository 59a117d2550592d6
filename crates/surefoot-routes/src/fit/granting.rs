//! Meets wishes with the least change, in round numbers.

use surefoot::{Abilities, Tuning};

use super::knob::Knob;
use super::solver::Solver;
use super::{Error, Figure, Fit, Wish};
use crate::measure::{self, Aim};
use crate::{Extra, Reach};

/// The largest figure that can be wished for, and what one with no limit counts as.
const LARGEST: f64 = 1e6;

/// The answer to [`Fit::to_wishes`]. The [module](super) has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WishFit {
    /// It meets the wishes, or else is the nearest that was found.
    pub tuning: Tuning,
    /// One for each wish, in their order.
    pub outcomes: Vec<Outcome>,
    /// The keys that it was free to change.
    pub keys: Vec<&'static str>,
}

impl WishFit {
    /// Whether every wish is met.
    pub fn is_met(&self) -> bool {
        self.outcomes.iter().all(|outcome| outcome.is_met)
    }
}

/// What became of one wish. The [module](super) has an example.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The figure of the starting tuning.
    pub before: f64,
    /// The figure of the fitted one.
    pub after: f64,
    /// Whether that is what was wished for.
    pub is_met: bool,
}

impl Fit {
    /// Changes the keys that the figures most plainly depend on, by the smallest ratios that meet
    /// the wishes. Further keys change only if those cannot do it.
    ///
    /// # Errors
    ///
    /// If a wish is out of range, or names a move that is off. Wishes that cannot be met are no
    /// error: see [`WishFit::is_met`].
    pub fn to_wishes(&self, wishes: &[Wish]) -> Result<WishFit, Error> {
        let start = self.start.tuning();
        let goals = wishes.iter().map(|wish| Goal::new(wish, start, self.start.tick_rate()));
        let task = Task { fit: self, goals: goals.collect::<Result<_, _>>()? };
        let before = task.figures(start)?;
        let (mut knobs, mut tuning) = (self.knobs_for(wishes, false), start.clone());
        let mut switches = Vec::new();
        if task.miss(start) > 0.0 {
            if wishes.iter().any(|it| it.figure == Figure::TapHeight) && self.is_free(VARIABLE) {
                tuning.jump.variable_height = true;
                switches.push(VARIABLE);
            }
            tuning = task.approach(&tuning, &knobs);
        }
        let miss = task.miss(&tuning);
        if miss > 0.0 {
            let more = self.knobs_for(wishes, true);
            let other = task.approach(&tuning, &more);
            if task.miss(&other) < 0.9 * miss {
                (knobs, tuning) = (more, other);
            }
        }
        let mut tuning = task.rounded(tuning, knobs.clone());
        let mut keys: Vec<_> = knobs.iter().map(|knob| knob.name()).chain(switches).collect();
        if !wishes.iter().any(|wish| wish.extras.contains(&Extra::Sprint)) {
            keys.extend(self.keep_sprint_ahead(&mut tuning));
        }
        let figures = before.into_iter().zip(task.figures(&tuning)?).zip(&task.goals);
        let outcomes = figures.map(|((before, after), goal)| Outcome {
            before,
            after,
            is_met: goal.holds(after),
        });
        Ok(WishFit { tuning, outcomes: outcomes.collect(), keys })
    }

    fn knobs_for(&self, wishes: &[Wish], further: bool) -> Vec<Knob> {
        let start = self.start.tuning();
        let mut names: Vec<_> = wishes.iter().flat_map(|it| keys_of(it, start, further)).collect();
        names.sort_unstable();
        names.dedup();
        let free = names.into_iter().filter(|name| self.is_free(name));
        // A limit of 0 is none, and a small one is no small change from that.
        let is_off = |knob: &Knob| knob.name().contains("max_") && knob.get(start) == 0.0;
        free.map(|name| Knob::new(name, start)).filter(|knob| !is_off(knob)).collect()
    }

    /// A run that has overtaken the sprint takes it along. Gives the key, if it changed.
    pub(super) fn keep_sprint_ahead(&self, tuning: &mut Tuning) -> Option<&'static str> {
        let (before, knob) = (&self.start.tuning().run, Knob::new("run.sprint_speed", tuning));
        let was_ahead = before.speed > 0.0 && before.sprint_speed > before.speed;
        let is_behind = tuning.run.sprint_speed <= tuning.run.speed;
        let matters = tuning.abilities.contains(Abilities::SPRINT) && self.is_free(knob.name());
        (was_ahead && is_behind && matters).then(|| {
            let speed = tuning.run.speed * before.sprint_speed / before.speed;
            knob.set(
                tuning,
                knob.round_numbers(speed, self.scale).first().copied().unwrap_or(speed),
            );
            knob.name()
        })
    }
}

const VARIABLE: &str = "jump.variable_height";

/// The keys that a designer would reach for first, or with `further` all that have an effect.
fn keys_of(wish: &Wish, tuning: &Tuning, further: bool) -> Vec<&'static str> {
    let gravity = Knob::gravity_key(tuning);
    let sprints = wish.extras.contains(&Extra::Sprint);
    let speed = if sprints { "run.sprint_speed" } else { "run.speed" };
    let falling = ["jump.height", "air.fall_gravity", "air.max_fall_speed"];
    let (first, second): (&[&str], &[&str]) = match wish.figure {
        Figure::JumpHeight | Figure::MaxLedge => (&["jump.height"], &["air.max_rise_speed"]),
        Figure::AirTime => (&[gravity], &falling),
        Figure::JumpDistance | Figure::MaxGap => (
            &[speed, gravity],
            &[falling[0], falling[1], falling[2], "air.speed_factor", "air.max_speed"],
        ),
        Figure::TapHeight => {
            (&["jump.cut_speed", "jump.reducer"], &["jump.min_time", "jump.hold_time", gravity])
        }
        Figure::TopSpeed => (&[speed], &["run.max_speed"]),
        Figure::TimeToTopSpeed => (&["run.acceleration_time"], &[]),
        Figure::DistanceToTopSpeed => (&["run.acceleration_time"], &[speed]),
        Figure::TimeToStop => (&["run.deceleration_time"], &["run.friction"]),
        Figure::DistanceToStop => (&["run.deceleration_time"], &["run.friction", speed]),
    };
    let is_upward = matches!(wish.figure, Figure::JumpHeight | Figure::MaxLedge);
    let of_extra = |extra: &Extra| -> &[&str] {
        match (extra, is_upward) {
            (Extra::Dash, _) => &["dash.speed"],
            (Extra::Sprint, false) if first.contains(&speed) && first.len() > 1 => {
                &["run.sprint_speed"]
            }
            (Extra::SpinDash, false) => &["roll.spin_speed"],
            (Extra::Glide, false) => &["glide.gravity", "glide.max_fall_speed"],
            (Extra::WallClimb, true) => &["wall.stamina"],
            (Extra::WallJump, true) => &["wall_jump.velocity"],
            _ => &[],
        }
    };
    // A wish for a move leaves the plain jump alone, if the move has keys of its own.
    let mut keys: Vec<&str> = wish.extras.iter().flat_map(of_extra).copied().collect();
    if further || keys.is_empty() {
        keys.extend(first);
    }
    if further {
        keys.extend(second);
        keys.extend((wish.figure == Figure::MaxGap).then_some("jump.coyote_time"));
    }
    keys
}

/// A wish, as the figures that meet it.
struct Goal {
    figure: Figure,
    extras: Vec<Extra>,
    low: f64,
    high: f64,
    /// The width of the band around one value.
    tolerance: f64,
}

impl Goal {
    fn new(wish: &Wish, tuning: &Tuning, tick_rate: u32) -> Result<Self, Error> {
        let (&Wish { figure, least, below, .. }, name) = (wish, wish.name());
        let refuse = |problem: String| Err(Error::Wish(format!("{name}: {problem}")));
        if !(0.0..LARGEST).contains(&least) {
            return refuse(format!("it must be from 0 to {LARGEST}, but is {least}"));
        }
        if below.is_some_and(|end| end.is_nan() || end <= least) {
            return refuse("a range must end above its start".into());
        }
        for extra in &wish.extras {
            if !figure.goes_with(*extra) || !Extra::ALL.contains(extra) {
                return refuse(format!("{} is not measured with {}", figure.name(), extra.name()));
            }
            if !extra.is_on(tuning) {
                return refuse(format!("{} is off in this tuning: switch it on", extra.name()));
            }
        }
        let tolerance = match figure.is_time() {
            true => 1.0 / f64::from(tick_rate),
            false => (0.002 * least).max(0.5),
        };
        let (low, high) = match (below, figure) {
            (Some(end), _) => (least, end - (tolerance / 2.0).min((end - least) / 2.0)),
            (_, Figure::MaxGap | Figure::MaxLedge) => (least, least + tolerance),
            _ if figure.is_time() => (least - tolerance / 2.0, least + tolerance / 2.0),
            _ => (least - tolerance, least + tolerance),
        };
        let extras = Extra::ALL.into_iter().filter(|extra| wish.extras.contains(extra)).collect();
        Ok(Self { figure, extras, low, high, tolerance })
    }

    fn holds(&self, figure: f64) -> bool {
        (self.low - 1e-9..=self.high + 1e-9).contains(&figure)
    }

    fn is_narrow(&self) -> bool {
        self.high - self.low < 2.01 * self.tolerance
    }

    /// The nearest figure that is well inside.
    fn target(&self, figure: f64) -> f64 {
        if self.is_narrow() {
            self.low.midpoint(self.high)
        } else {
            figure.min(self.high - self.tolerance / 2.0).max(self.low + self.tolerance / 2.0)
        }
    }

    /// As a ratio, in which a figure is nearly linear in the knobs' positions.
    fn error(&self, figure: f64, target: f64) -> f64 {
        let offset = 4.0 * self.tolerance;
        libm::log((figure.clamp(0.0, LARGEST) + offset) / (target.min(LARGEST) + offset))
    }

    fn aim(&self) -> Option<Aim> {
        match self.figure {
            Figure::JumpHeight | Figure::MaxLedge => Some(Aim::Height),
            Figure::JumpDistance | Figure::AirTime => Some(Aim::Distance),
            Figure::MaxGap => Some(Aim::Gap),
            _ => None,
        }
    }
}

struct Task<'a> {
    fit: &'a Fit,
    goals: Vec<Goal>,
}

impl Task<'_> {
    /// Plays only what the wishes ask about, exactly as `measure` does.
    fn figures(&self, tuning: &Tuning) -> Result<Vec<f64>, surefoot::Error> {
        let whole = self.fit.controller(tuning, self.fit.start.tick_rate())?;
        let figure = |goal: &Goal| {
            let reach = |read: fn(&Reach) -> f64| {
                let all = measure::reaches(&whole, &goal.extras, goal.aim().as_slice())?;
                Ok(all.last().map_or(0.0, read))
            };
            let pace = || measure::pace(&whole, !goal.extras.is_empty());
            match goal.figure {
                Figure::JumpHeight => reach(|it| it.height),
                Figure::JumpDistance => reach(|it| it.distance),
                Figure::AirTime => reach(|it| it.air_time),
                Figure::MaxGap => reach(|it| it.max_gap),
                Figure::MaxLedge => reach(|it| it.max_ledge),
                Figure::TapHeight => measure::tap_height(&whole),
                Figure::TopSpeed => Ok(pace()?.top_speed),
                Figure::TimeToTopSpeed => Ok(pace()?.time_to_top_speed),
                Figure::DistanceToTopSpeed => Ok(pace()?.distance_to_top_speed),
                Figure::TimeToStop => Ok(pace()?.time_to_stop),
                Figure::DistanceToStop => Ok(pace()?.distance_to_stop),
            }
        };
        self.goals.iter().map(figure).collect()
    }

    /// How far the figures are outside the wishes: 0 if all are met.
    fn miss(&self, tuning: &Tuning) -> f64 {
        let Ok(figures) = self.figures(tuning) else { return f64::INFINITY };
        let unmet = self.goals.iter().zip(figures).filter(|(goal, figure)| !goal.holds(*figure));
        let errors = unmet.map(|(goal, it)| goal.error(it, it.clamp(goal.low, goal.high)));
        errors.map(|error| error * error + 1e-12).sum::<f64>().sqrt()
    }

    /// Figures move in whole ticks, so a short step may see no slope and a long one a wrong one.
    fn approach(&self, from: &Tuning, knobs: &[Knob]) -> Tuning {
        let mut best = (self.miss(from), from.clone());
        for step in [0.08, 0.4, 0.02, 1.5] {
            if best.0 > 0.0 {
                let found = self.nudged(self.solve(&best.1, knobs, step), knobs);
                best = if found.0 < best.0 { found } else { best };
            }
        }
        best.1
    }

    /// A range counts only once the figure has left it, and then its nearer end is aimed at.
    fn solve(&self, from: &Tuning, knobs: &[Knob], step: f64) -> Tuning {
        let solver = Solver { anchor: self.fit.start.tuning(), pull: 0.004, step, iterations: 10 };
        let (mut tuning, mut targets) = (from.clone(), vec![None; self.goals.len()]);
        while let Ok(figures) = self.figures(&tuning) {
            let known = targets.clone();
            for ((target, goal), figure) in targets.iter_mut().zip(&self.goals).zip(figures) {
                let is_active = goal.is_narrow() || !goal.holds(figure);
                *target = target.or(is_active.then(|| goal.target(figure)));
            }
            if targets == known {
                break;
            }
            tuning = solver.solve(&tuning, knobs, &|tuning| {
                let all = self.goals.iter().zip(self.figures(tuning).ok()?).zip(&targets);
                Some(all.filter_map(|((goal, it), to)| Some(goal.error(it, (*to)?))).collect())
            });
        }
        tuning
    }

    /// Closes a last small miss by turning one knob at a time. Gives the miss too.
    fn nudged(&self, tuning: Tuning, knobs: &[Knob]) -> (f64, Tuning) {
        let mut best = (self.miss(&tuning), tuning);
        for step in [0.002, 0.005, 0.012, 0.03, 0.008, 0.003, 0.001] {
            for (knob, step) in knobs.iter().flat_map(|knob| [(knob, step), (knob, -step)]) {
                if best.0 > 0.0 && best.0 < 0.1 {
                    let position = knob.position(knob.get(&best.1)) + step;
                    let other = knob.with(&best.1, knob.number_at(position));
                    let miss = self.miss(&other);
                    best = if miss < best.0 { (miss, other) } else { best };
                }
            }
        }
        best
    }

    /// Gives each knob in turn the roundest number that the remaining ones can make up for.
    fn rounded(&self, mut tuning: Tuning, mut knobs: Vec<Knob>) -> Tuning {
        let start = self.fit.start.tuning();
        let moved = |knob: &Knob, tuning: &Tuning| {
            (knob.position(knob.get(tuning)) - knob.position(knob.get(start))).abs()
        };
        knobs.sort_by(|a, b| moved(b, &tuning).total_cmp(&moved(a, &tuning)));
        let allowed = 1.02 * self.miss(&tuning);
        while let Some(knob) = knobs.pop() {
            let number = knob.get(&tuning);
            let unchanged = (moved(&knob, &tuning) < 0.02).then(|| knob.get(start));
            let round = knob.round_numbers(number, self.fit.scale);
            let works = |number: f64| {
                let other = knob.with(&tuning, number);
                if self.miss(&other) <= allowed {
                    return Some(other);
                }
                let other = self.solve(&other, &knobs, 0.08);
                (!knobs.is_empty() && self.miss(&other) <= allowed).then_some(other)
            };
            tuning = unchanged.into_iter().chain(round).find_map(works).unwrap_or(tuning);
        }
        tuning
    }
}
