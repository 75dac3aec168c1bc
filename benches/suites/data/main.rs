//! Template files, edits and copies whose cost must not grow too fast.

fn main() {}
