//! A run boiled down to one line of text, and the comparison of such lines.

use std::collections::BTreeSet;
use std::fmt;

use surefoot::{Error, Vec2};
use xxhash_rust::xxh3::Xxh3Default;

use crate::Scene;

/// The environment variable that makes the test write the file instead of checking it.
pub const UPDATE_VARIABLE: &str = "SUREFOOT_UPDATE_GOLDEN";

/// What to do about a difference.
pub const HOW_TO_UPDATE: &str = "If the movement was meant to change, run:\n  \
    SUREFOOT_UPDATE_GOLDEN=1 cargo test -p surefoot-determinism golden\n\
    If only one platform or profile differs, it is a bug: see docs/determinism.md.";

const HEADER: &str = "\
# The hash of every tick of each scene, the pixels that the character travelled, and where it ended.
# To write it again: SUREFOOT_UPDATE_GOLDEN=1 cargo test -p surefoot-determinism golden
";

/// What came of playing a scene.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The hash of the state and the events of every tick.
    pub hash: u64,
    /// The names of the states and events that came up.
    pub seen: BTreeSet<&'static str>,
    name: &'static str,
    travelled: f64,
    end: Vec2,
}

impl Outcome {
    /// Plays the whole scene.
    pub fn of(scene: &Scene) -> Result<Self, Error> {
        let mut take = scene.start()?;
        let (mut hasher, mut seen, mut travelled) = (Xxh3Default::new(), BTreeSet::new(), 0.0);
        for &input in &scene.inputs {
            take.prepare()?;
            let report = take.tick(input)?;
            let hero = &take.hero;
            hasher.update(&take.world.hash([hero]).to_le_bytes());
            // The angle is worked out on demand, so it is no part of the world's hash.
            hasher.update(&hero.ground_angle().unwrap_or_default().to_le_bytes());
            for event in report.events() {
                hasher.update(event.name().as_bytes());
                seen.insert(event.name());
            }
            seen.insert(take.controller.state_name(hero.state()));
            travelled += (hero.position() - hero.position_at(0.0)).length();
        }
        let end = take.hero.position();
        Ok(Self { hash: hasher.digest(), seen, name: scene.name, travelled, end })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, hash, travelled, end, .. } = self;
        write!(out, "{name:<16} {hash:016x} {travelled:>9.3} px to ({:.3}, {:.3})", end.x, end.y)
    }
}

/// The file of golden hashes as this build would write it.
pub fn golden_text(scenes: &[Scene]) -> Result<String, Error> {
    let lines = scenes.iter().map(|scene| Ok(format!("{}\n", Outcome::of(scene)?)));
    Ok(HEADER.to_owned() + &lines.collect::<Result<String, Error>>()?)
}

/// A line of the file that this build does not agree with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference<'a> {
    /// Counted from 1.
    pub line: usize,
    stored: Option<&'a str>,
    played: Option<&'a str>,
}

impl fmt::Display for Difference<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [stored, played] = [self.stored, self.played].map(|line| line.unwrap_or("nothing"));
        writeln!(out, "golden.txt, line {}:\n  stored: {stored}\n  played: {played}", self.line)
    }
}

/// The lines in which the stored file differs from what was played.
pub fn differences<'a>(stored: &'a str, played: &'a str) -> Vec<Difference<'a>> {
    let (mut stored, mut played) = (stored.lines(), played.lines());
    (1..)
        .map(|line| Difference { line, stored: stored.next(), played: played.next() })
        .take_while(|pair| pair.stored.or(pair.played).is_some())
        .filter(|pair| pair.stored != pair.played)
        .collect()
}
