//! Least squares over a tuning's knobs, by `rmpfit`'s Levenberg-Marquardt with bounds.

use rmpfit::{MPConfig, MPFitter, MPMaxFev, MPPar, MPResult};
use surefoot::Tuning;

use super::knob::Knob;

/// The error of each figure, for a tuning that cannot be played.
const UNPLAYABLE: f64 = 1e6;

pub(super) struct Solver<'a> {
    /// The tuning to stay near, and the weight of that beside the errors.
    pub anchor: &'a Tuning,
    pub pull: f64,
    /// The share by which a knob is turned to find its effect.
    pub step: f64,
    pub iterations: usize,
}

impl Solver<'_> {
    /// Turns `knobs` until the squares of `errors` are least. `errors` gives equally many each time.
    pub fn solve(
        &self,
        from: &Tuning,
        knobs: &[Knob],
        errors: &dyn Fn(&Tuning) -> Option<Vec<f64>>,
    ) -> Tuning {
        let count = if knobs.is_empty() { None } else { errors(from).map(|errors| errors.len()) };
        let Some(count) = count else { return from.clone() };
        let position = |knob: &Knob, tuning| knob.position(knob.get(tuning));
        let mut positions: Vec<f64> = knobs.iter().map(|knob| position(knob, from)).collect();
        let limits = knobs.iter().map(|knob| {
            let [limit_low, limit_up] = knob.range().map(|end| knob.position(end));
            let (limited_low, limited_up, step) = (true, true, self.step);
            MPPar { limited_low, limited_up, limit_low, limit_up, step, ..MPPar::new() }
        });
        let mut problem = Problem {
            from,
            knobs,
            errors,
            count,
            pull: self.pull,
            anchors: knobs.iter().map(|knob| position(knob, self.anchor)).collect(),
            limits: limits.collect(),
            config: MPConfig {
                ftol: 1e-3,
                xtol: 1e-5,
                max_iter: self.iterations,
                max_fev: MPMaxFev::Limited(self.iterations * (knobs.len() + 4)),
                ..MPConfig::new()
            },
        };
        match problem.mpfit(&mut positions) {
            Ok(_) => problem.tuning_at(&positions),
            Err(_) => from.clone(),
        }
    }
}

struct Problem<'a> {
    from: &'a Tuning,
    knobs: &'a [Knob],
    errors: &'a dyn Fn(&Tuning) -> Option<Vec<f64>>,
    count: usize,
    pull: f64,
    anchors: Vec<f64>,
    limits: Vec<MPPar>,
    config: MPConfig,
}

impl Problem<'_> {
    fn tuning_at(&self, positions: &[f64]) -> Tuning {
        let mut tuning = self.from.clone();
        for (knob, &position) in self.knobs.iter().zip(positions) {
            // The way there and back would not give the very same number.
            if (position - knob.position(knob.get(self.from))).abs() > 1e-9 {
                knob.set(&mut tuning, knob.number_at(position));
            }
        }
        tuning
    }
}

impl MPFitter for Problem<'_> {
    fn eval(&mut self, positions: &[f64], deviates: &mut [f64]) -> MPResult<()> {
        let (errors, pulls) = deviates.split_at_mut(self.count);
        match (self.errors)(&self.tuning_at(positions)) {
            Some(found) => errors.copy_from_slice(&found),
            None => errors.fill(UNPLAYABLE),
        }
        for ((pull, position), anchor) in pulls.iter_mut().zip(positions).zip(&self.anchors) {
            *pull = self.pull * (position - anchor);
        }
        Ok(())
    }

    fn number_of_points(&self) -> usize {
        self.count + self.knobs.len()
    }

    fn config(&self) -> &MPConfig {
        &self.config
    }

    fn parameters(&self) -> &[MPPar] {
        &self.limits
    }
}
