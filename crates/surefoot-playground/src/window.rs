//! The native window.

use eframe::egui::{Ui, ViewportBuilder};
use surefoot_files::{Error, Result};

use crate::Playground;

struct Window(Playground);

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.0.ui(ui);
    }
}

/// Shows a playground in a window until that is closed. Call it from the main thread.
pub fn open(mut playground: Playground) -> Result<()> {
    let viewport = ViewportBuilder::default()
        .with_title("Surefoot")
        .with_app_id("surefoot")
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([390.0, 390.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create: eframe::AppCreator = Box::new(|it| {
        playground.take_over_devices(&it.egui_ctx);
        Ok(Box::new(Window(playground)))
    });
    eframe::run_native("surefoot", options, create).map_err(|cause| {
        let problem = match cause {
            eframe::Error::WinitEventLoop(_) => {
                "there is no display to open a window on".to_owned()
            }
            cause => format!("the window could not be opened on this display: {cause}"),
        };
        Error::new(problem)
            .with_fix("to play without one, use `surefoot run LEVEL --script \"60 right\"`")
    })
}
