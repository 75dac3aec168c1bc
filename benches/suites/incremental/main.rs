//! What an `#[incremental]` world saves and costs.

fn main() {}
