//! Looking names up, and keeping each name to one meaning.

use crate::errors::Errors;
use crate::model::{Declaration, Entry, Origin, name_of};
use crate::vocabulary::Section;
use std::collections::HashMap;
use std::rc::Rc;
use syn::spanned::Spanned;
use syn::{Ident, LitStr};

/// Finds components by name.
pub struct Index<'a> {
    pub declaration: &'a Declaration,
    places: HashMap<String, usize>,
}

impl<'a> Index<'a> {
    pub fn new(declaration: &'a Declaration) -> Self {
        Self {
            declaration,
            places: declaration.components.iter().map(Entry::name).zip(0..).collect(),
        }
    }

    pub fn has(&self, ident: &Ident) -> bool {
        self.places.contains_key(&name_of(ident))
    }

    pub fn find(&self, ident: &Ident, errors: &mut Errors) -> Option<usize> {
        let name = name_of(ident);
        let found = self.places.get(&name).copied();
        if found.is_none() && !self.declaration.broken.contains(&name) {
            let fix = self.fix_unknown(&name);
            errors.add(ident.span(), format!("unknown component `{name}`"), fix);
        }
        found
    }

    pub fn fix_unknown(&self, name: &str) -> String {
        let Declaration { components, resources, .. } = self.declaration;
        if let Some(typed) = components.iter().find(|component| component.ty.to_string() == name) {
            format!("components go by name here, not by type: did you mean `{}`?", typed.ident)
        } else if resources.iter().any(|resource| resource.name() == name) {
            format!("`{name}` is a resource, which belongs to the world and not to an entity")
        } else {
            let known = components.iter().map(Entry::name).collect();
            self.declaration.fix_unknown(name, known, Section::Components)
        }
    }
}

/// The names and aliases of one section, each with the entry that owns it.
pub struct Names(HashMap<String, String>, &'static str);

impl Names {
    /// Starts with the entries' own names, so that a clash is reported on the alias.
    pub fn new<'a>(noun: &'static str, idents: impl Iterator<Item = &'a Ident>) -> Self {
        Self(idents.map(|ident| (name_of(ident), name_of(ident))).collect(), noun)
    }

    pub fn drop_clashing(&mut self, owner: &Ident, aliases: &mut Vec<LitStr>, errors: &mut Errors) {
        aliases.retain(|alias| match self.0.get(&alias.value()) {
            Some(other) => {
                let problem = format!("`{}` already names the {} `{other}`", alias.value(), self.1);
                errors.add(
                    alias.span(),
                    problem,
                    "remove this alias: a name in a save must mean one thing",
                );
                false
            }
            None => self.0.insert(alias.value(), name_of(owner)).is_none(),
        });
    }
}

/// An entry's name, and the part in which it is written.
#[derive(Clone)]
pub struct Site(pub Ident, pub Option<Rc<Origin>>);

impl Site {
    /// Reports that this entry has the name of `first`. If parts are involved, it says where both are.
    pub fn report_repeat(&self, first: &Self, noun: &str, errors: &mut Errors) {
        let Self(ident, origin) = self;
        let mut problem = format!("{noun} `{}` is declared twice", name_of(ident));
        if origin.is_some() || first.1.is_some() {
            problem += &format!(": {} and {}", first.describe(), self.describe());
        }
        // A part's own tokens may lie in a crate that the user cannot edit.
        let span = origin.as_ref().map_or(ident.span(), |origin| origin.path.span());
        errors.add(span, problem, "rename or remove one");
    }

    fn describe(&self) -> String {
        let Some(origin) = &self.1 else { return "here".into() };
        let span = self.0.span().unwrap();
        format!("in the part `{}` ({}:{})", origin.ident, span.file(), span.line())
    }
}
