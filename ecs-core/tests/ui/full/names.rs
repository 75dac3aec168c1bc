//! Declarations whose names do not add up.

use full::*;

fn main() {}

//@ misspelt_component
define_world! {
    struct World {
        components { position: Position, #[requires(position)] velocity: Velocity }
        archetypes { Good { positon, velocity } }
        //                  ^ unknown component `positon` | did you mean `position`?
    }
}
const _: fn(&mut World) -> Entity = World::spawn_good;

//@ type_in_place_of_a_name
define_world! {
    struct World { components { at: Position, #[requires(Position)] velocity: Velocity } }
    //                                                   ^ unknown component `Position` | did you mean `at`?
}

//@ unknown_requirement
define_world! { struct World { components { #[requires(mass)] velocity: Velocity } } }
//                                                     ^ unknown component `mass` | declare it in the `components` section

//@ resource_in_an_archetype
define_world! {
    struct World { components {} resources { score: Score } archetypes { Good { score } } }
    //                                                                          ^ unknown component `score` | `score` is a resource
}

//@ disabled_component
define_world! {
    struct World { components { #[cfg(any())] sprite: Sprite } archetypes { Good { sprite } } }
    //                                                                             ^ unknown component `sprite` | `#[cfg]` turns `sprite` off
}

//@ repeated_component
define_world! { struct World { components { sprite: Sprite, sprite: Health } } }
//                                                          ^ component `sprite` is declared twice | rename or remove one

//@ repeated_resource
define_world! { struct World { components {} resources { score: Score, r#score: u8 } } }
//                                                                     ^ resource `score` is declared twice

//@ repeated_type
define_world! {
    struct World { components { from: Position, to: Position } archetypes { Path { from, to } } }
    //                                              ^ `to` has the same type as `from` | wrap one in a struct of its own
}

//@ repeated_event_type
define_world! { struct World { components {} events { hit: Hit, miss: Hit } } }
//                                                                    ^ `miss` has the same type as `hit` | each event is found by its type

//@ tuple_of_components
define_world! { struct World { components { a: Position, b: Sprite, both: (Position, Sprite) } } }
//                                                                        ^ the type of `both` is a bundle | wrap it in a struct of its own

//@ unit_component
define_world! { struct World { components { marker: () } } }
//                                                  ^ the type of `marker` is a bundle

//@ too_many_components
define_world! {
    struct World {
        components {
            //+ 1024
            one_more: Position,
         // ^ at most 1,024 components | merge components
        }
    }
}

//@ requires_itself
define_world! { struct World { components { #[requires(sprite)] sprite: Sprite } } }
//                                                     ^ `sprite` requires itself | remove this requirement

//@ requires_twice
define_world! { struct World { components { a: Position, #[requires(a, a)] b: Sprite } } }
//                                                                     ^ `b` requires `a` twice | remove one

//@ requires_a_transient
define_world! { struct World { components { #[transient] a: Position, #[requires(a)] b: Sprite } } }
//                                                                               ^ `b` is saved, but requires `a` | save both, or make both transient

//@ local_and_transient
define_world! { struct World { components {} resources { #[local] #[transient] score: Score } } }
//                                                                  ^ never saved anyway | remove `#[transient]`

//@ alias_of_another_entry
define_world! { struct World { components { #[alias("b")] a: Position, b: Sprite } } }
//                                                  ^ `b` already names the component `b` | remove this alias

//@ repeated_archetype_alias
define_world! {
    struct World { components {} archetypes { #[alias("Old")] A {} #[alias("Old")] B {} } }
    //                                                                     ^ `Old` already names the archetype `A`
}

//@ unsupported_derive
define_world! { #[derive(Clone, PartialEq)] struct World { components {} } }
//                              ^ a world cannot derive `PartialEq` | compare worlds with `diff`

//@ broken_requirement
define_world! {
    struct World {
        components { position: Position, #[requires(position)] velocity: Velocity }
        archetypes { abstract Dropper {} Good: Dropper { velocity } }
        //                                               ^ archetype `Good` has `velocity`, which requires `position` | add `position,` to `Good` or to its parent
    }
}
const _: fn(&mut World) -> Entity = World::spawn_good;

//@ broken_requirement_in_a_parent
define_world! {
    struct World {
        components { position: Position, #[requires(position)] velocity: Velocity }
        archetypes { abstract Dropper { velocity } Good: Dropper {} Bad: Dropper {} }
        //                              ^ archetype `Good` has `velocity`, which requires `position`
    }
}

//@ component_twice_in_an_archetype
define_world! { struct World { components { a: Sprite } archetypes { Good { a, a: Sprite(1) } } } }
//                                                                             ^ archetype `Good` has `a` twice | remove one

//@ unknown_parent
define_world! {
    struct World {
        components { position: Position, #[requires(position)] velocity: Velocity }
        archetypes { abstract Dropper { position } Good: Droper { velocity } }
        //                                               ^ unknown parent archetype `Droper` | did you mean `Dropper`?
    }
}

//@ own_parent
define_world! { struct World { components {} archetypes { A: A {} } } }
//                                                           ^ archetype `A` inherits from itself: A -> A | remove one of these parents

//@ cycle
define_world! { struct World { components {} archetypes { A: B {} B: C {} C: A {} D: A {} } } }
//                                                                           ^ archetype `C` inherits from itself: C -> A -> B -> C

//@ repeated_archetype
define_world! { struct World { components {} archetypes { Good {} Good {} } } }
//                                                                ^ archetype `Good` is declared twice | rename or remove one

//@ archetype_named_like_the_world
define_world! { struct World { components {} archetypes { World {} } } }
//                                                        ^ the name of the world | rename the archetype

//@ archetype_named_like_a_component
define_world! { struct World { components { player: Player } archetypes { Player { player } } } }
//                                                                        ^ the name of the type of `player` | rename the archetype

//@ constructor_hides_a_method
define_world! { struct World { components {} archetypes { Batch {} } } }
//                                                        ^ would hide the method `spawn_batch` | rename the archetype

//@ constructors_clash
define_world! { struct World { components {} archetypes { UfoPilot {} UFOPilot {} } } }
//                                                                    ^ `UfoPilot` also has the constructor `spawn_ufo_pilot`

//@ derive_on_an_abstract_archetype
define_world! { struct World { components {} archetypes { #[derive(Copy)] abstract Base {} } } }
//                                                                 ^ `#[derive]` does nothing on an abstract archetype | put it on the children of `Base`

//@ several_mistakes_at_once
define_world! {
    struct World {
        components { position: Position, position: Health, #[requires(mass)] sprite: Sprite }
        //                               ^ declared twice
        //                                                            ^ unknown component `mass`
        archetypes { Good: Missing { sprite } }
        //                 ^ unknown parent archetype `Missing` | declare it in the `archetypes` section
    }
}
