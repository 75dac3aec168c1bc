//! Tiles as entities: a cell whose tile has components is loaded as a tile object.

use super::assemble::Assembler;
use crate::limits::{Budget, Exceeded, THINGS};
use crate::problem::{Place, Report};
use crate::read::cell_object;
use crate::{Map, MapLayer, Object};
use ecs_core::SerdeWorld;
use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;

/// The objects that a map's cells amount to: the lowest layer first, and row by row.
///
/// What is wrong with a tile is reported once, at the first cell that shows it.
pub(super) fn objects<W: SerdeWorld>(
    map: &Map,
    file: &Path,
    assembler: &Assembler<'_, W>,
    budget: &mut Budget,
    report: &mut Report,
) -> Result<Vec<Object>, Exceeded> {
    let mut is_entity = HashMap::new();
    let mut chosen = Vec::new();
    for tiles in map.tile_layers() {
        for cell in tiles.cells() {
            let data = cell.tile.data();
            if data.class.is_empty() && data.properties.is_empty() {
                continue;
            }
            let verdict = match is_entity.entry(cell.gid.unflipped()) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(unknown) => {
                    let faults = &mut Vec::new();
                    let verdict = assembler.is_entity(cell.tile, budget, faults)?;
                    report.extend(
                        Place::cell(file, &tiles.layer.name, [cell.x, cell.y]),
                        faults.drain(..),
                    );
                    *unknown.insert(verdict)
                }
            };
            if verdict {
                if chosen.len() >= THINGS {
                    let message = format!("more than the limit of {THINGS} cells become entities");
                    return Err(Exceeded(message));
                }
                chosen.push((tiles, cell));
            }
        }
    }
    let mut objects = Vec::with_capacity(chosen.len());
    for layer in chosen.chunk_by(|(a, _), (b, _)| a.layer.index == b.layer.index) {
        let start = objects.len();
        for (tiles, cell) in layer {
            objects.push(cell_object(tiles, cell, budget)?);
        }
        let mut order = Vec::from_iter(layer.iter().zip(&mut objects[start..]));
        order.sort_by_key(|((tiles, cell), _)| tiles.grid.draw_order([cell.x, cell.y]));
        order.into_iter().enumerate().for_each(|(place, (_, object))| object.draw_order = place);
    }
    Ok(objects)
}

/// Empties the cells that became entities, so that they are not drawn twice. The others stay
/// cells, and are no longer objects. `is_entity` has one answer for each object.
pub(super) fn settle(map: &mut Map, mut is_entity: impl Iterator<Item = bool>) {
    let Map { objects, layers, .. } = map;
    objects.retain(|object| {
        let (is_entity, Some(cell)) = (is_entity.next() == Some(true), object.cell) else {
            return true;
        };
        if let (true, MapLayer::Tiles(tiles)) = (is_entity, &mut layers[object.layer.index]) {
            tiles.cells.clear(cell);
        }
        is_entity
    });
}
