//! Changes to rows that keep the comments and the layout of their file.

use surefoot::animation::Row;
use toml_edit::{ArrayOfTables, Decor, DocumentMut, Item, RawString, Table, TableLike, Value};

use super::Rows;
use crate::{Error, Result};

/// A row's comments move with it, and those of what is removed go to the end of the file:
/// [`Rows::to_toml`] gives the text. A change that is refused changes nothing.
impl Rows {
    /// Adds a row, which then has this index.
    ///
    /// # Errors
    ///
    /// If the index is past the end, or the file would pass a [limit](crate::limits).
    pub fn insert(&mut self, index: usize, row: Row) -> Result<()> {
        check_index(index, self.rows.len() + 1)?;
        let table = table_of(&row)?;
        self.edit(|tables| tables.insert(index, table))
    }

    /// Takes a row out. The only one is refused, since a file needs one.
    ///
    /// # Errors
    ///
    /// If there is no such row, or it is the only one.
    pub fn remove(&mut self, index: usize) -> Result<()> {
        check_index(index, self.rows.len())?;
        self.edit(|tables| drop(tables.remove(index)))
    }

    /// Changes a row. Only the lines that differ are written anew.
    ///
    /// # Errors
    ///
    /// If there is no such row, or the file would pass a [limit](crate::limits).
    pub fn replace(&mut self, index: usize, row: Row) -> Result<()> {
        check_index(index, self.rows.len())?;
        let (old, new) = (table_of(&self.rows[index])?, table_of(&row)?);
        self.edit(|tables| update(&mut tables[index], &old, &new))
    }

    /// Makes two rows change places.
    ///
    /// # Errors
    ///
    /// If there is no such row.
    pub fn swap(&mut self, one: usize, other: usize) -> Result<()> {
        check_index(one.max(other), self.rows.len())?;
        self.edit(|tables| tables.swap(one, other))
    }

    fn edit(&mut self, change: impl FnOnce(&mut Vec<Table>)) -> Result<()> {
        let mut document: DocumentMut = self.to_toml()?.parse().map_err(unwritable)?;
        let comments_before = comments(&document);
        let written = document.remove("row").and_then(|rows| rows.into_array_of_tables().ok());
        let mut tables: Vec<Table> = written.into_iter().flatten().collect();
        let heading = tables.first_mut().map(take_heading).unwrap_or_default();
        change(&mut tables);
        for (index, table) in tables.iter_mut().enumerate() {
            let gap = if index > 0 { "\n" } else { &heading };
            let own = text_of(table.decor().prefix()).trim_start_matches('\n');
            let prefix = format!("{gap}{own}");
            table.decor_mut().set_prefix(prefix);
            forget_position(table);
        }
        document.insert("row", ArrayOfTables::from_iter(tables).into());

        let mut orphans = comments_before;
        for kept in comments(&document) {
            orphans.iter().position(|it| *it == kept).map(|index| orphans.remove(index));
        }
        let mut text = document.to_string();
        if !orphans.is_empty() {
            text = format!("{}\n\n{}\n", text.trim_end(), orphans.join("\n"));
        }
        // The lines are no longer those of the file on disk, so errors name only the row.
        let edited = Self::parse(&text)?;
        (self.rows, self.starts, self.text, self.file) = (edited.rows, edited.starts, text, None);
        Ok(())
    }
}

fn check_index(index: usize, count: usize) -> Result<()> {
    if index < count { Ok(()) } else { Err(Error::new(format!("no row has the index {index}"))) }
}

fn unwritable(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the rows cannot be written: {cause}"))
}

/// A row as people write it, with each range on one line.
pub(super) fn table_of(row: &Row) -> Result<Table> {
    row.validate()?;
    let text = toml::to_string(row).map_err(unwritable)?;
    let document: DocumentMut = text.parse().map_err(unwritable)?;
    let values = document.iter().filter_map(|(key, item)| {
        let mut value = item.clone().into_value().ok()?;
        value.decor_mut().clear();
        Some((key, value))
    });
    Ok(values.collect())
}

/// Makes in `table`, which means the same as `old`, the changes that lead to `new`.
fn update(table: &mut Table, old: &Table, new: &Table) {
    table.retain(|key, _| new.contains_key(key) || !old.contains_key(key));
    for (key, item) in new {
        if old.get(key).is_some_and(|was| was.to_string() == item.to_string()) {
            continue;
        }
        match (table.get_mut(key).and_then(Item::as_value_mut), item.as_value()) {
            (Some(written), Some(value)) => {
                let decor = written.decor().clone();
                *written = value.clone();
                *written.decor_mut() = decor;
            }
            _ => {
                table.remove(key);
                table.insert(key, item.clone());
            }
        }
    }
}

/// What stands above the first row and is set apart by an empty line is about the whole file.
fn take_heading(first: &mut Table) -> String {
    let prefix = text_of(first.decor().prefix()).to_owned();
    let end = prefix.rfind("\n\n").map_or(usize::from(prefix.starts_with('\n')), |at| at + 2);
    first.decor_mut().set_prefix(&prefix[end..]);
    prefix[..end].to_owned()
}

/// Tables are written in the order in which they were read, unless they forget it.
fn forget_position(table: &mut Table) {
    table.set_position(None);
    table.iter_mut().filter_map(|(_, item)| item.as_table_mut()).for_each(forget_position);
}

fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

fn comments(document: &DocumentMut) -> Vec<String> {
    let mut gaps = Gaps::default();
    gaps.in_table(document.as_table());
    let lines = gaps.0.into_iter().flat_map(str::lines).map(str::trim);
    lines.filter(|line| line.starts_with('#')).map(str::to_owned).collect()
}

/// The text between keys and values, which is where comments are.
#[derive(Default)]
struct Gaps<'a>(Vec<&'a str>);

impl<'a> Gaps<'a> {
    fn around(&mut self, decor: &'a Decor) {
        self.0.extend([decor.prefix(), decor.suffix()].map(text_of));
    }

    fn in_table(&mut self, table: &'a dyn TableLike) {
        for (key, item) in table.iter().filter_map(|(name, _)| table.get_key_value(name)) {
            self.around(key.leaf_decor());
            for inner in item.as_array_of_tables().into_iter().flatten().chain(item.as_table()) {
                self.around(inner.decor());
                self.in_table(inner);
            }
            item.as_value().into_iter().for_each(|value| self.in_value(value));
        }
    }

    fn in_value(&mut self, value: &'a Value) {
        self.around(value.decor());
        match value {
            Value::Array(items) => {
                items.iter().for_each(|item| self.in_value(item));
                self.0.push(text_of(Some(items.trailing())));
            }
            Value::InlineTable(table) => {
                self.in_table(table);
                self.0.push(text_of(Some(table.trailing())));
            }
            _ => {}
        }
    }
}
