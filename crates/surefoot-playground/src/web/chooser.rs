//! The browser's own way to choose files.

use eframe::egui::Context;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlInputElement;

use super::{document, listen, shelf};
use crate::job::Job;
use crate::picker::{Answer, Question};

const CHOOSER: &str = "surefoot-chooser";

pub fn ask(context: &Context, question: &Question) -> Job<Answer> {
    let (job, finish) = Job::awaited(context);
    if let Some(name) = &question.save_as {
        finish(Answer::Chosen(vec![name.into()]));
    } else if let Some(input) = new_input() {
        let (mut finish, chosen) = (Some(finish), input.clone());
        listen(&input, "change", move |_| {
            let Some((finish, list)) = finish.take().zip(chosen.files()) else { return };
            let files = (0..list.length()).filter_map(|index| list.get(index)).collect();
            spawn_local(async { finish(Answer::Chosen(shelf::receive(files).await)) });
        });
        input.click();
    }
    job
}

/// It takes files of any type, since their neighbours have to be chosen with them. Safari only
/// reports on an input that is in the document.
fn new_input() -> Option<HtmlInputElement> {
    let document = document()?;
    if let Some(earlier) = document.get_element_by_id(CHOOSER) {
        earlier.remove();
    }
    let input: HtmlInputElement = document.create_element("input").ok()?.dyn_into().ok()?;
    input.set_id(CHOOSER);
    input.set_type("file");
    input.set_multiple(true);
    input.set_hidden(true);
    document.body()?.append_child(&input).ok()?;
    Some(input)
}
