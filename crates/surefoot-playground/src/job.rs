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

/// Calls `step` on a thread until it gives `false`.
#[cfg(not(target_arch = "wasm32"))]
pub fn keep_doing(mut step: impl FnMut() -> bool + Send + 'static) {
    std::thread::spawn(move || while step() {});
}

/// Calls `step` between frames until it gives `false`. Each call must be brief.
#[cfg(target_arch = "wasm32")]
pub fn keep_doing(mut step: impl FnMut() -> bool + Send + 'static) {
    const HALF_A_FRAME: std::time::Duration = std::time::Duration::from_millis(8);
    wasm_bindgen_futures::spawn_local(async move {
        loop {
            crate::web::sleep(0).await;
            let began = web_time::Instant::now();
            while began.elapsed() < HALF_A_FRAME {
                if !step() {
                    return;
                }
            }
        }
    });
}
