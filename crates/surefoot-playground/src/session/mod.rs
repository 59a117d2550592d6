//! The playground's state without its user interface: the open documents, and one timeline.
//!
//! Panels read a [`Session`] and return [`Action`]s. Nothing here knows of egui.

mod action;
mod check;
mod companion;
mod documents;
mod fates;
mod files;
mod kept;
mod link;
mod playback;
mod saving;
mod sorting;
mod starting;
mod workspace;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use action::{Action, Answer, Checking, Intent, Question};
pub use check::{Check, Results};
pub use companion::Companion;
pub use documents::{
    Animation, AnyDocument, Documents, Edit, Hint, Kind, OpenLevel, OpenTuning, RowEdit, Sheet,
    Travel,
};
pub use fates::{Fate, Problem};
pub use files::{Given, Shelf, Store, name_of};
pub use link::Link;
pub use playback::{Game, GhostMode, Playback, Timeline, Trace, Transport};
pub use saving::Output;
use surefoot::{Event, Input, InputBuffer};
use surefoot_files::{Error, Files, Result};
pub use workspace::Request;
use workspace::Workspace;

pub struct Session {
    workspace: Workspace,
    playback: Playback,
    check: Option<Check>,
    companion: Option<Companion>,
    /// The last is the one that is asked. It may have arisen in answering those before it.
    questions: Vec<Question>,
    fates: Vec<(PathBuf, Fate)>,
    /// Why something that the user asked for was not done.
    refusal: Option<String>,
    /// It is about an edit, so a save that follows must not hide it.
    refused_an_edit: bool,
    /// What was last done for the user, such as a save.
    news: Option<String>,
    dismissed: Vec<Problem>,
    is_closed: bool,
    actions_done: u64,
}

impl Session {
    /// An action that fails changes nothing, and leaves a [problem](Self::problems).
    pub fn apply(&mut self, action: Action) {
        let (controller, level) = (self.documents().controller().clone(), self.level().clone());
        let is_at_rest = !matches!(action, Action::Edit(_));
        if matches!(action, Action::Give(_) | Action::Open(_) | Action::Edit(_) | Action::Check(_))
        {
            (self.refusal, self.news) = (None, None);
        }
        if let Action::Give(_) = action {
            self.dismissed.clear();
        }
        self.actions_done += 1;
        let outcome = self.perform(action);
        let followed = self.playback.follow(&self.workspace.documents, is_at_rest);
        let (game, cuts) = (self.playback.game(), self.playback.cuts());
        let is_same_level = Arc::ptr_eq(&level, self.workspace.documents.level.value());
        let accompanied = self.companion.as_mut().map_or(Ok(()), |it| match is_same_level {
            true => it.follow(game, cuts),
            false => Companion::new(game, cuts).map(|fresh| *it = fresh),
        });
        if let Err(error) = outcome.and(followed).and(accompanied) {
            (self.refusal, self.refused_an_edit) =
                (Some(self.store().explain(&error)), !is_at_rest);
        }
        let is_same_tuning = Arc::ptr_eq(&controller, self.documents().controller());
        self.check.take_if(|_| !(is_same_level && is_same_tuning));
        let problems = fates::problems(&self.workspace);
        self.dismissed.retain(|it| problems.contains(it));
    }

    fn perform(&mut self, action: Action) -> Result<()> {
        let Workspace { store, documents, .. } = &mut self.workspace;
        match action {
            Action::Give(files) => return self.attempt(Intent::Give(files), &[]),
            Action::Open(request) => return self.attempt(Intent::Open(vec![request]), &[]),
            Action::Close => return self.attempt(Intent::Close, &[]),
            Action::Refresh => return self.refresh(),
            Action::Edit(edit) => return documents.edit(store, edit),
            Action::Travel(kind, way) => {
                documents.get_mut(kind).travel(way);
                documents.settle(store);
            }
            Action::EndGesture => {
                Kind::ALL.into_iter().for_each(|kind| documents.get_mut(kind).end_gesture());
            }
            Action::Save(kind) | Action::SaveAs(kind) => {
                return self.save(kind, matches!(action, Action::SaveAs(_)));
            }
            Action::SaveReplay => {
                if documents.mapping.is_edited() {
                    return Err(Error::new("a replay reads its level's mapping from the file")
                        .with_fix("save the mapping first"));
                }
                let recording = playback::record(self.playback.timeline(), self.level())?;
                self.ask_for_path(Output::Replay(Box::new(recording)));
            }
            Action::Answer(answer) => return self.answer(answer),
            Action::Time(transport) => return self.playback.apply(transport),
            Action::Check(checking) => return self.check_as_told(checking),
            Action::ShowPaths(is_on) => {
                let made = is_on.then(|| Companion::new(self.game(), self.playback.cuts()));
                self.companion = made.transpose()?;
            }
            Action::SendCompanion(point) => {
                self.companion.iter_mut().for_each(|it| it.agent.go_to(point));
            }
            Action::ForgetFiles => return self.attempt(Intent::ForgetFiles, &[]),
            Action::Complain(text) => (self.refusal, self.refused_an_edit) = (Some(text), true),
            Action::Tell(news) => self.news = Some(news),
            Action::Dismiss => {
                self.dismissed = fates::problems(&self.workspace);
                (self.refusal, self.news, self.workspace.given, self.fates) = Default::default();
            }
        }
        Ok(())
    }

