//! A session with no window, which is given files as a page is.

use std::path::Path;

use surefoot::{Buttons, Input};
use surefoot_playground::session::{
    Action, Answer, Edit, Fate, Given, Question, Request, Session, Shelf, Store, name_of,
};
use surefoot_playground::{Options, built_in_levels};

pub const ROWS: &str = "[[row]]\nclip = 'idle'\n\n[[row]]\nclip = 'run'\nspeed_x.min = 1\n";

pub fn page() -> Session {
    Session::new(Options::default(), Store::Shelf(Shelf::default())).unwrap()
}

/// A file of `cases`.
pub fn case(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/playground/cases").join(name))
        .unwrap()
}

/// Aseprite's JSON for a sheet with one frame in each of two clips.
pub fn sheet(second_clip: &str) -> String {
    let frame =
        |x| format!(r#"{{"frame": {{"x": {x}, "y": 0, "w": 16, "h": 16}}, "duration": 100}}"#);
    format!(
        r#"{{"frames": [{}, {}], "meta": {{"image": "sheet.png", "frameTags": [
            {{"name": "idle", "from": 0, "to": 0}}, {{"name": "{second_clip}", "from": 1, "to": 1}}]}}}}"#,
        frame(0),
        frame(16)
    )
}

pub trait Desk {
    fn give(&mut self, files: &[(&str, &str)]);
    fn give_cases(&mut self, names: &[&str]);
    fn pick(&mut self, built_in: &str, keeps_tuning: bool);
    fn set(&mut self, key: &'static str, value: f64);
    fn answer(&mut self, answer: Answer);
    fn hold(&mut self, buttons: Buttons, ticks: usize);
    fn fate(&self, name: &str) -> Fate;
    /// All of the problems, as one text.
    fn complaints(&self) -> String;
    fn asks_about_edits(&self) -> bool;
    fn title(&self) -> &str;
    fn height(&self) -> f64;
    fn rows(&self) -> usize;
}

impl Desk for Session {
    fn give(&mut self, files: &[(&str, &str)]) {
        self.apply(Action::Give(files.iter().map(|it| Given::with_bytes(it.0, it.1)).collect()));
    }

    fn give_cases(&mut self, names: &[&str]) {
        self.apply(Action::Give(names.iter().map(|it| Given::with_bytes(it, case(it))).collect()));
    }

    fn pick(&mut self, built_in: &str, keeps_tuning: bool) {
        let &level = built_in_levels().iter().find(|it| it.name == built_in).unwrap();
        self.apply(Action::Open(Request::BuiltIn { level, keeps_tuning }));
    }

    fn set(&mut self, key: &'static str, value: f64) {
        self.apply(Action::Edit(Edit::Keys(vec![(key, value.into())])));
        self.apply(Action::EndGesture);
    }

    fn answer(&mut self, answer: Answer) {
        assert!(self.question().is_some(), "nothing is asked");
        self.apply(Action::Answer(answer));
    }

    fn hold(&mut self, buttons: Buttons, ticks: usize) {
        (0..ticks).for_each(|_| self.advance(1.0 / 60.0, Input::new(buttons), |_, _| {}));
    }

    fn fate(&self, name: &str) -> Fate {
        self.fates().iter().find(|it| name_of(&it.0) == name).expect("it has a fate").1.clone()
    }

    fn complaints(&self) -> String {
        self.problems().into_iter().map(|it| it.text + "\n").collect()
    }

    fn asks_about_edits(&self) -> bool {
        matches!(self.question(), Some(Question::Unsaved(..)))
    }

    fn title(&self) -> &str {
        self.level().level.title()
    }

    fn height(&self) -> f64 {
        self.game().controller.tuning().jump.height
    }

    fn rows(&self) -> usize {
        self.documents().rows.value().rows().len()
    }
}
