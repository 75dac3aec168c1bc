//! What older versions of Tiled, and scripts, write.

use crate::game::*;
use crate::support::*;
use ecs_core::prelude::*;
use ecs_tiled::{Color, Loader, Map, Shape, Source, Value};
use serde_json::json;

#[test]
fn the_older_json_has_its_properties_and_tiles() {
    let map = Map::read(&awkward("json1-properties.tmj")).unwrap();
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
    let map = Map::read(&awkward("pixelsize.tmj")).unwrap();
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
    assert!(Map::read(&awkward("plain.tmx").project("old")).is_ok());

    let blanked = object(1, "", &component("switch", &member("targets", "QVariantList", "")));
    assert_eq!(
        lines(load(&mut World::new(), &blanked).unwrap_err().problems()),
        [
            "a.tmx: object 1: property `switch.targets`: this list is blank, as an older Tiled leaves it; lists need 1.12"
        ]
    );
}
