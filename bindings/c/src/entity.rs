//! What a level's file holds for the game itself.

use std::ffi::c_char;

use surefoot_game::files::level::{Properties, Value};

use crate::geometry::{SfPoint, SfRect};
use crate::handles::with;
use crate::pointers::{List, sized_list, sized_out, text};
use crate::session::{Session, SfGame};
use crate::status::{Outcome, SfStatus, fail};
use crate::strings::Strings;

/// A Tiled object or an LDtk entity, as the file places it.
#[repr(C)]
pub struct SfEntity {
    /// The id by which events and edits name it.
    pub id: u64,
    /// Where a character that it stands for has its feet.
    pub feet: SfPoint,
    /// The smallest rectangle that holds it.
    pub bounds: SfRect,
    /// Its name in the editor.
    pub name: *const c_char,
    /// Tiled's class, or LDtk's identifier.
    pub class_name: *const c_char,
    /// What Surefoot makes of it, such as `goal`. It is empty for one of your own, such as an enemy.
    pub role: *const c_char,
}

/// What a property holds.
#[repr(u32)]
pub enum SfValue {
    /// It is not set.
    None = 0,
    /// `number` is 1 or 0.
    Bool = 1,
    /// `number`.
    Number = 2,
    /// `text`: also a path, or the name of an enum's value.
    Text = 3,
    /// `color`.
    Color = 4,
    /// `object` is another entity's id.
    Object = 5,
    /// `point`.
    Point = 6,
    /// A list or a class, with `number` members. `sf_entity_properties` lists them next, as `loot.0` or `stats.armour`.
    Group = 7,
}

/// A property of an entity or a level. The fields that its kind does not use are zero or empty.
#[repr(C)]
pub struct SfProperty {
    /// Its name.
    pub name: *const c_char,
    /// Its value, if that is text.
    pub text: *const c_char,
    /// Its value, if that is a number, or text that reads as one.
    pub number: f64,
    /// The entity that it refers to.
    pub object: u64,
    /// The place that it names.
    pub point: SfPoint,
    /// Which of these it holds.
    pub kind: SfValue,
    /// Red, green, blue and alpha.
    pub color: [u8; 4],
}

fn members(value: &Value) -> Vec<(String, &Value)> {
    match value {
        Value::List(all) => all.iter().enumerate().map(|(at, it)| (at.to_string(), it)).collect(),
        Value::Class(all) => all.iter().map(|(name, it)| (name.to_owned(), it)).collect(),
        _ => Vec::new(),
    }
}

fn describe(name: &str, value: &Value, strings: &mut Strings) -> SfProperty {
    let it = SfProperty {
        name: strings.lend(name),
        text: strings.lend(value.as_str().unwrap_or_default()),
        number: value.as_f64().unwrap_or_default(),
        object: 0,
        point: SfPoint::default(),
        kind: SfValue::None,
        color: [0; 4],
    };
    match *value {
        Value::Bool(on) => SfProperty { kind: SfValue::Bool, number: on.into(), ..it },
        Value::Int(_) | Value::Float(_) => SfProperty { kind: SfValue::Number, ..it },
        Value::Text(_) => SfProperty { kind: SfValue::Text, ..it },
        Value::Color(color) => SfProperty { kind: SfValue::Color, color: color.0, ..it },
        Value::Object(object) => SfProperty { kind: SfValue::Object, object, ..it },
        Value::Point(point) => SfProperty { kind: SfValue::Point, point: point.into(), ..it },
        Value::List(_) | Value::Class(_) => {
            SfProperty { kind: SfValue::Group, number: members(value).len() as f64, ..it }
        }
        _ => it,
    }
}

fn flatten(name: &str, value: &Value, strings: &mut Strings, list: &mut List<SfProperty>) {
    list.push(describe(name, value, strings));
    for (member, value) in members(value) {
        flatten(&format!("{name}.{member}"), value, strings, list);
    }
}

fn properties_of(session: &mut Session, entity: u64) -> Outcome<(&Properties, &mut Strings)> {
    let game = &session.game;
    let all = session.properties.get_or_insert_with(|| {
        let own = game.level().map(|level| level.properties.clone()).unwrap_or_default();
        game.entities().map(|it| (it.id, it.properties.clone())).chain([(0, own)]).collect()
    });
    match all.get(&entity) {
        Some(properties) => Ok((properties, &mut session.strings)),
        None => fail!(UnknownName, "this game has no entity with the id {entity}"),
    }
}

/// Lists every object of the level's file, in all its rooms.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_entities(
    game: *mut SfGame,
    entities: *mut SfEntity,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    with(game, |Session { game, strings, .. }| {
        sized_list(entities, size, capacity, count)?.fill(game.entities().map(|it| SfEntity {
            id: it.id,
            feet: it.feet.into(),
            bounds: it.bounds.into(),
            name: strings.lend(it.name),
            class_name: strings.lend(it.class),
            role: strings.lend(it.role.unwrap_or_default()),
        }))
    })
}

/// One property of an entity, or with 0 of the level. Letter case and separators in its name do not matter.
/// A missing one has the kind `SF_VALUE_NONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_entity_property(
    game: *mut SfGame,
    entity: u64,
    name: *const c_char,
    property: *mut SfProperty,
    size: usize,
) -> SfStatus {
    with(game, |session| {
        let (name, (all, strings)) = (text("name", name)?, properties_of(session, entity)?);
        sized_out(property, size)?.set(describe(
            name,
            all.get(name).unwrap_or(&Value::Null),
            strings,
        ))
    })
}

/// Lists all its properties.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_entity_properties(
    game: *mut SfGame,
    entity: u64,
    properties: *mut SfProperty,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    with(game, |session| {
        let mut list = sized_list(properties, size, capacity, count)?;
        let (all, strings) = properties_of(session, entity)?;
        all.iter().for_each(|(name, value)| flatten(name, value, strings, &mut list));
        list.finish()
    })
}
