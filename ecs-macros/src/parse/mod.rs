//! Reading a declaration entry by entry, so that one bad entry is one error.

mod parts;
mod patches;

use crate::attributes::Attributes;
use crate::config::Config;
use crate::errors::{Errors, did_you_mean, error, join, nearest};
use crate::model::{Archetype, Declaration, Entry, Field, Origin, name_of};
use crate::tokens::{replace_self, skip_body, skip_entry, starts_entry, verbatim};
use crate::vocabulary::{Place, SECTIONS, Section, Subject};
use proc_macro2::TokenStream;
use quote::quote;
use std::rc::Rc;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Ident, Token, Type, braced, token};

/// `None` if there is nothing to emit. `parts` holds the entries of the listed parts.
pub fn parse(
    subject: Subject,
    input: TokenStream,
    parts: TokenStream,
    errors: &mut Errors,
) -> Option<(Config, Declaration)> {
    let whole = |input: ParseStream<'_>| {
        let (broken, disabled, entries, origin) = Default::default();
        let mut reader =
            Reader { config: input.parse()?, errors, broken, disabled, entries, origin };
        let mut declaration = reader.header(subject, input)?;
        (|parts: ParseStream<'_>| reader.splice(parts, &mut declaration)).parse2(parts)?;
        reader.body(input, &mut declaration)?;
        Ok((reader.config, declaration))
    };
    let parsed = whole.parse2(input);
    errors.keep(parsed)
}

struct Reader<'a> {
    config: Config,
    errors: &'a mut Errors,
    broken: Vec<String>,
    disabled: Vec<String>,
    /// How many components, resources and events have been read.
    entries: usize,
    /// The part whose entries are being read.
    origin: Option<Rc<Origin>>,
}

