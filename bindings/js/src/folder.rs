//! Files that arrive later than they are asked for.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use surefoot_game::Error;
use surefoot_game::files::{Files, Memory};
use wasm_bindgen::prelude::*;

use crate::error::Result;

/// The core's readers cannot wait for a download. So this notes what they ask for and it lacks;
/// JavaScript fetches that, and tries again.
#[wasm_bindgen]
#[derive(Default)]
pub struct Folder {
    memory: Memory,
    /// Whether there is nothing more to fetch, so that what is not here is missing.
    is_closed: bool,
    asked_for: RefCell<BTreeSet<PathBuf>>,
    wanted: RefCell<Vec<PathBuf>>,
    listings: RefCell<BTreeMap<PathBuf, Vec<String>>>,
    wanted_listings: RefCell<Vec<PathBuf>>,
}

#[wasm_bindgen]
impl Folder {
    #[wasm_bindgen(constructor)]
    pub fn new(is_closed: bool) -> Self {
        Self { is_closed, ..Self::default() }
    }

    pub fn insert(&mut self, path: &str, content: Vec<u8>) {
        self.memory.insert(path, content);
    }

    pub fn insert_listing(&mut self, folder: &str, names: Vec<String>) {
        self.listings.get_mut().insert(folder.into(), names);
    }

    /// The files to fetch. Each is named only once.
    pub fn take_wanted(&mut self) -> Vec<String> {
        self.wanted.take().iter().map(|path| path.to_string_lossy().into()).collect()
    }

    /// The same for the folders to list.
    pub fn take_wanted_listings(&mut self) -> Vec<String> {
        self.wanted_listings.take().iter().map(|path| path.to_string_lossy().into()).collect()
    }
}

impl Folder {
    /// Fails if the reading that has just ended went without something that may yet come.
    pub fn check_complete(&self) -> Result<()> {
        let is_complete =
            self.wanted.borrow().is_empty() && self.wanted_listings.borrow().is_empty();
        if is_complete { Ok(()) } else { Err(Error::new("more files are needed").into()) }
    }

    fn want(&self, path: &Path) {
        let mut wanted = self.wanted.borrow_mut();
        // A reader that misses a file looks elsewhere for its name. Wait to see if that is needed.
        let is_second_guess = wanted.iter().any(|it| it.file_name() == path.file_name());
        if !self.is_closed && !is_second_guess && self.asked_for.borrow_mut().insert(path.into()) {
            wanted.push(path.into());
        }
    }
}

impl Files for Folder {
    fn find(&self, path: &Path) -> Option<PathBuf> {
        let found = self.memory.find(path);
        if found.is_none() {
            self.want(path);
        }
        found
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.memory.read(path).inspect_err(|_| self.want(path))
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let mut listings = self.listings.borrow_mut();
        if !self.is_closed && !listings.contains_key(folder) {
            listings.insert(folder.into(), Vec::new());
            self.wanted_listings.borrow_mut().push(folder.into());
        }
        let listed = listings.get(folder).into_iter().flatten().cloned();
        listed.chain(self.memory.list(folder)).collect::<BTreeSet<_>>().into_iter().collect()
    }
}
