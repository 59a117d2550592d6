//! Tiled's `.world`: which maps there are, and where each lies.

use std::collections::BTreeSet;
use std::path::Path;

use regex_lite::RegexBuilder;

use crate::error::quoted;
use crate::files::normalised;
use crate::limits::{self, Limit};
use crate::tree::Record;
use crate::{Files, Point, Result};

const PATTERNS: Limit = Limit { most: 100, of: "patterns in a world" };
/// The most memory for one compiled pattern, which also bounds the time to match it.
const PATTERN_BYTES: usize = 1 << 15;

/// A map's file as the world names it, and its top left corner.
pub(crate) struct Placement {
    pub file: String,
    pub corner: Point,
}

pub(crate) fn recognises(root: &Record<'_>) -> bool {
    let unmarked = || !root.has("type") && (root.has("maps") || root.has("patterns"));
    !root.is_xml() && (root.text("type") == Some("world") || unmarked())
}

/// The listed maps, and then those that the patterns match. A map that is named twice is placed once.
pub(crate) fn placements(
    files: &dyn Files,
    path: &Path,
    root: &Record<'_>,
) -> Result<Vec<Placement>> {
    let (mut all, mut seen) = (Vec::new(), BTreeSet::new());
    let mut place = |file: &str, corner: Point| {
        if seen.insert(normalised(Path::new(file))) {
            all.push(Placement { file: file.to_owned(), corner });
        }
        limits::ROOMS.check(all.len())
    };
    for map in root.list("maps") {
        let file = map.text("fileName").ok_or_else(|| map.missing("fileName"))?;
        place(file, map.point("x", "y", 0.0)?)?;
    }
    PATTERNS.check(root.list("patterns").count())?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut names = if root.has("patterns") { files.list(folder) } else { Vec::new() };
    names.sort();
    for pattern in root.list("patterns") {
        for (name, corner) in matches(pattern, &names)? {
            place(name, corner)?;
        }
    }
    if all.is_empty() {
        return Err(root
            .error("the world lists no maps, and no file beside it matches a pattern")
            .with_fix("add a map to it in Tiled, or put the maps in its folder"));
    }
    Ok(all)
}

fn matches<'n>(pattern: &Record<'_>, names: &'n [String]) -> Result<Vec<(&'n str, Point)>> {
    let text = pattern.text("regexp").ok_or_else(|| pattern.missing("regexp"))?;
    let refuse = |problem: String| {
        pattern
            .error(format!("the pattern {} {problem}", quoted(text)))
            .with_fix(r#"write one such as "map-(\\d+)-(\\d+)\\.tmx""#)
    };
    let regex = RegexBuilder::new(text).size_limit(PATTERN_BYTES).build();
    let regex = regex.map_err(|cause| refuse(format!("cannot be used: {cause}")))?;
    if regex.captures_len() != 3 {
        return Err(refuse("must capture two numbers, the column and the row".to_owned()));
    }
    let step = pattern.point("multiplierX", "multiplierY", 1.0)?;
    let offset = pattern.point("offsetX", "offsetY", 0.0)?;
    let corner = |name: &str| {
        let captures = regex.captures(name)?;
        let number = |group| captures.get(group)?.as_str().parse::<i32>().ok().map(f64::from);
        Some(Point::new(number(1)? * step.x, number(2)? * step.y) + offset)
    };
    Ok(names.iter().filter_map(|name| Some((name.as_str(), corner(name)?))).collect())
}
