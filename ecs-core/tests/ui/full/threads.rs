//! Values that must stay on their thread.

use full::*;
use std::cell::Cell;
use std::rc::Rc;
use std::sync::MutexGuard;

define_world! { struct Counted { components { shared: Rc<u8> } } }
define_world! { struct Celled { components { cell: Cell<u8> } } }

fn send(_: impl Send) {}

fn main() {}

//@ world_with_a_component
fn case(world: Counted) {
    send(world);
    //   ^ E0277 | Rc<u8>
}

//@ world_with_a_resource
define_world! { struct Other { components {} resources { #[local] shared: Rc<u8> } } }
fn case(world: Other) {
    send(world);
    //   ^ E0277 | Rc<u8>
}

//@ world_with_an_event
define_world! { struct Other { components {} events { guard: MutexGuard<'static, u8> } } }
fn case(world: Other) {
    send(world);
    //   ^ E0277 | MutexGuard
}

//@ shared_world_with_a_component
fn case(world: &Celled) {
    send(world);
    //   ^ E0277 | Cell<u8>
}

//@ shared_world_with_a_resource
define_world! { struct Other { components {} resources { cell: Cell<u8> } } }
fn case(world: &Other) {
    send(world);
    //   ^ E0277 | Cell<u8>
}

//@ commands
fn case(commands: Commands<World>) {
    send(commands);
    //   ^ E0277 | cannot be sent between threads
}

//@ prefab
fn case(prefab: Prefab<Counted>) {
    send(prefab);
    //   ^ E0277 | Rc<u8>
}

//@ query
fn case(query: Query<&Cell<u8>>) {
    send(query);
    //   ^ E0277 | Cell<u8>
}

//@ shared_query
fn case(query: &Query<&mut Cell<u8>>) {
    send(query);
    //   ^ E0277 | Cell<u8>
}

//@ iterator
fn case(world: &mut Counted) {
    send(world.query_mut::<&mut Rc<u8>>());
    //   ^ E0277 | Rc<u8>
}

//@ par_for_each_over_shared_cells
fn case(mut cells: Query<&Cell<u8>>) {
    cells.par_for_each(|cell| cell.set(1));
    //~ E0277 | Cell<u8>
}

//@ par_for_each_captures_a_cell
fn case(mut sprites: Query<&Sprite>, total: &Cell<u32>) {
    sprites.par_for_each(|sprite| total.set(sprite.0));
    //~ E0277 | Cell<u32>
}
