//! The playground, and the order of a frame.

use eframe::egui::{CentralPanel, Context, Event, Sense, Ui, ViewportCommand};
use surefoot::{Character, Controller, World};
use surefoot_files::Result;

use crate::Options;
use crate::draw::View;
use crate::input::{Devices, Pointing, SlowClicks};
use crate::panels::{self, Panels, Scope};
use crate::session::{Action, Given, Session, Store};
#[cfg(not(target_arch = "wasm32"))]
use crate::watcher::Watcher;

/// A level being played, with its panels.
pub struct Playground {
    session: Session,
    view: View,
    pub(crate) panels: Panels,
    pub(crate) devices: Devices,
    #[cfg(not(target_arch = "wasm32"))]
    watcher: Option<Watcher>,
    was_running: bool,
}

impl Playground {
    /// Reads the files that `options` names. This needs no display.
    pub fn new(options: Options) -> Result<Self> {
        Session::new(options, Store::usual()).map(Self::of)
    }

    #[doc(hidden)]
    pub fn of(session: Session) -> Self {
        Self {
            view: View::new(&session),
            panels: Panels::default(),
            devices: Devices::default(),
            #[cfg(not(target_arch = "wasm32"))]
            watcher: None,
            was_running: false,
            session,
        }
    }

    /// The character as it is now.
    pub fn character(&self) -> &Character {
        self.session.game().character()
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        &self.session.game().world
    }

    /// What steps the character. Its tuning has the user's edits in it.
    pub fn controller(&self) -> &Controller {
        &self.session.game().controller
    }

    /// The last attempt's character, if the user has asked for a ghost.
    pub fn ghost(&self) -> Option<&Character> {
        self.session.playback().ghost().map(|ghost| ghost.character())
    }

    /// The loaders' guesses and warnings about the open files, one line each.
    pub fn notes(&self) -> Vec<String> {
        panels::notes(&self.session, &self.view)
    }

    #[doc(hidden)]
    pub fn session(&self) -> &Session {
        &self.session
    }

    #[cfg(target_arch = "wasm32")]
    pub(crate) fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    /// For a playground that has a window or a page to itself.
    pub(crate) fn take_over_devices(&mut self, context: &Context) {
        self.panels.use_system_dialogs();
        self.devices.gamepad.connect(context);
    }

    /// One frame, filling `ui`. It is for the tests and the benchmark, and changes with egui.
    #[doc(hidden)]
    pub fn ui(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        context.add_plugin(SlowClicks::default());
        self.follow_files(&context);
        self.view.follow(&context, &self.session);
        self.with_panels(&context, |panels, scope| panels.show(ui, scope));
        CentralPanel::no_frame().show(ui, |ui| self.show_level(ui));
        self.with_panels(&context, |panels, scope| panels.show_dialogs(&context, scope));
        self.follow_closing(&context);
        if self.is_running() {
            context.request_repaint();
        }
    }

    /// One frame of the level alone, for the example that makes films.
    #[doc(hidden)]
    pub fn film(&mut self, ui: &mut Ui, zoom: f64) {
        self.view.zoom = zoom;
        self.view.follow(ui.ctx(), &self.session);
        self.panels.style.fit(ui, false);
        CentralPanel::no_frame().show(ui, |ui| self.show_level(ui));
    }

    /// Lets the panels read the session, and then does what they ask.
    fn with_panels(&mut self, context: &Context, show: impl FnOnce(&mut Panels, &mut Scope)) {
        let Self { session, view, devices, .. } = self;
        let mut scope = Scope { session, view, devices, actions: Vec::new() };
        show(&mut self.panels, &mut scope);
        for action in scope.actions {
            self.apply(context, action);
        }
    }

    fn apply(&mut self, context: &Context, action: Action) {
        self.session.apply(action);
        self.view.follow(context, &self.session);
        context.request_repaint();
    }

