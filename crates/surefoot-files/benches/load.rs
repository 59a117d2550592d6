//! The time and memory that large maps take to load: `cargo bench -p surefoot-files`.
//!
//! Each load runs in a process of its own, so that its peak memory is its own.

use std::error::Error;
use std::io::Write;
use std::process::Command;
use std::time::Instant;

use base64::prelude::*;
use surefoot_files::Disk;
use surefoot_files::level::{Level, Options};

const ROWS: usize = 1_000;
const RUNS: usize = 3;

/// Caves: bands of rock with gaps, and a ledge here and there. About a third is filled.
fn cells(columns: usize) -> impl Iterator<Item = u32> {
    (0..ROWS * columns).map(move |at| {
        let (column, row) = (at % columns, at / columns);
        let rock = row % 20 >= 13 + column / 9 % 3 && (column + 7 * (row / 20)) % 60 >= 6;
        u32::from(rock || row % 20 == 7 && column % 25 < 4)
    })
}

fn map(format: &str, columns: usize) -> Result<String, Box<dyn Error>> {
    let listed = || cells(columns).map(|cell| cell.to_string()).collect::<Vec<_>>().join(",");
    let tmx = |data: String| {
        format!(
            r#"<map width="{columns}" height="{ROWS}" tilewidth="16" tileheight="16"><layer name="solid">{data}</layer></map>"#
        )
    };
    Ok(match format {
        "TMX, CSV" => tmx(format!(r#"<data encoding="csv">{}</data>"#, listed())),
        "TMX, zlib" => {
            let mut packer =
                flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
            packer.write_all(&cells(columns).flat_map(u32::to_le_bytes).collect::<Vec<_>>())?;
            tmx(format!(
                r#"<data encoding="base64" compression="zlib">{}</data>"#,
                BASE64_STANDARD.encode(packer.finish()?)
            ))
        }
        "Tiled JSON" => format!(
            r#"{{"width":{columns},"height":{ROWS},"tilewidth":16,"tileheight":16,"layers":[{{"name":"solid","data":[{}]}}]}}"#,
            listed()
        ),
        _ => format!(
            r#"{{"defs":{{}},"levels":[{{"pxWid":{},"pxHei":{},"layerInstances":[{{"__identifier":"solid","__type":"IntGrid","__gridSize":16,"intGridCsv":[{}]}}]}}]}}"#,
            16 * columns,
            16 * ROWS,
            listed()
        ),
    })
}

/// The most memory that this process has held, where the system tells.
fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes * 1024.0 / 1e6)
}

fn measure(path: &str) -> Result<(), Box<dyn Error>> {
    let start = Instant::now();
    let report = || {
        print!(
            "{:.3} s, {:.0} MB | ",
            start.elapsed().as_secs_f64(),
            peak_megabytes().unwrap_or(f64::NAN)
        )
    };
    let level = Level::load(&Disk, path, &Options::default())?;
    report();
    let world = level.world()?;
    report();
    std::hint::black_box(world);
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    if let Ok(path) = std::env::var("SUREFOOT_MEASURE") {
        return measure(&path);
    }
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("large-map");
    println!("| format | cells | read | read and built into a world |\n| --- | --- | --- | --- |");
    for format in ["TMX, CSV", "TMX, zlib", "Tiled JSON", "LDtk"] {
        for columns in [1_000, 10_000] {
            std::fs::write(&path, map(format, columns)?)?;
            let mut runs = Vec::new();
            for _ in 0..RUNS {
                let start = Instant::now();
                let output = Command::new(std::env::current_exe()?)
                    .env("SUREFOOT_MEASURE", &path)
                    .output()?;
                if !output.status.success() {
                    return Err(String::from_utf8_lossy(&output.stderr).into());
                }
                runs.push((start.elapsed(), String::from_utf8(output.stdout)?));
            }
            runs.sort();
            println!("| {format} | {columns} × {ROWS} | {}", runs[0].1.trim_end());
        }
    }
    Ok(std::fs::remove_file(path)?)
}
