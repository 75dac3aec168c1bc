//! What replication costs a server, for each client and tick: `cargo bench -p ecs-net`.
//!
//! Each figure is the median of 300 ticks. The clock covers reading acknowledgements, choosing what
//! each client sees, and writing packets. `replicon/` measures bevy_replicon in the same way.

use ecs_core::prelude::*;
use ecs_net::replication::{Client, Protocol, Server, View};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::hint::black_box;
use std::time::Instant;

const TICKS: usize = 300;

macro_rules! data {
    ($($item:item)*) => { $(#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)] $item)* };
}

data! {
    struct Position(f32, f32);
    struct Cell(i32, i32);
    struct Heading(i32, i32);
    struct Health(i32);
    struct ChildOf(Entity);
}

define_world! {
    struct Plain { components { position: Position, cell: Cell, heading: Heading, health: Health } }
}

define_world! {
    #[incremental]
    #[derive(Clone, Serialize)]
    struct Incremental {
        components { position: Position, health: Health, #[relation(cascade)] child_of: ChildOf }
    }
}

fn microseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e6
}

fn median(samples: impl Iterator<Item = f64>) -> f64 {
    let mut samples: Vec<_> = samples.collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

struct Workload<W: Ecs> {
    protocol: fn() -> Protocol<W>,
    clients: u64,
    /// How many ticks an acknowledgement takes.
    lag: usize,
    change: fn(&mut W),
    see: fn(&W, &mut View<'_, W>),
}

impl<W: Ecs> Workload<W> {
    /// Prints a row, and returns its time.
    fn measure(&self, name: &str, world: &mut W) -> f64 {
        let mut server = Server::new((self.protocol)());
        (0..self.clients).for_each(|id| server.connect(id));
        let client = |_| (Client::new((self.protocol)()), W::new());
        let mut clients: Vec<_> = (0..self.clients).map(client).collect();
        let (mut flying, mut samples) =
            (VecDeque::from(vec![Vec::new(); self.lag + 1]), Vec::new());
        for _ in 0..TICKS {
            (self.change)(world);
            let (arrived, mut packets): (Vec<Vec<u8>>, _) =
                (flying.pop_front().unwrap(), Vec::new());
            let time = microseconds(|| {
                (0..).zip(&arrived).for_each(|(id, packet)| server.receive(id, packet).unwrap());
                server.update(world, |_, view| (self.see)(world, view));
                (0..self.clients)
                    .for_each(|id| packets.extend(server.packets(id).map(|it| (id, it))));
            });
            for (id, packet) in &packets {
                let (client, seen) = &mut clients[*id as usize];
                client.receive(seen, &packet.bytes).unwrap();
            }
            flying.push_back(clients.iter().map(|(client, _)| client.acknowledgement()).collect());
            samples.push([time, packets.iter().map(|(_, it)| it.bytes.len() as f64).sum()]);
        }
        assert!(clients.iter().all(|(client, _)| client.tick() == server.tick()));
        let [time, bytes] =
            [0, 1].map(|it| median(samples.iter().map(|all| all[it])) / self.clients as f64);
        println!(
            "{name}: {time:.1} µs, {bytes:.0} bytes, {} of {} entities",
            clients[0].1.len(),
            world.len()
        );
        time
    }
}

/// Props that stand and creatures that roam, of which a tenth are in sight.
fn fog() {
    let (mut world, mut rng) = (Plain::new(), fastrand::Rng::with_seed(1));
    for index in 0..5_370 {
        let entity = (Cell(rng.i32(-2_000..2_000), rng.i32(-2_000..2_000)), Health(50));
        match index {
            ..5_000 => world.spawn(entity),
            _ => world.spawn((entity, Heading(rng.i32(1..6), rng.i32(-5..6)))),
        };
    }
    let workload = Workload::<Plain> {
        protocol: || {
            Protocol::new().component::<Cell>().component::<Heading>().component::<Health>()
        },
        clients: 1,
        lag: 9,
        change: |world| {
            let step = |at: i32, by: i32| (at + by + 2_000).rem_euclid(4_000) - 2_000;
            let movers = world.query_mut::<(&mut Cell, &Heading)>();
            movers.for_each(|(at, by)| *at = Cell(step(at.0, by.0), step(at.1, by.1)));
        },
        see: |world, view| {
            world.query::<(Entity, &Cell)>().for_each(|(entity, at)| {
                if at.0.abs().max(at.1.abs()) <= 624 {
                    view.show(entity);
                }
            });
        },
    };
    workload.measure("fog", &mut world);
}

/// Nothing changes. A tenth of the entities are children, four to a parent.
fn still() {
    let mut world = Incremental::new();
    let parts = (0..90_000).map(|it| (Position(it as f32, 0.0), Health(50)));
    let parents: Vec<_> = world.spawn_batch(parts).take(2_500).collect();
    world.spawn_batch(parents.repeat(4).into_iter().map(|it| (Position(0.0, 0.0), ChildOf(it))));
    let workload = Workload::<Incremental> {
        protocol: || {
            Protocol::new().component::<Position>().component::<Health>().relation::<ChildOf>()
        },
        clients: 1,
        lag: 0,
        change: |_| {},
        see: |_, view| view.show_all(),
    };
    let time = workload.measure("still", &mut world);
    let save = median((0..15).map(|_| microseconds(|| drop(black_box(world.to_bytes())))));
    println!("a whole save of that world: {save:.0} µs, so the ratio is {:.3}", time / save);
}

fn moving(clients: u64) {
    let mut world = Plain::new();
    world.spawn_batch((0..1_000).map(|it| Position(it as f32, 0.0)));
    let workload = Workload::<Plain> {
        protocol: || Protocol::new().component::<Position>(),
        clients,
        lag: 0,
        change: |world| world.query_mut::<&mut Position>().for_each(|at| at.1 += 1.0),
        see: |_, view| view.show_all(),
    };
    workload.measure(&format!("moving, {clients} clients"), &mut world);
}

fn main() {
    fog();
    still();
    moving(1);
    moving(20);
}
