//! The tuning as a resource.

use std::cell::OnceCell;

use godot::classes::{IResource, Resource};
use godot::prelude::*;
use surefoot_game::files::tuning::{DEFAULT_PRESET, Format, Loaded};
use surefoot_game::files::{self, Memory, text};
use surefoot_game::surefoot::tuning::{Key, Kind, Value};
use surefoot_game::{Error, Result, Tuning};

use crate::convert::{reported, status, texts};
use crate::files::ProjectFile;

tuning_class! {
    /// How a character moves: a preset, and the keys that differ from it.
    ///
    /// A change takes effect in the next tick, also from the inspector while the game runs. The key
    /// `jump.height` of a tuning file is the property `jump_height`. Lengths are for tiles of
    /// `units_tile_size`, and are scaled to the scene's.
    #[class(init, tool, base = Resource)]
    struct SurefootTuning {
        #[init(val = Loaded::from_preset(DEFAULT_PRESET).expect("the default is a preset"))]
        loaded: Loaded,
        // The text that it was read from, whose comments are kept.
        source: String,
        written: OnceCell<GString>,
        revision: u64,
        // Whether `written` is a text that does not load.
        is_unreadable: bool,

        /// The built-in tuning that this one starts from. Choosing another keeps the keys that you
        /// have changed.
        #[var(get, set, hint = ENUM, hint_string = &preset_names(), usage_flags = [EDITOR])]
        preset: PhantomVar<GString>,
        /// The whole tuning as the playground's TOML. It is what a scene stores, and where movement
        /// sets are written.
        #[var(get, set, hint = MULTILINE_TEXT, usage_flags = [DEFAULT])]
        toml: PhantomVar<GString>,
    }

    impl {
        /// A new tuning that is this preset: `agile`, `plain`, `alpine`, `speedster`, `hedgehog`,
        /// `flatredball` or `parachute`. Gives `null` if there is no such preset.
        #[func]
        fn from_preset(name: GString) -> Option<Gd<SurefootTuning>> {
            let loaded = reported(Loaded::from_preset(&name.to_string()))?;
            let mut tuning = SurefootTuning::new_gd();
            tuning.bind_mut().adopt(loaded, String::new());
            Some(tuning)
        }

        /// Reads the playground's TOML, or FlatRedBall's values CSV.
        #[func]
        fn load_file(&mut self, path: GString) -> godot::global::Error {
            let file = ProjectFile::new(&path);
            status(text::read(&file, file.name()).and_then(|text| {
                let loaded = Loaded::load(&file, file.name(), None)?;
                loaded.warnings.iter().for_each(|warning| godot_warn!("{path}: {warning}"));
                let source = if loaded.format == Format::Toml { text } else { String::new() };
                self.adopt(loaded, source);
                Ok(())
            }))
        }

        /// Writes the playground's TOML. If the file is there, its comments are kept. If it is not a
        /// tuning, it is left alone and this fails.
        #[func]
        fn save_file(&self, path: GString) -> godot::global::Error {
            status(self.save(&ProjectFile::new(&path)))
        }

        #[func]
        fn get_preset(&self) -> GString {
            self.loaded.preset.into()
        }

        #[func]
        fn set_preset(&mut self, name: GString) {
            reported(self.rebase(&name.to_string()));
        }

        #[func]
        fn get_toml(&self) -> GString {
            let write = || self.loaded.to_toml(&self.source).unwrap_or_else(|_| self.source.clone());
            self.written.get_or_init(|| GString::from(&write())).clone()
        }

        #[func]
        fn set_toml(&mut self, toml: GString) {
            let source = toml.to_string();
            let files = Memory::new().with("tuning.toml", source.as_str());
            match reported(Loaded::load(&files, "tuning.toml", None)) {
                Some(loaded) => self.adopt(loaded, source),
                None => self.is_unreadable = true,
            }
            // What does not load is kept as it is: it may be half typed, or from a later release.
            self.written = OnceCell::from(toml);
        }
    }
}

fn preset_names() -> String {
    Tuning::preset_names().collect::<Vec<_>>().join(",")
}

#[godot_api]
impl IResource for SurefootTuning {
    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        let property = property.to_string();
        let key = Tuning::keys().find(|key| key.name.replace('.', "_") == property)?;
        Some(to_godot(key, &key.get(&Tuning::preset(self.loaded.preset).ok()?)))
    }
}

impl SurefootTuning {
    pub fn tuning(&self) -> &Tuning {
        &self.loaded.tuning
    }

