//! What a verdict rests on: the tuning, the abilities that the route uses, and what was ignored.

use serde_json::{Value, json};
use surefoot_files::tuning::DEFAULT_PRESET;

use super::analysis::Checked;
use crate::output::number;

/// Who chose the tuning, and its name.
fn tuning(level: &Checked) -> (&'static str, String) {
    let options = &level.subject.options.tuning;
    let levels_own = level.scene.level.preset().filter(|name| !name.trim().is_empty());
    match (&options.tuning, &options.preset, levels_own) {
        (Some(file), ..) => ("user", file.display().to_string()),
        (_, Some(preset), _) => ("user", preset.clone()),
        (.., Some(preset)) => ("level", preset.to_owned()),
        _ => ("default", DEFAULT_PRESET.to_owned()),
    }
}

pub fn abilities_used(level: &Checked) -> Option<Vec<String>> {
    Some(level.review.uses?.each().map(|it| level.scene.world.ability_name(it)).collect())
}

/// For the picture, which has little room.
pub fn tuning_note(level: &Checked) -> String {
    let (chooser, name) = tuning(level);
    format!("Tuning: {name}{}.", if chooser == "default" { " (the default)" } else { "" })
}

pub fn tuning_line(level: &Checked) -> String {
    let ((chooser, name), options) = (tuning(level), &level.subject.options.tuning);
    let changes = options
        .scale
        .map(|scale| format!("scale {}", number(scale)))
        .into_iter()
        .chain(options.set.clone());
    let changes: String = changes.map(|change| format!(", {change}")).collect();
    match chooser {
        "default" => format!(
            "Tuning: {name}{changes}. This is THE DEFAULT, as none was chosen: give your game's with --tuning or --preset."
        ),
        "level" => format!("Tuning: {name}{changes}, which the level names."),
        _ => format!("Tuning: {name}{changes}."),
    }
}

pub fn lines(level: &Checked) -> Vec<String> {
    let (uses, ignored) =
        (level.review.uses_note(&level.scene.world), level.scene.level.ignored_note());
    [tuning_line(level)].into_iter().chain(uses).chain(ignored).collect()
}

pub fn json(level: &Checked) -> Value {
    let ((chooser, name), options) = (tuning(level), &level.subject.options.tuning);
    let objects = level
        .scene
        .level
        .ignored_objects()
        .into_iter()
        .map(|(name, count)| json!({ "name": name, "count": count }));
    json!({
        "tuning": name,
        "tuning_chosen_by": chooser,
        "scale": options.scale,
        "set": options.set,
        "abilities_used": abilities_used(level),
        "ignored_objects": objects.collect::<Value>(),
        "ignored_layers": level.scene.level.ignored_layers(),
    })
}
