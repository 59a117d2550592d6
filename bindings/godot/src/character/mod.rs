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
use crate::cast::{Puppet, Settings, Solidity};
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
    tuning: Option<Gd<SurefootTuning>>,
    /// A player reads the input map, takes collectibles and keys, and works switches. Turn this off for enemies.
    #[export]
    #[init(val = true)]
    is_player: bool,
    /// Whether it goes back to its latest checkpoint by itself after a hazard, a fall or a crush.
    #[export]
    #[init(val = true)]
    respawns: bool,
    /// It has fallen out once it is this far under the lowest part of the level. 0 is never.
    #[export(range = (0.0, 4096.0, 1.0, or_greater, suffix = "px"))]
    #[init(val = 512.0)]
    fall_limit: f64,
    /// Searches for a route from here to the goal, and draws it.
    #[export_tool_button(fn = Self::toggle_check, name = "Check the level", icon = "NavigationAgent2D")]
    level_checker: PhantomVar<Callable>,

    /// The layers that it is in. Zones, areas and ray casts with one of them in their mask meet it.
    #[export_group(name = "Collision")]
    #[export(flags_2d_physics)]
    #[init(val = 1)]
    collision_layer: u32,
    /// The layers whose tiles and bodies it collides with. A layer switch changes this.
    #[export(flags_2d_physics)]
    #[init(val = 1)]
    collision_mask: u32,
    /// The mask that the button `dimension` swaps with `collision_mask`. With none, that move is off.
    #[export(flags_2d_physics)]
    dimension_mask: u32,
    /// Whether it carries and blocks the characters that have its layer in their mask.
    #[export]
    solidity: Solidity,

    /// Whether a player reads the actions below. If the project has none of them, it reads the
    /// tuning's `controls` instead: the arrows or WASD, and space.
    #[export_group(name = "Input")]
    #[export]
    #[init(val = true)]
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

    /// Whether it plays clips with names such as `idle`, `run`, `jump` and `fall`, and flips the
    /// sprites among its children when it faces left.
    #[export_group(name = "Look")]
    #[export]
    #[init(val = true)]
    animates: bool,
    /// The `AnimatedSprite2D` or `AnimationPlayer` to play them on. If empty, it is found among the children.
    #[export(node_path = ("AnimatedSprite2D", "AnimationPlayer"))]
    #[var(set)]
    animation_node: NodePath,
    /// A file of animation rows, to choose clips by more than their names.
    #[export(file = "*.toml")]
    #[var(set)]
    animation_rows: GString,
    /// Whether the node turns with the character, on a loop or under turned gravity.
    #[export]
    #[init(val = true)]
    rotates: bool,
    /// Draws its box, its velocity and its probes while the game runs.
    #[export]
    shows_gizmos: bool,

    /// What a script holds, besides the input map: `RIGHT | JUMP`, for example. It stays until it is changed.
    #[var]
    buttons: u32,
    /// An analog stick that a script holds, each axis from -1 to 1.
    #[var]
    stick: Vector2,
    /// From the character to the pointer, for a tuning whose dash aims that way.
    #[var]
    aim: Vector2,
    /// Its own velocity, in px/s, without what a platform adds. Setting it ends a dash or a hold on a wall.
    #[var(get, set)]
    velocity: PhantomVar<Vector2>,

    shared: Option<Rc<Shared>>,
    is_paused: bool,
    outfit: u32,
    checking: Checking,
    overlay: Option<drawing::Overlay>,
}

#[godot_api]
impl SurefootCharacter2D {
    /// A button: move left.
    #[constant]
    const LEFT: u32 = Buttons::LEFT.bits();
    /// A button: move right.
    #[constant]
    const RIGHT: u32 = Buttons::RIGHT.bits();
    /// A button: climb, swim or aim up.
    #[constant]
    const UP: u32 = Buttons::UP.bits();
    /// A button: crouch, roll, drop, or climb, swim or aim down.
    #[constant]
    const DOWN: u32 = Buttons::DOWN.bits();
    /// A button: jump.
    #[constant]
    const JUMP: u32 = Buttons::JUMP.bits();
    /// A button: dash.
    #[constant]
    const DASH: u32 = Buttons::DASH.bits();
    /// A button: hold on to a wall.
    #[constant]
    const GRAB: u32 = Buttons::GRAB.bits();
    /// A button: run faster.
    #[constant]
    const SPRINT: u32 = Buttons::SPRINT.bits();
    /// A button: open the parachute.
    #[constant]
    const GLIDE: u32 = Buttons::GLIDE.bits();
    /// A button: swap dimensions.
    #[constant]
    const DIMENSION: u32 = Buttons::DIMENSION.bits();
    /// A button of the game's own.
    #[constant]
    const ACTION1: u32 = Buttons::ACTION1.bits();
    /// A button of the game's own.
    #[constant]
    const ACTION2: u32 = Buttons::ACTION2.bits();
    /// A button of the game's own.
    #[constant]
    const ACTION3: u32 = Buttons::ACTION3.bits();
    /// A button of the game's own.
    #[constant]
    const ACTION4: u32 = Buttons::ACTION4.bits();
    /// A button of the game's own.
    #[constant]
    const ACTION5: u32 = Buttons::ACTION5.bits();
    /// A button of the game's own.
    #[constant]
    const ACTION6: u32 = Buttons::ACTION6.bits();

