//! The processor's time for one frame of 1280 × 720, up to the triangles that go to the graphics
//! card, while the character runs.

use std::error::Error;
use std::time::Instant;

use eframe::egui::{Context, Event, Key, Modifiers, RawInput, Rect, pos2};
use surefoot_playground::{Options, Playground};

const FRAMES: usize = 600;

fn report(name: &str, options: Options) -> Result<(), Box<dyn Error>> {
    let (context, mut playground) = (Context::default(), Playground::new(options)?);
    let (key, modifiers) = (Key::ArrowRight, Modifiers::NONE);
    let input = RawInput {
        screen_rect: Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(1280.0, 720.0))),
        events: vec![Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        }],
        ..RawInput::default()
    };
    let frame = |_| {
        let start = Instant::now();
        let mut output = context.run_ui(input.clone(), |ui| playground.ui(ui));
        output.textures_delta.clear();
        std::hint::black_box(context.tessellate(output.shapes, output.pixels_per_point));
        start.elapsed()
    };
    let mut times: Vec<_> = (0..FRAMES).map(frame).collect();
    times.sort_unstable();
    println!(
        "{name}: median {:.2?}, 99th percentile {:.2?}",
        times[FRAMES / 2],
        times[FRAMES * 99 / 100]
    );
    Ok(())
}

/// Every row is rock but for a corridor in each eight.
fn mine(side: usize) -> String {
    let row = |row: usize| vec![if row % 8 < 4 { "0" } else { "1" }; side].join(",");
    let cells = (0..side).map(row).collect::<Vec<_>>().join(",");
    format!(
        r#"<map width="{side}" height="{side}" tilewidth="16" tileheight="16">
             <tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1">
               <image source="rock.png" width="16" height="16"/>
             </tileset>
             <layer name="solid" width="{side}" height="{side}"><data encoding="csv">{cells}</data></layer>
             <objectgroup><object id="1" type="spawn" x="100" y="832"><point/></object></objectgroup>
           </map>"#
    )
}

fn main() -> Result<(), Box<dyn Error>> {
    report("the tour", Options::default())?;
    let (folder, mut options) = (tempfile::tempdir()?, Options::default());
    std::fs::write(options.level.insert(folder.path().join("mine.tmx")), mine(1000))?;
    report("1,000 × 1,000 tiles with no art", options.clone())?;
    image::RgbaImage::from_pixel(16, 16, [120, 90, 80, 255].into())
        .save(folder.path().join("rock.png"))?;
    report("1,000 × 1,000 tiles with art", options)
}