    fn follow_files(&mut self, context: &Context) {
        if !self.session.store().is_disk() {
            return;
        }
        let dropped = context.input(|input| input.raw.dropped_files.clone());
        if !dropped.is_empty() {
            let files = dropped.iter().map(|file| Given::on_disk(file.path())).collect();
            self.apply(context, Action::Give(files));
        }
        // Not every file system tells of changes, but whoever made one comes back to the window.
        let is_back = context.input(|input| input.events.contains(&Event::WindowFocused(true)));
        if self.has_heard_of_a_change(context) || is_back {
            self.apply(context, Action::Refresh);
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn has_heard_of_a_change(&mut self, context: &Context) -> bool {
        let watcher = self.watcher.get_or_insert_with(|| Watcher::new(context));
        watcher.follow(&self.session);
        watcher.is_due(context)
    }

    #[cfg(target_arch = "wasm32")]
    fn has_heard_of_a_change(&mut self, _: &Context) -> bool {
        false
    }

    fn follow_closing(&mut self, context: &Context) {
        let is_asked = context.input(|input| input.viewport().close_requested());
        if is_asked && !self.session.is_closed() {
            self.apply(context, Action::Close);
        }
        if self.session.is_closed() != is_asked {
            let command =
                if is_asked { ViewportCommand::CancelClose } else { ViewportCommand::Close };
            context.send_viewport_cmd(command);
        }
    }

    fn is_running(&self) -> bool {
        !self.session.playback().is_paused() && !self.panels.has_dialog(&self.session)
    }

    fn show_level(&mut self, ui: &mut Ui) {
        let (whole, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let layout = self.panels.touch_layout(whole, &self.session, &self.devices);
        let screen = whole.with_max_y(whole.bottom() - layout.as_ref().map_or(0.0, |it| it.strip));
        let (painter, context) = (ui.painter_at(screen), ui.ctx().clone());
        // Two thumbs on the controls are no pinch.
        if response.hovered() && layout.is_none() {
            let wheel =
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 400.0).exp());
            self.view.zoom = (self.view.zoom * f64::from(wheel)).clamp(0.125, 4.0);
        }
        let before = self.view.canvas(painter.clone(), screen, &self.session);
        self.with_panels(&context, |panels, scope| {
            panels.follow_pointer(&response, &before, scope)
        });

        let game = self.session.game();
        let (controller, middle) =
            (game.controller.clone(), game.controller.body(game.character()).centre());
        let pointer = ui.input(|input| input.pointer.latest_pos()).map(|at| before.world_at(at));
        let pointing = Pointing {
            is_over_level: response.hovered() && !self.panels.takes_clicks(&self.session),
            aim: pointer.map(|at| at - middle),
            taken: &self.view.handles,
            screen: whole,
            layout: layout.as_ref(),
        };
        let controls = &controller.tuning().controls;
        let held = if self.panels.has_keyboard(&context, &self.session) {
            self.devices.let_go(self.session.input_mut())
        } else {
            self.devices.read(&context, controls, self.session.input_mut(), &pointing)
        };
        self.advance(ui.input(|input| input.unstable_dt).into(), held);

        let canvas = self.view.canvas(painter, screen, &self.session);
        self.view.draw(&canvas, &self.session, Some(self.devices.captions(controls)));
        self.with_panels(&context, |panels, scope| panels.show_over_level(ui, &canvas, scope));
        layout.inspect(|layout| panels::thumbs::show(ui, whole, layout, &self.devices.touch));
    }

    fn advance(&mut self, frame_time: f64, held: surefoot::Input) {
        // The first frame after a rest would otherwise make up for all of it.
        let running = self.is_running();
        let was_running = std::mem::replace(&mut self.was_running, running);
        let seconds = if running && was_running { frame_time.min(0.25) } else { 0.0 };
        let mut stepped = 0.0;
        self.session.advance(seconds, held, |game, events| {
            self.view.see(game, events);
            stepped += game.seconds(1);
        });
        let seconds = if running { seconds * self.session.playback().speed() } else { stepped };
        self.view.animate(&self.session, seconds);
    }
}
