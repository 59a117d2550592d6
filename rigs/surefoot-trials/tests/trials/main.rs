//! Properties that hold for random levels, tunings and input.

mod behaviour;
mod judged;
mod symmetry;
