//! The transition table, indexed so that a tick tries only the rows that lead from its state.

use super::{Context, Machine, StateId, States, Transition, is_on};
use crate::Abilities;

#[derive(Clone, Default)]
pub(super) struct TransitionIndex {
    /// It leaves out the moves and rows that need any other.
    pub abilities: Abilities,
    /// Places among the moves.
    pub moves: Vec<usize>,
    /// Places in the table: by state, by whether the move is over, and by whether the state has
    /// finished. Each has its row's needs beside it, so that a move that is off costs one test.
    lists: Vec<[[Rows; 2]; 2]>,
}

type Rows = Vec<(Abilities, u32)>;

impl TransitionIndex {
    pub fn new<X: 'static>(machine: &Machine<X>, abilities: Abilities) -> Self {
        let list = |from: StateId, after_move: bool, finished: bool| {
            let is_tried = |row: &Transition<X>| {
                row.after_move == after_move
                    && abilities.contains(row.needs)
                    && (row.from.contains(from)
                        || row.from.contains(machine.base_state(from))
                        || (finished && row.from.contains(States::FINISHED)))
            };
            let tried = (0..).zip(&machine.rows).filter(|(_, row)| is_tried(row));
            tried.map(|(place, row)| (row.needs, place)).collect()
        };
        let both = [false, true];
        let states = (0..machine.states.len() as u8).map(StateId);
        let lists = states.map(|from| both.map(|after| both.map(|done| list(from, after, done))));
        let moves = (0..machine.moves.len()).filter(|&it| is_on(machine.moves[it].0, abilities));
        Self { abilities, moves: moves.collect(), lists: lists.collect() }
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
        let rows = lists[usize::from(after_move)][usize::from(finished)].iter();
        rows.filter(|row| cx.can(row.0))
            .map(|row| &table[row.1 as usize])
            .find(|row| (row.when)(cx))
    }
}
