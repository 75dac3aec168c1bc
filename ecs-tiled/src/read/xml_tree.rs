//! From text to a tree of well-formed XML, and from its attributes to values.

use super::raw::{self, parse_bool};
use super::xml_size;
use crate::ProblemKind;
use crate::problem::{Fault, shorten};
use roxmltree::{Document, Error, Node, ParsingOptions};

pub(super) type Element<'a> = Node<'a, 'a>;

/// Parses a file whose root element must have this name.
pub(super) fn parse<'a>(text: &'a str, root: &str) -> Result<Document<'a>, Fault> {
    // A map in a string literal often starts with a line break, which XML forbids before `<?xml`.
    let body = text.trim_start();
    let fault = |line: usize, cause: &str| {
        let line = line + text[..text.len() - body.len()].matches('\n').count();
        Fault::error(ProblemKind::Syntax, format!("line {line}: {}", shorten(cause)))
    };
    // Old maps name a DTD. One that is written out could declare entities of any size.
    let allow_dtd = !xml_size::check(body)?.has_inline_dtd;
    let options = ParsingOptions { allow_dtd, ..ParsingOptions::default() };
    let document = Document::parse_with_options(body, options).map_err(|error| {
        let (line, cause) = explain(&error, body);
        fault(line, &cause)
    })?;
    match document.root_element().tag_name().name() {
        found if found == root => Ok(document),
        found => {
            let line = line_of(body, &format!("<{found}"));
            Err(fault(line, &format!("expected <{root}>, found <{found}>")))
        }
    }
}

fn line_of(text: &str, needle: &str) -> usize {
    1 + text[..text.find(needle).unwrap_or(0)].matches('\n').count()
}

/// The line of an error, and its cause in a designer's words.
fn explain(error: &Error, text: &str) -> (usize, String) {
    let line = error.pos().row as usize;
    let cause = match error {
        Error::UnexpectedEndOfStream | Error::UnclosedRootNode | Error::NoRootNode => {
            return (text.lines().count(), "the file ends too early".into());
        }
        Error::DtdDetected => {
            return (line_of(text, "<!DOCTYPE"), "declarations in <!DOCTYPE> are not read".into());
        }
        _ if text.lines().nth(line - 1).is_some_and(|line| line.contains("<<<<<<<")) => {
            "this is the marker of a merge conflict; resolve the conflict".into()
        }
        Error::UnexpectedCloseTag(open, closed, _) => {
            format!("<{open}> is still open at </{closed}>")
        }
        Error::MalformedEntityReference(_) => {
            "this `&` starts no valid escape; write a bare `&` as `&amp;`".into()
        }
        Error::UnknownEntityReference(name, _) => format!("unknown &{name};"),
        Error::UnknownToken(_) => "this is outside the root element, or is not XML".into(),
        _ => error.to_string().replace(&format!(" at {}", error.pos()), ""),
    };
    (line, cause)
}

/// The elements directly inside one, each with its name.
pub(super) fn children(parent: Element<'_>) -> impl Iterator<Item = (&str, Element<'_>)> {
    parent.children().filter(Node::is_element).map(|child| (child.tag_name().name(), child))
}

/// The text directly inside an element.
pub(super) fn text(element: Element<'_>) -> String {
    element.children().filter(Node::is_text).filter_map(|node| node.text()).collect()
}

/// A field that an attribute's text can be stored in.
pub(crate) trait Attribute: Sized {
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
        raw::parse_whole(text)
    }
}

impl Attribute for i32 {
    const EXPECTED: &'static str = "a whole number from -2147483648 to 2147483647";

    fn parse(text: &str) -> Option<Self> {
        raw::parse_whole(text)
    }
}

impl Attribute for bool {
    const EXPECTED: &'static str = "0 or 1";

    fn parse(text: &str) -> Option<Self> {
        parse_bool(text.trim())
    }
}

impl Attribute for Vec<raw::Point> {
    const EXPECTED: &'static str = "pairs such as \"0,0 16,8\"";

    fn parse(text: &str) -> Option<Self> {
        let point = |pair: &str| {
            let (x, y) = pair.split_once(',')?;
            Some(raw::Point { x: f64::parse(x)?, y: f64::parse(y)? })
        };
        text.split_whitespace().map(point).collect()
    }
}

impl<T: Attribute> Attribute for Option<T> {
    const EXPECTED: &'static str = T::EXPECTED;

    fn parse(text: &str) -> Option<Self> {
        T::parse(text).map(Some)
    }
}
