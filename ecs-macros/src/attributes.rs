//! Reading the attributes of a world or an entry.

use crate::config::Config;
use crate::errors::{Errors, error, join, suggest};
use crate::tokens::verbatim;
use crate::vocabulary::{ATTRIBUTES, Marker, Place, Rule};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::fmt::Display;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, Expr, Ident, LitInt, LitStr, Meta, MetaNameValue, Path, Token, Type};

const LINTS: [&str; 4] = ["allow", "warn", "deny", "forbid"];

#[derive(Default)]
pub struct Attributes {
    /// A `#[cfg]` is false.
    pub disabled: bool,
    pub docs: TokenStream,
    /// Passed on as they are.
    pub others: TokenStream,
    /// What a part passes on to a world: this macro's own attributes, and docs that are plain text.
    pub portable: TokenStream,
    pub derives: Vec<Path>,
    pub requires: Vec<Ident>,
    pub aliases: Vec<LitStr>,
    pub track: Option<Span>,
    pub transient: Option<Span>,
    pub local: Option<Span>,
    /// Only with `local`.
    pub reclaim: Option<Span>,
    pub relation: Option<Span>,
    /// Only with `relation`.
    pub cascade: Option<Span>,
    pub disables: Option<Span>,
    pub compactable: Option<Span>,
    pub index: Option<Span>,
    /// Only with `index`.
    pub unique: Option<Span>,
    pub incremental: Option<Span>,
    pub children: Vec<ChildList>,
    pub version: Option<Version>,
    pub befores: Vec<Before>,
}

/// A version of a game or a part, as written.
#[derive(Clone, Copy)]
pub struct Version {
    pub number: u32,
    pub span: Span,
}

impl Parse for Version {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let literal: LitInt = input.parse()?;
        Ok(Self { number: literal.base10_parse()?, span: literal.span() })
    }
}

impl ToTokens for Version {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        LitInt::new(&self.number.to_string(), self.span).to_tokens(tokens);
    }
}

/// The arguments of one `#[before]`: saves from before the version hold this type.
pub struct Before {
    pub version: Version,
    pub ty: TokenStream,
}

impl Parse for Before {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let (version, _) = (input.parse()?, input.parse::<Token![,]>()?);
        let ty = verbatim::<Type>(input)?;
        input.parse::<Option<Token![,]>>().map(|_| Self { version, ty })
    }
}

/// The arguments of one `#[children]`.
pub struct ChildList {
    pub relation: Ident,
    pub archetypes: Punctuated<Ident, Token![,]>,
}

impl Parse for ChildList {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let (relation, _) = (input.parse()?, input.parse::<Token![:]>()?);
        input.fork().parse::<Ident>()?;
        Ok(Self { relation, archetypes: Punctuated::parse_terminated(input)? })
    }
}

impl Attributes {
    pub fn parse(
        input: ParseStream<'_>,
        place: Place,
        config: &mut Config,
        errors: &mut Errors,
    ) -> syn::Result<Self> {
        let mut attributes = Self::default();
        for attribute in input.call(Attribute::parse_outer)? {
            errors.keep(attributes.add(attribute.meta, place, config));
        }
        Ok(attributes)
    }

