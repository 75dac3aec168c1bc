//! Rollback netcode with ggrs: `cargo run -p ecs-core --example rollback`.
//!
//! Start with `netcode.rs`, which is all that joins a world to ggrs.

mod game;
mod loopback;
mod netcode;

use ecs_core::prelude::*;

const FRAMES: i32 = 1_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let peers = loopback::play(FRAMES)?;
    for (player, peer) in peers.iter().enumerate() {
        let hits = peer.world.resource::<game::Hits>().0[player];
        let (rollbacks, checksum) = (peer.rollbacks, peer.checksums[FRAMES as usize]);
        println!(
            "player {player}: hit {hits} times, {rollbacks} rollbacks, checksum {checksum:016x}"
        );
    }
    assert_eq!(peers[0].checksums, peers[1].checksums);
    println!("both agree on each of {FRAMES} frames");
    Ok(())
}
