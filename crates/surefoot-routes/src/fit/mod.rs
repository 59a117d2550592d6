//! Solves for a tuning. Give it either target figures, such as "clears a gap of five tiles but not
//! six" (each is a [`Wish`]), or a log of positions and buttons from another game (a trace).
//!
//! ```
//! use surefoot::Tuning;
//! use surefoot_routes::fit::{Figure, Fit, Wish};
//!
//! let wishes = [Wish::within(Figure::MaxGap, 80.0..96.0), Wish::of(Figure::MaxLedge, 64.0)];
//! let fitted = Fit::new(&Tuning::agile(), 60)?.pin("run.speed")?.to_wishes(&wishes)?;
//! assert!(fitted.is_met());
//! assert_eq!(fitted.tuning.jump.height.floor(), 64.0);
//! # Ok::<(), surefoot_routes::fit::Error>(())
//! ```

mod granting;
mod imitating;
mod knob;
mod solver;
mod trace;
mod traits;
mod wish;

use surefoot::{Controller, Tuning};

pub use granting::{Outcome, WishFit};
pub use imitating::{Playback, TraceFit};
pub use wish::{Figure, Wish};

/// Why a fit could not be started. The [module](self) has an example.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The tuning, the tick rate or a key's name is not valid.
    #[error(transparent)]
    Tuning(#[from] surefoot::Error),
    /// A wish makes no sense.
    #[error("{0}")]
    Wish(String),
    /// A trace cannot be fitted to.
    #[error("{0}")]
    Trace(String),
}

/// A tuning to start from, and the keys that must stay. The [module](self) has an example.
#[derive(Clone, Debug)]
pub struct Fit {
    /// It holds the tuning and the tick rate.
    start: Controller,
    pinned: Vec<&'static str>,
    scale: f64,
}

impl Fit {
    /// Starts from `tuning`, as it is played at `tick_rate`.
    ///
    /// # Errors
    ///
    /// As [`Controller::new`].
    pub fn new(tuning: &Tuning, tick_rate: u32) -> Result<Self, Error> {
        Ok(Self { start: Controller::new(tuning, tick_rate)?, pinned: Vec::new(), scale: 1.0 })
    }

    /// Keeps a key such as `run.speed`, or a whole group such as `air`, as it is.
    ///
    /// # Errors
    ///
    /// If there is no such key or group. The error suggests the nearest key.
    pub fn pin(mut self, name: &str) -> Result<Self, Error> {
        if Tuning::groups().any(|(group, _)| group == name) {
            let names = Tuning::keys().map(|key| key.name);
            self.pinned.extend(names.filter(|key| key.split('.').next() == Some(name)));
        } else {
            self.pinned.push(Tuning::key(name)?.name);
        }
        Ok(self)
    }

    /// Says what the tuning's lengths have been multiplied by, so that the fitted values are round
    /// in its file. A scale that [`Tuning::scaled`] would refuse is ignored.
    #[must_use]
    pub fn with_scale(self, scale: f64) -> Self {
        Self { scale: if (0.001..=1000.0).contains(&scale) { scale } else { self.scale }, ..self }
    }

    fn is_free(&self, key: &str) -> bool {
        !self.pinned.contains(&key)
    }

    fn controller(&self, tuning: &Tuning, tick_rate: u32) -> Result<Controller, surefoot::Error> {
        Controller::with_machine(tuning, tick_rate, self.start.machine().clone())
    }
}
