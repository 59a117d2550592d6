//! Rows for a sprite that comes with none, from the names of its clips.

use std::collections::{BTreeMap, BTreeSet};

use super::{Between, Faces, Play, RateFrom, Row};

// Words for each move, best first.
const IDLE: &str = "idle stand standing standingstill still rest default";
const LAND: &str = "land landing";
const WALK: &str = "walk walking move moving";
const RUN: &str = "run running jog";
const SPRINT: &str = "sprint sprinting fastrun runfast";
const LOOK_UP: &str = "lookup";
const SKID: &str = "skid skidding brake turnaround turn";
const PUSH: &str = "push pushing";
const CROUCH: &str = "crouchidle crouch crouching duck ducking sit";
const CRAWL: &str = "crouchmove crouchwalk crawl crawling duckwalk sneak";
const FALL: &str = "fall falling jumpfall jumpdown air inair midair";
const JUMP: &str = "jump jumping jumpup rise rising leap";
const WALL_JUMP: &str = "walljump wallkick";
const GLIDE: &str = "glide gliding parachute parachuting float hover fly";
const CLIMB: &str = "ladder ladderclimb climbladder climb climbing climbrear climbback climbfront";
const CLIMB_IDLE: &str = "ladderidle climbidle climbrearidle";
const WALL_GRAB: &str = "wallgrab wallcling wallhang wallhold cling clinging grab";
const WALL_CLIMB: &str = "wallclimb climbwall";
const WALL_SLIDE: &str = "wallslide wallsliding wall";
const HANG: &str = "ledgehang ledgegrab edgegrab hang hanging ledge";
const LEDGE_CLIMB: &str = "ledgeclimb climbledge mantle pullup";
const SWIM: &str = "swim swimming";
const ROLL: &str = "roll rolling spin ball";
const SPIN_DASH: &str = "spindash charge";
const DASH: &str = "dash dashing dodge";
const HURT: &str = "hurt hit takehit damage damaged knockback";
const SLIDE: &str = "slide sliding";

/// The share of the top speed at which a walk becomes a run.
const RUNS_AT: f64 = 0.6;

/// The words that a row looks for, its own and then those to fall back on, and its conditions.
type Guess = (Vec<String>, Row);

/// In the order of the rows. A move with no clip is left to an earlier row.
fn guesses() -> Vec<Guess> {
    let row = || Row::new("");
    let state = |names: &str| row().in_states(names.split(' '));
    let held = |row: Row| Row { play: Play::Hold, ..row };
    let ground = || Row { grounded: Some(true), ..row() };
    let paced = |row: Row| Row { rate_from: RateFrom::ShareX, ..row };
    let moving = Between::at_least(1.0);
    let at_rest = || Row {
        speed_x: Between::at_most(1.0),
        velocity_y: Between::new(-1.0, 1.0),
        ..state("ladder")
    };
    let table: [(&[&str], Row); _] = [
        (&[IDLE], row()),
        (&[LOOK_UP], held(Row { input_y: Between::at_least(0.5), ..state("idle") })),
        (&[LAND], Row { play: Play::Once, ..state("land") }),
        (&[WALK, RUN, SPRINT], paced(Row { speed_x: moving, ..ground() })),
        (&[RUN], paced(Row { share_x: Between::at_least(RUNS_AT), ..ground() })),
        (&[SPRINT], state("sprint")),
        (&[SKID], held(Row { skidding: Some(true), ..ground() })),
        (&[PUSH], Row { pushing: Some(true), ..ground() }),
        (&[CROUCH, CRAWL], held(state("crouch_idle crouch_move"))),
        (&[CRAWL], state("crouch_move")),
        (&[FALL, JUMP], Row { grounded: Some(false), ..row() }),
        (&[JUMP], held(state("jump wall_jump rise"))),
        (&[WALL_JUMP], held(state("wall_jump"))),
        (&[GLIDE], state("glide")),
        (&[CLIMB, WALL_CLIMB], state("ladder")),
        (&[CLIMB, WALL_CLIMB], Row { rate: 0.0, ..at_rest() }),
        (&[CLIMB_IDLE], at_rest()),
        (&[WALL_SLIDE, WALL_GRAB, HANG], state("wall_slide")),
        (&[WALL_CLIMB, CLIMB], Row { rate: 0.0, ..state("wall_grab") }),
        (&[WALL_GRAB, HANG], state("wall_grab")),
        (&[WALL_CLIMB, CLIMB, WALL_GRAB, WALL_SLIDE], state("wall_climb")),
        (&[HANG, WALL_GRAB, WALL_SLIDE, CLIMB_IDLE], state("ledge_hang")),
        (&[LEDGE_CLIMB, WALL_CLIMB, CLIMB, HANG], held(state("ledge_climb"))),
        (&[SWIM], state("swim")),
        (&[ROLL, CROUCH], state("roll")),
        (&[SPIN_DASH, ROLL, CROUCH], state("spin_dash")),
        (&[DASH, ROLL, SPRINT, RUN], state("dash")),
        (&[HURT], held(state("hurt"))),
        (&[SLIDE, CRAWL, CROUCH], held(state("slide"))),
    ];
    let words =
        |lists: &[&str]| lists.iter().flat_map(|list| list.split(' ')).map(String::from).collect();
    table.map(|(lists, row)| (words(lists), row)).into()
}

