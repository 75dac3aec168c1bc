//! A compactable world with relations, trees, disabling and local components, and a random player
//! for it that also uses scenes. The rollback test and the `damage` fuzz target use both.

use ecs_core::prelude::*;
use ecs_core::{Reclaimed, Scenes, Tree};
use fastrand::Rng;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

macro_rules! data {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        $item
    )*};
}

data! {
    pub struct Place(pub u8);
    pub struct Offset(pub u8);
    pub struct ChildOf(pub Entity);
    pub struct OwnedBy(pub Entity);
    pub struct Target(pub Entity);
    pub struct Friends(pub Vec<Entity>);
    pub struct Pooled;
}

/// A key of [`Engine::bodies`].
pub struct Body(u32);

/// Stands for a physics engine, which no restore rewinds.
#[derive(Default)]
pub struct Engine {
    bodies: BTreeMap<u32, Entity>,
    pub made: u32,
}

define_world! {
    #[compactable]
    #[derive(Clone, Serialize, Deserialize)]
    pub struct World {
        components {
            #[track] place: Place,
            #[requires(place, child_of)] offset: Offset,
            #[relation(cascade)] child_of: ChildOf,
            #[relation(cascade)] owned_by: OwnedBy,
            #[relation] #[track] target: Target,
            friends: Friends,
            #[disables] pooled: Pooled,
            #[local(reclaim)] #[requires(place)] body: Body,
        }
        resources { dice: u64, #[local] engine: Engine }
        archetypes {
            Flag { place: Place(0), offset: Offset(3), child_of: ChildOf(Entity::DANGLING) }
            Stone { place: Place(1) }
            #[children(child_of: Flag, Flag)]
            #[children(owned_by: Stone)]
            Tower { place: Place(2) }
        }
    }
}

pub type Input = u8;

pub fn start() -> World {
    World::bounded(150)
}

/// One tick, which depends on the inputs and on saved state alone.
pub fn advance(world: &mut World, inputs: [Input; 2]) {
    let mut rng = Rng::with_seed(world.resource::<u64>() ^ u64::from(u16::from_le_bytes(inputs)));
    (0..6).for_each(|_| act(world, &mut rng));
    world.run(|tree: Tree<ChildOf>, mut parts: Query<(&mut Place, Option<&Offset>)>| {
        tree.propagate(&mut parts, |(parent, _), (place, offset)| {
            place.0 = parent.0.wrapping_add(offset.map_or(0, |offset| offset.0));
        });
    });
    mirror(world);
    world.end_tick();
    *world.resource_mut() = rng.u64(..);
}

pub fn everyone(world: &World) -> Vec<Entity> {
    world.query_mask(Mask::of::<()>()).collect()
}

/// Picks by the order of queries and of children, so a fault in either changes the game.
fn act(world: &mut World, rng: &mut Rng) {
    let all = everyone(world);
    let [Some(one), Some(other)] = [(); 2].map(|()| rng.choice(all.iter().copied())) else {
        _ = world.try_stamp::<Tower>();
        return;
    };
    // Many of these are refused, which must change nothing.
    match rng.u8(..18) {
        0..4 => _ = world.try_stamp::<Tower>(),
        4 => _ = world.insert(one, ChildOf(other)),
        5 => _ = world.insert(one, OwnedBy(other)),
        6 => _ = world.insert(one, (Target(other), Friends(vec![one, other]))),
        7 => _ = world.insert(one, Pooled),
        8 => _ = world.remove::<Pooled>(one),
        9 => _ = world.remove::<Place>(one),
        10 => _ = world.move_child::<ChildOf>(one, 0),
        11 => _ = world.duplicate(one),
        12 => _ = world.paste_with(&world.copy_out([one]), ChildOf(other)),
        13 => world.compact(),
        14 => {
            let eldest = world.children::<ChildOf>(one).next();
            world.despawn_batch(eldest);
        }
        15 => world.run(|mut commands: Commands<World>| {
            commands.despawn(one);
            if commands.room() > 0 {
                commands.spawn((Place(4), OwnedBy(other), Target(one)));
            }
        }),
        _ => world.despawn(one).unwrap(),
    }
}

/// Brings the engine up to date, and checks that it then has exactly one body for each place.
pub fn mirror(world: &mut World) {
    type Placed<'a> = (Entity, &'a Place, Option<&'a Pooled>);
    world.run(
        |lost: Reclaimed<Body>,
         bare: Query<Placed, Without<Body>>,
         mut engine: ResMut<Engine>,
         mut commands: Commands<World>| {
            lost.for_each(|(entity, body)| assert_eq!(engine.bodies.remove(&body.0), Some(entity)));
            for (entity, ..) in &bare {
                let number = engine.made;
                engine.made += 1;
                engine.bodies.insert(number, entity);
                commands.insert(entity, Body(number));
            }
        },
    );
    let bodies = &world.resource::<Engine>().bodies;
    assert_eq!(bodies.len(), world.query::<Placed>().count());
    for (entity, ..) in world.query::<Placed>() {
        assert_eq!(bodies[&world.get::<Body>(entity).unwrap().0], entity);
    }
}

/// Every relation names a live entity that lists it, and no tree has a cycle.
pub fn assert_whole(world: &World) {
    fn relation<R: 'static>(world: &World, target: fn(&R) -> Entity)
    where
        World: ecs_core::HasRelation<R>,
    {
        let all = everyone(world);
        let listed = all.iter().flat_map(|&up| world.children::<R>(up).map(move |down| (down, up)));
        let named = all.iter().filter_map(|&down| Some((down, target(world.get(down)?))));
        let (mut listed, mut named): (Vec<_>, Vec<_>) = (listed.collect(), named.collect());
        listed.sort();
        named.sort();
        assert_eq!(listed, named);
    }
    relation(world, |child_of: &ChildOf| child_of.0);
    relation(world, |owned_by: &OwnedBy| owned_by.0);
    relation(world, |target: &Target| target.0);

    let all = everyone(world);
    assert_eq!(all.len(), world.len());
    for entity in all {
        assert_eq!(world.ancestors::<ChildOf>(entity).nth(world.len()), None);
        assert_eq!(world.ancestors::<OwnedBy>(entity).nth(world.len()), None);
        assert!(!world.has::<Offset>(entity) || world.has::<(Place, ChildOf)>(entity));
    }
}
