//! Changes to a TOML file that keep its comments and its layout.

use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

/// The parts of a key's name.
pub(super) type KeyPath = Vec<String>;

/// The path of every value and of every table with nothing in it, as the file splits it.
pub(super) fn leaves(table: &dyn TableLike) -> Vec<KeyPath> {
    let under = |(name, item): (&str, &Item)| {
        let inner = item.as_table_like().map(leaves).filter(|inner| !inner.is_empty());
        let inner = inner.unwrap_or_else(|| vec![KeyPath::new()]);
        inner.into_iter().map(|rest| [vec![name.to_owned()], rest].concat()).collect::<Vec<_>>()
    };
    table.iter().flat_map(under).collect()
}

/// Gives a key its value: where it stands, or else in its table. Tables from `dotted_from` parts
/// down are written as dotted keys.
pub(super) fn put(
    document: &mut DocumentMut,
    path: &[String],
    mut value: Value,
    dotted_from: usize,
) {
    let Some((name, above)) = path.split_last() else { return };
    let Some(table) = table_at(document, above, dotted_from) else { return };
    match table.get_mut(name).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(name, Item::Value(value))),
    }
}

/// The table at `path`, which is made if need be.
pub(super) fn table_at<'a>(
    document: &'a mut DocumentMut,
    path: &[String],
    dotted_from: usize,
) -> Option<&'a mut dyn TableLike> {
    let mut table: &mut dyn TableLike = document.as_table_mut();
    for (depth, name) in path.iter().enumerate() {
        if !table.contains_key(name) {
            let mut new = Table::new();
            new.set_dotted(depth >= dotted_from || table.is_dotted());
            new.set_implicit(depth + 1 < path.len().min(dotted_from));
            table.insert(name, Item::Table(new));
        }
        table = table.get_mut(name)?.as_table_like_mut()?;
    }
    Some(table)
}

/// Takes a key out, and gives the comments that stood above it and after it.
pub(super) fn remove(document: &mut DocumentMut, path: &[String]) -> String {
    let comments = comments_of(document, path);
    if let Some((name, above)) = path.split_last()
        && let Some(table) = table_at(document, above, usize::MAX)
    {
        table.remove(name);
    }
    comments
}

/// The comments on and within the key or table at `path`, one a line.
pub(super) fn comments_of(document: &DocumentMut, path: &[String]) -> String {
    let found = path.split_last().and_then(|(name, above)| {
        let root: &dyn TableLike = document.as_table();
        above
            .iter()
            .try_fold(root, |table, part| table.get(part)?.as_table_like())?
            .get_key_value(name)
    });
    let mut comments = String::new();
    if let Some((key, item)) = found {
        gather(key, item, &mut comments);
    }
    comments
}

fn gather(key: &toml_edit::Key, item: &Item, comments: &mut String) {
    let own = item.as_value().map(Value::decor).or(item.as_table().map(Table::decor));
    for decor in [key.leaf_decor()].into_iter().chain(own) {
        let texts = [decor.prefix(), decor.suffix()].into_iter().flatten();
        let lines = texts.filter_map(|text| text.as_str()).flat_map(str::lines).map(str::trim);
        comments.extend(lines.filter(|line| line.starts_with('#')).map(|line| format!("{line}\n")));
    }
    if let Some(table) = item.as_table_like() {
        let entries = table.iter().filter_map(|(name, _)| table.get_key_value(name));
        entries.for_each(|(key, item)| gather(key, item, comments));
    }
}
