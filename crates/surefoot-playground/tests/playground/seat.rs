//! A seat in front of the window.

use std::path::{Path, PathBuf};

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use surefoot_playground::{Options, Playground};
use tempfile::TempDir;

pub type Window = Harness<'static, Playground>;

/// A floor at y = 160 with a spawn on it, and whatever else is given.
pub fn yard(objects: &str) -> String {
    format!(
        r#"<map width="80" height="12" tilewidth="16" tileheight="16">
             <properties><property name="preset" value="plain"/></properties>
             <objectgroup name="Things">
               <object id="1" type="solid" x="0" y="160" width="1280" height="32"/>
               <object id="2" type="spawn" x="100" y="160"><point/></object>
               {objects}
             </objectgroup>
           </map>"#
    )
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    pub fn level(&self, tmx: &str) -> Options {
        let mut options = Options::default();
        options.level = Some(self.write("yard.tmx", tmx));
        options
    }
}

/// Each frame lasts one tick.
pub fn open(options: Options) -> Window {
    let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(1.0 / 60.0);
    builder.build_ui_state(|ui, it: &mut Playground| it.ui(ui), Playground::new(options).unwrap())
}

pub fn key(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
}

pub fn mouse(pos: Pos2, button: PointerButton, pressed: bool) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }
}

pub trait Hands {
    /// All of them in one frame.
    fn send(&mut self, events: impl IntoIterator<Item = Event>);
    fn tap(&mut self, key: Key);
    fn hold(&mut self, key: Key, frames: usize);
    fn click(&mut self, label: &str);
    /// As a screen reader does, so the button need not be scrolled into view.
    fn press(&mut self, label: &str);
    /// Picks from the list with that label.
    fn choose(&mut self, label: &str, choice: &str);
    fn click_at(&mut self, place: Pos2, button: PointerButton);
    /// Replaces the text of the field with that label.
    fn fill(&mut self, role: Role, label: &str, text: &str);
    /// Types a path into the file dialog, which must be open.
    fn pick(&mut self, path: impl AsRef<Path>);
    /// Comes back from another program, in which a file was saved.
    fn come_back(&mut self);
    fn shows(&self, text: &str) -> bool;
    fn x(&self) -> f64;
    fn jump_height(&mut self) -> f64;
}

impl Hands for Window {
    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.input_mut().events.extend(events);
        self.step();
    }

    fn tap(&mut self, which: Key) {
        self.send([key(which, true), key(which, false)]);
        self.run_steps(2);
    }

    fn hold(&mut self, which: Key, frames: usize) {
        self.send([key(which, true)]);
        self.run_steps(frames - 1);
        self.send([key(which, false)]);
    }

    fn click(&mut self, label: &str) {
        self.get_by_label(label).click();
        self.run_steps(3);
    }

    fn fill(&mut self, role: Role, label: &str, text: &str) {
        self.get_by_role_and_label(role, label).focus();
        self.run_steps(2);
        self.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.step();
        self.send([Event::Text(text.to_owned())]);
        self.tap(Key::Enter);
    }

    fn pick(&mut self, path: impl AsRef<Path>) {
        self.run_steps(3);
        self.fill(Role::TextInput, "File name", path.as_ref().to_str().unwrap());
    }

    fn press(&mut self, label: &str) {
        self.get_by_role_and_label(Role::Button, label).click_accesskit();
        self.run_steps(3);
    }

    fn choose(&mut self, label: &str, choice: &str) {
        self.get_by_role_and_label(Role::ComboBox, label).click();
        self.run_steps(3);
        self.press(choice);
    }

    fn click_at(&mut self, place: Pos2, button: PointerButton) {
        self.send([Event::PointerMoved(place)]);
        self.send([mouse(place, button, true)]);
        self.send([mouse(place, button, false)]);
        self.run_steps(2);
    }

    fn come_back(&mut self) {
        self.send([Event::WindowFocused(true)]);
        self.run_steps(3);
    }

    fn shows(&self, text: &str) -> bool {
        self.query_all_by_label_contains(text).next().is_some()
    }

    fn x(&self) -> f64 {
        self.state().character().position().x
    }

    fn jump_height(&mut self) -> f64 {
        let floor = self.state().character().position().y;
        self.send([key(Key::Space, true)]);
        let heights = (0..70).map(|_| {
            self.step();
            self.state().character().position().y - floor
        });
        let top = heights.fold(0.0, f64::max);
        self.send([key(Key::Space, false)]);
        top.round()
    }
}
