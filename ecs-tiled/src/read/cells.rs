//! From a tile layer's data, in any encoding, to its cells.

use super::raw::{self, Chunk, Data};
use super::scalar::parse_whole;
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
    fn visit(layers: &mut [raw::Layer], size: [u32; 2]) -> u128 {
        let mut cells = 0;
        for layer in layers {
            if let (None, Some(data)) = (&layer.chunks, layer.data.take()) {
                let [width, height] =
                    [layer.width.unwrap_or(size[0]), layer.height.unwrap_or(size[1])];
                layer.chunks = Some(vec![Chunk { x: 0, y: 0, width, height, data }]);
            }
            // The editor reads a layer or a chunk with no data as empty, whatever its size.
            layer.chunks.iter_mut().for_each(|all| all.retain(|chunk| !chunk.data.is_blank()));
            // Keeping track of a row takes the memory of four cells.
            let area = |chunk: &Chunk| u128::from(chunk.width.max(4)) * u128::from(chunk.height);
            cells += layer.chunks.iter().flatten().map(area).sum::<u128>();
            cells += visit(&mut layer.layers, size);
        }
        cells
    }
    let layers = map.layers.as_deref_mut().unwrap_or_default();
    match visit(layers, [map.width, map.height]) {
        cells if cells > CELLS as u128 => {
            Err(Exceeded(format!("its tile layers have {cells} cells, past the limit of {CELLS}")))
        }
        _ => Ok(()),
    }
}

/// Takes the chunks out of a layer that was prepared.
pub(super) fn decode(layer: &mut raw::Layer) -> Result<Cells, Fault> {
    let chunks = layer.chunks.take().unwrap_or_default();
    let syntax = |message| Fault::error(ProblemKind::Syntax, message);
    let encoding = Encoding::of(layer).map_err(syntax)?;
    let start = [layer.x, layer.y].map(|index| index.unwrap_or(0.0) as i32);
    let is_whole = matches!(chunks[..], [Chunk { x: 0, y: 0, .. }]);
    let mut cells = Cells::default();
    for chunk in chunks {
        let Chunk { x, y, width, .. } = chunk;
        let fault =
            |cause| syntax(if is_whole { cause } else { format!("chunk ({x}, {y}): {cause}") });
        let first = first_cell(&chunk, start).map_err(fault)?;
        cells.push(first, width, gids(chunk, encoding).map_err(fault)?);
    }
    match cells.sort() {
        Some([x, y]) => {
            Err(Fault::error(ProblemKind::Duplicate, format!("two chunks hold cell ({x}, {y})")))
        }
        None => Ok(cells),
    }
}

/// How a layer's cells are written, where they are text.
#[derive(Clone, Copy)]
enum Encoding {
    Csv,
    Base64(Compression),
}

#[derive(Clone, Copy)]
enum Compression {
    None,
    /// gzip or zlib. The editor tells them apart by their first bytes, and not by their name.
    Deflate,
    Zstd,
}

impl Encoding {
    fn of(layer: &raw::Layer) -> Result<Self, String> {
        match [&layer.encoding, &layer.compression].map(|name| name.as_deref().unwrap_or("")) {
            ["csv", _] => Ok(Self::Csv),
            ["base64" | "", ""] => Ok(Self::Base64(Compression::None)),
            ["base64" | "", "gzip" | "zlib"] => Ok(Self::Base64(Compression::Deflate)),
            ["base64" | "", "zstd"] => Ok(Self::Base64(Compression::Zstd)),
            ["base64" | "", other] => Err(format!("unknown compression {}", quote(other))),
            [other, _] => Err(format!("unknown encoding {}", quote(other))),
        }
    }
}

/// Where a chunk begins in the map, if its layer begins at `start`.
fn first_cell(chunk: &Chunk, start: [i32; 2]) -> Result<[i32; 2], String> {
    let axis = |start: i32, at: i32, length: u32| {
        start.checked_add(at).filter(|first| first.checked_add_unsigned(length).is_some())
    };
    let first = axis(start[0], chunk.x, chunk.width).zip(axis(start[1], chunk.y, chunk.height));
    let too_far = || "it reaches past the last column or row that 32 bits can number".into();
    first.map(Into::into).ok_or_else(too_far)
}

fn gids(Chunk { width, height, data, .. }: Chunk, encoding: Encoding) -> Result<Vec<u32>, String> {
    let expected = width as usize * height as usize;
    let gids = match (data, encoding) {
        (Data::Gids(gids), _) => gids,
        (Data::List(text), _) | (Data::Text(text), Encoding::Csv) => csv(&text, expected)?,
        (Data::Text(text), Encoding::Base64(compression)) => binary(&text, compression, expected)?,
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
        gids.push(parse_whole(field).ok_or_else(|| {
            format!("value {} should be a gid, but is {}", gids.len() + 1, quote(field.trim()))
        })?);
        rest = after;
    }
    Ok(gids)
}

/// Stops once it has more cells than `expected`, however far the data would expand.
fn binary(text: &str, compression: Compression, expected: usize) -> Result<Vec<u32>, String> {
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
    let (sort, gids) = match (compression, bytes) {
        (Compression::None, _) => ("base64", little_endian(bytes, expected, room)),
        (Compression::Deflate, [0x1f, 0x8b, ..]) => {
            ("gzip", little_endian(GzDecoder::new(bytes), expected, room))
        }
        (Compression::Deflate, _) => {
            ("zlib", little_endian(ZlibDecoder::new(bytes), expected, room))
        }
        (Compression::Zstd, _) => {
            ("zstd", little_endian(FrameDecoder::with_limit(bytes, most), expected, room))
        }
    };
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
