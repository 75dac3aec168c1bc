//! Relations, local components and compaction, used wrongly.

use ecs_core::{Reclaimed, Related, Tree};
use full::*;

struct ChildOf(Entity);
struct Target(Entity);

define_world! {
    struct Scene {
        components {
            #[relation(cascade)] child_of: ChildOf,
            #[relation] #[track] target: Target,
            #[disables] enemy: Enemy,
            #[local(reclaim)] bare: Bare,
            sprite: Sprite,
        }
    }
}

fn main() {
    case(&mut Scene::new(), Entity::DANGLING);
}

//@ get_mut
fn case(world: &mut Scene, entity: Entity) {
    world.get_mut::<ChildOf>(entity);
 // ^ `child_of` is a relation, so it cannot be borrowed mutably | change it with `insert`
}

//@ mutable_query
fn case(world: &mut Scene, _: Entity) {
    world.query_mut::<&mut Target>().count();
 // ^ `target` is a relation, so it cannot be borrowed mutably | change it with `insert`
}

//@ mutable_term_of_a_system
fn case(world: &mut Scene, _: Entity) {
    world.run(|_: Query<(&Sprite, Option<Mut<Target>>)>| {});
 // ^ `target` is a relation, so it cannot be borrowed mutably
}

//@ descendants_of_a_plain_relation
fn case(world: &mut Scene, entity: Entity) {
    world.descendants::<Target>(entity).count();
    //    ^ `Target` is not a cascading relation of `Scene` | `#[relation(cascade)]`
}

//@ tree_of_a_plain_relation
fn case(world: &mut Scene, _: Entity) {
    world.run(|_: Tree<Target>| {});
    //        ^ `Target` is not a cascading relation of `Scene`
}

//@ children_of_no_relation
fn case(world: &mut Scene, _: Entity) {
    world.run(|_: Related<Sprite>| {});
    //        ^ `Sprite` is not a relation of `Scene` | put `#[relation]`
}

//@ the_hidden_filter_proves_nothing
fn case(world: &mut Scene, _: Entity) {
    world.run(|_: Query<&mut Sprite>, _: Query<&mut Sprite, With<Enemy>>| {});
 // ^ two queries of this system can borrow one entity's `sprite`
}

//@ reclaimed_twice
fn case(world: &mut Scene, _: Entity) {
    world.run(|_: Reclaimed<Bare>, _: Reclaimed<Bare>| {});
 // ^ this system borrows `bare` twice
}

//@ not_compactable
fn case(world: &mut Scene, _: Entity) {
    ecs_core::Compact::compact(world);
    //                         ^ `Scene` is not a world that can be compacted | put `#[compactable]`
}
