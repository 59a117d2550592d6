//! The character's node: its properties and signals, and its life in the tree.

mod controls;
mod drawing;
mod editor;
mod methods;

use std::rc::Rc;

use godot::classes::INode2D;
use godot::classes::notify::CanvasItemNotification;
use godot::init::is_editor_hint;
use godot::prelude::*;
use surefoot_game::{Buttons, Input, Tuning};

use self::editor::Checking;
use crate::cast::{Orders, Puppet, Settings, Solidity};
use crate::convert::{point, vector};
use crate::level::View;
use crate::tuning::SurefootTuning;
use crate::world::{Shared, SurefootWorld};

/// A platformer character. Put one in a scene with tiles or static bodies, and it runs and jumps.
///
/// Its origin is the middle of its feet, and its size is the tuning's `body_stand`, so it needs no
/// collision shape. Set `position` to teleport it. A `SurefootWorld` moves it after the scripts'
/// `_physics_process`, and areas and ray casts see it as a body.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct SurefootCharacter2D {
    base: Base<Node2D>,

    /// How it moves. With none, it is the preset `agile`.
    #[export]
    #[var(set)]
    tuning: Option<Gd<SurefootTuning>>,
    /// A player reads the input map, takes collectibles and keys, and works switches. Turn this off for enemies.
    #[export]
    #[init(val = true)]
    #[var(set)]
    is_player: bool,
    /// Whether it goes back to its latest checkpoint by itself after a hazard, a fall or a crush.
    #[export]
    #[init(val = true)]
    #[var(set)]
    respawns: bool,
    /// It has fallen out once it is this far under the lowest part of the level. 0 is never.
    #[export(range = (0.0, 4096.0, 1.0, or_greater, suffix = "px"))]
    #[init(val = 512.0)]
    #[var(set)]
    fall_limit: f64,
    /// Searches for a route from here to the goal, and draws it.
    #[export_tool_button(fn = Self::toggle_check, name = "Check the level", icon = "NavigationAgent2D")]
    level_checker: PhantomVar<Callable>,

    /// The layers that it is in. Zones, areas and ray casts with one of them in their mask meet it.
    #[export_group(name = "Collision")]
    #[export(flags_2d_physics)]
    #[init(val = 1)]
    #[var(set)]
    collision_layer: u32,
    /// The layers whose tiles and bodies it collides with. A layer switch changes this.
    #[export(flags_2d_physics)]
    #[init(val = 1)]
    #[var(set)]
    collision_mask: u32,
    /// The mask that the button `dimension` swaps with `collision_mask`. With none, that move is off.
    #[export(flags_2d_physics)]
    #[var(set)]
    dimension_mask: u32,
    /// Whether it carries and blocks the characters that have its layer in their mask.
    #[export]
    #[var(set)]
    solidity: Solidity,

    /// Whether a player reads the actions below. If the project has none of them, it reads the
    /// tuning's `controls` instead: the arrows or WASD, and space.
    #[export_group(name = "Input")]
    #[export]
    #[init(val = true)]
    #[var(set)]
    use_input_map: bool,
    /// The action for moving left.
    #[export]
    #[init(val = "move_left".into())]
    action_left: StringName,
    /// The action for moving right.
    #[export]
    #[init(val = "move_right".into())]
    action_right: StringName,
    /// The action for climbing, swimming and aiming up.
    #[export]
    #[init(val = "move_up".into())]
    action_up: StringName,
    /// The action for crouching, rolling and dropping, and for climbing, swimming and aiming down.
    #[export]
    #[init(val = "move_down".into())]
    action_down: StringName,
    /// The action for jumping.
    #[export]
    #[init(val = "jump".into())]
    action_jump: StringName,
    /// The action for dashing.
    #[export]
    #[init(val = "dash".into())]
    action_dash: StringName,
    /// The action for holding on to a wall.
    #[export]
    #[init(val = "grab".into())]
    action_grab: StringName,
    /// The action for running faster.
    #[export]
    #[init(val = "sprint".into())]
    action_sprint: StringName,
    /// The action for the parachute.
    #[export]
    #[init(val = "glide".into())]
    action_glide: StringName,
    /// The action for swapping dimensions.
    #[export]
    #[init(val = "dimension".into())]
    action_dimension: StringName,
    /// The actions for `ACTION1` to `ACTION6`, which a game's own states read.
    #[export]
    own_actions: PackedStringArray,

    /// Whether it plays clips with names such as `idle`, `run`, `jump` and `fall`.
    #[export_group(name = "Look")]
    #[export]
    #[init(val = true)]
    #[var(set)]
    animates: bool,
    /// The `AnimatedSprite2D` or `AnimationPlayer` to play them on. If empty, it is found among the children.
    #[export(node_path = ("AnimatedSprite2D", "AnimationPlayer"))]
    #[var(set)]
    animation_node: NodePath,
    /// A file of animation rows, to choose clips by more than their names.
    #[export(file = "*.toml")]
    #[var(set)]
    animation_rows: GString,
    /// Whether it flips the sprites among its children when it faces left. Turn this off if a script
    /// mirrors them by scale.
    #[export]
    #[init(val = true)]
    #[var(set)]
    flips: bool,
    /// Whether the node turns with the character, on a loop or under turned gravity.
    #[export]
    #[init(val = true)]
    #[var(set)]
    rotates: bool,
    /// Draws its box, its velocity and its probes while the game runs.
    #[export]
    #[var(set)]
    shows_gizmos: bool,

    /// What a script holds, besides the input map: `RIGHT | JUMP`, for example. It stays until it is changed.
    #[var(set)]
    buttons: u32,
    /// An analog stick that a script holds, each axis from -1 to 1.
    #[var(set)]
    stick: Vector2,
    /// From the character to the pointer, for a tuning whose dash aims that way.
    #[var(set)]
    aim: Vector2,
    /// Its own velocity, in px/s, without what a platform adds. Setting it ends a dash or a hold on a wall.
    #[var(get, set)]
    velocity: PhantomVar<Vector2>,

    shared: Option<Rc<Shared>>,
    orders: Rc<Orders>,
    is_paused: bool,
    outfit: u32,
    checking: Checking,
    overlay: Option<drawing::Overlay>,
}