    /// It goes up with each change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    fn read(&self, key: &str) -> Variant {
        Tuning::key(key).map(|key| to_godot(key, &key.get(self.tuning()))).unwrap_or_default()
    }

    fn write(&mut self, key: &str, value: Variant) {
        let mut tuning = self.tuning().clone();
        let set = tuning.set(key, from_godot(&value)).and_then(|()| tuning.validate());
        if reported(self.check_readable().and(set.map_err(Error::from))).is_some() {
            self.loaded.tuning = tuning;
            self.changed();
        }
    }

    /// Writing the keys out would replace a text that did not load.
    fn check_readable(&self) -> Result<()> {
        if self.is_unreadable {
            return Err(
                Error::new("this tuning's `toml` does not load").with_fix("mend that first")
            );
        }
        Ok(())
    }

    fn adopt(&mut self, loaded: Loaded, source: String) {
        (self.loaded, self.source, self.is_unreadable) = (loaded, source, false);
        self.changed();
    }

    fn changed(&mut self) {
        self.revision += 1;
        self.written = OnceCell::new();
        self.base_mut().emit_changed();
    }

    fn rebase(&mut self, preset: &str) -> Result<()> {
        self.check_readable()?;
        let (old, mut new) = (Tuning::preset(self.loaded.preset)?, Loaded::from_preset(preset)?);
        for key in Tuning::keys().filter(|key| key.get(&old) != key.get(self.tuning())) {
            new.tuning.set(key.name, key.get(self.tuning()))?;
        }
        for set in self.tuning().sets.iter().filter(|set| !old.sets.contains(set)) {
            new.tuning.sets.retain(|it| it.name != set.name);
            new.tuning.sets.push(set.clone());
        }
        new.tuning.validate()?;
        (self.loaded.preset, self.loaded.tuning) = (new.preset, new.tuning);
        self.changed();
        Ok(())
    }

    fn save(&self, file: &ProjectFile) -> Result<()> {
        self.check_readable()?;
        let before = match text::read(file, file.name()) {
            Err(error) if error.kind() == files::ErrorKind::Missing => self.source.clone(),
            read => read?,
        };
        let text = self.loaded.to_toml(&before).map_err(|error| error.in_file(file.name()))?;
        files::write_atomically(file.on_disk(), text)
    }
}

/// A character's tuning as it plays: scaled to the scene's tiles, if it has any.
pub fn in_force(
    resource: Option<&Gd<SurefootTuning>>,
    tile: Option<f64>,
    is_player: bool,
) -> Result<Tuning> {
    let tuning = match resource {
        Some(resource) => resource.bind().tuning().clone(),
        None => Tuning::preset(DEFAULT_PRESET)?,
    };
    let made_for = tuning.units.tile_size;
    let mut tuning =
        tuning.scaled(tile.filter(|_| made_for > 0.0).map_or(1.0, |it| it / made_for))?;
    tuning.platform.works_mechanisms &= is_player;
    Ok(tuning)
}

fn to_godot(key: &Key, value: &Value) -> Variant {
    let items =
        |value: &Value| if let Value::List(items) = value { items.clone() } else { Vec::new() };
    let number = |value: &Value| if let Value::Number(number) = value { *number } else { 0.0 };
    let pair = |value: &Value| match &items(value)[..] {
        [x, y] => Vector2::new(number(x) as f32, number(y) as f32),
        _ => Vector2::ZERO,
    };
    let word =
        |value: &Value| if let Value::Text(text) = value { text.clone() } else { String::new() };
    match key.kind {
        Kind::Switch => (*value == Value::Switch(true)).to_variant(),
        Kind::Number => number(value).to_variant(),
        Kind::Count => (number(value) as i64).to_variant(),
        Kind::Pair => pair(value).to_variant(),
        Kind::Numbers => {
            items(value).iter().map(number).collect::<PackedFloat64Array>().to_variant()
        }
        Kind::Curve => items(value).iter().map(pair).collect::<PackedVector2Array>().to_variant(),
        _ => texts(items(value).iter().map(word)).to_variant(),
    }
}

fn from_godot(value: &Variant) -> Value {
    // By its digits, so that 0.1 in a vector is saved as 0.1.
    let digits = |part: f32| Value::Number(part.to_string().parse().unwrap_or(f64::NAN));
    let pair = |it: &Vector2| Value::List(vec![digits(it.x), digits(it.y)]);
    fn list<T: godot::meta::PackedElement>(value: &Variant, item: impl Fn(&T) -> Value) -> Value {
        Value::List(value.to::<PackedArray<T>>().as_slice().iter().map(item).collect())
    }
    match value.get_type() {
        VariantType::BOOL => Value::Switch(value.booleanize()),
        VariantType::VECTOR2 => pair(&value.to()),
        VariantType::PACKED_FLOAT64_ARRAY => list(value, |it: &f64| Value::Number(*it)),
        VariantType::PACKED_VECTOR2_ARRAY => list(value, pair),
        VariantType::PACKED_STRING_ARRAY => list(value, |it: &GString| Value::Text(it.to_string())),
        _ => Value::Number(value.try_to_relaxed().unwrap_or(f64::NAN)),
    }
}
