//! A world with every kind of state, and a random player for it. The save fuzzer uses both.

use ecs_core::prelude::*;
use fastrand::Rng;
use std::collections::BTreeMap;

macro_rules! data {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        $item
    )*};
}

data! {
    pub struct Position { pub x: f32, pub y: f32 }
    pub struct Velocity(pub f32, pub f32);
    pub struct Health(pub i32);
    pub struct Name(pub String);
    pub struct Target(pub Option<Entity>);
    pub struct Player;
    pub struct Bag { pub items: Vec<Item>, pub notes: BTreeMap<String, u64> }
    pub enum Item { #[default] Key, Coins(u32), Wand { charge: f64 } }

    pub struct Score(pub u64);
    pub struct Hit { pub victim: Option<Entity>, pub damage: u8 }
}

/// Has no serde.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Glow(pub u8);

/// Has no traits at all.
pub struct Speaker(pub u8);

define_world! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub struct World {
        components {
            position: Position,
            #[requires(position)]
            velocity: Velocity,
            #[track]
            health: Health,
            name: Name,
            target: Target,
            player: Player,
            bag: Bag,
            #[transient]
            glow: Glow,
        }
        resources {
            score: Score,
            scorer: Cursor<Hit>,
            #[transient]
            ambience: Glow,
            #[local]
            speaker: Speaker = Speaker(5),
        }
        events {
            hit: Hit,
            #[transient]
            flash: Glow,
        }
        archetypes {
            Monster { position, velocity: Velocity(1.0, 0.5), health: Health(10), glow: Glow(3) }
            Chest { position, bag: Bag { items: vec![Item::Key], notes: BTreeMap::new() } }
        }
        retired { mana: u16, Ghost }
    }
}

/// Makes random changes, none of which depends on unsaved state. Returns every handle that it saw.
pub fn play(world: &mut World, seed: u64, steps: usize) -> Vec<Entity> {
    let (mut rng, mut seen) = (Rng::with_seed(seed), Vec::new());
    for _ in 0..steps {
        let count = world.len().max(1) as u32;
        let picked = world.query::<Entity>().nth(rng.u32(..count) as usize);
        seen.extend(picked);
        match (rng.u8(..8), picked) {
            (0..3, _) if world.room() > 0 => spawn(world, &mut rng, picked, &mut seen),
            (0..7, Some(entity)) => edit(world, &mut rng, entity),
            _ => tick(world, &mut rng, &mut seen),
        }
    }
    seen.extend(world.query_filtered::<Entity, With<Position>>());
    seen
}

fn spawn(world: &mut World, rng: &mut Rng, other: Option<Entity>, seen: &mut Vec<Entity>) {
    let count = usize::from(rng.u8(..90)).min(world.room());
    match rng.u8(..7) {
        0 => seen.extend(world.stamp_many::<Monster>(count, |i, it| it.position.x = i as f32)),
        1 => seen.push(world.spawn_chest()),
        2 => seen.push(world.spawn((Name(format!("é \"{}\"\n", rng.u16(..))), Player))),
        3 => seen.push(world.spawn(Target(other))),
        4 => seen.push(world.spawn((Target(other), Glow(1)))),
        5 => seen.push(world.spawn(())),
        _ => seen.push(world.spawn(Health(rng.i32(..)))),
    }
}

fn edit(world: &mut World, rng: &mut Rng, entity: Entity) {
    match rng.u8(..9) {
        0 | 1 => world.despawn(entity).unwrap(),
        2 => world.insert(entity, Health(rng.i32(..))).unwrap(),
        3 => world.insert(entity, Position { x: rng.f32(), y: -rng.f32() * 1e30 }).unwrap(),
        4 => _ = world.remove::<Health>(entity).unwrap(),
        5 => _ = world.remove::<Velocity>(entity).unwrap(),
        6 => world.send(Hit { victim: Some(entity), damage: rng.u8(..) }),
        7 => world.template_mut::<Monster>().velocity.0 = rng.f32(),
        _ => {
            let items = vec![Item::Coins(rng.u32(..)), Item::Wand { charge: rng.f64() }];
            let notes = [("luck".into(), rng.u64(..))].into();
            world.insert(entity, Bag { items, notes }).unwrap();
        }
    }
}

fn tick(world: &mut World, rng: &mut Rng, seen: &mut Vec<Entity>) {
    world.run(|hits: Events<Hit>, mut cursor: ResMut<Cursor<Hit>>, mut score: ResMut<Score>| {
        hits.read(&mut cursor).for_each(|hit| score.0 = score.0.wrapping_add(hit.damage.into()));
    });
    world.run(|hurt: Query<Entity, Changed<Health>>, mut commands: Commands<World>| {
        hurt.iter().filter(|_| rng.u8(..4) > 0).for_each(|entity| commands.despawn(entity));
        if commands.room() > 0 {
            seen.push(commands.stamp::<Monster>());
        }
    });
    seen.extend(world.removed::<Health>());
    world.end_tick();
}

/// All saved state as the public methods show it, so that no test relies on the checksum alone.
pub fn observe(world: &World) -> String {
    type Motion<'a> = (Option<&'a Position>, Option<&'a Velocity>, Option<&'a Health>);
    type Rest<'a> = (Option<&'a Name>, Option<&'a Target>, Option<&'a Player>, Option<&'a Bag>);
    let entities: Vec<_> = world.query::<(Entity, Motion, Rest)>().collect();
    let masks = world.query::<Entity>().map(|entity| {
        world.component_names(entity).filter(|&name| name != "glow").collect::<String>()
    });
    let marks: [Vec<_>; 4] = [
        world.query_filtered::<Entity, Added<Health>>().collect(),
        world.query_filtered::<Entity, Changed<Health>>().collect(),
        world.query_filtered::<Entity, AddedThisTick<Health>>().collect(),
        world.query_filtered::<Entity, ChangedThisTick<Health>>().collect(),
    ];
    let (removed, hits) = (world.removed::<Health>(), world.events::<Hit>());
    let Monster { position, velocity, health, .. } = world.template();
    let state = (
        (world.len(), world.room(), entities, masks.collect::<Vec<_>>()),
        (marks, removed.last_tick(), removed.this_tick(), hits.last_tick(), hits.this_tick()),
        (world.resource::<Score>(), world.resource::<Cursor<Hit>>()),
        (position, velocity, health, world.template::<Chest>()),
    );
    format!("{state:?}")
}

/// Empty, young and old worlds, with and without a bound.
#[allow(dead_code, reason = "the fuzzer makes its own")]
pub fn worlds() -> impl Iterator<Item = World> {
    let lives = [(None, 0), (Some(0), 3), (Some(70), 0), (Some(1), 30), (Some(130), 400)];
    let lives = lives.into_iter().chain([1, 10, 60, 200, 500].map(|steps| (None, steps)));
    lives.zip(0..).map(|((bound, steps), seed)| {
        let mut world = bound.map_or_else(World::new, World::bounded);
        play(&mut world, seed, steps);
        world
    })
}
