//! What a game keeps can go to another thread, and be shared between several.

use surefoot::{animation, machine, recording};
use surefoot_files::{clips, level, rows, tuning};
use surefoot_routes::navigation;

fn shared<T: Send + Sync + std::fmt::Debug + 'static>() {}

#[test]
fn what_a_game_keeps_is_send_and_sync() {
    shared::<(surefoot::World, surefoot::WorldBuilder, surefoot::WorldState, surefoot::Snapshot)>();
    shared::<(surefoot::Controller, surefoot::Character, surefoot::Tuning, machine::Machine)>();
    shared::<(surefoot::Report, surefoot::FixedStep, surefoot::Script, surefoot::Error)>();
    shared::<(animation::Animator, recording::Recorder, recording::Replay)>();
    shared::<(level::Level, tuning::Loaded, clips::Clips, rows::Rows, rows::Animated)>();
    shared::<(surefoot_files::recording::RecordingFile, surefoot_files::Error)>();
    shared::<(surefoot_routes::Search, surefoot_routes::TrapSearch, surefoot_routes::Findings)>();
    shared::<(navigation::Navigation, navigation::Agent)>();
}
