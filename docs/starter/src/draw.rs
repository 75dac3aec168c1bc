//! Draws the map as the editor does, with each entity in its layer.

use crate::textures::Textures;
use crate::world::*;
use ecs_core::prelude::*;
use ecs_tiled::{ImageLayer, Layer, Map, MapLayer, Object, Shape, TileQuad};
use macroquad::prelude::{self as mq, Rect, Vec2, vec2};
use std::time::Duration;

pub fn draw(world: &World, map: &Map, textures: &Textures) {
    let on_screen = |at: &Position| map.to_screen(at.0.as_dvec2().into());
    let player = world.query_filtered::<&Position, With<Speed>>().next();
    let focus = player.map_or([0.0; 2], on_screen);
    let camera = Camera::around(point(focus), map);
    let time = Duration::try_from_secs_f32(world.resource::<Game>().seconds).unwrap_or_default();
    let mut entities = Vec::from_iter(world.query::<(&Position, &Look)>());
    entities.sort_by_key(|(_, look)| look.order);

    mq::clear_background(map.background.map_or(mq::BLACK, |it| color(it, 1.0)));
    for content in map.layers.iter().filter(|content| content.layer().visible) {
        let layer = content.layer();
        let center = camera.center - point(map.parallax_shift(layer, focus));
        let pen = Pen { camera: Camera { center, ..camera }, layer, textures };
        match content {
            MapLayer::Tiles(tiles) => {
                let cells = tiles.visible(pen.camera.view().map(|at| at.as_dvec2().into()));
                cells.filter_map(|cell| cell.quad(time)).for_each(|quad| pen.quad(quad, 1.0));
            }
            MapLayer::Image(image) => pen.image(image),
            MapLayer::Objects(list) => {
                list.objects.iter().for_each(|&i| pen.text(&map.objects[i], map))
            }
            _ => {}
        }
        for (at, look) in entities.iter().filter(|(_, look)| look.layer == layer.index) {
            let Some(mut quad) = map.quad(look.tile, on_screen(at), time) else { continue };
            (quad.size, quad.rotation) = (look.size.as_dvec2().into(), look.rotation);
            [quad.flip_x, quad.flip_y] = look.flip;
            pen.quad(quad, look.opacity);
        }
    }

    // A player with no tile is a dot, and so is a firefly.
    let dot = |at, radius: f32, color| {
        let at = camera.to_window(point(on_screen(at)));
        mq::draw_circle(at.x, at.y, radius * camera.zoom, color);
    };
    let bare_players = world.query_filtered::<&Position, (With<Speed>, Without<Look>)>();
    bare_players.for_each(|at| dot(at, 5.0, mq::RED));
    world.query_filtered::<&Position, With<Orbit>>().for_each(|at| dot(at, 2.0, mq::YELLOW));
}

/// The part of the map that fills the window.
#[derive(Clone, Copy)]
struct Camera {
    center: Vec2,
    zoom: f32,
}

impl Camera {
    /// Small tiles are enlarged to about 48 pixels.
    fn around(center: Vec2, map: &Map) -> Self {
        Self { center, zoom: (48 / map.tile_height.clamp(12, 48)) as f32 }
    }

    /// The top-left and bottom-right corners.
    fn view(self) -> [Vec2; 2] {
        let half = vec2(mq::screen_width(), mq::screen_height()) / self.zoom / 2.0;
        [self.center - half, self.center + half]
    }

    fn to_window(self, at: Vec2) -> Vec2 {
        // The camera moves by whole pixels, or seams would show between tiles.
        at * self.zoom - (self.view()[0] * self.zoom).round()
    }
}

/// Draws on one layer.
struct Pen<'a> {
    camera: Camera,
    layer: &'a Layer,
    textures: &'a Textures,
}

impl Pen<'_> {
    fn quad(&self, quad: TileQuad<'_>, opacity: f64) {
        let Some(texture) = self.textures.get(quad.image) else { return };
        let [x, y, w, h] = quad.rect.map(|side| side as f32);
        let params = mq::DrawTextureParams {
            source: Some(Rect { x, y, w, h }),
            dest_size: Some(point(quad.size) * self.camera.zoom),
            rotation: quad.rotation.to_radians() as f32,
            flip_x: quad.flip_x,
            flip_y: quad.flip_y,
            pivot: None,
        };
        let at = self.camera.to_window(point(quad.center) - point(quad.size) / 2.0);
        let tint = color(self.layer.tint, self.layer.opacity * opacity);
        mq::draw_texture_ex(texture, at.x, at.y, tint, params);
    }

    fn image(&self, ImageLayer { image, repeat, .. }: &ImageLayer) {
        let Some(texture) = image.as_ref().and_then(|it| self.textures.get(it)) else { return };
        let (origin, size) = (point(self.layer.screen_offset), texture.size());
        let [first, last] = self.camera.view().map(|at| ((at - origin) / size).floor().as_ivec2());
        let copies = |axis: usize| if repeat[axis] { first[axis]..=last[axis] } else { 0..=0 };
        let tint = color(self.layer.tint, self.layer.opacity);
        for (x, y) in copies(0).flat_map(|x| copies(1).map(move |y| (x, y))) {
            let at = self.camera.to_window(origin + size * vec2(x as f32, y as f32));
            let dest_size = Some(size * self.camera.zoom);
            let params = mq::DrawTextureParams { dest_size, ..Default::default() };
            mq::draw_texture_ex(texture, at.x, at.y, tint, params);
        }
    }

    /// In macroquad's own font, from the top-left corner of the object's box.
    fn text(&self, object: &Object, map: &Map) {
        let (Shape::Text { text, .. }, true) = (&object.shape, object.visible) else { return };
        for (line, number) in text.content.lines().zip(1..) {
            let baseline = [0.0, f64::from(text.pixel_size) * f64::from(number)];
            let at = self.camera.to_window(point(map.to_screen(object.to_map(baseline))));
            let params = mq::TextParams {
                font_scale: text.pixel_size as f32 * self.camera.zoom / 32.0,
                font_size: 32,
                rotation: object.rotation.to_radians() as f32,
                color: color(text.color, self.layer.opacity * object.opacity),
                ..Default::default()
            };
            mq::draw_text_ex(line, at.x, at.y, params);
        }
    }
}

fn color(ecs_tiled::Color { r, g, b, a }: ecs_tiled::Color, opacity: f64) -> mq::Color {
    mq::Color::from_rgba(r, g, b, (f64::from(a) * opacity).round() as u8)
}
