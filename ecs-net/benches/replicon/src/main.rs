//! 1,000 entities that all change, sent by bevy_replicon. In this folder:
//! `cargo run --release --ignore-rust-version`, as only Bevy's umbrella crate asks for a newer Rust.
//!
//! The work is that of the `moving` rows in `../replication.rs`. The clock covers the two schedules in
//! which the server reads acknowledgements and writes packets, less what they take with no entities.

use bevy::{prelude::*, state::app::StatesPlugin, time::TimePlugin};
use bevy_replicon::{prelude::*, test_app::ServerTestAppExt};
use serde::{Deserialize, Serialize};
use std::time::Instant;

#[derive(Component, Serialize, Deserialize)]
struct Position(f32, f32);

fn app() -> App {
    let mut app = App::new();
    let replicon = RepliconPlugins.set(ServerPlugin::new(PostUpdate));
    app.add_plugins((TimePlugin, StatesPlugin, replicon)).replicate::<Position>().finish();
    app
}

/// The median microseconds and bytes, for each client and tick.
fn measure(entities: usize, client_count: usize) -> [f64; 2] {
    let (mut server, mut clients) = (app(), Vec::from_iter((0..client_count).map(|_| app())));
    clients.iter_mut().for_each(|client| server.connect_client(client));
    server.world_mut().spawn_batch((0..entities).map(|it| (Replicated, Position(it as f32, 0.0))));
    let mut positions = server.world_mut().query::<&mut Position>();
    let mut samples = [Vec::new(), Vec::new()];
    for _ in 0..300 {
        let world = server.world_mut();
        world.run_schedule(First);
        positions.iter_mut(world).for_each(|mut position| position.1 += 1.0);
        let start = Instant::now();
        world.run_schedule(PreUpdate);
        world.run_schedule(PostUpdate);
        samples[0].push(start.elapsed().as_secs_f64() * 1e6);
        world.clear_trackers();

        let sent = world.resource::<ServerMessages>().iter_sent();
        samples[1].push(sent.map(|(_, _, bytes)| bytes.len() as f64).sum());
        for client in &mut clients {
            server.exchange_with_client(client);
            client.update();
            server.exchange_with_client(client);
        }
    }
    for client in &mut clients {
        let mut seen = client.world_mut().query::<&Position>();
        assert_eq!(
            seen.iter(client.world()).filter(|position| position.1 == 300.0).count(),
            entities
        );
    }
    samples.map(|mut all| {
        all.sort_by(f64::total_cmp);
        all[all.len() / 2] / client_count as f64
    })
}

fn main() {
    for clients in [1, 20] {
        let ([time, bytes], [idle, _]) = (measure(1_000, clients), measure(0, clients));
        println!("moving, {clients} clients: {:.1} µs, {bytes:.0} bytes", time - idle);
    }
}
