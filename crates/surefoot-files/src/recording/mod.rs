//! Recordings as files, which name their level.
//!
//! ```
//! use surefoot::recording::{Recorder, Replay};
//! use surefoot::{Buttons, Controller, Tuning};
//! use surefoot_files::level::{Level, Options};
//! use surefoot_files::{Memory, recording::RecordingFile};
//!
//! let mut files = Memory::new().with("cave.tmx", r#"
//!     <map width="2" height="2" tilewidth="16" tileheight="16">
//!       <layer name="solid" width="2" height="2"><data encoding="csv">0,0,1,1</data></layer>
//!     </map>"#);
//! let world = Level::load(&files, "cave.tmx", &Options::default())?.world()?;
//! let mut recorder = Recorder::new(world, Controller::new(&Tuning::agile(), 60)?)?;
//! recorder.spawn(None)?;
//! recorder.tick(&[Buttons::JUMP.into()])?;
//! files.insert("hop.replay", RecordingFile::new(recorder.recording().clone(), "cave.tmx").to_bytes()?);
//!
//! let file = RecordingFile::load(&files, "hop.replay")?;
//! let level = file.load_level(&files, file.find_level(&files, "hop.replay")?)?;
//! assert_eq!(Replay::new(&file.recording, level.world()?)?.finish(), Ok(()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod container;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use surefoot::recording::Recording;

use crate::atomic::real_path;
use crate::error::quoted;
use crate::files::{beside, normalised};
use crate::level::{Level, Mapping, Options};
use crate::{Error, ErrorKind, Files, Point, Result, Setting};

/// A recording, and how to load the level that it was made in.
///
/// ```
#[doc = scene!()]
/// use surefoot_files::{Disk, recording::RecordingFile};
///
/// let file = RecordingFile::load(&Disk, "../version-1/run.replay")?;
/// assert_eq!((file.recording.ticks(), file.level.as_str()), (12, "../keep.ldtk"));
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RecordingFile {
    /// The run.
    pub recording: Recording,
    /// The level's file, from the recording's folder, so that the two can move together.
    pub level: String,
    /// How the level was read.
    pub options: Options,
    /// A goal that stood [in place of the level's own](Level::set_goal).
    pub goal: Option<Point>,
}

/// What comes before the recording itself.
#[derive(Serialize, Deserialize)]
struct Head {
    level_file: String,
    level_name: Option<String>,
    one_room: bool,
    /// Each as `NAME=ROLE`.
    mapping: Vec<String>,
    goal: Option<[f64; 2]>,
}

impl RecordingFile {
    /// A recording made in the level at `level`, which is a path from the recording's folder.
    pub fn new(recording: Recording, level: impl Into<String>) -> Self {
        Self { recording, level: level.into(), options: Options::default(), goal: None }
    }

    /// What to give as [`Self::level`] for a recording that is to be saved at `recording`: the way
    /// on disk from its folder to `level`, with slashes on every system.
    pub fn level_seen_from(recording: impl AsRef<Path>, level: impl AsRef<Path>) -> String {
        let way = || {
            let recording = real_path(recording.as_ref()).ok()?;
            // Only its folder is resolved: a level that is a link finds its tilesets beside the link.
            let level = Path::new(".").join(&level);
            let level = level.parent()?.canonicalize().ok()?.join(level.file_name()?);
            // No relative path leads to another drive.
            if level.components().next() != recording.components().next() {
                return Some(level.to_string_lossy().into_owned());
            }
            let way = pathdiff::diff_paths(level, recording.parent()?)?;
            Some(way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
        };
        way().unwrap_or_else(|| level.as_ref().to_string_lossy().into_owned())
    }

    /// Whether these bytes begin as a recording does.
    pub fn recognises(bytes: &[u8]) -> bool {
        container::recognises(bytes)
    }

    /// Reads a file. One that is damaged is refused.
    ///
    /// # Errors
    ///
    /// If the file is missing, malformed, of another kind or a newer format, or past a
    /// [limit](crate::limits).
    pub fn load(files: &dyn Files, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = files.read(path).map_err(Error::unreadable);
        bytes.and_then(|bytes| Self::from_bytes(&bytes)).map_err(|error| error.in_file(path))
    }

    /// Reads the content of a file.
    ///
    /// # Errors
    ///
    /// If it is not a recording, is damaged, or is of a newer format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        // The checksum was right, so what is not understood was most likely written that way.
        let (head, recording): (Head, Recording) = postcard::from_bytes(&container::unpack(bytes)?)
            .map_err(|_| {
                Error::new("the recording holds a key, a command or a value that is not known")
                    .with_fix("if a later Surefoot made it, update; otherwise record it again")
            })?;
        let mapping =
            head.mapping.iter().try_fold(Mapping::new(), |all, one| all.with_assignment(one))?;
        let (level, one_room) = (head.level_name, head.one_room);
        let options = Options { level, one_room, mapping, ..Options::default() };
        let goal = head.goal.map(|[x, y]| Point::new(x, y));
        Ok(Self { recording, level: head.level_file, options, goal })
    }

    /// The content of the file.
    ///
    /// # Errors
    ///
    /// If it is past [`RECORDING_BYTES`](crate::limits::RECORDING_BYTES).
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let Options { level, one_room, mapping, .. } = &self.options;
        let assignments = mapping.assignments();
        let head = Head {
            level_file: self.level.clone(),
            level_name: level.clone(),
            one_room: *one_room,
            mapping: assignments.collect(),
            goal: self.goal.map(|goal| [goal.x, goal.y]),
        };
        let content = postcard::to_stdvec(&(head, &self.recording));
        container::pack(&content.map_err(|cause| Error::new(cause.to_string()))?)
    }

    /// Where the level is, for the recording at `path`: where it was or, failing that, beside it.
    /// If `path` is a link on disk, the way from the file that it leads to is tried first.
    ///
    /// # Errors
    ///
    /// If it is in neither place.
    pub fn find_level(&self, files: &dyn Files, path: impl AsRef<Path>) -> Result<PathBuf> {
        let path = path.as_ref();
        let real = path.is_symlink().then(|| real_path(path).ok()).flatten();
        let origins = || real.as_deref().into_iter().chain([path]);
        let wanted = beside(real.as_deref().unwrap_or(path), &self.level);
        let as_recorded = origins().map(|origin| beside(origin, &self.level));
        let nearby =
            origins().filter_map(|origin| Some(origin.with_file_name(wanted.file_name()?)));
        as_recorded.chain(nearby).find_map(|place| files.find(&place)).ok_or_else(|| {
            let place = normalised(&wanted);
            Error::new(format!("its level {} is missing", quoted(&self.level)))
                .with_kind(ErrorKind::Missing)
                .settled_by(Setting::LevelFile)
                .with_fix(format!("put it at {}, or say where it is", place.display()))
                .in_file(path)
        })
    }

    /// Reads the level at `path` as it was read for the recording.
    ///
    /// # Errors
    ///
    /// As [`Level::load`].
    pub fn load_level(&self, files: &dyn Files, path: impl AsRef<Path>) -> Result<Level> {
        let mut level = Level::load(files, path, &self.options)?;
        self.goal.map_or(Ok(()), |goal| level.set_goal(goal))?;
        Ok(level)
    }
}
