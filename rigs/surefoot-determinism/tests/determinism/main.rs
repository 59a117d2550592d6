//! The same bits: from run to run, after a rewind, and between two peers.

mod allocations;
mod duel;
mod golden;
mod network;
mod playable;
mod rewind;
mod rollback;
