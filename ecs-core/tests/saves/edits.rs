//! Old saves open after the declaration has been edited.

use crate::formats::Format;
use crate::game::{Health, Hit, Name, Player, Position, Score, Velocity};
use ecs_core::prelude::*;

data! { pub struct Lives(pub u8); }

/// Declares a saved `World` in a module, so that each version can use the same names.
macro_rules! version {
    ($module:ident { $($sections:tt)* }) => {
        mod $module {
            #[allow(unused_imports)]
            use super::*;
            define_world! { #[derive(Serialize, Deserialize)] pub struct World { $($sections)* } }
        }
    };
}

version!(first {
    components { position: Position, #[track] health: Health, player: Player }
    resources { score: Score, lives: Lives }
    events { hit: Hit }
    archetypes { Orc { position, health: Health(10) } Hero { position, player } }
});

/// A game of the first version, with an orc and a hero.
fn old_game() -> (first::World, Entity, Entity) {
    let mut world = first::World::new();
    let orc = world.stamp_with::<first::Orc>(|orc| orc.position.x = 4.0);
    let hero = world.spawn_hero();
    world.template_mut::<first::Orc>().health.0 = 25;
    world.resource_mut::<Score>().0 = 900;
    world.resource_mut::<Lives>().0 = 2;
    world.send(Hit { victim: Some(orc), damage: 3 });
    (world, orc, hero)
}

/// Checks that every format refuses the old game with a message that starts so.
#[track_caller]
fn assert_refused<W: ecs_core::Loadable>(formats: &[Format], start: &str) {
    for format in formats {
        let message = format.refusal::<W>(&format.save(&old_game().0));
        assert!(message.starts_with(start), "{format:?}: {message}");
    }
}

version!(reordered {
    components { player: Player, #[track] health: Health, position: Position }
    resources { lives: Lives, score: Score }
    events { hit: Hit }
    archetypes { Hero { player, position } Orc { health: Health(10), position } }
});

#[test]
fn reordering_changes_no_byte_and_no_checksum() {
    let (old, ..) = old_game();
    for format in Format::ALL {
        let new: reordered::World = format.reopen(&old);
        assert_eq!((format.save(&new), new.checksum()), (format.save(&old), old.checksum()));
    }
}

version!(grown {
    components {
        a: u8, b: u16, c: u32, d: u64, e: i8, f: i16, name: Name,
        #[track] position: Position,
        #[requires(position)] health: Health,
        player: Player,
    }
    resources { added: u8 = 7, score: Score, lives: Lives }
    events { alarm: u8, hit: Hit }
    archetypes {
        Elf { name: Name("elf".into()) }
        Orc { position, health: Health(10), name: Name("orc".into()) }
        Hero { player }
    }
});

#[test]
fn what_is_added_starts_as_declared() {
    for format in Format::ALL {
        let (mut old, orc, hero) = old_game();
        let mut new: grown::World = format.reopen(&old);
        assert!(new.component_names(orc).eq(["position", "health"]));
        assert_eq!((new.get(orc), new.has::<Player>(hero)), (Some(&Health(10)), true));
        assert_eq!((*new.resource::<u8>(), new.resource::<Score>().0), (7, 900));
        assert_eq!(new.events::<Hit>().this_tick(), old.events::<Hit>().this_tick());
        assert_eq!(new.query_filtered::<Entity, ChangedThisTick<Position>>().count(), 0);
        let template = new.template::<grown::Orc>();
        assert_eq!((template.health.0, &*template.name.0), (25, "orc"));
        assert_eq!(new.template::<grown::Elf>().name.0, "elf");
        assert_eq!(new.spawn((Position::default(), Health(1))), old.spawn_orc());
    }
}

version!(renamed {
    components {
        #[alias("position")] at: Position,
        #[track] #[alias("hp")] #[alias("health")] vigour: Health,
        player: Player,
    }
    resources { #[alias("score")] points: Score, lives: Lives }
    events { #[alias("hit")] blow: Hit }
    archetypes { #[alias("Orc")] Troll { at, vigour: Health(10) } Hero { at, player } }
});

#[test]
fn an_alias_finds_what_was_renamed() {
    for format in Format::ALL {
        let (mut old, orc, _) = old_game();
        let mut new: renamed::World = format.reopen(&old);
        assert_eq!(new.get::<Position>(orc).unwrap().x, 4.0);
        assert!(new.query_filtered::<Entity, AddedThisTick<Health>>().eq([orc]));
        assert_eq!(new.resource::<Score>().0, 900);
        assert_eq!(new.events::<Hit>().this_tick()[0].damage, 3);
        assert_eq!(new.template::<renamed::Troll>().vigour.0, 25);
        assert_eq!(new.spawn_troll(), old.spawn_orc());
        assert!(!Format::Json.save(&new).windows(6).any(|word| word == b"health"));
    }
}

#[test]
fn a_name_beside_its_alias_is_refused() {
    let mut save = serde_json::to_value(old_game().0).unwrap();
    save["resources"]["points"] = save["resources"]["score"].clone();
    let message = renamed::World::load(save).err().unwrap().to_string();
    assert_eq!(message, "in resource `score`: it is given twice, perhaps once under an alias");
}

version!(no_component { components { position: Position, health: Health } });
version!(no_resource { components { position: Position, health: Health, player: Player } });
version!(no_archetype {
    components { position: Position, health: Health, player: Player }
    resources { score: Score, lives: Lives }
    events { hit: Hit }
    archetypes { Hero { position } }
});
version!(no_event {
    components { position: Position, health: Health, player: Player }
    resources { score: Score, lives: Lives }
    archetypes { Hero { position } Orc { position } }
});

#[test]
fn a_name_that_is_gone_is_an_error_that_names_it() {
    let advice = "the world has nothing of this name; if it was renamed, give it an `#[alias]`, \
                  and if it was removed, list it under `retired`";
    assert_refused::<no_component::World>(
        &Format::ALL,
        &format!("in component `player`: {advice}"),
    );
    assert_refused::<no_resource::World>(&[Format::Ron], &format!("in resource `lives`: {advice}"));
    assert_refused::<no_archetype::World>(&Format::ALL, &format!("in archetype `Orc`: {advice}"));
    assert_refused::<no_event::World>(&Format::ALL, &format!("in event `hit`: {advice}"));
}

version!(retired_by_name {
    components { position: Position }
    resources { score: Score }
    archetypes { Orc { position } }
    retired { health, player, lives, hit, Hero }
});
version!(retired_with_types {
    components { position: Position }
    resources { score: Score }
    archetypes { Orc { position } }
    retired { health: Health, player: Player, lives: Lives, hit: Hit, Hero }
});

fn assert_the_rest_is_kept<W: Ecs + Has<Position> + HasResource<Score>>(world: W) {
    let (old, ..) = old_game();
    assert!(world.query::<(Entity, &Position)>().eq(old.query::<(Entity, &Position)>()));
    assert_eq!(world.resource::<Score>().0, 900);
}

#[test]
fn retired_names_are_skipped() {
    let (old, ..) = old_game();
    for format in Format::ALL {
        assert_the_rest_is_kept(format.reopen::<retired_with_types::World>(&old));
        assert_the_rest_is_kept(format.reopen::<retired_by_name::World>(&old));
    }
}

version!(now_unsaved {
    components { position: Position, #[transient] #[alias("health")] hp: Health, player: Player }
    resources { score: Score, #[local] lives: Lives }
    events { #[transient] hit: Hit }
    retired { Orc, Hero }
});
version!(now_unsaved_with_types {
    components { position: Position, #[transient] health: Health, player: Player }
    resources { score: Score, #[local] lives: Lives }
    events { #[transient] hit: Hit }
    retired { Orc, Hero, health: Health, lives: Lives, hit: Hit }
});

#[test]
fn what_has_become_transient_or_local_is_skipped() {
    let (old, orc, _) = old_game();
    for format in Format::ALL {
        let new: now_unsaved::World = format.reopen(&old);
        assert!(!new.has::<Health>(orc) && new.resource::<Lives>().0 == 0);
        assert_the_rest_is_kept(new);
    }
    assert_the_rest_is_kept(Format::Postcard.reopen::<now_unsaved_with_types::World>(&old));
}

version!(stricter {
    components { position: Position, velocity: Velocity, #[requires(velocity)] player: Player }
    retired { health: Health, score: Score, lives: Lives, hit: Hit, Orc, Hero }
});

#[test]
fn a_new_requirement_that_a_saved_entity_breaks_is_an_error() {
    let message = "in entity 64v0: `player` requires `velocity`";
    assert_refused::<stricter::World>(&Format::ALL, message);
}

version!(rebalanced {
    components { position: Position, health: Health, player: Player }
    retired { score, lives, hit }
    archetypes {
        Orc { position: Position { x: 7.0, y: 0.0 }, health: Health(50) }
        Hero { position: Position { x: 8.0, y: 0.0 }, player }
    }
});

#[test]
fn a_rebalance_reaches_each_component_that_was_not_edited_unless_all_were_kept() {
    let (old, ..) = old_game();
    for format in Format::ALL {
        let values = |new: rebalanced::World| {
            let (orc, hero) =
                (new.template::<rebalanced::Orc>(), new.template::<rebalanced::Hero>());
            (orc.health.0, orc.position.x, hero.position.x)
        };
        assert_eq!(values(format.reopen(&old)), (25, 7.0, 8.0));
        assert_eq!(values(format.reopen(&old.with_all_templates())), (25, 0.0, 0.0));
    }
}

#[test]
fn a_template_that_was_not_edited_keeps_its_skipped_fields_and_its_hash_map_is_no_edit() {
    type Odds = std::collections::HashMap<u8, u8>;
    data! { struct Sprite { scale: f32, #[serde(skip)] texture: u32 } }
    define_world! {
        #[derive(Serialize, Deserialize)]
        struct World {
            components { sprite: Sprite, odds: Odds }
            archetypes { Imp { sprite: Sprite { scale: 1.0, texture: 7 }, odds: (0..40).zip(1..).collect() } }
        }
    }
    assert_eq!(Format::Json.reopen::<World>(&World::new()).template::<Imp>().sprite.texture, 7);
    let save = serde_json::to_value(World::new()).unwrap();
    assert_eq!(save["templates"]["names"], serde_json::json!([]));
}

#[test]
fn kinds_are_saved_whole_and_count_in_the_checksum() {
    use crate::game::World;
    let file = r#"{ "Wisp": { "extends": "Monster", "health": 3, "name": "wisp" } }"#;
    let mut world = World::new();
    world.load_templates([&serde_json::from_str(file).unwrap()]).unwrap();
    assert_ne!(world.checksum(), World::new().checksum());
    for format in Format::ALL {
        let mut loaded: World = format.reopen(&world);
        assert_eq!(loaded.checksum(), world.checksum());
        let wisp = loaded.stamp_named("Wisp").unwrap();
        assert_eq!(
            (loaded.get(wisp), loaded.get(wisp)),
            (Some(&Health(3)), Some(&Velocity(1.0, 0.5)))
        );
    }
}

#[test]
fn a_value_that_is_now_unique_is_refused_if_two_hold_it() {
    let mut old = shared::World::new();
    let first = old.spawn(7u32);
    assert!(Format::Postcard.reopen::<unique::World>(&old).find(&7u32).eq([first]));
    old.spawn(7u32);
    let refusal = unique::World::from_bytes(&old.to_bytes().unwrap()).err().unwrap().to_string();
    assert!(refusal.starts_with("in entity 1v0: ") && refusal.contains("`uid`"), "{refusal}");
}

version!(shared { components { uid: u32 } });
version!(unique { components { #[index(unique)] uid: u32 } });
