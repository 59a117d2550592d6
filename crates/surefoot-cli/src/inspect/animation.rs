//! What was read from an animation file.

use std::path::Path;

use serde_json::json;
use surefoot_files::Disk;
use surefoot_files::clips::{Clip, Clips};
use surefoot_files::rows::Rows;

use super::section;
use crate::Result;
use crate::output::{Output, counted, number};

pub fn print_clips(out: &mut Output, path: &Path, json: bool) -> Result<()> {
    let Clips { clips, images, warnings, .. } = Clips::load(&Disk, path)?;
    let images: Vec<_> = images.iter().map(|image| image.path.to_string_lossy()).collect();
    if json {
        return out.json(
            &json!({ "kind": "clips", "animations": clips, "images": images, "warnings": warnings }),
        );
    }
    let described = |clip: &Clip| {
        let seconds = number(clip.frames.iter().map(|frame| frame.seconds).sum());
        format!("{}: {}, {seconds} s", clip.name, counted(clip.frames.len(), "frame"))
    };
    out.line(format_args!("{}: {}", path.display(), counted(clips.len(), "animation")))?;
    section(out, "Animations", clips.iter().map(described))?;
    section(out, "Images", images)?;
    section(out, "Warnings", warnings)
}

pub fn print_rows(out: &mut Output, path: &Path, json: bool) -> Result<()> {
    let rows = Rows::load(&Disk, path)?;
    if json {
        let named = rows.rows().iter().map(|row| json!({ "name": row.clip, "row": row }));
        let named: Vec<_> = named.collect();
        return out
            .json(&json!({ "kind": "rows", "animations": named, "warnings": rows.warnings() }));
    }
    out.line(format_args!("{}: {}", path.display(), counted(rows.rows().len(), "animation row")))?;
    // Without the file's own text, so that this shows what was understood.
    let understood = Rows::from(rows.rows().to_vec()).to_toml()?;
    section(out, "Read as (the last row that holds wins)", understood.lines())?;
    section(out, "Warnings", rows.warnings())
}
