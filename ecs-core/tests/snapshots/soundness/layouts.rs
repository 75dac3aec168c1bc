//! Components of no size, and of unusual alignment.

use crate::formats::Format;
use ecs_core::prelude::*;
use serde::{Deserialize, Serialize};
use std::cell::Cell;

thread_local!(static TOKENS: Cell<isize> = const { Cell::new(0) });

/// Has no size, and counts how many of it exist.
#[derive(Serialize, Deserialize)]
#[serde(from = "()")]
#[repr(align(256))]
struct Token;

impl Token {
    fn counted() -> Self {
        TOKENS.set(TOKENS.get() + 1);
        Self
    }
}

impl From<()> for Token {
    fn from((): ()) -> Self {
        Self::counted()
    }
}

impl Clone for Token {
    fn clone(&self) -> Self {
        assert_aligned(self);
        Self::counted()
    }
}

impl Drop for Token {
    fn drop(&mut self) {
        assert_aligned(self);
        TOKENS.set(TOKENS.get() - 1);
    }
}

data! {
    #[repr(align(512))]
    struct Wide(String);
    #[repr(align(128))]
    struct Line(u8);
}

define_world! {
    #[derive(Clone, Serialize, Deserialize)]
    struct Odd {
        components { token: Token, wide: Wide, line: Line, three: [u8; 3] }
    }
}

fn assert_aligned<T>(value: &T) {
    assert!(std::hint::black_box(std::ptr::from_ref(value)).is_aligned());
}

#[test]
fn a_zero_sized_value_drops_once_and_on_time() {
    let mut world = Odd::new();
    let entities: Vec<_> = world.spawn_batch((0..70).map(|_| Token::counted())).collect();
    let mut expected = 70;
    let mut expect = |change: isize| {
        expected += change;
        assert_eq!(TOKENS.get(), expected);
    };
    expect(0);
    world.insert(entities[0], Token::counted()).unwrap();
    expect(0);
    world.remove::<Token>(entities[1]).unwrap();
    expect(-1);
    world.despawn(entities[69]).unwrap();
    expect(-1);
    world.run(|mut commands: Commands<Odd>| {
        commands.spawn(Token::counted());
        commands.insert(entities[69], Token::counted());
    });
    expect(1);
    world.spawn_prefab(world.entity_prefab(entities[0]).unwrap()).unwrap();
    expect(1);
    assert_eq!(world.query_mut::<&mut Token>().chunks().map(|run| run.len()).sum::<usize>(), 70);

    let (mut copy, loaded) = (world.clone(), Format::Postcard.reopen::<Odd>(&world));
    expect(140);
    world.despawn_all();
    expect(-70);
    copy.clone_from(&world);
    expect(-70);
    drop(loaded);
    expect(-70);
}

#[test]
fn over_aligned_values_stay_aligned_and_intact() {
    let bundle = |n: u8| ([n; 3], Wide(n.to_string()), Line(n), Token::counted());
    let mut world = Odd::new();
    world.spawn(bundle(0));
    world.run(|mut commands: Commands<Odd>| {
        // Puts what follows at an odd place in the queue.
        commands.insert(Entity::DANGLING, [0; 3]);
        commands.spawn(bundle(1));
    });
    world.spawn_prefab(Prefab::new().with(bundle(2))).unwrap();
    world.spawn_batch((3..70).map(bundle));
    let mut restored = Odd::bounded(3);
    restored.clone_from(&world);

    for world in [world.clone(), Format::Postcard.reopen(&world), restored, world] {
        assert_eq!(world.len(), 70);
        for ((three, wide, line, token), n) in
            world.query::<(&[u8; 3], &Wide, &Line, &Token)>().zip(0..)
        {
            assert_aligned(wide);
            assert_aligned(line);
            assert_aligned(token);
            assert_eq!((*three, wide.0.parse(), line.0), ([n; 3], Ok(n), n));
        }
    }
    assert_eq!(TOKENS.get(), 0);
}

#[test]
fn values_survive_the_growth_of_dense_and_thin_columns() {
    let mut world = Odd::new();
    for n in (0..=u8::MAX).chain(0..10) {
        let entity = world.spawn(([n; 3], Line(n)));
        if n % 50 == 0 {
            world.insert(entity, Wide(n.to_string())).unwrap();
        }
    }
    let values = world.query::<(&[u8; 3], &Line, Option<&Wide>)>();
    for ((three, line, wide), n) in values.zip((0..=u8::MAX).cycle()) {
        assert_aligned(line);
        assert_eq!((*three, line.0), ([n; 3], n));
        assert_eq!(wide.map(|wide| wide.0.parse().unwrap()), (n % 50 == 0).then_some(n));
    }
    assert_eq!(world.len(), 266);
}
