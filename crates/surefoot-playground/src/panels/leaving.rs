//! Asks before unsaved changes to the tuning are lost.

use eframe::egui::{Context, Id, Modal, ViewportCommand};

use crate::{Options, Playground};

/// What the user is about to do.
pub enum Leaving {
    Close,
    Open(Box<Options>),
}

impl Playground {
    pub(crate) fn ask_to_open(&mut self, options: Options) {
        if self.feel.is_unsaved() {
            self.panels.leaving = Some(Leaving::Open(Box::new(options)));
        } else {
            self.start_over(options);
        }
    }

    pub(super) fn show_leaving(&mut self, context: &Context) {
        let closing = context.input(|input| input.viewport().close_requested());
        if closing && self.feel.is_unsaved() && !self.panels.may_close {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.panels.leaving = Some(Leaving::Close);
        }
        if self.panels.leaving.is_none() {
            return;
        }
        let (mut goes_on, mut stays) = (false, false);
        let modal = Modal::new(Id::unique("leaving")).show(context, |ui| {
            ui.set_width(360.0);
            ui.heading("The tuning has unsaved changes");
            goes_on = self.show_saving(ui);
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
            _ => {}
        }
    }
}
