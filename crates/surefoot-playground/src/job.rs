//! Work that the window does not wait for.

use std::sync::mpsc::{Receiver, channel};

use eframe::egui::Context;

use crate::store::IN_BROWSER;

/// A value that is on its way.
pub struct Job<T>(Receiver<T>);

impl<T: Send + 'static> Job<T> {
    /// Does `work` on a thread, and asks for a frame when it is done. A page has no threads, so
    /// there it is done at once.
    pub fn start(context: &Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (job, finish) = Self::awaited(context);
        if IN_BROWSER {
            finish(work());
        } else {
            std::thread::spawn(|| finish(work()));
        }
        job
    }

    /// A job that somebody else does, and what they call with its value.
    pub fn awaited(context: &Context) -> (Self, impl FnOnce(T) + Send + use<T>) {
        let ((sender, receiver), context) = (channel(), context.clone());
        (Self(receiver), move |value| {
            sender.send(value).ok();
            context.request_repaint();
        })
    }

    /// Gives the value once.
    pub fn finished(&self) -> Option<T> {
        self.0.try_recv().ok()
    }
}
