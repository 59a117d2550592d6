//! Hears when a file on disk is saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use eframe::egui::Context;
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::session::Session;

/// The seconds for which an editor is left to finish writing.
const SETTLING: f64 = 0.1;

/// It watches folders and not files, since many editors save by renaming, and a file that is
/// missing may yet come.
pub struct Watcher {
    inner: notify::Result<RecommendedWatcher>,
    has_heard: Arc<AtomicBool>,
    folders: BTreeSet<PathBuf>,
    actions_seen: Option<u64>,
    due: Option<f64>,
}

impl Watcher {
    pub fn new(context: &Context) -> Self {
        let has_heard = Arc::new(AtomicBool::new(false));
        let (flag, context) = (has_heard.clone(), context.clone());
        let inner = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if !event.is_ok_and(|it| it.kind.is_access()) {
                flag.store(true, Ordering::Relaxed);
                context.request_repaint();
            }
        });
        Self { inner, has_heard, folders: BTreeSet::new(), actions_seen: None, due: None }
    }

    /// Watches the files that the session now depends on.
    pub fn follow(&mut self, session: &Session) {
        if self.actions_seen.replace(session.actions_done()) == self.actions_seen {
            return;
        }
        let Ok(inner) = &mut self.inner else { return };
        let parents: BTreeSet<_> = session.watched().filter_map(Path::parent).collect();
        let nearest = |folder: &Path| {
            Path::new(".").join(folder).ancestors().find_map(|it| it.canonicalize().ok())
        };
        let folders: BTreeSet<_> = parents.into_iter().filter_map(nearest).collect();
        // One that cannot be watched is still looked at whenever the window gets the focus.
        self.folders.difference(&folders).for_each(|it| drop(inner.unwatch(it)));
        for folder in folders.difference(&self.folders) {
            inner.watch(folder, RecursiveMode::NonRecursive).ok();
        }
        self.folders = folders;
    }

    /// Whether it is time to look at the files.
    pub fn is_due(&mut self, context: &Context) -> bool {
        let now = context.input(|input| input.time);
        if self.has_heard.swap(false, Ordering::Relaxed) {
            self.due.get_or_insert(now + SETTLING);
        }
        self.due.inspect(|due| context.request_repaint_after_secs((due - now).max(0.0) as f32));
        self.due.take_if(|due| *due <= now).is_some()
    }
}
