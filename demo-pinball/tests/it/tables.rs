//! Loading and checking tables, and the files that ship.

use std::fs;

use demo_pinball::components::*;
use demo_pinball::table;
use ecs_core::prelude::*;
use glam::Vec2;

use crate::support::*;

#[test]
fn the_shipped_project_is_in_step_with_the_code() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("pinball.tiled-project");
    fs::copy(crate_file("tables/pinball.tiled-project"), &copy).unwrap();
    let exported = table::export_types(&copy).unwrap();
    assert!(exported.omitted.is_empty(), "{:?}", exported.omitted);
    let fix =
        "cargo run -p demo-pinball -- --export-types demo-pinball/tables/pinball.tiled-project";
    assert!(!exported.changed, "run `{fix}`");
}

#[test]
fn the_shipped_files_load_without_warnings_and_are_what_is_built_in() {
    for (builtin, file) in TABLES.into_iter().zip(["tables/nova.tmx", "tables/abyss.tmx"]) {
        let loaded = table::load_file(&crate_file(file)).unwrap();
        assert_eq!(loaded.warnings, [""; 0]);
        assert_eq!(loaded.world.checksum(), builtin.load().checksum());
    }
}

#[test]
fn shapes_land_where_tiled_shows_them() {
    let world = small_table(
        r#"<object id="1" name="box" x="100" y="100" width="40" height="20" rotation="90"/>
        <object id="2" name="circle" x="100" y="100" width="40" height="40"><ellipse/></object>
        <object id="3" name="oval" x="100" y="100" width="40" height="20"><ellipse/></object>
        <object id="4" name="capsule" x="100" y="100" width="20" height="60"><capsule/></object>
        <object id="5" name="line" x="100" y="100" rotation="180"><polyline points="0,0 30,10"/></object>"#,
    );
    let cases = [
        ("box", [80.0, 100.0], [100.0, 140.0]),
        ("circle", [100.0, 100.0], [140.0, 140.0]),
        ("oval", [100.0, 100.0], [140.0, 120.0]),
        ("capsule", [100.0, 100.0], [120.0, 160.0]),
        ("line", [70.0, 90.0], [100.0, 100.0]),
    ];
    for (name, min, max) in cases {
        let bounds = world.get::<Bounds>(named(&world, name)).unwrap();
        let close = |a: Vec2, b: [f32; 2]| a.abs_diff_eq(b.into(), 0.01);
        assert!(close(bounds.min, min) && close(bounds.max, max), "{name}: {bounds:?}");
    }
}

#[test]
fn each_mistake_is_refused_with_the_file_the_object_and_the_cause() {
    let cases = [
        (vec![("kicker", String::new())], "collider"),
        (
            vec![("collider", member("bounce", "float", 7))],
            "collider.bounce is 7, but must be from 0 to 1",
        ),
        (
            vec![("collider", String::new()), ("flipper", member("speed", "float", 9000))],
            "flipper.speed is 9000",
        ),
        (
            vec![("animator", member("spin", "float", 1e5))],
            "the speed that its `animator` gives it",
        ),
        (vec![("animator", member("period", "float", 0))], "animator.period is 0"),
        (
            vec![("switch", references("lights", &[903]))],
            r#"names object 903 "drain", which has no `light`"#,
        ),
        (vec![("switch", references("fires", &[77]))], "77"),
        (
            vec![("sensor", String::new()), ("ramp", String::new())],
            "ramp.track must name a polyline",
        ),
        (vec![("rigid_body", String::new())], "must be a circle at least 20 wide"),
    ];
    for (components, cause) in cases {
        let components: Vec<_> =
            components.iter().map(|(name, members)| (*name, &**members)).collect();
        let objects =
            object(r#"id="12" name="culprit" x="9" y="9" width="50" height="50""#, &components);
        let message = try_load(&objects).unwrap_err().to_string();
        for part in ["test.tmx", "12", "culprit", cause] {
            assert!(message.contains(part), "{part:?} is not in: {message}");
        }
    }
}

#[test]
fn a_map_that_is_no_table_is_told_all_that_it_lacks() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("empty.tmx");
    fs::write(
        &path,
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"/>"#,
    )
    .unwrap();
    let message = table::load_file(&path).unwrap_err().to_string();
    assert!(
        ["Playfield", "Shooter", "Outhole"].iter().all(|class| message.contains(class)),
        "{message}"
    );
}

#[test]
fn a_misspelt_member_is_a_warning() {
    let objects = object(r#"id="1" x="0" y="0""#, &[("score", &member("ponts", "int", 5))]);
    let warnings = try_load(&objects).unwrap().warnings;
    assert!(warnings.len() == 1 && warnings[0].contains("points"), "{warnings:?}");
}

#[test]
fn a_number_too_large_to_store_is_refused() {
    let cases = [
        (r#"width="9" height="9" rotation="1e39">"#, "its rotation is out of range"),
        (r#"width="1e39" height="9">"#, "its size is inf"),
        (r#"y="-1e39">"#, "its distance from the map's corner is inf"),
        (r#"><polyline points="0,0 1e39,-1e39"/>"#, "its size is inf"),
    ];
    for (rest, cause) in cases {
        let objects = format!(r#"<object id="4" type="Wall" {rest}</object>"#);
        let message = try_load(&objects).unwrap_err().to_string();
        assert!(message.contains(&format!("object 4: {cause}")), "{message}");
    }
}
