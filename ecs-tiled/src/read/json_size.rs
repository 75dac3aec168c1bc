//! Holds JSON to the limits before any of it is built in memory.

use crate::limits::{DEPTH, Exceeded, Tally};

/// An array or an object that is open.
#[derive(Clone, Copy)]
struct Open {
    /// Its items are objects, layers, tiles or tilesets.
    holds_things: bool,
    /// Only the keys that lead to a layer's tile data lead here. The parser skips that data.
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
            b'[' | b'{' => {
                if open.holds_things { tally.thing() } else { tally.value() }?;
                if outer.len() >= DEPTH {
                    return Err(Exceeded::depth("JSON values"));
                }
                outer.push(open);
                let key = if open.is_array { &[][..] } else { last_string };
                let is_array = *byte == b'[';
                open = Open {
                    holds_things: is_array
                        && matches!(key, b"objects" | b"layers" | b"tiles" | b"tilesets"),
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
