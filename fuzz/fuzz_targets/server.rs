//! A client's packet with some bytes changed is refused and does no harm, and names nothing hidden.

#![no_main]

#[allow(dead_code)]
#[path = "../../ecs-net/tests/it/replication/damage.rs"]
mod damage;
#[allow(dead_code)]
#[path = "../../ecs-net/tests/it/replication/game.rs"]
mod game;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    damage::try_on_server(bytes);
});
