//! A mapping as a TOML file: read, and written from a level's decisions.

use std::collections::BTreeSet;

use toml_edit::{Array, DocumentMut, Item};

use super::mapping::{Placing, from_table, is_ability, role_or_ignore, to_table};
use super::{Entry, Level, Mapping, Properties, Role};
use crate::limits::{self, Limit};
use crate::{Error, ErrorKind, Point, Result, Setting};

pub(super) const VERSION: i64 = 1;
const MOST_ENTRIES: Limit = Limit { most: 10_000, of: "names in a mapping" };
const MOST_BYTES: Limit = Limit { most: 1 << 20, of: "bytes in a mapping file" };
pub(super) const PLACES: [(Role, &str); 2] = [(Role::Spawn, "spawn_at"), (Role::Goal, "goal_at")];
pub(super) const HEADING: &str =
    "# What Surefoot takes each thing for. Move a name to another role to change it.\n";

pub(super) fn not_toml(cause: &toml_edit::TomlError) -> Error {
    Error::new(format!("the TOML is not valid: {}", cause.message()))
        .at_offset(cause.span().map(|span| span.start))
        .with_fix(r#"write lines such as solid = ["Ground", "Walls"]"#)
}

impl Mapping {
    /// Adds the lines of a mapping file.
    pub(crate) fn read(&mut self, text: &str) -> Result<()> {
        MOST_BYTES.check(text.len())?;
        let file = toml_edit::Document::parse(text).map_err(|cause| not_toml(&cause))?;
        let mut lines: Vec<_> = file.iter().collect();
        lines.sort_by_key(|(key, _)| *key != "version");
        lines.into_iter().try_for_each(|(key, item)| {
            self.read_line(key, item)
                .map_err(|error| error.at_offset(item.span().map(|it| it.start)))
        })
    }

    fn read_line(&mut self, key: &str, item: &Item) -> Result<()> {
        if key == "version" {
            return check_version(item.as_integer());
        }
        if let Some((role, _)) = PLACES.into_iter().find(|it| it.1 == key) {
            return placing(role, key, item).map(|it| self.places.push(it));
        }
        let role = if is_ability(key) { None } else { role_or_ignore(key)? };
        let wrong = || {
            Error::new(format!("`{key}` takes names in quotes")).with_fix(format!(
                r#"write {key} = ["Some layer", "tile:7", {{ name = "Ice", friction = 0.1 }}]"#
            ))
        };
        let value = item.as_value().ok_or_else(wrong)?;
        for value in value.as_array().map_or(vec![value], |all| all.iter().collect()) {
            let (name, given) = match value.as_inline_table() {
                Some(table) => (table.get("name").and_then(|it| it.as_str()), from_table(table)?),
                None => (value.as_str(), Properties::default()),
            };
            if is_ability(key) {
                self.abilities.push(name.ok_or_else(wrong)?.trim().to_owned());
                continue;
            }
            let mut entry = Entry::new(name.ok_or_else(wrong)?, role, given);
            entry.from_file = true;
            self.entries.push(entry);
        }
        MOST_ENTRIES.check(self.entries.len())
    }
}

fn placing(role: Role, key: &str, item: &Item) -> Result<Placing> {
    let wrong = || {
        Error::new(format!("`{key}` takes a point in pixels, and may name a level"))
            .with_fix(format!(r#"write {key} = {{ x = 48, y = 192, level = "Cellar" }}"#))
    };
    let is_known = |(name, _): (&str, &Item)| ["x", "y", "level"].contains(&name);
    let table = item.as_table_like().filter(|it| it.iter().all(is_known)).ok_or_else(wrong)?;
    let part = |name| {
        let number = |it: &Item| it.as_float().or(it.as_integer().map(|whole| whole as f64));
        limits::coordinate(name, table.get(name).and_then(number).ok_or_else(wrong)?)
    };
    let room = table.get("level").map(|it| it.as_str().ok_or_else(wrong)).transpose()?;
    Ok(Placing { role, at: Point::new(part("x")?, part("y")?), room: room.map(str::to_owned) })
}

fn check_version(found: Option<i64>) -> Result<()> {
    if found == Some(VERSION) {
        return Ok(());
    }
    let found = found.map_or("not a whole number".into(), |it| it.to_string());
    Err(Error::new(format!(
        "the version is {found}, but this Surefoot reads only version {VERSION} of the mapping file"
    ))
    .with_kind(ErrorKind::Version)
    .with_fix(format!("write version = {VERSION}, or update Surefoot")))
}

impl Level {
    /// The text of a mapping file that says what was [decided](Self::decisions) in all rooms.
    /// `before` is what the file holds now: its lines and comments stay, and names are added.
    ///
    /// ```
    #[doc = scene!(level)]
    /// assert!(level.mapping_file("# Ours.")?.contains("solid = ["));
    /// # Ok::<(), surefoot_files::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `before` is not a mapping file, or the result would be past a mapping's limits.
    pub fn mapping_file(&self, before: &str) -> Result<String> {
        let mut known = Mapping::new();
        known.read(before)?;
        let mut written: BTreeSet<&str> =
            known.entries.iter().map(|it| it.written.as_str()).collect();
        let mut file: DocumentMut = before.parse().map_err(|cause| not_toml(&cause))?;
        file.entry("version").or_insert(VERSION.into());

        if known.abilities.is_empty() && !self.abilities.is_empty() {
            file["ability"] = Array::from_iter(&self.abilities).into();
        }

        let mut decisions: Vec<_> =
            self.all_rooms().flat_map(|(room, _)| &room.decisions).collect();
        // The earlier name wins, and a name for the ground may cover another room's spikes too.
        decisions.sort_by_key(|it| (it.role.is_none(), it.role == Some(Role::Solid), it.role));
        let names = || {
            decisions.iter().flat_map(|it| it.names.iter().map(move |name| (name.as_str(), *it)))
        };
        // A name cannot say which room it is about, so one on which rooms differ is left to the rules.
        let mut outcomes = std::collections::BTreeMap::new();
        for (name, it) in names() {
            if *outcomes.entry(name).or_insert((it.role, &it.properties))
                != (it.role, &it.properties)
            {
                written.insert(name);
            }
        }
        for (name, it) in names().filter(|(name, _)| written.insert(name)) {
            let mut table = toml_edit::InlineTable::from_iter([("name", name)]);
            table.extend(to_table(&it.properties));
            let value =
                if it.properties.is_empty() { toml_edit::Value::from(name) } else { table.into() };
            append(&mut file, it.role, value);
        }
        // A name in the file ends its doubt, so the doubts stay as comments.
        let doubts = self.doubts.iter().filter(|it| it.setting != Setting::Level);
        let comments =
            doubts.map(|it| format!("# To check: {}\n", it.message.replace(char::is_control, " ")));
        let comments: String = comments.filter(|it| !before.contains(it)).collect();
        let text =
            format!("{}{comments}{file}", if before.trim().is_empty() { HEADING } else { "" });
        Mapping::new().read(&text).map(|()| text)
    }
}

/// Adds a name to a role's list, on a line of its own.
pub(super) fn append(file: &mut DocumentMut, role: Option<Role>, value: toml_edit::Value) {
    let spelt = file.iter().map(|(key, _)| key).find(|key| role_or_ignore(key) == Ok(role));
    let key = spelt.unwrap_or(role.map_or("ignore", Role::name)).to_owned();
    let Some(names) = file.entry(&key).or_insert(Array::new().into()).as_value_mut() else {
        return;
    };
    if !names.is_array() {
        let comment = names.decor().clone();
        *names = Array::from_iter([names.clone()]).into();
        *names.decor_mut() = comment;
    }
    if let Some(names) = names.as_array_mut() {
        let last = names.len().saturating_sub(1);
        // What follows the last name may be a comment on it.
        let after = names.get(last).and_then(|it| it.decor().suffix()?.as_str()).unwrap_or("");
        let after = format!("{after}{}", names.trailing().as_str().unwrap_or(""));
        names.get_mut(last).into_iter().for_each(|last| last.decor_mut().set_suffix(""));
        names.push_formatted(value.decorated(format!("{}\n    ", after.trim_end()), ""));
        names.set_trailing_comma(true);
        names.set_trailing("\n");
    }
}
