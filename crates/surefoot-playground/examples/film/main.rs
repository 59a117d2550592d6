//! Films a replay as the window shows it, and saves that as a GIF. It needs no display.
//!
//! `cargo run -p surefoot-playground --example film -- take.replay take.gif`

mod palette;
mod raster;

use std::error::Error;

use eframe::egui::{Context, Event, FullOutput, RawInput, Rect, Vec2, pos2, vec2};
use surefoot_files::recording::RecordingFile;
use surefoot_files::{Disk, write_atomically};
use surefoot_playground::{Options, Playground};

use crate::raster::{Picture, Raster};

const SIZE: Vec2 = vec2(600.0, 260.0);
/// How much closer than usual the camera is.
const ZOOM: f32 = 1.55;
/// In hundredths of a second, as a GIF counts.
const FRAME_TIME: u16 = 4;

struct Studio {
    context: Context,
    playground: Playground,
    raster: Raster,
    window: Vec2,
    time: f64,
}

impl Studio {
    fn frame(&mut self, seconds: f64, events: Vec<Event>) -> FullOutput {
        self.time += seconds;
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(pos2(0.0, 0.0), self.window)),
            time: Some(self.time),
            events,
            ..RawInput::default()
        };
        let mut output = self.context.run_ui(input, |ui| self.playground.ui(ui));
        self.raster.update_textures(&mut output.textures_delta);
        output
    }

    /// Makes the window just so much larger than the picture as its bars need.
    fn set_up(&mut self) -> Rect {
        for _ in 0..5 {
            let level = level_area(&self.frame(0.0, Vec::new()));
            self.window += SIZE - level.size();
        }
        self.frame(0.0, vec![Event::PointerMoved((SIZE / 2.0).to_pos2())]);
        self.frame(0.0, vec![Event::Zoom(ZOOM)]);
        level_area(&self.frame(0.0, vec![Event::PointerGone]))
    }

    fn shoot(&mut self, area: Rect) -> Picture {
        let output = self.frame(f64::from(FRAME_TIME) / 100.0, Vec::new());
        self.raster.draw(&self.context.tessellate(output.shapes, 1.0), area)
    }
}

/// The level has more shapes than any bar.
fn level_area(output: &FullOutput) -> Rect {
    let runs = output.shapes.chunk_by(|one, next| one.clip_rect == next.clip_rect);
    runs.max_by_key(|run| run.len()).map_or(Rect::ZERO, |run| run[0].clip_rect)
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, replay, gif] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a replay, and the GIF to write".into());
    };
    let ticks = RecordingFile::load(&Disk, replay)?.recording.ticks();
    let mut options = Options::default();
    options.replay = Some(replay.into());
    let mut studio = Studio {
        context: Context::default(),
        playground: Playground::new(options)?,
        raster: Raster::default(),
        window: SIZE * 2.0,
        time: 0.0,
    };
    let (area, mut pictures) = (studio.set_up(), Vec::new());
    while pictures.is_empty() || studio.playground.world().tick() < ticks {
        pictures.push(studio.shoot(area));
    }
    let bytes = palette::encode(&pictures, FRAME_TIME)?;
    println!("{gif}: {} frames, {} kB", pictures.len(), bytes.len() / 1000);
    Ok(write_atomically(gif, bytes)?)
}
