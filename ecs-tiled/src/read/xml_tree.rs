//! From text to a tree of well-formed XML.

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
