//! Lookup by value, and kinds from data.

fn main() {}
