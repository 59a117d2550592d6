//! What a verdict rests on: the tuning, the abilities that the route uses, and what was ignored.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use surefoot_files::level::Rule;
use surefoot_files::tuning::DEFAULT_PRESET;

use super::analysis::Checked;
use crate::output::{counted, number};

/// The most kinds of ignored objects that the text lists.
const MOST_LISTED: usize = 8;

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

/// The game's own objects, by class or name, the commonest first.
fn ignored_objects<'a>(level: &'a Checked) -> Vec<(&'a str, usize)> {
    let mut counts = BTreeMap::<&str, usize>::new();
    for object in level.scene.level.all_rooms().flat_map(|(room, _)| room.entities()) {
        let names = [&*object.class, &*object.name, &*object.layer];
        *counts
            .entry(names.into_iter().find(|it| !it.is_empty()).unwrap_or_default())
            .or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|it| std::cmp::Reverse(it.1));
    counts
}

/// The layers that have tiles with no role, unless the user said so.
fn ignored_layers<'a>(level: &'a Checked) -> Vec<&'a str> {
    let decisions = level.scene.level.all_rooms().flat_map(|(room, _)| &room.decisions);
    let ignored =
        decisions.filter(|it| it.role.is_none() && it.tiles > 0 && it.rule != Rule::Mapping);
    let mut layers: Vec<_> = ignored.map(|it| it.layer.as_str()).collect();
    layers.sort_unstable();
    layers.dedup();
    layers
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
    let uses = abilities_used(level).map(|names| match names[..] {
        [] => "The route uses no ability but walking.".to_owned(),
        _ => format!("The route uses: {}.", names.join(", ")),
    });
    let (objects, layers) = (ignored_objects(level), ignored_layers(level));
    let listed = objects
        .iter()
        .take(MOST_LISTED)
        .map(|(name, count)| format!("{count} × {:?}", super::wording::shortened(name)));
    let more =
        (objects.len() > MOST_LISTED).then(|| counted(objects.len() - MOST_LISTED, "other kind"));
    let art = (!layers.is_empty())
        .then(|| format!("tiles taken for art in {}", counted(layers.len(), "layer")));
    let ignored: Vec<_> = listed.chain(more).chain(art).collect();
    let ignored = (!ignored.is_empty()).then(|| format!("Ignored: {}.", ignored.join(", ")));
    [tuning_line(level)].into_iter().chain(uses).chain(ignored).collect()
}

pub fn json(level: &Checked) -> Value {
    let ((chooser, name), options) = (tuning(level), &level.subject.options.tuning);
    let objects = ignored_objects(level)
        .into_iter()
        .map(|(name, count)| json!({ "name": name, "count": count }));
    json!({
        "tuning": name,
        "tuning_chosen_by": chooser,
        "scale": options.scale,
        "set": options.set,
        "abilities_used": abilities_used(level),
        "ignored_objects": objects.collect::<Value>(),
        "ignored_layers": ignored_layers(level),
    })
}
