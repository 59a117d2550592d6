//! The file that a fitted tuning is written to.

use std::path::Path;

use surefoot::Tuning;
use surefoot_files::output::{Destination, OutputKind};
use surefoot_files::tuning::{Format, Loaded};
use surefoot_files::{Disk, Files, text};

use crate::saving::Saving;
use crate::{Failure, Result};

pub struct TuningFile {
    destination: Destination,
    /// The text that is there now.
    before: String,
}

impl TuningFile {
    pub fn claim(saving: &mut Saving, path: &Path) -> Result<Self> {
        let destination = saving.claim("--out", path, OutputKind::Tuning)?;
        let before = if path.is_file() { text::read(&Disk, path)? } else { String::new() };
        Ok(Self { destination, before })
    }

    pub fn exists(&self) -> bool {
        !self.before.trim().is_empty()
    }

    /// Keeps the comments of the file that is there, or else those of `start`. `keys` are those
    /// that the command was asked to decide.
    pub fn write(&self, fitted: &Loaded, start: Option<&Path>, keys: &[&str]) -> Result<()> {
        let path = self.destination.path();
        let model = if self.exists() {
            self.check_nothing_is_lost(fitted, keys)?;
            Some(path)
        } else {
            start.filter(|_| fitted.format == Format::Toml)
        };
        let before = model.map(|path| text::read(&Disk, path)).transpose()?.unwrap_or_default();
        let after = fitted.to_toml(&before)?;
        // Keeping Windows' line endings keeps the other lines out of a diff.
        let from_windows =
            model.is_some_and(|it| Disk.read(it).is_ok_and(|it| it.contains(&b'\r')));
        Ok(self.destination.write(if from_windows {
            after.replace('\n', "\r\n")
        } else {
            after
        })?)
    }

    /// A fit that started from another tuning would undo what was typed into this one.
    fn check_nothing_is_lost(&self, fitted: &Loaded, keys: &[&str]) -> Result<()> {
        let path = self.destination.path();
        let old = Loaded::open(path, None)?;
        let preset = Tuning::preset(old.preset)?.scaled(fitted.scale)?;
        let (old, new) = (old.tuning.scaled(fitted.scale)?, &fitted.tuning);
        let lost_keys = Tuning::keys().filter(|key| {
            let value = key.get(&old);
            value != key.get(&preset) && value != key.get(new) && !keys.contains(&key.name)
        });
        let lost_sets = old.sets.iter().filter(|set| {
            let is_kept = |(key, value): &(String, _)| {
                let kept =
                    new.sets.iter().filter(|it| it.name == set.name).flat_map(|it| &it.values);
                let is_asked = |it: &&str| *it == key || *it == format!("sets.{}.{key}", set.name);
                keys.iter().any(is_asked) || { kept }.any(|it| (&it.0, &it.1) == (key, value))
            };
            let is_there = new.sets.iter().any(|it| it.name == set.name);
            !(preset.sets.contains(set) || is_there && set.values.iter().all(is_kept))
        });
        let lost_sets = lost_sets.map(|set| format!("sets.{}", set.name));
        let lost: Vec<_> = lost_keys.map(|key| key.name.to_owned()).chain(lost_sets).collect();
        if lost.is_empty() {
            return Ok(());
        }
        Err(Failure::new(format!(
            "{} sets {}, which would be lost",
            path.display(),
            lost.join(", ")
        ))
        .about("--out")
        .with_fix("to build on that file, give it as --tuning; or write to a new name"))
    }
}