    /// It has gone from one state to another, such as `run` to `jump`.
    #[signal]
    fn state_changed(from: StringName, to: StringName);
    /// `kind` is `ground`, `coyote`, `air`, `wall`, `climb`, `ledge`, `ladder`, `water` or `dash`.
    #[signal]
    fn jumped(kind: StringName);
    /// A dash has set off in this direction.
    #[signal]
    fn dashed(direction: Vector2);
    /// Its feet have met this body or tile layer, at this speed in px/s.
    #[signal]
    fn landed(collider: Gd<Node2D>, speed: f64);
    /// Its head has met a ceiling.
    #[signal]
    fn head_bumped(collider: Gd<Node2D>);
    /// It has run into a wall.
    #[signal]
    fn wall_hit(collider: Gd<Node2D>, normal: Vector2);
    /// It has turned at speed, on ground with this tag.
    #[signal]
    fn skidded(tag: GString);
    /// It has run a stride's length, on ground with this tag.
    #[signal]
    fn footstep(tag: GString);
    /// A spring or a booster has launched it.
    #[signal]
    fn launched(zone: Gd<Node2D>);
    /// It has broken a block.
    #[signal]
    fn broke(collider: Gd<Node2D>);
    /// The middle of its body has gone under water.
    #[signal]
    fn water_entered();
    /// The middle of its body has come out of water.
    #[signal]
    fn water_exited();
    /// It has touched a zone other than a hazard or a layer switch. For a painted one, `zone` is the tile layer.
    #[signal]
    fn zone_entered(zone: Gd<Node2D>, tag: GString);
    /// It no longer touches such a zone.
    #[signal]
    fn zone_exited(zone: Gd<Node2D>, tag: GString);
    /// It has taken a collectible, which is now hidden. Keys are the world's `key_taken`.
    #[signal]
    fn collected(zone: Gd<Node2D>, tag: GString);
    /// It has touched a hazard, or a solid that hurts.
    #[signal]
    fn hazard_touched(hazard: Gd<Node2D>);
    /// It has touched a goal.
    #[signal]
    fn goal_reached(goal: Gd<Node2D>);
    /// A teleporter has moved it.
    #[signal]
    fn teleported(zone: Gd<Node2D>);
    /// A crystal has given back something that was spent.
    #[signal]
    fn refilled(zone: Gd<Node2D>);
    /// A layer switch, or a swap of dimensions, has changed `collision_mask`.
    #[signal]
    fn collision_mask_changed();
    /// A swap of dimensions would have buried it.
    #[signal]
    fn swap_refused();
    /// It is past its `fall_limit`.
    #[signal]
    fn fell();
    /// A moving solid has caught it, and there was no room.
    #[signal]
    fn crushed();
    /// It is inside a solid with no way out.
    #[signal]
    fn stuck();
    /// It is back at its latest checkpoint.
    #[signal]
    fn respawned();
    /// One of its own states has called `emit_event`.
    #[signal]
    fn state_event(word: StringName);
    /// It has arrived, after `go_to` or `follow`.
    #[signal]
    fn navigation_finished();

    #[func]
    fn set_animation_node(&mut self, path: NodePath) {
        self.animation_node = path;
        self.change_outfit();
    }

    #[func]
    fn set_animation_rows(&mut self, path: GString) {
        self.animation_rows = path;
        self.change_outfit();
    }

    #[func]
    fn get_velocity(&self) -> Vector2 {
        // The inspector asks too, and gets no error.
        if self.shared.is_some() {
            self.ask(|it| Ok(vector(it.own_velocity())))
        } else {
            Vector2::ZERO
        }
    }

    #[func]
    fn set_velocity(&mut self, velocity: Vector2) {
        // Through the guard, the simulation can read this node while it spawns it.
        let (this, _guard) = (self.to_gd(), self.base_mut());
        this.bind().order(|it| it.set_velocity(point(velocity)));
    }
}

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
        self.shared = SurefootWorld::of(self.to_gd().upcast()).as_ref().map(SurefootWorld::shared);
        self.shared.iter().for_each(|it| it.inbox.character_entered(Box::new(self.to_gd())));
    }

    fn change_outfit(&mut self) {
        self.outfit = self.outfit.wrapping_add(1);
    }

    fn settings(&self) -> Settings {
        Settings {
            tuning: self.tuning.as_ref().map(Gd::instance_id_unchecked),
            view: View { mask: self.collision_mask, layer: self.collision_layer },
            dimension_mask: self.dimension_mask,
            solidity: self.solidity,
            is_player: self.is_player,
            respawns: self.respawns,
            fall_limit: self.fall_limit,
            rotates: self.rotates,
            shows_gizmos: self.shows_gizmos,
            is_paused: self.is_paused,
            animates: self.animates,
            outfit: self.outfit,
        }
    }
}

impl Puppet for Gd<SurefootCharacter2D> {
    fn node(&self) -> Gd<Node2D> {
        self.clone().upcast()
    }

    fn settings(&self) -> Settings {
        self.bind().settings()
    }

    fn poll(&self, tuning: &Tuning) -> (Settings, Input) {
        let this = self.bind();
        (this.settings(), this.input(tuning))
    }

    fn animation(&self) -> (NodePath, GString) {
        let this = self.bind();
        (this.animation_node.clone(), this.animation_rows.clone())
    }

    fn show_masks(&self, mask: u32, dimension_mask: u32) {
        let mut this = self.clone();
        let mut this = this.bind_mut();
        (this.collision_mask, this.dimension_mask) = (mask, dimension_mask);
    }
}
