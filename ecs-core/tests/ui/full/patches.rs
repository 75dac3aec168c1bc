//! Versions, conversions, retired names and migrations, declared wrongly.

use full::*;

fn main() {}

//@ version_on_a_component
define_world! { struct World { components { #[version(2)] a: Sprite } } }
//                                            ^ `#[version]` does not belong here | put it on the world or a part

//@ version_is_no_number
define_world! { #[version("1.2")] struct World { components { #[before(1, u8)] a: u32 } } }
//                        ^ malformed | `#[version(3)]`

//@ version_twice
define_world! { #[version(1)] #[version(2)] struct World { components {} } }
//                              ^ is given twice | remove one

//@ before_without_a_type
define_world! { #[version(2)] struct World { components { #[before(u8)] a: u32 } } }
//                                                                 ^ malformed | `#[before(2, OldType)]`

//@ before_a_later_version
define_world! { #[version(1)] struct World { components { #[before(2, u8)] a: u32 } } }
//                                                                 ^ version is 1, so it has no version 2 | put `#[version(2)]` on the world

//@ before_version_zero
define_world! { struct World { components { #[before(0, u8)] a: u32 } } }
//                                                   ^ no save is from before version 0 | the first patch is 1

//@ before_twice
define_world! { #[version(1)] struct World { components { #[before(1, u8)] #[before(1, u16)] a: u32 } } }
//                                                                                  ^ two types are given | remove one

//@ before_on_what_is_not_saved
define_world! { #[version(1)] struct World { components { #[transient] #[before(1, u8)] a: u32 } } }
//                                                                              ^ never loaded | remove `#[before]`

//@ before_without_from
define_world! { #[version(1)] #[derive(Deserialize)] struct World { components { #[before(1, Score)] a: Sprite } } }
//~ From<

//@ function_without_a_type
define_world! { struct World { components {} retired { needs => drop } } }
//                                                           ^ needs the retired component's type | `needs: Needs => split_needs`

//@ function_for_a_living_component
define_world! { struct World { components { a: Sprite } retired { a: u8 => |_, _| {} } } }
//                                                                ^ still names a component | use `#[before]`

//@ field_of_nothing
define_world! { struct World { components { stack: Sprite } retired { stak.colour } } }
//                                                                    ^ `stak` is no component, resource or event | did you mean `stack`?

//@ field_with_a_path
define_world! { struct World { components { stack: Sprite } retired { stack.look.colour } } }
//                                                                              ^ has no path | however deep

//@ migration_without_a_version
define_world! { #[version(1)] struct World { components {} migrations { mend } } }
//                                                                      ^ malformed | `3 => give_faction`

//@ migration_in_a_part_without_a_version
ecs_core::define_part! { pub effects { migrations { 1 => |_| {} } } }
//                                                  ^ put `#[version(1)]` on the part

//@ migration_of_another_type
fn mend(_: u8) {}
define_world! { #[version(1)] #[derive(Deserialize)] struct World { components {} migrations { 1 => mend } } }
//                                                                                                  ^ mismatched types
