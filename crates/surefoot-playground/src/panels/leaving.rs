//! Asks before unsaved changes to the tuning are lost.

use eframe::egui::{Context, Id, Modal, ViewportCommand};

use crate::{Options, Playground};

/// What the user is about to do.
#[derive(Clone)]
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
        let Some(leaving) = self.panels.leaving.clone() else { return };
        let (mut goes_on, mut stays) = (false, false);
        let modal = Modal::new(Id::unique("leaving")).show(context, |ui| {
            ui.set_width(360.0);
            ui.heading("The tuning has unsaved changes");
            ui.horizontal(|ui| {
                goes_on |= ui.button("Discard them").clicked();
                stays = ui.button("Cancel").clicked();
            });
        });
        if goes_on || stays || modal.should_close() {
            self.panels.leaving = None;
        }
        match leaving {
            Leaving::Close if goes_on => {
                self.panels.may_close = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
            Leaving::Open(options) if goes_on => self.start_over(*options),
            _ => {}
        }
    }
}
