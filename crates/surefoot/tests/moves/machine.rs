//! The public `machine` module, and cues that do nothing: the table's copy here tries every row.

pub use surefoot::machine::*;

pub struct Cue;

impl Cue {
    pub const GROUND: Self = Self;
    pub const AIR: Self = Self;
    pub const JUMP: Self = Self;
    pub const SPECIAL: Self = Self;
}

pub trait Cued: Sized {
    fn cued(self, _: Cue) -> Self {
        self
    }
}

impl<X> Cued for Transition<X> {}
