//! Small games, beside the other libraries.

fn main() {}
