//! The nodes for solids and zones that do more than Godot's own can say.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use godot::classes::{AnimatableBody2D, Area2D, CollisionObject2D, IAnimatableBody2D, IArea2D};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use surefoot_game::files::level::{Properties, Value};
use surefoot_game::{Error, Prefab, Result};

use crate::convert::{point, texts, turn};
use crate::vocabulary::{SOLID_ROLES, Type, WORDS, Word, ZONE_ROLES};

/// The properties that differ from their defaults.
pub struct Settings {
    roles: &'static [&'static str],
    values: BTreeMap<&'static str, Variant>,
    /// It goes up with each change. It is shared, as borrowing a node in each tick is slow.
    pub revision: Rc<Cell<u64>>,
}

impl Settings {
    fn new(roles: &'static [&'static str]) -> Self {
        Self { roles, values: BTreeMap::new(), revision: Rc::default() }
    }

    fn word(&self, name: &str) -> Option<&'static Word> {
        WORDS.iter().find(|it| it.name == name && self.roles.iter().any(|role| it.suits(role)))
    }

    fn default_of(&self, name: &str) -> Variant {
        match self.word(name).map(|word| word.kind) {
            Some(Type::Switch(on)) => on.to_variant(),
            Some(Type::Number(number, _)) => number.to_variant(),
            Some(Type::Choice(choices)) => choices[0].to_variant(),
            Some(Type::Text) => "".to_variant(),
            Some(Type::Vector) => Vector2::ZERO.to_variant(),
            Some(Type::Points) => PackedVector2Array::new().to_variant(),
            Some(Type::Mask) => 1.to_variant(),
            _ => NodePath::default().to_variant(),
        }
    }

    pub fn get(&self, name: &str) -> Variant {
        self.values.get(name).cloned().unwrap_or_else(|| self.default_of(name))
    }

    fn set(&mut self, name: &'static str, value: Variant) {
        if let Some(Type::Choice(choices)) = self.word(name).map(|word| word.kind)
            && !choices.contains(&value.to_string().as_str())
        {
            return godot_error!(
                "Surefoot: {name} cannot be \"{value}\": use one of {}",
                choices.join(", ")
            );
        }
        if value != self.get(name) {
            self.values.insert(name, value);
            self.revision.update(|it| it + 1);
        }
    }

    pub fn role(&self) -> String {
        self.get("role").to_string()
    }

    /// What does not suit the role is out of sight, and has no effect.
    fn hide_unsuited(&self, property: &mut PropertyInfo) {
        if self.word(&property.property_name.to_string()).is_some_and(|it| !it.suits(&self.role()))
        {
            property.usage = PropertyUsageFlags::NO_EDITOR;
        }
    }

    /// In the vocabulary of levels, for `node` with this transform. Its directions are not turned yet.
    pub fn prefab(&self, node: &Gd<Node2D>, frame: &Transform2D, tile: f64) -> Result<Prefab> {
        let (role, mut properties) = (self.role(), Vec::new());
        let mut give = |name: &str, value| properties.push((name.to_owned(), value));
        let suits = |name: &str| self.word(name).is_some_and(|word| word.suits(&role));
        let changed = self.values.iter().filter(|it| suits(it.0) && *it.1 != self.default_of(it.0));
        for (&name, value) in changed {
            match (name, self.word(name).map(|word| word.kind)) {
                ("role" | "hides_when_gone" | "to_mask" | "move_time", _) => {}
                (_, Some(Type::Switch(_))) => give(name, Value::Bool(value.booleanize())),
                // Whatever is under 0 is "never".
                (_, Some(Type::Number(-1.0, _))) if value.to::<f64>() < 0.0 => {}
                (_, Some(Type::Number(..))) => give(name, Value::Float(value.to())),
                (_, Some(Type::Vector)) => {
                    let wind = point(value.to());
                    give("wind_x", Value::Float(wind.x));
                    give("wind_y", Value::Float(wind.y));
                }
                (_, Some(Type::Points)) => {
                    let stops = value.to::<PackedVector2Array>();
                    let stop = |it: &Vector2| Value::Point(turn(frame, point(*it)));
                    give("path", Value::List(stops.as_slice().iter().map(stop).collect()));
                    give("move_time", Value::Float(self.get("move_time").to()));
                }
                (_, Some(Type::Node)) => {
                    let target = node.try_get_node_as::<Node2D>(&value.to::<NodePath>());
                    let target =
                        target.ok_or_else(|| Error::new(format!("`{name}` leads to no Node2D")))?;
                    give(name, Value::Point(point(target.get_global_position())));
                }
                _ => give(name, Value::Text(value.to_string())),
            }
        }
        if role == "layer_switch" {
            // Which of the core's layers that is depends on the character.
            give("to", Value::Int(0));
        }
        Prefab::new(role.parse()?, &properties.into_iter().collect::<Properties>(), tile)
    }

    fn warnings(&self, node: &Gd<Node2D>) -> PackedStringArray {
        let is_placed = node.is_inside_tree();
        let fault =
            is_placed.then(|| self.prefab(node, &Transform2D::IDENTITY, 16.0).err()).flatten();
        let shapes = node.clone().try_cast::<CollisionObject2D>().ok();
        let unusable = shapes
            .map(|it| crate::shapes::read(&it, crate::shapes::LEAST_REACH).1)
            .unwrap_or_default();
        texts(fault.iter().map(ToString::to_string).chain(unusable))
    }
}

