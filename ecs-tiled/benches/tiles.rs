//! Reads one large tile layer from memory, beside the `tiled` crate:
//! `cargo bench -p ecs-tiled --bench tiles --features tiled/zstd`.
//!
//! The two take turns, and the best of each one's rounds is kept, so a busy machine favours neither.

use base64::Engine;
use ecs_tiled::{Map, Source};
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use std::hint::black_box;
use std::io::Read;
use std::path::Path;
use std::time::Instant;

const WIDTH: usize = 1000;

/// Stretches of one tile out of 256, a fifth of them empty, as in painted ground.
fn gids(count: usize) -> Vec<u32> {
    let rng = &mut fastrand::Rng::with_seed(1);
    let stretch = || std::iter::repeat_n(rng.u32(..320).saturating_sub(63), rng.usize(1..8));
    // The last cell, which each reader is asked for, is never empty.
    std::iter::repeat_with(stretch).flatten().take(count - 1).chain([7]).collect()
}

fn data(gids: &[u32], encoding: &str) -> String {
    let (raw, mut packed) = (Vec::from_iter(gids.iter().flat_map(|gid| gid.to_le_bytes())), vec![]);
    match encoding {
        "csv" => {
            let row = |row: &[u32]| Vec::from_iter(row.iter().map(u32::to_string)).join(",");
            let rows = Vec::from_iter(gids.chunks(WIDTH).map(row)).join(",\n");
            return format!("<data encoding=\"csv\">\n{rows}\n</data>");
        }
        "elements" => {
            let tiles: String = gids.iter().map(|gid| format!("<tile gid=\"{gid}\"/>\n")).collect();
            return format!("<data>{}</data>", tiles.replace(" gid=\"0\"", ""));
        }
        "gzip" => drop(GzEncoder::new(&*raw, Compression::default()).read_to_end(&mut packed)),
        "zlib" => drop(ZlibEncoder::new(&*raw, Compression::default()).read_to_end(&mut packed)),
        "zstd" => {
            let level = ruzstd::encoding::CompressionLevel::Fastest;
            packed = ruzstd::encoding::compress_to_vec(&*raw, level);
        }
        _ => packed = raw,
    }
    let compression =
        if encoding == "base64" { "" } else { &format!(" compression=\"{encoding}\"") };
    let text = base64::engine::general_purpose::STANDARD.encode(packed);
    format!("<data encoding=\"base64\"{compression}>\n{text}\n</data>")
}

fn map(gids: &[u32], encoding: &str) -> String {
    let size = format!(r#"width="{WIDTH}" height="{}""#, gids.len() / WIDTH);
    format!(
        r#"<map version="1.10" orientation="orthogonal" {size} tilewidth="16" tileheight="16">
<tileset firstgid="1" name="s" tilewidth="16" tileheight="16" tilecount="256" columns="16">
<image source="s.png" width="256" height="256"/></tileset>
<layer id="1" name="ground" {size}>{}</layer></map>"#,
        data(gids, encoding)
    )
}

/// Milliseconds to load, and the id of the tile in the last cell. Dropping the map is not timed.
fn timed<M>(load: impl FnOnce() -> M, last: impl FnOnce(&M) -> Option<u32>) -> (f64, Option<u32>) {
    let start = Instant::now();
    let map = black_box(load());
    (start.elapsed().as_secs_f64() * 1e3, last(&map))
}

fn main() {
    // `cargo test --all-targets` runs this without `--bench`, and should not take minutes.
    let is_bench = std::env::args().any(|argument| argument == "--bench");
    let sizes: &[_] = if is_bench { &[(1_000_000, 15), (10_000_000, 3)] } else { &[(WIDTH, 1)] };
    println!("{:<9}{:>10}{:>10}{:>10}{:>7}", "encoding", "cells", "ours, ms", "tiled, ms", "ratio");
    for encoding in ["csv", "base64", "zlib", "gzip", "zstd", "elements"] {
        for &(count, rounds) in sizes {
            let gids = gids(count);
            let (text, expected) = (map(&gids, encoding), Some(6));
            let (x, y) = (WIDTH as i32 - 1, (count / WIDTH) as i32 - 1);
            let source = Source::embedded("a.tmx", &text).with_tiles();
            let mut peer =
                tiled::Loader::with_reader(|_: &Path| Ok::<_, std::io::Error>(text.as_bytes()));
            let mut best = [f64::INFINITY; 2];
            for _ in 0..rounds {
                let ours = timed(
                    || Map::read(&source).unwrap(),
                    |map| Some(map.tile_layer("ground")?.get(x, y)?.tile.id()),
                );
                let theirs = timed(
                    || peer.load_tmx_map("a.tmx").ok(),
                    |map| Some(map.as_ref()?.get_layer(0)?.as_tile_layer()?.get_tile(x, y)?.id()),
                );
                assert_eq!(ours.1, expected);
                best[0] = best[0].min(ours.0);
                // The peer cannot read elements, nor zstd without its feature.
                if !matches!(encoding, "zstd" | "elements") || theirs.1.is_some() {
                    assert_eq!(theirs.1, expected);
                    best[1] = best[1].min(theirs.0);
                }
            }
            let [ours, theirs] = best;
            let peer = theirs.is_finite().then(|| format!("{theirs:>10.1}{:>7.2}", ours / theirs));
            println!("{encoding:<9}{count:>10}{ours:>10.1}{}", peer.unwrap_or_default());
        }
    }
}
