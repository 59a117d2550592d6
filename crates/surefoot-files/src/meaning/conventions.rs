//! The one table of the ways in which games and engines mark their levels.
//!
//! The first row that fits wins, so exceptions stand above the general words that they contain.
//! A word is written in lower case without separators. It fits a whole name, or with
//! [`Row::within`] any run of words in a name; a plural `s` and digits do not matter.

use crate::level::Role;

/// Where a word can stand.
pub(super) type Places = u8;
/// The name or class of a tile layer, or of its group.
pub(super) const TILE_LAYER: Places = 1;
/// The name or class of an object layer, or of its group.
pub(super) const OBJECT_LAYER: Places = 2;
/// The class of a tile or object; an LDtk tag; the text in a property of [`CLASS_PROPERTIES`].
pub(super) const CLASS: Places = 4;
/// The name of an object.
pub(super) const NAME: Places = 8;
/// The name of a property that is true.
pub(super) const FLAG: Places = 16;
/// The name of an IntGrid value.
pub(super) const VALUE: Places = 32;
const LAYER: Places = TILE_LAYER | OBJECT_LAYER;
const THING: Places = CLASS | NAME | VALUE;
const ANYWHERE: Places = LAYER | THING | FLAG;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Is(Role),
    /// Pictures, or the game's own business.
    Nothing,
    /// A slippery solid.
    Ice,
    /// A one-way over the whole tile, whatever shapes the tile has.
    FlatOneWay,
    /// Where all is solid anyway, or as a line, this can only mean a one-way; elsewhere a solid.
    Platform,
    /// A solid that is no part of the level's fixed ground.
    Mover,
}

/// How far a word can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    /// Only if nothing else in the level is solid.
    LastResort,
    /// Unless properties and shapes say otherwise.
    Likely,
    Sure,
}

pub(super) struct Row {
    pub words: &'static str,
    pub places: Places,
    pub meaning: Meaning,
    pub trust: Trust,
    pub within: bool,
    /// A property that the thing must also have.
    pub needs: Option<&'static str>,
    /// The engine or game that it comes from; empty if it is common.
    pub source: &'static str,
}

const fn row(meaning: Meaning, places: Places, words: &'static str) -> Row {
    Row { words, places, meaning, trust: Trust::Sure, within: false, needs: None, source: "" }
}

impl Row {
    const fn within(self) -> Self {
        Self { within: true, ..self }
    }

    const fn likely(self) -> Self {
        Self { trust: Trust::Likely, ..self }
    }

    const fn last_resort(self) -> Self {
        Self { trust: Trust::LastResort, ..self }
    }

    const fn needs(self, property: &'static str) -> Self {
        Self { needs: Some(property), ..self }
    }

    const fn from(self, source: &'static str) -> Self {
        Self { source, ..self }
    }
}

use Meaning::{FlatOneWay, Ice, Is, Mover, Nothing, Platform};
use Role::{
    Checkpoint, Collectible, Crate, Goal, Hazard, Ladder, OneWay, Solid, Spawn, Spring, Water,
};

