//! What is open: one document of each kind.

mod document;
mod edits;
mod history;
mod level;
mod sprite;
mod tuning;

use std::path::Path;
use std::sync::Arc;

pub use document::{AnyDocument, Document, Kind};
pub use edits::{Edit, RowEdit};
pub use history::Travel;
pub use level::{Hint, LevelChoice, OpenLevel};
pub use sprite::{Animation, Sheet};
use surefoot::Controller;
use surefoot_files::level::MappingFile;
use surefoot_files::recording::RecordingFile;
use surefoot_files::rows::Rows;
use surefoot_files::tuning::{self as tunings, Format};
use surefoot_files::{Files, Memory, Result};
pub use tuning::OpenTuning;

use super::files::{Sources, Store, extension_of, name_of};

/// The outcome of a reading, and what it depended on.
pub type Reading<T> = (Result<T>, Sources);

/// What becomes of the tuning when another level is opened.
#[derive(Clone, Copy, PartialEq)]
pub enum TuningChoice {
    Keep,
    /// It is kept if it has a file or edits, or was asked for.
    KeepIfOwn,
    /// The level's preset takes its place, with the same controls.
    OfLevel,
}

/// A copy is cheap, so opening is tried on one, and `lost` then says what to ask about.
#[derive(Clone)]
pub struct Documents {
    pub mapping: Document<MappingFile>,
    pub(crate) level: Document<Arc<OpenLevel>>,
    pub tuning: Document<OpenTuning>,
    pub(crate) sprite: Document<Option<Arc<Sheet>>>,
    pub rows: Document<Rows>,
    /// The sprite and the rows together.
    pub(crate) animation: Option<Arc<Animation>>,
    /// How the tuning is read again.
    pub(crate) tuning_options: tunings::Options,
    pub(crate) sprite_scale: Option<f64>,
    /// Counts the levels that have been opened, but not their readings again.
    pub(crate) levels_opened: u64,
    /// The kinds whose edits have been thrown away.
    pub(crate) lost: Vec<Kind>,
    /// The mapping with which the level was last read, or tried.
    mapping_in_use: MappingFile,
}

type Opened<T> = std::result::Result<T, (surefoot_files::Error, Sources)>;

fn opened<T: document::Content>(path: Option<&Path>, reading: Reading<T>) -> Opened<Document<T>> {
    match reading {
        (Ok(value), sources) => Ok(Document::new(value, path, sources)),
        (Err(error), sources) => Err((error, sources)),
    }
}

/// The only way in which a document gives way to another.
fn replace<T: document::Content>(
    (kind, lost): (Kind, &mut Vec<Kind>),
    old: &mut Document<T>,
    new: Document<T>,
) {
    lost.extend(old.is_edited().then_some(kind));
    *old = new;
}

fn read_mapping(store: &Store, choice: &LevelChoice) -> Opened<Document<MappingFile>> {
    let path = choice.file.as_ref().map(MappingFile::path_for);
    let read = |files: &dyn Files| {
        path.as_ref().map_or(Ok(MappingFile::default()), |path| level::read_mapping(files, path))
    };
    opened(path.as_deref(), Sources::of(store, read))
}

fn read_level(
    store: &Store,
    choice: &LevelChoice,
    mapping: &MappingFile,
) -> Reading<Arc<OpenLevel>> {
    Sources::of(store, |files| OpenLevel::read(files, choice, mapping))
}

fn read_tuning(
    store: &Store,
    options: &tunings::Options,
    level: &OpenLevel,
    tick_rate: u32,
) -> Opened<Document<OpenTuning>> {
    let read = |files: &dyn Files| OpenTuning::read(files, options, &level.level, tick_rate);
    let mut tuning = opened(options.file.as_deref(), Sources::of(store, read))?;
    tuning.standing_mut().is_foreign = tuning.value().loaded.format == Format::FlatRedBall;
    Ok(tuning)
}

impl Documents {
    pub(crate) fn new(
        store: &Store,
        choice: &LevelChoice,
        tuning_options: tunings::Options,
        tick_rate: u32,
    ) -> Opened<Self> {
        let mapping = read_mapping(store, choice)?;
        let level = opened(choice.file.as_deref(), read_level(store, choice, mapping.value()))?;
        Ok(Self {
            tuning: read_tuning(store, &tuning_options, level.value(), tick_rate)?,
            sprite: Document::new(None, None, Sources::default()),
            rows: Document::new(Rows::default(), None, Sources::default()),
            animation: None,
            sprite_scale: None,
            levels_opened: 0,
            lost: Vec::new(),
            mapping_in_use: mapping.value().clone(),
            mapping,
            level,
            tuning_options,
        })
    }

    pub fn get(&self, kind: Kind) -> &dyn AnyDocument {
        match kind {
            Kind::Mapping => &self.mapping,
            Kind::Level => &self.level,
            Kind::Tuning => &self.tuning,
            Kind::Sprite => &self.sprite,
            Kind::Rows => &self.rows,
        }
    }

