//! All that is around and over the level. Panels read the session, and return actions.

mod animation;
mod bars;
mod binding;
mod card;
mod check;
mod curve;
mod fields;
mod fitting;
mod gallery;
mod hud;
mod legend;
mod level;
mod messages;
mod number;
mod paths;
mod questions;
mod reach;
mod row;
mod scope;
mod sets;
mod shortcuts;
mod style;
pub mod thumbs;
mod time;
mod tuning;
mod value;
mod why;

use eframe::egui::{Context, Event, Panel, Popup, Rect, Response, ScrollArea, Ui};
pub use messages::notes;
#[cfg(target_arch = "wasm32")]
pub use scope::Pick;
pub use scope::Scope;
use scope::{Side, Wish};

use crate::draw::Canvas;
use crate::input::touch::Layout;
use crate::input::{Devices, keys};
use crate::session::{Action, AnyDocument, Checking, Kind, Session};

const SIDE_WIDTH: f32 = 380.0;

#[derive(Default)]
pub struct Panels {
    pub style: style::Sizing,
    shown: bars::Shown,
    gallery: Option<gallery::Gallery>,
    paths: paths::Paths,
    level: level::LevelPanel,
    tuning: tuning::TuningPanel,
    ruler: reach::Ruler,
    animation: animation::AnimationPanel,
    why: why::WhyPanel,
    check: check::CheckPanel,
    /// As it was in the last frame: the level's count, and whether it was unclear.
    level_seen: Option<(u64, bool)>,
    had_keyboard: bool,
    is_in_gesture: bool,
}

impl Panels {
    pub fn use_system_dialogs(&mut self) {
        self.paths.uses_system = true;
    }

    /// What a page should ask the browser for.
    #[cfg(target_arch = "wasm32")]
    pub fn take_pick(&mut self) -> Option<Pick> {
        self.paths.for_browser.take()
    }

    /// `page` is the address of this page.
    #[cfg(target_arch = "wasm32")]
    pub fn offer_links_to(&mut self, page: String) {
        self.tuning.page = Some(page);
    }

    pub fn has_dialog(&self, session: &Session) -> bool {
        self.gallery.is_some() || self.paths.is_open() || session.question().is_some()
    }

    /// Whether keys are for the panels, and so must not move the character. A slow frame can hold
    /// both the last letters and the Enter that ends the typing, so the frame before counts too.
    pub fn has_keyboard(&self, context: &Context, session: &Session) -> bool {
        self.had_keyboard || self.wants_keyboard(context, session)
    }

    fn wants_keyboard(&self, context: &Context, session: &Session) -> bool {
        self.has_dialog(session)
            || self.tuning.binder.is_listening()
            || context.text_edit_focused()
            || Popup::is_any_open(context)
    }

    /// Whether a click in the level is for a panel, and so no button of the key map.
    pub fn takes_clicks(&self, session: &Session) -> bool {
        matches!(self.shown.side, Some(Side::Check | Side::Level)) || session.companion().is_some()
    }

    /// Where the stick and the buttons are, if they are shown.
    pub fn touch_layout(
        &self,
        screen: Rect,
        session: &Session,
        devices: &Devices,
    ) -> Option<Layout> {
        let (game, is_shown) =
            (session.game(), devices.touch.is_in_use && !self.takes_clicks(session));
        is_shown.then(|| Layout::new(screen, game.controller.abilities(game.character())))
    }

    /// The bars and the side panel. What is left of `ui` is for the level.
    pub fn show(&mut self, ui: &mut Ui, scope: &mut Scope) {
        let context = ui.ctx().clone();
        self.style.fit(ui, scope.devices.touch.is_in_use);
        self.greet_level(scope.session);
        self.release_focus(&context, scope);
        let mut wishes = Vec::new();
        Panel::top("menu").frame(style::bar()).show(ui, |ui| {
            wishes.extend(bars::show_menu(ui, &mut self.shown, scope));
        });
        let is_upright = style::is_narrow(&context);
        if !(scope.devices.touch.is_in_use || is_upright && self.shown.side.is_some()) {
            Panel::bottom("controls").frame(style::bar()).show(ui, |ui| {
                wishes.extend(bars::show_controls(ui, scope));
            });
        }
        let playback = scope.session.playback();
        if self.shown.time || playback.is_paused() || playback.replay().is_some() {
            Panel::bottom("time").frame(style::bar()).show(ui, |ui| {
                wishes.extend(time::show(ui, &mut self.shown.time, scope));
            });
        }
        if let Some(side) = self.shown.side {
            let panel = if is_upright {
                Panel::bottom("below").exact_size((ui.available_height() * 0.52).round())
            } else {
                Panel::right("side").exact_size(SIDE_WIDTH)
            };
            panel.frame(style::bar()).resizable(false).show(ui, |ui| {
                // Each has its own scroll position.
                ui.push_id(side, |ui| wishes.extend(self.show_side(ui, side, scope)));
            });
        }
        if self.shown.side != Some(Side::Tuning) {
            self.tuning.binder = Default::default();
        }
        scope.actions.extend(number::take_complaint(&context).map(Action::Complain));
        wishes.extend(shortcuts::follow(&context, self, scope));
        self.end_gesture(&context, scope);
        wishes.into_iter().for_each(|wish| self.grant(&context, wish, scope.session));
    }

