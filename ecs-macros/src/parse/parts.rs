//! Reading what parts hand to the declaration that lists them. `expand/part.rs` writes it.

use super::Reader;
use crate::model::{Declaration, Origin};
use crate::vocabulary::Place;
use proc_macro2::TokenStream;
use std::rc::Rc;
use syn::parse::ParseStream;
use syn::{Ident, LitBool, LitStr, Path, braced, bracketed};

impl Reader<'_> {
    /// An entry of the `parts` section.
    pub(super) fn part(&mut self, input: ParseStream<'_>) -> syn::Result<Option<Path>> {
        let attributes = self.attributes(input, Place::PartPath)?;
        let path = input.call(Path::parse_mod_style)?;
        Ok((!attributes.disabled).then_some(path))
    }

    /// Each part gives `[path] is_faulty [disabled names] { id attributes name { sections } .. }`.
    /// The braces hold its own entries and those of the parts that it lists, each under their own id.
    pub(super) fn splice(
        &mut self,
        input: ParseStream<'_>,
        into: &mut Declaration,
    ) -> syn::Result<()> {
        let mut ids = Vec::new();
        while !input.is_empty() {
            let (path, disabled, sources);
            bracketed!(path in input);
            let path: TokenStream = path.parse()?;
            into.has_faulty_part |= input.parse::<LitBool>()?.value;
            bracketed!(disabled in input);
            while !disabled.is_empty() {
                self.disabled.push(disabled.parse::<LitStr>()?.value());
            }
            braced!(sources in input);
            while !sources.is_empty() {
                let id = sources.parse::<LitStr>()?.value();
                let attributes = self.attributes(&sources, Place::Part)?;
                let name = sources.parse::<Ident>()?;
                let sections;
                braced!(sections in sources);
                // Two parts may both build on a third.
                if ids.contains(&id) {
                    sections.parse::<TokenStream>()?;
                    continue;
                }
                ids.push(id.clone());
                let origin = Rc::new(Origin { id, attributes, ident: name, path: path.clone() });
                into.origins.push(origin.clone());
                self.origin = Some(origin);
                while !sections.is_empty() {
                    self.section(&sections, into, &mut Vec::new())?;
                }
            }
        }
        self.origin = None;
        Ok(())
    }
}
