//! A designer's own pictures, and the starter table that shows them.

use std::fs;
use std::path::{Path, PathBuf};

use demo_pinball::buttons::START;
use demo_pinball::components::*;
use demo_pinball::events::Hit;
use demo_pinball::{Options, Pinball, review, table};
use demo_shell::{Buttons, Canvas, DroppedFile, Flags, Game, Pilot};
use ecs_core::prelude::*;
use glam::Vec2;
use tempfile::TempDir;
use tiny_skia::{ColorU8, Pixmap};

use crate::player::Cabinet;
use crate::support::*;

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
/// The playfield's own colour.
const BARE: [u8; 3] = [0x10, 0x18, 0x30];

/// Tiles 1 and 2 are red and green. Tile 3 shows each for half a second, and 5 is half of each.
const TILESETS: &str = r#"<tileset firstgid="1" tilewidth="50" tileheight="50" columns="2">
    <image source="sheet.png" width="100" height="50"/>
    <tile id="0"><objectgroup><object x="10" y="20" width="20" height="20"><ellipse/></object></objectgroup></tile>
    <tile id="1"><objectgroup><object width="10" height="50"/><object x="40" width="10" height="50"/></objectgroup></tile>
    </tileset>
    <tileset firstgid="3" tilewidth="50" tileheight="50" columns="2">
    <image source="sheet.png" width="100" height="50"/>
    <tile id="0"><animation><frame tileid="0" duration="500"/><frame tileid="1" duration="500"/></animation></tile>
    </tileset>
    <tileset firstgid="5"><tile id="0"><image source="sheet.png" width="100" height="50"/></tile></tileset>"#;

/// A folder with a table, `sheet.png` and `blue.png`.
struct Studio(TempDir);

