//! What a script can ask and tell a character.

use godot::prelude::*;
use surefoot_game::{Character, CharacterId, Control, Error, Game, Navigating, Questions, Result};

use super::SurefootCharacter2D;
use crate::cast::Member;
use crate::check::SurefootCheck;
use crate::convert::{given, point, rect, reported, vector};
use crate::level::Level;
use crate::simulation::Simulation;
use crate::world::Shared;

fn absent() -> Error {
    Error::new("a character can do this only while it is in the tree of a running game")
}

impl SurefootCharacter2D {
    fn world(&self) -> Result<&Shared> {
        self.shared.as_deref().ok_or_else(absent)
    }

    fn with<T: Default>(&self, work: impl FnOnce(&mut Member, &mut Game) -> Result<T>) -> T {
        let node = self.base().instance_id();
        let result = self
            .world()
            .and_then(|it| it.with_cast(|it| it.with_member(node, work).ok_or_else(absent)?));
        reported(result).unwrap_or_default()
    }

    pub(super) fn ask<T: Default>(&self, question: impl FnOnce(Character) -> Result<T>) -> T {
        self.with(|member, game| question(game.character(member.id)?))
    }

    pub(super) fn order<T: Default>(&self, order: impl FnOnce(&mut Control) -> Result<T>) -> T {
        self.with(|member, game| order(&mut game.control(member.id)?))
    }

    fn id_of(&self, other: Option<Gd<Self>>) -> Result<CharacterId> {
        let other = given("the other character", other)?;
        let find = |it: &mut Simulation| it.with_member(other.instance_id(), |member, _| member.id);
        self.world()?.with_cast(|it| {
            find(it).ok_or_else(|| Error::new("the other character is not in this world"))
        })
    }
}

#[godot_api(secondary)]
impl SurefootCharacter2D {
    /// The name of its state, such as `idle`, `run`, `jump`, `fall` or `wall_slide`.
    #[func]
    fn get_state(&self) -> StringName {
        self.ask(|it| Ok(it.state().into()))
    }

    /// Makes it enter a state in its next tick, whatever the transitions say.
    #[func]
    fn enter_state(&self, name: GString) {
        self.order(|it| it.enter_state(&name.to_string()));
    }

    /// Its velocity through the level, with what a platform or a conveyor adds.
    #[func]
    fn get_real_velocity(&self) -> Vector2 {
        self.ask(|it| Ok(vector(it.velocity())))
    }

    /// The middle of its feet, as x and y with all their digits. `position` is rounded to single precision.
    #[func]
    fn get_exact_position(&self) -> PackedFloat64Array {
        self.ask(|it| Ok([it.position().x, it.position().y].into()))
    }

    /// The smallest upright rectangle around its box, in global coordinates.
    #[func]
    fn get_bounds(&self) -> Rect2 {
        self.ask(|it| Ok(rect(it.bounds())))
    }

    /// Its body in Godot's own physics, for a ray cast to leave out.
    #[func]
    fn get_rid(&self) -> Rid {
        self.with(|member, _| Ok(member.rid())).unwrap_or(Rid::Invalid)
    }

    /// Whether it stands on something.
    #[func]
    fn is_on_floor(&self) -> bool {
        self.ask(|it| Ok(it.is_grounded()))
    }

    /// The unit vector out of the ground that it stands on, or zero.
    #[func]
    fn get_floor_normal(&self) -> Vector2 {
        self.ask(|it| Ok(vector(it.ground_normal().unwrap_or_default())))
    }

    /// Whether it is walking into a wall or a crate.
    #[func]
    fn is_pushing(&self) -> bool {
        self.ask(|it| Ok(it.is_pushing()))
    }

    /// Whether the middle of its body is in water.
    #[func]
    fn is_in_water(&self) -> bool {
        self.ask(|it| Ok(it.is_in_water()))
    }

