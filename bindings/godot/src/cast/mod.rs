//! The scene's characters.

mod animation;
mod member;
mod proxy;
mod puppet;
mod wardrobe;

pub use animation::Player;
pub use member::{Member, Stage};
pub use puppet::{Orders, Puppet, Settings, Solidity};
pub use wardrobe::Wardrobe;
