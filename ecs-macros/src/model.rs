//! A declaration as written, and as resolved.

use crate::attributes::Attributes;
use proc_macro2::{Span, TokenStream};
use syn::ext::IdentExt;
use syn::{Ident, Visibility};

/// The name that saves and messages use.
pub fn name_of(ident: &Ident) -> String {
    ident.unraw().to_string()
}

/// A component, resource or event: `name: Type`, and for a resource perhaps `= value`.
pub struct Entry {
    pub attributes: Attributes,
    pub ident: Ident,
    pub ty: TokenStream,
    pub value: Option<TokenStream>,
}

impl Entry {
    pub fn name(&self) -> String {
        name_of(&self.ident)
    }

    pub fn is_saved(&self) -> bool {
        self.attributes.transient.is_none() && self.attributes.local.is_none()
    }
}

/// A name that saves may hold and the world no longer has.
pub struct Retired {
    pub ident: Ident,
    pub ty: Option<TokenStream>,
}

/// One line of an archetype. Without a value it means the component's default.
#[derive(Clone)]
pub struct Field {
    pub docs: TokenStream,
    pub ident: Ident,
    pub value: Option<TokenStream>,
}

pub struct Archetype {
    pub attributes: Attributes,
    pub is_abstract: bool,
    pub ident: Ident,
    pub parent: Option<Ident>,
    pub fields: Vec<Field>,
}

pub struct Declaration {
    pub attributes: Attributes,
    pub visibility: Visibility,
    pub ident: Ident,
    pub components: Vec<Entry>,
    pub resources: Vec<Entry>,
    pub events: Vec<Entry>,
    pub archetypes: Vec<Archetype>,
    pub retired: Vec<Retired>,
    /// Entries that were reported and left out. Mentioning one is no further error.
    pub broken: Vec<String>,
}

/// Which traits the world derives, each with the place of the request.
#[derive(Default)]
pub struct Derives {
    pub clone: Option<Span>,
    pub debug: Option<Span>,
    pub serialize: Option<Span>,
    pub deserialize: Option<Span>,
}

/// An archetype that is not abstract, with what it inherits.
pub struct Stamp {
    pub attributes: Attributes,
    pub ident: Ident,
    pub constructor: Ident,
    /// Each with the index of its component.
    pub fields: Vec<(usize, Field)>,
}

/// A declaration whose names are all resolved.
pub struct World {
    pub declaration: Declaration,
    pub derives: Derives,
    /// For each component, the indices of those that it requires.
    pub requires: Vec<Vec<usize>>,
    pub stamps: Vec<Stamp>,
}
