//! Reading a declaration entry by entry, so that one bad entry is one error.

use crate::attributes::{Attributes, Place};
use crate::config::Config;
use crate::errors::{Errors, error, suggest};
use crate::model::{Archetype, Declaration, Entry, Field, Retired, name_of};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Ident, Token, Type, braced, token};

const SECTIONS: [&str; 5] = ["components", "resources", "events", "archetypes", "retired"];

/// `None` if there is no world to emit.
pub fn parse(input: TokenStream, errors: &mut Errors) -> Option<(Config, Declaration)> {
    let whole = |input: ParseStream<'_>| {
        let mut reader = Reader { config: input.parse()?, errors, broken: Vec::new() };
        let declaration = reader.declaration(input)?;
        Ok((reader.config, declaration))
    };
    let parsed = whole.parse2(input);
    errors.keep(parsed)
}

struct Reader<'a> {
    config: Config,
    errors: &'a mut Errors,
    broken: Vec<String>,
}

impl Reader<'_> {
    fn attributes(&mut self, input: ParseStream<'_>, place: Place) -> syn::Result<Attributes> {
        Attributes::parse(input, place, &mut self.config, self.errors)
    }

    fn declaration(&mut self, input: ParseStream<'_>) -> syn::Result<Declaration> {
        let shape = "write `struct World { components { position: Position } }`";
        let (attributes, visibility) = (self.attributes(input, Place::World)?, input.parse()?);
        if input.parse::<Option<Token![struct]>>()?.is_none() {
            return Err(error(input.span(), "expected `struct`", shape));
        }
        let ident: Ident = input.parse()?;
        if input.peek(Token![<]) {
            return Err(error(
                input.span(),
                "a world cannot be generic",
                "use concrete component types",
            ));
        }
        let body;
        braced!(body in input);
        let (components, resources, events, archetypes, retired, broken) = Default::default();
        let mut world = Declaration {
            attributes,
            visibility,
            ident,
            components,
            resources,
            events,
            archetypes,
            retired,
            broken,
        };
        let mut seen = Vec::new();
        while !body.is_empty() {
            let section = self.section(&body, &mut world, &mut seen);
            if self.errors.keep(section).is_none() {
                skip_past(&body, is_braces)?;
                seen.push(SECTIONS[0].to_owned());
            }
            body.parse::<Option<Token![,]>>()?;
        }
        if !seen.iter().any(|section| section == SECTIONS[0]) {
            self.errors.add(world.ident.span(), "this world has no `components` section", shape);
        }
        if !input.is_empty() {
            let fix = "declare each world in its own `define_world!`, and other items outside it";
            self.errors.add(input.span(), "unexpected tokens after the world", fix);
            input.parse::<TokenStream>()?;
        }
        world.broken = std::mem::take(&mut self.broken);
        Ok(world)
    }

    fn section(
        &mut self,
        input: ParseStream<'_>,
        world: &mut Declaration,
        seen: &mut Vec<String>,
    ) -> syn::Result<()> {
        let disabled = self.attributes(input, Place::Section)?.disabled;
        let ident = input.call(Ident::parse_any)?;
        let written = ident.to_string();
        if !input.peek(token::Brace) {
            return Err(error(
                ident.span(),
                "expected a section",
                "entries go inside one, such as `components { .. }`",
            ));
        }
        // A misspelt section is read as the one that was meant, so that its entries still count.
        let hint = suggest(
            &written,
            SECTIONS,
            "the sections are components, resources, events, archetypes and retired",
        );
        let meant = SECTIONS.into_iter().find(|section| hint.contains(&format!("`{section}`")));
        let unknown = error(ident.span(), format!("unknown section `{written}`"), hint);
        let Some(name) = meant else { return Err(unknown) };
        if name != written {
            self.errors.keep::<()>(Err(unknown));
        }
        let body;
        braced!(body in input);
        if disabled {
            return body.parse::<TokenStream>().map(drop);
        }
        seen.push(name.to_owned());
        match name {
            "components" => {
                world.components.extend(self.list(&body, |r, i| r.entry(i, Place::Component))?)
            }
            "resources" => {
                world.resources.extend(self.list(&body, |r, i| r.entry(i, Place::Resource))?)
            }
            "events" => world.events.extend(self.list(&body, |r, i| r.entry(i, Place::Event))?),
            "retired" => world.retired.extend(self.list(&body, Self::retired)?),
            _ => world.archetypes.extend(self.archetypes(&body)?),
        }
        Ok(())
    }

    /// Reads entries between commas. `entry` gives `None` for one that `#[cfg]` turns off.
    fn list<T>(
        &mut self,
        input: ParseStream<'_>,
        entry: impl Fn(&mut Self, ParseStream<'_>) -> syn::Result<Option<T>>,
    ) -> syn::Result<Vec<T>> {
        let mut entries = Vec::new();
        while !input.is_empty() {
            let start = input.fork();
            let parsed = entry(self, input);
            match self.errors.keep(parsed) {
                Some(entry) => entries.extend(entry),
                None => {
                    self.note_broken(&start);
                    skip_past(
                        input,
                        |token| matches!(token, TokenTree::Punct(p) if p.as_char() == ','),
                    )?;
                    continue;
                }
            }
            if !input.is_empty() && input.parse::<Option<Token![,]>>()?.is_none() {
                self.errors.add(
                    input.span(),
                    "expected `,` before this",
                    "separate entries with commas",
                );
                if !input.peek(Ident) && !input.peek(Token![#]) {
                    skip_past(
                        input,
                        |token| matches!(token, TokenTree::Punct(p) if ",;".contains(p.as_char())),
                    )?;
                }
            }
        }
        Ok(entries)
    }

    fn note_broken(&mut self, entry: ParseStream<'_>) {
        let _ =
            (entry.call(syn::Attribute::parse_outer), entry.parse::<Option<Token![abstract]>>());
        self.broken.extend(entry.parse().ok().as_ref().map(name_of));
    }

    fn entry(&mut self, input: ParseStream<'_>, place: Place) -> syn::Result<Option<Entry>> {
        let attributes = self.attributes(input, place)?;
        if input.peek(Token![pub]) {
            self.errors.add(input.span(), "an entry has no visibility", "remove it");
            input.parse::<syn::Visibility>()?;
        }
        let ident: Ident = input.parse()?;
        if input.peek(Token![::]) || input.parse::<Option<Token![:]>>()?.is_none() {
            return Err(error(
                ident.span(),
                "this entry needs a name and a type",
                "write it like `position: Position`",
            ));
        }
        let ty = input.parse::<Type>()?.into_token_stream();
        let mut value = None;
        if let Some(equals) = input.parse::<Option<Token![=]>>()? {
            value = Some(expression(input)?);
            if place != Place::Resource {
                let fix = "a component's starting values belong in an archetype";
                self.errors.add(equals.spans[0], "only a resource has a starting value", fix);
            }
        }
        Ok((!attributes.disabled).then_some(Entry { attributes, ident, ty, value }))
    }

    fn retired(&mut self, input: ParseStream<'_>) -> syn::Result<Option<Retired>> {
        let (attributes, ident) = (self.attributes(input, Place::Retired)?, input.parse()?);
        let ty = input.parse::<Option<Token![:]>>()?.map(|_| input.parse::<Type>()).transpose()?;
        Ok((!attributes.disabled).then(|| Retired { ident, ty: ty.map(Type::into_token_stream) }))
    }

    fn archetypes(&mut self, input: ParseStream<'_>) -> syn::Result<Vec<Archetype>> {
        let mut archetypes = Vec::new();
        while !input.is_empty() {
            let start = input.fork();
            let parsed = self.archetype(input);
            match self.errors.keep(parsed) {
                Some(archetype) => archetypes.extend(archetype),
                None => {
                    self.note_broken(&start);
                    skip_past(input, is_braces)?;
                }
            }
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(archetypes)
    }

    fn archetype(&mut self, input: ParseStream<'_>) -> syn::Result<Option<Archetype>> {
        let attributes = self.attributes(input, Place::Archetype)?;
        let is_abstract = input.parse::<Option<Token![abstract]>>()?.is_some();
        let ident = input.parse()?;
        let parent = input.parse::<Option<Token![:]>>()?.map(|_| input.parse()).transpose()?;
        if !input.peek(token::Brace) {
            let fix =
                "write it like `Good: Dropper { sprite: Sprite(13) }`, with at most one parent";
            return Err(error(input.span(), "expected this archetype's components in braces", fix));
        }
        let body;
        braced!(body in input);
        let fields = self.list(&body, Self::field)?;
        Ok((!attributes.disabled).then_some(Archetype {
            attributes,
            is_abstract,
            ident,
            parent,
            fields,
        }))
    }

    fn field(&mut self, input: ParseStream<'_>) -> syn::Result<Option<Field>> {
        let (attributes, ident) = (self.attributes(input, Place::Field)?, input.parse()?);
        let has_value = match input.parse::<Option<Token![=]>>()? {
            Some(equals) => {
                self.errors.add(
                    equals.spans[0],
                    "expected `:`",
                    "write it like `sprite: Sprite(13)`",
                );
                true
            }
            None => input.parse::<Option<Token![:]>>()?.is_some(),
        };
        let value = has_value.then(|| expression(input)).transpose()?;
        Ok((!attributes.disabled).then_some(Field { docs: attributes.docs, ident, value }))
    }
}

fn expression(input: ParseStream<'_>) -> syn::Result<TokenStream> {
    input.parse::<Expr>().map(Expr::into_token_stream)
}

fn is_braces(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

fn skip_past(input: ParseStream<'_>, is_last: impl Fn(&TokenTree) -> bool) -> syn::Result<()> {
    while !input.is_empty() && !is_last(&input.parse()?) {}
    Ok(())
}
