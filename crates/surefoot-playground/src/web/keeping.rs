//! Keeps the work in the browser's database between visits.

use std::cell::Cell;
use std::rc::Rc;

use eframe::egui::Context;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, IdbDatabase, IdbRequest, IdbTransactionMode, Window};

use super::browser::{called_back, listen};
use crate::session::{Action, Session, Store};

const NAME: &str = "surefoot";
/// The seconds from a change to its keeping, so that a drag is not kept in every frame.
const DELAY: f64 = 0.3;

/// One record holds the files and the state, so that those of two tabs never mix.
pub struct Keeper {
    database: IdbDatabase,
    /// Pages in other folders of one host each have their own.
    key: JsValue,
    /// The files as they were last kept, and the shelf's version then.
    files: (Array, u64),
    state: String,
    actions_seen: u64,
    due: Option<f64>,
    has_failed: Rc<Cell<bool>>,
}

async fn result_of(request: &IdbRequest) -> Option<JsValue> {
    called_back(|done, failed| {
        request.set_onsuccess(Some(done));
        request.set_onerror(Some(failed));
    })
    .await?;
    request.result().ok()
}

impl Keeper {
    /// Gives `None` if the browser keeps nothing for this page.
    pub async fn restore(window: &Window, session: &mut Session) -> Option<Self> {
        let request = window.indexed_db().ok()??.open_with_u32(NAME, 1).ok()?;
        let upgrading = request.clone();
        listen(&request, "upgradeneeded", move |_| {
            let database = upgrading.result().map(IdbDatabase::unchecked_from_js);
            database.and_then(|it| it.create_object_store(NAME)).ok();
        });
        let database: IdbDatabase = result_of(&request).await?.unchecked_into();
        let key = JsValue::from(window.location().pathname().ok()?.trim_end_matches("index.html"));
        let store = database.transaction_with_str(NAME).ok()?.object_store(NAME).ok()?;
        if let Ok(record) = result_of(&store.get(&key).ok()?).await?.dyn_into::<Array>() {
            let pairs =
                Vec::from_iter(Array::from(&record.get(1)).iter().map(|it| Array::from(&it)));
            let read =
                |pair: &Array| Some(JsFuture::from(pair.get(1).dyn_ref::<Blob>()?.array_buffer()));
            let mut files = Vec::new();
            for (pair, reading) in pairs.iter().zip(Vec::from_iter(pairs.iter().map(read))) {
                let bytes = Uint8Array::new(&reading?.await.ok()?).to_vec();
                files.push((pair.get(0).as_string()?.into(), bytes));
            }
            session.restore(files, &record.get(0).as_string()?);
        }
        let (files, state) = ((Array::new(), u64::MAX), session.kept_state());
        let (actions_seen, has_failed) = (session.actions_done(), Rc::default());
        Some(Self { database, key, files, state, actions_seen, due: None, has_failed })
    }

    pub fn follow(&mut self, context: &Context, session: &mut Session) {
        if self.has_failed.take() {
            let words = "the browser has no room to keep this work for the next visit, so save it";
            session.apply(Action::Complain(words.to_owned()));
        }
        let now = context.input(|input| input.time);
        if std::mem::replace(&mut self.actions_seen, session.actions_done()) != self.actions_seen {
            self.due.get_or_insert(now + DELAY);
        }
        self.due.inspect(|due| context.request_repaint_after_secs((due - now).max(0.0) as f32));
        if self.due.take_if(|due| *due <= now).is_some() && self.keep(session).is_none() {
            self.has_failed.set(true);
        }
    }

    fn keep(&mut self, session: &Session) -> Option<()> {
        let (Store::Shelf(shelf), state) = (session.store(), session.kept_state()) else {
            return Some(());
        };
        if shelf.changes() != self.files.1 {
            // The database takes a blob that it already has without copying it.
            let pair = |(path, bytes): (&std::path::Path, &std::sync::Arc<[u8]>)| {
                let blob =
                    Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(&**bytes)));
                Some(Array::of2(&path.to_str()?.into(), &blob.ok()?.into()))
            };
            self.files = (shelf.files().map(pair).collect::<Option<_>>()?, shelf.changes());
        } else if state == self.state {
            return Some(());
        }
        let mode = IdbTransactionMode::Readwrite;
        let transaction = self.database.transaction_with_str_and_mode(NAME, mode).ok()?;
        let record = Array::of2(&state.as_str().into(), &self.files.0);
        transaction.object_store(NAME).ok()?.put_with_key(&record, &self.key).ok()?;
        let has_failed = self.has_failed.clone();
        spawn_local(async move {
            let ended = called_back(|done, failed| {
                transaction.set_oncomplete(Some(done));
                transaction.set_onabort(Some(failed));
            });
            has_failed.set(ended.await.is_none());
        });
        self.state = state;
        Some(())
    }
}
