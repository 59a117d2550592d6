//! Named sets of movement values.

use super::{Tuning, Value, check_tags};
use crate::Error;

/// Overrides a few tuning keys in some situations: on ice, under water, in one state, or when the
/// game says so.
///
/// Only one set is active at a time. A set that the game has
/// [chosen](crate::Controller::choose_movement_set) comes first; otherwise it is the last set whose
/// conditions all hold. A set with no conditions is never active by itself: the game can choose it,
/// or another set can copy it.
///
/// A jump uses the set that was active just before take-off, so a surface can have its own
/// `jump.height`.
///
/// ```
/// use surefoot::tuning::{MovementSet, Tuning};
///
/// let mut tuning = Tuning::plain();
/// tuning.sets.push(MovementSet::new("mud").on_surface("mud").with("run.speed", 40));
/// tuning.validate()?;
/// assert_eq!(tuning.with_set("mud")?.run.speed, 40.0);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MovementSet {
    /// What the game and animation rows call it.
    pub name: String,
    /// Another set whose values this one starts from.
    pub copy: Option<String>,
    /// The keys that it overrides. Keys in `body`, `controls` and `units` cannot be overridden.
    pub values: Vec<(String, Value)>,
    /// If any are given, it applies only in these states.
    pub states: Vec<String>,
    /// If any are given, it applies only while standing on or holding a surface with one of these tags.
    pub surfaces: Vec<String>,
    /// If given, it applies only on the ground, or only off it.
    pub grounded: Option<bool>,
    /// If given, it applies only in water, or only out of it.
    pub in_water: Option<bool>,
}

impl MovementSet {
    /// The most sets that a tuning may have.
    pub const MAX_COUNT: usize = 64;

    /// A set that changes nothing yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Changes one more key.
    #[must_use]
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.values.push((key.to_owned(), value.into()));
        self
    }

    /// Sets [`Self::copy`].
    #[must_use]
    pub fn copying(self, other: &str) -> Self {
        Self { copy: Some(other.to_owned()), ..self }
    }

    /// Adds to [`Self::states`].
    #[must_use]
    pub fn in_state(mut self, state: &str) -> Self {
        self.states.push(state.to_owned());
        self
    }

    /// Adds to [`Self::surfaces`].
    #[must_use]
    pub fn on_surface(mut self, tag: &str) -> Self {
        self.surfaces.push(tag.to_owned());
        self
    }

    /// Sets [`Self::grounded`].
    #[must_use]
    pub fn when_grounded(self, grounded: bool) -> Self {
        Self { grounded: Some(grounded), ..self }
    }

    /// Sets [`Self::in_water`].
    #[must_use]
    pub fn when_in_water(self, in_water: bool) -> Self {
        Self { in_water: Some(in_water), ..self }
    }

    pub(crate) fn has_conditions(&self) -> bool {
        !self.states.is_empty()
            || !self.surfaces.is_empty()
            || self.grounded.is_some()
            || self.in_water.is_some()
    }
}

impl Tuning {
    /// The tuning as it is while the set `name` applies, with no sets of its own.
    ///
    /// # Errors
    ///
    /// If there is no such set, or it or one that it copies is not valid.
    pub fn with_set(&self, name: &str) -> Result<Self, Error> {
        let mut lineage = vec![self.find_set(name)?];
        while let Some(parent) = lineage.last().and_then(|set| set.copy.as_deref()) {
            if lineage.len() > self.sets.len() {
                return Err(Error::invalid(
                    format!("sets.{name}"),
                    "copies itself, directly or through other sets",
                ));
            }
            lineage.push(self.find_set(parent)?);
        }
        let mut tuning = Self { sets: Vec::new(), ..self.clone() };
        for set in lineage.iter().rev() {
            for (key, value) in &set.values {
                if ["body.", "controls.", "units."].iter().any(|group| key.starts_with(group)) {
                    return Err(Error::invalid(
                        format!("sets.{}.{key}", set.name),
                        "cannot differ between sets: move it out of the set",
                    ));
                }
                tuning.set(key, value.clone()).map_err(|error| in_set(&set.name, error))?;
            }
        }
        tuning.check_together().map_err(|error| in_set(name, error))?;
        Ok(tuning)
    }

    fn find_set(&self, name: &str) -> Result<&MovementSet, Error> {
        let found = self.sets.iter().find(|set| set.name == name);
        found.ok_or_else(|| {
            Error::unknown("movement set", name, self.sets.iter().map(|set| set.name.as_str()))
        })
    }

    pub(super) fn check_sets(&self) -> Result<(), Error> {
        if self.sets.len() > MovementSet::MAX_COUNT {
            return Err(Error::invalid(
                "sets",
                format!("may number at most {}", MovementSet::MAX_COUNT),
            ));
        }
        for (index, set) in self.sets.iter().enumerate() {
            if self.sets[..index].iter().any(|other| other.name == set.name) {
                return Err(Error::invalid(
                    format!("sets.{}", set.name),
                    "is there twice: rename one",
                ));
            }
            check_tags(&format!("sets.{}.surfaces", set.name), &set.surfaces)?;
            self.with_set(&set.name)?;
        }
        Ok(())
    }
}

fn in_set(name: &str, error: Error) -> Error {
    match error {
        Error::Invalid { what, problem } => Error::invalid(format!("sets.{name}.{what}"), problem),
        Error::Unknown { kind, name: key, hint } => {
            Error::Unknown { kind, name: format!("sets.{name}.{key}"), hint }
        }
    }
}
