//! Files past the limits are refused, and those just within them do not overflow the stack.

use crate::game::World;
use crate::support::*;
use ecs_core::prelude::*;
use ecs_tiled::{Loader, Map, ProblemKind, Source};
use serde_json::json;

fn assert_refused(source: Source, expected: &str) {
    let error = Map::read(&source).unwrap_err();
    assert_eq!(error.problems()[0].kind, ProblemKind::Limit);
    assert!(error.to_string().contains(expected), "{error}");
}

#[test]
fn nesting_has_a_limit() {
    let groups =
        |n: usize| format!("<map>{}<object/>{}</map>", "<group>".repeat(n), "</group>".repeat(n));
    assert_eq!(Map::read(&Source::embedded("a", groups(127))).unwrap().objects.len(), 1);
    assert_refused(Source::embedded("a", groups(100_000)), "128 levels");
    assert_refused(
        Source::embedded("a", format!("<map>{}", "<unknown>".repeat(100_000))),
        "128 levels",
    );
    assert_refused(Source::embedded("a", r#"{"layers":["#.repeat(100_000)), "128 levels");
}

#[test]
fn the_deepest_list_is_read() {
    let list = format!("{}{}", r#"<item type="list">"#.repeat(123), "</item>".repeat(123));
    let property = format!(r#"<property name="deep" type="list">{list}</property>"#);
    let loaded = load(&mut World::new(), &object(1, "", &property)).unwrap();
    let outermost = loaded.map.objects[0].properties.get("deep");
    assert_eq!(std::iter::successors(outermost, |list| list.as_list()?.first()).count(), 124);
}

#[test]
fn values_and_files_have_limits_but_the_cells_of_tile_layers_do_not() {
    let numbers = "0,".repeat(20_000_001) + "0";
    let json = format!(r#"{{"layers": [], "properties": [{{"value": {{"data": [{numbers}]}}}}]}}"#);
    assert_refused(Source::embedded("a", json), "20000000 values");
    let json = format!(r#"{{"layers": [{{"data": [{numbers}], "objects": [{{"id": 7.0}}]}}]}}"#);
    assert_eq!(Map::read(&Source::embedded("a", json)).unwrap().objects[0].id, 7);

    let objects: String = (0..10_000).map(|n| format!(r#"<object template="{n}"/>"#)).collect();
    assert_refused(source(&objects), "10000 files");
}

#[test]
fn a_chain_of_templates_has_a_limit() {
    let chain = |length: usize| {
        let link = |n: usize| format!(r#"<template><object template="{}"/></template>"#, n + 1);
        let start = source(r#"<object template="1"/>"#)
            .with_file(length.to_string(), "<template><object/></template>");
        (1..length).fold(start, |source, n| source.with_file(n.to_string(), link(n)))
    };
    assert_eq!(Map::read(&chain(128)).unwrap().files.len(), 129);
    assert_refused(chain(129), "128 levels");
}

#[test]
fn classes_that_contain_themselves_or_multiply_are_refused() {
    let project = |next: fn(usize) -> usize| {
        let member = |name, n| json!({ "name": name, "type": "class", "propertyType": format!("C{}", next(n)) });
        // Long texts use up the allowance with little work.
        let text = json!({ "name": "text", "type": "string", "value": "x".repeat(6400) });
        let class = |n| json!({ "name": format!("C{n}"), "type": "class", "members": [member("a", n), member("b", n), text] });
        let types = json!({ "propertyTypes": Vec::from_iter((0..40).map(class)) });
        source(&object(1, "", &class_value())).with_file("p", types.to_string()).project("p")
    };
    fn class_value() -> String {
        class("c", "C0", "")
    }
    assert_refused(project(|n| n), "contain themselves");
    assert_refused(project(|n| n + 1), "inherit more than");
}

#[test]
fn a_huge_file_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((256 << 20) + 1).unwrap();
    assert_refused(Source::file(file.path()), "256 MiB");
}

#[test]
fn too_many_objects_are_refused() {
    assert_refused(source(&"<object/>".repeat(1_000_001)), "limit of 1000000");
    let json =
        format!(r#"{{"layers": [{{"objects": [{}]}}]}}"#, ["{}"].repeat(1_000_001).join(","));
    assert_refused(Source::embedded("a", json), "limit of 1000000");
}

#[test]
fn a_flood_of_problems_is_counted() {
    let objects: String = (1..=1500).map(|id| object(id, "", &component("follow", ""))).collect();
    let error = Loader::new(source(&objects)).load(&mut World::new()).unwrap_err();
    assert_eq!(lines(&error.problems()[1000..]), ["a.tmx: and 500 more"]);
}