    /// Tries it on a copy, and asks first if that loses edits which are not `forfeit`.
    fn attempt(&mut self, intent: Intent, forfeit: &[Kind]) -> Result<()> {
        let mut draft = self.workspace.clone();
        match &intent {
            Intent::Give(files) => draft.receive(files.clone()),
            Intent::Open(requests) => requests.iter().for_each(|request| draft.open(request)),
            Intent::ForgetFiles => draft.forget_files()?,
            Intent::Close => draft.documents.lost = draft.documents.edited(),
        }
        let mut lost = std::mem::take(&mut draft.documents.lost);
        lost.sort();
        lost.dedup();
        if lost.iter().any(|kind| !forfeit.contains(kind)) {
            self.questions = vec![Question::Unsaved(lost, intent)];
            return Ok(());
        }
        draft.documents.reload_changed(&draft.store);
        if draft.documents.levels_opened != self.documents().levels_opened {
            self.playback.replace_with(Playback::new(&draft.documents, draft.replay.take())?);
        }
        let choice = std::mem::take(&mut draft.choice);
        self.questions = Vec::from_iter((!choice.is_empty()).then_some(Question::Choose(choice)));
        (self.workspace, self.is_closed) = (draft, matches!(intent, Intent::Close));
        self.fates = fates::fates(&self.workspace);
        Ok(())
    }

    fn refresh(&mut self) -> Result<()> {
        self.workspace.documents.reload_changed(&self.workspace.store);
        self.fates = fates::fates(&self.workspace);
        // What waits must not cut in on a question.
        let ready =
            if self.questions.is_empty() { self.workspace.take_ready() } else { Vec::new() };
        if ready.is_empty() { Ok(()) } else { self.attempt(Intent::Open(ready), &[]) }
    }

    fn save(&mut self, kind: Kind, under_new_name: bool) -> Result<()> {
        self.workspace.documents.reload_changed(&self.workspace.store);
        let own = saving::own_path(self.documents(), kind);
        match own.filter(|_| !under_new_name || kind == Kind::Mapping) {
            _ if self.documents().get(kind).standing().is_in_conflict => {}
            Some(path) => return self.write(&Output::Document(kind), &path),
            None if kind == Kind::Mapping => {}
            None => self.ask_for_path(Output::Document(kind)),
        }
        Ok(())
    }

    fn ask_for_path(&mut self, output: Output) {
        let path = output.usual_path(self.documents());
        self.questions.push(Question::Path(output, path));
    }

    fn write(&mut self, output: &Output, path: &Path) -> Result<()> {
        self.news = Some(output.write(&mut self.workspace, path)?);
        self.refusal.take_if(|_| !self.refused_an_edit);
        match self.questions.pop_if(|it| matches!(it, Question::Unsaved(..))) {
            Some(Question::Unsaved(_, intent)) => self.attempt(intent, &[]),
            _ => Ok(()),
        }
    }

