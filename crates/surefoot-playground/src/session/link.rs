//! A built-in level and a tuning in the address of the page.

use surefoot_files::Result;

use super::documents::Documents;
use crate::{BuiltIn, built_in_levels};

/// It is written `?level=loop#tuning=…`. A browser sends no server what follows the `#`.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub level: BuiltIn,
    /// The text of a tuning file.
    pub tuning: Option<String>,
}

impl Link {
    /// A level of the user's own cannot go in a link, so the default takes its place.
    pub fn to(documents: &Documents) -> Result<Self> {
        let level = documents.level.value().built_in().unwrap_or(built_in_levels()[0]);
        let text = documents.tuning.value().loaded.to_toml("")?;
        let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        Ok(Self { level, tuning: Some(Vec::from_iter(lines).join("\n")) })
    }

    /// From the parts of an address that begin with `?` and `#`. `None` if they carry nothing.
    pub fn parse(query: &str, fragment: &str) -> Option<Self> {
        let value = |part: &str, name: &str| {
            let mut pairs = form_urlencoded::parse(part.trim_start_matches(['?', '#']).as_bytes());
            pairs.find(|pair| pair.0 == name).map(|pair| pair.1.into_owned())
        };
        let named = |name: String| built_in_levels().iter().find(|level| level.name == name);
        let (level, tuning) = (value(query, "level").and_then(named), value(fragment, "tuning"));
        let level = *level.or(tuning.as_ref().and(built_in_levels().first()))?;
        Some(Self { level, tuning })
    }

    pub fn address(&self, page: &str) -> String {
        let encoded =
            |text: &String| String::from_iter(form_urlencoded::byte_serialize(text.as_bytes()));
        let tuning = self.tuning.as_ref().map(|text| format!("#tuning={}", encoded(text)));
        format!("{page}?level={}{}", self.level.name, tuning.unwrap_or_default())
    }
}
