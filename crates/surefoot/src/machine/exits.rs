//! The transition table, indexed so that a tick tries only the rows that could hold.

use std::ops::Range;

use bitflags::bitflags;

use super::{Context, Posture, StateId, States, Transition};
use crate::{Abilities, Buttons};

bitflags! {
    /// What must be so for a built-in row's condition to hold. It only saves asking the row.
    #[derive(Clone, Copy)]
    pub(crate) struct Cue: u8 {
        /// On the ground.
        const GROUND = 1;
        /// A press of `jump` is waiting.
        const JUMP = 1 << 1;
        /// Anything but running and jumping: a press of `dash` is waiting; up, down, `grab`,
        /// `sprint` or `glide` is held; the body is in water, or is not in its standing posture.
        const SPECIAL = 1 << 2;
        /// Not on the ground.
        const AIR = 1 << 3;
    }
}

/// A trait, so that a test can compile the table without its cues.
pub(crate) trait Cued {
    fn cued(self, cue: Cue) -> Self;
}

impl<X> Cued for Transition<X> {
    fn cued(self, cue: Cue) -> Self {
        Self { cue, ..self }
    }
}

/// The sets of cues that differ. `AIR` follows from `GROUND`.
const SITUATIONS: usize = 8;

impl<X> Context<'_, X> {
    #[inline(always)]
    fn situation(&self, after_move: bool) -> usize {
        let character = &*self.character;
        let when = |holds: bool, cue: Cue| usize::from(holds) * usize::from(cue.bits());
        if after_move {
            // So few rows follow the move that trying them is cheaper than ruling them out.
            return when(self.is_grounded(), Cue::GROUND) | when(true, Cue::JUMP | Cue::SPECIAL);
        }
        let special = character.memory.dash_buffer > 0
            || character.held.intersects(Buttons::GRAB | Buttons::SPRINT | Buttons::GLIDE)
            || self.direction.y != 0.0
            || character.is_in_water()
            || character.posture != Posture::Stand;
        when(self.is_grounded(), Cue::GROUND)
            | when(character.memory.jump_buffer > 0, Cue::JUMP)
            | when(special, Cue::SPECIAL)
    }
}

#[derive(Clone, Default)]
pub(super) struct Exits {
    /// Parts of `rows`: by state, by whether the move is over, by whether the state has finished,
    /// and by situation.
    lists: Vec<[[[Range<u32>; SITUATIONS]; 2]; 2]>,
    /// Indices into the table. Each has its row's needs beside it, so that a move that is off
    /// costs one test of bits.
    rows: Vec<(Abilities, u32)>,
}

impl Exits {
    pub fn new<X>(table: &[Transition<X>], states: usize) -> Self {
        let mut rows = Vec::new();
        let mut list = |from: StateId, after_move: bool, finished: bool, situation: usize| {
            let mut cues = Cue::from_bits_truncate(situation as u8);
            cues.set(Cue::AIR, !cues.contains(Cue::GROUND));
            let is_tried = |row: &Transition<X>| {
                row.after_move == after_move
                    && cues.contains(row.cue)
                    && (row.from.contains(from)
                        || (finished && row.from.contains(States::FINISHED)))
            };
            let start = rows.len() as u32;
            let tried = (0..).zip(table).filter(|(_, row)| is_tried(row));
            rows.extend(tried.map(|(index, row)| (row.needs, index)));
            start..rows.len() as u32
        };
        let both = [false, true];
        let lists = (0..states as u8).map(StateId).map(|from| {
            both.map(|after_move| {
                both.map(|finished| {
                    std::array::from_fn(|situation| list(from, after_move, finished, situation))
                })
            })
        });
        Self { lists: lists.collect(), rows }
    }

    /// The first row that leads from the character's state and holds.
    #[inline(always)]
    pub fn first<'a, X>(
        &self,
        table: &'a [Transition<X>],
        cx: &Context<X>,
        after_move: bool,
        finished: bool,
    ) -> Option<&'a Transition<X>> {
        let lists = self.lists.get(usize::from(cx.state().0))?;
        let list = &lists[usize::from(after_move)][usize::from(finished)][cx.situation(after_move)];
        let off = !cx.abilities.bits();
        for &(needs, index) in &self.rows[list.start as usize..list.end as usize] {
            if needs.bits() & off == 0 && (table[index as usize].when)(cx) {
                return Some(&table[index as usize]);
            }
        }
        None
    }
}
