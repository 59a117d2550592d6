//! Presets, tuning files and keys.

use std::ffi::c_char;
use std::sync::Arc;

use surefoot_game::files::tuning::Options;
use surefoot_game::surefoot::tuning::Value;
use surefoot_game::{OwnState, TuningId, jump_arc};

use crate::files::{SfFiles, from_files};
use crate::geometry::SfPoint;
use crate::handles::with;
use crate::pointers::{self, Given, lines, list, optional_text, out, text};
use crate::session::{Session, SfGame, with_game};
use crate::status::{Outcome, SfStatus, fail};

/// Which tuning to load. With neither a preset nor a file, it is the level's preset, or else `agile`.
#[repr(C)]
pub struct SfTuningOptions {
    /// A built-in tuning such as `plain`, or the base of a file that names none.
    pub preset: *const c_char,
    /// The path of a TOML tuning, or of FlatRedBall's values CSV.
    pub file: *const c_char,
    /// A `KEY=VALUE` on each line. These are not scaled.
    pub overrides: *const c_char,
    /// Multiplies every length. 0 fits the tuning to the tiles of the level's file.
    pub scale: f64,
}

unsafe impl Given for SfTuningOptions {
    const NAME: &str = "SfTuningOptions";
}

pub(crate) unsafe fn load(
    session: &mut Session,
    files: *mut SfFiles,
    given: SfTuningOptions,
    states: Vec<Arc<dyn OwnState>>,
) -> Outcome<u32> {
    let mut options = Options::default();
    options.preset = optional_text("preset", given.preset)?.map(Into::into);
    options.file = optional_text("path", given.file)?.map(Into::into);
    options.overrides =
        lines("list of overrides", given.overrides)?.into_iter().map(Into::into).collect();
    options.scale = (given.scale != 0.0).then_some(given.scale);
    let loaded = from_files(files, |files| Ok(options.load(files, session.game.level())?))?;
    let id = session.game.add_tuning(&loaded.tuning, states)?;
    for warning in loaded.warnings {
        if !session.tuning_warnings.contains(&warning) {
            session.tuning_warnings.push(warning);
        }
    }
    Ok(id.0)
}

/// Adds a tuning, and gives its id. `files` and `options` may be null. Games that share snapshots must load
/// theirs in the same order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_tuning_load(
    game: *mut SfGame,
    files: *mut SfFiles,
    options: *const SfTuningOptions,
    size: usize,
    tuning: *mut u32,
) -> SfStatus {
    with(game, |it| {
        out(tuning)?.set(load(it, files, pointers::options(options, size)?, Vec::new())?)
    })
}

/// Drops a tuning that no character uses. Its id may be given out again.
#[unsafe(no_mangle)]
pub extern "C" fn sf_tuning_remove(game: *mut SfGame, tuning: u32) -> SfStatus {
    with_game(game, |game| Ok(game.remove_tuning(TuningId(tuning))?))
}

/// Changes a key that is a number, such as `jump.height`, for all the tuning's characters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_tuning_set_number(
    game: *mut SfGame,
    tuning: u32,
    key: *const c_char,
    number: f64,
) -> SfStatus {
    with_game(game, |game| {
        Ok(game.set_key(TuningId(tuning), text("key", key)?, Value::Number(number))?)
    })
}

/// Reads a key that is a number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_tuning_number(
    game: *mut SfGame,
    tuning: u32,
    key: *const c_char,
    number: *mut f64,
) -> SfStatus {
    with_game(game, |game| {
        let key = text("key", key)?;
        match game.tuning(TuningId(tuning))?.get(key)? {
            Value::Number(value) => out(number)?.set(value),
            other => fail!(Invalid, "{key} is {other}, which is not a number"),
        }
    })
}

fn value_of(toml: toml::Value) -> Outcome<Value> {
    Ok(match toml {
        toml::Value::Boolean(on) => Value::Switch(on),
        toml::Value::Integer(number) => Value::Number(number as f64),
        toml::Value::Float(number) => Value::Number(number),
        toml::Value::String(word) => Value::Text(word),
        toml::Value::Array(all) => {
            Value::List(all.into_iter().map(value_of).collect::<Outcome<_>>()?)
        }
        other => return fail!(Invalid, "no key takes a {}", other.type_str()),
    })
}

/// Changes any key to a value as a tuning file has it: `true`, `2.5` or `[10, 20]`. A word needs no quotes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_tuning_set(
    game: *mut SfGame,
    tuning: u32,
    key: *const c_char,
    value: *const c_char,
) -> SfStatus {
    with_game(game, |game| {
        let value = text("value", value)?.trim();
        let value = value_of(value.parse().unwrap_or_else(|_| value.into()))?;
        Ok(game.set_key(TuningId(tuning), text("key", key)?, value)?)
    })
}

/// Writes any key's value in that form. The count includes the NUL at its end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_tuning_get(
    game: *mut SfGame,
    tuning: u32,
    key: *const c_char,
    value: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    with_game(game, |game| {
        let found = game.tuning(TuningId(tuning))?.get(text("key", key)?)?;
        list(value.cast(), capacity, count)?.fill(format!("{found}\0").bytes())
    })
}

/// Lists where the feet are on each tick of a full jump to the right at top speed, from the origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_tuning_jump_arc(
    game: *mut SfGame,
    tuning: u32,
    points: *mut SfPoint,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    with_game(game, |game| {
        let arc = jump_arc(game.tuning(TuningId(tuning))?, game.tick_rate())?;
        list(points, capacity, count)?.fill(arc.into_iter().map(Into::into))
    })
}
