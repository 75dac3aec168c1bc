//! Declarations that are malformed.

use full::*;

fn main() {}

//@ no_struct
define_world! { World { components { position: Position } } }
//              ^ expected `struct` | write `struct World { components {

//@ no_body
define_world! { struct World; }
//                     ^ expected this world's sections in braces | write `struct World {

//@ generic_world
define_world! { struct World<T> { components { thing: T } } }
//                          ^ a world cannot be generic | use concrete component types

//@ no_components
define_world! { struct World { resources { score: Score } } }
//                     ^ no `components` section | write `struct World {

//@ two_worlds
define_world! { struct A { components {} } struct B { components {} } }
//                                         ^ unexpected tokens | each world in its own

//@ entries_outside_a_section
define_world! { struct World { position: Position, sprite: Sprite } }
//                             ^ expected a section | `components { .. }`

//@ section_with_a_colon
define_world! { struct World { components: { position: Position } } }
//                                       ^ a section takes no `:` | remove it
const _: fn(&mut World) -> Entity = |world| world.spawn(Position(0));

//@ misspelt_section
define_world! { struct World { componets { position: Position } } }
//                             ^ unknown section `componets` | did you mean `components`?
const _: fn(&mut World) -> Entity = |world| world.spawn(Position(0));

//@ unknown_section
define_world! { struct World { components {} systems { fall } } }
//                                           ^ unknown section `systems` | the sections are components,

//@ type_without_a_name
define_world! { struct World { components { Position, sprite: Sprite } } }
//                                          ^ needs a name and a type | `position: Position`

//@ generic_type_without_a_name
define_world! { struct World { components { Result<u8, Position>, sprite: Sprite } } }
//                                          ^ needs a name and a type
const _: fn(&mut World) -> Entity = |world| world.spawn(Sprite(0));

//@ name_without_a_type
define_world! {
    struct World {
        components { position, #[requires(position)] velocity: Velocity }
        //           ^ needs a name and a type
        archetypes { Good { position, velocity } }
    }
}

//@ keyword_as_a_name
define_world! { struct World { components { type: Sprite } } }
//                                          ^ `type` is a keyword | `r#type`

//@ missing_comma
define_world! { struct World { components { position: Position sprite: Sprite } } }
//                                                             ^ expected `,` | separate entries with commas
const _: fn(&mut World) -> Entity = |world| world.spawn((Position(0), Sprite(0)));

//@ semicolons
define_world! { struct World { components { position: Position; sprite: Sprite; } } }
//                                                            ^ expected `,` | separate entries with commas
const _: fn(&mut World) -> Entity = |world| world.spawn((Position(0), Sprite(0)));

//@ visibility_on_an_entry
define_world! { struct World { components { pub position: Position } } }
//                                          ^ an entry has no visibility | remove it

//@ value_on_a_component
define_world! { struct World { components { sprite: Sprite = Sprite(1) } } }
//                                                         ^ only a resource has a starting value | belong in an archetype

//@ malformed_resource_value
define_world! { struct World { components {} resources { score: Score = Score(1 2) } } }
//                                                                              ^ expected `,`
const _: fn(&World) -> u32 = |world| world.resource::<Score>().0;

//@ malformed_archetype_value
define_world! {
    struct World {
        components { position: Position, sprite: Sprite }
        archetypes { Good { sprite: Sprite([1; 2 3]), position } }
        //                                       ^ unexpected token
    }
}
const _: fn(Good) -> (Sprite, Position) = |good| (good.sprite, good.position);

//@ equals_in_an_archetype
define_world! {
    struct World { components { sprite: Sprite } archetypes { Good { sprite = Sprite(1) } } }
    //                                                                      ^ expected `:` | `sprite: Sprite(13)`
}

//@ value_without_a_name
define_world! {
    struct World { components { sprite: Sprite } archetypes { Good { Sprite(1) } } }
    //                                                               ^ needs its component's name | `sprite: Sprite(13)`
}

//@ rest_in_an_archetype
define_world! {
    struct World { components {} archetypes { Base {} Good { ..Base } } }
    //                                                       ^ an archetype has no `..` | make it the parent
}

//@ two_parents
define_world! {
    struct World { components {} archetypes { A {} B {} C: A + B {} D: C {} } }
    //                                                       ^ in braces | at most one parent
}

//@ unknown_attribute
define_world! { struct World { components { #[tracked] health: Health } } }
//                                            ^ unknown attribute `tracked` | did you mean `track`?

//@ derive_on_an_entry
define_world! { struct World { components { #[derive(Clone)] health: Health } } }
//                                            ^ unknown attribute `derive` | derives go on the type itself

//@ misplaced_attribute
define_world! { struct World { components {} resources { #[track] score: Score } } }
//                                                         ^ `#[track]` does not belong here | put it on a component

//@ malformed_attribute
define_world! { struct World { components { #[alias(old)] sprite: Sprite } } }
//                                                  ^ this attribute is malformed | `#[alias("old_name")]`

//@ flag_with_arguments
define_world! { struct World { components { #[track(all)] health: Health } } }
//                                            ^ `#[track]` takes no arguments | write it like `#[track]`
const _: fn(&World) -> usize = |world| world.removed::<Health>().iter().count();
