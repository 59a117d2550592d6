//! What one layer, tile or object says about itself, before its surroundings are weighed.

use std::cell::Cell;

use super::conventions::{self, CLASS_PROPERTIES, CONVENTIONS, Meaning, Places, Trust};
use super::words::{exactly, look_up, look_up_flag, squashed};
use crate::document::{Layer, Object, Tile};
use crate::error::quoted;
use crate::level::{Entry, Mapping, Properties, Role, Rule, Selector, Value};

/// What kind of sign it is, from the most telling down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Carrier {
    Mark,
    /// An IntGrid value's name.
    Value,
    Name,
}

#[derive(Clone, Debug)]
pub(super) struct Sign {
    pub meaning: Meaning,
    pub rule: Rule,
    pub trust: Trust,
    pub carrier: Carrier,
    /// Its row in the table; lower is more specific.
    pub row: usize,
    pub reason: String,
}

impl Sign {
    pub fn new(meaning: Meaning, rule: Rule, reason: String) -> Self {
        Self { meaning, rule, trust: Trust::Sure, carrier: Carrier::Mark, row: 0, reason }
    }

    fn from_row(number: usize, carrier: Carrier, reason: String) -> Self {
        let row = &CONVENTIONS[number];
        let reason =
            if row.source.is_empty() { reason } else { format!("{reason} ({})", row.source) };
        Self {
            trust: row.trust,
            carrier,
            row: number,
            ..Self::new(row.meaning, Rule::Convention, reason)
        }
    }

    pub fn role(&self) -> Option<Role> {
        match self.meaning {
            Meaning::Is(role) => Some(role),
            Meaning::Nothing => None,
            Meaning::FlatOneWay => Some(Role::OneWay),
            Meaning::Ice | Meaning::Platform | Meaning::Mover => Some(Role::Solid),
        }
    }

    /// It says "fixed and solid", and nothing more particular.
    pub fn is_solid(&self) -> bool {
        self.meaning == Meaning::Is(Role::Solid)
    }

    /// The same sign, said of the layer that a thing is in.
    #[must_use]
    pub fn of_layer(&self) -> Self {
        let whose = if self.trust == Trust::LastResort && self.row == 0 {
            "the layer"
        } else {
            "the layer's"
        };
        Self { reason: format!("{whose} {}", self.reason), ..self.clone() }
    }
}

/// All that a tile or an object says.
#[derive(Clone, Default)]
pub(super) struct Signs {
    /// The one that counts.
    pub best: Option<Sign>,
    /// Whether a property says that it collides, or that it does not.
    pub collides: Option<(bool, String)>,
    /// The best sign that it is where the character starts, whatever else it is.
    pub spawn: Option<Sign>,
}

/// Reads signs, and remembers which of the user's names were met.
pub(super) struct Reader<'a> {
    entries: Vec<(&'a Entry, Cell<bool>)>,
}

/// The parts of a thing that can carry a sign.
struct Thing<'a> {
    name: &'a str,
    class: &'a str,
    tags: &'a [String],
    properties: &'a Properties,
    number: (Selector, u64),
    class_place: Places,
}

impl<'a> Reader<'a> {
    pub fn new(mapping: &'a Mapping) -> Self {
        Self { entries: mapping.entries.iter().map(|entry| (entry, Cell::new(false))).collect() }
    }

