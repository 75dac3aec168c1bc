//! A world with one of everything that replication must take care over, and random changes to it.
//! The fuzz targets use it too.

use ecs_core::prelude::*;
use ecs_net::replication::{Protocol, View};
use serde::{Deserialize, Serialize};

macro_rules! data {
    ($($item:item)*) => { $(#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)] $item)* };
}

data! {
    /// Every entity has one, for life, so a test can tell which is which on a client.
    #[derive(Copy, Eq, Hash, PartialOrd, Ord)] pub struct Name(pub u32);
    #[derive(Eq, Hash)] pub struct Rank(pub u8);
    pub struct Pos(pub i32);
    pub struct Vel(pub i32);
    pub struct Lock;
    pub struct Key(pub u8);
    pub struct ChildOf(pub Entity);
    pub struct Offset(pub u8);
    pub struct Target(pub Entity);
    pub struct Bag { pub gold: u32, pub items: Vec<Entity> }
    #[serde(untagged)] pub enum Note { Text(String), About { whom: Entity } }
    pub struct Asleep;
    /// The protocol does not name it.
    pub struct Secret(pub u32);
    #[derive(Default)] pub struct Leader(pub Option<Entity>);
    #[derive(Default)] pub struct Seed(pub u64);
    pub struct Ping { pub number: u32, pub at: Entity }
    pub struct Order(pub Vec<Entity>);
}

pub struct Sprite;

define_world! {
    #[incremental]
    #[derive(Clone, Serialize, Deserialize)]
    pub struct World {
        components {
            #[index(unique)] name: Name,
            #[index(unique)] rank: Rank,
            #[track] pos: Pos,
            #[requires(pos)] vel: Vel,
            #[requires(key)] lock: Lock,
            #[requires(lock)] key: Key,
            #[relation(cascade)] child_of: ChildOf,
            #[requires(child_of)] offset: Offset,
            #[relation] target: Target,
            bag: Bag,
            note: Note,
            #[disables] asleep: Asleep,
            secret: Secret,
            #[local] sprite: Sprite,
        }
        resources { leader: Leader, seed: Seed }
        events { ping: Ping }
    }
}

pub fn protocol() -> Protocol<World> {
    Protocol::new()
        .unique::<Name>()
        .unique::<Rank>()
        .component::<Pos>()
        .component::<Vel>()
        .component::<Lock>()
        .component::<Key>()
        .relation::<ChildOf>()
        .component::<Offset>()
        .relation::<Target>()
        .private::<Bag>()
        .component::<Note>()
        .component::<Asleep>()
        .resource::<Leader>()
        .event::<Ping>()
        .message::<Order>("order")
}

/// The entities with a name, in order of name.
pub fn named(world: &World) -> Vec<Entity> {
    let mut all: Vec<_> = world.query_mask(Mask::of::<Name>()).collect();
    all.sort_by_key(|&entity| world.get::<Name>(entity));
    all
}

/// Makes one change. It picks entities by name, so slots have no say. Some changes are refused.
pub fn meddle(world: &mut World, rng: &mut fastrand::Rng) {
    let all = named(world);
    if all.len() < 8 || (all.len() < 40 && rng.u8(..8) == 0) {
        return drop(world.try_spawn((Name(rng.u32(..)), Pos(rng.i32(..)))));
    }
    let [a, b, c] = [(); 3].map(|()| all[rng.usize(..all.len())]);
    let small = rng.u8(..12);
    match rng.u8(..22) {
        0 => _ = world.despawn(a),
        1..=3 => _ = world.insert(a, Pos(small.into())),
        4 => _ = world.insert(a, Vel(small.into())),
        5 => _ = (world.remove::<Vel>(a), world.remove::<Pos>(a), world.remove::<Rank>(a)),
        6 => _ = world.insert(a, (Lock, Key(small))),
        7 => _ = (world.remove::<(Lock, Key)>(a), world.remove::<Target>(a)),
        8 => _ = world.insert(a, ChildOf(all[usize::from(small) % 3])),
        9 => _ = world.insert(a, (ChildOf(b), Offset(small))),
        10 | 11 => {
            // The parent and the child swap.
            if let Some(&ChildOf(parent)) = world.get(a) {
                _ = (world.remove::<Offset>(a), world.remove::<ChildOf>(a));
                _ = world.insert(parent, ChildOf(a));
            }
        }
        12 => _ = (world.move_child::<ChildOf>(a, 0), world.move_child::<Target>(b, 1)),
        13 => _ = world.insert(a, Target([b, all[0]][usize::from(small % 2)])),
        14 => _ = world.insert(a, Bag { gold: small.into(), items: vec![b, c] }),
        15 => {
            _ = world.insert(
                a,
                if small < 6 { Note::About { whom: b } } else { Note::Text("hi".into()) },
            )
        }
        16 => _ = world.insert(a, Rank(small)),
        17 | 18 => {
            let ranks = [a, b].map(|entity| world.remove::<Rank>(entity).unwrap());
            for (entity, rank) in [b, a].into_iter().zip(ranks) {
                _ = rank.map(|rank| world.insert(entity, rank));
            }
        }
        19 if small < 4 => _ = world.insert(a, Asleep),
        19 => _ = world.remove::<Asleep>(a),
        20 => world.resource_mut::<Leader>().0 = Some(a),
        _ => _ = world.insert(a, Secret(small.into())),
    }
}

/// What a client may see.
#[derive(Default)]
pub struct Sight {
    pub shown: Vec<Entity>,
    pub is_all: bool,
    pub bags: Vec<Entity>,
}

impl Sight {
    /// Each entity comes and goes by its name, every few ticks.
    pub fn of(world: &World, client: u64, tick: u64) -> Self {
        let some = |salt: u64, in_three| {
            let is_picked = |&entity: &Entity| {
                let name = u64::from(world.get::<Name>(entity).unwrap().0);
                let spell = (tick + name) / (1 + name % 16);
                fastrand::Rng::with_seed(name ^ spell << 32 ^ client << 60 ^ salt << 62).u8(..3)
                    < in_three
            };
            world.query_mask(Mask::of::<Name>()).filter(is_picked).collect()
        };
        Self { shown: some(0, 2), is_all: client == 2 && tick % 16 < 9, bags: some(1, 1) }
    }

    pub fn tell(&self, view: &mut View<'_, World>) {
        self.shown.iter().for_each(|&entity| view.show(entity));
        self.bags.iter().for_each(|&entity| view.reveal::<Bag>(entity));
        if self.is_all {
            view.show_all();
        }
    }
}

/// All that the protocol names, as someone with this sight should have it. Entities go by name.
pub fn describe(world: &World, sight: &Sight) -> Vec<String> {
    let is_seen = |it| world.has::<Name>(it) && (sight.is_all || sight.shown.contains(&it));
    let name = |it: Entity| world.get::<Name>(it).filter(|_| is_seen(it));
    let line = |it| {
        let parent = world.get::<ChildOf>(it).and_then(|parent| name(parent.0));
        let bag = world.get::<Bag>(it).filter(|_| sight.bags.contains(&it));
        let plain = (world.get::<Rank>(it), world.get::<Pos>(it), world.get::<Vel>(it));
        let paired = (world.get::<Lock>(it), world.get::<Key>(it), world.get::<Asleep>(it));
        let links = (
            parent,
            parent.and(world.get::<Offset>(it)),
            world.get::<Target>(it).and_then(|target| name(target.0)),
            Vec::from_iter(world.children::<ChildOf>(it).filter_map(name)),
            Vec::from_iter(world.children::<Target>(it).filter_map(name)),
        );
        let bag = bag.map(|bag| (bag.gold, Vec::from_iter(bag.items.iter().map(|&it| name(it)))));
        let note = world.get::<Note>(it).map(|note| match note {
            Note::Text(text) => Ok(text),
            &Note::About { whom } => Err(name(whom)),
        });
        format!("{:?} {plain:?} {paired:?} {links:?} {bag:?} {note:?}", name(it))
    };
    let leader = format!("{:?}", world.resource::<Leader>().0.map(name));
    named(world).into_iter().filter(|&it| is_seen(it)).map(line).chain([leader]).collect()
}

/// All that a client's world has.
pub fn describe_all(world: &World) -> Vec<String> {
    assert_eq!(
        (world.query_mask(Mask::of::<Secret>()).count(), world.resource::<Seed>().0),
        (0, 0)
    );
    describe(world, &Sight { shown: Vec::new(), is_all: true, bags: named(world) })
}
