//! The processor's time for one frame of 1280 × 720, up to the triangles that go to the graphics
//! card, while the character runs.

use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};

use eframe::egui::{Context, Event, Key, Modifiers, RawInput, Rect, pos2};
use surefoot_playground::{Options, Playground};

const FRAMES: usize = 600;
/// Every round draws the same frames. The least time of each leaves out the machine's other work.
const ROUNDS: usize = 5;

/// `keys` are pressed in the first frame, and held.
fn round(options: &Options, keys: &[Key]) -> Result<Vec<Duration>, Box<dyn Error>> {
    let (context, mut playground) = (Context::default(), Playground::new(options.clone())?);
    let modifiers = Modifiers::NONE;
    let press =
        |&key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    let mut input = RawInput {
        screen_rect: Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(1280.0, 720.0))),
        events: keys.iter().map(press).collect(),
        ..RawInput::default()
    };
    let frame = |_| {
        let (this, start) = (input.clone(), Instant::now());
        input.events.clear();
        let mut output = context.run_ui(this, |ui| playground.ui(ui));
        output.textures_delta.clear();
        std::hint::black_box(context.tessellate(output.shapes, output.pixels_per_point));
        start.elapsed()
    };
    Ok((0..FRAMES).map(frame).collect())
}

fn report(name: &str, options: &Options, keys: &[Key]) -> Result<(), Box<dyn Error>> {
    let mut times = vec![Duration::MAX; FRAMES];
    for _ in 0..ROUNDS {
        times.iter_mut().zip(round(options, keys)?).for_each(|(least, it)| *least = it.min(*least));
    }
    times.sort_unstable();
    let (median, slow) = (times[FRAMES / 2], times[FRAMES * 99 / 100]);
    println!("{name}: median {median:.2?}, 99th percentile {slow:.2?}");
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
    let (run, mut options) = (Key::ArrowRight, Options::default());
    report("the tour", &options, &[run])?;
    report("the tour, with the Tuning panel", &options, &[run, Key::T])?;

    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(options.level.insert(folder.join("mine.tmx")), mine(1000))?;
    std::fs::remove_file(folder.join("rock.png")).ok();
    report("1,000 × 1,000 tiles with no art", &options, &[run])?;
    image::RgbaImage::from_pixel(16, 16, [120, 90, 80, 255].into())
        .save(folder.join("rock.png"))?;
    report("1,000 × 1,000 tiles with art", &options, &[run])?;
    report("the same, with collision and the Why panel", &options, &[run, Key::O, Key::Y])
}
