//! What the parts of the page share.

use js_sys::{Function, Promise};
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Document, Event, EventTarget};

pub fn document() -> Option<Document> {
    web_sys::window()?.document()
}

/// The listener lives as long as its target, and hears before those of the target's children.
pub fn listen(target: &EventTarget, event: &str, hear: impl FnMut(Event) + 'static) {
    let listener = Closure::<dyn FnMut(Event)>::new(hear).into_js_value();
    target.add_event_listener_with_callback_and_bool(event, listener.unchecked_ref(), true).ok();
}

/// Waits for a call that takes one function for success and one for failure.
pub async fn called_back(mut call: impl FnMut(&Function, &Function)) -> Option<JsValue> {
    JsFuture::from(Promise::new(&mut |done, failed| call(&done, &failed))).await.ok()
}
