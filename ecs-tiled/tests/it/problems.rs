//! What a designer is told.

use crate::game::*;
use crate::support::*;
use ecs_core::prelude::*;
use ecs_tiled::{Loader, Map, Source};

#[test]
fn one_load_reports_every_problem_and_changes_nothing() {
    let post = r#"name="post" type="Post""#;
    let targets = r#"<property name="targets" type="list"><item type="object" value="1"/><item type="object" value="99"/></property>"#;
    let objects = [
        object(
            1,
            post,
            &component("body", &(member("mass", "string", "heavy") + &member("awake", "int", 2))),
        ),
        object(2, post, &component("score", &member("value", "int", 256))),
        object(3, post, &component("switch", targets)),
        object(4, r#"name="lost" template="bumpr.tx""#, &component("body", "")),
        object(5, r#"template="loop.tx""#, ""),
        object(6, r#"name="adrift""#, &component("body", "")),
        object(7, "", &(class("a", "score", "") + &class("b", "score", ""))),
        object(8, r#"type="Bumper""#, &class("points", "score", "")),
        object(9, "", &component("side", &member("value", "string", "Rihgt"))),
        object(10, "", &component("follow", "")),
        object(11, r#"template="bumper.tx""#, ""),
        object(12, r#"x="left""#, &component("score", &member("value", "int", "many"))),
        object(13, post, &component("body", &member("mass", "float", "1e39"))),
        object(14, "", &(component("solid", "") + &component("solid", ""))),
        object(15, "", &component("position", &member("x", "bool", true))),
    ];
    let template = object(0, r#"name="big""#, &component("score", &member("value", "int", -1)));
    let source = source(&objects.concat())
        .with_file("bumper.tx", format!("<template>{template}</template>"))
        .with_file("loop.tx", r#"<template><object template="sub/back.tx"/></template>"#)
        .with_file("sub/back.tx", r#"<template><object template="../loop.tx"/></template>"#);
    let mut world = World::new();
    world.spawn_bumper();
    let before = world.checksum();
    let error = Loader::new(source).load(&mut world).unwrap_err();
    assert_eq!(world.checksum(), before);
    let expected = r#"
a.tmx: object 1 "post": property `body.mass`: expected a number, found the string "heavy"
a.tmx: object 1 "post": property `body.awake`: expected a bool, found the int 2
a.tmx: object 2 "post": property `score.value`: 256 is out of range for u8 (0 to 255)
a.tmx: object 3 "post": property `switch.targets[1]`: refers to object 99, which is not in the map
a.tmx: object 4 "lost": template bumpr.tx: not among the embedded files; did you mean `bumper.tx`?
a.tmx: object 5: template cycle: loop.tx -> sub/back.tx -> loop.tx
a.tmx: object 6 "adrift": property `body`: `body` requires `position`; add that component
a.tmx: object 7: property `b`: `score` is given twice: here and as `a`
a.tmx: object 8: property `points`: `score` is given twice: here and by the class `Bumper`; to override that one, name this property `score`
a.tmx: object 9: property `side.value`: `Side` has no variant "Rihgt"; did you mean `Right`?
a.tmx: object 10: property `follow.leader`: must refer to an object; only an `Option<Entity>` may be left empty
a.tmx: object 11 "big": property `score.value`: as set in bumper.tx: -1 is out of range for u8 (0 to 255)
a.tmx: object 12: `x` should be a number, but is "left"
a.tmx: object 12: property `score.value`: its type is int, but its value is "many"
a.tmx: object 13 "post": property `body.mass`: 1e39 is out of range for f32
a.tmx: object 14: property `solid`: this property is given twice
a.tmx: object 15: property `position.x`: expected a number, found the bool true"#;
    assert_eq!(error.to_string().replace('\\', "/"), expected.trim_start());
}

#[test]
fn what_the_game_lacks_is_a_warning_unless_strict() {
    let blink = class("blink", "Option&lt;f32&gt;", &member("value", "float", 1));
    let objects = [
        object(
            1,
            r#"type="Post""#,
            &component("body", &(member("mas", "float", 3) + &member("bounce", "float", 2))),
        ),
        object(2, "", &(component("magnet", &member("pull", "int", 4)) + &class("s", "Swich", ""))),
        object(3, r#"type="Bumpr""#, ""),
        object(4, r#"type="solid""#, &component("cache", "")),
        object(5, r#"type="Bumper""#, &member("score", "int", 3)),
        object(6, "", &(component("look", &blink) + &class("solid", "", ""))),
    ]
    .concat();
    let expected = "
a.tmx: object 1: property `body.mas`: `body` has no member `mas`; did you mean `mass`?
a.tmx: object 2: property `magnet`: the game has no component `magnet`
a.tmx: object 2: property `s`: the game has no component `Swich`; did you mean `switch`?
a.tmx: object 3: the game has no archetype `Bumpr`; did you mean `Bumper`?
a.tmx: object 4: the game has no archetype `solid`; it is a component, so add it as a property
a.tmx: object 4: property `cache`: `cache` is #[transient], so a level cannot give it
a.tmx: object 5: property `score`: this is not of the class `score`, so it hides the archetype's `score`
a.tmx: object 6: property `look.blink.value`: this has no effect until `some` is ticked
a.tmx: object 6: property `solid`: its class is lost, as happens when Tiled saves a map without its project; did you mean `solid`?"
        .trim_start();
    let mut world = World::new();
    assert_eq!(
        Loader::new(source(&objects)).strict(true).load(&mut world).unwrap_err().to_string(),
        expected
    );
    assert_eq!(world.len(), 0);

    let loaded = load(&mut world, &objects).unwrap();
    assert_eq!(lines(&loaded.warnings).join("\n"), expected);
    assert_eq!(get(&world, &loaded, 1), Some(&Body { bounce: 2.0, ..Body::default() }));
    assert_eq!(get::<Score, _>(&world, &loaded, 5), None);
    assert!(loaded.map.objects[1].properties.get("magnet").is_some());
}

#[test]
fn a_reference_to_a_repeated_id_is_refused() {
    let objects = object(1, "", "").repeat(2)
        + &object(2, "", &component("follow", &member("leader", "object", 1)));
    assert_eq!(
        lines(load(&mut World::new(), &objects).unwrap_err().problems()),
        [
            "a.tmx: object 2: property `follow.leader`: refers to object 1, but several objects have that id"
        ]
    );
}

#[test]
fn a_variant_that_is_not_chosen_is_not_checked() {
    let stale = class("Teleport", "Action.Teleport", &member("to", "object", 99));
    let mut world = World::new();
    let action = component("action", &(member(":variant", "string", "Award") + &stale));
    let loaded = load(&mut world, &object(1, "", &action)).unwrap();
    assert_eq!(get(&world, &loaded, 1), Some(&Action::Award(0)));
}

#[test]
fn a_file_that_is_no_map_says_so() {
    for (content, expected) in [
        (&b""[..], "the file is empty"),
        (b"PK\x03\x04", "the file is neither Tiled's XML nor its JSON"),
        (b"<tileset/>", "line 1: expected <map>, found <tileset>"),
        (b"<map>\n<objectgroup>", "line 2: the file ends too early"),
        (
            b"<map>\n<objectgroup name='caf\xe9'/></map>",
            "line 2: the text is not UTF-8; save the file as UTF-8",
        ),
        (br#"{"propertyTypes": []}"#, "this JSON is not a Tiled map"),
        (br#"{"type": "tileset"}"#, r#"expected a map, but its type is "tileset""#),
        (b"{\n\"layers\": [", "line 2, column 11: EOF while parsing a list"),
    ] {
        let error =
            Loader::new(Source::embedded("a", content)).load(&mut World::new()).unwrap_err();
        assert_eq!(error.to_string(), format!("a: {expected}"));
    }
    let error = Loader::new(source("").project("p")).load(&mut World::new()).unwrap_err();
    assert_eq!(error.to_string(), "p: not among the embedded files");
}

#[test]
fn a_tile_past_the_end_and_a_component_picked_as_an_enum_are_warnings() {
    let warnings = |source| lines(&Loader::new(source).load(&mut World::new()).unwrap().warnings);
    let expected = r#"tile-past-the-end.tmx: object 1: tileset "s" has no tile 39"#;
    assert_eq!(warnings(awkward("tile-past-the-end.tmx")), [expected]);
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
