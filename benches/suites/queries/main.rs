//! Named queries, sorting and `Via`.

fn main() {}
