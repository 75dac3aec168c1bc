//! A picture drawn from this crate's answers, against the editor's own `tmxrasterizer`.

use crate::generated_maps::{GRIDS, IMAGES, scene};
use ecs_tiled::{Layer, Map, MapLayer, Source, TileQuad};
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use tiny_skia::{ColorU8, IntRect, Pixmap, PixmapPaint, Transform};

const TIME: Duration = Duration::from_millis(150);
/// The rasterizer crops and pads as it likes. One pixel of this colour shows where it put a point.
const MARK: ColorU8 = ColorU8::from_rgba(255, 0, 255, 255);
const MARK_AT: [f32; 2] = [100.0, 60.0];
const MARK_LAYER: &str = r#"<imagelayer offsetx="100" offsety="60"><image source="mark.png" width="1" height="1"/></imagelayer>"#;

/// Objects that their gids turn, a hidden one, and a layer that does not begin at the origin.
const ODDITIES: &str = r#"<objectgroup>
 <object gid="536870919" x="160" y="96" width="20" height="44"/>
 <object gid="2684354561" x="128" y="64" width="64" height="16" rotation="90"/>
 <object gid="1879048195" x="64" y="144" width="32" height="16"/>
 <object gid="4" x="144" y="144" width="32" height="16" visible="0"/>
</objectgroup>
<layer x="3" y="5" width="2" height="2"><data encoding="csv">1,3,4,7</data></layer>"#;

/// Squares of four pixels in random colours, so that no flip or shift of a tile looks the same.
pub fn save_images(folder: &Path) {
    for (name, width, height) in IMAGES {
        let mut image = Pixmap::new(width, height).unwrap();
        for (index, pixel) in (0..).zip(image.pixels_mut()) {
            let square = index % width / 4 + index / width / 4 * 100 + width * 10_000;
            let [r, g, b, _] = fastrand::Rng::with_seed(square.into()).u32(..).to_le_bytes();
            *pixel = ColorU8::from_rgba(r, g.max(1), b, 255).premultiply();
        }
        image.save_png(folder.join(name)).unwrap();
    }
    let mut mark = Pixmap::new(1, 1).unwrap();
    mark.pixels_mut()[0] = MARK.premultiply();
    mark.save_png(folder.join("mark.png")).unwrap();
}

struct Canvas<'a> {
    pixels: Pixmap,
    /// Where the screen's origin lies in the picture.
    origin: [f32; 2],
    source: &'a Source,
    images: std::collections::HashMap<String, Pixmap>,
}

impl Canvas<'_> {
    fn stamp(&mut self, path: &str, rect: [u32; 4], layer: &Layer, transform: Transform) {
        let load = || Pixmap::decode_png(&self.source.read(path).unwrap()).unwrap();
        let image = self.images.entry(path.to_owned()).or_insert_with(load);
        let rect = IntRect::from_xywh(rect[0] as i32, rect[1] as i32, rect[2], rect[3]).unwrap();
        let mut part = image.clone_rect(rect).unwrap();
        let tint = [layer.tint.r, layer.tint.g, layer.tint.b, 255].into_iter().cycle();
        for (channel, tint) in part.data_mut().iter_mut().zip(tint) {
            *channel = (u16::from(*channel) * u16::from(tint) / 255) as u8;
        }
        let paint = PixmapPaint { opacity: layer.opacity as f32, ..PixmapPaint::default() };
        let transform = transform.post_translate(self.origin[0], self.origin[1]);
        self.pixels.draw_pixmap(0, 0, part.as_ref(), &paint, transform, None);
    }

    fn quad(&mut self, quad: TileQuad<'_>, layer: &Layer) {
        let [_, _, width, height] = quad.rect.map(|side| side as f32);
        let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
        let transform = Transform::from_translate(-width / 2.0, -height / 2.0)
            .post_scale(quad.size[0] as f32 / width, quad.size[1] as f32 / height)
            .post_scale(sign(quad.flip_x), sign(quad.flip_y))
            .post_rotate(quad.rotation as f32)
            .post_translate(quad.center[0] as f32, quad.center[1] as f32);
        self.stamp(&quad.image.path, quad.rect, layer, transform);
    }

    fn map(&mut self, map: &Map) {
        let low = self.origin.map(|axis| -f64::from(axis));
        let size = [self.pixels.width(), self.pixels.height()].map(f64::from);
        let view = [low, [low[0] + size[0], low[1] + size[1]]];
        for content in map.layers.iter().filter(|content| content.layer().visible) {
            let layer = content.layer();
            let quads: Vec<_> = match content {
                MapLayer::Tiles(tiles) => {
                    tiles.visible(view).map(|cell| cell.quad(TIME).unwrap()).collect()
                }
                MapLayer::Objects(list) => {
                    list.objects.iter().filter_map(|&i| map.objects[i].quad(TIME)).collect()
                }
                MapLayer::Image(picture) => {
                    let (image, [x, y]) = (picture.image.as_ref().unwrap(), layer.screen_offset);
                    let at = Transform::from_translate(x as f32, y as f32);
                    self.stamp(&image.path, [0, 0, image.size[0], image.size[1]], layer, at);
                    continue;
                }
                other => panic!("no case for {other:?}"),
            };
            quads.into_iter().for_each(|quad| self.quad(quad, layer));
        }
    }
}

