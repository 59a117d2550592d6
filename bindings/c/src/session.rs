//! What stands behind a game's handle.

use rustc_hash::FxHashMap;
use surefoot_game::files::level::Properties;
use surefoot_game::{Character, CharacterId, Control, Game};

use crate::handles::{Handle, with};
use crate::status::{Outcome, SfStatus};
use crate::strings::Strings;

/// A handle: a level in play, with its tunings and characters.
pub struct SfGame {
    _opaque: (),
}

pub(crate) struct Session {
    pub game: Game,
    pub strings: Strings,
    pub tuning_warnings: Vec<String>,
    /// By entity, from the first time that any are asked for.
    pub properties: Option<FxHashMap<u64, Properties>>,
}

impl Handle for SfGame {
    type Target = Session;
    const NAME: &str = "SfGame";
}

/// The whole of an exported function that lends no string.
#[inline]
pub(crate) fn with_game(game: *mut SfGame, body: impl FnOnce(&mut Game) -> Outcome) -> SfStatus {
    with(game, |session| body(&mut session.game))
}

/// The whole of an exported function that reads a character.
#[inline]
pub(crate) fn read(
    game: *mut SfGame,
    character: u32,
    body: impl FnOnce(Character, &mut Strings) -> Outcome,
) -> SfStatus {
    with(game, |it| body(it.game.character(CharacterId(character))?, &mut it.strings))
}

/// The whole of an exported function that changes a character.
#[inline]
pub(crate) fn control(
    game: *mut SfGame,
    character: u32,
    body: impl FnOnce(&mut Control) -> Outcome,
) -> SfStatus {
    with_game(game, |game| body(&mut game.control(CharacterId(character))?))
}

/// The same for a change that cannot fail.
#[inline]
pub(crate) fn order(
    game: *mut SfGame,
    character: u32,
    body: impl FnOnce(&mut Control),
) -> SfStatus {
    control(game, character, |it| {
        body(it);
        Ok(())
    })
}
