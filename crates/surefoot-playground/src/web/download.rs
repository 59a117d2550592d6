//! Hands a saved file to the browser.

use std::path::Path;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url};

use super::browser::document;
use crate::background::sleep;
use crate::session::name_of;

pub fn start(path: &Path, content: &[u8]) -> Option<()> {
    let parts = Array::of1(&Uint8Array::from(content));
    // With no type, some browsers take it for text and add ".txt" to the name.
    let options = BlobPropertyBag::new();
    options.set_type("application/octet-stream");
    let blob = Blob::new_with_u8_array_sequence_and_options(&parts, &options).ok()?;
    let address = Url::create_object_url_with_blob(&blob).ok()?;
    let link: HtmlAnchorElement = document()?.create_element("a").ok()?.dyn_into().ok()?;
    link.set_href(&address);
    link.set_download(&name_of(path));
    link.click();
    spawn_local(async move {
        // Nothing tells when the browser has taken its copy.
        sleep(60_000).await;
        Url::revoke_object_url(&address).ok();
    });
    Some(())
}
