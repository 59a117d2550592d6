//! All that is around and over the level.

mod animation;
mod bars;
mod binding;
mod card;
mod check;
mod curve;
mod fields;
mod gallery;
mod hud;
mod leaving;
mod reach;
mod row;
mod saving;
mod sets;
mod style;
mod time;
mod tuning;
mod value;
mod why;

use eframe::egui::{Context, Key, Modifiers, Panel, Popup, Ui};

use crate::Playground;
use crate::draw::Canvas;
use crate::history::Travel;
use crate::picker::Picker;
use crate::survey::Survey;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Tuning,
    Animation,
    Why,
    Check,
}

impl Side {
    const ALL: [(Self, &str, Key); 4] = [
        (Self::Tuning, "Tuning", Key::T),
        (Self::Animation, "Animation", Key::I),
        (Self::Why, "Why", Key::Y),
        (Self::Check, "Check", Key::U),
    ];
}

#[derive(Default)]
pub struct Panels {
    styled: bool,
    /// The zoom that suits the size of the window.
    fitted: Option<f32>,
    side: Option<Side>,
    pub shows_time: bool,
    pub wants_ghost: bool,
    /// What to say of the replay that was last saved.
    pub saved_replay: Option<String>,
    /// Unless the user has chosen, notes show until play begins.
    shows_notes: Option<bool>,
    gallery: Option<gallery::Gallery>,
    leaving: Option<leaving::Leaving>,
    pub picker: Picker,
    may_close: bool,
    tuning: tuning::TuningPanel,
    animation: animation::AnimationPanel,
    why: why::WhyPanel,
    survey: Option<Survey>,
    surveys_whole_area: bool,
}

impl Panels {
    pub fn has_dialog(&self) -> bool {
        self.gallery.is_some() || self.leaving.is_some() || self.picker.is_open()
    }

    /// Whether keys are for the panels now, and so must not move the character.
    pub fn has_keyboard(&self, context: &Context) -> bool {
        self.has_dialog()
            || self.tuning.listening.is_some()
            || context.egui_wants_keyboard_input()
            || Popup::is_any_open(context)
    }

    /// Drops what was worked out for a level or a tuning that has since changed.
    pub fn forget_results(&mut self) {
        self.survey = None;
    }

    pub fn greet_level(&mut self) {
        self.saved_replay = None;
        (self.gallery, self.shows_notes, self.tuning.refused) = (None, None, None);
    }

    fn toggle(&mut self, side: Side) {
        self.side = (self.side != Some(side)).then_some(side);
    }
}

impl Playground {
    pub(crate) fn show_panels(&mut self, ui: &mut Ui) {
        if !std::mem::replace(&mut self.panels.styled, true) {
            style::apply(ui);
        }
        style::fit_to_window(ui.ctx(), &mut self.panels.fitted);
        Panel::top("menu").frame(style::bar()).show(ui, |ui| self.show_menu(ui));
        Panel::bottom("controls").frame(style::bar()).show(ui, |ui| self.show_controls(ui));
        if self.panels.shows_time || self.clock.is_paused() || self.replay.is_some() {
            Panel::bottom("time").frame(style::bar()).show(ui, |ui| self.show_time(ui));
        }
        if let Some(side) = self.panels.side {
            let panel = Panel::right("side").frame(style::bar()).resizable(false).exact_size(380.0);
            panel.show(ui, |ui| match side {
                Side::Tuning => self.show_tuning(ui),
                Side::Animation => self.show_animation(ui),
                Side::Why => self.show_why(ui),
                Side::Check => self.show_check(ui),
            });
        }
        if self.panels.side != Some(Side::Tuning) {
            self.panels.tuning.listening = None;
        }
    }

    pub(crate) fn show_dialogs(&mut self, context: &Context) {
        self.show_gallery(context);
        self.show_leaving(context);
        self.show_picker(context);
    }

    pub(crate) fn draw_overlays(&mut self, canvas: &Canvas) {
        match self.panels.side {
            Some(Side::Tuning) => self.draw_reach(canvas),
            Some(Side::Why) => self.draw_why(canvas),
            Some(Side::Check) => self.draw_check(canvas),
            Some(Side::Animation) | None => {}
        }
    }

    /// Whether undoing and saving are about the rows, and not the tuning.
    fn is_editing_rows(&self) -> bool {
        self.panels.side == Some(Side::Animation) && self.sprite.is_some()
    }

    fn travel(&mut self, way: Travel) {
        if self.is_editing_rows() {
            self.undo_rows(way)
        } else {
            self.edit_tuning(|feel| feel.travel(way))
        }
    }

    pub(crate) fn follow_panel_shortcuts(
        &mut self,
        context: &Context,
        pressed: impl Fn(Key) -> bool,
    ) {
        let command = |shift, key| {
            context.input_mut(|input| {
                input.consume_key(Modifiers { shift, ..Modifiers::COMMAND }, key)
            })
        };
        if command(true, Key::Z) || command(false, Key::Y) {
            self.travel(Travel::Redo);
        } else if command(false, Key::Z) {
            self.travel(Travel::Undo);
        } else if command(false, Key::O) {
            self.pick_files();
        } else if self.is_editing_rows() && command(true, Key::S) {
            self.save_rows_as();
        } else if self.is_editing_rows() && command(false, Key::S) {
            self.save_rows();
        } else if command(true, Key::S) {
            self.panels.side = Some(Side::Tuning);
            self.save_tuning_as();
        } else if command(false, Key::S) {
            self.panels.side = Some(Side::Tuning);
            self.save_tuning();
        }
        for (side, ..) in Side::ALL.into_iter().filter(|side| pressed(side.2)) {
            self.panels.toggle(side);
        }
        if pressed(Key::Escape) {
            // The gallery would take the same press for its own way out.
            context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
            self.open_gallery();
        }
        if self.run.now.finished && pressed(Key::Enter) {
            self.open_next_level();
        }
        self.follow_time_shortcuts(pressed);
    }
}
