//! Work that a frame does not wait for.

use std::sync::mpsc::{Receiver, channel};

/// A value that is on its way.
pub struct Job<T>(Receiver<T>);

impl<T: Send + 'static> Job<T> {
    /// Does `work` in the background, and then calls `wake`.
    pub fn start(
        work: impl FnOnce() -> T + Send + 'static,
        wake: impl FnOnce() + Send + 'static,
    ) -> Self {
        let ((sender, receiver), mut task) = (channel(), Some((work, wake)));
        keep_doing(move || {
            if let Some((work, wake)) = task.take() {
                sender.send(work()).ok();
                wake();
            }
            false
        });
        Self(receiver)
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
    use web_time::{Duration, Instant};
    const HALF_A_FRAME: Duration = Duration::from_millis(8);
    const LONGEST_TURN: Duration = Duration::from_millis(250);
    wasm_bindgen_futures::spawn_local(async move {
        loop {
            let yielded = Instant::now();
            sleep(0).await;
            // It takes as long a turn as the page did, or slow frames would starve it.
            let (turn, began) =
                (yielded.elapsed().clamp(HALF_A_FRAME, LONGEST_TURN), Instant::now());
            while began.elapsed() < turn {
                if !step() {
                    return;
                }
            }
        }
    });
}

/// Lets the browser get on with the page.
#[cfg(target_arch = "wasm32")]
pub async fn sleep(milliseconds: i32) {
    let timer = js_sys::Promise::new(&mut |wake, _| {
        if let Some(window) = web_sys::window() {
            window.set_timeout_with_callback_and_timeout_and_arguments_0(&wake, milliseconds).ok();
        }
    });
    wasm_bindgen_futures::JsFuture::from(timer).await.ok();
}