/// How many of their pixels have none like them in ours, within `slack` pixels.
fn differences(ours: &Pixmap, theirs: &Pixmap, slack: u32) -> usize {
    let channels = |picture: &Pixmap, x, y| {
        picture.pixel(x, y).map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()])
    };
    let near = |at: u32| at.saturating_sub(slack)..=at + slack;
    let pixels = (0..theirs.height()).flat_map(|y| (0..theirs.width()).map(move |x| (x, y)));
    let differs = |&(x, y): &(u32, u32)| {
        let expected = channels(theirs, x, y).unwrap();
        let mut around = near(y).flat_map(|y| near(x).filter_map(move |x| channels(ours, x, y)));
        !around.any(|found| found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 6))
    };
    pixels.filter(differs).count()
}

#[test]
#[ignore = "needs the Tiled editor: run `cargo xtask tiled`"]
fn every_orientation_looks_as_the_editor_draws_it() {
    let rasterizer = std::env::var_os("TMXRASTERIZER").expect("TMXRASTERIZER names the executable");
    // Kept, so that a failure can be looked at.
    let folder = &Path::new(env!("CARGO_TARGET_TMPDIR")).join("pictures");
    std::fs::create_dir_all(folder).unwrap();
    save_images(folder);
    let mut failed = Vec::new();
    for ((name, grid), is_infinite) in GRIDS.into_iter().flat_map(|g| [(g, false), (g, true)]) {
        let name = format!("{name}{}", if is_infinite { "-infinite" } else { "" });
        let [map, theirs, ours] =
            ["tmx", "theirs.png", "ours.png"].map(|end| folder.join(format!("{name}.{end}")));
        std::fs::write(&map, scene(grid, is_infinite, &format!("{ODDITIES}{MARK_LAYER}"))).unwrap();
        let options = ["--no-smoothing", "--advance-animations", &TIME.as_millis().to_string()];
        let status = Command::new(&rasterizer).args(options).args([&map, &theirs]).status();
        assert!(status.unwrap().success());

        let theirs = Pixmap::load_png(theirs).unwrap();
        let mark = theirs.pixels().iter().position(|&pixel| pixel == MARK.premultiply()).unwrap();
        let (x, y) = (mark as u32 % theirs.width(), mark as u32 / theirs.width());
        let source = &Source::file(map).with_tiles();
        let mut canvas = Canvas {
            pixels: Pixmap::new(theirs.width(), theirs.height()).unwrap(),
            origin: [x as f32 - MARK_AT[0], y as f32 - MARK_AT[1]],
            source,
            images: Default::default(),
        };
        canvas.map(&Map::read(source).unwrap());
        canvas.pixels.save_png(ours).unwrap();

        // Two rasterisers agree on every pixel of a tile that is upright or on its side, but not
        // along the edges of one that is turned by 60 degrees.
        let total = theirs.pixels().len();
        let [exact, near] = [0, 1].map(|slack| differences(&canvas.pixels, &theirs, slack));
        println!("{name}: of {total} pixels, {exact} differ, {near} from all their neighbours too");
        if exact > if name.starts_with("hexagonal") { total / 1000 } else { 0 }
            || near > total / 10_000
        {
            failed.push(name);
        }
    }
    assert!(failed.is_empty(), "{failed:?} differ: see {}", folder.display());
}
