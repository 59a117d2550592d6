//! Files and folders that are dropped on the page or chosen, while the browser reads them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;

use eframe::egui::Context;
use js_sys::{Array, Reflect, Uint8Array};
use surefoot_files::limits;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    DragEvent, File, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry,
    HtmlInputElement, Window,
};

use super::browser::{called_back, document, listen};
use crate::panels::Pick;
use crate::session::Given;

const CHOOSER: &str = "surefoot-chooser";

#[derive(Default)]
struct State {
    /// Each batch is given at once, so that no frame sees a new level with its old tileset.
    batches: VecDeque<Vec<Given>>,
    progress: Option<String>,
}

#[derive(Clone)]
pub struct Arrivals {
    state: Rc<RefCell<State>>,
    context: Context,
}

impl Arrivals {
    pub fn new(context: &Context, window: &Window) -> Self {
        let arrivals = Self { state: Rc::default(), context: context.clone() };
        let own = arrivals.clone();
        listen(window, "drop", move |event| {
            let Some(items) = event.unchecked_ref::<DragEvent>().data_transfer() else { return };
            let (items, mut files, mut folders) = (items.items(), Vec::new(), Vec::new());
            // They can only be asked for while the event lasts.
            for item in (0..items.length()).filter_map(|index| items.get(index)) {
                match item.webkit_get_as_entry().ok().flatten().filter(|it| it.is_directory()) {
                    Some(folder) => folders.push(folder),
                    None => files.extend(item.get_as_file().ok().flatten().map(with_its_path)),
                }
            }
            spawn_local(own.clone().receive(files, folders));
        });
        arrivals
    }

    /// Opens the browser's chooser. Safari only reports on an input that is in the document.
    pub fn ask(&self, pick: Pick) {
        let (Some(input), own) = (new_input(pick), self.clone()) else { return };
        let chosen = input.clone();
        listen(&input, "change", move |_| {
            let Some(list) = chosen.files() else { return };
            let files = (0..list.length()).filter_map(|index| list.get(index)).map(with_its_path);
            let files = files.filter(|(path, _)| pick == Pick::Files || !Given::is_hidden(path));
            spawn_local(own.clone().receive(files.collect(), Vec::new()));
        });
        input.click();
    }

    pub fn take(&self) -> Option<Vec<Given>> {
        let mut state = self.state.borrow_mut();
        let batch = state.batches.pop_front()?;
        state.progress = None;
        self.context.request_repaint();
        Some(batch)
    }

    pub fn progress(&self) -> Option<String> {
        self.state.borrow().progress.clone()
    }

    fn report(&self, progress: String) {
        self.state.borrow_mut().progress = Some(progress);
        self.context.request_repaint();
    }

    async fn receive(self, mut files: Vec<(PathBuf, File)>, mut entries: Vec<FileSystemEntry>) {
        let mut batch = Vec::new();
        while let Some(entry) = entries.pop().filter(|_| files.len() <= Given::MOST) {
            self.report(format!("Looking through the folder: {} files", files.len()));
            let path = PathBuf::from(entry.full_path().trim_start_matches('/'));
            if Given::is_hidden(entry.name().as_ref()) {
                continue;
            } else if entry.is_directory() {
                entries.extend(entries_in(entry.unchecked_ref()).await);
                continue;
            }
            let entry: &FileSystemFileEntry = entry.unchecked_ref();
            match called_back(|done, failed| entry.file_with_callback_and_callback(done, failed))
                .await
            {
                Some(file) => files.push((path, file.unchecked_into())),
                None => batch.push(Given::unreadable(path, NOT_HANDED_OVER)),
            }
        }
        if files.len() > Given::MOST {
            let folder = files[0].0.iter().next().unwrap_or_default();
            batch = vec![Given::unreadable(folder, Given::too_many())];
            files.clear();
        }
        // All are asked for at once. One after another, each would wait for a frame.
        let (count, mut left) = (files.len(), limits::TOTAL_BYTES.most as u64);
        let start = |(path, file): (PathBuf, File)| {
            let room = Given::make_room(file.size() as u64, &mut left);
            (path, room.map(|()| JsFuture::from(file.array_buffer())))
        };
        for (path, reading) in files.into_iter().map(start).collect::<Vec<_>>() {
            self.report(format!("Reading file {} of {count}", count.min(batch.len() + 1)));
            batch.push(match reading {
                Err(why) => Given::unreadable(path, why),
                Ok(reading) => match reading.await {
                    Ok(bytes) => Given::with_bytes(path, Uint8Array::new(&bytes).to_vec()),
                    Err(_) => Given::unreadable(path, NOT_HANDED_OVER),
                },
            });
        }
        if !batch.is_empty() {
            self.state.borrow_mut().batches.push_back(batch);
        } else {
            self.state.borrow_mut().progress = None;
        }
        self.context.request_repaint();
    }
}

const NOT_HANDED_OVER: &str = "the browser did not hand it over";

/// Only a file from a chosen folder has more than a name.
fn with_its_path(file: File) -> (PathBuf, File) {
    let path = Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|it| it.as_string());
    (path.filter(|it| !it.is_empty()).unwrap_or_else(|| file.name()).into(), file)
}

/// A browser gives them a hundred at a time.
async fn entries_in(folder: &FileSystemDirectoryEntry) -> Vec<FileSystemEntry> {
    let (reader, mut entries) = (folder.create_reader(), Vec::new());
    loop {
        let more = called_back(|done, failed| {
            if let Err(cause) = reader.read_entries_with_callback_and_callback(done, failed) {
                failed.call1(&cause, &cause).ok();
            }
        });
        match more.await.map(|it| Array::from(&it)).filter(|it| it.length() > 0) {
            Some(more) => entries.extend(more.iter().map(JsCast::unchecked_into)),
            None => return entries,
        }
    }
}

/// It takes files of any type, since their neighbours have to be chosen with them.
fn new_input(pick: Pick) -> Option<HtmlInputElement> {
    let document = document()?;
    if let Some(earlier) = document.get_element_by_id(CHOOSER) {
        earlier.remove();
    }
    let input: HtmlInputElement = document.create_element("input").ok()?.dyn_into().ok()?;
    input.set_id(CHOOSER);
    input.set_type("file");
    input.set_multiple(true);
    input.set_webkitdirectory(pick == Pick::Folder);
    input.set_hidden(true);
    document.body()?.append_child(&input).ok()?;
    Some(input)
}
