//! Properties that hold for random levels, tunings and input.

mod judged;
mod symmetry;
