//! Chooses which animation clip a character plays, and tracks the time within it. Clips are known
//! only by name and length, so this works with any engine's sprites.
//!
//! Each [`Row`] is a rule: "play this clip while these conditions hold".
//!
//! ```
//! use surefoot::animation::{Animator, Playing, Row};
//! use surefoot::{Buttons, Controller, Tuning, World};
//!
//! let mut world = World::from_ascii("......\n@.....\n######", 16.0)?;
//! let controller = Controller::new(&Tuning::agile(), 60)?;
//! let mut hero = controller.spawn(&world, world.spawn_point())?;
//!
//! let mut animator = Animator::new([("stand", 1.0), ("trot", 0.4)]);
//! animator.add_row(&controller, Row::new("stand"))?;
//! animator.add_row(&controller, Row::new("trot").in_states(["run", "sprint"]))?;
//! let mut playing = Playing::default();
//!
//! // Each tick:
//! controller.tick(&mut world, &mut hero, Buttons::RIGHT);
//! animator.update(&mut playing, &controller, &hero, Buttons::RIGHT);
//! assert_eq!(animator.clip_name(&playing), Some("trot"));
//! # Ok::<(), surefoot::Error>(())
//! ```

mod animator;
mod facts;
mod names;
mod playing;
mod row;

pub use animator::Animator;
pub use names::rows_from_names;
pub use playing::Playing;
pub use row::{Between, Faces, Play, RateFrom, Row};
