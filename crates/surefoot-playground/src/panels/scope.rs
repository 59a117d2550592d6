//! What every panel is given.

use eframe::egui::Key;

use crate::built_in_levels;
use crate::draw::View;
use crate::input::Devices;
use crate::session::{Action, Edit, Request, Session, Transport};

pub struct Scope<'a> {
    pub session: &'a Session,
    pub view: &'a mut View,
    pub devices: &'a mut Devices,
    /// What the user has asked of the session, in order.
    pub actions: Vec<Action>,
}

impl Scope<'_> {
    pub fn act(&mut self, action: Action) {
        self.actions.push(action);
    }

    pub fn edit(&mut self, edit: Edit) {
        self.act(Action::Edit(edit));
    }

    pub fn time(&mut self, transport: Transport) {
        self.act(Action::Time(transport));
    }

    /// What to open once the goal of a built-in level is reached.
    pub fn next_level(&self) -> Option<Action> {
        let now =
            self.session.level().built_in().filter(|_| self.session.game().player.finished)?;
        let round = built_in_levels().iter().chain(built_in_levels());
        let &level = round.skip_while(|&&level| level != now).nth(1)?;
        Some(Action::Open(Request::BuiltIn { level, keeps_tuning: false }))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pick {
    Files,
    Folder,
}

/// What one panel asks of another.
pub enum Wish {
    Gallery,
    Open(Pick),
    KeyMap,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Side {
    Level,
    Tuning,
    Animation,
    Why,
    Check,
}

impl Side {
    pub const ALL: [(Self, &str, Key); 5] = [
        (Self::Level, "Level", Key::M),
        (Self::Tuning, "Tuning", Key::T),
        (Self::Animation, "Animation", Key::I),
        (Self::Why, "Why", Key::Y),
        (Self::Check, "Check", Key::U),
    ];
}