    fn add(&mut self, meta: Meta, place: Place, config: &mut Config) -> syn::Result<()> {
        let name = meta.path().get_ident().map(Ident::to_string).unwrap_or_default();
        if let Some(rule) = ATTRIBUTES.iter().find(|rule| rule.name == name) {
            self.mark(rule, &meta, place)?;
            // A type has to travel as an alias, which `expand/part.rs` makes.
            if rule.marker != Marker::Before {
                quote!(#[#meta]).to_tokens(&mut self.portable);
            }
            return Ok(());
        }
        match name.as_str() {
            "cfg" => self.disabled |= !config.holds(meta.require_list()?.tokens.clone()),
            "cfg_attr" => {
                let mut tokens = meta.require_list()?.tokens.clone().into_iter();
                let is_comma =
                    |token: &TokenTree| matches!(token, TokenTree::Punct(p) if p.as_char() == ',');
                if config.holds(tokens.by_ref().take_while(|token| !is_comma(token)).collect()) {
                    for meta in
                        Punctuated::<Meta, Token![,]>::parse_terminated.parse2(tokens.collect())?
                    {
                        self.add(meta, place, config)?;
                    }
                }
            }
            "doc" => {
                quote!(#[#meta]).to_tokens(&mut self.docs);
                if let Meta::NameValue(MetaNameValue { value: Expr::Lit(_), .. }) = meta {
                    quote!(#[#meta]).to_tokens(&mut self.portable);
                }
            }
            "derive" if place.is_struct() => {
                let fix = "write it like `#[derive(Clone, Debug)]`";
                self.derives.extend(list::<Path>(&meta, fix)?)
            }
            name if place.is_struct() || LINTS.contains(&name) => {
                quote!(#[#meta]).to_tokens(&mut self.others)
            }
            _ => return Err(unknown(&meta, place)),
        }
        Ok(())
    }

    fn mark(&mut self, rule: &Rule, meta: &Meta, place: Place) -> syn::Result<()> {
        if !rule.places.contains(&place) {
            let problem = format!("`#[{}]` does not belong here", rule.name);
            return Err(error(meta.path().span(), problem, rule.home()));
        }
        match rule.marker {
            Marker::Requires => self.requires.extend(list::<Ident>(meta, rule.usage())?),
            Marker::Alias => self.aliases.extend(list::<LitStr>(meta, rule.usage())?),
            Marker::Track => set_flag(&mut self.track, meta, rule)?,
            Marker::Transient => set_flag(&mut self.transient, meta, rule)?,
            Marker::Disables => set_flag(&mut self.disables, meta, rule)?,
            Marker::Compactable => set_flag(&mut self.compactable, meta, rule)?,
            Marker::Incremental => set_flag(&mut self.incremental, meta, rule)?,
            Marker::Index => set_flags(&mut self.index, ("unique", &mut self.unique), meta, rule)?,
            Marker::Before => self.befores.push(arguments(meta, Before::parse, rule.usage())?),
            Marker::Version => {
                // A malformed one allows every use, so that those are no further errors.
                let span = meta.path().span();
                if self.version.replace(Version { number: u32::MAX, span }).is_some() {
                    return Err(error(span, "`#[version]` is given twice", "remove one"));
                }
                self.version = Some(arguments(meta, Version::parse, rule.usage())?);
            }
            Marker::Children => {
                self.children.push(arguments(meta, ChildList::parse, rule.usage())?)
            }
            Marker::Relation => {
                set_flags(&mut self.relation, ("cascade", &mut self.cascade), meta, rule)?
            }
            Marker::Local => {
                set_flags(&mut self.local, ("reclaim", &mut self.reclaim), meta, rule)?;
                if let Some(span) = self.reclaim.take_if(|_| place != Place::Component) {
                    let fix = "write `#[local]`: a resource lasts as long as its world";
                    return Err(error(span, "only a component can be reclaimed", fix));
                }
            }
        }
        Ok(())
    }
}

fn unknown(meta: &Meta, place: Place) -> syn::Error {
    let markers = place.rules().map(|rule| format!("`{}`", rule.name));
    let taken = ["doc comments", "`cfg`"].map(String::from).into_iter().chain(markers);
    let otherwise =
        format!("{} takes {}; derives go on the type itself", place.noun(), join(taken, "and"));
    let name = meta.path().to_token_stream().to_string();
    let fix = suggest(&name, ATTRIBUTES.iter().map(|rule| rule.name), &otherwise);
    error(meta.path().span(), format!("unknown attribute `{name}`"), fix)
}

/// Sets the flag even if it is malformed, so that its uses are no further errors.
fn set_flag(flag: &mut Option<Span>, meta: &Meta, rule: &Rule) -> syn::Result<()> {
    let span = *flag.insert(meta.path().span());
    let problem = format!("`#[{}]` takes no arguments", rule.name);
    meta.require_path_only().map(drop).map_err(|_| error(span, problem, rule.usage()))
}

/// Like [`set_flag`], for an attribute that may take one word, which sets a second flag.
fn set_flags(
    flag: &mut Option<Span>,
    (word, word_flag): (&str, &mut Option<Span>),
    meta: &Meta,
    rule: &Rule,
) -> syn::Result<()> {
    let span = meta.path().span();
    if flag.replace(span).is_some() && word_flag.is_some() == matches!(meta, Meta::Path(_)) {
        let problem = format!("`#[{}]` is given both with and without `{word}`", rule.name);
        return Err(error(span, problem, "remove one"));
    }
    if let Meta::Path(_) = meta {
        return Ok(());
    }
    *word_flag = Some(span);
    let written = arguments(meta, Ident::parse, rule.usage())?;
    *word_flag = Some(written.span());
    if written != word {
        let problem = format!("`#[{}]` has no option `{written}`", rule.name);
        return Err(error(written.span(), problem, rule.usage()));
    }
    Ok(())
}

fn list<T: Parse>(meta: &Meta, fix: impl Display) -> syn::Result<Punctuated<T, Token![,]>> {
    arguments(meta, Punctuated::parse_terminated, fix)
}

fn arguments<P: Parser>(meta: &Meta, parser: P, fix: impl Display) -> syn::Result<P::Output> {
    let parsed = meta.require_list().and_then(|list| list.parse_args_with(parser));
    parsed.map_err(|cause| error(cause.span(), "this attribute is malformed", fix))
}
