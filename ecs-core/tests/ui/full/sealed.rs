//! Traits that safe code must not implement, since unsafe code trusts them.

use ecs_core::prelude::*;

struct Name;

define_world! { struct World { components { name: Name } } }

fn main() {}

//@ read_only
impl ecs_core::ReadOnly for &mut Name {}
//                          ^ E0277

//@ query_filter
impl ecs_core::QueryFilter for &Name {}
//                             ^ E0277

//@ within
impl<T> ecs_core::Within<World> for Vec<T> {}
//                                  ^ E0277

//@ has
struct Other;
impl Has<Other> for World {}
//~ E0200
