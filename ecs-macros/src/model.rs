//! A declaration as written, and as resolved.

use crate::attributes::{Attributes, Version};
use crate::errors::suggest;
use crate::vocabulary::{Section, Subject};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use std::rc::Rc;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Ident, Path, Visibility};

/// The name that saves and messages use.
pub fn name_of(ident: &Ident) -> String {
    ident.unraw().to_string()
}

/// A span that errors show at the user's token, and that lints know to be the macro's work.
pub fn generated_at(token: Span) -> Span {
    Span::call_site().located_at(token)
}

/// The part in which an entry is written.
pub struct Origin {
    pub id: String,
    /// Those on the part itself.
    pub attributes: Attributes,
    pub ident: Ident,
    /// The entry of the `parts` section that brought it in, perhaps by way of another part.
    pub path: TokenStream,
}

impl Origin {
    /// The name of an archetype's struct in the module of a part.
    pub fn alias_of(archetype: &Ident) -> Ident {
        format_ident!("Archetype{archetype}", span = Span::call_site())
    }
}

/// A component, resource or event: `name: Type`, and for a resource perhaps `= value`.
pub struct Entry {
    pub attributes: Attributes,
    pub ident: Ident,
    pub ty: TokenStream,
    pub value: Option<TokenStream>,
    /// Unique within the declaration.
    pub number: usize,
    pub origin: Option<Rc<Origin>>,
}

impl Entry {
    /// The name by which generated code refers to the type. Expanding the user's tokens only once
    /// means that the column and every `unsafe impl` agree on it, even if it is a macro call.
    pub fn alias(&self) -> Ident {
        format_ident!("__EcsType{}", self.number, span = generated_at(self.ty.span()))
    }

    pub fn name(&self) -> String {
        name_of(&self.ident)
    }

    pub fn is_saved(&self) -> bool {
        self.attributes.transient.is_none() && self.attributes.local.is_none()
    }
}

/// A name that saves may hold and the world no longer has.
pub struct Retired {
    pub attributes: Attributes,
    pub ident: Ident,
    pub ty: Option<TokenStream>,
    /// The function that is handed each saved value. Only with `ty`.
    pub handler: Option<TokenStream>,
    pub origin: Option<Rc<Origin>>,
}

/// A field that the saved values of an entry may hold, and their type no longer has.
pub struct RetiredField {
    pub entry: Ident,
    /// As serde spells it.
    pub field: String,
    pub origin: Option<Rc<Origin>>,
}

/// A function for each entity of a save from before a version.
pub struct Migration {
    pub version: Version,
    pub function: TokenStream,
    pub origin: Option<Rc<Origin>>,
}

/// One line of an archetype. Without a value it means the component's default.
#[derive(Clone)]
pub struct Field {
    pub docs: TokenStream,
    pub lints: TokenStream,
    pub ident: Ident,
    pub value: Option<TokenStream>,
}

pub struct Archetype {
    pub attributes: Attributes,
    pub is_abstract: bool,
    pub ident: Ident,
    pub parent: Option<Ident>,
    pub fields: Vec<Field>,
    pub origin: Option<Rc<Origin>>,
}

/// A world or a part. The entries of its parts come before its own.
pub struct Declaration {
    pub subject: Subject,
    pub attributes: Attributes,
    pub visibility: Visibility,
    pub ident: Ident,
    pub components: Vec<Entry>,
    pub resources: Vec<Entry>,
    pub events: Vec<Entry>,
    pub archetypes: Vec<Archetype>,
    pub retired: Vec<Retired>,
    pub retired_fields: Vec<RetiredField>,
    pub migrations: Vec<Migration>,
    /// The `parts` section.
    pub parts: Vec<Path>,
    /// Those parts, and the parts that they list.
    pub origins: Vec<Rc<Origin>>,
    /// Whether one of them has reported errors.
    pub has_faulty_part: bool,
    /// Entries that were reported and left out. Mentioning one is no further error.
    pub broken: Vec<String>,
    /// Components and archetypes that `#[cfg]` turns off.
    pub disabled: Vec<String>,
}

impl Declaration {
    pub fn new(
        subject: Subject,
        attributes: Attributes,
        visibility: Visibility,
        ident: Ident,
    ) -> Self {
        Self {
            subject,
            attributes,
            visibility,
            ident,
            components: Vec::new(),
            resources: Vec::new(),
            events: Vec::new(),
            archetypes: Vec::new(),
            retired: Vec::new(),
            retired_fields: Vec::new(),
            migrations: Vec::new(),
            parts: Vec::new(),
            origins: Vec::new(),
            has_faulty_part: false,
            broken: Vec::new(),
            disabled: Vec::new(),
        }
    }

    /// The fix for a reference to `name`, which is not among the `known` entries of a section.
    pub fn fix_unknown(&self, name: &str, known: Vec<String>, section: Section) -> String {
        if self.disabled.iter().any(|disabled| disabled == name) {
            return format!("`#[cfg]` turns `{name}` off, so turn this off with it");
        }
        let or_list = match self.subject {
            Subject::World => "",
            Subject::Part => ", or list the part that declares it in this part's `parts` section",
        };
        suggest(name, known, &format!("declare it in the `{}` section{or_list}", section.name()))
    }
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
    /// Inherited ones first, and otherwise as listed.
    pub children: Vec<Child>,
    /// How many entities one stamp spawns.
    pub tree_size: usize,
    pub origin: Option<Rc<Origin>>,
}

impl Stamp {
    /// The path of its struct, which stands where the archetype is written.
    pub fn ty(&self) -> TokenStream {
        let Some(origin) = &self.origin else { return self.ident.to_token_stream() };
        let (part, alias) = (&origin.path, Origin::alias_of(&self.ident));
        quote!(#part::#alias)
    }

    pub fn has(&self, component: usize) -> bool {
        self.fields.iter().any(|&(index, _)| index == component)
    }
}

/// An archetype that is stamped under another.
#[derive(Clone)]
pub struct Child {
    /// The index of the component that links it to its parent.
    pub relation: usize,
    /// Its index among the stamps.
    pub stamp: usize,
    /// Its name in `#[children]`.
    pub ident: Ident,
}

/// An archetype, abstract or not, before it inherits. Parts pass these on, and a template file's
/// edits follow them.
pub struct Lineage {
    /// See [`Attributes::portable`].
    pub portable: TokenStream,
    pub ident: Ident,
    pub parent: Option<Ident>,
    /// Each with the index of its component.
    pub fields: Vec<(usize, Field)>,
    pub origin: Option<Rc<Origin>>,
}

/// A declaration whose names are all resolved.
pub struct World {
    pub declaration: Declaration,
    pub derives: Derives,
    /// For each component, the indices of those that it requires.
    pub requires: Vec<Vec<usize>>,
    pub stamps: Vec<Stamp>,
    pub lineages: Vec<Lineage>,
}
