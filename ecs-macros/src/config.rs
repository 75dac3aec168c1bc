//! Settling `#[cfg]` and `#[cfg_attr]`.
//!
//! A macro cannot evaluate a predicate, yet numbering and checking components depends on which exist.
//! So it asks the compiler: it expands to two calls of itself, one under the predicate and one under
//! its negation, each carrying the answer. One survives, and goes on to the next predicate.

use crate::vocabulary::Subject;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{LitBool, bracketed, parenthesized};

pub struct Config {
    /// The path of `ecs-core`.
    pub core: TokenStream,
    answers: Vec<(TokenStream, bool)>,
    unanswered: Option<TokenStream>,
    declaration: TokenStream,
}

impl Parse for Config {
    /// Reads the two bracketed groups, and leaves the declaration in the input.
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let (core, settled);
        bracketed!(core in input);
        bracketed!(settled in input);
        let mut answers = Vec::new();
        while !settled.is_empty() {
            let predicate;
            parenthesized!(predicate in settled);
            answers.push((predicate.parse()?, settled.parse::<LitBool>()?.value));
        }
        let declaration = input.cursor().token_stream();
        Ok(Self { core: core.parse()?, answers, unanswered: None, declaration })
    }
}

impl Config {
    /// Whether a predicate holds. If that is not known yet, [`question`](Self::question) will ask.
    pub fn holds(&mut self, predicate: TokenStream) -> bool {
        let text = predicate.to_string();
        let answer = self.answers.iter().find(|(known, _)| known.to_string() == text);
        answer.map(|&(_, holds)| holds).unwrap_or_else(|| {
            self.unanswered.get_or_insert(predicate);
            false
        })
    }

    /// The expansion that gets the first open predicate answered, if there is one.
    pub fn question(&mut self, subject: Subject) -> Option<TokenStream> {
        let predicate = self.unanswered.take()?;
        let Self { core, answers, declaration, .. } = self;
        let name = subject.macro_name();
        let call = |holds: bool| {
            let all =
                answers.iter().map(|(known, holds)| (known, *holds)).chain([(&predicate, holds)]);
            let all = all.map(|(predicate, holds)| {
                let holds = LitBool::new(holds, Span::call_site()).into_token_stream();
                quote!((#predicate) #holds)
            });
            quote!(#core::__private::#name! { [#core] [#(#all)*] #declaration })
        };
        let (holds, fails) = (call(true), call(false));
        Some(quote! {
            #[cfg(all(#predicate))] #holds
            #[cfg(not(all(#predicate)))] #fails
        })
    }
}
