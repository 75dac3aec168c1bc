//! Declarations whose types do not fit.

use full::*;

fn main() {}

//@ unknown_type
define_world! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    struct World { components { position: Positon } archetypes { Good { position } } }
    //                                    ^ `Positon`
}

//@ borrowed_type
define_world! { struct World { components { name: &str } } }
//                                                ^ E0106

//@ one_type_under_two_names
type Target = Position;
define_world! { struct World { components { position: Position, target: Target } } }
//                                                                      ^ E0119 | Has<Position>
//~ E0119 | Holds<Position>

//@ one_resource_type_under_two_names
type Best = Score;
define_world! { struct World { components {} resources { score: Score, best: Best } } }
//                                                                     ^ E0119 | HasResource<Score>

//@ value_of_another_type
define_world! {
    struct World { components { sprite: Sprite } archetypes { A { sprite: 13 } B: A {} } }
    //                                                                    ^ E0308
}

//@ resource_value_of_another_type
define_world! { struct World { components {} resources { score: Score = 3 } } }
//                                                                      ^ E0308

//@ component_without_default
#[derive(Clone)]
struct Mass;
define_world! { struct World { components { mass: Mass } archetypes { A { mass } B: A {} } } }
//                                                                        ^ `Mass` has no `Default`, so this entry needs a value | write `name: value`

//@ resource_without_default
define_world! { struct World { components {} resources { bare: Bare } } }
//                                                       ^ `Bare` has no `Default` | `name: Type = value`

//@ archetype_without_clone
define_world! { struct World { components { bare: Bare } archetypes { A { bare: Bare } B: A {} } } }
//                                                ^ `Bare` is in an archetype, so it must be `Clone` | put `#[derive(Clone)]` on `Bare`

//@ component_without_clone
define_world! {
    #[derive(Clone)]
    struct World { components { bare: Bare } archetypes { A { bare: Bare } } }
    //                                ^ E0277 | Bare | Clone
}

//@ resource_without_clone
define_world! { #[derive(Clone)] struct World { components {} resources { bare: Bare = Bare } } }
//                                                                              ^ E0277 | Bare | Clone

//@ event_without_clone
define_world! { #[derive(Clone)] struct World { components {} events { bare: Bare } } }
//                                                                           ^ E0277 | Bare | Clone

//@ component_without_debug
#[derive(Clone, Default)]
struct Mass;
define_world! { #[derive(Debug)] struct World { components { mass: Mass } archetypes { A { mass } } } }
//                                                                 ^ E0277 | Mass | Debug

//@ component_without_serde
define_world! { #[derive(Serialize, Deserialize)] struct World { components { bare: Bare } } }
//                                                                                  ^ E0277 | Bare | Serialize
//                                                                                  ^ E0277 | Bare | Deserialize

//@ archetype_with_drop
define_world! { struct World { components { sprite: Sprite } archetypes { Good { sprite } } } }
//                                                                        ^ E0119 | AnArchetypeCannotImplementDrop
impl Drop for Good {
    fn drop(&mut self) {}
}

//@ archetype_is_not_default
const _: fn() -> Good = Good::default;
//                            ^ E0599

//@ abstract_archetype_has_no_struct
define_world! { struct Other { components {} archetypes { abstract Dropper {} } } }
const _: Option<Dropper> = None;
//              ^ `Dropper`

//@ initial_value_reaches_into_the_world
define_world! {
    struct World { components {} resources { #[local] score: Score = __ecs_resources.0 } }
    //                                                               ^ E0425
}
