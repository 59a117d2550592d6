//! The user's own word on what a level's layers, classes and properties mean.

use super::{Behaviour, Properties, Role, Value};
use crate::error::{quoted, suggestion};
use crate::words::{comparable, squashed};
use crate::{Error, ErrorKind, Point, Result};

/// Assigns roles to a level's tiles and objects by name, overriding every other rule.
///
/// A plain name matches each layer, group, class, object name, LDtk tag or IntGrid value of that
/// name, and anything with a property of that name that is true. A prefix narrows the match:
///
/// - `layer:`, `class:` or `name:` matches only that kind of name.
/// - `property:burns` or `property:kind=lava` matches a property.
/// - `image:` matches a tile's image or tileset.
/// - `tile:` matches Tiled's global id or an IntGrid value.
/// - `id:` matches an object's id.
///
/// Join names with slashes to require all of them: `layer:Walls/tile:2`.
///
/// ```
#[doc = scene!()]
/// use surefoot_files::{Disk, level::{Level, Mapping, Options, Role}};
///
/// let mapping = Mapping::new().with("Shopkeeper", Role::Solid).ignoring("class:hazard");
/// let level = Level::load(&Disk, "yard.tmx", &Options::default().with_mapping(mapping))?;
///
/// let role_of = |class| level.objects.iter().find(|it| it.class == class)?.role;
/// assert_eq!((role_of("Shopkeeper"), role_of("hazard")), (Some(Role::Solid), None));
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mapping {
    pub(crate) entries: Vec<Entry>,
    pub(crate) abilities: Vec<String>,
    pub(crate) places: Vec<Placing>,
}

/// A spawn or a goal that a mapping file puts in place of the level's own.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Placing {
    pub role: Role,
    pub at: Point,
    /// The only room that it is for.
    pub room: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub written: String,
    /// Each name, squashed, with what it is narrowed to. Never empty.
    conditions: Vec<(Option<Selector>, String)>,
    pub role: Option<Role>,
    /// Properties of the vocabulary, which outrank the thing's own.
    pub given: Properties,
    /// A file may serve many levels, so its names need not occur in each.
    pub from_file: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Selector {
    Layer,
    Class,
    Name,
    Property,
    Image,
    Tile,
    Id,
}

impl Selector {
    const PREFIXES: [(Self, &str); 7] = [
        (Self::Layer, "layer"),
        (Self::Class, "class"),
        (Self::Name, "name"),
        (Self::Property, "property"),
        (Self::Image, "image"),
        (Self::Tile, "tile"),
        (Self::Id, "id"),
    ];

    pub fn prefix(self) -> &'static str {
        Self::PREFIXES[self as usize].1
    }

    /// The prefix that `written` starts with, and the rest.
    fn of(written: &str) -> Option<(Self, &str)> {
        let (prefix, name) = written.split_once(':').filter(|it| !it.0.contains('/'))?;
        let (selector, _) = Self::PREFIXES.into_iter().find(|it| it.1 == squashed(prefix))?;
        Some((selector, name))
    }
}

impl Entry {
    pub(super) fn new(written: &str, role: Option<Role>, given: Properties) -> Self {
        let mut starts = vec![0];
        if Selector::of(written).is_some() {
            let slashes = written.match_indices('/').map(|(at, _)| at + 1).take(100);
            starts.extend(slashes.filter(|&at| Selector::of(&written[at..]).is_some()));
        }
        let ends = starts[1..].iter().map(|start| start - 1).chain([written.len()]);
        let condition = |(&start, end): (&usize, usize)| match Selector::of(&written[start..end]) {
            Some((Selector::Property, pair)) => (
                Some(Selector::Property),
                pair.split_once('=').map_or_else(
                    || squashed(pair),
                    |(name, value)| format!("{}={}", squashed(name), comparable(value)),
                ),
            ),
            Some((selector, name)) => (Some(selector), squashed(name)),
            None => (None, squashed(written)),
        };
        let mut conditions: Vec<_> = starts.iter().zip(ends).map(condition).collect();
        conditions.sort_by_key(|it| it.0 != Some(Selector::Layer));
        Self { written: written.to_owned(), conditions, role, given, from_file: false }
    }

    /// Whether `written` is the same name, in any spelling.
    pub fn is_spelt(&self, written: &str) -> bool {
        let other = Self::new(written, None, Properties::default());
        self.conditions == other.conditions
    }

    /// A word that whatever it picks has among its own names.
    pub fn last_word(&self) -> &str {
        self.conditions.last().map_or("", |(_, word)| word)
    }

    /// Whether it picks a thing with these names, in a layer with those.
    pub fn picks(&self, own: &[(Selector, String)], layer: &[(Selector, String)]) -> bool {
        let fits = |(only, word): &(Option<Selector>, String), names: &[(Selector, String)]| {
            names.iter().any(|(selector, name)| {
                let needs_prefix =
                    matches!(selector, Selector::Image | Selector::Tile | Selector::Id);
                name == word && only.map_or(!needs_prefix, |only| only == *selector)
            })
        };
        self.conditions.split_last().is_some_and(|(last, rest)| {
            fits(last, own) && rest.iter().all(|it| fits(it, own) || fits(it, layer))
        })
    }

    /// Why a decision says that it picked something.
    pub fn reason(&self) -> String {
        format!("name {}", quoted(&self.written))
    }

    /// What is said if it picks nothing.
    pub fn complaint(&self) -> String {
        format!("nothing in the level is called {}", quoted(&self.written))
    }

