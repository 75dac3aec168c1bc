//! What a patch does to types that hide their parts, and what it cannot slip past.

use super::formats::*;
use ecs_core::prelude::*;
use ecs_core::reflect::{Place, Value};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

macro_rules! saved {
    ($($item:item)*) => {$(#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)] $item)*};
}

saved! {
    enum Attack { Melee { reach: u8 }, Ranged { speed: u8, #[serde(default)] arc: u8 } }
    #[serde(tag = "kind")]
    enum Gait { Still, Walk { pace: u8 }, Fly { #[serde(default)] pace: u8, height: u8 } }
    #[serde(untagged)]
    enum Area { Round { radius: u8 }, Square { side: u8 } }
    #[serde(tag = "cast", content = "with")]
    enum Cast { Never, Bolt { power: u8 }, Ray { #[serde(default)] power: u8, length: u8 } }
    struct Extra { #[serde(default)] luck: u8 }

    struct Weapon { damage: u8, #[serde(flatten)] attack: Attack }
    struct Legs { count: u8, #[serde(flatten)] gait: Gait, #[serde(flatten)] extra: Extra, #[serde(default)] shoes: u8 }
    struct Aura { #[serde(default)] power: u8, #[serde(flatten)] area: Area }
    struct Wand { #[serde(flatten)] cast: Cast, #[serde(default)] charges: u8 }
    struct Lore { level: u8, #[serde(flatten)] more: HashMap<String, String> }

    #[derive(Eq, Hash, PartialOrd, Ord)]
    #[serde(tag = "type")]
    enum Effect {
        Burn { #[serde(default, alias = "secs")] seconds: u32 },
        Heal { amount: u32 },
        All { children: Vec<Effect> },
    }
    struct Title { name: String, #[serde(default)] size: u8 }
    #[serde(tag = "kind")]
    enum Table {
        Levels {
            costs: BTreeMap<u32, u8>,
            rate: f32,
            title: Title,
            attack: Attack,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            limit: Option<u16>,
        },
    }
    struct Numbers { whole: u16, narrow: f32, wide: f64 }
    struct Odd {
        grid: BTreeMap<(i8, i8), u8>,
        maybe: Option<Option<u8>>,
        flag: Option<()>,
        limit: Option<u8>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        tags: Vec<u8>,
    }
}

define_world! {
    #[derive(Clone, Serialize, Deserialize)]
    struct World {
        components {
            weapon: Weapon, legs: Legs, aura: Aura, wand: Wand, lore: Lore, table: Table,
            numbers: Numbers, odd: Odd, range: Option<f32>, areas: Vec<Area>,
            spell: Vec<Effect>, sorted: BTreeSet<Effect>, hashed: HashSet<Effect>,
        }
        archetypes {
            Imp {
                weapon: Weapon { damage: 4, attack: Attack::Melee { reach: 5 } },
                legs: Legs { count: 2, gait: Gait::Walk { pace: 6 }, extra: Extra { luck: 7 }, shoes: 8 },
                aura: Aura { power: 3, area: Area::Round { radius: 2 } },
                wand: Wand { cast: Cast::Bolt { power: 5 }, charges: 9 },
                lore: Lore { level: 1, more: [("home".into(), "cave".into())].into() },
                table: Table::Levels {
                    costs: [(1, 10)].into(),
                    rate: 0.1,
                    title: Title { name: "a".into(), size: 3 },
                    attack: Attack::Ranged { speed: 1, arc: 2 },
                    limit: Some(4),
                },
                numbers: Numbers { whole: 1, narrow: 1.0, wide: 1.0 },
                odd: Odd { grid: [].into(), maybe: None, flag: None, limit: Some(1), tags: vec![1] },
                range: Some(1.0),
                areas, spell, sorted, hashed,
            }
        }
    }
}

fn load(format: Text, text: &str) -> Result<Imp, String> {
    let mut world = World::new();
    format.load(&mut world, &[text]).map(|()| world.template::<Imp>().clone())
}

fn imp(component: &str, patch: &str) -> Result<Imp, String> {
    load(Json, &format!(r#"{{"Imp": {{"{component}": {patch}}}}}"#))
}

#[track_caller]
fn assert_refused(component: &str, patch: &str, message: &str) {
    let error = imp(component, patch).err().expect("it was accepted");
    assert!(error.contains(message), "{error}");
}

#[test]
fn another_variant_of_a_flattened_enum_takes_nothing_from_the_old_one() {
    let weapon = imp("weapon", r#"{"Ranged": {"speed": 9}}"#).unwrap().weapon;
    assert_eq!(weapon, Weapon { damage: 4, attack: Attack::Ranged { speed: 9, arc: 0 } });
    let legs = |gait| Legs { gait, ..Imp::declared().legs };
    let fly = imp("legs", r#"{"kind": "Fly", "height": 1}"#).unwrap().legs;
    assert_eq!(fly, legs(Gait::Fly { pace: 0, height: 1 }));
    assert_eq!(imp("legs", r#"{"kind": "Still"}"#).unwrap().legs, legs(Gait::Still));
    assert_eq!(imp("legs", r#"{"kind": "Walk"}"#).unwrap().legs, legs(Gait::Walk { pace: 6 }));
    let aura = imp("aura", r#"{"side": 1}"#).unwrap().aura;
    assert_eq!(aura, Aura { power: 3, area: Area::Square { side: 1 } });
    let ray = imp("wand", r#"{"cast": "Ray", "with": {"length": 1}}"#).unwrap().wand;
    assert_eq!(ray, Wand { cast: Cast::Ray { power: 0, length: 1 }, charges: 9 });
    let never = imp("wand", r#"{"cast": "Never"}"#).unwrap().wand;
    assert_eq!(never, Wand { cast: Cast::Never, charges: 9 });

    let layers = [
        r#"{"Imp": {"legs": {"kind": "Still"}}}"#,
        r#"{"Imp": {"legs": {"kind": "Walk", "pace": 1}}}"#,
    ];
    assert_eq!(Json.open::<World>(&layers).template::<Imp>().legs, legs(Gait::Walk { pace: 1 }));
    assert_refused("aura", r#"{"radius": 1, "side": 1}"#, "field `side`: there is no such field");
    assert_refused(
        "legs",
        r#"{"kind": "Still", "pace": 1}"#,
        "field `pace`: there is no such field",
    );
}

#[test]
fn a_struct_or_a_variant_inside_a_tagged_enum_merges_like_any_other() {
    let patch = r#"{"title": {"name": "b"}, "attack": {"Ranged": {"speed": 7}}}"#;
    let Table::Levels { title, attack, .. } = imp("table", patch).unwrap().table;
    assert_eq!(title, Title { name: "b".into(), size: 3 });
    assert_eq!(attack, Attack::Ranged { speed: 7, arc: 2 });
}

#[test]
fn a_field_of_another_variant_is_refused_whatever_stands_beside_it() {
    for collection in ["spell", "sorted", "hashed"] {
        let (heal, burn) = (r#"{"type": "Heal", "amount": 1}"#, r#"{"type": "Burn", "secs": 5}"#);
        assert!(imp(collection, &format!("[{heal}, {burn}, {burn}]")).is_ok());
        let wrong = r#"{"type": "Burn", "amount": 5}"#;
        assert_refused(collection, &format!("[{wrong}]"), "field `[0].amount`: there is no such");
        assert_refused(
            collection,
            &format!("[{heal}, {wrong}]"),
            "field `[1].amount`: there is no",
        );
    }
    assert_refused("areas", r#"[{"radius": 1, "side": 2}, {"side": 1}]"#, "field `[0].side`");
}

#[test]
fn an_empty_value_does_not_excuse_a_misspelt_field() {
    let Table::Levels { limit, .. } = imp("table", r#"{"limit": null}"#).unwrap().table;
    assert_eq!(limit, None);
    assert_refused("table", r#"{"limt": null}"#, "did you mean `limit`?");
    assert_refused("legs", r#"{"shos": []}"#, "did you mean `shoes`?");
}

/// If each level doubled the time, this would never end.
#[test]
fn a_misspelt_field_deep_in_a_tree_is_refused() {
    let (open, close) = (r#"[{"type": "All", "children": "#.repeat(50), "}]".repeat(50));
    let patch = format!(r#"{open}[{{"type": "Burn", "secnds": 1}}]{close}"#);
    assert_refused(
        "spell",
        &patch,
        "children[0].secnds`: there is no such field; did you mean `seconds`?",
    );
}

#[test]
fn a_flattened_map_keeps_its_entries_unless_it_is_given_whole() {
    assert_eq!(imp("lore", r#"{"foe": "elf"}"#).unwrap().lore.more.len(), 2);
    assert!(imp("lore:whole", r#"{"level": 2}"#).unwrap().lore.more.is_empty());
    assert_refused("lore:whole", "{}", "missing field `level`");

    let mut world = World::new();
    let place = Place::Template("Imp", "lore");
    let old = world.value(place).unwrap();
    let entry = (Value::Text("foe".into()), Value::Text("elf".into()));
    world.set_value(place, &Value::Map(vec![entry])).unwrap();
    world.replace_value(place, &old).unwrap();
    assert_eq!(world.template::<Imp>().lore, Imp::declared().lore);
}

#[test]
fn a_number_is_taken_if_it_fits_and_refused_if_not() {
    for (format, typed, hidden) in [
        (Json, r#"{"Imp": {"numbers": {"FIELD": N}}}"#, r#"{"Imp": {"table": {"FIELD": N}}}"#),
        (Ron, r#"{"Imp": {"numbers": (FIELD: N)}}"#, r#"{"Imp": {"table": (FIELD: N)}}"#),
        (Toml, "Imp.numbers.FIELD = N", "Imp.table.FIELD = N"),
    ] {
        let read =
            |file: &str, field, n| load(format, &file.replace("FIELD", field).replace('N', n));
        assert_eq!(read(typed, "whole", "1200.0").unwrap().numbers.whole, 1200);
        let Table::Levels { limit, .. } = read(hidden, "limit", "1200.0").unwrap().table;
        assert_eq!(limit, Some(1200));
        assert_eq!(read(typed, "wide", "1e40").unwrap().numbers.wide, 1e40);
        assert_eq!(read(typed, "narrow", "7.038531e-26").unwrap().numbers.narrow, 7.038531e-26);
        assert_eq!(read(typed, "narrow", r#""-inf""#).unwrap().numbers.narrow, f32::NEG_INFINITY);
        for (file, field, number, message) in [
            (typed, "whole", "1.5", "a whole number"),
            (typed, "whole", "70000.0", "out of range"),
            (hidden, "limit", "1.5", "u16"),
            (typed, "narrow", "1e40", "1e40 is too large for an f32"),
            (hidden, "rate", "-1e40", "field `rate`: -1e40 is too large for an f32"),
        ] {
            let error = read(file, field, number).err().unwrap();
            assert!(error.contains(message), "{format:?}: {error}");
        }
    }
    let Table::Levels { costs, .. } = imp("table", r#"{"costs": {"2": 20}}"#).unwrap().table;
    assert_eq!(costs, [(2, 20)].into());
}

#[test]
fn the_worlds_own_file_loads_back_whatever_the_values() {
    let declared = Json.write(&World::new().template_file());
    assert!(!declared.contains(":whole") && !declared.contains(":exact"), "{declared}");
    let edits: [fn(&mut Imp); 14] = [
        |_| {},
        |imp| imp.numbers = Numbers { whole: 0, narrow: f32::INFINITY, wide: f64::NAN },
        |imp| imp.range = None,
        |imp| imp.odd.limit = None,
        |imp| imp.odd.tags.clear(),
        |imp| imp.odd.maybe = Some(None),
        |imp| imp.odd.flag = Some(()),
        |imp| imp.odd.grid = [((1, -2), 3)].into(),
        |imp| imp.lore.more = [("1".into(), "one".into())].into(),
        |imp| imp.aura.area = Area::Square { side: 1 },
        |imp| (imp.wand.cast, imp.legs.gait) = (Cast::Never, Gait::Still),
        |imp| imp.hashed = (0..20).map(|amount| Effect::Heal { amount }).collect(),
        |Imp { table: Table::Levels { rate, .. }, .. }| *rate = f32::NEG_INFINITY,
        |Imp { table: Table::Levels { limit, .. }, .. }| *limit = None,
    ];
    for edit in edits {
        let mut world = World::new();
        edit(world.template_mut::<Imp>());
        assert_loads_back(&world);
    }
}

#[test]
fn a_prefab_in_text_is_checked_like_a_file() {
    let read = |text| serde_json::from_str::<Prefab<World>>(text).map_err(|it| it.to_string());
    let prefab = read(r#"{"numbers": {"whole": 1200.0, "narrow": 1, "wide": 2}}"#).unwrap();
    assert_eq!(prefab.get(), Some(&Numbers { whole: 1200, narrow: 1.0, wide: 2.0 }));
    for (text, message) in [
        (r#"{"numbers": {"hole": 1}}"#, "`numbers`, field `hole`: there is no such field; did you"),
        (r#"{"numbers": {"whole": 1}}"#, "`numbers`: missing field `narrow`"),
        (r#"{"spell": [{"type": "Burn", "secnds": 1}]}"#, "`spell`, field `[0].secnds`: there is"),
        (r#"{"spel": []}"#, "`spel`: there is no such component; did you mean `spell`?"),
        (r#"{"spell": [], "spell": []}"#, "`spell`: it is given twice"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.starts_with(&format!("in component {message}")), "{error}");
    }
}

#[test]
fn a_prefab_reads_what_it_wrote_also_inside_a_save() {
    saved! { #[serde(tag = "kind")] enum Pet { Cat { attack: Attack, toy: Option<u8> } } }
    define_world! {
        #[derive(Clone, Serialize, Deserialize)]
        struct Zoo { components { pet: Pet, numbers: Numbers } }
    }
    define_world! {
        #[derive(Serialize, Deserialize)]
        struct Editor { components { level: u8 } resources { brush: Prefab<Zoo> } }
    }
    let imp = World::new().template_prefab("Imp").unwrap();
    let json: Prefab<World> = serde_json::from_str(&Json.write(&imp)).unwrap();
    assert_eq!(Value::of(&json), Value::of(&imp));

    let cat = Pet::Cat { attack: Attack::Melee { reach: 1 }, toy: Some(2) };
    let prefab = Prefab::<Zoo>::new().with((cat, Imp::declared().numbers));
    let mut editor = Editor::new();
    *editor.resource_mut() = prefab.clone();
    let saves = [
        Editor::from_bytes(&editor.to_bytes().unwrap()).unwrap(),
        serde_json::from_str(&Json.write(&editor)).unwrap(),
    ];
    let ron: Prefab<Zoo> = ron::from_str(&Ron.write(&prefab)).unwrap();
    for read in saves.iter().map(|it| it.resource::<Prefab<Zoo>>()).chain([&ron]) {
        assert_eq!(Value::of(read), Value::of(&prefab));
    }
}
