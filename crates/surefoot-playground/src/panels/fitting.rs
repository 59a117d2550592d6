//! Fits the tuning to a gap or a step while its end is dragged.

use std::sync::Arc;

use eframe::egui::Context;
use surefoot::Tuning;
use surefoot_routes::fit::{self, Figure, Fit, Wish, WishFit};

use super::number::brief;
use super::scope::Scope;
use crate::background::Job;
use crate::session::{Action, Documents, Edit, OpenTuning};

/// One drag. It lasts until the last of its fits has come back.
pub struct Fitting {
    pub figure: Figure,
    /// In pixels.
    pub wanted: f64,
    pub is_held: bool,
    /// Every fit starts from the tuning before the drag, so dragging back undoes it.
    start: OpenTuning,
    /// What the latest fit to have begun is for.
    asked: Option<f64>,
    work: Option<Job<Result<WishFit, fit::Error>>>,
    /// The keys that any fit has changed.
    changed: Vec<&'static str>,
}

impl Fitting {
    pub fn new(figure: Figure, wanted: f64, documents: &Documents) -> Self {
        let (start, changed) = (documents.tuning.value().clone(), Vec::new());
        Self { figure, wanted, is_held: true, start, asked: None, work: None, changed }
    }

    /// Gives whether there is more to come.
    pub fn follow(&mut self, context: &Context, scope: &mut Scope) -> bool {
        // Another tuning or level has been opened meanwhile.
        if !Arc::ptr_eq(&self.start.preset, &scope.session.documents().tuning.value().preset) {
            return false;
        }
        match self.work.as_ref().and_then(Job::finished) {
            Some(Ok(fit)) => self.take(&fit, scope),
            Some(Err(cause)) => scope.act(Action::Complain(cause.to_string())),
            None if self.work.is_some() => return true,
            None => {}
        }
        self.work = (self.asked.replace(self.wanted) != self.asked).then(|| {
            let (start, wish, context) =
                (self.start.clone(), Wish::of(self.figure, self.wanted), context.clone());
            let work = move || {
                let fit = Fit::new(start.tuning(), start.controller.tick_rate())?;
                fit.with_scale(start.loaded.scale).to_wishes(&[wish])
            };
            Job::start(work, move || context.request_repaint())
        });
        self.is_held || self.work.is_some()
    }

    fn take(&mut self, fit: &WishFit, scope: &mut Scope) {
        let differing =
            || Tuning::keys().filter(|key| key.get(&fit.tuning) != key.get(self.start.tuning()));
        let said = differing().map(|key| {
            let value = brief(super::value::number(&key.get(&fit.tuning)));
            format!("{} is now {value} {}", key.name, key.unit.symbol()).trim_end().to_owned()
        });
        let mut news = Vec::from_iter(said).join(", ");
        if let Some(outcome) = fit.outcomes.first().filter(|it| !it.is_met) {
            news = format!("The nearest is {:.0} px. {news}", outcome.after);
        }
        self.changed.extend(differing().map(|key| key.name));
        self.changed.sort_unstable();
        self.changed.dedup();
        let keys = self.changed.iter().flat_map(|name| Tuning::key(name));
        scope.edit(Edit::Fit(keys.map(|key| (key.name, key.get(&fit.tuning))).collect()));
        scope.actions.extend((!news.is_empty()).then_some(Action::Tell(news)));
    }
}