include!("signals.rs");

#[godot_api]
impl INode2D for SurefootCharacter2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        use CanvasItemNotification as It;
        match what {
            It::ENTER_TREE => self.join(),
            It::READY if is_editor_hint() => self.base_mut().set_process_internal(true),
            It::INTERNAL_PROCESS if is_editor_hint() => self.work_in_the_editor(),
            It::EXIT_TREE => {
                let node = self.base().instance_id();
                self.shared.take().into_iter().for_each(|it| it.inbox.character_left(node));
            }
            It::PAUSED | It::UNPAUSED | It::DISABLED | It::ENABLED => {
                self.is_paused = self.base().is_inside_tree() && !self.base().can_process();
                self.publish();
            }
            It::CHILD_ORDER_CHANGED => self.change_outfit(),
            // A script's `_draw` would replace this class's, and a notification reaches both.
            It::DRAW => self.draw_all(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

impl SurefootCharacter2D {
    fn join(&mut self) {
        if is_editor_hint() {
            return;
        }
        self.is_paused = !self.base().can_process();
        self.publish();
        self.shared = SurefootWorld::of(self.to_gd().upcast()).as_ref().map(SurefootWorld::shared);
        self.shared.iter().for_each(|it| it.inbox.character_entered(Box::new(self.to_gd())));
    }

    fn change_outfit(&mut self) {
        self.outfit = self.outfit.wrapping_add(1);
        self.publish();
    }

    fn publish(&self) {
        let buttons = Buttons::from_bits_truncate(self.buttons);
        self.orders.input.set(Input { buttons, stick: point(self.stick), aim: point(self.aim) });
        self.orders.settings.set(self.settings());
    }

    fn settings(&self) -> Settings {
        Settings {
            tuning: self.tuning.as_ref().map(Gd::instance_id_unchecked),
            view: View { mask: self.collision_mask, layer: self.collision_layer },
            dimension_mask: self.dimension_mask,
            solidity: self.solidity,
            is_player: self.is_player,
            reads_devices: self.is_player && self.use_input_map,
            respawns: self.respawns,
            fall_limit: self.fall_limit,
            rotates: self.rotates,
            shows_gizmos: self.shows_gizmos,
            is_paused: self.is_paused,
            animates: self.animates,
            flips: self.flips,
            outfit: self.outfit,
        }
    }
}

impl Puppet for Gd<SurefootCharacter2D> {
    fn node(&self) -> Gd<Node2D> {
        self.clone().upcast()
    }

    fn orders(&self) -> Rc<Orders> {
        self.bind().orders.clone()
    }

    fn read_devices(&self, tuning: &Tuning, input: &mut Input) {
        self.bind().read_devices(tuning, input);
    }

    fn animation(&self) -> (NodePath, GString) {
        let this = self.bind();
        (this.animation_node.clone(), this.animation_rows.clone())
    }

    fn show_masks(&self, mask: u32, dimension_mask: u32) {
        let mut this = self.clone();
        let mut this = this.bind_mut();
        (this.collision_mask, this.dimension_mask) = (mask, dimension_mask);
        this.publish();
    }
}
