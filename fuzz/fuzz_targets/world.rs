//! Any series of operations does to a world what it does to a naive model.

#![no_main]

#[allow(dead_code)]
#[path = "../../ecs-core/tests/it/model/mod.rs"]
mod model;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| model::run(bytes));
