//! The procedural macros behind `ecs_core::define_world!` and `define_part!`, and its two derives.
//! Depend on `ecs-core`, not on this crate.
//!
//! A world is made in four steps: `config` settles `#[cfg]`, `parse` reads the entries, `validate` resolves
//! names, and `expand` emits the world. A bad entry gives one error and is left out, so the rest of
//! the user's code still compiles and completes.
//!
//! A macro cannot read another item. So a declaration that lists parts first expands to a chain of
//! calls through the parts' own macros. Each appends its entries, and the last calls [`splice!`].

mod attributes;
mod config;
mod derive;
mod errors;
mod expand;
mod model;
mod parse;
mod tokens;
mod validate;
mod vocabulary;

use errors::Errors;
use proc_macro::TokenStream;
use proc_macro2::TokenTree;
use quote::quote;
use vocabulary::Subject;

/// Takes `[path to ecs-core] [settled cfg predicates] declaration`. Not a stable interface.
#[doc(hidden)]
#[proc_macro]
pub fn define_world(input: TokenStream) -> TokenStream {
    define(Subject::World, input.into(), None).into()
}

/// Takes what `define_world` does. Not a stable interface.
#[doc(hidden)]
#[proc_macro]
pub fn define_part(input: TokenStream) -> TokenStream {
    define(Subject::Part, input.into(), None).into()
}

/// Takes `[own path] define_world { its input } entries of parts`, or the same with `define_part`.
/// Not a stable interface.
#[doc(hidden)]
#[proc_macro]
pub fn splice(input: TokenStream) -> TokenStream {
    let mut tokens = proc_macro2::TokenStream::from(input).into_iter().skip(1);
    let (Some(TokenTree::Ident(name)), Some(TokenTree::Group(input))) =
        (tokens.next(), tokens.next())
    else {
        panic!("only the macro of a part calls this");
    };
    let subject = if name == Subject::Part.macro_name() { Subject::Part } else { Subject::World };
    define(subject, input.stream(), Some(tokens.collect())).into()
}

/// Use it through `ecs-core`, which has the example.
#[proc_macro_derive(QueryData)]
pub fn query_data(item: TokenStream) -> TokenStream {
    derive::ask_for_crate(quote!(QueryData), item.into()).into()
}

/// Use it through `ecs-core`, which has the example.
#[proc_macro_derive(SystemParam)]
pub fn system_param(item: TokenStream) -> TokenStream {
    derive::ask_for_crate(quote!(SystemParam), item.into()).into()
}

/// Takes `[path to ecs-core] name_of_derive item`. Not a stable interface.
#[doc(hidden)]
#[proc_macro]
pub fn derive_at(input: TokenStream) -> TokenStream {
    derive::expand(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// The source of `nearest`, for `ecs-core`. A macro crate can export no function, and a package can
/// hold no file of another's.
#[doc(hidden)]
#[proc_macro]
pub fn nearest_source(_: TokenStream) -> TokenStream {
    include_str!("errors/nearest.rs").parse().expect("this crate compiles the same text")
}

/// `parts` holds the entries of the listed parts, once they have been fetched.
fn define(
    subject: Subject,
    input: proc_macro2::TokenStream,
    parts: Option<proc_macro2::TokenStream>,
) -> proc_macro2::TokenStream {
    let (mut errors, has_parts) = (Errors::default(), parts.is_some());
    let parsed = parse::parse(subject, input.clone(), parts.unwrap_or_default(), &mut errors);
    let Some((mut config, declaration)) = parsed else { return errors.into_tokens() };
    // Errors wait for the last round, so that each is reported once.
    if let Some(question) = config.question(subject) {
        return question;
    }
    let core = &config.core;
    if declaration.attributes.disabled {
        return errors.into_tokens();
    }
    if let (false, [first, others @ ..]) = (has_parts, declaration.parts.as_slice()) {
        let name = subject.macro_name();
        return quote!(#first! { [#first] #([#others])* [#core::__private::splice] #name { #input } });
    }
    let model = validate::validate(declaration, &mut errors);
    let has_faulty_part = model.declaration.has_faulty_part;
    let items = match subject {
        Subject::World => expand::expand_world(&model, core),
        Subject::Part => expand::expand_part(&model, core, has_faulty_part || !errors.is_empty()),
    };
    // The part's errors have failed the build, and most of these would only echo them.
    let errors = (!has_faulty_part).then(|| errors.into_tokens());
    quote!(#errors #items)
}
