//! The clips that characters play.

use surefoot::animation::Animator;
use surefoot_files::rows::Animated;

/// Names a set of clips of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpriteId(pub u32);

pub(crate) enum Sprite {
    /// From a file, with its frames and the numbers of its images among the game's.
    Drawn(Animated, Vec<usize>),
    /// The engine has the frames.
    Named(Animator),
}

impl Sprite {
    pub fn animator(&self) -> &Animator {
        match self {
            Self::Drawn(animated, _) => animated.animator(),
            Self::Named(animator) => animator,
        }
    }
}
