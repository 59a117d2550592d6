//! Plays a replay in a window, and saves the level's part of each frame as a picture. The frames
//! are evenly spaced in the game's time, however slow the machine is. `docs/film` makes a GIF of them.
//!
//! `cargo run -p surefoot-playground --example film -- take.replay FOLDER`

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use eframe::egui::{ColorImage, Context, RawInput, Ui, ViewportBuilder, ViewportCommand, pos2};
use image::ColorType::Rgba8;
use surefoot_playground::{Options, Playground};

const SIZE: [f32; 2] = [600.0, 260.0];
/// How much closer than usual the camera is.
const ZOOM: f32 = 1.55;
const FRAMES_A_SECOND: f64 = 25.0;

struct Studio {
    playground: Playground,
    folder: PathBuf,
    frames: u32,
    /// A picture has been asked for, and time stands still until it comes.
    awaited: Option<Receiver<Arc<ColorImage>>>,
}

impl eframe::App for Studio {
    fn raw_input_hook(&mut self, _: &Context, input: &mut RawInput) {
        input.events.clear();
        if let Some(picture) = self.awaited.as_ref().and_then(|it| it.try_recv().ok()) {
            let path = self.folder.join(format!("{:04}.png", self.frames));
            let [width, height] = picture.resolution().map(|side| side as u32);
            if let Err(cause) = image::save_buffer(path, picture.as_raw(), width, height, Rgba8) {
                eprintln!("a frame could not be saved: {cause}");
                std::process::exit(1);
            }
            (self.frames, self.awaited) = (self.frames + 1, None);
        }
        input.time = Some(f64::from(self.frames) / FRAMES_A_SECOND);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.playground.film(ui, ZOOM.into());
        if self.playground.session().playback().is_paused() {
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        } else if self.awaited.is_none() {
            let (sender, receiver) = channel();
            ui.ctx().request_screenshot(move |picture| drop(sender.send(picture)));
            self.awaited = Some(receiver);
        }
        ui.ctx().request_repaint();
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, replay, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a replay, and the folder for its frames".into());
    };
    let mut options = Options::default();
    options.replay = Some(replay.into());
    let playground = Playground::new(options)?;
    let studio = Studio { playground, folder: folder.into(), frames: 0, awaited: None };
    let viewport = ViewportBuilder::default().with_inner_size(SIZE).with_position(pos2(0.0, 0.0));
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    Ok(eframe::run_native("film", options, Box::new(|_| Ok(Box::new(studio))))?)
}
