//! Relations, children, and local and disabling components, declared wrongly.

use full::*;

#[derive(Clone)]
struct Link(Entity);

fn main() {}

//@ compactable_component
define_world! { struct World { components { #[compactable] a: Sprite } } }
//                                            ^ `#[compactable]` does not belong here | put it on the world

//@ compactable_with_arguments
define_world! { #[compactable(often)] struct World { components {} } }
//                ^ `#[compactable]` takes no arguments | write it like `#[compactable]`

//@ relation_resource
define_world! { struct World { components {} resources { #[relation] a: Score } } }
//                                                         ^ `#[relation]` does not belong here | put it on a component

//@ unknown_relation_option
define_world! {
    struct World { components { #[relation(cascades)] link: Link, #[requires(link)] a: Sprite } }
    //                                     ^ has no option `cascades` | `#[relation]` or `#[relation(cascade)]`
}

//@ two_kinds_of_relation
define_world! { struct World { components { #[relation] #[relation(cascade)] link: Link } } }
//                                                        ^ both with and without `cascade` | remove one

//@ transient_relation
define_world! { struct World { components { #[relation] #[transient] link: Link } } }
//                                                        ^ `link` is a relation, so it cannot be `#[transient]` | remove `#[transient]`

//@ local_relation
define_world! { struct World { components { #[local(reclaim)] #[relation(cascade)] link: Link } } }
//                                            ^ `link` is a relation, so it cannot be `#[local]` | remove `#[local]`

//@ required_plain_relation
define_world! { struct World { components { #[relation] link: Link, #[requires(link)] a: Sprite } } }
//                                                                             ^ removed when its target dies | make `link` a `#[relation(cascade)]`

//@ transient_disabler
define_world! { struct World { components { #[disables] #[transient] a: Sprite } } }
//                                                        ^ `a` disables entities, so it cannot be `#[transient]` | remove `#[transient]`

//@ local_disabler
define_world! { struct World { components { #[disables] #[local] a: Sprite } } }
//                                                        ^ `a` disables entities, so it cannot be `#[local]` | remove `#[local]`

//@ tracked_local
define_world! { struct World { components { #[local] #[track] a: Bare } } }
//                                                     ^ `a` is `#[local]`, so it cannot be tracked | remove `#[track]`

//@ transient_local
define_world! { struct World { components { #[local] #[transient] a: Bare } } }
//                                                     ^ a `#[local]` component is never saved anyway | remove `#[transient]`

//@ state_requires_a_local
define_world! { struct World { components { #[local] a: Bare, #[requires(a)] b: Sprite } } }
//                                                                       ^ `b` is part of the game's state, but requires `a` | let `a` require `b`

//@ transient_requires_a_local
define_world! { struct World { components { #[local] a: Bare, #[transient] #[requires(a)] b: Sprite } } }
//                                                                                    ^ `b` is part of the game's state, but requires `a`

//@ local_in_an_archetype
define_world! { struct World { components { #[local] a: Bare } archetypes { Good { a } } } }
//                                                                                 ^ `a` is `#[local]`, so it cannot be in archetype `Good` | insert it from a system

//@ reclaimed_resource
define_world! { struct World { components {} resources { #[local(reclaim)] a: Score } } }
//                                                               ^ only a component can be reclaimed | write `#[local]`

//@ unknown_local_option
define_world! { struct World { components { #[local(keep)] a: Bare } } }
//                                                  ^ has no option `keep` | `#[local]` or `#[local(reclaim)]`

//@ children_on_a_component
define_world! { struct World { components { #[children(a: A)] a: Sprite } } }
//                                            ^ `#[children]` does not belong here | put it on an archetype

//@ children_without_a_relation
define_world! { struct World { components {} archetypes { A {} #[children(A, A)] B {} } } }
//                                                                         ^ malformed | `#[children(child_of: Wand, HealthBar)]`

//@ no_children
define_world! { struct World { components { #[relation] link: Link } archetypes { #[children(link:)] A {} } } }
//~ malformed | `#[children(child_of: Wand, HealthBar)]`

//@ children_by_an_unknown_relation
define_world! {
    struct World { components { #[relation] link: Link } archetypes { A {} #[children(lnk: A)] B {} } }
    //                                                                                ^ unknown component `lnk` | did you mean `link`?
}

//@ children_by_a_plain_component
define_world! {
    struct World { components { link: Link } archetypes { A {} #[children(link: A)] B {} } }
    //                                                                    ^ `link` is not a relation | put `#[relation(cascade)]` on `link`
}

//@ unknown_child
define_world! {
    struct World {
        components { #[relation(cascade)] link: Link }
        archetypes { Wand {} #[children(link: Wnd)] abstract Armed {} A: Armed {} B: Armed {} }
        //                                    ^ unknown child archetype `Wnd` | did you mean `Wand`?
    }
}

//@ abstract_child
define_world! {
    struct World {
        components { #[relation(cascade)] link: Link }
        archetypes { abstract Wand {} #[children(link: Wand)] Hero {} }
        //                                             ^ `Wand` is abstract | remove `abstract`
    }
}

//@ cycle_of_children
define_world! {
    struct World {
        components { #[relation(cascade)] link: Link }
        archetypes { #[children(link: B)] A {} #[children(link: A)] B {} }
        //                                                      ^ archetype `A` is its own child: A -> B -> A | remove one of these children
    }
}
const _: fn(&mut World) -> Entity = World::spawn_a;

//@ inherited_cycle
define_world! {
    struct World {
        components { #[relation(cascade)] link: Link }
        archetypes { #[children(link: Cub)] Wolf {} Cub: Wolf {} }
        //                            ^ archetype `Cub` is its own child: Cub -> Cub | also has those of its parent
    }
}

//@ child_lacks_what_its_relation_requires
define_world! {
    struct World {
        components { position: Position, #[relation(cascade)] #[requires(position)] link: Link }
        archetypes { Wand {} #[children(link: Wand, Wand)] Hero {} }
        //                                    ^ `Wand` gets `link`, which requires `position` | add `position,` to `Wand`
    }
}

//@ huge_tree
define_world! {
    struct World {
        components { #[relation(cascade)] link: Link }
        archetypes {
            A {}
            #[children(link: A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A)] B {}
            #[children(link: B, B, B, B, B, B, B, B, B, B, B, B, B, B, B, B)] C {}
            #[children(link: C, C, C, C, C, C, C, C, C, C, C, C, C, C, C, C)] D {}
            #[children(link: D, D, D, D, D, D, D, D, D, D, D, D, D, D, D, D)] E {}
            //~ one `E` would be more than 65,536 entities | from a system
        }
    }
}

//@ relation_without_an_entity
struct Maybe(Option<Entity>);
define_world! { struct World { components { #[relation] maybe: Maybe } } }
//                                                             ^ field 0 must be an `Entity`, not | Option< | `pub struct ChildOf(pub Entity);`

//@ relation_with_named_fields
struct Named {
    parent: Entity,
}
define_world! { struct World { components { #[relation] named: Named } } }
//                                                             ^ Named | MustBeATupleStruct

//@ relation_with_a_private_field
mod hidden {
    pub struct Secret(full::Entity);
}
define_world! { struct World { components { #[relation] secret: hidden::Secret } } }
//~ field `0` | private

//@ child_that_cannot_be_linked
#[derive(Clone)]
struct Joint(Entity, u32);
define_world! {
    struct World { components { #[relation] joint: Joint } archetypes { A {} #[children(joint: A)] B {} } }
    //                                                                                         ^ missing field `1`
}

//@ too_many_disablers
macro_rules! disablers {
    ($($name:ident $length:literal)*) => {
        define_world! { struct World { components { $(#[disables] $name: [u8; $length],)* } } }
        //                                              ^ at most 32 `#[disables]` components | merge some
    };
}
disablers!(
    a 0 b 1 c 2 d 3 e 4 f 5 g 6 h 7 i 8 j 9 k 10 l 11 m 12 n 13 o 14 p 15 q 16 r 17 s 18 t 19 u 20
    v 21 w 22 x 23 y 24 z 25 aa 26 bb 27 cc 28 dd 29 ee 30 ff 31 gg 32 hh 33
);

//@ indexed_relation
define_world! { struct World { components { #[index] #[relation] link: Link } } }
//                                            ^ `link` is a relation, so it cannot be indexed | `children` already finds

//@ indexed_local
define_world! { struct World { components { #[index] #[local] a: u8 } } }
//                                            ^ `a` is `#[local]`, so it cannot be indexed | remove `#[index]`

//@ indexed_unique_transient
define_world! { struct World { components { #[index(unique)] #[transient] a: u8 } } }
//                                                  ^ `a` is `#[transient]`, so it cannot be unique | write `#[index]`
