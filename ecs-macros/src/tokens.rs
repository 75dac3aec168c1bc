//! Taking the user's own tokens from the input, and skipping past a mistake.

use crate::model::generated_at;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Expr, Token, token};

/// The tokens of a `T`, as written.
pub fn verbatim<T: Parse>(input: ParseStream<'_>) -> syn::Result<TokenStream> {
    let (ahead, mut tokens) = (input.fork(), TokenStream::new());
    ahead.parse::<T>()?;
    while input.cursor() < ahead.cursor() {
        tokens.extend([input.parse::<TokenTree>()?]);
    }
    // syn reports a stray token inside brackets only when a whole parse ends. Ending one here keeps
    // that mistake from costing the rest of the world.
    syn::parse2::<T>(tokens.clone()).map(|_| keep_precedence(tokens))
}

/// Puts an outer macro's `$expr` in parentheses where it is an operand. The compiler forgets such a
/// fragment's bounds once it has been through a procedural macro, so `$sum * 2` would change meaning.
fn keep_precedence(tokens: TokenStream) -> TokenStream {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let is_edge = |at: usize| match tokens.get(at) {
        Some(TokenTree::Punct(punct)) => matches!(punct.as_char(), ',' | ';'),
        other => other.is_none(),
    };
    let guard = |(at, token): (usize, &TokenTree)| {
        let TokenTree::Group(group) = token else { return token.clone() };
        let stream = keep_precedence(group.stream());
        let stands_alone = is_edge(at.wrapping_sub(1)) && is_edge(at + 1);
        if group.delimiter() == Delimiter::None && !stands_alone && has_operator(&stream) {
            regroup(Delimiter::Parenthesis, stream, generated_at(group.span()))
        } else {
            regroup(group.delimiter(), stream, group.span())
        }
    };
    tokens.iter().enumerate().map(guard).collect()
}

fn has_operator(tokens: &TokenStream) -> bool {
    use Expr::{Binary, Cast, Closure, Range, Reference, Unary};
    let parsed = syn::parse2(tokens.clone());
    matches!(parsed, Ok(Binary(_) | Cast(_) | Closure(_) | Range(_) | Reference(_) | Unary(_)))
}

fn regroup(delimiter: Delimiter, stream: TokenStream, span: Span) -> TokenTree {
    let mut group = Group::new(delimiter, stream);
    group.set_span(span);
    group.into()
}

/// Spells `Self` as the world's name.
pub fn replace_self(tokens: TokenStream, world: &Ident) -> TokenStream {
    let replace = |token| match token {
        TokenTree::Ident(ident) if ident == "Self" => {
            let mut world = world.clone();
            world.set_span(ident.span());
            TokenTree::Ident(world)
        }
        TokenTree::Group(group) => {
            regroup(group.delimiter(), replace_self(group.stream(), world), group.span())
        }
        other => other,
    };
    tokens.into_iter().map(replace).collect()
}

/// Whether the input ends, or starts as an entry does.
pub fn starts_entry(input: ParseStream<'_>) -> bool {
    let rest = input.fork();
    let has_name = rest.call(Ident::parse_any).is_ok();
    let has_colon = rest.peek(Token![:]) && !rest.peek(Token![::]);
    input.is_empty()
        || input.peek(Token![#])
        || input.peek(syn::LitInt) && input.peek2(Token![=>])
        || has_name && (has_colon || rest.is_empty() || rest.peek(Token![,]))
}

/// Stops at the comma that ends this entry, passing over those in generics and closures.
pub fn skip_entry(input: ParseStream<'_>) -> syn::Result<()> {
    while !input.is_empty() {
        let rest = input.fork();
        if rest.parse::<Token![,]>().is_ok() && starts_entry(&rest) {
            break;
        }
        input.parse::<TokenTree>()?;
    }
    Ok(())
}

/// Stops after the next braces.
pub fn skip_body(input: ParseStream<'_>) -> syn::Result<()> {
    while !input.is_empty() {
        let is_body = input.peek(token::Brace);
        if input.parse::<TokenTree>().map(|_| is_body)? {
            break;
        }
    }
    Ok(())
}

/// The parts of a tuple type. `None` for any other type.
pub fn tuple_parts(ty: &TokenStream) -> Option<Vec<TokenStream>> {
    let mut ty = syn::parse2(ty.clone()).ok()?;
    loop {
        match ty {
            syn::Type::Group(group) => ty = *group.elem,
            syn::Type::Tuple(tuple) => {
                return Some(tuple.elems.iter().map(ToTokens::to_token_stream).collect());
            }
            _ => return None,
        }
    }
}
