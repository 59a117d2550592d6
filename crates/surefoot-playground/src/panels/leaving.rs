//! Asks before unsaved changes to the tuning or the animation rows are lost.

use std::path::PathBuf;

use eframe::egui::{Context, Id, Modal, ViewportCommand};

use crate::{Options, Playground};

/// What the user is about to do.
pub enum Leaving {
    Close,
    Open(Box<Options>),

    OpenFiles(Vec<PathBuf>),
}

impl Playground {
    pub(crate) fn has_unsaved(&self) -> bool {
        self.feel.is_unsaved() || self.has_unsaved_rows()
    }

    pub(crate) fn ask_to_open_files(&mut self, paths: Vec<PathBuf>) {
        self.panels.leaving = Some(Leaving::OpenFiles(paths));
    }

    pub(crate) fn ask_to_open(&mut self, options: Options) {
        if self.has_unsaved() {
            self.panels.leaving = Some(Leaving::Open(Box::new(options)));
        } else {
            self.start_over(options);
        }
    }

    pub(super) fn show_leaving(&mut self, context: &Context) {
        let closing = context.input(|input| input.viewport().close_requested());
        if closing && self.has_unsaved() && !self.panels.may_close {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.panels.leaving = Some(Leaving::Close);
        }
        if self.panels.leaving.is_none() || self.panels.picker.is_open() {
            return;
        }
        let (mut goes_on, mut stays) = (!self.has_unsaved(), false);
        let modal = Modal::new(Id::unique("leaving")).show(context, |ui| {
            ui.set_width(360.0);
            if self.feel.is_unsaved() {
                ui.heading("The tuning has unsaved changes");
                self.show_saving(ui);
            }
            if self.has_unsaved_rows() {
                ui.heading("The animation rows have unsaved changes");
                self.show_saving_rows(ui);
            }
            ui.horizontal(|ui| {
                goes_on |= ui.button("Discard them").clicked();
                stays = ui.button("Cancel").clicked();
            });
        });
        match self.panels.leaving.take_if(|_| goes_on || stays || modal.should_close()) {
            Some(Leaving::Close) if goes_on => {
                self.panels.may_close = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
            Some(Leaving::Open(options)) if goes_on => self.start_over(*options),
            Some(Leaving::OpenFiles(paths)) if goes_on => self.open_together(&paths),
            _ => {}
        }
    }
}
