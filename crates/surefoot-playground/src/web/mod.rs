//! The playground on a page.

pub mod chooser;
pub mod shelf;
mod widgets;

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;

use eframe::egui::{Context, Event, FullOutput, RawInput, Ui};
use surefoot_files::{Error, Result};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{BeforeUnloadEvent, Document, EventTarget, HtmlCanvasElement, UrlSearchParams};

use crate::job::Job;
use crate::{Playground, built_in_levels};

const CANVAS: &str = "surefoot";

struct Page {
    playground: Playground,
    /// Dropped files that the browser is still reading.
    arriving: Vec<Job<Vec<PathBuf>>>,
    has_unsaved: Rc<Cell<bool>>,
    lost_focus: Rc<Cell<bool>>,
}

impl Page {
    fn new(mut playground: Playground, context: &Context, window: &web_sys::Window) -> Self {
        let query = window.location().search().and_then(|it| UrlSearchParams::new_with_str(&it));
        let parameter = |name| query.as_ref().ok()?.get(name);
        let named = |name: String| built_in_levels().iter().find(|level| level.name == name);
        if let Some(level) = parameter("level").and_then(named) {
            playground.start_over(playground.options.in_built_in(level));
        }
        if parameter("widgets").is_some() {
            context.enable_accesskit();
        }
        playground.take_over_devices(context);

        let (has_unsaved, lost_focus): (Rc<Cell<bool>>, Rc<Cell<bool>>) = Default::default();
        let unsaved = has_unsaved.clone();
        listen(window, "beforeunload", move |event| {
            if unsaved.get() {
                event.prevent_default();
                // Older browsers go by this alone.
                event.unchecked_ref::<BeforeUnloadEvent>().set_return_value("unsaved");
            }
        });
        let (lost, context) = (lost_focus.clone(), context.clone());
        listen(window, "blur", move |_| {
            lost.set(true);
            context.request_repaint();
        });
        Self { playground, arriving: Vec::new(), has_unsaved, lost_focus }
    }

    fn follow_drops(&mut self, context: &Context) {
        let dropped: Vec<_> = context.input(|input| {
            input.raw.dropped_files.iter().filter_map(|file| file.web_file().cloned()).collect()
        });
        if !dropped.is_empty() {
            let (job, finish) = Job::awaited(context);
            spawn_local(async { finish(shelf::receive(dropped).await) });
            self.arriving.push(job);
        }
        self.arriving
            .retain(|job| job.finished().map(|paths| self.playground.open_files(paths)).is_none());
    }
}

impl eframe::App for Page {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.follow_drops(ui.ctx());
        self.playground.ui(ui);
        self.has_unsaved.set(self.playground.has_unsaved());
    }

    /// eframe goes by the page's active element, which stays the same when the user turns to
    /// another window. A key that is let go there would stay down here.
    fn raw_input_hook(&mut self, _: &Context, input: &mut RawInput) {
        input.focused &= document().is_some_and(|it| it.has_focus().unwrap_or(true));
        input.events.extend(self.lost_focus.take().then_some(Event::WindowFocused(false)));
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        if let Some(tree) = output.platform_output.accesskit_update.take() {
            widgets::publish(&tree);
        }
    }
}

/// Shows a playground in the page's `<canvas id="surefoot">`, and returns at once. The canvas
/// then gets the event `surefoot-started`, or `surefoot-failed` if it has no WebGL.
pub fn open(playground: Playground) -> Result<()> {
    let (window, canvas) = web_sys::window().zip(canvas()).ok_or_else(|| {
        Error::new("the page has no canvas for the playground")
            .with_fix(format!("add <canvas id=\"{CANVAS}\"></canvas>"))
    })?;
    spawn_local(async move {
        let create: eframe::AppCreator =
            Box::new(move |it| Ok(Box::new(Page::new(playground, &it.egui_ctx, &window))));
        let runner = eframe::WebRunner::new();
        let started = runner.start(canvas.clone(), Default::default(), create).await;
        let name = if started.is_ok() { "surefoot-started" } else { "surefoot-failed" };
        web_sys::Event::new(name).and_then(|event| canvas.dispatch_event(&event)).ok();
    });
    Ok(())
}

fn document() -> Option<Document> {
    web_sys::window()?.document()
}

fn canvas() -> Option<HtmlCanvasElement> {
    document()?.get_element_by_id(CANVAS)?.dyn_into().ok()
}

/// The listener lives as long as its target.
fn listen(target: &EventTarget, event: &str, hear: impl FnMut(web_sys::Event) + 'static) {
    let listener = Closure::<dyn FnMut(web_sys::Event)>::new(hear).into_js_value();
    target.add_event_listener_with_callback(event, listener.unchecked_ref()).ok();
}

/// Lets the browser get on with the page.
pub async fn sleep(milliseconds: i32) {
    let timer = js_sys::Promise::new(&mut |wake, _| {
        if let Some(window) = web_sys::window() {
            window.set_timeout_with_callback_and_timeout_and_arguments_0(&wake, milliseconds).ok();
        }
    });
    JsFuture::from(timer).await.ok();
}
