//! What a recording holds.

use std::io::Read;
use std::path::Path;

use serde_json::json;
use surefoot_files::Disk;
use surefoot_files::recording::RecordingFile;

use super::section;
use crate::Result;
use crate::output::{Output, counted};

pub fn is_one(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && std::fs::File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)).is_ok()
        && RecordingFile::recognises(&start)
}

pub fn print(out: &mut Output, path: &Path, json: bool) -> Result<()> {
    let RecordingFile { recording, level, options, .. } = RecordingFile::load(&Disk, path)?;
    let scripts: Vec<_> =
        (0..recording.character_count()).map(|at| recording.script(at).to_string()).collect();
    let (ticks, rate) = (recording.ticks(), recording.tick_rate());
    if json {
        return out.json(&json!({
            "kind": "recording", "level_file": level, "level": options.level, "ticks": ticks,
            "tick_rate": rate, "scripts": scripts, "tuning": recording.tuning(),
        }));
    }
    let ticks = counted(ticks as usize, "tick");
    out.line(format_args!(
        "{}: a recording of {ticks} at {rate} a second, in {level}",
        path.display()
    ))?;
    section(out, "Input", scripts)
}
