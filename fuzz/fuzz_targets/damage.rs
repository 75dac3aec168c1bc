//! A save with relations or a scene, with some bytes changed, is refused or else gives a world that is whole.

#![no_main]

#[path = "../../ecs-core/tests/snapshots/mixed_game/damage.rs"]
mod damage;
#[allow(dead_code)]
#[path = "../../ecs-core/tests/snapshots/mixed_game/game.rs"]
mod game;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    damage::try_damage(bytes);
});