/// A word with `=` in it is a property and its value.
#[rustfmt::skip]
pub(super) const CONVENTIONS: &[Row] = &[
    // Things that would otherwise be taken for something below.
    row(Nothing, LAYER | THING, "nocollision nocollide noncollision noncolliding noncollidable nonsolid notsolid \
        enemy enemie monster mob npc boss camera destination waypoint patrol route bullet shadow").within(),
    row(Nothing, LAYER | THING, "deco decor decoration decorative detail ornament parallax backdrop overlay \
        shading fake").within(),
    row(Nothing, VALUE, "air empty none void sky bg background back").within(),
    row(Nothing, FLAG, "sensor trigger nocollision nocollide passable").from("Box2D, Unity, HaxeFlixel"),

    // Particular engines.
    row(FlatOneWay, FLAG, "nezisonewayplatform").from("Nez"),
    row(Is(Goal), CLASS | NAME, "metrigger melevelentity levelentity").needs("to").from("melonJS"),
    row(Is(OneWay), FLAG, "floating").needs("bodyType").from("Solar2D"),
    row(Is(OneWay), CLASS, "movingplatform").needs("path").from("Excalibur"),
    row(Is(Hazard), FLAG, "variant=kill").from("bevy_ecs_tiled"),
    row(Is(Hazard), TILE_LAYER, "donttouch dontouch").from("Arcade"),
    row(Is(OneWay), LAYER | THING, "cloudcollision cloudplatform").within().from("FlatRedBall"),
    row(Ice, LAYER | THING, "icecollision").within().from("FlatRedBall"),

    // Zones, and the collision that is not plain.
    row(Is(OneWay), ANYWHERE, "oneway onewayplatform jumpthrough jumpthru passthrough passthru dropthrough \
        fallthrough semisolid softplatform thinplatform toponly onesided").within(),
    row(Is(Ladder), ANYWHERE, "ladder climbable").within(),
    row(Is(Ladder), LAYER | THING | FLAG, "climb vine rope").likely(),
    row(Is(Hazard), ANYWHERE, "hazard spike danger dangerous death deadly killzone killbox killplane deadzone \
        lethal harmful pitcollision").within(),
    row(Is(Hazard), ANYWHERE, "kill killer damage hurt trap pit saw thorn damagezone"),
    row(Is(Hazard), ANYWHERE, "lava acid").within().likely(),
    row(Is(Checkpoint), ANYWHERE, "checkpoint savepoint respawnpoint").within(),
    row(Is(Goal), ANYWHERE, "goal finish endoflevel levelend endlevel levelexit nextlevel exitdoor exitzone").within(),
    row(Is(Goal), THING | OBJECT_LAYER, "exit end endpoint endzone win flagpole"),
    row(Is(Spawn), ANYWHERE, "playerspawn playerspawnpoint playerspawner playerstart spawnplayer startplayer \
        levelstart herospawn herostart").within(),
    row(Is(Spawn), THING | LAYER, "player mainplayer playerentity playerone playerpos playerposition hero"),
    row(Is(Spawn), THING | LAYER, "spawn spawnpoint start startpoint startpos startposition startingpoint startingposition").likely(),
    row(Is(Spring), THING | FLAG, "spring springboard bouncepad jumppad trampoline bouncer").within(),
    row(Is(Spring), LAYER, "springs bouncepad jumppad trampoline"),
    row(Is(Crate), CLASS | NAME | FLAG, "pushable pushblock pushbox").within(),
    row(Is(Crate), FLAG, "bodytype=dynamic").from("Solar2D"),
    row(Is(Water), CLASS | VALUE | FLAG, "water swimmable liquid").within(),
    row(Is(Water), NAME, "water waterzone waterarea watervolume deepwater swimmable liquid"),
    row(Is(Water), LAYER, "water waterzone watercollision").likely(),
    row(Is(Collectible), LAYER | THING, "collectible collectable collection coin gem jewel pickup treasure").within(),
    row(Mover, OBJECT_LAYER | CLASS | NAME, "movingplatform movingblock elevator").within(),
    row(Is(OneWay), THING | FLAG, "cloud"),
    row(Nothing, LAYER, "clouds").within(),
    row(Is(OneWay), LAYER, "cloud").likely(),

    // Plain collision.
    row(Ice, THING | FLAG, "ice icy slippery").likely(),
    row(Is(Solid), ANYWHERE, "solid collision collider collidable collideable collide colliding colision colisione \
        collisione kollision blocked blocking blocker impassable").within(),
    row(Is(Solid), FLAG, "wall ground obstacle block cancollide hascollision bodytype=static bodytype=kinematic \
        passable=false"),
    row(Is(Solid), LAYER, "col coll physic hitbox meta").likely(),
    row(Nothing, LAYER, "background bg back backgrounds sky far distant behind art").within(),
    row(Platform, CLASS | VALUE | FLAG, "platform"),
    row(Is(Solid), LAYER | VALUE, "ground platform wall floor terrain block obstacle land ceiling \
        slope ramp suelo piso chao chão boden plataforma plateforme plattform").within().likely(),
    row(Is(Solid), OBJECT_LAYER, "brick pipe ledge static staticbodie").likely(),
    row(Is(Solid), CLASS | NAME, "ground platform wall floor terrain block obstacle ceiling slope ramp brick").likely(),
    row(Is(Solid), VALUE, "dirt stone rock brick metal grass earth sand wood soil").within().likely(),
    row(Is(Solid), TILE_LAYER, "main world level map stage middle midground middleground gameplay base").last_resort(),
    row(Is(Solid), TILE_LAYER, "foreground fg tile").last_resort(),
];

/// Properties whose text is a class by another name.
pub(super) const CLASS_PROPERTIES: &str =
    "class type kind role collision collisiontype collider tiletype";

/// Box2D's properties. Beside one of them, `friction` is not Surefoot's multiplier.
pub(super) const PHYSICS_PROPERTIES: [&str; 4] = ["bodyType", "density", "restitution", "bounce"];

/// Two properties that give a slope's heights at a tile's left and right edges.
pub(super) struct SlopeRow {
    pub left: &'static str,
    pub right: &'static str,
    /// They are measured down from the tile's top, and not up from its bottom.
    pub from_top: bool,
    /// The engine counts the last row of pixels as the bottom.
    pub counts_pixels: bool,
}

pub(super) const SLOPES: &[SlopeRow] = &[
    SlopeRow {
        left: "nez:slopeTopLeft",
        right: "nez:slopeTopRight",
        from_top: true,
        counts_pixels: true,
    },
    // Leap
    SlopeRow { left: "LeftTop", right: "RightTop", from_top: false, counts_pixels: false },
];

/// A way to say where a platform goes.
#[derive(Clone, Copy)]
pub(super) enum Route {
    /// The property holds an object to follow or go to, or LDtk points; `speed` is in px/s.
    Path,
    /// The property lists steps in tiles, as "0,-4;4,0". Speeds are in tiles a second.
    TileSteps { speed: [&'static str; 2], mode: &'static str },
    /// The property is a speed in game pixels a frame, between two bounds on the platform's edges.
    /// The game is y-up, and shows the map at `scale`.
    Bounded { vertical: bool, bounds: [&'static str; 2], scale: f64 },
}

#[rustfmt::skip]
pub(super) const ROUTES: &[(&str, Route)] = &[
    ("path", Route::Path),
    ("waypoints", Route::Path),
    ("points", Route::Path),
    ("route", Route::Path),
    // Leap
    ("TilePath", Route::TileSteps { speed: ["MoveSpeedX", "MoveSpeedY"], mode: "LoopMode" }),
    // Arcade, at the scale of its tutorials
    ("change_x", Route::Bounded { vertical: false, bounds: ["boundary_left", "boundary_right"], scale: 0.5 }),
    ("change_y", Route::Bounded { vertical: true, bounds: ["boundary_bottom", "boundary_top"], scale: 0.5 }),
];