    pub(crate) fn get_mut(&mut self, kind: Kind) -> &mut dyn AnyDocument {
        match kind {
            Kind::Mapping => &mut self.mapping,
            Kind::Level => &mut self.level,
            Kind::Tuning => &mut self.tuning,
            Kind::Sprite => &mut self.sprite,
            Kind::Rows => &mut self.rows,
        }
    }

    pub fn edited(&self) -> Vec<Kind> {
        Kind::ALL.into_iter().filter(|&kind| self.get(kind).is_edited()).collect()
    }

    pub(crate) fn controller(&self) -> &Arc<Controller> {
        &self.tuning.value().controller
    }

    /// The name of the tuning's file, or else of its preset.
    pub(crate) fn tuning_name(&self) -> String {
        self.tuning.path().map_or(self.tuning.value().loaded.preset.into(), name_of)
    }

    /// Whether neither the user nor the level has chosen it.
    pub(crate) fn is_tuning_the_default(&self) -> bool {
        let is_named = self.level.value().level.preset().is_some_and(|it| !it.trim().is_empty());
        let tuning = self.tuning.value();
        !is_named
            && self.tuning_options == tunings::Options::default()
            && tuning.loaded.preset == tunings::DEFAULT_PRESET
            && tuning.tuning() == &*tuning.preset
    }

    /// Like each `open_…`, it changes nothing if it fails.
    pub(crate) fn open_level(
        &mut self,
        store: &Store,
        choice: &LevelChoice,
        tuning: TuningChoice,
    ) -> Opened<()> {
        let is_same_file = |(old, new): (&Path, &Path)| store.is_same(old, new);
        let stays = self.level.path().zip(choice.file.as_deref()).is_some_and(is_same_file);
        let mapping = (!stays).then(|| read_mapping(store, choice)).transpose()?;
        let reading = read_level(store, choice, mapping.as_ref().unwrap_or(&self.mapping).value());
        let level = opened(choice.file.as_deref(), reading)?;
        let (old, mut options) = (&self.tuning, tunings::Options::default());
        let has_edits = old.value().differs_beyond_controls(old.saved());
        let is_own = has_edits || self.tuning_options != options;
        if tuning == TuningChoice::OfLevel || tuning == TuningChoice::KeepIfOwn && !is_own {
            options.scale = self.tuning_options.scale.filter(|_| tuning != TuningChoice::OfLevel);
            let rate = self.controller().tick_rate();
            let mut new = read_tuning(store, &options, level.value(), rate)
                .map_err(|(error, _)| (error, level.standing().sources.clone()))?;
            let edited = new.value().with_controls_of(old.value());
            new.convert(|it| it.with_controls_of(old.saved()));
            new.edit(None, edited);
            self.lost.extend(has_edits.then_some(Kind::Tuning));
            (self.tuning, self.tuning_options) = (new, options);
        } else if self.tuning_options.file.is_none() {
            self.tuning_options.preset = Some(old.value().loaded.preset.to_owned());
        }
        if let Some(mapping) = mapping {
            replace((Kind::Mapping, &mut self.lost), &mut self.mapping, mapping);
        }
        self.mapping_in_use = self.mapping.value().clone();
        (self.level, self.levels_opened) = (level, self.levels_opened + 1);
        Ok(())
    }

    /// Opens a recording's level and takes its tuning.
    pub(crate) fn open_recorded(
        &mut self,
        store: &Store,
        choice: &LevelChoice,
        file: &RecordingFile,
    ) -> Opened<()> {
        let mut draft = self.clone();
        draft.open_level(store, choice, TuningChoice::Keep)?;
        let (recording, level) = (&file.recording, &draft.level.value().level);
        let tuning = OpenTuning::of_recording(recording.tuning(), level, recording.tick_rate());
        let tuning = opened(None, (tuning, Sources::default()))?;
        replace((Kind::Tuning, &mut draft.lost), &mut draft.tuning, tuning);
        draft.tuning_options = tunings::Options::default();
        *self = draft;
        Ok(())
    }

    /// Opens the level's own mapping file afresh.
    pub(crate) fn open_mapping(&mut self, store: &Store) -> Opened<()> {
        let mapping = read_mapping(store, &self.level.value().choice)?;
        replace((Kind::Mapping, &mut self.lost), &mut self.mapping, mapping);
        Ok(())
    }

    pub(crate) fn open_tuning(&mut self, store: &Store, path: &Path) -> Opened<()> {
        let mut options = tunings::Options::default().with_file(path);
        options.scale = self.tuning_options.scale;
        let rate = self.controller().tick_rate();
        let tuning = read_tuning(store, &options, self.level.value(), rate)?;
        replace((Kind::Tuning, &mut self.lost), &mut self.tuning, tuning);
        self.tuning_options = options;
        Ok(())
    }

    /// Opens a tuning that has no file.
    pub(crate) fn open_tuning_text(&mut self, text: &str) -> Opened<()> {
        let tuning = opened(None, (self.tuning_from(text), Sources::default()))?;
        self.tuning_options = tunings::Options::default().with_preset(tuning.value().loaded.preset);
        replace((Kind::Tuning, &mut self.lost), &mut self.tuning, tuning);
        Ok(())
    }

