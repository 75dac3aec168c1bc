//! Random operations against the naive model.

use crate::model;
use std::ops::Range;

/// An operation takes about ten bytes.
const BYTES: usize = if cfg!(miri) { 300 } else { 4000 };

/// `ECS_MODEL_SEEDS=10000` runs more seeds than the default.
fn seeds() -> Range<u64> {
    let default = if cfg!(miri) { 4 } else { 48 };
    0..std::env::var("ECS_MODEL_SEEDS").map_or(default, |count| count.parse().unwrap())
}

#[test]
fn random_operations_agree_with_the_model() {
    for seed in seeds() {
        println!("seed {seed}");
        let mut bytes = [0; BYTES];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        // The worlds take turns to go first.
        bytes[0] = seed as u8;
        model::run(&bytes);
    }
}

#[test]
fn one_operation_over_and_over_agrees_with_the_model() {
    for byte in (0..=u8::MAX).step_by(if cfg!(miri) { 51 } else { 1 }) {
        println!("byte {byte}");
        (0..4).for_each(|world| model::run(&[&[world][..], &[byte; 40]].concat()));
    }
}
