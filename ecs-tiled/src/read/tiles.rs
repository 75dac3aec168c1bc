//! What an object gets from its tile, and the object that a cell amounts to.

use super::traits::{ShownTile, Traits};
use crate::limits::{Budget, Exceeded, text_weight};
use crate::linear::{add, half, mul, sub};
use crate::problem::{Fault, quote};
use crate::quad::{Pose, mirrored};
use crate::tileset::SharedTile;
use crate::{Gid, Object, Orientation, ProblemKind, Shape, Tile, TileCell, TileLayer, TileRef};

/// Gives an object its tile's class and properties, and returns its shape.
pub(super) fn apply(
    object: &mut Traits,
    ShownTile { tile: shared, flags, gid }: ShownTile,
    orientation: Orientation,
    budget: &mut Budget,
) -> Result<Shape, Exceeded> {
    let tile = shared.get();
    let (data, tileset) = (tile.data(), tile.tileset);
    budget.spend(data.properties.weight() + text_weight(&data.class))?;
    if object.class.is_empty() {
        object.class.clone_from(&data.class);
    }
    object.properties.inherit(&data.properties);

    let natural = tile.size();
    let size = [0, 1].map(|i| if object.size[i] == 0.0 { natural[i] } else { object.size[i] });
    let scale = tile.scale(size);
    let Pose { flip, .. } = Pose::new(flags, [0.0; 2], size, orientation);
    let usual = if orientation == Orientation::Isometric { [0.5, 1.0] } else { [0.0, 1.0] };
    let top_left = sub(mul(tileset.offset, scale), mul(tileset.anchor.unwrap_or(usual), size));
    // A picture that keeps its aspect sits in the middle of the object's box.
    let drawn = if tileset.keeps_aspect { mul(natural, scale) } else { size };
    let corner = add(top_left, half(sub(size, drawn)));
    let origin = [0, 1].map(|i| corner[i] + if flip[i] { drawn[i] } else { 0.0 });
    let stretch = |point| mul(point, mirrored(scale, flip));
    let tile = Tile {
        tileset: tileset.name.clone(),
        id: tile.id,
        gid,
        image: tile.image().map(|image| image.path.clone()),
        flip_x: flip[0],
        flip_y: flip[1],
        top_left,
        collision: data.collision.iter().map(|c| c.clone().transformed(origin, stretch)).collect(),
        definition: shared.clone(),
    };
    let shape = Shape::Tile { size, tile: Box::new(tile) };
    budget.spend(shape.weight())?;
    Ok(shape)
}

/// Adds the turn that a gid's flags give a tile object to the object's own.
pub(super) fn turn(object: &mut Object, flags: Gid, orientation: Orientation) {
    let [low, high] = object.shape.bounds();
    let pose = Pose::standing(flags, [low[0], high[1]], sub(high, low), orientation);
    if pose.rotation != 0.0 {
        let center = object.layer.projection.point_to_screen(object.to_map(pose.center));
        object.rotation += pose.rotation;
        object.center_on(center);
    }
}

/// The tile object that would look exactly like this cell.
pub(crate) fn cell_object(
    tiles: &TileLayer,
    cell: &TileCell<'_>,
    budget: &mut Budget,
) -> Result<Object, Exceeded> {
    let pose = cell.pose();
    let (tileset, id) = tiles.tilesets.find(cell.gid).expect("the cell was found by its gid");
    let tile = SharedTile { tileset: tileset.clone(), id };
    let shown = ShownTile { tile, flags: cell.gid, gid: Some(cell.gid) };
    let mut traits = Traits { size: pose.size, ..Traits::default() };
    let mut object = Object {
        shape: apply(&mut traits, shown, tiles.grid.orientation, budget)?,
        id: 0,
        name: traits.name,
        class: traits.class,
        layer: tiles.layer.clone(),
        cell: Some([cell.x, cell.y]),
        position: [0.0; 2],
        rotation: pose.rotation,
        draw_order: 0,
        visible: true,
        opacity: 1.0,
        properties: traits.properties,
    };
    object.center_on(pose.center);
    Ok(object)
}

pub(super) fn no_tileset(gid: Gid) -> Fault {
    Fault::error(ProblemKind::InvalidValue, format!("no tileset has tile {}", gid.unflipped().0))
}

/// The editor shows a red cross for it.
pub(super) fn no_such_tile(TileRef { tileset, id }: TileRef<'_>) -> Fault {
    let message = format!("tileset {} has no tile {id}", quote(&tileset.name));
    Fault::warning(ProblemKind::InvalidValue, message)
}
