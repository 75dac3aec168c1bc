//! From a tile layer's data, in any encoding, to its cells.

use super::raw::{self, Chunk, Data};
use crate::ProblemKind;
use crate::cells::Cells;
use crate::limits::{CELLS, Exceeded};
use crate::problem::{Fault, quote};
use base64::Engine;
use base64::engine::general_purpose;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use std::io::{self, Read};
use zrip::FrameDecoder;

/// Gives every tile layer its cells as chunks, and refuses too many before any is decoded.
pub(super) fn prepare(map: &mut raw::Map) -> Result<(), Exceeded> {
    fn visit(layers: &mut [raw::Layer], size: [u32; 2], is_infinite: bool) -> u128 {
        let mut cells = 0;
        for layer in layers {
            let whole = layer.data.take().filter(|data| !(is_infinite && data.is_blank()));
            if let (None, Some(data)) = (&layer.chunks, whole) {
                let [width, height] =
                    [layer.width.unwrap_or(size[0]), layer.height.unwrap_or(size[1])];
                layer.chunks = Some(vec![Chunk { x: 0, y: 0, width, height, data }]);
            }
            // Keeping track of a row takes the memory of four cells.
            let area = |chunk: &Chunk| u128::from(chunk.width.max(4)) * u128::from(chunk.height);
            cells += layer.chunks.iter().flatten().map(area).sum::<u128>();
            cells += visit(&mut layer.layers, size, is_infinite);
        }
        cells
    }
    let layers = map.layers.as_deref_mut().unwrap_or_default();
    match visit(layers, [map.width, map.height], map.infinite == Some(true)) {
        cells if cells > CELLS as u128 => {
            Err(Exceeded(format!("its tile layers have {cells} cells, past the limit of {CELLS}")))
        }
        _ => Ok(()),
    }
}

/// Takes the chunks out of a layer that was prepared.
pub(super) fn decode(layer: &mut raw::Layer) -> Result<Cells, Fault> {
    let chunks = layer.chunks.take().unwrap_or_default();
    let [encoding, compression] =
        [&layer.encoding, &layer.compression].map(|name| name.as_deref().unwrap_or(""));
    let is_whole = matches!(chunks[..], [Chunk { x: 0, y: 0, .. }]);
    let mut cells = Cells::default();
    for chunk in chunks {
        let Chunk { x, y, width, .. } = chunk;
        let gids = gids(chunk, encoding, compression).map_err(|cause| {
            let message = if is_whole { cause } else { format!("chunk ({x}, {y}): {cause}") };
            Fault::error(ProblemKind::Syntax, message)
        })?;
        cells.push([x, y], width, gids);
    }
    match cells.sort() {
        Some([x, y]) => {
            Err(Fault::error(ProblemKind::Duplicate, format!("two chunks hold cell ({x}, {y})")))
        }
        None => Ok(cells),
    }
}

fn gids(chunk: Chunk, encoding: &str, compression: &str) -> Result<Vec<u32>, String> {
    let Chunk { x, y, width, height, data } = chunk;
    if x.checked_add_unsigned(width).and(y.checked_add_unsigned(height)).is_none() {
        return Err("it reaches past the last column or row that 32 bits can number".into());
    }
    let expected = width as usize * height as usize;
    let gids = match (data, encoding) {
        (Data::Gids(gids), _) => gids,
        (Data::List(text), _) | (Data::Text(text), "csv") => csv(&text, expected)?,
        (Data::Text(text), "base64" | "") => binary(&text, compression, expected)?,
        (Data::Text(_), _) => return Err(format!("unknown encoding {}", quote(encoding))),
    };
    let found = match gids.len() {
        count if count == expected => return Ok(gids),
        count if count < expected => count.to_string(),
        _ => "more".to_owned(),
    };
    Err(format!("{width} by {height} needs {expected} cells, but it has {found}"))
}

/// Stops once it has more cells than `expected`.
fn csv(text: &str, expected: usize) -> Result<Vec<u32>, String> {
    let mut gids = Vec::with_capacity(expected.min(text.len() / 2 + 1));
    let mut rest = text.trim_ascii_end();
    while !rest.is_empty() && gids.len() <= expected {
        // Nearly every cell is bare digits and a comma, which one pass reads.
        let (mut number, mut digits) = (0_u64, 0);
        for digit in rest.bytes().take(10).take_while(u8::is_ascii_digit) {
            (number, digits) = (number * 10 + u64::from(digit - b'0'), digits + 1);
        }
        if let (Ok(gid), 1.., Some(b',')) = (number.try_into(), digits, rest.as_bytes().get(digits))
        {
            gids.push(gid);
            rest = &rest[digits + 1..];
            continue;
        }
        let (field, after) = rest.split_once(',').unwrap_or((rest, ""));
        gids.push(raw::parse_whole(field).ok_or_else(|| {
            format!("value {} should be a gid, but is {}", gids.len() + 1, quote(field.trim()))
        })?);
        rest = after;
    }
    Ok(gids)
}

/// Stops once it has more cells than `expected`, however far the data would expand.
fn binary(text: &str, compression: &str, expected: usize) -> Result<Vec<u32>, String> {
    #[cfg(target_arch = "x86_64")]
    let engine = base64::engine::Simd::standard(general_purpose::PAD_INDIFFERENT);
    #[cfg(not(target_arch = "x86_64"))]
    let engine = general_purpose::STANDARD_PAD_INDIFFERENT;
    // Tiled writes one line, but other tools wrap it.
    let bytes = (engine.decode(text.trim_ascii()))
        .or_else(|_| engine.decode(String::from_iter(text.split_ascii_whitespace())))
        .map_err(|error| format!("its base64 is damaged: {error}"))?;
    // Room for all the cells at once, unless so few bytes are unlikely to hold them.
    let room = Vec::with_capacity(expected.min(bytes.len().saturating_mul(256)));
    let bytes = bytes.as_slice();
    // zstd yields up to 128 KiB at a time, and must get past the last cell to show that there are more.
    let most = 4 * expected + (256 << 10);
    let gids = match compression {
        "" => little_endian(bytes, expected, room),
        "gzip" => little_endian(GzDecoder::new(bytes), expected, room),
        "zlib" => little_endian(ZlibDecoder::new(bytes), expected, room),
        "zstd" => little_endian(FrameDecoder::with_limit(bytes, most), expected, room),
        _ => return Err(format!("unknown compression {}", quote(compression))),
    };
    let sort = if compression.is_empty() { "base64" } else { compression };
    gids.map_err(|error| format!("its {sort} is damaged: {error}"))
}

fn little_endian(bytes: impl Read, expected: usize, mut gids: Vec<u32>) -> io::Result<Vec<u32>> {
    const PIECE: usize = 1 << 16;
    let mut bytes = bytes.take(4 * (expected as u64 + 1));
    let mut piece = Vec::with_capacity(PIECE.min(4 * expected + 4));
    while bytes.by_ref().take(PIECE as u64).read_to_end(&mut piece)? > 0 {
        let (words, []) = piece.as_chunks() else {
            return Err(io::Error::other("it ends in the middle of a cell"));
        };
        gids.extend(words.iter().copied().map(u32::from_le_bytes));
        piece.clear();
    }
    gids.shrink_to_fit();
    Ok(gids)
}
