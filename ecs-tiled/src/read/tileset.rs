//! From a tileset's file to a [`Tileset`].

use super::holder::Holder;
use super::raw::{self, class_name};
use super::traits::Traits;
use crate::linear::{Projection, add, rotate};
use crate::problem::Fault;
use crate::tileset::{Extent, TileData};
use crate::{Collision, ProblemKind, Shape, Source, TileFrame, Tileset};
use std::collections::BTreeMap;
use std::mem::take;
use std::time::Duration;

/// Takes all but the tiles out of `raw`.
pub(super) fn outline(raw: &mut raw::Tileset, holder: &Holder, source: &Source) -> Tileset {
    let tile_size = [raw.tilewidth, raw.tileheight];
    let stated = [raw.imagewidth, raw.imageheight].map(Option::unwrap_or_default);
    let image = holder.image(take(&mut raw.image), stated, raw.transparentcolor.take(), source);
    // The editor cuts the image afresh, so the counts in the file matter only if its size is unknown.
    let [columns, rows] = [0, 1].map(|i| {
        let side = image.as_ref()?.size[i];
        let [room, margin, spacing] = [side, raw.margin, raw.spacing].map(f64::from);
        let count = (room - margin + spacing) / (tile_size[i] + spacing);
        (side > 0 && tile_size[i] > 0.0).then_some(count as u32)
    });
    let is_collection = image.is_none() && raw.tiles.iter().any(|tile| !tile.image.is_empty());
    let mut properties = take(&mut raw.properties.values);
    holder.adopt(&mut properties);
    Tileset {
        name: take(&mut raw.name),
        class: raw.class.take().unwrap_or_default(),
        properties,
        image,
        offset: [raw.tileoffset.x, raw.tileoffset.y],
        file: None,
        tile_size,
        margin: raw.margin,
        spacing: raw.spacing,
        columns: columns.unwrap_or(raw.columns),
        extent: match (columns.zip(rows), raw.tilecount) {
            _ if is_collection => Extent::Described,
            (Some((columns, rows)), _) => Extent::Below(columns.saturating_mul(rows)),
            (None, 0) => Extent::Unknown,
            (None, count) => Extent::Below(count),
        },
        anchor: anchor(&raw.objectalignment),
        fills_cell: raw.tilerendersize.as_deref() == Some("grid"),
        keeps_aspect: raw.fillmode.as_deref() == Some("preserve-aspect-fit"),
        described: BTreeMap::new(),
    }
}

/// All but the collision shapes.
pub(super) fn tile_data(mut tile: raw::Tile, holder: &Holder, source: &Source) -> TileData {
    holder.adopt(&mut tile.properties.values);
    let stated = [tile.imagewidth, tile.imageheight];
    let image = holder.image(tile.image, stated, tile.transparentcolor, source);
    let whole = image.as_ref().map_or(stated, |image| image.size.map(f64::from));
    let frame = |frame: raw::Frame| TileFrame {
        id: frame.tileid,
        duration: Duration::from_millis(frame.duration.into()),
    };
    TileData {
        class: class_name(tile.class, tile.old_class),
        image,
        corner: [tile.x, tile.y],
        size: [[tile.width, tile.height], whole].into_iter().find(|&[w, h]| w > 0.0 && h > 0.0),
        properties: tile.properties.values,
        completed: None,
        collision: Vec::new(),
        frames: tile.animation.into_iter().flatten().map(frame).collect(),
    }
}

/// The shapes of a tile of this size, each given with its position on the tileset's grid.
pub(super) fn collision(
    shapes: Vec<([f64; 2], Traits)>,
    size: [f64; 2],
    grid: Option<&raw::Grid>,
) -> Vec<Collision> {
    let (projection, lowered) = match grid.filter(|grid| grid.orientation == "isometric") {
        // The diamond lies at the foot of the picture.
        Some(grid) => (Projection::isometric([grid.width, grid.height], 1), size[1] - grid.height),
        None => (Projection::Flat, 0.0),
    };
    let place = |at| add(projection.point_to_screen(at), [0.0, lowered]);
    shapes.into_iter().map(|(at, traits)| shape(place(at), traits, projection)).collect()
}

/// Warnings about what cannot be drawn.
pub(super) fn gaps(tileset: &Tileset) -> Vec<Fault> {
    let mut messages = Vec::new();
    if tileset.image.as_ref().is_some_and(|image| image.size[0] == 0) && tileset.columns == 0 {
        let advice = "save it in Tiled, or have the game call `Source::with_image_sizes`";
        messages.push(format!("neither `columns` nor the image's width is given; {advice}"));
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
