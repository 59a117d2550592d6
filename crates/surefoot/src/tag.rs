//! Short names that can be copied without allocating.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

use crate::Error;

/// The game's word for a kind of surface or zone, such as `ice`. Empty by default.
///
/// ```
/// use surefoot::{Object, Shape, Tag};
///
/// let ice = Object::solid(Shape::rect((0.0, 0.0), (64.0, 16.0))).with_tag(Tag::new("ice")?);
/// assert!(ice.tag == "ice");
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "String", into = "String")]
pub struct Tag(ArrayString<{ Tag::MAX_LENGTH }>);

impl Tag {
    /// The longest tag, in bytes.
    pub const MAX_LENGTH: usize = 28;

    /// A tag with this text, which may be at most [`Self::MAX_LENGTH`] bytes long.
    ///
    /// # Errors
    ///
    /// If it is longer.
    pub fn new(text: &str) -> Result<Self, Error> {
        ArrayString::from(text).map(Self).map_err(|_| {
            Error::invalid(
                format!("the tag `{text}`"),
                format!("may be at most {} bytes long", Self::MAX_LENGTH),
            )
        })
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether there is no tag.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn is_among(&self, names: &[String]) -> bool {
        !self.is_empty() && names.iter().any(|name| name == self.as_str())
    }
}

impl PartialEq<&str> for Tag {
    fn eq(&self, text: &&str) -> bool {
        self.as_str() == *text
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.as_str())
    }
}

impl AsRef<str> for Tag {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl FromStr for Tag {
    type Err = Error;
    fn from_str(text: &str) -> Result<Self, Error> {
        Self::new(text)
    }
}

impl TryFrom<String> for Tag {
    type Error = Error;
    fn try_from(text: String) -> Result<Self, Error> {
        Self::new(&text)
    }
}

impl From<Tag> for String {
    fn from(tag: Tag) -> Self {
        tag.as_str().to_owned()
    }
}
