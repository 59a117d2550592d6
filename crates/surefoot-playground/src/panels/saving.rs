//! Saving the tuning.

use std::path::{Path, PathBuf};

use eframe::egui::{Align, Label, Layout, RichText, Ui};
use surefoot_files::tuning::Format;

use super::leaving::Leaving;
use super::style::DIM;
use crate::Playground;
use crate::app::Topic;
use crate::draw::theme::{RED, lighter};
use crate::picker::FileType;
use crate::store::IN_BROWSER;

const TUNINGS: FileType = FileType { name: "Tunings", extensions: &["toml"] };

impl Playground {
    /// The tuning's file, if it is one that can be written.
    fn own_tuning_file(&self) -> Option<PathBuf> {
        self.options.tuning.file.clone().filter(|_| self.feel.loaded.format == Format::Toml)
    }

    pub(super) fn show_saving(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let help = "Ctrl+S. Writes what differs from the preset, and keeps the file's comments";
            if ui.button("Save").on_hover_text(help).clicked() {
                self.save_tuning();
            }
            if !IN_BROWSER && ui.button("Save as…").on_hover_text("Ctrl+Shift+S").clicked() {
                self.save_tuning_as();
            }
            let file = self.own_tuning_file();
            let name = if file.is_some() { self.tuning_name() } else { "no file yet".to_owned() };
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let label = ui.add(Label::new(RichText::new(name).color(DIM)).truncate());
                file.map(|file| label.on_hover_text(file.display().to_string()));
            });
        });
        if let Some(reason) = &self.panels.tuning.refused {
            ui.colored_label(lighter(RED, 0.45), reason);
        }
    }

    pub(super) fn save_tuning(&mut self) {
        match self.own_tuning_file() {
            Some(path) => self.write_tuning(&path),
            None => self.save_tuning_as(),
        }
    }

    pub(super) fn save_tuning_as(&mut self) {
        let beside = self.options.tuning.file.as_ref().map(|file| file.with_extension("toml"));
        self.pick_to_save(TUNINGS, beside.unwrap_or("tuning.toml".into()), Self::write_tuning);
    }

    fn write_tuning(&mut self, path: &Path) {
        let saved = self.feel.save(path, self.own_tuning_file().as_deref());
        self.panels.tuning.refused = saved.as_ref().err().map(ToString::to_string);
        if saved.is_err() {
            return;
        }
        // The file now holds the preset's name and the overrides.
        let tuning = &mut self.options.tuning;
        (tuning.file, tuning.preset, tuning.overrides) = (Some(path.to_owned()), None, Vec::new());
        if let Some(Leaving::Open(next)) = &mut self.panels.leaving
            && next.tuning != Default::default()
        {
            next.tuning = tuning.clone();
        }
        self.watch_anew(Topic::Tuning);
    }
}
