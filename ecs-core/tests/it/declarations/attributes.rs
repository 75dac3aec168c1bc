//! Attributes, inheritance and optional syntax.

use ecs_core::prelude::*;

#[test]
fn cfg_turns_any_entry_off() {
    define_world! {
        #[derive(Debug)]
        struct World {
            components {
                #[cfg(not(test))] gone: Missing,
                #[cfg(test)] kept: u8,
                #[cfg(not(test))] either: u16,
                #[cfg(test)] either: u32,
                #[cfg(test)] #[cfg(false)] both: Missing,
            }
            resources { #[cfg(not(test))] gone: Missing = missing(), #[cfg(test)] kept: u8 = 2 }
            events { #[cfg(not(test))] gone: Missing, #[cfg(test)] kept: u8 }
            #[cfg(not(test))]
            events { section: Missing }
            archetypes {
                #[cfg(not(test))] Gone: Absent { unknown }
                #[cfg(test)] abstract Base { #[cfg(not(test))] gone, #[cfg(test)] kept: 1 }
                Kept: Base { #[cfg(not(test))] either: missing(), #[cfg(test)] either: 3 }
            }
            retired { #[cfg(not(test))] old: Missing }
        }
    }
    define_world! { #[cfg(not(test))] struct World { components { gone: Missing } } }

    let mut world = World::new();
    world.spawn_kept();
    assert_eq!(
        format!("{world:?}"),
        "World { entities: {0v0: {kept: 1, either: 3}}, kept: 2, \
         Kept: Template(Kept { kept: 1, either: 3 }), kept: [] }"
    );
    assert_eq!((World::components().len(), World::archetypes().len()), (2, 1));
}

#[test]
fn cfg_attr_applies_any_attribute() {
    define_world! {
        #[cfg_attr(test, derive(Clone), derive(Serialize))]
        #[cfg_attr(not(test), derive(Nonsense))]
        struct World {
            components {
                #[cfg_attr(not(test), track)] base: u8,
                #[cfg_attr(test, track, requires(base), cfg_attr(all(), alias("old")))] top: u16,
            }
            resources { #[cfg_attr(test, local)] device: std::cell::Cell<u8> }
            events { #[cfg_attr(test, transient)] tick: std::time::Instant }
            archetypes {
                #[cfg_attr(test, derive(PartialEq), alias("Old"))]
                Thing { base, #[cfg_attr(test, cfg(false))] unknown }
            }
        }
    }
    let [base, top] = World::components() else { unreachable!() };
    assert!(!base.is_tracked() && top.is_tracked() && top.requires().eq(["base"]));
    assert_eq!((top.aliases(), World::archetypes()[0].aliases()), (&["old"][..], &["Old"][..]));

    let world = World::new();
    world.resource::<std::cell::Cell<u8>>().set(1);
    assert_eq!(world.clone().resource::<std::cell::Cell<u8>>().get(), 0);
    assert!(*world.template::<Thing>() == Thing::declared());
}

#[test]
fn docs_lints_and_derives_go_anywhere_they_make_sense() {
    #[deprecated]
    #[derive(Clone, Debug, Default)]
    struct Old;

    #[deprecated]
    fn old() -> u8 {
        7
    }

    define_world! {
        /// The world.
        #[derive(std::clone::Clone, Debug, Default)]
        #[must_use]
        struct World {
            /// A section.
            components {
                /// A component.
                #[doc = concat!("More ", "words.")]
                level: u8,
                #[allow(deprecated)]
                old: Old,
            }
            resources {
                /** A resource. */
                #[allow(deprecated)]
                level: u8 = old(),
            }
            events {
                /// An event.
                #[allow(deprecated)]
                old: Old,
            }
            archetypes {
                /// A parent.
                abstract Base {
                    /// A field.
                    #[allow(deprecated)]
                    level: old(),
                }
                /// An archetype.
                #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
                #[serde(rename_all = "UPPERCASE")]
                Thing: Base {}
                Relic { old }
            }
        }
    }
    let thing = *World::default().template::<Thing>();
    assert_eq!([thing; 2], [Thing { level: 7 }; 2]);
    assert_eq!(serde_json::to_string(&thing).unwrap(), r#"{"LEVEL":7}"#);
}

#[test]
fn sections_and_parents_come_in_any_order_with_or_without_commas() {
    define_world! {
        struct World {
            archetypes {
                Grandchild: Child { a },
                Child: Parent { b: 20, c: 30, },
                Parent { a: 1, b: 2 }
            },
            resources {},
            components { a: u8, #[requires(c)] d: u64, b: u16, c: u32 },
        }
    }
    let (Parent { a, b }, child, grandchild) =
        (Parent::declared(), Child::declared(), Grandchild::declared());
    assert_eq!((a, b), (1, 2));
    assert_eq!((child.a, child.b, child.c), (1, 20, 30));
    assert_eq!((grandchild.a, grandchild.b, grandchild.c), (0, 20, 30));

    let mut world = World::new();
    world.template_mut::<Parent>().a = 9;
    assert_eq!(world.template::<Child>().a, 1, "a child copies entries, not its parent's template");
}

#[test]
fn a_value_may_build_on_another_archetype() {
    define_world! {
        struct World {
            components { level: u8 }
            resources { best: u8 = Boss::declared().level + 1 }
            archetypes { Grunt { level: 2 } Boss { level: Grunt::declared().level * 10 } }
        }
    }
    assert_eq!(*World::new().resource::<u8>(), 21);
}

mod without_imports {
    ecs_core::define_world! {
        pub struct World {
            components { level: u8 }
            archetypes { #[derive(Serialize, Deserialize)] Grunt { level: 2 } }
        }
    }
}

#[test]
fn an_archetype_derives_serde_with_no_import() {
    let text = serde_json::to_string(&without_imports::Grunt::declared()).unwrap();
    assert_eq!(text, r#"{"level":2}"#);
    assert_eq!(serde_json::from_str::<without_imports::Grunt>(&text).unwrap().level, 2);

    define_world! {
        struct World { components { level: u8 } archetypes { #[derive(Serialize)] Boss { level } } }
    }
    assert_eq!(serde_json::to_string(&Boss::declared()).unwrap(), r#"{"level":0}"#);
}

mod with_another_serialize {
    use std::default::Default as Serialize;

    ecs_core::define_world! {
        pub struct World {
            components { level: u8 }
            archetypes { #[derive(Serialize)] Boss { level: 9 } }
        }
    }
}

#[test]
fn an_imported_derive_wins_over_serde() {
    use with_another_serialize::Boss;
    assert_eq!((Boss::default().level, Boss::declared().level), (0, 9));
}
