//! Picks the row, and moves its clip on.

use std::collections::BTreeMap;

use super::facts::Facts;
use super::{Faces, Play, Playing, Row};
use crate::machine::States;
use crate::math::clamp;
use crate::{Buttons, Character, Controller, Error, Input};

/// Chooses a character's clip from an ordered list of [`Row`]s. If several rows match, the last one
/// wins.
///
/// Any number of characters can share an animator. Each needs its own [`Playing`].
///
/// ```
#[doc = scene!()]
/// use surefoot::animation::{Animator, Playing, Row};
///
/// let mut animator = Animator::new([("stand", 1.0), ("shoot", 0.3)]);
/// animator.add_row(&controller, Row::new("stand"))?;
/// animator.add_row(&controller, Row::new("shoot").with(|row| row.flags.push("firing".into())))?;
///
/// let mut playing = Playing::default();
/// animator.set_flag(&mut playing, "firing", true);
/// animator.update(&mut playing, &controller, &hero, Input::NONE);
/// assert_eq!(animator.clip_name(&playing), Some("shoot"));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Animator {
    /// Names and lengths in seconds.
    clips: Vec<(String, f64)>,
    /// Each name as it is and in lower case.
    clip_numbers: BTreeMap<String, u32>,
    rules: Vec<Rule>,
    flags: Vec<String>,
}

/// A row with its names looked up.
#[derive(Clone, Debug)]
struct Rule {
    row: Row,
    clip: u32,
    left: Option<u32>,
    states: States,
    held: Buttons,
    flags_on: u64,
    flags_off: u64,
}

impl Animator {
    /// The most rows that an animator can have.
    pub const MAX_ROWS: usize = 1000;
    /// The most different flags that an animator's rows can use.
    pub const MAX_FLAGS: usize = 64;

    /// An animator with no rows yet, for clips with these names and lengths in seconds. A length
    /// that is negative or not a number counts as 0.
    pub fn new<S: Into<String>>(clips: impl IntoIterator<Item = (S, f64)>) -> Self {
        let clips: Vec<(String, f64)> = clips
            .into_iter()
            .map(|(name, seconds)| (name.into(), clamp(seconds, 0.0, 1e9)))
            .collect();
        let mut clip_numbers = BTreeMap::new();
        for spell in [str::to_owned, str::to_lowercase] {
            for (number, (name, _)) in (0..).zip(&clips) {
                clip_numbers.entry(spell(name)).or_insert(number);
            }
        }
        Self { clips, clip_numbers, ..Self::default() }
    }

    /// Adds a row after the others, so that it takes priority over them. `controller` is used to
    /// look up the names of states.
    ///
    /// # Errors
    ///
    /// If the row is [not valid](Row::validate), names an unknown clip, state or button, or is past
    /// the limit on rows or flags.
    pub fn add_row<X>(&mut self, controller: &Controller<X>, row: Row) -> Result<(), Error> {
        row.validate()?;
        if self.rules.len() >= Self::MAX_ROWS {
            return Err(Error::invalid(
                "an animator",
                format!("may have at most {} rows", Self::MAX_ROWS),
            ));
        }
        let clip = self.find_clip(&row.clip)?;
        let left = row.left.as_deref().map(|name| self.find_clip(name)).transpose()?;
        let named = row.states.iter().map(|name| controller.machine().find(name).map(States::from));
        let states = named.reduce(|all, state| Ok(all? | state?)).unwrap_or(Ok(States::ANY))?;
        let held = row.held.iter().map(|name| Buttons::find(name)).collect::<Result<_, _>>()?;
        let (flags_on, flags_off) = self.add_flags(&row.flags)?;
        self.rules.push(Rule { row, clip, left, states, held, flags_on, flags_off });
        Ok(())
    }

    fn find_clip(&self, name: &str) -> Result<u32, Error> {
        let found =
            self.clip_numbers.get(name).or_else(|| self.clip_numbers.get(&name.to_lowercase()));
        let names = self.clips.iter().map(|clip| clip.0.as_str());
        found.copied().ok_or_else(|| Error::unknown("clip", name, names.take(1000)))
    }

