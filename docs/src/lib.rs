//! Runs the README, every page in this folder and the examples of `ecs-core` as doctests:
//! `cargo test -p docs`. With `--no-default-features` it leaves out the pages that use the games.
//!
//! `build.rs` finds the files, so a new page or example needs no entry here.

#[cfg(doctest)]
mod pages {
    include!(concat!(env!("OUT_DIR"), "/pages.rs"));
}

#[cfg(doctest)]
mod examples {
    include!(concat!(env!("OUT_DIR"), "/examples.rs"));
}
