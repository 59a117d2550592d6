//! What was read from a tuning.

use std::path::Path;

use serde_json::{Map, json};
use surefoot::Tuning;
use surefoot::tuning::{MovementSet, Value};
use surefoot_files::Disk;
use surefoot_files::tuning::{Format, Options};

use super::section;
use crate::Result;
use crate::keys::to_json;
use crate::output::Output;

pub fn print(out: &mut Output, path: &Path, json: bool) -> Result<()> {
    let loaded = Options::default().with_file(path).load(&Disk, None)?;
    let (tuning, base) = (&loaded.tuning, Tuning::preset(loaded.preset)?);
    let changed: Vec<_> = Tuning::keys().filter(|key| key.get(tuning) != key.get(&base)).collect();
    if json {
        let values = changed.iter().map(|key| (key.name.to_owned(), to_json(&key.get(tuning))));
        return out.json(&json!({
            "kind": "tuning",
            "format": loaded.format,
            "preset": loaded.preset,
            "values": values.collect::<Map<_, _>>(),
            "sets": tuning.sets.iter().map(set_as_json).collect::<Vec<_>>(),
            "game": loaded.game.parse::<serde_json::Value>()?,
            "notes": loaded.notes,
            "warnings": loaded.warnings,
        }));
    }
    let format =
        if loaded.format == Format::Toml { "a TOML tuning" } else { "FlatRedBall's values" };
    out.line(format_args!("{}: {format}, on the preset {}", path.display(), loaded.preset))?;
    section(out, "Read as", &loaded.notes)?;
    let lines = changed.iter().map(|key| {
        format!("{} = {}  (the preset has {})", key.name, key.get(tuning), key.get(&base))
    });
    section(out, "Changed", lines)?;
    for set in &tuning.sets {
        let copied = set.copy.iter().map(|other| format!("starts from {other}"));
        let values = set.values.iter().map(|(key, value)| format!("{key} = {value}"));
        let lines = [conditions(set)].into_iter().chain(copied).chain(values);
        section(out, &format!("Movement set {}", set.name), lines)?;
    }
    section(out, "Left to the game", loaded.game.to_string().lines())?;
    section(out, "Warnings", &loaded.warnings)
}

fn set_as_json(set: &MovementSet) -> serde_json::Value {
    let entry = |(key, value): &(String, Value)| (key.clone(), to_json(value));
    json!({
        "name": set.name, "copy": set.copy, "states": set.states, "surfaces": set.surfaces,
        "grounded": set.grounded, "in_water": set.in_water,
        "values": set.values.iter().map(entry).collect::<Map<_, _>>(),
    })
}

fn conditions(set: &MovementSet) -> String {
    let any = |lead: &str, words: &[String]| {
        (!words.is_empty()).then(|| format!("{lead} {}", words.join(" or ")))
    };
    let all = [
        any("in the state", &set.states),
        any("on a surface tagged", &set.surfaces),
        set.grounded.map(|on| if on { "on the ground" } else { "off the ground" }.to_owned()),
        set.in_water.map(|wet| if wet { "in water" } else { "out of water" }.to_owned()),
    ];
    let given: Vec<String> = all.into_iter().flatten().collect();
    if given.is_empty() {
        return "applies when the game chooses it".to_owned();
    }
    format!("applies {}", given.join(", "))
}
