//! Hashes, snapshots and saved games.

use std::ffi::c_char;

use surefoot_game::Snapshot;

use crate::handles::{Handle, borrow, create, free, with};
use crate::pointers::{list, optional_out, out, slice};
use crate::session::{SfGame, with_game};
use crate::status::SfStatus;

/// A handle: all that changes in a game, at one tick. It fits only the level that it was taken in.
pub struct SfSnapshot {
    _opaque: (),
}

impl Handle for SfSnapshot {
    type Target = Snapshot;
    const NAME: &str = "SfSnapshot";
}

/// A hash of all that decides play. It is the same in every language and on every platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_hash(game: *mut SfGame, hash: *mut u64) -> SfStatus {
    with_game(game, |game| out(hash)?.set(game.hash()))
}

/// Takes a snapshot. It costs as much as the characters, whatever the level's size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_snapshot(
    game: *mut SfGame,
    snapshot: *mut *mut SfSnapshot,
) -> SfStatus {
    create(snapshot, || borrow(game, |it| Ok(it.game.snapshot())))
}

/// Goes back, or forward, to a snapshot. Characters come and go with it. One that is here already keeps its
/// input, sprite and camera.
#[unsafe(no_mangle)]
pub extern "C" fn sf_game_restore(game: *mut SfGame, snapshot: *mut SfSnapshot) -> SfStatus {
    with_game(game, |game| borrow(snapshot, |it| Ok(game.restore(it)?)))
}

/// The same for an engine whose scene says who is there: no character comes or goes, and each keeps its tuning.
#[unsafe(no_mangle)]
pub extern "C" fn sf_game_restore_keeping_cast(
    game: *mut SfGame,
    snapshot: *mut SfSnapshot,
) -> SfStatus {
    with_game(game, |game| borrow(snapshot, |it| Ok(game.restore_keeping_cast(it)?)))
}

/// How many ticks had passed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_snapshot_ticks(snapshot: *mut SfSnapshot, ticks: *mut u64) -> SfStatus {
    with(snapshot, |it| out(ticks)?.set(it.ticks()))
}

/// Writes its bytes, which any language can read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_snapshot_to_bytes(
    snapshot: *mut SfSnapshot,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    with(snapshot, |it| list(bytes, capacity, count)?.fill(it.to_bytes()))
}

/// Reads such bytes. Damaged ones are refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_snapshot_from_bytes(
    bytes: *const u8,
    length: usize,
    snapshot: *mut *mut SfSnapshot,
) -> SfStatus {
    create(snapshot, || Ok(Snapshot::from_bytes(slice("array of bytes", bytes, length)?)?))
}

/// Frees it.
#[unsafe(no_mangle)]
pub extern "C" fn sf_snapshot_free(snapshot: *mut SfSnapshot) -> SfStatus {
    free(snapshot)
}

/// Writes a saved game: what has been taken and opened, and where each character is. Unlike a snapshot, it loads
/// after the level has been edited.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_save(
    game: *mut SfGame,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    with_game(game, |game| list(bytes, capacity, count)?.fill(game.save()))
}

/// Loads a saved game. Spawn the characters first: each takes the place of the saved one with its id.
/// `unmatched`, which may be null, is what the save names and the game no longer has, one on each line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_load_save(
    game: *mut SfGame,
    bytes: *const u8,
    length: usize,
    unmatched: *mut *const c_char,
) -> SfStatus {
    with(game, |it| {
        let lost = it.game.load_save(slice("array of bytes", bytes, length)?)?;
        optional_out(unmatched, it.strings.lend(&lost.join("\n")))
    })
}
