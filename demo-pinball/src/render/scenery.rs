//! What stands still on the table, painted once except for the pictures that change.

use demo_shell::Canvas;
use ecs_core::prelude::*;
use glam::Vec2;

use super::layer::Layer;
use super::picture;
use super::sprite::{GLOW, Look};
use super::view::View;
use crate::World;
use crate::components::*;
use crate::layout::STAGE;
use crate::table::Gallery;

/// Things that are drawn one over another.
pub(super) struct Scenery {
    /// All that has no changing picture beneath it.
    pub base: Layer,
    pub above: Vec<Stratum>,
}

pub(super) enum Stratum {
    /// An entity whose picture changes.
    Live(Entity),
    /// Still things that cover one of those.
    Painted(Layer),
}

impl Scenery {
    /// Paints `entities`, the lowest first, onto `base`.
    pub fn new(
        mut base: Layer,
        entities: &[Entity],
        world: &World,
        gallery: &Gallery,
        view: View,
    ) -> Self {
        let scale = base.canvas.scale();
        let paint = |canvas: &mut Canvas, shift: Vec2, entity| {
            let (extent, view) = (picture::visible(view), view.shifted(shift));
            if let Some((backdrop, at)) = world.get(entity).zip(world.get::<Transform>(entity)) {
                picture::paint_backdrop(canvas, view, gallery, backdrop, at.position, extent);
            } else if let Some(look) = Look::of(world, entity)
                && !picture::paint(canvas, view, (world, gallery), (entity, &look), 0.0)
            {
                look.paint(canvas, view);
            }
        };

        let mut lifted = Vec::<(Entity, Bounds)>::new();
        for &entity in entities {
            let area = area(world, entity, view);
            let meets = |(_, it): &(Entity, Bounds)| {
                it.min.cmple(area.max).all() && it.max.cmpge(area.min).all()
            };
            if changes(world, gallery, entity) || lifted.iter().any(meets) {
                lifted.push((entity, area));
            } else {
                paint(&mut base.canvas, Vec2::ZERO, entity);
            }
        }

        let is_live = |&(entity, _): &(Entity, Bounds)| changes(world, gallery, entity);
        let stratum = |run: &[(Entity, Bounds)]| {
            if is_live(&run[0]) {
                return Stratum::Live(run[0].0);
            }
            let mut layer =
                Layer::new(run.iter().map(|it| it.1).fold(run[0].1, Bounds::union), scale);
            let shift = -layer.origin();
            run.iter().for_each(|&(entity, _)| paint(&mut layer.canvas, shift, entity));
            Stratum::Painted(layer)
        };
        let above = lifted.chunk_by(|a, b| !is_live(a) && !is_live(b)).map(stratum).collect();
        Self { base, above }
    }
}

/// Whether the entity shows a picture that is animated or can light up.
pub(super) fn changes(world: &World, gallery: &Gallery, entity: Entity) -> bool {
    let lights_up = world.has::<Light>(entity) || world.has::<Score>(entity);
    let frames = world.get::<Picture>(entity).map_or(&[][..], |picture| &picture.frames);
    let readable = frames.iter().any(|frame| gallery.get(&frame.clip).is_some());
    readable && (lights_up || frames.len() > 1)
        || world.get::<LitPicture>(entity).is_some_and(|lit| gallery.get(&lit.clip()).is_some())
}

/// The part of the stage that an entity may paint on. Text and image layers may reach anywhere.
fn area(world: &World, entity: Entity, view: View) -> Bounds {
    let Some(look) = Look::of(world, entity).filter(|_| !world.has::<Caption>(entity)) else {
        return Bounds { min: Vec2::ZERO, max: STAGE };
    };
    let frames = world.get::<Picture>(entity).into_iter().flat_map(|picture| {
        let center = Bounds::point(look.at.to_table(picture.center));
        picture.frames.iter().map(move |frame| center.grown(frame.size.length() / 2.0))
    });
    view.on_stage(frames.fold(look.bounds().grown(GLOW + look.sprite.width), Bounds::union))
}