    /// The user's names that nothing had.
    pub fn unmet(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|(_, met)| !met.get()).map(|(entry, _)| *entry)
    }

    fn mapped(&self, names: &[(Selector, &str)], properties: &Properties) -> Option<Sign> {
        if self.entries.is_empty() {
            return None;
        }
        let flags = properties.iter().filter(|(_, value)| is_set(value) == Some(true));
        let flags = flags.map(|(name, _)| (Selector::Property, name));
        let names = names.iter().copied().chain(flags).filter(|(_, name)| !name.is_empty());
        let mut names: Vec<_> = names.map(|(selector, name)| (squashed(name), selector)).collect();
        names.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let mut first = None;
        for (entry, met) in &self.entries {
            let same = names[names.partition_point(|it| it.0 < entry.word)..]
                .iter()
                .take_while(|it| it.0 == entry.word);
            let numbers = [Selector::Tile, Selector::Id];
            if same
                .map(|it| it.1)
                .any(|it| entry.selector.map_or(!numbers.contains(&it), |only| only == it))
            {
                met.set(true);
                first = first.or(Some(entry));
            }
        }
        first.map(|entry| {
            Sign::new(
                entry.role.map_or(Meaning::Nothing, Meaning::Is),
                Rule::Mapping,
                format!("name {}", quoted(&entry.written)),
            )
        })
    }

    pub fn of_layer(&self, layer: &Layer) -> Option<Sign> {
        let own = [("name", layer.name.as_str()), ("class", layer.class.as_str())];
        let names =
            own.into_iter().chain(layer.groups.iter().map(|group| ("group", group.as_str())));
        let selectors: Vec<_> = names.clone().map(|(_, name)| (Selector::Layer, name)).collect();
        let place = if layer.objects.is_empty() {
            conventions::TILE_LAYER
        } else {
            conventions::OBJECT_LAYER
        };
        let has = |name: &str| layer.properties.get(name).is_some();
        let marks = marks(&layer.properties);
        let by_vocabulary = |(what, name): (&str, &str)| {
            let sign = Sign::new(
                Meaning::Is(Role::named(name)?),
                Rule::Vocabulary,
                format!("{what} {}", quoted(name)),
            );
            Some(Sign { carrier: Carrier::Name, ..sign })
        };
        let by_convention = |(what, name): (&str, &str)| {
            Some(Sign::from_row(
                look_up(name, place, &has)?,
                Carrier::Name,
                format!("{what} {}", quoted(name)),
            ))
        };
        let by_name = || {
            let mut signs = names
                .clone()
                .filter_map(|name| by_vocabulary(name).or_else(|| by_convention(name)));
            let first = signs.next()?;
            // "Ground" in the group "Background" is art; in the group "Collision" it is surely solid.
            let outer =
                signs.find(|it| it.trust == Trust::Sure && (it.role().is_none() || it.is_solid()));
            Some(outer.filter(|_| first.is_solid() && first.trust < Trust::Sure).unwrap_or(first))
        };
        self.mapped(&selectors, &layer.properties)
            .or_else(|| own.into_iter().find_map(by_vocabulary))
            .or_else(|| settle(marks.found, marks.collides.as_ref()))
            .or_else(by_name)
    }

    pub fn of_tile(&self, tile: &Tile, int_grid: bool) -> Signs {
        let class_place = if int_grid { conventions::VALUE } else { conventions::CLASS };
        let Tile { class, tags, properties, .. } = tile;
        self.of(&Thing {
            name: "",
            class,
            tags,
            properties,
            number: (Selector::Tile, tile.number.into()),
            class_place,
        })
    }

    pub fn of_object(&self, object: &Object) -> Signs {
        let Object { name, class, tags, properties, .. } = object;
        self.of(&Thing {
            name,
            class,
            tags,
            properties,
            number: (Selector::Id, object.id),
            class_place: conventions::CLASS,
        })
    }

    fn of(&self, thing: &Thing<'_>) -> Signs {
        let has = |name: &str| thing.properties.get(name).is_some();
        let Marks { mut found, collides } = marks(thing.properties);
        let (what, carrier) = if thing.class_place == conventions::VALUE {
            ("value", Carrier::Value)
        } else {
            ("class", Carrier::Mark)
        };
        let words = [
            (what, thing.class, thing.class_place, carrier),
            ("name", thing.name, conventions::NAME, Carrier::Name),
        ];
        let tags =
            thing.tags.iter().map(|tag| ("tag", tag.as_str(), conventions::CLASS, Carrier::Mark));
        for (what, word, place, carrier) in
            words.into_iter().chain(tags).filter(|it| !it.1.is_empty())
        {
            let reason = || format!("{what} {}", quoted(word));
            match Role::named(word) {
                Some(role) if carrier != Carrier::Name => {
                    found.push(Sign {
                        carrier,
                        ..Sign::new(Meaning::Is(role), Rule::Vocabulary, reason())
                    });
                }
                _ => found.extend(
                    look_up(word, place, &has).map(|row| Sign::from_row(row, carrier, reason())),
                ),
            }
        }

        let number = thing.number.1.to_string();
        let mut names = vec![
            (Selector::Class, thing.class),
            (Selector::Name, thing.name),
            (thing.number.0, &number),
        ];
        names.extend(thing.tags.iter().map(|tag| (Selector::Class, tag.as_str())));
        if let Some(sign) = self.mapped(&names, thing.properties) {
            let spawn = Some(sign.clone()).filter(|it| it.role() == Some(Role::Spawn));
            return Signs { best: Some(sign), collides: None, spawn };
        }
        // An enemy's "spawn" is not the character's.
        let foreign = found.iter().any(|sign| sign.meaning == Meaning::Nothing);
        let spawns = found.iter().filter(|it| {
            it.role() == Some(Role::Spawn) && (!foreign || it.rule == Rule::Vocabulary)
        });
        let spawn = spawns.min_by_key(|it| (it.rule, it.row)).cloned();
        // The name of an object whose class is the game's own says little.
        found.retain(|it| it.carrier != Carrier::Name || thing.class.is_empty());
        found.retain(|it| it.role() != Some(Role::Spawn) || spawn.is_some());
        Signs { best: settle(found, collides.as_ref()), collides, spawn }
    }
}