    fn answer(&mut self, answer: Answer) -> Result<()> {
        let Some(question) = self.question() else { return Ok(()) };
        if let Question::Conflict(kind) = question {
            let Workspace { store, documents, .. } = &mut self.workspace;
            if matches!(answer, Answer::Yes) {
                documents.get_mut(kind).revert();
            }
            documents.get_mut(kind).standing_mut().is_in_conflict = false;
            documents.settle(store);
            return Ok(());
        }
        self.questions.pop();
        match (question, answer) {
            (Question::Unsaved(kinds, intent), Answer::Yes) => self.attempt(intent, &kinds),
            (Question::Replace(output, path), Answer::Yes)
            | (Question::Path(output, _), Answer::AgreedPath(path)) => self.write(&output, &path),
            (Question::Path(output, _), Answer::Path(mut path)) => {
                if path.extension().is_none() {
                    path.set_extension(output.extension());
                }
                if self.store().find(&path).is_none() {
                    return self.write(&output, &path);
                }
                self.questions.push(Question::Replace(output, path));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn check_as_told(&mut self, checking: Checking) -> Result<()> {
        match (checking, &mut self.check) {
            (Checking::Level { questions, whole_area }, _) => {
                let start = Game::new(self.level(), self.documents().controller())?;
                self.check = Some(Check::of_level(self.level(), start, questions, whole_area)?);
            }
            (Checking::Place(place), _) => {
                self.check = Some(Check::of_place(self.level(), self.game(), place)?)
            }
            (Checking::Cancel, Some(check)) => check.cancel(),
            (Checking::Play(route), Some(check)) => self.playback.play_route(&check.from, &route),
            (_, None) => {}
        }
        Ok(())
    }

    /// Lets `seconds` pass, with `held` held. `see` is shown each tick's game and events.
    pub fn advance(&mut self, seconds: f64, held: Input, mut see: impl FnMut(&Game, &[Event])) {
        self.check.iter_mut().for_each(Check::catch_up);
        if self.level().unclear.is_some() {
            return self.playback.input_mut().forget_presses();
        }
        self.playback.advance(seconds, held, |game, events| {
            self.companion.iter_mut().for_each(|it| it.step(game));
            see(game, events);
        });
        self.companion.iter_mut().for_each(|it| it.work(self.playback.game()));
        // What went well has been read by the time that play begins.
        if playback::is_touched(held) {
            self.news = None;
            self.fates.retain(|it| matches!(it.1, Fate::Refused(_)));
            let refused: std::collections::BTreeSet<_> =
                self.fates.iter().map(|it| &it.0).collect();
            self.workspace.given.retain(|given| refused.contains(&given.0));
        }
    }

    /// It hears of presses that are shorter than a frame.
    pub(crate) fn input_mut(&mut self) -> &mut InputBuffer {
        self.playback.input_mut()
    }

    /// What has been saved on a page since the last call, for the browser to download.
    pub fn take_downloads(&mut self) -> Vec<(PathBuf, Arc<[u8]>)> {
        let Store::Shelf(shelf) = &mut self.workspace.store else { return Vec::new() };
        std::mem::take(&mut shelf.downloads)
    }
}

impl Session {
    pub fn store(&self) -> &Store {
        &self.workspace.store
    }

    pub fn documents(&self) -> &Documents {
        &self.workspace.documents
    }

    pub fn level(&self) -> &Arc<OpenLevel> {
        self.documents().level.value()
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn game(&self) -> &Game {
        self.playback.game()
    }

    pub fn check(&self) -> Option<&Check> {
        self.check.as_ref()
    }

    pub fn companion(&self) -> Option<&Companion> {
        self.companion.as_ref()
    }

    /// What must be answered before play goes on.
    pub fn question(&self) -> Option<Question> {
        let is_in_conflict = |&kind: &Kind| self.documents().get(kind).standing().is_in_conflict;
        let conflict = Kind::ALL.into_iter().find(is_in_conflict).map(Question::Conflict);
        conflict.or_else(|| self.questions.last().cloned())
    }

    pub fn problems(&self) -> Vec<Problem> {
        let refusal = self.refusal.clone().map(|text| Problem { text, is_of_open: false });
        let standing = fates::problems(&self.workspace).into_iter();
        refusal.into_iter().chain(standing.filter(|it| !self.dismissed.contains(it))).collect()
    }

    pub(crate) fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    pub(crate) fn news(&self) -> Option<&str> {
        self.news.as_deref()
    }

    /// What has become of the files that were last given.
    pub fn fates(&self) -> &[(PathBuf, Fate)] {
        &self.fates
    }

    /// The given files that can be opened, each with whether it is.
    pub(crate) fn offered(&self) -> impl Iterator<Item = (&Request, bool)> {
        let is_open = |it: &Request| it.path() == self.documents().get(it.kind()).path();
        self.workspace.offered.iter().map(move |it| (it, is_open(it)))
    }

    /// The files whose change calls for [`Action::Refresh`]. Some may not be there yet.
    pub fn watched(&self) -> impl Iterator<Item = &Path> {
        let open = Kind::ALL.map(|kind| &self.documents().get(kind).standing().sources);
        let waiting = self.workspace.waiting.iter().map(|it| &it.sources);
        open.into_iter().chain(waiting).flat_map(|sources| sources.paths())
    }

    /// Only an action changes the documents or the files.
    pub(crate) fn actions_done(&self) -> u64 {
        self.actions_done
    }

    /// Whether [`Action::Close`] has gone through.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }
}
