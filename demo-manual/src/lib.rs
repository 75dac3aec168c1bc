//! Runs the manual's snippets and the examples of `ecs-core`: `cargo test -p demo-manual`.
//!
//! A page whose snippets need another crate is included by that crate. A test checks that none is
//! left out.

#[cfg(doctest)]
mod pages {
    #[doc = include_str!("../../README.md")]
    struct Readme;

    #[doc = include_str!("../../docs/macro.md")]
    struct Macro;

    #[doc = include_str!("../../docs/migrating.md")]
    struct Migrating;

    #[doc = include_str!("../../docs/saves.md")]
    struct Saves;

    #[doc = include_str!(concat!(env!("OUT_DIR"), "/queries.md"))]
    struct Queries;
}

#[cfg(doctest)]
mod examples {
    include!(concat!(env!("OUT_DIR"), "/examples.rs"));
}
