//! What a level means: one list of rules, read from the top. The first rule to claim a tile or an
//! object decides it.

mod ground;
mod labelled;
mod markers;

use super::survey::Survey;

pub(super) use ground::could_be_ground;

/// When a rule is tried.
#[derive(Clone, Copy, PartialEq)]
enum When {
    Always,
    /// Unless the user has named the ground.
    Untold,
    /// Only while no rule above has found the ground.
    NoGround,
}

pub(super) struct Rule {
    pub name: &'static str,
    /// One line for the manual.
    pub help: &'static str,
    /// For a guess that the user is told of, the role that would be right if it is wrong.
    pub otherwise: Option<&'static str>,
    when: When,
    apply: fn(&mut Survey<'_>),
}

const fn rule(
    when: When,
    name: &'static str,
    apply: fn(&mut Survey<'_>),
    help: &'static str,
) -> Rule {
    Rule { name, help, otherwise: None, when, apply }
}

impl Rule {
    const fn or_else(self, role: &'static str) -> Self {
        Self { otherwise: Some(role), ..self }
    }
}

use When::{Always, NoGround, Untold};

/// The name of the rule whose goals give way to a real one in another room.
pub(crate) const LONE_EXIT: &str = "lone exit";
pub(super) const ONLY_LAYER: &str = "only layer";

#[rustfmt::skip]
pub(super) const RULES: &[Rule] = &[
    rule(Always, "mapped", labelled::mapped,
        "Your mapping names the tile or object."),
    rule(Always, "mapped layer", labelled::mapped_layer,
        "Your mapping gives its layer a role other than `solid`, or ignores it."),
    rule(Always, "parallax", labelled::parallax,
        "A layer with parallax is art, unless your mapping or the vocabulary says otherwise."),
    rule(Always, "vocabulary", labelled::vocabulary,
        "Its class, tag or IntGrid value is a role's name."),
    rule(Always, "annotation", labelled::annotation,
        "Text, and a line that another object follows, are ignored."),
    rule(Always, "solid throughout", labelled::solid_throughout,
        "A layer with a property such as `solid = true` overrides its tiles' one-way and ladder properties."),
    rule(Always, "own label", labelled::own_label,
        "Its class, a true property or its name says what it is, in that order: `Spikes`, `ladder = true`, `death` on a `Block`."),
    rule(Always, "not the player's", labelled::dismissed,
        "Its class or name says that it is art or someone else's (`EnemyWall`), or a property says `collides = false`."),
    rule(Always, "layer's role", labelled::layer_role,
        "Its layer or group is named for a role other than solid: `Ladders`, `Shadow Temple Spikes`."),
    rule(Always, "layer without collision", labelled::layer_without_collision,
        "Its layer says `No Collision` or `collides = false`."),
    rule(Always, "moving platform", labelled::mover,
        "A `MovingPlatform` or an `Elevator` is solid."),
    rule(Always, "platform beside ground", ground::platform_beside_ground,
        "A thin thing called `platform` is a one-way, where other things make up the ground.").or_else("solid"),
    rule(Always, "mapped solid layer", labelled::mapped_solid_layer,
        "Your mapping calls its layer solid."),
    rule(Always, "next level", markers::next_level,
        "With no other goal, an object that names another level is the goal.").or_else("ignore"),
    rule(Untold, "marked solid", ground::marked_solid,
        "It says `collides = true`, or its class says collision, and its layer is not art."),
    rule(Always, "unlike its siblings", ground::unlike_its_siblings,
        "Where some objects of a collision layer are named `solid`, those with other names are not.").or_else("solid"),
    rule(Always, "solid layer", labelled::solid_layer,
        "Its layer or group is called `solid`."),
    rule(Untold, "collision layer", ground::collision_layer,
        "Its layer says collision by name or property, hidden or not. If most of its tiles say `collides = true`, only those count."),
    rule(Untold, "drawn ground", ground::drawn_ground,
        "An object is called ground or wall, or is a plain shape in a layer that is."),
    rule(NoGround, "ground tiles", ground::ground_tiles,
        "A tile's class says ground or wall, or it is marked as colliding on an art layer."),
    rule(NoGround, "walls grid", ground::walls_grid,
        "An IntGrid is called ground or walls, or one of its values is, or its tiles are tagged solid."),
    rule(NoGround, "material grid", ground::material_grid,
        "An IntGrid that is not art has values such as `dirt` or `stone`."),
    rule(NoGround, "tile shapes", ground::tile_shapes,
        "Most tiles of its layer have collision shapes. Those without are art."),
    rule(NoGround, "ground layer", ground::ground_layer,
        "Its layer is called ground, walls, platforms or terrain, and does not fill the map."),
    rule(NoGround, "only grid", ground::only_grid,
        "It is in the only IntGrid that is not art."),
    rule(NoGround, "outlines", ground::outlines,
        "A layer's unlabelled shapes are solid if they trace the art across half the level.").or_else("ignore"),
    rule(NoGround, "main layer", ground::main_layer,
        "Its layer has the likeliest name of all: main, world or level, then foreground, then a material.").or_else("ignore"),
    rule(NoGround, ONLY_LAYER, ground::only_layer,
        "Its layer is the only one that can be the ground."),
    rule(Untold, "bulk of the ground", ground::bulk,
        "A layer called ground or main is solid too if it has three times as many tiles as the solids found so far, and those do not cover its tiles.").or_else("ignore"),
    rule(Always, "loose platforms", ground::loose_platforms,
        "A layer of thin platforms is one-way if the level has a collision layer that does not cover them.").or_else("ignore"),
    rule(Untold, "stray shapes", ground::stray_shapes,
        "A tile has collision shapes, and no layer or object says what collides."),
    rule(Untold, "furniture", ground::furniture,
        "An object that is called a box or a kind of platform is solid: `Box2`, `FallingPlatform`.").or_else("ignore"),
    rule(Untold, "border", ground::border,
        "A narrow shape called border or boundary is a wall. A wide one is the camera's.").or_else("ignore"),
    rule(Always, "ledge on art", ground::ledge_on_art,
        "A thin, unlabelled rectangle that lies on top of drawn tiles is a one-way.").or_else("ignore"),
    rule(Always, "hazard tile", labelled::hazard_tile,
        "A hazard tile is a solid that hurts if an earlier rule made it solid. Otherwise it is a zone."),
    rule(Always, "labelled shape", labelled::labelled_shape,
        "A collision shape of its tile is labelled as a hazard, a ladder or the like."),
    rule(Always, "spawn layer", markers::spawn_layer,
        "With no other spawn, a layer called `Player` or `Start` holds it."),
    rule(Always, "lone spawn", markers::lone_spawn,
        "With no other spawn, one object has player, hero, spawn or start in its name: `cat-spawn`.").or_else("ignore"),
    rule(Always, LONE_EXIT, markers::lone_exit,
        "With no other goal, the only door, flag or portal is the goal. Failing that, the only object with end or win in its name is.").or_else("ignore"),
    rule(Always, "unclaimed", labelled::unclaimed,
        "The rest is art, or is left to the game."),
];

/// Gives every thing its claim.
pub(super) fn apply(survey: &mut Survey<'_>) {
    let told = survey.is_told();
    for (number, rule) in RULES.iter().enumerate() {
        let is_tried = match rule.when {
            Always => true,
            Untold => !told,
            NoGround => !told && !survey.has_ground(),
        };
        if is_tried {
            survey.rule = number;
            (rule.apply)(survey);
        }
    }
    labelled::refine_solids(survey);
}
