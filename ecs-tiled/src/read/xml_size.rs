//! Holds XML to the limits before any of it is built in memory.

use crate::limits::{ATTRIBUTES, DEPTH, Exceeded, Tally};

#[derive(Default)]
pub(super) struct Survey {
    /// Its `<!DOCTYPE>` holds declarations. The survey stops there, so the file must be refused.
    pub has_inline_dtd: bool,
}

/// Leaves bad syntax for the parser to report.
pub(super) fn check(text: &str) -> Result<Survey, Exceeded> {
    let mut tally = Tally::default();
    let mut open: Vec<&[u8]> = Vec::new();
    let mut rest = text;
    while let Some((_, tag)) = rest.split_once('<') {
        let mut skip_to =
            |end| tally.value().map(|()| tag.split_once(end).map_or("", |(_, after)| after));
        rest = match tag.as_bytes() {
            [b'/', ..] => {
                open.pop();
                tag
            }
            [b'!', b'-', b'-', ..] => {
                tally.value()?;
                tag[3..].split_once("-->").map_or("", |(_, after)| after)
            }
            [b'!', b'[', ..] => skip_to("]]>")?,
            // The declaration, which can only come first, has attributes like an element.
            [b'?', ..] if tag.len() + 1 < text.len() || !is_declaration(tag) => skip_to("?>")?,
            bytes => {
                let Some(end) = end_of_tag(bytes)? else { break };
                if bytes[end] == b'[' {
                    return Ok(Survey { has_inline_dtd: true });
                }
                let inside = &bytes[..end];
                let name = inside.split(|&byte| byte <= b' ' || byte == b'/').next().unwrap_or(&[]);
                match name {
                    b"tile" if matches!(open.last(), Some(&(b"data" | b"chunk"))) => tally.value(),
                    b"object" | b"objectgroup" | b"group" | b"tile" | b"tileset" | b"layer"
                    | b"imagelayer" => tally.thing(),
                    _ => tally.value(),
                }?;
                if !matches!(inside, [b'!' | b'?', ..] | [.., b'/']) {
                    if open.len() >= DEPTH {
                        return Err(Exceeded::depth("XML elements"));
                    }
                    open.push(name);
                }
                &tag[end..]
            }
        };
    }
    Ok(Survey::default())
}

fn is_declaration(tag: &str) -> bool {
    tag.strip_prefix("?xml").is_some_and(|rest| rest.starts_with(char::is_whitespace))
}

/// The index of the first `>` or `[` outside quotes.
fn end_of_tag(tag: &[u8]) -> Result<Option<usize>, Exceeded> {
    let mut bytes = tag.iter().enumerate();
    for _ in 0..=ATTRIBUTES {
        match bytes.find(|(_, byte)| matches!(byte, b'>' | b'[' | b'"' | b'\'')) {
            Some((_, quote @ (b'"' | b'\''))) => drop(bytes.find(|(_, byte)| *byte == quote)),
            end => return Ok(end.map(|(index, _)| index)),
        }
    }
    Err(Exceeded(format!("an element has more than the limit of {ATTRIBUTES} attributes")))
}
