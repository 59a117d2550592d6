//! The operating system's file dialog.

use std::pin::Pin;
use std::time::{Duration, Instant};

use eframe::egui::Context;
use rfd::{AsyncFileDialog, FileHandle};

use super::{Answer, Question};
use crate::job::Job;

/// `rfd` gives the same answer for "cancelled" as for "this desktop has no dialog", but nobody
/// cancels this fast.
const TOO_SOON: Duration = Duration::from_millis(500);

pub fn ask(context: &Context, question: &Question) -> Job<Answer> {
    let mut dialog = AsyncFileDialog::new()
        .set_title(question.title())
        .set_directory(&question.folder)
        .add_filter(question.file_type.name, question.file_type.extensions);
    // A file is opened by what it holds, whatever its name. macOS has no choice of filters.
    if question.save_as.is_none() && !cfg!(target_os = "macos") {
        dialog = dialog.add_filter("All files", &["*"]);
    }
    // macOS wants the dialog made on this thread. Waiting for it can be done on any.
    let chosen: Pin<Box<dyn Future<Output = Option<Vec<FileHandle>>> + Send>> =
        match &question.save_as {
            Some(name) => {
                let file = dialog.set_file_name(name).save_file();
                Box::pin(async { file.await.map(|file| vec![file]) })
            }
            None => Box::pin(dialog.pick_files()),
        };
    let asked = Instant::now();
    Job::start(context, move || match pollster::block_on(chosen) {
        Some(files) => Answer::Chosen(files.iter().map(|file| file.path().to_owned()).collect()),
        None if asked.elapsed() < TOO_SOON => Answer::Unavailable,
        None => Answer::Cancelled,
    })
}
