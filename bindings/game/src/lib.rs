//! A whole game behind one type with no generics: what the bindings to other languages stand on.
//!
//! Coordinates are an editor's: pixels, with y down and angles clockwise. Objects go by the ids that
//! the level or the caller gave them, which outlast a snapshot. No call panics on any argument.
//!
//! ```
//! use surefoot_game::{Blueprint, Buttons, Game, TuningId};
//!
//! let mut game = Game::new(Blueprint::from_ascii("@....#\n######", 16.0)?, 60)?;
//! let hero = game.spawn(TuningId::DEFAULT, game.spawn_point())?;
//! game.control(hero)?.hold(Buttons::RIGHT);
//! (0..60).for_each(|_| game.tick());
//! assert_eq!(game.character(hero)?.position().x, 74.0);
//! # Ok::<(), surefoot_game::Error>(())
//! ```

// From the ground up. A module imports only from those before it.
mod actor;
mod event;
mod input;
mod names;
mod part;

mod grid;
mod own_state;
mod sprite;
mod tuned;

mod blueprint;

mod game;

mod character;
mod check;
mod control;
mod entities;
mod objects;
mod pictures;
mod snapshot;
mod tick;

pub use actor::CharacterId;
pub use blueprint::Blueprint;
pub use character::{Animation, Character, Navigating};
pub use check::{Check, Findings, Questions, Target, jump_arc};
pub use control::Control;
pub use entities::Entity;
pub use event::{Event, EventKind};
pub use game::Game;
pub use grid::{Block, Grid, blocks};
pub use input::Input;
pub use objects::{Hit, Outline, Placement};
pub use own_state::{OwnState, Step};
pub use part::Part;
pub use pictures::Picture;
pub use snapshot::Snapshot;
pub use sprite::SpriteId;
pub use surefoot::{self, Buttons, Layers, Tuning};
pub use surefoot_files::{self as files, Error, Point, Prefab, Rect, Result, Shape};
pub use surefoot_routes::Verdict;
pub use tuned::{TuningId, state_names, without_own_states};
