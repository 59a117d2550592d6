//! What the user can ask of a session, and what it may ask back.

use std::path::PathBuf;

use surefoot::{Script, Vec2};
use surefoot_routes::Questions;

use super::documents::{Edit, Kind, Travel};
use super::files::Given;
use super::playback::Transport;
use super::saving::Output;
use super::workspace::Request;

#[derive(Clone)]
pub enum Action {
    /// Files that were dropped or chosen.
    Give(Vec<Given>),
    Open(Request),
    /// Empties a page of the files that it has been given, and goes back to the first level.
    ForgetFiles,
    /// Reads again whatever has changed in the store.
    Refresh,
    Edit(Edit),
    Travel(Kind, Travel),
    /// Nothing is being dragged or typed any more.
    EndGesture,
    Save(Kind),
    SaveAs(Kind),
    SaveReplay,
    Close,
    Answer(Answer),
    Time(Transport),
    Check(Checking),
    /// Switches the navigation graph and its companion on or off.
    ShowPaths(bool),
    SendCompanion(Vec2),
    /// Shows why a panel has refused something.
    Complain(String),
    /// Shows what a panel has done.
    Tell(String),
    /// Hides the messages that there are now.
    Dismiss,
}

#[derive(Clone)]
pub enum Checking {
    Level {
        questions: Questions,
        whole_area: bool,
    },
    /// Whether this can be reached from where the character is.
    Place(Vec2),
    Cancel,
    Play(Script),
}

/// What is put off until the user has said what becomes of some edits.
#[derive(Clone)]
pub enum Intent {
    Give(Vec<Given>),
    Open(Vec<Request>),
    ForgetFiles,
    Close,
}

#[derive(Clone)]
pub enum Question {
    /// Going on would lose the edits of these. [`Answer::Yes`] discards them.
    Unsaved(Vec<Kind>, Intent),
    /// Its file has changed under its edits. [`Answer::Yes`] takes the file's version.
    Conflict(Kind),
    /// Where to save it. The path is a suggestion.
    Path(Output, PathBuf),
    /// There is another file there. [`Answer::Yes`] replaces it.
    Replace(Output, PathBuf),
    /// Which of several levels to open. [`Action::Open`] answers it.
    Choose(Vec<Request>),
}

#[derive(Clone)]
pub enum Answer {
    Yes,
    /// Leaves everything as it is.
    No,
    /// A path that was typed.
    Path(PathBuf),
    /// A path from the system's dialog, which has already asked about replacing it.
    AgreedPath(PathBuf),
}
