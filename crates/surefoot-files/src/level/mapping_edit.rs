//! Changes to a mapping file that keep its other lines and its comments.

use std::path::{Path, PathBuf};

use toml_edit::{Array, DocumentMut, InlineTable, Value};

use super::mapping::role_or_ignore;
use super::mapping_file::{HEADING, PLACES, VERSION, append, not_toml};
use super::{Entry, Mapping, Role};
use crate::{Error, Files, Point, Result, text};

/// The text of a valid mapping file, for an editor to change. A change that is refused changes nothing.
///
/// ```
/// use surefoot_files::level::{MappingFile, Role};
///
/// let mut file = MappingFile::parse("solid = ['Rocks', 'Lava'] # Ours.")?;
/// file.set_role("Lava", Some(Role::Hazard))?;
/// assert!(file.text().contains("# Ours.") && file.text().contains("hazard"));
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MappingFile(String);

impl MappingFile {
    /// Where a level's own mapping file is: `cave.surefoot.toml` for `cave.tmx`.
    pub fn path_for(level: impl AsRef<Path>) -> PathBuf {
        level.as_ref().with_extension("surefoot.toml")
    }

    /// Reads one.
    ///
    /// # Errors
    ///
    /// If the file is missing, or is not a valid mapping file.
    pub fn load(files: &dyn Files, path: impl AsRef<Path>) -> Result<Self> {
        let text = text::read(files, &path)?;
        Self::parse(&text).map_err(|error| error.in_text(path.as_ref(), &text))
    }

    /// Takes the text of one.
    ///
    /// # Errors
    ///
    /// If it is not that of a valid mapping file.
    pub fn parse(text: &str) -> Result<Self> {
        Mapping::new().read(text).map(|()| Self(text.to_owned()))
    }

    /// What to save.
    pub fn text(&self) -> &str {
        &self.0
    }

    /// Whether it says nothing.
    pub fn is_empty(&self) -> bool {
        let mut mapping = Mapping::new();
        mapping.read(&self.0).is_ok() && mapping == Mapping::new()
    }

    /// Gives a name a role, or with `None` ignores it. Properties that it had stay with it.
    ///
    /// # Errors
    ///
    /// If the file would pass a mapping's limits.
    pub fn set_role(&mut self, name: &str, role: Option<Role>) -> Result<()> {
        self.edit(|file| {
            let mut value = take(file, name).unwrap_or_else(|| name.into());
            value.decor_mut().clear();
            append(file, role, value);
        })
    }

    /// Takes a name out, so that the rules decide what it picked.
    ///
    /// # Errors
    ///
    /// If the file would pass a mapping's limits.
    pub fn remove(&mut self, name: &str) -> Result<()> {
        self.edit(|file| drop(take(file, name)))
    }

    /// Puts the spawn or the goal at a point, or with `None` leaves it to the level. `room` names
    /// the level of a project or the map of a world, in whose pixels the point is.
    ///
    /// # Errors
    ///
    /// If the role is another, or the point is past [a limit](crate::limits::COORDINATE).
    pub fn set_place(&mut self, role: Role, at: Option<Point>, room: Option<&str>) -> Result<()> {
        let (_, key) = PLACES.into_iter().find(|it| it.0 == role).ok_or_else(|| {
            Error::new(format!("a mapping places the spawn and the goal, but no {role}"))
        })?;
        self.edit(|file| {
            let Some(Point { x, y }) = at else { return drop(file.remove(key)) };
            let mut table = InlineTable::from_iter([("x", x), ("y", y)]);
            table.extend(room.map(|room| ("level", room)));
            let mut value = Value::from(table);
            if let Some(old) = file.get(key).and_then(|it| it.as_value()) {
                *value.decor_mut() = old.decor().clone();
            }
            file[key] = value.into();
        })
    }

    fn edit(&mut self, change: impl FnOnce(&mut DocumentMut)) -> Result<()> {
        let mut file: DocumentMut = self.0.parse().map_err(|cause| not_toml(&cause))?;
        file.entry("version").or_insert(VERSION.into());
        change(&mut file);
        let heading = if self.0.trim().is_empty() { HEADING } else { "" };
        let mut text = format!("{heading}{file}");
        // The comments of what was taken out move to the end.
        let comments = self.0.lines().filter_map(comment_of);
        for comment in comments.filter(|it| !text.contains(it)).collect::<Vec<_>>() {
            text = format!("{}\n{comment}\n", text.trim_end());
        }
        *self = Self::parse(&text)?;
        Ok(())
    }
}

/// A `#` in a name is inside quotes.
fn comment_of(line: &str) -> Option<&str> {
    let mut quote = None;
    let start = line.char_indices().find(|&(_, letter)| {
        match (quote, letter) {
            (None, '"' | '\'') => quote = Some(letter),
            (Some(open), _) if open == letter => quote = None,
            _ => {}
        }
        letter == '#' && quote.is_none()
    });
    start.map(|(at, _)| line[at..].trim_end())
}

/// Takes a name out of every role's list, however it is spelt. Gives it as it first stood.
fn take(file: &mut DocumentMut, name: &str) -> Option<Value> {
    let (wanted, mut taken) = (Entry::new(name, None, Default::default()), Vec::new());
    let is_it = |value: &Value| {
        let written = value.as_inline_table().map_or(Some(value), |table| table.get("name"));
        written.and_then(Value::as_str).is_some_and(|it| wanted.is_spelt(it))
    };
    file.retain(|key, item| {
        let Some(names) = item.as_value_mut().filter(|_| role_or_ignore(key).is_ok()) else {
            return true;
        };
        let mut alone = Array::from_iter([names.clone()]);
        let (list, before) = (names.as_array_mut().unwrap_or(&mut alone), taken.len());
        taken.extend(list.iter().filter(|it| is_it(it)).cloned());
        list.retain(|it| !is_it(it));
        !list.is_empty() || taken.len() == before
    });
    taken.into_iter().next()
}