    /// As [`Mapping::with_assignment`] takes it.
    pub fn assignment(&self) -> String {
        let table =
            if self.given.is_empty() { String::new() } else { to_table(&self.given).to_string() };
        format!("{}={}{table}", self.written, self.role.map_or("ignore", Role::name))
    }
}

impl Mapping {
    /// A mapping that says nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives `role` to what `name` picks. Where two names pick one thing, the earlier wins.
    #[must_use]
    pub fn with(mut self, name: &str, role: Role) -> Self {
        self.entries.push(Entry::new(name, Some(role), Properties::default()));
        self
    }

    /// Takes any role away from what `name` picks.
    #[must_use]
    pub fn ignoring(mut self, name: &str) -> Self {
        self.entries.push(Entry::new(name, None, Properties::default()));
        self
    }

    /// Takes a name out again.
    #[must_use]
    pub fn without(mut self, name: &str) -> Self {
        self.entries.retain(|entry| !entry.is_spelt(name));
        self
    }

    /// Names an ability of the game's own, for `grants`. The first is
    /// [`Abilities::own(0)`](surefoot::Abilities::own), and so on.
    #[must_use]
    pub fn with_ability(mut self, name: &str) -> Self {
        self.abilities.push(name.trim().to_owned());
        self
    }

    /// Adds `NAME=ROLE`, `NAME=ignore` or `NAME=ability`, as a command line gives it. Properties may follow the role
    /// as a TOML table: `Spikes=solid{hurts=true}`.
    ///
    /// # Errors
    ///
    /// If there is no `=`, or no such role or property.
    pub fn with_assignment(mut self, assignment: &str) -> Result<Self> {
        let (pair, table) = split_table(assignment)?;
        let given = from_table(&table)?;
        let (name, role) = pair.rsplit_once('=').ok_or_else(|| {
            Error::new(format!("{} gives no role", quoted(assignment)))
                .with_fix("write NAME=ROLE, such as Spikes=hazard, or NAME=ignore")
        })?;
        if is_ability(role) {
            return Ok(self.with_ability(name));
        }
        self.entries.push(Entry::new(name, role_or_ignore(role)?, given));
        Ok(self)
    }

    /// As [`Self::with_assignment`] takes them.
    pub(crate) fn assignments(&self) -> impl Iterator<Item = String> {
        let abilities = self.abilities.iter().map(|name| format!("{name}=ability"));
        self.entries.iter().map(Entry::assignment).chain(abilities)
    }

    /// Not every room has all that a mapping names.
    pub(crate) fn allow_unmet_names(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.from_file = true);
    }
}

pub(super) fn is_ability(word: &str) -> bool {
    ["ability", "abilities"].contains(&squashed(word).as_str())
}

pub(super) fn role_or_ignore(word: &str) -> Result<Option<Role>> {
    if squashed(word) == "ignore" { Ok(None) } else { word.parse().map(Some) }
}

/// Parts `spring{speed=400}` into its head and its table, which may be left out.
pub(crate) fn split_table(text: &str) -> Result<(&str, toml_edit::InlineTable)> {
    let start = text.rfind('{').filter(|_| text.ends_with('}'));
    let (head, table) = text.split_at(start.unwrap_or(text.len()));
    match table.parse::<toml_edit::Value>() {
        Ok(toml_edit::Value::InlineTable(table)) => Ok((head, table)),
        _ if table.is_empty() => Ok((head, toml_edit::InlineTable::new())),
        _ => Err(Error::new(format!("{} is not a table of properties", quoted(table)))
            .with_fix(r#"write one such as {hurts=true, tag="thorns"}"#)),
    }
}

/// Refuses a name that is not in the vocabulary.
pub(crate) fn check_property(name: &str) -> Result<()> {
    let known = || Behaviour::PROPERTIES.split_whitespace();
    if known().any(|it| squashed(it) == squashed(name)) {
        return Ok(());
    }
    Err(Error::new(format!("{} is not a property that Surefoot knows", quoted(name)))
        .with_kind(ErrorKind::UnknownName)
        .with_fix(format!(
            "{}they are {}",
            suggestion(name, known()),
            known().collect::<Vec<_>>().join(", ")
        )))
}

/// A switch, a number or a text.
pub(crate) fn plain_value(name: &str, value: Option<&toml_edit::Value>) -> Result<Value> {
    match value {
        Some(toml_edit::Value::Boolean(it)) => Ok(Value::Bool(*it.value())),
        Some(toml_edit::Value::Integer(it)) => Ok(Value::Int(*it.value())),
        Some(toml_edit::Value::Float(it)) if it.value().is_finite() => {
            Ok(Value::Float(*it.value()))
        }
        Some(toml_edit::Value::String(it)) => Ok(Value::Text(it.value().clone())),
        _ => Err(Error::new(format!("`{name}` must be true, false, a number or a text"))),
    }
}

/// The properties in a table, its key `name` apart.
pub(super) fn from_table(table: &dyn toml_edit::TableLike) -> Result<Properties> {
    let property = |(name, item): (&str, &toml_edit::Item)| {
        check_property(name)?;
        Ok((name.to_owned(), plain_value(name, item.as_value())?))
    };
    table.iter().filter(|(name, _)| *name != "name").map(property).collect()
}

pub(super) fn to_table(given: &Properties) -> toml_edit::InlineTable {
    let value = |value: &Value| match value {
        Value::Bool(flag) => toml_edit::Value::from(*flag),
        Value::Int(number) => (*number).into(),
        Value::Float(number) => (*number).into(),
        other => other.typed().into(),
    };
    given.iter().map(|(name, it)| (name, value(it))).collect()
}
