//! The data of a game's own states.

/// The bounds on the data that custom states keep on each character. It is implemented for every
/// type that meets them. A game with no custom states uses `()`.
pub trait GameData: Copy + Default + Send + Sync + 'static {}

impl<X: Copy + Default + Send + Sync + 'static> GameData for X {}
