//! The procedural macro behind `ecs_core::define_world!`. Depend on `ecs-core`, not on this crate.
//!
//! It works in four steps: `config` settles `#[cfg]`, `parse` reads the entries, `validate` resolves
//! names, and `expand` emits the world. A bad entry gives one error and is left out, so the rest of
//! the user's code still compiles and completes.

mod attributes;
mod config;
mod errors;
mod expand;
mod model;
mod parse;
mod tokens;
mod validate;
mod vocabulary;

use proc_macro::TokenStream;

/// Takes `[path to ecs-core] [settled cfg predicates] declaration`. Not a stable interface.
#[doc(hidden)]
#[proc_macro]
pub fn define_world(input: TokenStream) -> TokenStream {
    let mut errors = errors::Errors::default();
    let world = parse::parse(input.into(), &mut errors).map(|(mut config, declaration)| {
        if let Some(question) = config.question() {
            errors = errors::Errors::default();
            return question;
        }
        expand::expand(&validate::validate(declaration, &mut errors), &config.core)
    });
    errors
        .into_tokens()
        .into_iter()
        .chain(world.unwrap_or_default())
        .collect::<proc_macro2::TokenStream>()
        .into()
}
