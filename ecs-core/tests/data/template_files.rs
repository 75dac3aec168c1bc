//! Template files, in JSON, RON and TOML.

use super::formats::*;
use super::world::*;
use ecs_core::*;

impl Text {
    #[track_caller]
    fn tuned(self, text: &str) -> World {
        self.open(&[text])
    }

    /// The message, having checked that the refusal changed nothing.
    #[track_caller]
    fn refusal(self, text: &str) -> String {
        let mut world = World::new();
        world.template_mut::<Imp>().speed.0 = 77.0;
        let before = world.checksum();
        let error = self.load(&mut world, &[text]).expect_err(text);
        assert_eq!(world.checksum(), before);
        error
    }
}

#[test]
fn a_parents_edit_reaches_each_child_that_does_not_declare_the_component() {
    let world = Json.tuned(
        r#"{ "King": { "hp": { "now": 1 } }, "Gremlin": { "hp": { "max": 12 } },
             "Brute": { "hp": { "max": 40 }, "pace": 2 },
             "Foe": { "speed": 3, "hp": { "now": 5, "max": 6 } } }"#,
    );
    let (imp, brute, king) =
        (world.template::<Imp>(), world.template::<Brute>(), world.template::<King>());
    assert_eq!([&imp.hp, &brute.hp, &king.hp], [&hp(5, 12), &hp(30, 40), &hp(1, 40)]);
    assert_eq!([imp.speed.0, brute.speed.0, king.speed.0], [3.0, 2.0, 2.0]);
}

#[test]
fn a_child_is_checked_after_its_parents_edit() {
    let world =
        Json.tuned(r#"{ "Imp": { "span": { "low": 8 } }, "Foe": { "span": { "high": 9 } } }"#);
    assert_eq!(world.template::<Imp>().span, Span { low: 8, high: 9 });
}

#[test]
fn deleting_a_line_undoes_it_and_entities_keep_their_values() {
    let mut world = Json.tuned(r#"{ "Imp": { "speed": 3, "notes": { "level": 2 } } }"#);
    let imp = world.spawn_imp();
    assert_eq!(world.template::<Imp>().notes, Notes { level: 2, cache: 9, ..Notes::default() });
    world.template_mut::<Imp>().glint.0 = 0;
    Json.load(&mut world, &["{}"]).unwrap();
    let Imp { speed, notes, glint, .. } = world.template();
    assert_eq!((speed.0, notes.cache, glint.0), (1.0, 9, 3));
    assert_eq!(world.get(imp), Some(&Speed(3.0)));
}

#[test]
fn each_format_edits_enums_options_lists_maps_and_nested_structs() {
    let json = r#"{ "King": { "speed": 2, "brain": {
        "attack": { "Beam": { "reach": 8 } }, "fallback": { "max": 9 }, "route": [[-3, 4]],
        "loot": { "7": { "now": 1, "max": 1 } }, "health": { "now": 2 } } } }"#;
    let ron = r#"{ "King": { "speed": Speed(2), "brain": (
        attack: Beam(reach: 8), fallback: Some((max: 9)), route: [(-3, 4)],
        loot: { 7: (now: 1, max: 1) }, health: Hp(now: 2), ) } } // the end"#;
    let toml = "[King]\nspeed = 2\n[King.brain]\nattack.Beam.reach = 8\nfallback.max = 9\n\
        route = [[-3, 4]]\nloot.7 = { now = 1, max = 1 }\nhealth.now = 2\n";
    let expected = Brain {
        attack: Attack::Beam { reach: 8.0, colour: 'r' },
        fallback: Some(hp(1, 9)),
        route: vec![(-3, 4)],
        loot: [(7, hp(1, 1))].into(),
        seed: 5,
        health: hp(2, 7),
    };
    for (format, text) in [(Json, json), (Ron, ron), (Toml, toml)] {
        for text in [text, &text.replace('\n', "\r\n")] {
            let world = format.tuned(text);
            let King { brain, speed, .. } = world.template();
            assert_eq!((brain, speed.0), (&expected, 2.0), "{format:?}");
        }
    }
}

