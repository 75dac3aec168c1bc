//! Holds JSON to the limits before any of it is built in memory.

use crate::limits::{DEPTH, Exceeded, Tally};

/// An array or an object that is open.
#[derive(Clone, Copy)]
struct Open {
    /// Its items are objects, layers, chunks, tiles or tilesets.
    holds_things: bool,
    /// Only the keys that lead to a layer's tile data lead here. That has a limit of its own.
    leads_to_tiles: bool,
    is_array: bool,
}

/// Leaves bad syntax for the parser to report.
pub(super) fn check(text: &str) -> Result<(), Exceeded> {
    let mut tally = Tally::default();
    let mut outer = Vec::new();
    let mut open = Open { holds_things: false, leads_to_tiles: true, is_array: true };
    let mut last_string = &[][..];
    let mut rest = text.as_bytes();
    while let [byte, after @ ..] = rest {
        rest = after;
        match byte {
            b'"' => (last_string, rest) = split_string(rest),
            b',' if !open.leads_to_tiles => tally.value()?,
            // Most of a large map is cells, which hold nothing to count.
            b',' => {
                rest = &rest
                    [rest.iter().take_while(|b| matches!(b, b'0'..=b'9' | b',' | b' ')).count()..]
            }
            b'[' | b'{' => {
                if open.holds_things { tally.thing() } else { tally.value() }?;
                if outer.len() >= DEPTH {
                    return Err(Exceeded::depth("JSON values"));
                }
                outer.push(open);
                let key = if open.is_array { &[][..] } else { last_string };
                let is_array = *byte == b'[';
                open = Open {
                    holds_things: matches!(
                        (is_array, key),
                        (true, b"objects" | b"layers" | b"tiles" | b"tilesets" | b"chunks")
                            | (false, b"tiles" | b"tileproperties")
                    ),
                    leads_to_tiles: open.leads_to_tiles
                        && (open.is_array || matches!(key, b"layers" | b"chunks" | b"data")),
                    is_array,
                };
            }
            b']' | b'}' => open = outer.pop().unwrap_or(open),
            _ => {}
        }
    }
    Ok(())
}

/// The content of a string whose opening quote is gone, and what follows it.
fn split_string(bytes: &[u8]) -> (&[u8], &[u8]) {
    let mut index = 0;
    while let Some(&byte) = bytes.get(index) {
        if byte == b'"' {
            return (&bytes[..index], &bytes[index + 1..]);
        }
        index += if byte == b'\\' { 2 } else { 1 };
    }
    (bytes, &[])
}