    /// Gives the bits that must be on, and those that must be off.
    fn add_flags(&mut self, names: &[String]) -> Result<(u64, u64), Error> {
        let (mut flags, mut on, mut off) = (self.flags.clone(), 0, 0);
        for name in names {
            let (bits, name) =
                name.strip_prefix('!').map_or((&mut on, &name[..]), |name| (&mut off, name));
            let place = flags.iter().position(|flag| flag == name).unwrap_or(flags.len());
            if place == Self::MAX_FLAGS {
                return Err(Error::invalid(
                    "the rows",
                    format!("may use at most {place} different flags"),
                ));
            }
            if place == flags.len() {
                flags.push(name.to_owned());
            }
            *bits |= 1 << place;
        }
        self.flags = flags;
        Ok((on, off))
    }

    /// The rows, in order.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &Row> {
        self.rules.iter().map(|rule| &rule.row)
    }

    /// The flags that the rows ask about.
    pub fn flags(&self) -> &[String] {
        &self.flags
    }

    /// Sets or clears one of the game's [flags](Row::flags), which stays so until the next call.
    /// Returns whether any row uses the flag.
    pub fn set_flag(&self, playing: &mut Playing, name: &str, on: bool) -> bool {
        let Some(place) = self.flags.iter().position(|flag| flag == name) else { return false };
        playing.flags = playing.flags & !(1 << place) | u64::from(on) << place;
        true
    }

    /// The name of the clip that is playing.
    pub fn clip_name(&self, playing: &Playing) -> Option<&str> {
        Some(&self.clips.get(playing.clip()?)?.0)
    }

    /// Picks the clip and advances it by a tick. Call it after each step, with that step's input.
    /// If no row matches, the current clip keeps playing. It never allocates.
    pub fn update<X>(
        &self,
        playing: &mut Playing,
        controller: &Controller<X>,
        character: &Character<X>,
        input: impl Into<Input>,
    ) {
        let facts = Facts::new(controller, character, input.into());
        let matched = self.rules.iter().rposition(|rule| {
            rule.states.contains(character.state())
                && character.held().contains(rule.held)
                && playing.flags & rule.flags_on == rule.flags_on
                && playing.flags & rule.flags_off == 0
                && facts.satisfy(&rule.row)
        });
        let current = playing.row().filter(|&row| row < self.rules.len());
        let unfinished =
            current.filter(|&row| self.rules[row].row.play == Play::Once && !playing.finished);
        let Some(chosen) = matched.max(unfinished).or(current) else { return };
        let (rule, holds) = (&self.rules[chosen], matched == Some(chosen));

        let state = (character.state(), character.state_ticks());
        let entered_again =
            !rule.row.states.is_empty() && state.0 == playing.seen.0 && state.1 < playing.seen.1;
        let anew = rule.row.play != Play::Loop && holds && (!playing.holds || entered_again);
        // Rows that share a clip, and a clip's two sides, carry on from the same moment.
        let restarts = anew || current.is_none_or(|row| self.rules[row].clip != rule.clip);

        let faces_left = character.facing() < 0;
        playing.clip = rule.left.filter(|_| faces_left).unwrap_or(rule.clip);
        playing.mirrored = rule.left.is_none()
            && rule.row.faces == if faces_left { Faces::Right } else { Faces::Left };
        (playing.row, playing.holds, playing.seen) = (Some(chosen as u16), holds, state);
        playing.rate = facts.rate(&rule.row, playing.rate);

        let length = self.clips[playing.clip as usize].1;
        let seconds = match restarts {
            true if playing.rate < 0.0 => length,
            true => 0.0,
            false => playing.seconds + playing.rate / f64::from(controller.tick_rate()),
        };
        playing.move_to(seconds, length, rule.row.play == Play::Loop);
    }
}