solid_class! {
    /// A solid with a surface, a path or a mechanism: ice, a lift, a crate, a door, a crumbling block.
    ///
    /// Give it collision shapes as you would any body. A plain wall needs only a `StaticBody2D`.
    #[class(init, tool, base = AnimatableBody2D)]
    struct SurefootSolid2D {
        #[init(val = Settings::new(SOLID_ROLES))]
        settings: Settings,
    }

    impl {
        /// It was stood on, and will crumble, fall or move.
        #[signal]
        fn triggered();
        /// It has been unlocked, has crumbled or broken, or was switched off.
        #[signal]
        fn vanished();
        /// It is there again.
        #[signal]
        fn appeared();
    }
}

zone_class! {
    /// A hazard, a goal, a checkpoint, a collectible, a ladder, water, a spring or a switch.
    ///
    /// Give it collision shapes as you would any area. It acts on characters whose `collision_layer`
    /// is in its `collision_mask`, anywhere along their path and at any speed.
    #[class(init, tool, base = Area2D)]
    struct SurefootZone2D {
        #[init(val = Settings::new(ZONE_ROLES))]
        settings: Settings,
    }

    impl {
        /// A character has touched it. For a layer switch, this is not sent.
        #[signal]
        fn character_entered(character: Gd<Node2D>);
        /// A character no longer touches it. For a hazard, this is not sent.
        #[signal]
        fn character_exited(character: Gd<Node2D>);
        /// It has been collected, or was switched off.
        #[signal]
        fn vanished();
        /// It is there again.
        #[signal]
        fn appeared();
    }
}

macro_rules! thing {
    ($class:ident, $interface:ident) => {
        impl $class {
            fn read(&self, name: &str) -> Variant {
                self.settings.get(name)
            }

            fn write(&mut self, name: &'static str, value: Variant) {
                self.settings.set(name, value);
                if name == "role" {
                    self.base_mut().notify_property_list_changed();
                }
                self.base_mut().update_configuration_warnings();
            }
        }

        #[godot_api]
        impl $interface for $class {
            fn on_validate_property(&self, property: &mut PropertyInfo) {
                self.settings.hide_unsuited(property);
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.settings.warnings(&self.to_gd().upcast())
            }
        }
    };
}

thing!(SurefootSolid2D, IAnimatableBody2D);
thing!(SurefootZone2D, IArea2D);

/// Either kind of node.
pub enum Thing {
    Solid(Gd<SurefootSolid2D>),
    Zone(Gd<SurefootZone2D>),
}

impl Thing {
    pub fn of(node: Gd<Node>) -> Option<Self> {
        node.try_cast().map(Self::Solid).or_else(|node| node.try_cast().map(Self::Zone)).ok()
    }

    pub fn with<T>(&self, read: impl FnOnce(&Settings) -> T) -> T {
        match self {
            Self::Solid(node) => read(&node.bind().settings),
            Self::Zone(node) => read(&node.bind().settings),
        }
    }
}
