//! Indexed components, used wrongly.

use ecs_core::prelude::*;

#[derive(PartialEq, Eq, Hash)]
struct Tile(i32);

//@ indexed_component_borrowed_mutably
define_world! { struct World { components { #[index] tile: Tile } } }
fn main() {
    World::new().query_mut::<&mut Tile>().for_each(|tile| tile.0 += 1);
    //~ `tile` is indexed, so it cannot be borrowed mutably; change it with `insert`
}

//@ find_with_no_index
define_world! { struct World { components { tile: Tile } } }
fn main() {
    World::new().find(&Tile(1)).count();
    //~ has no index of this component | put `#[index]` on the component
}

//@ index_of_floats
define_world! { struct World { components { tile: Tile, #[index] x: f32 } } }
//~ `f32` is declared `#[index]`, so it must be `Hash` and `Eq`
fn main() {}
