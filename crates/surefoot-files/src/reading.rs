//! What the readers of one level share: the files, the running counts, the images and the warnings.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::error::{listed, quoted};
use crate::files::{beside, normalised};
use crate::level::{Color, Doubt, Image, Options};
use crate::limits::{self, Tally};
use crate::{Error, ErrorKind, Files, Result, text};

const MOST_WARNINGS: usize = 100;

pub(crate) struct Reading<'a> {
    pub files: &'a dyn Files,
    pub cells: Tally,
    pub layers: Tally,
    pub objects: Tally,
    pub values: Tally,
    pub images: Vec<Image>,
    pub doubts: Vec<Doubt>,
    pub warnings: Vec<String>,
    pub sources: Vec<PathBuf>,
    pub wants_legend: bool,
    pub accepts_unclear: bool,
    /// The first error for a missing file that the reading has gone on without.
    pub put_off: Option<Error>,
    /// The references to needed files that were not found.
    missing: Vec<String>,
    bytes: Tally,
    references: Tally,
    image_numbers: BTreeMap<PathBuf, usize>,
    /// The chain of files being read, each named by the one before.
    open: Vec<PathBuf>,
}

impl<'a> Reading<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self {
            files,
            cells: Tally::of(limits::CELLS),
            layers: Tally::of(limits::LAYERS),
            objects: Tally::of(limits::OBJECTS),
            values: Tally::of(limits::VALUES),
            images: Vec::new(),
            doubts: Vec::new(),
            warnings: Vec::new(),
            sources: Vec::new(),
            wants_legend: false,
            accepts_unclear: false,
            put_off: None,
            missing: Vec::new(),
            bytes: Tally::of(limits::TOTAL_BYTES),
            references: Tally::of(limits::FILES),
            image_numbers: BTreeMap::new(),
            open: Vec::new(),
        }
    }

    pub fn of_level(files: &'a dyn Files, options: &Options) -> Self {
        let (wants_legend, accepts_unclear) = (options.legend, options.accepts_unclear);
        Self { wants_legend, accepts_unclear, ..Self::new(files) }
    }

    /// Hands the text of a file to `read`, whose errors then name that file.
    pub fn file<T>(
        &mut self,
        path: &Path,
        read: impl FnOnce(&mut Self, &str) -> Result<T>,
    ) -> Result<T> {
        let name = normalised(path);
        if self.open.contains(&name) {
            let chain: Vec<_> =
                self.open.iter().chain([&name]).map(|at| at.to_string_lossy()).collect();
            return Err(Error::new(format!("a cycle of references: {}", chain.join(" → ")))
                .with_fix("remove one of these references"));
        }
        limits::DEPTH.check(4 * self.open.len())?;
        let text = text::read(self.files, path)?;
        self.bytes.add(text.len()).map_err(|error| error.in_file(path))?;
        self.sources.push(path.to_owned());
        self.open.push(name);
        let result = read(self, &text);
        self.open.pop();
        let result = if self.open.is_empty() { self.name_all_missing(result) } else { result };
        result.map_err(|error| error.in_text(path, &text))
    }

    /// So that the user can fetch them all at once.
    fn name_all_missing<T>(&mut self, result: Result<T>) -> Result<T> {
        self.put_off.take().map_or(result, Err).map_err(|error| {
            let is_news = |name: &&str| !error.message().contains(&quoted(name));
            let others: Vec<_> = self.missing.iter().map(String::as_str).filter(is_news).collect();
            if error.kind() != ErrorKind::Missing || others.is_empty() {
                return error;
            }
            let verb = if others.len() == 1 { "is" } else { "are" };
            let more = format!(", and so {verb} {}", listed(others));
            error.continued(&more)
        })
    }

    /// Finds the file that `from` names. Games often move their assets into one folder and load
    /// them by name, so a file of that name beside `from` will do.
    fn find(&mut self, from: &Path, reference: &str) -> Result<Option<PathBuf>> {
        self.references.add(1)?;
        let path = beside(from, reference);
        if let Some(found) = self.files.find(&path) {
            return Ok(Some(found));
        }
        let found = path.file_name().and_then(|name| self.files.find(&from.with_file_name(name)));
        if let Some(found) = &found {
            self.warn(format!("{} is missing; using {}", quoted(reference), found.display()));
        }
        Ok(found)
    }

    /// Finds a file that the level cannot do without. `what` says what it is to the level.
    pub fn require(&mut self, from: &Path, reference: &str, what: &str) -> Result<PathBuf> {
        self.find(from, reference)?.ok_or_else(|| {
            if self.missing.len() < MOST_WARNINGS && !self.missing.iter().any(|it| it == reference)
            {
                self.missing.push(reference.to_owned());
            }
            Error::new(format!("the {what} {} is missing", quoted(reference)))
                .with_kind(ErrorKind::Missing)
                .with_fix(format!("put it at {}", normalised(&beside(from, reference)).display()))
        })
    }

    /// The number of an image in [`Self::images`].
    pub fn image(&mut self, from: &Path, reference: &str, key: Option<Color>) -> Result<usize> {
        let named = normalised(&beside(from, reference));
        if let Some(&number) = self.image_numbers.get(&named) {
            return Ok(number);
        }
        let found = self.find(from, reference)?;
        if found.is_none() {
            self.warn(format!("the image {} is missing, and is not drawn", quoted(reference)));
        }
        self.image_numbers.insert(named.clone(), self.images.len());
        self.images.push(Image {
            found: found.is_some(),
            path: found.unwrap_or(named),
            transparent: key,
        });
        Ok(self.images.len() - 1)
    }

    pub fn warn(&mut self, warning: String) {
        if self.warnings.len() == MOST_WARNINGS {
            self.warnings.push("further warnings are left out".to_owned());
        } else if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

/// What several readings have used between them: bytes, cells, objects and values.
#[derive(Default)]
pub(crate) struct Cost([usize; 4]);

impl Cost {
    pub fn add(&mut self, reading: &Reading<'_>) {
        let used = [&reading.bytes, &reading.cells, &reading.objects, &reading.values];
        for (total, tally) in self.0.iter_mut().zip(used) {
            *total = total.saturating_add(tally.count());
        }
    }

    pub fn check(&self) -> Result<()> {
        let all = [limits::TOTAL_BYTES, limits::CELLS, limits::OBJECTS, limits::VALUES];
        all.into_iter().zip(self.0).try_for_each(|(limit, total)| limit.check(total))
    }
}

/// The width and height that an image's header gives.
pub(crate) fn image_size(files: &dyn Files, path: &Path) -> Option<[f64; 2]> {
    let size = imagesize::blob_size(&files.read(&files.find(path)?).ok()?).ok()?;
    Some([size.width as f64, size.height as f64])
}
