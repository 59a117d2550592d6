//! The properties of `SurefootSolid2D` and `SurefootZone2D`. Most are the level vocabulary's.

pub const SOLID_ROLES: &[&str] = &["solid", "one_way", "crate"];
pub const ZONE_ROLES: &[&str] = &[
    "hazard",
    "goal",
    "checkpoint",
    "collectible",
    "ladder",
    "water",
    "spring",
    "booster",
    "wind",
    "gravity",
    "layer_switch",
    "zone",
];

/// A property's type, with its default. A choice's is the first, and the rest start empty.
#[derive(Clone, Copy)]
pub enum Type {
    Switch(bool),
    /// With the inspector's range.
    Number(f64, &'static str),
    Text,
    Choice(&'static [&'static str]),
    Vector,
    Points,
    Mask,
    Node,
}

pub struct Word {
    pub name: &'static str,
    pub group: &'static str,
    pub kind: Type,
    /// The roles that it matters to, or with `!` in front those that it does not.
    roles: &'static str,
    pub help: &'static str,
}

impl Word {
    pub fn suits(&self, role: &str) -> bool {
        let is_named = self.roles.trim_start_matches('!').split(' ').any(|it| it == role);
        is_named != self.roles.starts_with('!')
    }
}

const fn word(
    group: &'static str,
    name: &'static str,
    kind: Type,
    roles: &'static str,
    help: &'static str,
) -> Word {
    Word { name, group, kind, roles, help }
}

const SOLIDS: &str = "solid one_way crate";
const FIXED: &str = "solid one_way";
const ZONES: &str = "!solid one_way crate";
const ANY: &str = "!crate";
const OFF: Type = Type::Switch(false);
const TIME: Type = Type::Number(0.0, "0,10,0.01,or_greater,suffix:s");
const TIME_OR_NEVER: Type = Type::Number(-1.0, "-1,10,0.01,or_greater,suffix:s");
const DIRECTION: Type = Type::Choice(&["any", "up", "down", "left", "right"]);

