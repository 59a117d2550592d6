//! The playground on a page.

mod arrivals;
mod browser;
mod download;
mod keeping;
mod widgets;

use std::cell::Cell;
use std::rc::Rc;

use eframe::egui::{Align2, Area, Context, Event, Frame, FullOutput, Id, Order, RawInput, Ui};
use surefoot_files::{Error, Result};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{BeforeUnloadEvent, HtmlCanvasElement, Url, Window};

use crate::Playground;
use crate::session::{Action, Link, Request};
use arrivals::Arrivals;
use browser::{document, listen};
use keeping::Keeper;

const CANVAS: &str = "surefoot";

struct Page {
    playground: Playground,
    arrivals: Arrivals,
    keeper: Option<Keeper>,
    has_unsaved: Rc<Cell<bool>>,
    lost_focus: Rc<Cell<bool>>,
    has_new_address: Rc<Cell<bool>>,
}

impl Page {
    fn new(
        mut playground: Playground,
        keeper: Option<Keeper>,
        context: &Context,
        window: &Window,
    ) -> Self {
        if let Some(address) = address() {
            if address.search_params().has("widgets") {
                context.enable_accesskit();
            }
            playground.panels.offer_links_to(address.origin() + &address.pathname());
        }
        playground.take_over_devices(context);
        let coarse = window.match_media("(pointer: coarse)").ok().flatten();
        playground.devices.touch.is_in_use = coarse.is_some_and(|query| query.matches());

        let has_unsaved = Rc::new(Cell::new(false));
        let unsaved = has_unsaved.clone();
        listen(window, "beforeunload", move |event| {
            if unsaved.get() {
                event.prevent_default();
                // Older browsers go by this alone.
                event.unchecked_ref::<BeforeUnloadEvent>().set_return_value("unsaved");
            }
        });
        let flag_on = |event, at_first| {
            let (flag, context) = (Rc::new(Cell::new(at_first)), context.clone());
            let raised = flag.clone();
            listen(window, event, move |_| {
                raised.set(true);
                context.request_repaint();
            });
            flag
        };
        let (lost_focus, has_new_address) = (flag_on("blur", false), flag_on("hashchange", true));
        let arrivals = Arrivals::new(context, window);
        Self { playground, arrivals, keeper, has_unsaved, lost_focus, has_new_address }
    }

    /// Opens what the address carries, and takes that out of it, so that a reload does not.
    fn follow_link(&mut self) -> Option<()> {
        let address = address()?;
        let link = Link::parse(&address.search(), &address.hash())?;
        self.playground.session_mut().apply(Action::Open(Request::Link(link)));
        address.search_params().delete("level");
        address.set_hash("");
        let history = web_sys::window()?.history().ok()?;
        history.replace_state_with_url(&JsValue::NULL, "", Some(&address.href())).ok()
    }
}

impl eframe::App for Page {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if self.has_new_address.take() {
            self.follow_link();
        }
        if let Some(files) = self.arrivals.take() {
            self.playground.session_mut().apply(Action::Give(files));
        }
        self.playground.ui(ui);
        if let Some(progress) = self.arrivals.progress() {
            let area = Area::new(Id::unique("arriving")).anchor(Align2::CENTER_CENTER, [0.0, 0.0]);
            area.order(Order::Foreground).show(ui.ctx(), |ui| {
                Frame::popup(ui.style()).show(ui, |ui| ui.heading(progress));
            });
        }
        self.playground.panels.take_pick().into_iter().for_each(|pick| self.arrivals.ask(pick));
        let session = self.playground.session_mut();
        for (path, content) in session.take_downloads() {
            if download::start(&path, &content).is_none() {
                session.apply(Action::Complain("the browser refused the download".to_owned()));
            }
        }
        self.keeper.iter_mut().for_each(|keeper| keeper.follow(ui.ctx(), session));
        self.has_unsaved.set(!session.documents().edited().is_empty());
    }

    /// eframe goes by the page's active element, which stays the same when the user turns to
    /// another window. A key that is let go there would stay down here.
    fn raw_input_hook(&mut self, _: &Context, input: &mut RawInput) {
        input.focused &= document().is_some_and(|it| it.has_focus().unwrap_or(true));
        input.events.extend(self.lost_focus.take().then_some(Event::WindowFocused(false)));
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        if let Some((canvas, tree)) = canvas().zip(output.platform_output.accesskit_update.take()) {
            widgets::publish(&canvas, &tree);
        }
    }
}

/// Shows a playground in the page's `<canvas id="surefoot">`, and returns at once. The canvas
/// then gets the event `surefoot-started`, or `surefoot-failed` if it has no WebGL.
pub fn open(mut playground: Playground) -> Result<()> {
    let (window, canvas) = web_sys::window().zip(canvas()).ok_or_else(|| {
        Error::new("the page has no canvas for the playground")
            .with_fix(format!("add <canvas id=\"{CANVAS}\"></canvas>"))
    })?;
    spawn_local(async move {
        let keeper = Keeper::restore(&window, playground.session_mut()).await;
        let create: eframe::AppCreator =
            Box::new(move |it| Ok(Box::new(Page::new(playground, keeper, &it.egui_ctx, &window))));
        let runner = eframe::WebRunner::new();
        let started = runner.start(canvas.clone(), Default::default(), create).await;
        let name = if started.is_ok() { "surefoot-started" } else { "surefoot-failed" };
        web_sys::Event::new(name).and_then(|event| canvas.dispatch_event(&event)).ok();
    });
    Ok(())
}

fn address() -> Option<Url> {
    Url::new(&web_sys::window()?.location().href().ok()?).ok()
}

fn canvas() -> Option<HtmlCanvasElement> {
    document()?.get_element_by_id(CANVAS)?.dyn_into().ok()
}
