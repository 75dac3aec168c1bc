//! How far a layer's tiles stick out of their cells, which decides how far around a view to look.

use crate::cells::Cells;
use crate::tileset::Tilesets;
use crate::{Gid, TileRef};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::sync::Arc;

/// How many of a layer's largest tiles are tried one by one, so that they do not widen the search.
const LISTED: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Overhang {
    /// No tile is drawn further than this from the bottom-left corner of its cell.
    pub reach: f64,
    /// The cells that are exceptions to that.
    pub larger: Vec<[i32; 2]>,
}

impl Overhang {
    /// `most` is the [`greatest_reach`] of the tilesets.
    pub fn of(cells: &Cells, tilesets: &Tilesets, cell_size: [f64; 2], most: u64) -> Self {
        let mut usual = (cell_size[0] + cell_size[1]) as u64;
        if most <= usual {
            return Self { reach: most as f64, larger: Vec::new() };
        }
        // A layer shows few tiles many times, and finding one takes two searches.
        let mut recent = [(Gid(0), 0); 256];
        let mut larger = BinaryHeap::new();
        cells.for_each(|cell, gid| {
            let gid = gid.unflipped();
            let known = &mut recent[usize::from(gid.0 as u8)];
            if known.0 != gid {
                let tile = tilesets.find(gid).map(|(tileset, id)| TileRef { tileset, id });
                *known = (gid, tile.map_or(0, |tile| reach(tile, cell_size)));
            }
            if known.1 > usual {
                larger.push(Reverse((known.1, cell)));
                if larger.len() > LISTED
                    && let Some(Reverse((least, _))) = larger.pop()
                {
                    usual = least;
                }
            }
        });
        let larger = larger.into_iter().filter(|Reverse((reach, _))| *reach > usual);
        Self { reach: usual as f64, larger: larger.map(|Reverse((_, cell))| cell).collect() }
    }
}

/// The reach of the largest tile that any layer could show.
pub(crate) fn greatest_reach(tilesets: &Tilesets, cell_size: [f64; 2]) -> u64 {
    // Many gids may lead to one tileset, which is measured once.
    let mut measured = HashSet::new();
    let distinct = tilesets.0.iter().filter(|(_, tileset)| measured.insert(Arc::as_ptr(tileset)));
    let tiles = distinct.flat_map(|(_, tileset)| {
        // No tileset has the last id, so it stands for the tiles that are not described.
        tileset.described.keys().chain([&u32::MAX]).map(|&id| TileRef { tileset, id })
    });
    tiles.map(|tile| reach(tile, cell_size)).max().unwrap_or(0)
}

/// In whole pixels, and however the tile is turned.
fn reach(tile: TileRef<'_>, cell_size: [f64; 2]) -> u64 {
    let (size, offset) = tile.in_cell(cell_size);
    size.into_iter().chain(offset).map(f64::abs).sum::<f64>().ceil() as u64
}
