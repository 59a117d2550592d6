//! Snapshots, stored tunings and recordings, through the public API.

mod recordings;
mod snapshots;
mod tunings;
mod yard;
