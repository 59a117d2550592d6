// The character's constants, signals and setters. Godot's binding wants them in one block, in the
// module of the class.

/// Declares `$item`s, and for each property a setter that tells the simulation.
macro_rules! with_setters {
    ([$($setter:ident: $field:ident = $kind:ty,)*] $($item:tt)*) => {
        #[godot_api]
        impl SurefootCharacter2D {
            $($item)*

            $(#[func]
            fn $setter(&mut self, value: $kind) {
                self.$field = value;
                self.publish();
            })*
        }
    };
}

with_setters! {
    [
        set_tuning: tuning = Option<Gd<SurefootTuning>>,
        set_is_player: is_player = bool,
        set_respawns: respawns = bool,
        set_fall_limit: fall_limit = f64,
        set_collision_layer: collision_layer = u32,
        set_collision_mask: collision_mask = u32,
        set_dimension_mask: dimension_mask = u32,
        set_solidity: solidity = Solidity,
        set_use_input_map: use_input_map = bool,
        set_animates: animates = bool,
        set_flips: flips = bool,
        set_rotates: rotates = bool,
        set_shows_gizmos: shows_gizmos = bool,
        set_buttons: buttons = u32,
        set_stick: stick = Vector2,
        set_aim: aim = Vector2,
    ]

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
