//! From a tileset's file to a [`Tileset`].

use super::inherit::{Holder, Library, Traits};
use super::project::Usage;
use super::raw::{self, class_name};
use crate::linear::{Projection, add, rotate};
use crate::problem::{Fault, quote};
use crate::tileset::{Extent, TileData};
use crate::{Collision, MapImage, ProblemKind, Shape, TileFrame, Tileset};
use std::collections::BTreeMap;
use std::time::Duration;

impl Holder {
    pub fn image(&self, path: String, size: [f64; 2], key: Option<String>) -> Option<MapImage> {
        (!path.is_empty()).then(|| MapImage {
            path: self.origin.as_ref().map(|origin| origin.rebase(&path)).unwrap_or(path),
            size: size.map(|side| side as u32),
            transparent: key.and_then(|color| color.parse().ok()),
        })
    }
}

impl Library<'_> {
    pub fn tileset(&mut self, raw: raw::Tileset, holder: &mut Holder) -> Result<Tileset, Fault> {
        let with_tiles = self.files.source.with_tiles;
        let tile_size = [raw.tilewidth, raw.tileheight];
        let image_size = [raw.imagewidth, raw.imageheight].map(Option::unwrap_or_default);
        let [columns, rows] = [0, 1].map(|i| {
            let [margin, spacing] = [raw.margin, raw.spacing].map(f64::from);
            ((image_size[i] - margin + spacing) / (tile_size[i] + spacing)) as u32
        });
        let image = holder.image(raw.image, image_size, raw.transparentcolor);
        let is_collection = image.is_none() && raw.tiles.iter().any(|tile| !tile.image.is_empty());
        let mut tileset = Tileset {
            name: raw.name,
            class: raw.class.unwrap_or_default(),
            properties: raw.properties.values,
            image,
            offset: [raw.tileoffset.x, raw.tileoffset.y],
            file: None,
            tile_size,
            margin: raw.margin,
            spacing: raw.spacing,
            columns: if raw.columns > 0 { raw.columns } else { columns },
            extent: match (raw.tilecount, columns.saturating_mul(rows)) {
                _ if is_collection => Extent::Described,
                (count @ 1.., _) | (_, count @ 1..) => Extent::Below(count),
                _ => Extent::Unknown,
            },
            anchor: anchor(&raw.objectalignment),
            fills_cell: raw.tilerendersize.as_deref() == Some("grid"),
            keeps_aspect: raw.fillmode.as_deref() == Some("preserve-aspect-fit"),
            described: BTreeMap::new(),
        };
        holder.adopt(&mut tileset.properties);
        let grid = raw.grid.filter(|grid| grid.orientation == "isometric");
        let diamond = grid.map(|grid| [grid.width, grid.height]);
        for tile in raw.tiles {
            tileset.described.insert(tile.id, self.tile_data(tile, tile_size, diamond, holder)?);
        }
        if with_tiles {
            let mut faults = raw.properties.faults;
            faults.extend(gaps(&tileset));
            for fault in &mut faults {
                fault.message.push_str(&format!(" (on tileset {})", quote(&tileset.name)));
            }
            self.note(&holder.path, faults);
            let Self { project, budget, .. } = self;
            project.complete(&mut tileset.properties, &tileset.class, Usage::Tileset, budget)?;
            for data in tileset.described.values_mut() {
                let completed = data.completed.insert(data.properties.clone());
                project.complete(completed, &data.class, Usage::Tile, budget)?;
            }
        }
        Ok(tileset)
    }

    /// `diamond` is the size of the isometric grid that collision shapes were drawn on, if any.
    fn tile_data(
        &mut self,
        mut tile: raw::Tile,
        usual_size: [f64; 2],
        diamond: Option<[f64; 2]>,
        holder: &mut Holder,
    ) -> Result<TileData, Fault> {
        for fault in &mut tile.properties.faults {
            fault.message.push_str(&format!(" (on tile {})", tile.id));
        }
        self.note(&holder.path, tile.properties.faults);
        holder.adopt(&mut tile.properties.values);
        let sizes = [[tile.width, tile.height], [tile.imagewidth, tile.imageheight]];
        let size = sizes.into_iter().find(|size| size[0] > 0.0 && size[1] > 0.0);
        let projection = diamond.map_or(Projection::Flat, |size| Projection::isometric(size, 1));
        // The diamond lies at the foot of the picture.
        let lowered = diamond.map(|[_, height]| size.unwrap_or(usual_size)[1] - height);
        let mut collision = Vec::new();
        for raw in tile.objectgroup.into_iter().flat_map(|layer| layer.objects) {
            let at = projection.point_to_screen([raw.x, raw.y]);
            let at = lowered.map_or(at, |down| add(at, [0.0, down]));
            collision.push(shape(at, self.inner_traits(raw, holder)?, projection));
        }
        let frame = |frame: raw::Frame| TileFrame {
            id: frame.tileid,
            duration: Duration::from_millis(frame.duration.into()),
        };
        Ok(TileData {
            class: class_name(tile.class, tile.old_class),
            image: holder.image(tile.image, sizes[1], tile.transparentcolor),
            corner: [tile.x, tile.y],
            size,
            properties: tile.properties.values,
            completed: None,
            collision,
            frames: tile.animation.into_iter().flatten().map(frame).collect(),
        })
    }
}

/// Warnings about what cannot be drawn.
fn gaps(tileset: &Tileset) -> Vec<Fault> {
    let mut messages = Vec::new();
    if tileset.image.is_some() && tileset.columns == 0 {
        messages.push("neither `columns` nor the image's width is given; save it in Tiled".into());
    }
    for (id, data) in &tileset.described {
        let lost = data.frames.iter().find(|frame| tileset.tile(frame.id).is_none());
        messages.extend(lost.map(|frame| {
            format!("the animation of tile {id} shows tile {}, which does not exist", frame.id)
        }));
    }
    messages.into_iter().map(|text| Fault::warning(ProblemKind::InvalidValue, text)).collect()
}

fn anchor(alignment: &str) -> Option<[f64; 2]> {
    Some(match alignment {
        "topleft" => [0.0, 0.0],
        "top" => [0.5, 0.0],
        "topright" => [1.0, 0.0],
        "left" => [0.0, 0.5],
        "center" => [0.5, 0.5],
        "right" => [1.0, 0.5],
        "bottomleft" => [0.0, 1.0],
        "bottom" => [0.5, 1.0],
        "bottomright" => [1.0, 1.0],
        _ => return None,
    })
}

/// A collision shape in the pixels of its tile's picture.
fn shape(position: [f64; 2], traits: Traits, projection: Projection) -> Collision {
    let rotation = traits.rotation.unwrap_or(0.0);
    let mut shape = traits.sized_shape();
    if rotation != 0.0 || projection != Projection::Flat {
        shape = shape.into_points();
    }
    if let Shape::Polygon { points } | Shape::Polyline { points } = &mut shape {
        points.iter_mut().for_each(|at| *at = rotate(projection.step_to_screen(*at), rotation));
    }
    let Traits { name, class, properties, .. } = traits;
    Collision { name, class, position, shape, properties }
}