    pub(crate) fn tuning_from(&self, text: &str) -> Result<OpenTuning> {
        const NAME: &str = "the tuning";
        let (files, options) = (Memory::new().with(NAME, text), tunings::Options::default());
        let (level, rate) = (&self.level.value().level, self.controller().tick_rate());
        OpenTuning::read(&files, &options.with_file(NAME), level, rate)
    }

    /// Rows belong to their sprite, so only those that came before any sprite stay.
    pub(crate) fn open_sprite(&mut self, store: &Store, path: &Path) -> Opened<()> {
        let sprite = opened(Some(path), self.read_sprite(store, path))?;
        if self.sprite.value().is_some() || self.rows.path().is_none() {
            let rows = self.rows_from_names(sprite.value()).map_err(|error| error.in_file(path));
            let rows = rows.map_err(|error| (error, sprite.standing().sources.clone()))?;
            let rows = Document::new(rows, None, Sources::default());
            replace((Kind::Rows, &mut self.lost), &mut self.rows, rows);
        }
        self.sprite = sprite;
        Ok(())
    }

    pub(crate) fn open_rows(&mut self, store: &Store, path: &Path) -> Opened<()> {
        let mut rows = opened(Some(path), Sources::of(store, |files| Rows::load(files, path)))?;
        rows.standing_mut().is_foreign = extension_of(path) == "json";
        replace((Kind::Rows, &mut self.lost), &mut self.rows, rows);
        Ok(())
    }

    fn read_sprite(&self, store: &Store, path: &Path) -> Reading<Option<Arc<Sheet>>> {
        Sources::of(store, |files| Sheet::read(files, path, self.sprite_scale).map(Some))
    }

    fn rows_from_names(&self, sheet: &Option<Arc<Sheet>>) -> Result<Rows> {
        sheet.as_ref().map_or(Ok(Rows::default()), |it| it.rows_from_names(self.controller()))
    }

    /// Reads again each document whose files have changed, and [settles](Self::settle).
    pub(crate) fn reload_changed(&mut self, store: &Store) {
        for kind in Kind::ALL {
            let standing = self.get(kind).standing();
            let path = standing.path.clone().filter(|_| standing.sources.have_changed(store));
            let Some(path) = path else { continue };
            match kind {
                Kind::Mapping => {
                    self.mapping.reload(Sources::of(store, |it| level::read_mapping(it, &path)));
                }
                Kind::Level => self.reload_level(store, &self.level.value().choice.clone()),
                Kind::Tuning => {
                    self.fit_tuning();
                    let (level, rate) = (&self.level.value().level, self.controller().tick_rate());
                    let options = &self.tuning_options;
                    let reading =
                        Sources::of(store, |it| OpenTuning::read(it, options, level, rate));
                    self.tuning.reload(reading);
                }
                Kind::Sprite => {
                    self.sprite.reload(self.read_sprite(store, &path));
                    if self.rows.path().is_none() {
                        let rows = self.rows_from_names(self.sprite.value());
                        self.rows.reload((rows, Sources::default()));
                    }
                }
                Kind::Rows => self.rows.reload(Sources::of(store, |it| Rows::load(it, &path))),
            }
        }
        self.settle(store);
    }

    fn reload_level(&mut self, store: &Store, choice: &LevelChoice) {
        self.mapping_in_use = self.mapping.value().clone();
        self.level.reload(read_level(store, choice, &self.mapping_in_use));
    }

    fn fit_tuning(&mut self) {
        let level = &self.level.value().level;
        if !self.tuning.value().suits(level) {
            self.tuning.convert(|it| it.scaled_to(level).unwrap_or_else(|_| it.clone()));
        }
    }

    /// Brings each document into line with those that it depends on.
    pub(crate) fn settle(&mut self, store: &Store) {
        if self.mapping_in_use != *self.mapping.value() {
            self.reload_level(store, &self.level.value().choice.clone());
        }
        self.fit_tuning();
        let (sheet, rows) = (self.sprite.value().as_ref(), self.rows.value());
        let kept = self.animation.take().filter(|it| sheet.is_some_and(|own| it.is_of(own, rows)));
        let made = || Animation::new(sheet?, rows, self.controller()).ok().map(Arc::new);
        self.animation = kept.or_else(made);
    }

    /// What was guessed and what was odd in the files, a line each.
    pub fn notes(&self) -> Vec<String> {
        let (level, tuning) = (self.level.value(), self.tuning.value());
        let mut notes = [&level.notes[..], &tuning.loaded.warnings].concat();
        if let Some(sheet) = self.sprite.value() {
            notes.extend(sheet.clips.warnings.iter().chain(self.rows.value().warnings()).cloned());
            notes.extend(sheet.scale_note(self.controller()));
        }
        let own_sets = tuning.tuning().sets.iter().filter(|set| !tuning.preset.sets.contains(set));
        for set in own_sets {
            let unmet = set.surfaces.iter().filter(|tag| !level.tags.contains(&tag.to_lowercase()));
            notes.extend(unmet.map(|tag| {
                format!("the set {:?} is for the tag {tag:?}, which nothing here has", set.name)
            }));
        }
        notes
    }
}