#[rustfmt::skip]
pub const WORDS: &[Word] = &[
    word("", "role", Type::Choice(SOLID_ROLES), SOLIDS, "What it is. A `crate` is an upright box that falls and can be pushed."),
    word("", "role", Type::Choice(ZONE_ROLES), ZONES, "What it does. A spring launches up, a booster to the right and gravity pulls down: rotate the node to turn them. A plain `zone` serves as a switch, a teleporter or the game's own."),
    word("", "tag", Type::Text, "!", "The game's word for it, of up to 28 bytes. Signals give it, and a tuning's movement sets can ask for it."),
    word("", "spikes", DIRECTION, "hazard", "The way that its points face. It spares a character that moves clear away from them."),
    word("", "speed", Type::Number(0.0, "0,2000,1,or_greater,suffix:px/s"), "spring booster", "The launch speed. 0 is 28 tiles a second."),
    word("", "wind", Type::Vector, "wind", "The wind's velocity."),
    word("", "strength", Type::Number(1.0, "0,10,0.01,or_greater"), "gravity", "Multiplies gravity."),
    word("", "point", OFF, "gravity", "Gravity pulls toward the middle of the shape."),
    word("", "to_mask", Type::Mask, "layer_switch", "The collision mask that a character gets, as for the two halves of a loop."),
    word("", "direction", DIRECTION, "layer_switch", "It acts only on a character that travels this way."),
    word("", "grants", Type::Text, "collectible", "Abilities that it unlocks, such as `dash, wall_jump`."),
    word("", "teleport_to", Type::Node, "zone", "Entering puts the character's feet where this node is, with its speed."),
    word("", "driven", OFF, FIXED, "Turn this on if a script moves it in a game with rollback. Otherwise it is noticed at its first move, which a restore does not undo."),
    word("", "hides_when_gone", Type::Switch(true), "!", "Hides the node while it is collected, broken, unlocked or switched off by a mechanism."),

    word("Surface", "mode", Type::Choice(&["structure", "wall", "floor"]), "solid", "A `wall` cannot be stood on, and a `floor` does not block sideways."),
    word("Surface", "grab", Type::Switch(true), SOLIDS, "Whether wall and ledge moves work on it."),
    word("Surface", "friction", Type::Number(1.0, "0,2,0.01,or_greater"), SOLIDS, "Multiplies grip. Ice is 0.1."),
    word("Surface", "conveyor", Type::Number(0.0, "-500,500,1,or_less,or_greater,suffix:px/s"), SOLIDS, "The speed at which its surface carries, positive to the right."),
    word("Surface", "hurts", OFF, SOLIDS, "Touching it is a hazard."),
    word("Surface", "breaks_at", Type::Number(-1.0, "-1,2000,1,or_greater,suffix:px/s"), SOLIDS, "A character that hits it at this speed breaks it. -1 is never."),

    word("Motion", "move_stops", Type::Points, ANY, "The stops of its path, as offsets from where it starts. It travels there and back for ever, and the level checker rides it."),
    word("Motion", "move_time", Type::Number(2.0, "0.01,10,0.01,or_greater,suffix:s"), ANY, "The time for one way, or for one round of a loop."),
    word("Motion", "move_loop", OFF, ANY, "It goes on from the last stop to its start."),
    word("Motion", "move_ease", OFF, ANY, "It slows into each stop."),
    word("Motion", "move_pause", TIME, ANY, "The wait at each stop."),
    word("Motion", "move_head_start", TIME, ANY, "How long it has already travelled when play begins."),
    word("Motion", "move_when", Type::Text, ANY, "It travels only while all of these level signals are on."),
    word("Motion", "move_once", OFF, ANY, "It stops at the end of its path, and goes back while `move_when` is off."),
    word("Motion", "moves_after", TIME_OR_NEVER, FIXED, "It sets off this long after it is first stood on or held. -1 does not wait."),
    word("Motion", "spin", Type::Number(0.0, "-360,360,1,or_less,or_greater,suffix:°/s"), ANY, "How fast it turns about its middle, clockwise."),

    word("Switches", "sends", Type::Text, ANY, "Level signals that a character's touch turns on, with commas between."),
    word("Switches", "sends_for", TIME_OR_NEVER, ANY, "They are on only while it is touched, and for this long after. 0 is a pressure plate, and -1 is for ever."),
    word("Switches", "toggles", OFF, ANY, "Each new touch flips its signals, as a lever does."),
    word("Switches", "sends_together", OFF, ANY, "Its signals come on only once every sender that has this is on, as for all the coins."),
    word("Switches", "when", Type::Text, "!", "It exists only while all of these level signals are on."),
    word("Switches", "unless", Type::Text, "!", "It is gone while all of these level signals are on, as a gate is."),

    word("Keys", "gives_key", Type::Text, "collectible zone", "It is taken once, and gives one key of this name."),
    word("Keys", "needs_key", Type::Text, FIXED, "A character that touches it spends such a key, and it is gone."),
    word("Keys", "refills", Type::Text, "collectible zone", "Any of `dash`, `air_jump` and `stamina`. It is taken only if one of them is spent."),

    word("Timers", "crumbles_after", TIME_OR_NEVER, FIXED, "It is gone this long after it is first stood on or held. -1 is never."),
    word("Timers", "falls_after", TIME_OR_NEVER, FIXED, "It falls this long after it is first stood on or held. -1 is never."),
    word("Timers", "returns_after", TIME_OR_NEVER, "solid one_way collectible zone", "What has crumbled, fallen or refilled is back after this long. -1 is never."),
    word("Timers", "on_time", TIME, ANY, "It exists for this long, is gone for `off_time`, and so on."),
    word("Timers", "off_time", TIME, ANY, "How long it is gone in each round."),
    word("Timers", "time_head_start", TIME, ANY, "How far into its round it is when play begins."),
];