/// Rows for the built-in states, from clips with names such as `idle`, `Hero_Run` or
/// `CharacterDuckLeft`. Where a sheet holds several characters, the one with the most moves is
/// taken. If no clip is called idle or the like, the first one stands in.
///
/// ```
/// let rows = surefoot::animation::rows_from_names(["Hero_Idle", "Hero_Run", "Sparkle"]);
/// assert!(rows.iter().all(|row| row.clip.starts_with("Hero")));
/// ```
pub fn rows_from_names<'a>(clips: impl IntoIterator<Item = &'a str>) -> Vec<Row> {
    let (clips, guesses): (Vec<&str>, _) = (clips.into_iter().collect(), guesses());
    let words: BTreeSet<&str> =
        guesses.iter().flat_map(|guess| &guess.0).map(String::as_str).collect();
    let moves = moves_of_the_hero(&clips, &words);
    let first = moves.values().min_by_key(|sides| sides.first).copied();
    let stand_in =
        first.or(clips.first().map(|&clip| Sides { plain: Some(clip), ..Sides::default() }));
    let mut rows = Vec::new();
    for (words, row) in &guesses {
        let found = words.iter().find_map(|word| moves.get(&**word)).copied();
        let found = found.or(stand_in.filter(|_| rows.is_empty()));
        rows.extend(found.and_then(|sides| sides.fill(row.clone())));
    }
    rows
}

/// The clips of one move.
#[derive(Clone, Copy, Default)]
struct Sides<'a> {
    /// The place of the earliest among all clips.
    first: usize,
    plain: Option<&'a str>,
    left: Option<&'a str>,
    right: Option<&'a str>,
}

impl Sides<'_> {
    fn fill(self, row: Row) -> Option<Row> {
        Some(match self.right.or(self.plain) {
            Some(clip) => Row { clip: clip.into(), left: self.left.map(Into::into), ..row },
            None => Row { clip: self.left?.into(), faces: Faces::Left, ..row },
        })
    }
}

/// Reads each name as a subject, a word and a side, and keeps the subject with the most words.
fn moves_of_the_hero<'a, 'w>(
    clips: &[&'a str],
    words: &BTreeSet<&'w str>,
) -> BTreeMap<&'w str, Sides<'a>> {
    let mut subjects: BTreeMap<String, BTreeMap<&str, Sides>> = BTreeMap::new();
    for (first, &clip) in clips.iter().enumerate() {
        let (bare, side) = without_side(clip);
        let endings = bare.char_indices().rev().take(20);
        for (at, &word) in endings.filter_map(|(at, _)| Some((at, words.get(&bare[at..])?))) {
            let moves = subjects.entry(bare[..at].to_owned()).or_default();
            let sides = moves.entry(word).or_insert(Sides { first, ..Sides::default() });
            match side {
                Faces::Left => sides.left.get_or_insert(clip),
                Faces::Right => sides.right.get_or_insert(clip),
                Faces::Front => sides.plain.get_or_insert(clip),
            };
        }
    }
    let best = subjects.into_iter().min_by_key(|(subject, moves)| {
        (usize::MAX - moves.len(), moves.values().map(|sides| sides.first).min(), subject.len())
    });
    best.map(|(_, moves)| moves).unwrap_or_default()
}

/// The letters of a name in lower case, without its side and without filler such as `_loop`.
fn without_side(name: &str) -> (String, Faces) {
    let name = name.split(['(', '[']).next().unwrap_or_default().to_lowercase();
    let (mut bare, mut side) = (String::new(), Faces::Front);
    for part in name.split(|letter: char| !letter.is_alphabetic()) {
        match part {
            "l" | "left" => side = Faces::Left,
            "r" | "right" => side = Faces::Right,
            _ => bare.push_str(part),
        }
    }
    for filler in ["png", "animation", "anim", "loop", "cycle"] {
        bare.truncate(bare.strip_suffix(filler).unwrap_or(&bare).len());
    }
    for (word, faces) in [("left", Faces::Left), ("right", Faces::Right)] {
        if let Some(rest) = bare.strip_suffix(word).or(bare.strip_prefix(word)) {
            return (rest.to_owned(), faces);
        }
    }
    (bare, side)
}