    /// The solids that it touched in the latest tick, each with its `collider`, `position`, `normal` and `tag`.
    #[func]
    fn get_contacts(&self) -> Array<VarDictionary> {
        let hits: Vec<_> = self.ask(|it| Ok(it.contacts().collect()));
        let collider = |id| self.shared.as_ref()?.peek(|it| it.level.node_of(id));
        let contact = |hit: surefoot_game::Hit| {
            vdict! {
                "collider" => &collider(hit.object).to_variant(),
                "position" => vector(hit.point),
                "normal" => vector(hit.normal),
                "tag" => hit.tag.as_str(),
            }
        };
        hits.into_iter().map(contact).collect()
    }

    /// 1 if it faces right, and -1 if left.
    #[func]
    fn get_facing(&self) -> i64 {
        self.ask(|it| Ok(it.facing().into()))
    }

    /// Turns it left if `facing` is negative, and otherwise right.
    #[func]
    fn set_facing(&self, facing: f64) {
        self.order(|it| {
            it.set_facing(if facing < 0.0 { -1 } else { 1 });
            Ok(())
        });
    }

    /// The buttons that it held in its latest tick, whoever held them.
    #[func]
    fn get_held_buttons(&self) -> u32 {
        self.ask(|it| Ok(it.held().bits()))
    }

    /// The distance to the wall that it faces, or `INF` if there is none within `reach`.
    #[func]
    fn get_wall_ahead(&self, reach: f64) -> f64 {
        self.ask(|it| Ok(it.wall_ahead(reach))).unwrap_or(f64::INFINITY)
    }

    /// The distance to the drop that it faces, or `INF` if there is none within `reach`.
    #[func]
    fn get_ledge_ahead(&self, reach: f64) -> f64 {
        self.ask(|it| Ok(it.ledge_ahead(reach))).unwrap_or(f64::INFINITY)
    }

    /// If it touched another character at any moment of the latest tick, the unit vector out of that
    /// one, and otherwise zero. One that points up is a stomp.
    #[func]
    fn meets(&self, other: Option<Gd<SurefootCharacter2D>>) -> Vector2 {
        let other = self.id_of(other);
        self.with(|member, game| {
            Ok(vector(
                game.character(member.id)?.meets(&game.character(other?)?).unwrap_or_default(),
            ))
        })
    }

    /// Adds to its velocity, as a blast would.
    #[func]
    fn apply_impulse(&self, impulse: Vector2) {
        self.order(|it| it.add_impulse(point(impulse)));
    }

    /// Sets a steady acceleration, in px/s², until it is set to zero.
    #[func]
    fn set_force(&self, force: Vector2) {
        self.order(|it| it.set_force(point(force)));
    }

    /// Knocks it back at this velocity, by the tuning's `hurt` keys. Gives `false`, and does nothing, while it is invulnerable.
    #[func]
    fn hurt(&self, knockback: Vector2) -> bool {
        self.order(|it| it.hurt(point(knockback)))
    }

    /// Whether it was hurt so lately that it cannot be again.
    #[func]
    fn is_invulnerable(&self) -> bool {
        self.ask(|it| Ok(it.is_invulnerable()))
    }

    /// Points its gravity this way, or the tuning's way with zero.
    #[func]
    fn set_gravity_direction(&self, down: Vector2) {
        self.order(|it| it.set_gravity_direction(point(down)));
    }

    /// Ignores its input for this long. `INF` is until it is called with 0.
    #[func]
    fn lock_input(&self, seconds: f64) {
        self.order(|it| it.lock_input(seconds));
    }

    /// Ignores its input, and walks until it is level with a point or a wall stops it.
    #[func]
    fn walk_to(&self, target: Vector2) {
        self.order(|it| it.walk_to(point(target)));
    }

    /// Whether it is still on its way after `walk_to`.
    #[func]
    fn is_walking_to(&self) -> bool {
        self.ask(|it| Ok(it.is_walking_to()))
    }

    /// Whether a move is on for it now, such as `dash` or `wall_jump`.
    #[func]
    fn has_ability(&self, name: GString) -> bool {
        self.ask(|it| it.has_ability(&name.to_string()))
    }

    /// Gives or takes a move, whatever its tuning says.
    #[func]
    fn set_ability(&self, name: GString, is_on: bool) {
        self.order(|it| it.set_ability(&name.to_string(), is_on));
    }

