//! Reading the attributes of a world or an entry.

use crate::config::Config;
use crate::errors::{Errors, error, suggest};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, Ident, LitStr, Meta, Path, Token};

/// What attributes stand on.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    World,
    Section,
    Component,
    Resource,
    Event,
    Archetype,
    Field,
    Retired,
}

/// This macro's own attributes, where each belongs, and how to say so.
const OWN: [(&str, &[Place], &str); 5] = {
    use Place::{Archetype, Component, Event, Resource};
    [
        ("requires", &[Component], "a component"),
        ("track", &[Component], "a component"),
        ("transient", &[Component, Resource, Event], "a component, a resource or an event"),
        ("local", &[Resource], "a resource"),
        (
            "alias",
            &[Component, Resource, Event, Archetype],
            "a component, resource, event or archetype",
        ),
    ]
};

const LINTS: [&str; 4] = ["allow", "warn", "deny", "forbid"];

#[derive(Default)]
pub struct Attributes {
    /// A `#[cfg]` is false.
    pub disabled: bool,
    pub docs: TokenStream,
    /// Passed on as they are.
    pub others: TokenStream,
    pub derives: Vec<Path>,
    pub requires: Vec<Ident>,
    pub aliases: Vec<LitStr>,
    pub track: Option<Span>,
    pub transient: Option<Span>,
    pub local: Option<Span>,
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
        let span = meta.path().span();
        if let Some((_, places, home)) = OWN.iter().find(|(own, ..)| *own == name)
            && !places.contains(&place)
        {
            return Err(error(
                span,
                format!("`#[{name}]` does not belong here"),
                format!("put it on {home}"),
            ));
        }
        let is_struct = matches!(place, Place::World | Place::Archetype);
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
            "doc" => quote!(#[#meta]).to_tokens(&mut self.docs),
            "requires" => {
                self.requires.extend(list::<Ident>(&meta, "`#[requires(position, sprite)]`")?)
            }
            "alias" => self.aliases.extend(list::<LitStr>(&meta, "`#[alias(\"old_name\")]`")?),
            "track" => set_flag(&mut self.track, &meta, &name)?,
            "transient" => set_flag(&mut self.transient, &meta, &name)?,
            "local" => set_flag(&mut self.local, &meta, &name)?,
            "derive" if is_struct => {
                self.derives.extend(list::<Path>(&meta, "`#[derive(Clone, Debug)]`")?)
            }
            _ if is_struct || LINTS.contains(&name.as_str()) => {
                quote!(#[#meta]).to_tokens(&mut self.others)
            }
            _ => {
                let known = OWN.map(|(own, ..)| own);
                let otherwise = "an entry takes doc comments, `cfg`, `requires`, `track`, `transient`, `local` and `alias`; derives go on the type itself";
                let name = meta.path().to_token_stream().to_string();
                return Err(error(
                    span,
                    format!("unknown attribute `{name}`"),
                    suggest(&name, known, otherwise),
                ));
            }
        }
        Ok(())
    }
}

/// Sets the flag even if it is malformed, so that its uses are no further errors.
fn set_flag(flag: &mut Option<Span>, meta: &Meta, name: &str) -> syn::Result<()> {
    let span = *flag.insert(meta.path().span());
    meta.require_path_only().map(drop).map_err(|_| {
        error(span, format!("`#[{name}]` takes no arguments"), format!("write it like `#[{name}]`"))
    })
}

fn list<T: syn::parse::Parse>(meta: &Meta, example: &str) -> syn::Result<Punctuated<T, Token![,]>> {
    let parsed =
        meta.require_list().and_then(|list| list.parse_args_with(Punctuated::parse_terminated));
    parsed.map_err(|cause| {
        error(cause.span(), "this attribute is malformed", format!("write it like {example}"))
    })
}