#[test]
fn a_changed_variant_is_replaced_whole() {
    for (attack, json, ron, toml) in [
        (Attack::Bite, r#""Bite""#, "Bite", r#""Bite""#),
        (Attack::Spit(3), r#"{ "Spit": 3 }"#, "Spit(3)", "{ Spit = 3 }"),
        (Attack::Leap(1, -2), r#"{ "Leap": [1, -2] }"#, "Leap(1, -2)", "{ Leap = [1, -2] }"),
    ] {
        for world in [
            Json.tuned(&format!(r#"{{ "King": {{ "brain": {{ "attack": {json} }} }} }}"#)),
            Ron.tuned(&format!(r#"{{ "King": {{ "brain": (attack: {ron}) }} }}"#)),
            Toml.tuned(&format!("King.brain.attack = {toml}")),
        ] {
            assert_eq!(world.template::<King>().brain, Brain { attack: attack.clone(), ..brain() });
        }
    }
    let world = Json
        .tuned(r#"{ "King": { "brain": { "fallback": null, "seed": 18446744073709551615 } } }"#);
    assert_eq!(world.template::<King>().brain, Brain { fallback: None, seed: u64::MAX, ..brain() });
}

#[test]
fn flattened_and_tagged_types_merge_too() {
    let idol =
        |text: &str| Json.tuned(&format!(r#"{{ "Idol": {text} }}"#)).template::<Idol>().clone();
    assert_eq!(idol(r#"{ "armour": { "max": 9 } }"#).armour, Armour { weight: 1, hp: hp(2, 9) });
    let same = r#"{ "auras": { "inside": { "size": 7 }, "beside": { "with": { "gap": 8 } }, "bare": { "gap": 9 } } }"#;
    let expected = Auras {
        inside: Inside::Ring { size: 7, attack: Attack::Spit(2) },
        beside: Beside::Ring { size: 3, gap: Some(8) },
        bare: Bare::Ring { size: 5, gap: 9 },
    };
    assert_eq!(idol(same).auras, expected);
    let changed = r#"{ "auras": { "inside": { "kind": "Disc", "size": 7 }, "beside": { "kind": "Off" }, "bare": { "length": 9 } } }"#;
    let expected = Auras {
        inside: Inside::Disc { size: 7 },
        beside: Beside::Off,
        bare: Bare::Line { length: 9 },
    };
    assert_eq!(idol(changed).auras, expected);
}

#[test]
fn the_current_templates_are_a_file_that_loads() {
    let mut world = World::new();
    world.template_mut::<King>().brain.attack = Attack::Leap(3, 4);
    world.template_mut::<Imp>().notes.tags.push("small".into());
    world.template_mut::<Idol>().armour.hp.max = 50;
    world.template_mut::<Idol>().auras.inside = Inside::Disc { size: 4 };
    let file = world.template_file();
    let pretty = ron::ser::PrettyConfig::new().struct_names(true);
    for (format, text) in [
        (Json, serde_json::to_string_pretty(&file).unwrap()),
        (Ron, ron::to_string(&file).unwrap()),
        (Ron, ron::ser::to_string_pretty(&file, pretty).unwrap()),
        (Toml, toml::to_string(&file).unwrap()),
    ] {
        assert_eq!(format.tuned(&text).diff(&world), None, "{text}");
    }
}

#[test]
fn an_error_names_the_archetype_component_and_field() {
    for (text, message) in [
        (r#"{ "Imb": {} }"#, "in archetype `Imb`: there is no such archetype; did you mean `Imp`?"),
        (
            r#"{ "Imp": {}, "Gremlin": {} }"#,
            "in archetype `Gremlin`: it is given twice, perhaps once under an alias",
        ),
        (
            r#"{ "Foe": { "sped": 1 } }"#,
            "in archetype `Foe`, component `sped`: there is no such component; did you mean `speed`?",
        ),
        (
            r#"{ "Foe": { "wings": 1 } }"#,
            "in archetype `Foe`, component `wings`: there is no such component; the choices are `speed`, `hp`, `span`",
        ),
        (
            r#"{ "Foe": { "boss": null } }"#,
            "in archetype `Foe`, component `boss`: the archetype does not have this component, and a file cannot add one",
        ),
        (
            r#"{ "Imp": { "glint": 1 } }"#,
            "in archetype `Imp`, component `glint`: it is #[transient], so it has no saved value",
        ),
        (
            r#"{ "Imp": { "speed": 1, "pace": 1 } }"#,
            "in archetype `Imp`, component `pace`: it is given twice",
        ),
        (
            r#"{ "Imp": { "speed": "fast" } }"#,
            "in archetype `Imp`, component `speed`: invalid type: string \"fast\", expected f32 at line 1 column 26",
        ),
        (
            r#"{ "Imp": { "hp": 3 } }"#,
            "in archetype `Imp`, component `hp`: invalid type: integer `3`, expected some of the fields `now`, `max`",
        ),
        (
            r#"{ "Imp": { "hp": { "mx": 3 } } }"#,
            "in archetype `Imp`, component `hp`, field `mx`: there is no such field; did you mean `max`? at line 1",
        ),
        (
            r#"{ "Imp": { "hp": { "max": 3, "limit": 3 } } }"#,
            "in archetype `Imp`, component `hp`, field `limit`: it is given twice",
        ),
        (
            r#"{ "Imp": { "hp": { "max": 300 } } }"#,
            "in archetype `Imp`, component `hp`, field `max`: 300 is out of range, expected a whole number from 0 to 255",
        ),
        (
            r#"{ "Foe": { "span": { "low": 9 } } }"#,
            "in archetype `Foe`, component `span`: `low` is above `high`",
        ),
        (
            r#"{ "King": { "brain": { "attack": "Bit" } } }"#,
            "in archetype `King`, component `brain`, field `attack.Bit`: there is no such variant; did you mean `Bite`?",
        ),
        (
            r#"{ "King": { "brain": { "route": [[1, 1], [2]] } } }"#,
            "in archetype `King`, component `brain`, field `route[1]`: invalid length 1, expected a list of 2",
        ),
        (
            r#"{ "King": { "brain": { "loot": { "1": { "now": 1 } } } } }"#,
            "in archetype `King`, component `brain`, field `loot`: missing field `max`",
        ),
        (
            r#"{ "Idol": { "armour": { "mx": 1 } } }"#,
            "in archetype `Idol`, component `armour`, field `mx`: there is no such field; did you mean `max`?",
        ),
        (
            r#"{ "Idol": { "auras": { "inside": { "sise": 1 } } } }"#,
            "in archetype `Idol`, component `auras`, field `inside.sise`: there is no such field; did you mean `size`?",
        ),
        (
            r#"{ "Idol": { "auras": { "inside": { "kind": "Disc" } } } }"#,
            "in archetype `Idol`, component `auras`, field `inside`: missing field `size`",
        ),
        (
            r#"{ "Idol": { "auras": { "beside": { "kind": "Disc", "with": {} } } } }"#,
            "in archetype `Idol`, component `auras`, field `beside.with`: missing field `size`",
        ),
        (r#"{ "Imp": { "speed": 1 }"#, "EOF while parsing an object at line 1"),
        ("[]", "invalid type: sequence, expected a map from archetypes to their components"),
    ] {
        let refusal = Json.refusal(text);
        assert!(refusal.starts_with(message), "{text}\n{refusal}");
    }
    for (format, text) in [(Ron, r#"{ "Imp": { "hp": (mx: 3) } }"#), (Toml, "[Imp]\nhp.mx = 3")] {
        let refusal = format.refusal(text);
        assert!(
            refusal.starts_with("in archetype `Imp`, component `hp`, field `mx`: "),
            "{refusal}"
        );
        assert!(refusal.ends_with("did you mean `max`?"), "{refusal}");
    }
}

#[test]
fn a_damaged_file_loads_whole_or_not_at_all() {
    let text = serde_json::to_vec(&World::new().template_file()).unwrap();
    let (mut rng, mut loaded) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..300 {
        let (mut world, mut bytes) = (World::new(), text.clone());
        world.template_mut::<Imp>().glint.0 = 77;
        world.template_mut::<Brute>().speed.0 = 77.0;
        let before = world.checksum();
        bytes[rng.usize(..text.len())] = rng.choice(*b"09a\"{}[],:-").unwrap();
        let is_ok = Json.load(&mut world, &[str::from_utf8(&bytes).unwrap()]).is_ok();
        assert_eq!(
            (world.checksum() != before, world.template::<Imp>().glint.0 == 3),
            (is_ok, is_ok)
        );
        loaded += usize::from(is_ok);
    }
    assert!((1..150).contains(&loaded), "{loaded}");
}