    /// Multiplies `speed`, `gravity` or `jump_height` for a while. `INF` is until the next call.
    #[func]
    fn modify(&self, what: GString, factor: f64, seconds: f64) {
        self.order(|it| it.modify(&what.to_string(), factor, seconds));
    }

    /// The name of the tuning's movement set that applied in its latest tick, or an empty text.
    #[func]
    fn get_movement_set(&self) -> GString {
        self.ask(|it| Ok(it.movement_set().unwrap_or_default().into()))
    }

    /// Makes it use a movement set whatever the conditions say, or with an empty text go by them again.
    #[func]
    fn choose_movement_set(&self, name: GString) {
        self.order(|it| {
            it.choose_movement_set(Some(name.to_string().as_str()).filter(|it| !it.is_empty()))
        });
    }

    /// Sets a flag that its `animation_rows` ask about.
    #[func]
    fn set_animation_flag(&self, name: GString, is_on: bool) {
        self.order(|it| it.set_animation_flag(&name.to_string(), is_on));
    }

    /// Where it would respawn, in global coordinates.
    #[func]
    fn get_respawn_point(&self) -> Vector2 {
        self.ask(|it| Ok(vector(it.respawn_point())))
    }

    /// Sets where it respawns until it touches a checkpoint.
    #[func]
    fn set_respawn_point(&self, feet: Vector2) {
        self.order(|it| it.set_respawn_point(point(feet)));
    }

    /// Puts it back at its latest checkpoint now.
    #[func(gd_self)]
    fn respawn(this: Gd<Self>) {
        let shared = this.bind().shared.clone().ok_or_else(absent);
        reported(shared.and_then(|shared| {
            shared.acting(|it| {
                it.admit(&shared.inbox);
                it.respawn(this.instance_id()).ok_or_else(absent)
            })
        }));
    }

    /// Finds its own way to a point, with the moves of its tuning. It ignores its input until `stop_navigating`.
    #[func]
    fn go_to(&self, target: Vector2) {
        self.with(|member, game| {
            member.set_off();
            game.control(member.id)?.go_to(point(target))
        });
    }

    /// The same after another character, until it is within `distance` of it.
    #[func]
    fn follow(&self, leader: Option<Gd<SurefootCharacter2D>>, #[opt(default = 0.0)] distance: f64) {
        let leader = self.id_of(leader);
        self.order(|it| it.follow(leader?, distance));
    }

    /// Hands it back to its input.
    #[func]
    fn stop_navigating(&self) {
        self.order(|it| {
            it.stop_navigating();
            Ok(())
        });
    }

    /// Builds its navigation graph now, as on a loading screen, and not in its first tick on the way.
    #[func]
    fn prepare_navigation(&self) {
        self.order(|it| {
            it.prepare_navigation();
            Ok(())
        });
    }

    /// `idle`, `moving`, `waiting` for a platform, `arrived`, or `unreachable` while it goes as near as it can.
    #[func]
    fn get_navigation_status(&self) -> StringName {
        self.ask(|it| {
            Ok(StringName::from(match it.navigating() {
                Navigating::Idle => "idle",
                Navigating::Moving => "moving",
                Navigating::Waiting => "waiting",
                Navigating::Arrived => "arrived",
                Navigating::Unreachable => "unreachable",
            }))
        })
    }

    /// Starts a search for routes from where it stands, with its tuning's moves. `goal_only` leaves out
    /// checkpoints and collectibles, `traps` also looks for places with no way on, and a `max_ticks` of 0
    /// is 200 million.
    #[func]
    pub(super) fn check_level(
        &self,
        #[opt(default = false)] goal_only: bool,
        #[opt(default = false)] traps: bool,
        #[opt(default = 0)] max_ticks: i64,
    ) -> Option<Gd<SurefootCheck>> {
        let max_ticks = max_ticks.max(0).unsigned_abs();
        let questions = Questions { goal_only, traps, max_ticks, ..Questions::default() };
        let start = |playing: Option<&Level>| {
            SurefootCheck::start(&self.to_gd().upcast(), &self.settings(), questions, playing)
        };
        let in_play =
            self.shared.as_ref().and_then(|it| it.peek(|it| Some(start(Some(&it.level)))));
        reported(in_play.unwrap_or_else(|| start(None)))
    }
}
