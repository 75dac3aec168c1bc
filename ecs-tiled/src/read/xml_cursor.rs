//! Walks XML element by element, within the limit on nesting.

use super::raw::parse_bool;
use crate::ProblemKind;
use crate::limits::{DEPTH, Exceeded, Tally};
use crate::problem::{Fault, quote, shorten};
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use std::fmt::Display;

pub(super) struct Cursor<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    depth: usize,
    tally: Tally,
}

pub(super) struct Element<'a> {
    start: BytesStart<'a>,
    is_empty: bool,
}

impl Element<'_> {
    pub fn name(&self) -> &str {
        self.start.name().0
    }
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, reader: Reader::from_str(text), depth: 0, tally: Tally::default() }
    }

    /// Opens the root element, which must have this name.
    pub fn root(&mut self, name: &str) -> Result<Element<'a>, Fault> {
        loop {
            let root = match self.next()? {
                Event::Start(start) => Element { start, is_empty: false },
                Event::Empty(start) => Element { start, is_empty: true },
                _ => continue,
            };
            if root.name() == name {
                return Ok(root);
            }
            return Err(self.syntax(format!("expected <{name}>, found <{}>", root.name())));
        }
    }

    /// Reads to the end of `parent`. Whatever `visit` leaves unread of a child is skipped.
    pub fn children(
        &mut self,
        parent: &mut Element<'a>,
        mut visit: impl FnMut(&mut Self, &mut Element<'a>) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.content(parent, None, &mut |xml, child| {
            match child.name() {
                "object" | "objectgroup" | "group" | "tile" | "tileset" => xml.tally.thing()?,
                _ => xml.tally.value()?,
            }
            visit(xml, child)
        })
    }

    /// Reads the text inside `parent`.
    pub fn text(&mut self, parent: &mut Element<'a>) -> Result<String, Fault> {
        let mut text = String::new();
        self.content(parent, Some(&mut text), &mut |_, _| Ok(()))?;
        Ok(text)
    }

    fn content(
        &mut self,
        parent: &mut Element<'a>,
        mut text: Option<&mut String>,
        visit: &mut dyn FnMut(&mut Self, &mut Element<'a>) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if std::mem::replace(&mut parent.is_empty, true) {
            return Ok(());
        }
        self.depth += 1;
        if self.depth > DEPTH {
            return Err(Exceeded::depth("XML elements").into());
        }
        loop {
            let mut child = match (self.next()?, &mut text) {
                (Event::Start(start), _) => Element { start, is_empty: false },
                (Event::Empty(start), _) => Element { start, is_empty: true },
                (Event::End(_), _) => break,
                (event, Some(text)) => {
                    self.append(event, text)?;
                    continue;
                }
                _ => continue,
            };
            visit(self, &mut child)?;
            self.content(&mut child, None, &mut |_, _| Ok(()))?;
        }
        self.depth -= 1;
        Ok(())
    }

    fn append(&self, event: Event<'_>, text: &mut String) -> Result<(), Fault> {
        match event {
            Event::Text(part) => text.push_str(&part.xml10_content()),
            Event::CData(part) => text.push_str(&part.xml10_content()),
            Event::GeneralRef(name) => match resolve_predefined_entity(&name) {
                Some(part) => text.push_str(part),
                None => {
                    let character = name.resolve_char_ref().ok().flatten();
                    text.push(
                        character.ok_or_else(|| self.syntax(format!("unknown &{};", &*name)))?,
                    );
                }
            },
            _ => {}
        }
        Ok(())
    }

    /// Gives each attribute to `visit`, which returns what it expected if the value is no good.
    pub fn attributes(
        &self,
        element: &Element<'a>,
        faults: &mut Vec<Fault>,
        mut visit: impl FnMut(&str, &str) -> Result<(), &'static str>,
    ) -> Result<(), Fault> {
        for attribute in element.start.attributes() {
            let attribute = attribute.map_err(|error| self.syntax(error))?;
            let key = attribute.key.0;
            let value = attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .map_err(|error| self.syntax(format!("attribute `{key}`: {error}")))?;
            if let Err(expected) = visit(key, &value) {
                let message = format!("`{key}` should be {expected}, but is {}", quote(&value));
                faults.push(Fault::error(ProblemKind::WrongType, message));
            }
        }
        Ok(())
    }

    fn next(&mut self) -> Result<Event<'a>, Fault> {
        match self.reader.read_event() {
            Ok(Event::Eof) => Err(self.syntax("the file ends too early")),
            Ok(event) => Ok(event),
            Err(error) => Err(self.syntax_at(self.reader.error_position(), error)),
        }
    }

    fn syntax(&self, cause: impl Display) -> Fault {
        self.syntax_at(self.reader.buffer_position(), cause)
    }

    fn syntax_at(&self, position: u64, cause: impl Display) -> Fault {
        let line = 1 + self.text.bytes().take(position as usize).filter(|&b| b == b'\n').count();
        Fault::error(ProblemKind::Syntax, format!("line {line}: {}", shorten(&cause.to_string())))
    }
}

/// A field that an attribute's text can be stored in.
pub(super) trait Attribute: Sized {
    const EXPECTED: &'static str;

    fn parse(text: &str) -> Option<Self>;

    fn set(&mut self, text: &str) -> Result<(), &'static str> {
        *self = Self::parse(text).ok_or(Self::EXPECTED)?;
        Ok(())
    }
}

impl Attribute for String {
    const EXPECTED: &'static str = "text";

    fn parse(text: &str) -> Option<Self> {
        Some(text.to_owned())
    }
}

impl Attribute for f64 {
    const EXPECTED: &'static str = "a number";

    fn parse(text: &str) -> Option<Self> {
        text.trim().parse().ok().filter(|number: &Self| number.is_finite())
    }
}

impl Attribute for u32 {
    const EXPECTED: &'static str = "a whole number from 0 to 4294967295";

    fn parse(text: &str) -> Option<Self> {
        text.trim().parse().ok()
    }
}

impl Attribute for bool {
    const EXPECTED: &'static str = "0 or 1";

    fn parse(text: &str) -> Option<Self> {
        parse_bool(text.trim())
    }
}

impl<T: Attribute> Attribute for Option<T> {
    const EXPECTED: &'static str = T::EXPECTED;

    fn parse(text: &str) -> Option<Self> {
        T::parse(text).map(Some)
    }
}