impl Reader<'_> {
    fn attributes(&mut self, input: ParseStream<'_>, place: Place) -> syn::Result<Attributes> {
        Attributes::parse(input, place, &mut self.config, self.errors)
    }

    /// What comes before the braces.
    fn header(&mut self, subject: Subject, input: ParseStream<'_>) -> syn::Result<Declaration> {
        let (noun, shape) = (subject.noun(), subject.shape());
        let place = if subject == Subject::World { Place::World } else { Place::Part };
        let (attributes, visibility) = (self.attributes(input, place)?, input.parse()?);
        match (subject, input.parse::<Option<Token![struct]>>()?) {
            (Subject::World, None) => return Err(error(input.span(), "expected `struct`", shape)),
            (Subject::Part, Some(word)) => self.errors.add(word.span, "a part is no struct", shape),
            (Subject::World, Some(_)) | (Subject::Part, None) => {}
        }
        let ident: Ident = input.parse()?;
        if input.peek(Token![<]) {
            let fix = "use concrete component types";
            return Err(error(input.span(), format!("a {noun} cannot be generic"), fix));
        }
        if !input.peek(token::Brace) {
            let problem = format!("expected this {noun}'s sections in braces");
            return Err(error(ident.span(), problem, shape));
        }
        Ok(Declaration::new(subject, attributes, visibility, ident))
    }

    fn body(&mut self, input: ParseStream<'_>, world: &mut Declaration) -> syn::Result<()> {
        let (is_world, noun) = (world.subject == Subject::World, world.subject.noun());
        let body;
        braced!(body in input);
        let mut seen = Vec::new();
        while !body.is_empty() {
            let section = self.section(&body, world, &mut seen);
            if self.errors.keep(section).is_none() {
                skip_body(&body)?;
                // What was skipped may have been the components.
                seen.push(Section::Components);
            }
            body.parse::<Option<Token![,]>>()?;
        }
        if is_world && !seen.contains(&Section::Components) && !seen.contains(&Section::Parts) {
            let problem = "this world has no `components` section";
            self.errors.add(world.ident.span(), problem, world.subject.shape());
        }
        if !input.is_empty() {
            let fix = format!(
                "declare each {noun} in its own `define_{noun}!`, and other items outside it"
            );
            self.errors.add(input.span(), format!("unexpected tokens after the {noun}"), fix);
            input.parse::<TokenStream>()?;
        }
        world.broken = std::mem::take(&mut self.broken);
        world.disabled = std::mem::take(&mut self.disabled);
        let entries = [&mut world.components, &mut world.resources, &mut world.events];
        for entry in entries.into_iter().flatten().filter(|_| is_world) {
            entry.ty = replace_self(std::mem::take(&mut entry.ty), &world.ident);
        }
        Ok(())
    }

    fn section(
        &mut self,
        input: ParseStream<'_>,
        world: &mut Declaration,
        seen: &mut Vec<Section>,
    ) -> syn::Result<()> {
        let disabled = self.attributes(input, Place::Section)?.disabled;
        let ident = input.call(Ident::parse_any)?;
        if input.peek(Token![:]) && input.peek2(token::Brace) {
            self.errors.add(input.span(), "a section takes no `:`", "remove it");
            input.parse::<Token![:]>()?;
        }
        if !input.peek(token::Brace) {
            return Err(error(
                ident.span(),
                "expected a section",
                "entries go inside one, such as `components { .. }`",
            ));
        }
        let section = self.section_named(&ident)?;
        let body;
        braced!(body in input);
        if disabled {
            return body.parse::<TokenStream>().map(drop);
        }
        seen.push(section);
        let mut entries = |place| self.list(&body, |reader, input| reader.entry(input, place));
        match section {
            Section::Components => world.components.extend(entries(Place::Component)?),
            Section::Resources => world.resources.extend(entries(Place::Resource)?),
            Section::Events => world.events.extend(entries(Place::Event)?),
            Section::Archetypes => world.archetypes.extend(self.archetypes(&body)?),
            Section::Retired => self.retired_section(&body, world)?,
            Section::Migrations => world.migrations.extend(self.list(&body, Self::migration)?),
            Section::Parts => world.parts.extend(self.list(&body, Self::part)?),
        }
        Ok(())
    }

    /// A misspelt section is read as the one that was meant, so that its entries still count.
    fn section_named(&mut self, ident: &Ident) -> syn::Result<Section> {
        let written = ident.to_string();
        let problem = format!("unknown section `{written}`");
        let Some((name, section)) = nearest(&written, SECTIONS, |(name, _)| name) else {
            let fix = format!("the sections are {}", join(SECTIONS.map(|(name, _)| name), "and"));
            return Err(error(ident.span(), problem, fix));
        };
        if name != written {
            self.errors.add(ident.span(), problem, did_you_mean(name));
        }
        Ok(section)
    }

    /// Reads entries between commas. `entry` gives `None` for one that `#[cfg]` turns off.
    fn list<T>(
        &mut self,
        input: ParseStream<'_>,
        entry: impl Fn(&mut Self, ParseStream<'_>) -> syn::Result<Option<T>>,
    ) -> syn::Result<Vec<T>> {
        let (mut entries, mut saw_semicolon) = (Vec::new(), false);
        while !input.is_empty() {
            let start = input.fork();
            let parsed = entry(self, input);
            match self.errors.keep(parsed) {
                Some(entry) => entries.extend(entry),
                None => {
                    self.note_broken(&start);
                    skip_entry(input)?;
                }
            }
            if input.peek(Token![;]) {
                // One habit is one mistake, however many entries it ends.
                if !std::mem::replace(&mut saw_semicolon, true) {
                    self.errors.add(input.span(), "expected `,`", "separate entries with commas");
                }
                input.parse::<Token![;]>()?;
            } else if !input.is_empty() && input.parse::<Option<Token![,]>>()?.is_none() {
                let fix = "separate entries with commas";
                self.errors.add(input.span(), "expected `,` before this", fix);
                if !starts_entry(input) {
                    skip_entry(input)?;
                    input.parse::<Option<Token![,]>>()?;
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
        let ident = name(input)?;
        if input.peek(Token![::]) || input.parse::<Option<Token![:]>>()?.is_none() {
            return Err(error(
                ident.span(),
                "this entry needs a name and a type",
                "write it like `position: Position`",
            ));
        }
        let ty = verbatim::<Type>(input)?;
        let mut value = None;
        if let Some(equals) = input.parse::<Option<Token![=]>>()? {
            value = Some(self.expression(input)?);
            if place != Place::Resource {
                let fix = "a component's starting values belong in an archetype";
                self.errors.add(equals.spans[0], "only a resource has a starting value", fix);
            }
        }
        self.disabled.extend(attributes.disabled.then(|| name_of(&ident)));
        self.entries += 1;
        let (number, origin) = (self.entries, self.origin.clone());
        Ok((!attributes.disabled).then_some(Entry { attributes, ident, ty, value, number, origin }))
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
                    skip_body(input)?;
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
        self.disabled.extend(attributes.disabled.then(|| name_of(&ident)));
        Ok((!attributes.disabled).then_some(Archetype {
            attributes,
            is_abstract,
            ident,
            parent,
            fields,
            origin: self.origin.clone(),
        }))
    }

    fn field(&mut self, input: ParseStream<'_>) -> syn::Result<Option<Field>> {
        let attributes = self.attributes(input, Place::Field)?;
        if input.peek(Token![..]) {
            let fix =
                "to copy another archetype's entries, make it the parent: `Good: Dropper { }`";
            return Err(error(input.span(), "an archetype has no `..`", fix));
        }
        let ident: Ident = input.parse()?;
        if input.peek(token::Paren) || input.peek(token::Brace) || input.peek(Token![::]) {
            let fix = "write it like `sprite: Sprite(13)`";
            return Err(error(ident.span(), "this value needs its component's name", fix));
        }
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
        let value = has_value.then(|| self.expression(input)).transpose()?;
        let Attributes { disabled, docs, others: lints, .. } = attributes;
        Ok((!disabled).then_some(Field { docs, lints, ident, value }))
    }

    /// A malformed value is reported and replaced, so that its entry still exists.
    fn expression(&mut self, input: ParseStream<'_>) -> syn::Result<TokenStream> {
        match self.errors.keep(verbatim::<Expr>(input)) {
            Some(value) => Ok(value),
            None => skip_entry(input).map(|()| quote!(::core::option::Option::None.unwrap())),
        }
    }
}

fn name(input: ParseStream<'_>) -> syn::Result<Ident> {
    let word = input.fork().call(Ident::parse_any);
    input.parse().map_err(|cause| match word {
        Ok(word) => {
            let fix = format!("pick another name, or write `r#{word}`");
            error(word.span(), format!("`{word}` is a keyword"), fix)
        }
        Err(_) => error(cause.span(), "expected a name", "write it like `position: Position`"),
    })
}
