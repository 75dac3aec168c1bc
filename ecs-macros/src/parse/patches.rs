//! Reading the sections that open older saves: `retired` and `migrations`.

use super::Reader;
use crate::errors::error;
use crate::model::{Declaration, Migration, Retired, RetiredField, name_of};
use crate::tokens::verbatim;
use crate::vocabulary::Place;
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Ident, LitStr, Token, Type};

enum Gone {
    Name(Box<Retired>),
    Field(RetiredField),
}

impl Reader<'_> {
    pub(super) fn retired_section(
        &mut self,
        input: ParseStream<'_>,
        into: &mut Declaration,
    ) -> syn::Result<()> {
        for gone in self.list(input, Self::gone)? {
            match gone {
                Gone::Name(name) => into.retired.push(*name),
                Gone::Field(field) => into.retired_fields.push(field),
            }
        }
        Ok(())
    }

    /// `name`, `name: Type`, `name: Type => function` or `entry.field`.
    fn gone(&mut self, input: ParseStream<'_>) -> syn::Result<Option<Gone>> {
        let (attributes, ident) =
            (self.attributes(input, Place::Retired)?, input.parse::<Ident>()?);
        let (is_enabled, origin) = (!attributes.disabled, self.origin.clone());
        let field = input.parse::<Option<Token![.]>>()?.map(|_| field(input)).transpose()?;
        let colon = field.is_none().then(|| input.parse::<Option<Token![:]>>()).transpose()?;
        let ty = colon.flatten().map(|_| verbatim::<Type>(input)).transpose()?;
        if let (Some(arrow), None) = (input.fork().parse::<Option<Token![=>]>>()?, &ty) {
            let fix = "write it like `needs: Needs => split_needs`";
            return Err(error(
                arrow.spans[0],
                "a function needs the retired component's type",
                fix,
            ));
        }
        let arrow = input.parse::<Option<Token![=>]>>()?;
        let handler = arrow.map(|_| self.expression(input)).transpose()?;
        if let (Some(before), None) = (attributes.befores.first(), &ty) {
            let fix = "write it like `needs: Needs => split_needs`, or remove `#[before]`";
            self.errors.add(before.version.span, "there is no type to convert to", fix);
        }
        let gone = match field {
            Some(field) => Gone::Field(RetiredField { entry: ident, field, origin }),
            None => Gone::Name(Box::new(Retired { attributes, ident, ty, handler, origin })),
        };
        Ok(is_enabled.then_some(gone))
    }

    /// `version => function`.
    pub(super) fn migration(&mut self, input: ParseStream<'_>) -> syn::Result<Option<Migration>> {
        let is_enabled = !self.attributes(input, Place::Migration)?.disabled;
        let version = input.parse().and_then(|it| input.parse::<Token![=>]>().map(|_| it));
        let version = version.map_err(|cause| {
            let fix = "write it like `3 => give_faction`, with the version that first needs it";
            error(cause.span(), "this migration is malformed", fix)
        })?;
        let (function, origin) = (self.expression(input)?, self.origin.clone());
        Ok(is_enabled.then_some(Migration { version, function, origin }))
    }
}

/// A name, or a string for one that `#[serde(rename)]` spelt otherwise.
fn field(input: ParseStream<'_>) -> syn::Result<String> {
    let fix = "write it like `stack.colour`, however deep in `stack` the field was";
    let name = match input.peek(LitStr) {
        true => input.parse().map(|name: LitStr| name.value()),
        false => input.call(Ident::parse_any).map(|ident| name_of(&ident)),
    };
    let name = name.map_err(|cause| error(cause.span(), "expected a field's name", fix))?;
    if input.peek(Token![.]) || input.peek(Token![:]) {
        return Err(error(input.span(), "a retired field has no path and no type", fix));
    }
    Ok(name)
}
