//! Writes the inspector's properties from their one description: the tuning's from the core's keys,
//! and those of solids and zones from `src/vocabulary.rs`. Godot shows help only for properties that
//! a class declares, so they cannot be listed while it runs.

use std::fmt::Write;

use surefoot::Tuning;
use surefoot::tuning::{Key, Kind};

#[allow(dead_code, reason = "the extension reads the rest")]
#[path = "src/vocabulary.rs"]
mod vocabulary;
use vocabulary::{SOLID_ROLES, Type, WORDS, Word, ZONE_ROLES};

struct Property {
    /// What `read` and `write` are called with.
    key: String,
    group: String,
    help: String,
    rust_type: &'static str,
    /// Godot's name for a hint, and its text.
    hint: (&'static str, String),
}

fn title(name: &str) -> String {
    let word = |word: &str| word[..1].to_uppercase() + &word[1..];
    name.split('_').map(word).collect::<Vec<_>>().join(" ")
}

fn of_key(key: &Key) -> Property {
    let unit = key.unit.symbol();
    let suffix = if unit.is_empty() { String::new() } else { format!(",suffix:{unit}") };
    // A slider over a range of millions would be of no use.
    let slider = if key.max - key.min > 720.0 { ",hide_slider" } else { "" };
    let range = |step: f64| format!("{},{},{step}{slider}{suffix}", key.min, key.max);
    let (rust_type, hint) = match key.kind {
        Kind::Switch => ("bool", ("NONE", String::new())),
        Kind::Count => ("i64", ("RANGE", range(1.0))),
        Kind::Number => ("f64", ("RANGE", range(0.001))),
        Kind::Pair => ("Vector2", ("RANGE", range(0.001))),
        Kind::Numbers => ("PackedFloat64Array", ("NONE", String::new())),
        Kind::Curve => ("PackedVector2Array", ("NONE", String::new())),
        _ => ("PackedStringArray", ("NONE", String::new())),
    };
    let limits = match key.kind {
        Kind::Switch | Kind::Words => String::new(),
        _ => format!(" From {} to {} {unit}", key.min, key.max).trim_end().to_owned() + ".",
    };
    let group = key.name.split('.').next().unwrap_or_default();
    Property {
        key: key.name.to_owned(),
        group: format!("name = {:?}, prefix = \"{group}_\"", title(group)),
        help: format!("{}{limits} In a tuning file it is `{}`.", key.help(), key.name),
        rust_type,
        hint,
    }
}

fn of_word(word: &Word) -> Property {
    let none = ("NONE", String::new());
    let (rust_type, hint) = match word.kind {
        Type::Switch(_) => ("bool", none),
        Type::Number(_, range) => ("f64", ("RANGE", range.to_owned())),
        Type::Text => ("GString", none),
        Type::Choice(choices) => ("GString", ("ENUM", choices.join(","))),
        Type::Vector => ("Vector2", ("NONE", "suffix:px/s".to_owned())),
        Type::Points => ("PackedVector2Array", none),
        Type::Mask => ("u32", ("LAYERS_2D_PHYSICS", String::new())),
        Type::Node => ("NodePath", ("NODE_PATH_VALID_TYPES", "Node2D".to_owned())),
    };
    let (key, help) = (word.name.to_owned(), word.help.to_owned());
    Property { key, group: format!("name = {:?}", word.group), help, rust_type, hint }
}

/// A macro that declares a class with these properties, and whatever else it is given.
fn class_macro(
    name: &str,
    base: &str,
    usage: &str,
    properties: impl Iterator<Item = Property>,
) -> String {
    let (mut fields, mut methods, mut latest) = (String::new(), String::new(), String::new());
    for Property { key, group, help, rust_type, hint: (hint, text) } in properties {
        let field = key.replace('.', "_");
        let _ = writeln!(fields, "#[doc = {help:?}]");
        if std::mem::replace(&mut latest, group.clone()) != group {
            let _ = writeln!(fields, "#[export_group({group})]");
        }
        let _ = writeln!(
            fields,
            "#[var(get, set, hint = {hint}, hint_string = {text:?}, usage_flags = [{usage}])]
             {field}: PhantomVar<{rust_type}>,"
        );
        let _ = writeln!(
            methods,
            "#[func] fn get_{field}(&self) -> {rust_type} {{ self.read({key:?}).try_to_relaxed().unwrap_or_default() }}
             #[func] fn set_{field}(&mut self, value: {rust_type}) {{ self.write({key:?}, value.to_variant()) }}"
        );
    }
    format!(
        "macro_rules! {name} {{
            ($(#$attribute:tt)* struct $class:ident {{ $($field:tt)* }} impl {{ $($item:tt)* }}) => {{
                #[derive(GodotClass)] $(#$attribute)* pub struct $class {{ base: Base<{base}>, $($field)* {fields} }}
                #[godot_api] impl $class {{ $($item)* {methods} }}
            }};
        }}\n"
    )
}

fn main() -> std::io::Result<()> {
    let words = |roles: &'static [&str]| {
        WORDS.iter().filter(|word| roles.iter().any(|role| word.suits(role))).map(of_word)
    };
    // A tuning is stored as its TOML, and not key by key.
    let text = class_macro("tuning_class", "Resource", "EDITOR", Tuning::keys().map(of_key))
        + &class_macro("solid_class", "AnimatableBody2D", "DEFAULT", words(SOLID_ROLES))
        + &class_macro("zone_class", "Area2D", "DEFAULT", words(ZONE_ROLES));
    println!("cargo::rerun-if-changed=src/vocabulary.rs");
    let folder = std::env::var_os("OUT_DIR").expect("cargo runs this");
    std::fs::write(std::path::Path::new(&folder).join("classes.rs"), text)
}
