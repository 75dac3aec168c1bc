//! Layers and groups, from the file's tree to one list.

use super::inherit::Holder;
use super::project::Usage;
use super::{Reader, cells, raw};
use crate::cells::Cells;
use crate::limits::text_weight;
use crate::linear::{add, mul};
use crate::problem::{Fault, Place, quote};
use crate::tileset::{Extent, Tilesets};
use crate::{Color, ImageLayer, Layer, MapLayer, ObjectLayer, ProblemKind, TileLayer, TileRef};
use std::sync::Arc;

impl Reader<'_> {
    /// Reads every tileset of the map, whether or not an object shows its tiles.
    pub(super) fn tilesets(&mut self, holder: &mut Holder) -> Result<(), Fault> {
        let mut tilesets = Tilesets::default();
        for index in 0..holder.tileset_count() {
            match self.library.tileset_at(index, holder) {
                Ok(found) => tilesets.0.push(found),
                Err(limit) if limit.kind == ProblemKind::Limit => return Err(limit),
                Err(fault) => {
                    self.has_every_tileset = false;
                    self.report.add(Place::file(&self.source.map), fault);
                }
            }
        }
        self.survey = Survey::new(&tilesets, self.map.grid().tile);
        // With one missing, its cells would count from the tileset before it.
        if self.has_every_tileset {
            self.map.tilesets = Arc::new(tilesets);
        }
        Ok(())
    }

    /// `around` sums up the enclosing groups.
    pub(super) fn layer(
        &mut self,
        mut raw: raw::Layer,
        around: &Layer,
        holder: &mut Holder,
    ) -> Result<(), Fault> {
        let layer = self.common(&mut raw, around, holder)?;
        if raw.sort == "group" || !raw.layers.is_empty() {
            raw.objects.into_iter().try_for_each(|object| self.object(object, &layer, holder))?;
            let mut group = Arc::unwrap_or_clone(layer);
            group.groups.push(group.name.clone());
            return raw.layers.into_iter().try_for_each(|inner| self.layer(inner, &group, holder));
        }
        self.layers_seen += 1;
        let start = self.map.objects.len();
        let objects = std::mem::take(&mut raw.objects);
        objects.into_iter().try_for_each(|object| self.object(object, &layer, holder))?;
        if !self.source.with_tiles {
            return Ok(());
        }
        let content = if raw.sort == "tilelayer" || raw.chunks.is_some() {
            MapLayer::Tiles(self.tile_layer(&mut raw, layer))
        } else if raw.sort == "imagelayer" {
            let size = [raw.imagewidth, raw.imageheight].map(Option::unwrap_or_default);
            let image = holder.image(raw.image.unwrap_or_default(), size, raw.transparentcolor);
            let repeat = [raw.repeatx, raw.repeaty].map(Option::unwrap_or_default);
            MapLayer::Image(ImageLayer { layer, image, repeat })
        } else {
            let mut objects = Vec::from_iter(start..self.map.objects.len());
            if raw.draworder.as_deref() != Some("index") {
                let depth = |index: usize| self.map.to_screen(self.map.objects[index].position)[1];
                objects.sort_by(|&a, &b| depth(a).total_cmp(&depth(b)));
            }
            MapLayer::Objects(ObjectLayer { layer, objects })
        };
        self.map.layers.push(content);
        Ok(())
    }

    fn common(
        &mut self,
        raw: &mut raw::Layer,
        around: &Layer,
        holder: &Holder,
    ) -> Result<Arc<Layer>, Fault> {
        let given = std::mem::take(&mut raw.properties);
        for mut fault in given.faults {
            fault.message.push_str(&format!(" (on layer {})", quote(&raw.name)));
            self.report.add(Place::file(&self.source.map), fault);
        }
        let budget = &mut self.library.budget;
        budget.spend(around.groups.iter().map(|name| 1 + text_weight(name)).sum())?;
        let offset = [raw.offsetx, raw.offsety];
        let tint = raw.tintcolor.as_deref().and_then(|color| color.parse().ok());
        let mut layer = Layer {
            name: std::mem::take(&mut raw.name),
            class: std::mem::take(&mut raw.class),
            groups: around.groups.clone(),
            offset: add(around.offset, around.projection.step_to_map(offset)),
            screen_offset: add(around.screen_offset, offset),
            visible: around.visible && raw.visible.unwrap_or(true),
            opacity: around.opacity * raw.opacity.unwrap_or(1.0),
            tint: around.tint.times(tint.unwrap_or(Color::WHITE)),
            parallax: mul(
                around.parallax,
                [raw.parallaxx, raw.parallaxy].map(|f| f.unwrap_or(1.0)),
            ),
            index: self.layers_seen,
            properties: given.values,
            projection: around.projection,
        };
        holder.adopt(&mut layer.properties);
        self.library.project.complete(&mut layer.properties, &layer.class, Usage::Layer, budget)?;
        Ok(Arc::new(layer))
    }

    /// The layer is left empty if its data is at fault.
    fn tile_layer(&mut self, raw: &mut raw::Layer, layer: Arc<Layer>) -> TileLayer {
        let cells = cells::decode(raw).unwrap_or_else(|mut fault| {
            fault.message.insert_str(0, &format!("layer {}: ", quote(&layer.name)));
            self.report.add(Place::file(&self.source.map), fault);
            Cells::default()
        });
        let tilesets = self.map.tilesets.clone();
        // An unread tileset is reported already, and its cells would only repeat that.
        if cells.highest() >= self.survey.first_gap && self.has_every_tileset {
            let mut lost = cells.iter().filter(|&(_, gid)| tilesets.tile(gid).is_none());
            if let Some(first) = lost.next() {
                let orphan = cells.iter().find(|&(_, gid)| tilesets.find(gid).is_none());
                let (cell, gid) = orphan.unwrap_or(first);
                let mut fault = match tilesets.find(gid) {
                    Some((tileset, id)) => super::no_such_tile(TileRef { tileset, id }),
                    None => super::no_tileset(gid),
                };
                if let more @ 1.. = lost.count() {
                    fault.message.push_str(&format!(" (and {more} more of its cells lack a tile)"));
                }
                self.report.add(Place::cell(&self.source.map, &layer, cell), fault);
            }
        }
        TileLayer { layer, cells, grid: self.map.grid(), tilesets, reach: self.survey.reach }
    }
}

/// What every tile layer needs to know about the map's tilesets.
#[derive(Default)]
pub(super) struct Survey {
    /// Every gid below this has a tile, which spares most layers a check of each cell.
    first_gap: u32,
    reach: f64,
}

impl Survey {
    pub fn new(tilesets: &Tilesets, cell: [f64; 2]) -> Self {
        let mut survey = Self { first_gap: 1, reach: 0.0 };
        // Many gids may lead to one tileset, which is measured once.
        let mut measured = std::collections::HashSet::new();
        for (first, tileset) in &tilesets.0 {
            if *first <= survey.first_gap {
                let count = if let Extent::Below(count) = tileset.extent { count } else { 0 };
                survey.first_gap = first.saturating_add(count).max(1);
            }
            if !measured.insert(Arc::as_ptr(tileset)) {
                continue;
            }
            // No tileset has the last id, so it stands for the tiles that are not described.
            for &id in tileset.described.keys().chain([&u32::MAX]) {
                let tile = TileRef { tileset, id };
                let size = if tileset.fills_cell { cell } else { tile.size() };
                let offset = mul(tileset.offset, tile.scale(size));
                let reach = size.into_iter().chain(offset).map(f64::abs).sum();
                survey.reach = survey.reach.max(reach);
            }
        }
        survey
    }
}
