//! Reads the manual, for the build script and the tests.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

/// Its samples need Bevy, and so `bevy_surefoot` compiles them.
pub const COMPILED_ELSEWHERE: &str = "docs/bevy.md";

/// The pages that are not in `docs/`.
pub const AT_THE_ROOT: [&str; 3] = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md"];

#[derive(Default)]
pub struct Page {
    /// From the root of the repository.
    pub name: String,
    pub samples: Vec<Sample>,
    pub links: Vec<String>,
    pub headings: Vec<String>,
}

#[derive(Default)]
pub struct Sample {
    pub line: usize,
    /// What follows the fence, such as `rust,no_run`.
    pub kind: String,
    pub code: String,
    /// The rest of a comment just before it that starts with `given`.
    pub given: Option<String>,
}

impl Sample {
    pub fn is(&self, word: &str) -> bool {
        self.kind.split(',').any(|part| part.trim() == word)
    }
}

pub fn root() -> PathBuf {
    Path::new(&std::env::var_os("CARGO_MANIFEST_DIR").expect("cargo runs this")).join("../..")
}

pub fn all() -> Vec<Page> {
    let docs = fs::read_dir(root().join("docs")).expect("the manual is there").flatten();
    let mut names: Vec<_> = docs.map(|it| format!("docs/{}", it.file_name().display())).collect();
    names.retain(|name| name.ends_with(".md"));
    names.extend(AT_THE_ROOT.map(String::from));
    names.sort();
    names.iter().map(|name| read(name)).collect()
}

pub fn read(name: &str) -> Page {
    let text = fs::read_to_string(root().join(name)).expect(name).replace('\r', "");
    let mut page = Page { name: name.to_owned(), ..Page::default() };
    let (mut words, mut given) = (String::new(), None);
    for (event, span) in Parser::new_ext(&text, Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            Event::Start(Tag::HtmlBlock) => {
                let rest = text[span].trim().strip_prefix("<!-- given");
                given = rest.and_then(|rest| rest.strip_suffix("-->")).map(str::to_owned);
            }
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                page.links.push(dest_url.into_string());
            }
            Event::Start(Tag::Heading { .. } | Tag::Paragraph) => {
                (words, given) = (String::new(), None);
            }
            Event::Start(Tag::CodeBlock(fence)) => {
                let kind = match fence {
                    CodeBlockKind::Fenced(kind) => kind.into_string(),
                    CodeBlockKind::Indented => String::new(),
                };
                let line = 1 + text[..span.start].matches('\n').count();
                page.samples.push(Sample { line, kind, given: given.take(), ..Sample::default() });
                words.clear();
            }
            Event::Text(more) | Event::Code(more) => words += &more,
            Event::End(TagEnd::Heading(_)) => page.headings.push(words.clone()),
            Event::End(TagEnd::CodeBlock) => {
                page.samples.last_mut().expect("it has begun").code.clone_from(&words);
            }
            _ => {}
        }
    }
    page
}
