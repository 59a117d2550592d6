//! What to search for, and within which limits.

use surefoot::{Buttons, Rect};

/// Which zones a search looks for.
///
/// ```
/// use surefoot_routes::{Options, Seek};
///
/// let never_mind_the_coins = Options::default().with_seek(Seek::AnyGoal);
/// assert_eq!(never_mind_the_coins.seek, Seek::AnyGoal);
/// assert_eq!(Options::default().seek, Seek::Everything);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Seek {
    /// Every goal, checkpoint and collectible.
    #[default]
    Everything,
    /// The goals, until one of them is reached.
    AnyGoal,
}

/// The settings of a [`Search`](crate::Search) or a [`TrapSearch`](crate::TrapSearch).
///
/// ```
#[doc = scene!()]
/// // A player who changes buttons at most once in 9 ticks.
/// let options = Options::default().with_seek(Seek::AnyGoal).with_reaction(9);
/// assert_eq!(Search::new(&stage, options).run().verdict(), Verdict::Reachable);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// What to look for.
    pub seek: Seek,
    /// The fewest ticks between two changes of the buttons. 0 and 1 set no limit.
    pub reaction: u16,
    /// The most ticks to simulate: 200 million by default.
    pub max_ticks: u64,
    /// The most memory to keep states in: 768 MiB by default.
    pub max_bytes: usize,
    /// Whether to go on afterwards until [`Findings::area`](crate::Findings::area) is filled in.
    pub whole_area: bool,
    /// If there are any, only the targets in these areas count. A goal elsewhere will still do.
    pub focus: Vec<Rect>,
    /// The buttons that the game's own states and transitions read. Each is tried at every turn.
    /// With `None` that is every button if the machine has added or replaced states or transitions, which is
    /// slower, and otherwise none.
    pub own_buttons: Option<Buttons>,
    /// Whether a target that is ruled out still gets a nearest try.
    pub(crate) explains: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seek: Seek::Everything,
            reaction: 0,
            max_ticks: 200_000_000,
            max_bytes: 768 << 20,
            whole_area: false,
            focus: Vec::new(),
            own_buttons: None,
            explains: true,
        }
    }
}

impl Options {
    /// Sets [`Self::seek`].
    #[must_use]
    pub fn with_seek(self, seek: Seek) -> Self {
        Self { seek, ..self }
    }

    /// Sets [`Self::reaction`].
    #[must_use]
    pub fn with_reaction(self, reaction: u16) -> Self {
        Self { reaction, ..self }
    }

    /// Sets [`Self::max_ticks`].
    #[must_use]
    pub fn with_max_ticks(self, max_ticks: u64) -> Self {
        Self { max_ticks, ..self }
    }

    /// Sets [`Self::whole_area`].
    #[must_use]
    pub fn with_whole_area(self, whole_area: bool) -> Self {
        Self { whole_area, ..self }
    }
}
