//! The JSON Schema of TOML tunings, for editors.

use serde_json::{Map, Value as Json, json};
use surefoot::Tuning;
use surefoot::tuning::{Key, Kind, MovementSet};

use super::VERSION;

/// The groups that are the same in every movement set.
const FIXED_GROUPS: [&str; 3] = ["body", "controls", "units"];

/// A JSON Schema with which an editor completes and checks a tuning file.
pub fn schema() -> String {
    let reference = |group: &str| json!({ "$ref": format!("#/definitions/{group}") });
    let groups = || Tuning::groups().map(|(group, _)| group);
    let mut top = json!({
        "$schema": { "type": "string" },
        "version": { "description": "The version of the format.", "const": VERSION },
        "preset": {
            "description": "The built-in tuning that this one starts from.",
            "enum": Tuning::preset_names().collect::<Vec<_>>(),
        },
        "preset_sets": { "description": "Whether the preset's movement sets are kept.", "type": "boolean" },
        "sets": {
            "description": "Keys that are different some of the time. The last set whose conditions all hold applies.",
            "type": "object",
            "maxProperties": MovementSet::MAX_COUNT,
            "additionalProperties": reference("set"),
        },
        "game": { "description": "The game's own values. Surefoot does not read them.", "type": "object" },
    });
    let words = list_of(json!({ "type": "string" }));
    let mut set = json!({
        "copy": { "description": "Another set whose values this one starts from.", "type": "string" },
        "states": described("It applies only in these states.", words.clone()),
        "grounded": { "description": "It applies only on the ground, or only off it.", "type": "boolean" },
        "in_water": { "description": "It applies only in water, or only out of it.", "type": "boolean" },
    });
    groups().for_each(|group| top[group] = reference(group));
    groups()
        .filter(|group| !FIXED_GROUPS.contains(group))
        .for_each(|group| set[group] = reference(group));
    set["surfaces"] = json!({
        "description": "As a list: it applies only on surfaces with one of these tags.",
        "anyOf": [words, reference("surfaces")],
    });

    let mut definitions: Map<_, _> =
        Tuning::groups().map(|(group, about)| (group.to_owned(), of_group(group, about))).collect();
    definitions.insert("set".to_owned(), table(set));
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Surefoot tuning",
        "type": "object",
        "additionalProperties": false,
        "properties": top,
        "definitions": definitions,
    });
    format!("{schema:#}\n")
}

fn of_group(group: &str, about: &str) -> Json {
    let keys = Tuning::keys().filter_map(|key| {
        Some((key.name.strip_prefix(group)?.strip_prefix('.')?.to_owned(), of_key(key)))
    });
    described(about, table(keys.collect()))
}

fn of_key(key: &Key) -> Json {
    let number = |kind: &str| json!({ "type": kind, "minimum": key.min, "maximum": key.max });
    let pair = json!({ "type": "array", "items": number("number"), "minItems": 2, "maxItems": 2 });
    let shape = match key.kind {
        Kind::Switch => json!({ "type": "boolean" }),
        Kind::Number => number("number"),
        Kind::Count => number("integer"),
        Kind::Pair => pair,
        Kind::Numbers => list_of(number("number")),
        Kind::Curve => json!({ "type": "array", "items": pair }),
        Kind::Words => list_of(json!({ "type": "string" })),
        _ => json!({}),
    };
    match key.unit.symbol() {
        "" => described(key.help(), shape),
        unit => described(&format!("{} ({unit})", key.help()), shape),
    }
}

fn table(properties: Json) -> Json {
    json!({ "type": "object", "additionalProperties": false, "properties": properties })
}

/// A list of one may be typed without its brackets.
fn list_of(item: Json) -> Json {
    json!({ "anyOf": [{ "type": "array", "items": item }, item] })
}

fn described(description: &str, mut shape: Json) -> Json {
    shape["description"] = description.into();
    shape
}
