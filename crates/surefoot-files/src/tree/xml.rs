//! XML to a tree. Entities that a document defines for itself are never expanded.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::{Node, RECORD_WEIGHT, Record};
use crate::limits::{self, Tally};
use crate::{Error, Result};

pub(super) fn parse(text: &str) -> Result<Record<'_>> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().allow_dangling_amp = true;
    let mut builder = Builder { text, open: Vec::new(), values: Tally::of(limits::VALUES) };
    loop {
        let offset = reader.buffer_position() as usize;
        let event = reader
            .read_event()
            .map_err(|cause| malformed(cause).at_offset(Some(reader.error_position() as usize)))?;
        if let Some(root) =
            builder.take(event, offset).map_err(|error| error.at_offset(Some(offset)))?
        {
            return Ok(root);
        }
    }
}

fn malformed(cause: impl std::fmt::Display) -> Error {
    let cause: String = cause.to_string().chars().take(200).collect();
    Error::new(format!("the XML is not well formed: {cause}"))
        .with_fix("mend it at this place, or save the file again from its editor")
}

struct Builder<'a> {
    text: &'a str,
    open: Vec<Record<'a>>,
    values: Tally,
}

impl<'a> Builder<'a> {
    /// Takes one event, and returns the root when it closes.
    fn take(&mut self, event: Event<'a>, offset: usize) -> Result<Option<Record<'a>>> {
        match event {
            Event::Start(start) => self.start(&start, offset)?,
            Event::Empty(start) => {
                self.start(&start, offset)?;
                return self.end();
            }
            Event::End(_) => return self.end(),
            Event::Text(text) => self.append(text.into_inner()),
            Event::CData(text) => self.append(text.into_inner()),
            Event::GeneralRef(name) => {
                self.values.add(RECORD_WEIGHT)?;
                self.append(unescaped(format!("&{};", &*name).into()));
            }
            Event::Eof => return Err(malformed("the file ends too early")),
            _ => {}
        }
        Ok(None)
    }

    fn start(&mut self, start: &BytesStart<'_>, offset: usize) -> Result<()> {
        limits::DEPTH.check(self.open.len() + 1)?;
        let tag = self.borrowed(start.name().0);
        let is_cell = self.is_cell(&tag);
        let mut record = Record { tag, offset: Some(offset), ..Record::default() };
        // The check for repeated attributes is quadratic; the first of them wins.
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(malformed)?;
            // A cell's one attribute counts with the cells, and is not kept.
            self.values.add(usize::from(!is_cell || !record.fields.is_empty()))?;
            let value = unescaped(self.borrowed(&attribute.value));
            record.fields.push((self.borrowed(attribute.key.0), Node::Text(value)));
        }
        self.open.push(record);
        Ok(())
    }

    fn end(&mut self) -> Result<Option<Record<'a>>> {
        let mut record = self.open.pop().ok_or_else(|| malformed("an end tag has no start"))?;
        let is_cell = self.is_cell(&record.tag);
        let Some(parent) = self.open.last_mut() else { return Ok(Some(record)) };
        if is_cell {
            let gid = record.whole("gid")?.unwrap_or(0);
            match parent.fields.last_mut() {
                Some((_, Node::Cells(cells))) => cells.push(gid),
                _ => parent.fields.push(("data".into(), Node::Cells(vec![gid]))),
            }
        } else {
            self.values.add(RECORD_WEIGHT)?;
            record.fields.shrink_to_fit();
            record.children.shrink_to_fit();
            parent.children.push(record);
        }
        Ok(None)
    }

    /// Tiled's oldest encoding has an element for each cell. They are packed as JSON's are.
    fn is_cell(&self, tag: &str) -> bool {
        tag == "tile"
            && self.open.last().is_some_and(|parent| matches!(&*parent.tag, "data" | "chunk"))
    }

    fn append(&mut self, text: Cow<'a, str>) {
        match self.open.last_mut() {
            Some(record) if record.content.is_empty() => record.content = text,
            Some(record) if record.children.is_empty() && !record.has("data") => {
                record.content.to_mut().push_str(&text);
            }
            _ => {}
        }
    }

    /// The parser lends out parts of the text for less long than the text lives; this finds them again.
    fn borrowed(&self, part: &str) -> Cow<'a, str> {
        let start = part.as_ptr().addr().checked_sub(self.text.as_ptr().addr());
        let found = start.and_then(|start| self.text.get(start..)?.get(..part.len()));
        found.map_or_else(|| part.to_owned().into(), Cow::Borrowed)
    }
}

/// A stray `&`, as people type it, stays as it is.
fn unescaped(text: Cow<'_, str>) -> Cow<'_, str> {
    match unescape(&text) {
        Ok(Cow::Owned(plain)) => plain.into(),
        _ => text,
    }
}