    fn show_side(&mut self, ui: &mut Ui, side: Side, scope: &mut Scope) -> Option<Wish> {
        match side {
            Side::Level => return self.level.show(ui, scope),
            Side::Tuning => self.tuning.show(ui, scope),
            Side::Animation => return self.animation.show(ui, scope),
            Side::Why => _ = ScrollArea::vertical().show(ui, |ui| self.why.show(ui, scope.session)),
            Side::Check => self.check.show(ui, scope),
        }
        None
    }

    fn grant(&mut self, context: &Context, wish: Wish, session: &Session) {
        match wish {
            Wish::Gallery => self.gallery = Some(gallery::Gallery::new()),
            Wish::Open(pick) => self.paths.ask_to_open(context, pick, session),
            Wish::KeyMap => {
                self.shown.side = Some(Side::Tuning);
                self.tuning.find("controls.");
            }
        }
    }

    fn greet_level(&mut self, session: &Session) {
        let now = (session.documents().levels_opened, session.level().unclear.is_some());
        if self.level_seen.replace(now) != Some(now) {
            (self.gallery, self.shown.notes) = (None, None);
            self.shown.side = now.1.then_some(Side::Level).or(self.shown.side);
        }
    }

    /// Ends the typing before a save or a close, so that what was typed counts. A slider or a
    /// button that Tab has led to gives way to the character's keys.
    fn release_focus(&self, context: &Context, scope: &Scope) {
        let controls = &scope.session.game().controller.tuning().controls;
        let is_for_game = !self.has_keyboard(context, scope.session);
        let ends_it = |event: &Event| match *event {
            Event::Key { key, pressed: true, modifiers, .. } => {
                is_for_game && keys::is_bound(controls, key)
                    || modifiers.command && shortcuts::ends_typing(key)
            }
            _ => false,
        };
        if context.input(|it| it.events.iter().any(ends_it) || it.viewport().close_requested()) {
            context.memory_mut(|memory| memory.stop_text_input());
        }
    }

    fn end_gesture(&mut self, context: &Context, scope: &mut Scope) {
        self.is_in_gesture |= scope.actions.iter().any(|it| matches!(it, Action::Edit(_)));
        let is_at_rest = !context.input(|it| it.pointer.any_down()) && !context.text_edit_focused();
        if is_at_rest && !self.ruler.is_fitting() && std::mem::take(&mut self.is_in_gesture) {
            scope.act(Action::EndGesture);
        }
    }

    /// The document that undoing and saving are about.
    fn edited_kind(&self, session: &Session) -> Kind {
        match self.shown.side {
            Some(Side::Animation) if session.documents().animation.is_some() => Kind::Rows,
            Some(Side::Level) if session.level().built_in().is_none() => Kind::Mapping,
            Some(Side::Check) if session.documents().mapping.is_edited() => Kind::Mapping,
            _ => Kind::Tuning,
        }
    }

    /// Follows clicks and drags in the level.
    pub fn follow_pointer(&mut self, level: &Response, canvas: &Canvas, scope: &mut Scope) {
        if self.takes_clicks(scope.session) && level.dragged() {
            let moved = level.drag_delta();
            scope.view.pan += surefoot::vec2((-moved.x).into(), moved.y.into()) / canvas.zoom;
        }
        let Some(at) = level.interact_pointer_pos().filter(|_| level.clicked()) else { return };
        match self.shown.side {
            Some(Side::Check) => scope.act(Action::Check(Checking::Place(canvas.world_at(at)))),
            Some(Side::Level) => self.level.click(canvas.world_at(at), scope),
            _ if scope.session.companion().is_some() => {
                scope.act(Action::SendCompanion(canvas.world_at(at)));
            }
            _ => {}
        }
    }

    pub fn show_over_level(&mut self, ui: &mut Ui, canvas: &Canvas, scope: &mut Scope) {
        (scope.view.keep_clear, scope.view.handles) = Default::default();
        match self.shown.side {
            Some(Side::Level) => self.level.draw(canvas, scope.session),
            Some(Side::Tuning) => self.ruler.show(ui, canvas, scope),
            Some(Side::Why) => self.why.draw(canvas, scope.session),
            Some(Side::Check) => check::draw(canvas, scope.session),
            Some(Side::Animation) | None => {}
        }
        self.ruler.follow_fit(ui.ctx(), scope);
        self.end_gesture(ui.ctx(), scope);
        let within = canvas.screen.shrink(if style::is_narrow(ui.ctx()) { 6.0 } else { 12.0 });
        hud::show(ui, within, scope);
        messages::show(ui, within, &mut self.shown.notes, scope);
    }

    pub fn show_dialogs(&mut self, context: &Context, scope: &mut Scope) {
        if let Some(gallery) = &mut self.gallery {
            let (stays, wish) = gallery.show(context, scope);
            self.gallery.take_if(|_| !stays);
            wish.into_iter().for_each(|wish| self.grant(context, wish, scope.session));
        }
        self.paths.show(context, scope);
        questions::show(context, scope);
        messages::show_drop_target(context);
        self.had_keyboard = self.wants_keyboard(context, scope.session);
    }
}
