//! Small files that are damaged, old, or easy to misread.

use crate::game::*;
use crate::support::*;
use ecs_core::prelude::*;
use ecs_tiled::{Color, Loader, Map, Shape, Source, Value};
use serde_json::json;

fn file(name: &str) -> Source {
    let read = |name: &str| std::fs::read(fixture("../awkward").join(name)).unwrap();
    Source::embedded(name, read(name)).with_file("old", read("saved-by-1.11.tiled-project"))
}

fn collision(name: &str) -> ([f64; 2], Shape) {
    let object = Map::read(&file(name)).unwrap().objects.remove(0);
    let Shape::Tile { tile, .. } = &object.shape else { panic!("{object:?}") };
    (object.to_map(tile.collision[0].position), tile.collision[0].shape.clone())
}

#[test]
fn ill_formed_xml_names_its_line_and_its_cause() {
    for (name, expected) in [
        ("conflict.tmx", "line 5: this is the marker of a merge conflict; resolve the conflict"),
        ("unclosed.tmx", "line 4: <object> is still open at </objectgroup>"),
        ("cut.tmx", "line 3: the file ends too early"),
        ("ampersand.tmx", "line 3: this `&` starts no valid escape; write a bare `&` as `&amp;`"),
    ] {
        assert_eq!(Map::read(&file(name)).unwrap_err().to_string(), format!("{name}: {expected}"));
    }
    let flaws =
        ["<a b='1' b='2'/>", "<a b=1/>", "<a b='<'/>", "&nbsp;", "<!-- -- -->", "<1/>", "\u{1}"];
    let inside = flaws.map(|flaw| format!("<ROOT>\n{flaw}</ROOT>"));
    let outside = ["<ROOT/>\ntext", "<ROOT/>\n<ROOT/>", "\n<!DOCTYPE a [<!ENTITY b 'c'>]><ROOT/>"];
    for text in inside.iter().map(String::as_str).chain(outside) {
        let part = r#"<map><tileset firstgid="1" source="part"/><objectgroup><object USE/></objectgroup></map>"#;
        for (root, source) in [
            ("map", Source::file("part")),
            ("template", Source::embedded("a", part.replace("USE", r#"template="part""#))),
            ("tileset", Source::embedded("a", part.replace("USE", r#"gid="1""#))),
        ] {
            let error =
                Map::read(&source.with_file("part", text.replace("ROOT", root))).unwrap_err();
            assert!(error.to_string().contains("part: line 2: "), "{text}: {error}");
        }
    }
}

#[test]
fn well_formed_xml_may_be_unusual() {
    let map = r#"
<?xml version="1.0"?><!DOCTYPE map SYSTEM "map.dtd"><?editor it's?><map><!-- <group> it's -->
<objectgroup><object id="3.0" name="a > [b]"><text>1<![CDATA[<2>]]><!---->3</text></object></objectgroup></map>"#;
    let object = &Map::read(&Source::embedded("a", map)).unwrap().objects[0];
    let Shape::Text { text, .. } = &object.shape else { panic!("{object:?}") };
    assert_eq!((object.id, &*object.name, &*text.content), (3, "a > [b]", "1<2>3"));
    let attributes: String = (0..257).map(|n| format!(" a{n}=''")).collect();
    let error = Map::read(&Source::embedded("a", format!("<map{attributes}/>"))).unwrap_err();
    assert!(error.to_string().ends_with("limit of 256 attributes"), "{error}");
}

#[test]
fn the_older_json_has_its_properties_and_tiles() {
    let map = Map::read(&file("json1-properties.tmj")).unwrap();
    assert_eq!(map.objects[0].properties.get("hp"), Some(&Value::Int(3)));

    let values = json!({ "c": "#ff0000", "f": 2, "p": "a.ogg", "o": 4 });
    let types = json!({ "c": "color", "f": "float", "p": "file", "o": "object" });
    let tileset = json!({ "tilewidth": 8, "tiles": { "10": { "type": "Rock" } },
        "tileproperties": { "10": values, "2": values }, "tilepropertytypes": { "10": types, "2": types } });
    let map = json!({ "properties": values, "propertytypes": types,
        "tilesets": [{ "firstgid": 1, "source": "sub/t" }],
        "layers": [{ "properties": values, "propertytypes": types, "objects": [{ "gid": 11 }, { "gid": 3 }] }] });
    let source = Source::embedded("a", map.to_string()).with_file("sub/t", tileset.to_string());
    let map = Map::read(&source).unwrap();
    let [rock, other] = &map.objects[..] else { panic!() };
    assert_eq!(
        (&*rock.class, &rock.properties, &map.properties),
        ("Rock", &other.properties, &rock.layer.properties)
    );
    for (properties, path) in [(&map.properties, "a.ogg"), (&rock.properties, "sub/a.ogg")] {
        let red = Value::Color(Some(Color::rgb(255, 0, 0)));
        let expected = [red, Value::Float(2.0), Value::Object(4), Value::File(path.into())];
        assert_eq!(Vec::from_iter(properties.iter().map(|(_, value)| value.clone())), expected);
    }
}

#[test]
fn every_integer_may_be_a_whole_float() {
    let map = Map::read(&file("pixelsize.tmj")).unwrap();
    let Shape::Text { text, .. } = &map.objects[0].shape else { panic!() };
    assert_eq!((map.width, text.pixel_size), (20, 12));

    let given = |name, value| json!({ "name": name, "type": "class", "propertytype": name, "value": value });
    let properties =
        [given("follow", json!({ "leader": 1.0 })), given("side", json!({ "value": 0.0 }))];
    let map = json!({ "layers": [{ "objects": [{ "id": 1.0, "properties": properties }] }] });
    let mut world = World::new();
    let loaded = Loader::new(Source::embedded("a", map.to_string())).load(&mut world).unwrap();
    assert_eq!(get::<Follow, _>(&world, &loaded, 1).map(|f| f.leader), loaded.level.entity(1));
    assert_eq!(get(&world, &loaded, 1), Some(&Side::Left));
}

#[test]
fn a_list_that_tiled_1_11_saved_loads_from_a_project_and_is_explained_in_a_map() {
    let source = source(&object(1, "", &class("r", "route", "")));
    let project = std::fs::read(fixture("../awkward/saved-by-1.11.tiled-project")).unwrap();
    let map = Map::read(&source.with_file("p", project).project("p")).unwrap();
    assert_eq!(json!(map.objects[0].properties), json!({ "r": { "stops": [] } }));
    assert!(Map::read(&file("plain.tmx").project("old")).is_ok());

    let blanked = object(1, "", &component("switch", &member("targets", "QVariantList", "")));
    assert_eq!(
        lines(load(&mut World::new(), &blanked).unwrap_err().problems()),
        [
            "a.tmx: object 1: property `switch.targets`: this list is blank, as an older Tiled leaves it; lists need 1.12"
        ]
    );
}

#[test]
fn collision_shapes_follow_the_tilesets_grid_and_fill_mode() {
    let points = vec![[0.0, 0.0], [32.0, 16.0], [0.0, 32.0], [-32.0, 16.0]];
    assert_eq!(collision("isometric-tileset-grid.tmx"), ([32.0, 0.0], Shape::Polygon { points }));
    assert_eq!(
        collision("preserve-aspect-fit.tmx"),
        ([16.0, 0.0], Shape::Rectangle { size: [32.0; 2] })
    );
}

#[test]
fn objects_are_placed_as_on_screen_where_the_grid_is_not_upright() {
    let map = Map::read(&file("isometric-tile-object.tmx")).unwrap();
    assert_eq!(map.to_screen(map.objects[0].center()), [320.0, 96.0]);

    let read = |grid: &str, layer: &str| {
        let map = format!(
            r#"<map {grid} tilewidth="64" tileheight="32"><objectgroup {layer}</objectgroup></map>"#
        );
        Map::read(&Source::embedded("a", map)).unwrap()
    };
    let map =
        read(r#"orientation="isometric""#, r#"><object width="32" height="32" rotation="90"/>"#);
    assert_eq!(map.to_screen(map.objects[0].center()), [-16.0, 0.0]);
    let map = read(
        r#"orientation="oblique" skewx="16""#,
        r#"offsetx="3" offsety="8"><object x="10" y="32"/>"#,
    );
    assert_eq!(map.to_screen(map.objects[0].position), [29.0, 40.0]);
    assert_eq!(map.from_screen([29.0, 40.0]), map.objects[0].position);
}

#[test]
fn a_tile_past_the_end_and_a_component_picked_as_an_enum_are_warnings() {
    let warnings = |source| lines(&Loader::new(source).load(&mut World::new()).unwrap().warnings);
    let expected = r#"tile-past-the-end.tmx: object 1: tileset "s" has no tile 39"#;
    assert_eq!(warnings(file("tile-past-the-end.tmx")), [expected]);
    let picked = object(1, "", r#"<property name="side" propertytype="Side" value="Left"/>"#);
    assert_eq!(
        warnings(source(&picked)),
        [
            "a.tmx: object 1: property `side`: its type is the enum `Side`, which makes no component; pick the class `side`"
        ]
    );
}

#[test]
fn the_path_of_a_deep_fault_keeps_only_its_ends() {
    let list = format!(
        r#"<property name="l" type="list">{}</property>"#,
        r#"<item type="int" value="x"/>"#.repeat(20)
    );
    let deep = (0..55)
        .fold(list, |inner, depth| class(&format!("{depth}{}", "é".repeat(300)), "x", &inner));
    let error = Map::read(&source(&object(1, "", &deep))).unwrap_err();
    let path = error.problems()[19].property.as_deref().unwrap();
    assert!(path.len() < 700 && path.starts_with("54é") && path.ends_with("l[19]"), "{path}");
}

#[test]
fn every_path_can_have_the_projects_folder_as_its_base() {
    // The editor copies the whole of an archetype's member when one part of it is edited.
    let edited = component("look", &member("sound", "file", "../sounds/ding.wav"));
    let objects = object(1, r#"type="Bumper""#, "") + &object(2, r#"type="Bumper""#, &edited);
    let objects = objects + r#"<object id="3" template="../parts/heavy.tj"/>"#;
    let map = tmx(&objects)
        .replace("</map>", r#"<imagelayer><image source="sky.png"/></imagelayer></map>"#);
    let source = Source::embedded("game/levels/a.tmx", map)
        .with_file("game/parts/heavy.tj", std::fs::read(fixture("parts/heavy.tj")).unwrap())
        .with_file("game/levels/sky.png", "pixels")
        .with_tiles()
        .paths_from("game");
    let mut world = World::new();
    let loaded = Loader::new(source.clone()).strict(true).load(&mut world).unwrap();
    let sounds =
        [1, 2, 3].map(|id| get::<Look, _>(&world, &loaded, id).unwrap().sound.to_str().unwrap());
    assert_eq!(sounds, ["sounds/ding.wav", "sounds/ding.wav", "parts/thud.wav"]);
    let sky = &loaded.map.images().next().unwrap().path;
    assert_eq!((&**sky, source.read(sky).unwrap()), ("levels/sky.png", b"pixels".into()));
    assert!(
        source.read("sky.png").unwrap_err().to_string().ends_with("not among the embedded files")
    );
}
