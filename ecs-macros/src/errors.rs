//! Gathering errors, each on the user's own token and with its fix.

mod nearest;

pub(crate) use nearest::nearest;

use proc_macro2::{Span, TokenStream};
use std::fmt::Display;

#[derive(Default)]
pub struct Errors(Vec<syn::Error>);

impl Errors {
    pub fn add(&mut self, span: Span, problem: impl Display, fix: impl Display) {
        self.0.push(error(span, problem, fix));
    }

    pub fn keep<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.0.push(error)).ok()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn into_tokens(self) -> TokenStream {
        self.0.into_iter().map(syn::Error::into_compile_error).collect()
    }
}

pub fn error(span: Span, problem: impl Display, fix: impl Display) -> syn::Error {
    syn::Error::new(span, format!("{problem}\nhelp: {fix}"))
}

/// "did you mean" for the nearest of `known`, if one is near, and else `otherwise`.
pub fn suggest(name: &str, known: impl IntoIterator<Item: AsRef<str>>, otherwise: &str) -> String {
    let meant = nearest(name, known, |other| other.as_ref());
    meant.map_or_else(|| otherwise.to_owned(), |meant| did_you_mean(meant.as_ref()))
}

pub fn did_you_mean(name: &str) -> String {
    format!("did you mean `{name}`?")
}

/// "a, b and c", with `conjunction` for the "and".
pub fn join(words: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    let words: Vec<_> = words.into_iter().map(|word| word.to_string()).collect();
    match words.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => words.concat(),
    }
}
