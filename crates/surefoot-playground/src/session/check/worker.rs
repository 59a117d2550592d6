//! Runs an audit in the background, a slice at a time.

use std::sync::{Arc, Mutex, Weak};

use surefoot::Controller;
use surefoot_routes::Audit;

use super::results::Results;
use crate::background;
use crate::session::documents::OpenLevel;

/// The ticks between chances to stop, or on a page to draw a frame.
const SLICE: u64 = 500;
/// The slices between reports, which copy all that has been found.
const SLICES_A_REPORT: u32 = 200;

/// What the window and the worker leave for each other.
pub struct Mailbox {
    pub(crate) results: Option<Results>,
    pub(crate) progress: (&'static str, u64),
    pub(crate) must_stop: bool,
}

pub struct Worker {
    audit: Audit,
    level: Arc<OpenLevel>,
    controller: Arc<Controller>,
    slices: u32,
    mailbox: Weak<Mutex<Mailbox>>,
}

impl Worker {
    /// It works until the audit is over or the mailbox is dropped.
    pub(crate) fn start(
        audit: Audit,
        level: Arc<OpenLevel>,
        controller: Arc<Controller>,
    ) -> Arc<Mutex<Mailbox>> {
        let mailbox = Mailbox { results: None, progress: ("routes", 0), must_stop: false };
        let mailbox = Arc::new(Mutex::new(mailbox));
        let mut worker =
            Self { audit, level, controller, slices: 0, mailbox: Arc::downgrade(&mailbox) };
        background::keep_doing(move || worker.do_slice().unwrap_or(false));
        mailbox
    }

    /// Gives whether there is more to do, or `None` if there is nobody to tell.
    fn do_slice(&mut self) -> Option<bool> {
        let shared = self.mailbox.upgrade()?;
        if shared.lock().ok()?.must_stop {
            self.audit.stop();
        }
        let is_over = self.audit.advance(SLICE);
        let task = self.audit.tasks().iter().find(|task| !task.is_done());
        let progress = task.map(|task| (task.name(), task.ticks()));
        self.slices += 1;
        let is_due = is_over || self.slices.is_multiple_of(SLICES_A_REPORT);
        let review = is_due.then(|| self.audit.review()).flatten();
        let results = review.map(|review| Results::new(review, &self.level, &self.controller));
        let mut mailbox = shared.lock().ok()?;
        mailbox.progress = progress.unwrap_or(mailbox.progress);
        mailbox.results = results.or(mailbox.results.take());
        Some(!is_over)
    }
}
