//! The wire format, and peers that differ.

use super::game::{self, *};
use super::{Pair, damage};
use ecs_core::prelude::*;
use ecs_net::replication::{Client, Dropped, Error, Protocol, Server};
use serde::{Deserialize, Serialize};

/// A packet a line, in hexadecimal: the server's hello, three updates, and a client's two.
const VERSION_1: &str = include_str!("../../fixtures/wire-1.txt");

#[test]
fn version_1_is_written_and_read_as_it_was_released() {
    let mut server = Server::new(game::protocol());
    server.connect(0);
    let client = Client::new(game::protocol());
    let mut pair = Pair { world: World::new(), server, seen: World::new(), client };
    let mut packets = vec![pair.tick(|_| {})];

    let hero = pair.world.spawn((Name(1), Pos(-70), Vel(3), Lock, Key(200)));
    let [wand, hat] = [2, 3].map(|it| pair.world.spawn((Name(it), ChildOf(hero), Target(hero))));
    pair.world
        .insert(hero, (Bag { gold: 300, items: vec![wand, hat] }, Note::About { whom: hat }))
        .unwrap();
    pair.world.resource_mut::<Leader>().0 = Some(hero);
    for shown in [vec![hero, wand, hat], vec![hero, wand], vec![hero, wand, hat]] {
        let sight = Sight { shown, is_all: false, bags: vec![hero] };
        packets.push(pair.tick(|view| {
            sight.tell(view);
            view.send(&Ping { number: 7, at: wand });
        }));
        assert_eq!(describe_all(&pair.seen), describe(&pair.world, &sight));
        pair.world.remove::<Vel>(hero).unwrap();
        pair.world.move_child::<ChildOf>(hat, 0).unwrap();
    }
    packets.push(pair.client.acknowledgement());
    packets.push(pair.client.pack(&Order(named(&pair.seen))).unwrap());

    let hex =
        |packet: &Vec<u8>| packet.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    let written: Vec<_> = packets.iter().map(hex).collect();
    assert!(VERSION_1.lines().eq(&written), "\n{}\n", written.join("\n"));
}

/// What a client with `theirs` says of a server with `ours`.
fn greet<A: Ecs, B: Ecs>(ours: Protocol<A>, theirs: Protocol<B>) -> Result<(), Error> {
    let (mut server, mut client) = (Server::new(ours), Client::new(theirs));
    server.connect(0);
    server.update(&A::new(), |_, view| view.show_all());
    let [hello] = &server.packets(0).collect::<Vec<_>>()[..] else { panic!("more than a hello") };
    let outcome = client.receive(&mut B::new(), &hello.bytes).map(drop);
    server.receive(0, &client.acknowledgement()).unwrap();
    let told = outcome.clone().err().map(|error| (0, Dropped::Refused(error.to_string())));
    assert_eq!(server.dropped().next(), told);
    outcome
}

macro_rules! builds {
    ($($build:ident { $($item:item)* })*) => {$(
        mod $build {
            use super::{Deserialize, Protocol, Serialize};
            $(#[derive(Clone, PartialEq, Serialize, Deserialize)] $item)*
            ecs_core::define_world! { pub struct World { components { unit: Unit } } }

            pub fn protocol() -> Protocol<World> {
                Protocol::new().component::<Unit>()
            }
        }
    )*};
}

builds! {
    first { pub struct Unit { hp: u8, mp: u8, job: Job } enum Job { Idle, Lead(Vec<Unit>) } }
    renamed_type { pub struct Unit { hp: u8, mp: u8, job: Task } enum Task { Idle, Lead(Vec<Unit>) } }
    swapped { pub struct Unit { mp: u8, hp: u8, job: Job } enum Job { Idle, Lead(Vec<Unit>) } }
    wider { pub struct Unit { hp: u16, mp: u8, job: Job } enum Job { Idle, Lead(Vec<Unit>) } }
    deep_change { pub struct Unit { hp: u8, mp: u8, job: Job } enum Job { Idle, Lead(Vec<Job>) } }
}

#[test]
fn peers_whose_shapes_differ_are_refused_with_the_name() {
    assert_eq!(greet(first::protocol(), renamed_type::protocol()), Ok(()));
    let differs = |title: &str| Err(Error::Mismatch(title.into()));
    assert_eq!(greet(first::protocol(), swapped::protocol()), differs("component `unit`"));
    assert_eq!(greet(first::protocol(), wider::protocol()), differs("component `unit`"));
    assert_eq!(greet(first::protocol(), deep_change::protocol()), differs("component `unit`"));

    let more = || game::protocol().resource::<Seed>();
    assert_eq!(greet(game::protocol(), more()), differs("resource `seed`"));
    assert_eq!(greet(more(), game::protocol()), differs("resource `seed`"));
}

#[test]
fn the_order_of_naming_does_not_matter() {
    let new = Protocol::<World>::new;
    assert_eq!(
        greet(
            new().component::<Pos>().component::<Vel>(),
            new().component::<Vel>().component::<Pos>()
        ),
        Ok(())
    );
}

#[test]
fn a_later_version_is_refused() {
    let outcome =
        Client::new(game::protocol()).receive(&mut World::new(), &damage::sealed(&[1, 0, 2, 99]));
    assert_eq!(outcome, Err(Error::Version(2)));
}