/// Picks among a thing's signs. A plain "solid" yields to any more particular mark, so that a
/// collidable ladder is a ladder, unless it is the thing's class in the vocabulary.
fn settle(mut found: Vec<Sign>, collides: Option<&(bool, String)>) -> Option<Sign> {
    if let Some((true, _)) = collides {
        // A decoration that is marked as colliding collides; only a sensor does not.
        found.retain(|it| {
            it.role().is_some() || CONVENTIONS[it.row].places & conventions::FLAG != 0
        });
    }
    let by_class = |it: &Sign| it.rule == Rule::Vocabulary && it.carrier == Carrier::Mark;
    let rank = |it: &Sign| {
        (!by_class(it), it.carrier == Carrier::Name, it.is_solid(), it.rule, it.carrier, it.row)
    };
    let best = found.into_iter().min_by_key(rank);
    let Some((false, reason)) = collides else { return best };
    // Games turn plain collision off on one-ways and zones, to handle them in their own code.
    let stands =
        |it: &Sign| by_class(it) || !matches!(it.role(), None | Some(Role::Solid | Role::Crate));
    best.filter(stands)
        .or_else(|| Some(Sign::new(Meaning::Nothing, Rule::Convention, reason.clone())))
}

#[derive(Default)]
struct Marks {
    found: Vec<Sign>,
    collides: Option<(bool, String)>,
}

/// Whether a property, taken as a flag, is on. A class with no members is on by being there.
fn is_set(value: &Value) -> Option<bool> {
    match value {
        Value::Class(_) => Some(true),
        _ => value.as_bool(),
    }
}

/// The signs among a thing's properties.
fn marks(properties: &Properties) -> Marks {
    let mut marks = Marks::default();
    let has = |name: &str| properties.get(name).is_some();
    let members = properties.iter().filter_map(|(_, value)| {
        if let Value::Class(members) = value { Some(members.iter()) } else { None }
    });
    for (name, value) in properties.iter().chain(members.flatten()) {
        let (key, typed) = (squashed(name), value.typed());
        let reason = || match typed.as_str() {
            "" => format!("property {}", quoted(name)),
            _ => format!("property {} = {}", quoted(name), quoted(&typed)),
        };
        let as_pair =
            exactly(&format!("{key}={}", squashed(&typed)), conventions::FLAG, true, &has);
        let as_flag = look_up_flag(name, conventions::FLAG, &has);
        let row = match (is_set(value), value.as_str()) {
            // The vocabulary's own, which leaves a solid solid.
            _ if key == "hurts" => None,
            _ if as_pair.is_some() => as_pair,
            (Some(true), _) => as_flag,
            (Some(false), _) => {
                if as_flag.is_some_and(|row| {
                    CONVENTIONS[row].meaning == Meaning::Is(Role::Solid) && CONVENTIONS[row].within
                }) {
                    marks.collides.get_or_insert((false, reason()));
                }
                None
            }
            (_, Some(text)) if CLASS_PROPERTIES.split(' ').any(|known| known == key) => {
                look_up(text, conventions::CLASS, &has)
            }
            // An untyped property that was added and left blank is a mark by being there.
            (_, Some("")) => {
                as_flag.filter(|&row| CONVENTIONS[row].meaning != Meaning::Is(Role::Goal))
            }
            _ => None,
        };
        if let Some(row) = row {
            let sign = Sign { trust: Trust::Sure, ..Sign::from_row(row, Carrier::Mark, reason()) };
            if sign.is_solid() {
                marks.collides = Some((true, reason()));
            }
            marks.found.push(sign);
        }
    }
    marks
}

/// Whether an LDtk entity of this name marks where the character starts.
pub(crate) fn names_a_spawn(class: &str) -> bool {
    look_up(class, conventions::CLASS, &|_| false)
        .is_some_and(|row| CONVENTIONS[row].meaning == Meaning::Is(Role::Spawn))
}
