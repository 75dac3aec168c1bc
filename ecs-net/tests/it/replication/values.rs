//! Whatever serde can say arrives as it was, or is reported.

use super::{Pair, damage};
use ecs_core::prelude::*;
use ecs_net::replication::{Dropped, Error, Protocol};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

macro_rules! data {
    ($($item:item)*) => { $(#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)] $item)* };
}

data! {
    enum Odd {
        #[serde(skip)] Unsendable,
        Unit,
        Numbers(u8, i8, i64, u64, i128, u128, f32, f64, char, bool),
        Nested(Option<Option<()>>, Vec<()>, BTreeMap<(u8, u8), String>, [u16; 2]),
        Sparse {
            #[serde(default, skip_serializing_if = "Option::is_none")] first: Option<u8>,
            #[serde(default, alias = "other")] second: u8,
        },
        Flat { #[serde(flatten)] inner: Inner, rest: u8 },
        Tagged(Tagged),
        Deep(Vec<Odd>),
    }
    struct Inner { whom: Entity, choice: Box<Odd> }
    #[serde(tag = "kind")] enum Tagged { Follow { whom: Entity }, Rest }
    struct Cached { shown: f32, #[serde(skip)] cache: u8 }
}

define_world! { struct World { components { odd: Odd, cached: Cached } } }

fn protocol() -> Protocol<World> {
    Protocol::new().component::<Odd>().component::<Cached>()
}

fn samples(whom: Entity) -> Vec<Odd> {
    let numbers =
        Odd::Numbers(200, -9, i64::MIN, u64::MAX, i128::MIN, u128::MAX, 0.1, -0.2, 'é', true);
    let sparse = |first| Odd::Sparse { first, second: 12 };
    let mut all = vec![
        Odd::Unit,
        numbers,
        Odd::Nested(Some(None), vec![(); 3], [((1, 2), "a".into())].into(), [300, 0]),
        sparse(None),
        sparse(Some(1)),
        Odd::Flat { inner: Inner { whom, choice: Box::new(sparse(None)) }, rest: 1 },
        Odd::Tagged(Tagged::Follow { whom }),
        Odd::Tagged(Tagged::Rest),
    ];
    all.push(Odd::Deep(all.clone()));
    all
}

#[test]
fn every_way_of_deriving_arrives_equal_with_its_handles_translated() {
    let mut pair = Pair::new(protocol);
    pair.world.spawn_batch([(); 5]);
    let entity = pair.world.spawn(Odd::Unit);
    for (index, value) in samples(entity).into_iter().enumerate() {
        pair.world.insert(entity, value).unwrap();
        pair.tick(|view| view.show_all());
        let (local, arrived) = pair.seen.query::<(Entity, &Odd)>().next().unwrap();
        assert_eq!((local != entity, arrived), (true, &samples(local)[index]));
    }
}

#[test]
fn a_nan_is_sent_once_and_a_skipped_field_never() {
    let mut pair = Pair::new(protocol);
    let idle = pair.tick(|view| view.show_all()).len();
    let entity = pair.world.spawn(Cached { shown: f32::NAN, cache: 1 });
    assert_eq!(pair.tick(|view| view.show_all()).len(), idle + 8);
    pair.world.get_mut::<Cached>(entity).unwrap().cache = 2;
    assert_eq!(pair.tick(|view| view.show_all()).len(), idle);
    assert!(pair.seen.query::<&Cached>().map(|it| (it.shown.is_nan(), it.cache)).eq([(true, 0)]));
}

#[test]
fn a_value_that_cannot_be_sent_drops_only_the_clients_who_may_see_it() {
    let too_deep = (0..100).fold(Odd::Unit, |inner, _| Odd::Deep(vec![inner]));
    for value in [Odd::Unsendable, too_deep] {
        let mut pair = Pair::new(protocol);
        let entity = pair.world.spawn(value);
        pair.server.connect(1);
        pair.server.update(&pair.world, |client, view| {
            if client == 1 {
                view.show(entity);
            }
        });
        let dropped: Vec<_> = pair.server.dropped().collect();
        assert!(matches!(
            dropped[..],
            [(1, Dropped::Failed(Error::Unsendable { name: "odd", .. }))]
        ));
    }
}

#[test]
fn a_packet_cannot_ask_for_endless_depth_or_an_endless_list() {
    // Tick 1, with one new entity whose `odd` is in the positional form.
    let start = [3, 1, 1, 1, 1, 2, 1, 1];
    let (deep, units) = ([6, 1].repeat(500), [&[2, 11][..], &[0xff; 8], &[1]].concat());
    for (value, cause) in [(deep, "nested over 128 deep"), (units, "takes no bytes")] {
        let packet = damage::sealed(&[&start, &value[..]].concat());
        let error = Pair::new(protocol).deliver(&[packet]).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
