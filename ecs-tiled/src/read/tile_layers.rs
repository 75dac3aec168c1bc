//! Builds a map's tile layers, and checks their cells against its tilesets.

use super::tiles::{no_such_tile, no_tileset};
use super::{cells, raw};
use crate::cells::Cells;
use crate::grid::Grid;
use crate::overhang::{Overhang, greatest_reach};
use crate::problem::{Fault, Place, Report, quote};
use crate::tileset::{Extent, Tilesets};
use crate::{Layer, Map, TileLayer, TileRef};
use std::path::Path;
use std::sync::Arc;

/// What all the tile layers of a map share.
pub(super) struct TileLayers {
    grid: Grid,
    tilesets: Arc<Tilesets>,
    /// No gid below this needs a check, which spares most layers a look at each cell.
    first_gap: u32,
    greatest_reach: u64,
}

impl TileLayers {
    pub fn new(map: &Map, has_every_tileset: bool) -> Self {
        let (grid, tilesets) = (map.grid(), map.tilesets.clone());
        // An unread tileset is reported already, and its cells would only repeat that.
        let mut first_gap = if has_every_tileset { 1 } else { u32::MAX };
        for (first, tileset) in &tilesets.0 {
            if *first <= first_gap {
                let count = if let Extent::Below(count) = tileset.extent { count } else { 0 };
                first_gap = first.saturating_add(count).max(1);
            }
        }
        Self { grid, first_gap, greatest_reach: greatest_reach(&tilesets, grid.tile), tilesets }
    }

    /// The layer is left empty if its data is at fault.
    pub fn read(
        &self,
        raw: &mut raw::Layer,
        layer: Arc<Layer>,
        file: &Path,
        report: &mut Report,
    ) -> TileLayer {
        let cells = cells::decode(raw).unwrap_or_else(|mut fault| {
            fault.message.insert_str(0, &format!("layer {}: ", quote(&layer.name)));
            report.add(Place::file(file), fault);
            Cells::default()
        });
        if let Some((cell, fault)) = self.lost_cells(&cells) {
            report.add(Place::cell(file, &layer.name, cell), fault);
        }
        let overhang = Overhang::of(&cells, &self.tilesets, self.grid.tile, self.greatest_reach);
        TileLayer { layer, cells, grid: self.grid, tilesets: self.tilesets.clone(), overhang }
    }

    /// One fault for all the cells that lack a tile, with the cell to report it at.
    fn lost_cells(&self, cells: &Cells) -> Option<([i32; 2], Fault)> {
        if cells.highest() < self.first_gap {
            return None;
        }
        let mut lost = cells.iter().filter(|&(_, gid)| self.tilesets.tile(gid).is_none());
        let first = lost.next()?;
        let orphan = cells.iter().find(|&(_, gid)| self.tilesets.find(gid).is_none());
        let (cell, gid) = orphan.unwrap_or(first);
        let mut fault = match self.tilesets.find(gid) {
            Some((tileset, id)) => no_such_tile(TileRef { tileset, id }),
            None => no_tileset(gid),
        };
        if let more @ 1.. = lost.count() {
            fault.message.push_str(&format!(" (and {more} more of its cells lack a tile)"));
        }
        Some((cell, fault))
    }
}
