//! Pathfinding for enemies and companions. A [`Navigation`] is a graph of the level, and an
//! [`Agent`] turns a destination into the input for each tick.
//!
//! Each link of the graph is found by running the real character controller, so it works with any
//! tuning and with a game's custom moves.
//!
//! ```
//! use surefoot::{Controller, Tuning, World};
//! use surefoot_routes::navigation::{Agent, Navigation, Status};
//!
//! let mut world = World::from_ascii("......##\n@.....##\n##^^####", 16.0)?;
//! let controller = Controller::new(&Tuning::plain(), 60)?;
//! let mut enemy = controller.spawn(&world, world.spawn_point())?;
//! let (mut navigation, mut agent) = (Navigation::new(&world, &controller), Agent::to((112.0, 48.0)));
//! while agent.status() != Status::Arrived {
//!     controller.advance(&mut world);
//!     let input = agent.input(&mut navigation, &world, &enemy);
//!     world.apply(&controller.step(&world, &mut enemy, input));
//! }
//! assert!(enemy.position().distance((112.0, 48.0).into()) < 2.0); // over the spikes and up the step
//! # Ok::<(), surefoot::Error>(())
//! ```

// From the ground up. A module imports only from those before it.
mod lattice;
mod manoeuvre;
mod place;

mod places;
mod steering;
mod timed;

mod link;
mod simulation;

mod explorer;
mod scan;

mod graph;
mod survey;

mod builder;
mod leg;
mod target;

mod pilot;

mod navigator;

mod agent;

pub use agent::{Agent, Status};
pub use link::Link;
pub use navigator::{Navigation, Path};
pub use place::{Place, Support};
