//! serde's attributes, and the types that Tiled cannot express.

use crate::export::custom_type;
use crate::game::data;
use crate::support::*;
use ecs_core::prelude::*;
use ecs_tiled::export_types;
use serde_json::json;
use std::collections::BTreeMap;
use std::net::Ipv4Addr;
use std::num::NonZeroU8;
use std::ops::Range;

data! {
    #[serde(rename_all = "camelCase", deny_unknown_fields)]
    pub struct Tuned {
        #[serde(alias = "a", alias = "z")]
        top_speed: f32,
        #[serde(default = "seven")]
        lives: i64,
        #[serde(skip)]
        scratch: u8,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        tags: Vec<String>,
        count: NonZeroU8,
        materials: Vec<Material>,
    }

    #[serde(default)]
    pub struct Material { friction: f32, grip: f32 }

    #[derive(Default)]
    pub struct Bag { items: BTreeMap<String, Entity>, owner: Option<Entity>, loose: Loose, seed: u64 }

    #[derive(Default)]
    #[serde(untagged)]
    pub enum Loose { #[default] Nothing, Number(f32) }

    pub struct Opaque { #[serde(flatten)] material: Material }

    #[derive(Default)]
    pub struct Tree { children: Vec<Tree>, next: Option<Box<Tree>>, depth: u8 }

    pub struct Server { address: Ipv4Addr, ports: Range<u16>, load: Range<f32> }

    pub struct Anchor { to: Entity, reach: f32 }
}

fn seven() -> i64 {
    7
}

impl Default for Material {
    fn default() -> Self {
        Self { friction: 0.5, grip: 2.0 }
    }
}

impl Default for Anchor {
    fn default() -> Self {
        Self { to: Entity::DANGLING, reach: f32::INFINITY }
    }
}

define_world! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub struct World {
        components { tuned: Tuned, bag: Bag, opaque: Opaque, tree: Tree, server: Server, anchor: Anchor }
        archetypes {
            Chest {
                opaque: Opaque { material: Material::default() },
                bag: Bag { seed: u64::MAX, ..Default::default() },
            }
        }
    }
}

#[test]
fn the_export_follows_serde_and_names_what_it_leaves_out() {
    let folder = tempfile::tempdir().unwrap();
    let project = &folder.path().join("p");
    let omitted = export_types(&World::new(), project).unwrap().omitted;
    assert_eq!(
        omitted.iter().map(|omitted| format!("{omitted}\n")).collect::<String>(),
        "\
`Chest.bag.seed` is left out: its value, 18446744073709551615, does not fit Tiled's int
`Tree.next` is left out: a class cannot contain itself, except in a list
`bag.items` is left out: Tiled has no maps; use a list of pairs
`bag.loose` is left out: it has no fixed shape, like an untagged or internally tagged enum
`opaque` is left out: it has no `Default` to supply what Tiled cannot express
`opaque` is left out: it is a map, or uses `#[serde(flatten)]`
`tree.next` is left out: a class cannot contain itself, except in a list
"
    );
    let members = |name| {
        let members = custom_type(project, name)["members"].take();
        let pair = |m: &serde_json::Value| {
            json!([m["name"], m.get("propertyType").unwrap_or(&m["value"])])
        };
        serde_json::Value::from_iter(members.as_array().unwrap().iter().map(pair))
    };
    assert_eq!(
        members("tuned"),
        json!([["count", 1], ["lives", 7], ["materials", []], ["tags", []], ["topSpeed", 0.0]])
    );
    assert_eq!(members("Material"), json!([["friction", 0.5], ["grip", 2.0]]));
    assert_eq!(
        members("server"),
        json!([["address", ""], ["load", "Range (server.load)"], ["ports", "Range"]])
    );
    assert_eq!(members("anchor"), json!([["reach", "inf"], ["to", 0]]));
}

#[test]
fn a_load_follows_serde_and_keeps_what_tiled_cannot_show() {
    let list = |name: &str, members: String| {
        format!(
            r#"<property name="{name}" type="list"><item type="class"><properties>{members}</properties></item></property>"#
        )
    };
    let tuned = component(
        "tuned",
        &(member("z", "float", 3) + &list("materials", member("grip", "int", 1))),
    );
    let tree = component("tree", &list("children", list("children", member("depth", "int", 2))));
    let ports = class("ports", "Range", &member("end", "int", 80));
    let server = component("server", &(member("address", "string", "192.0.2.1") + &ports));
    let bag = component("bag", &member("owner", "object", 2));
    let objects = object(1, "", &[tuned, tree, server, bag, component("anchor", "")].concat())
        + &object(2, r#"type="Chest""#, "");
    let mut world = World::new();
    let loaded = &load(&mut world, &objects).unwrap();
    assert_eq!(loaded.warnings, []);

    let materials = vec![Material { friction: 0.5, grip: 1.0 }];
    let tuned = Tuned {
        top_speed: 3.0,
        lives: 7,
        scratch: 0,
        tags: vec![],
        count: NonZeroU8::MIN,
        materials,
    };
    assert_eq!(get(&world, loaded, 1), Some(&tuned));
    assert_eq!(get::<Tree, _>(&world, loaded, 1).unwrap().children[0].children[0].depth, 2);
    assert_eq!(
        get(&world, loaded, 1),
        Some(&Server { address: [192, 0, 2, 1].into(), ports: 0..80, load: 0.0..0.0 })
    );
    assert_eq!(
        get(&world, loaded, 1),
        Some(&Bag { owner: loaded.level.entity(2), ..Bag::default() })
    );
    assert_eq!(get(&world, loaded, 1), Some(&Anchor::default()));
    assert_eq!(get(&world, loaded, 2), Some(&Chest::declared().bag));
    assert_eq!(get(&world, loaded, 2), Some(&Chest::declared().opaque));
}

#[test]
fn a_types_own_checks_are_reported_in_place() {
    let properties = [
        component("opaque", ""),
        component("server", ""),
        component("tuned", &member("count", "int", 0)),
    ];
    assert_eq!(
        lines(
            load(&mut World::new(), &object(1, "", &properties.concat())).unwrap_err().problems()
        ),
        [
            "a.tmx: object 1: property `opaque`: cannot be expressed in Tiled and has no default; implement `Default` for the component",
            "a.tmx: object 1: property `server.address`: invalid IPv4 address syntax",
            "a.tmx: object 1: property `tuned.count`: invalid value: integer `0`, expected a nonzero u8",
        ]
    );
}
