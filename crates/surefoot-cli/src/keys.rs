//! `surefoot keys` and `surefoot schema`: the keys of a tuning, for people and for editors.

use clap::Args;
use serde_json::json;
use surefoot::Tuning;
use surefoot::tuning::{Key, Value};

use crate::options::TuningOptions;
use crate::output::Output;
use crate::{Answer, Failure, Result};

#[derive(Args)]
pub struct Keys {
    /// Only the keys with this word in their name or description, such as jump or stamina
    word: Option<String>,
    /// Print one JSON object, for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    tuning: TuningOptions,
}

impl Keys {
    pub fn execute(self, out: &mut Output) -> Result<Answer> {
        let tuning = self.tuning.load(None)?.tuning;
        let word = self.word.unwrap_or_default().to_lowercase();
        let found: Vec<&Key> = Tuning::keys()
            .filter(|key| key.name.contains(&word) || key.help().to_lowercase().contains(&word))
            .collect();
        if found.is_empty() {
            return Err(Tuning::key(&word).err().map_or(Failure::new("no such key"), Into::into));
        }
        if self.json {
            let described = found.iter().map(|key| {
                let (value, unit) = (to_json(&key.get(&tuning)), key.unit.symbol());
                json!({ "name": key.name, "value": value, "unit": unit, "help": key.help() })
            });
            out.json(&json!({ "keys": described.collect::<Vec<_>>() }))?;
            return Ok(Answer::Yes);
        }
        for key in found {
            out.line(format_args!("{} = {} {}", key.name, key.get(&tuning), key.unit.symbol()))?;
            out.line(format_args!("    {}", key.help()))?;
        }
        Ok(Answer::Yes)
    }
}

pub fn print_schema(out: &mut Output) -> Result<Answer> {
    surefoot_files::tuning::schema().lines().try_for_each(|line| out.line(line))?;
    Ok(Answer::Yes)
}

pub fn to_json(value: &Value) -> serde_json::Value {
    match value {
        Value::Switch(on) => json!(on),
        Value::Number(number) => json!(number),
        Value::Text(text) => json!(text),
        Value::List(items) => items.iter().map(to_json).collect(),
        other => json!(other.to_string()),
    }
}