impl Studio {
    fn new(objects: &str, layers: &str) -> Self {
        let studio = Self(tempfile::tempdir().unwrap());
        for (name, colors) in [("sheet.png", [RED, GREEN]), ("blue.png", [BLUE; 2])] {
            let mut image = Pixmap::new(100, 50).unwrap();
            for (index, pixel) in image.pixels_mut().iter_mut().enumerate() {
                let [red, green, blue] = colors[index / 50 % 2];
                *pixel = ColorU8::from_rgba(red, green, blue, 255).premultiply();
            }
            image.save_png(studio.file(name)).unwrap();
        }
        let map =
            map(objects).replacen("<objectgroup>", &format!("{TILESETS}{layers}<objectgroup>"), 1);
        fs::write(studio.file("art.tmx"), map).unwrap();
        studio
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn load(&self) -> table::Loaded {
        table::load_file(&self.file("art.tmx")).unwrap()
    }

    fn options(&self) -> Options {
        Options { table: Some(self.file("art.tmx")), ..Options::default() }
    }

    fn play(&self) -> Cabinet {
        let mut cabinet = Cabinet::new(Pilot::Human, self.options());
        cabinet.hold(START, 1);
        cabinet
    }
}

/// The colours on screen at points of the table, which is 1,000 square and so is shrunk to fit.
fn colors<const N: usize>(game: &mut Pinball, points: [[f32; 2]; N]) -> [[u8; 3]; N] {
    let screen = Canvas::screenshot(game);
    points.map(|[x, y]| {
        let pixel = screen.pixel((0.46 * x) as u32, (170.0 + 0.46 * y) as u32).unwrap();
        [pixel.red(), pixel.green(), pixel.blue()]
    })
}

fn tile(id: u32, gid: u32, [x, y]: [u32; 2], more: &str) -> String {
    format!(r#"id="{id}" gid="{gid}" x="{x}" y="{y}" width="100" height="100" {more}"#)
}

#[test]
fn tile_objects_are_drawn_as_the_editor_shows_them() {
    const MIRRORED: u32 = 1 << 31;
    let objects = [
        object(&tile(1, 1, [100, 700], r#"type="Bumper""#), &[]),
        object(&tile(2, 5, [300, 700], ""), &[]),
        object(&tile(3, 5 | MIRRORED, [500, 700], ""), &[]),
        object(&tile(4, 5, [700, 600], r#"rotation="90""#), &[]),
    ];
    let mut cabinet = Studio::new(&objects.concat(), "").play();
    let points = [[110.0, 610.0], [110.0, 710.0], [320.0, 650.0], [380.0, 650.0]];
    assert_eq!(colors(&mut cabinet.game, points), [RED, BARE, RED, GREEN]);
    let points = [[520.0, 650.0], [580.0, 650.0], [750.0, 620.0], [750.0, 680.0]];
    assert_eq!(colors(&mut cabinet.game, points), [GREEN, RED, RED, GREEN]);
}

#[test]
fn a_tiles_collision_shapes_are_its_outline() {
    let objects = [
        object(&tile(1, 1, [100, 700], r#"name="round" type="Post""#), &[]),
        object(&tile(2, 2, [300, 700], r#"name="bars" type="Wall""#), &[]),
    ];
    let table = mid_ball(Studio::new(&objects.concat(), "").load().world);
    let round = named(&table, "round");
    assert_eq!(table.get::<Shape>(round), Some(&Shape::circle(20.0)));
    assert_eq!(position(&table, round), Vec2::new(140.0, 660.0));

    for (x, hits) in [(310.0, true), (350.0, false), (390.0, true)] {
        let mut world = table.clone();
        place_ball(&mut world, [x, 500.0], [0.0, 0.0]);
        run_until(&mut world, |world| !world.events::<Hit>().last_tick().is_empty());
        let target = world.events::<Hit>().last_tick()[0].target;
        assert_eq!(target == named(&world, "bars"), hits, "at {x}");
    }
}

#[test]
fn animations_play_beneath_what_covers_them_and_a_light_swaps_the_picture() {
    let lit = member("image", "file", "blue.png");
    let light = member("starts_lit", "bool", true) + &member("seconds", "float", 0.9);
    let objects = [
        object(&tile(1, 3, [100, 700], ""), &[]),
        r#"<object id="2" type="Paint" x="150" y="600" width="90" height="100"/>"#.to_owned(),
        object(&tile(3, 1, [300, 700], ""), &[("light", &light), ("lit_picture", &lit)]),
    ];
    let mut cabinet = Studio::new(&objects.concat(), "").play();
    let paint = [0x30, 0x40, 0x70];
    for (ticks, animated, lamp) in [(10, RED, BLUE), (30, GREEN, BLUE), (30, RED, RED)] {
        cabinet.hold(Buttons::NONE, ticks);
        let points = [[120.0, 650.0], [180.0, 650.0], [350.0, 650.0]];
        assert_eq!(colors(&mut cabinet.game, points), [animated, paint, lamp]);
    }
}

#[test]
fn image_layers_are_drawn_over_the_playfield_and_under_the_objects_above_them() {
    let layers = r#"<imagelayer offsetx="100" offsety="600"><image source="sheet.png" trans="00ff00"/></imagelayer>
        <imagelayer offsety="700" repeatx="1"><image source="blue.png"/></imagelayer>
        <imagelayer offsety="800" visible="0"><image source="blue.png"/></imagelayer>"#;
    let above = format!("</objectgroup><objectgroup>{}", object(&tile(1, 2, [300, 780], ""), &[]));
    let mut cabinet = Studio::new(&above, layers).play();
    let points = [[120.0, 625.0], [180.0, 625.0], [880.0, 725.0], [350.0, 725.0], [50.0, 825.0]];
    assert_eq!(colors(&mut cabinet.game, points), [RED, BARE, BLUE, GREEN, BARE]);
}

#[test]
fn a_picture_that_cannot_be_read_is_a_warning_and_is_drawn_once_it_can() {
    let studio = Studio::new(&object(&tile(1, 1, [100, 700], r#"type="Wall""#), &[]), "");
    let (path, whole) = (studio.file("sheet.png"), studio.load().world.checksum());
    let good = fs::read(&path).unwrap();
    let huge = [&good[..16], &[0, 1, 0, 0, 0, 1, 0, 0], &good[24..]].concat();
    let cases = [
        (Some(&good[..60]), "it is damaged"),
        (Some(b"GIF89a"), "it is not a PNG file"),
        (Some(&huge), "32000000 pixels"),
        (None, "left out"),
    ];
    for (bytes, cause) in cases {
        bytes.map_or_else(|| fs::remove_file(&path), |bytes| fs::write(&path, bytes)).unwrap();
        let table::Loaded { world, warnings, .. } = studio.load();
        assert!(
            matches!(&warnings[..], [it] if it.contains("sheet.png") && it.contains(cause)),
            "{warnings:?}"
        );
        assert_eq!(world.checksum(), whole);
    }

    let mut cabinet = studio.play();
    assert_eq!(colors(&mut cabinet.game, [[140.0, 660.0]]), [[0x28, 0x30, 0x4a]]);
    fs::write(&path, good).unwrap();
    cabinet.game.frame(&mut cabinet.host);
    assert_eq!(colors(&mut cabinet.game, [[140.0, 660.0]]), [RED]);
}

#[test]
fn a_replay_carries_its_pictures() {
    let studio = Studio::new(&object(&tile(1, 1, [100, 700], ""), &[]), "");
    let replay = Some(studio.file("game.replay"));
    let flags = Flags { headless: true, ticks: Some(5), ..Flags::default() };
    let record = Flags { record: replay.clone(), ..flags.clone() };
    demo_shell::play(&record, |launch| Pinball::new(launch, studio.options())).unwrap();
    fs::remove_file(studio.file("sheet.png")).unwrap();
    let played =
        demo_shell::play(&Flags { replay, ..flags }, |it| Pinball::new(it, Options::default()));
    assert_eq!(colors(&mut played.unwrap().game, [[150.0, 650.0]]), [RED]);
}

#[test]
fn the_starter_table_gets_no_warning() {
    let loaded = table::load_file(&crate_file("tables/starter.tmx")).unwrap();
    assert_eq!([loaded.warnings, review(&loaded.world)].concat(), [""; 0]);
}

#[test]
fn a_dropped_table_is_played_from_a_disk_or_from_a_page() {
    let tables = crate_file("tables");
    let dropped = |path: &Path| DroppedFile::new(path, fs::read(tables.join(path)).unwrap());
    let folder = fs::read_dir(tables.join("starter")).unwrap();
    let mut on_page = vec![dropped(Path::new("starter.tmx"))];
    on_page
        .extend(folder.map(|file| dropped(&Path::new("starter").join(file.unwrap().file_name()))));

    let open = |files: &[DroppedFile]| {
        let mut cabinet = Cabinet::new(Pilot::Human, Options::default());
        let error = cabinet.game.open(files, &mut cabinet.host).err().map(|it| it.to_string());
        assert_eq!(
            table::name(cabinet.game.world()),
            if error.is_some() { "Nova" } else { "Pond" }
        );
        error.map_or_else(|| Ok(cabinet.picture()), Err)
    };
    assert!(open(&on_page).unwrap() == open(&[dropped(&tables.join("starter.tmx"))]).unwrap());
    assert!(open(&on_page[..1]).unwrap_err().contains("drop their folder"));
    assert!(open(&on_page[1..]).unwrap_err().contains("neither a replay nor a table"));
    let two = ["nova.tmx", "abyss.tmx"].map(|name| dropped(Path::new(name)));
    assert!(open(&two).unwrap_err().contains("2 tables"));
}

#[test]
fn a_picture_past_the_limit_on_pixels_is_not_decoded() {
    let large = fs::read(crate_file("tests/fixtures/faults/5600x5600.png")).unwrap();
    let layer = |name| format!(r#"<imagelayer><image source="{name}"/></imagelayer>"#);
    let text = map("").replace("</map>", &(layer("1.png") + &layer("2.png") + "</map>"));
    // The second is cut short, so decoding it would call it damaged.
    let source = ecs_tiled::Source::embedded("test.tmx", text.into_bytes())
        .with_file("2.png", &large[..100])
        .with_file("1.png", &large);
    let warnings = table::load(source, Path::new("test.tmx")).unwrap().warnings;
    let is_refused = |it: &String| it.contains("2.png") && it.contains("32000000 pixels");
    assert!(matches!(&warnings[..], [it] if is_refused(it)), "{warnings:?}");
}
