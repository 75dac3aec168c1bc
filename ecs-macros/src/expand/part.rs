//! Emitting a part: its archetypes' structs, and a macro and a module that share its name.
//!
//! The macro hands the part's entries to a declaration that lists it. Tokens that travel that way
//! would be resolved where they land, so no type or value of the user's does. Each becomes an alias
//! or a function beside the part, and the entries name those through the module. `#[cfg]` is settled
//! by then, with the features of the part's own crate.

use super::Context;
use crate::attributes::{Attributes, Before};
use crate::model::{Entry, Lineage, Migration, Origin, Retired, RetiredField, World};
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;
use syn::{Ident, Visibility};

/// `is_faulty` says that errors were reported here, so that a world need not echo them.
pub fn expand_part(model: &World, core: &TokenStream, is_faulty: bool) -> TokenStream {
    let declaration = &model.declaration;
    let cx = Context::new(model, core);
    let (name, visibility, id) = (cx.world, &declaration.visibility, identity(cx.world));
    let mut exports =
        Exports { cx: &cx, beside: TokenStream::new(), inside: TokenStream::new(), count: 0 };

    let mut sources = TokenStream::new();
    for origin in declaration.origins.iter().map(Some).chain([None]) {
        let own = (&id, &declaration.attributes, name);
        let (id, attributes, name) = origin.map_or(own, |it| (&it.id, &it.attributes, &it.ident));
        let Attributes { version, aliases, .. } = attributes;
        let version = version.iter();
        let sections = exports.sections(origin);
        sources.extend(
            quote!(#id #(#[version(#version)])* #(#[alias(#aliases)])* #name { #sections }),
        );
    }

    let Exports { beside, inside, .. } = exports;
    let docs = super::docs_or(&declaration.attributes.docs, "A part declared with `define_part!`.");
    let (disabled, callback) = (&declaration.disabled, format_ident!("__ecs_part_{id}"));
    let export = matches!(visibility, Visibility::Public(_)).then(|| quote!(#[macro_export]));
    let (structs, serde_fallback) = (cx.archetype_structs(), cx.serde_fallback());
    let items = [cx.aliases(), cx.bound_items(), cx.struct_items()];
    quote! {
        #serde_fallback
        #structs
        const _: () = { #(#items)* };

        #beside
        #docs
        #visibility mod #name { #inside }

        #[doc(hidden)]
        #export
        macro_rules! #callback {
            ([$($here:tt)*] [$($next:tt)*] $($rest:tt)*) => {
                $($next)*! {
                    [$($next)*] $($rest)* [$($here)*] #is_faulty [#(#disabled)*] { #sources }
                }
            };
        }
        #[doc(hidden)]
        #visibility use #callback as #name;
    }
}

/// Tells this part from every other. Exported macros all land in their crate's root, and a world
/// takes a part only once, however many others list it.
fn identity(name: &Ident) -> String {
    let mut hasher = DefaultHasher::new();
    // A span's debug text starts with the number of its expansion, which tells apart even two parts
    // that an outer macro makes from the same tokens. Its byte range is left out: that moves with
    // every edit, and a new name would cost the user's incremental build.
    let expansion = format!("{:?}", Span::call_site());
    (name.to_string(), expansion.split(" bytes(").next()).hash(&mut hasher);
    for key in ["CARGO_CRATE_NAME", "CARGO_PKG_NAME", "CARGO_PKG_VERSION"] {
        std::env::var(key).ok().hash(&mut hasher);
    }
    format!("{:016x}", hasher.finish())
}

/// The aliases and functions of a part.
struct Exports<'a> {
    cx: &'a Context<'a>,
    /// Items that stand where the part is written, and hold the user's tokens.
    beside: TokenStream,
    /// The module's items, which forward to those.
    inside: TokenStream,
    count: usize,
}

impl Exports<'_> {
    /// The entries that came from `origin`, or with `None` the part's own.
    fn sections(&mut self, origin: Option<&Rc<Origin>>) -> TokenStream {
        let World { declaration, lineages, .. } = self.cx.model;
        let is_wanted = |other: &Option<Rc<Origin>>| {
            other.as_ref().map(|other| &other.id) == origin.map(|origin| &origin.id)
        };
        let mut entries = |entries: &[Entry], has_value: bool| -> TokenStream {
            let wanted = entries.iter().filter(|entry| is_wanted(&entry.origin));
            wanted.map(|entry| self.entry(entry, has_value)).collect()
        };
        let components = entries(&declaration.components, false);
        let resources = entries(&declaration.resources, true);
        let events = entries(&declaration.events, false);
        let archetypes = lineages.iter().filter(|archetype| is_wanted(&archetype.origin));
        let archetypes: TokenStream =
            archetypes.map(|archetype| self.archetype(archetype)).collect();
        let retired = declaration.retired.iter().filter(|retired| is_wanted(&retired.origin));
        let retired: TokenStream = retired.map(|retired| self.retired(retired)).collect();
        let fields = declaration.retired_fields.iter().filter(|field| is_wanted(&field.origin));
        let fields = fields.map(|RetiredField { entry, field, .. }| quote!(#entry.#field,));
        let migrations = declaration.migrations.iter().filter(|it| is_wanted(&it.origin));
        let migrations = migrations.map(|Migration { version, function, .. }| {
            let function = self.prefab_function(None, function);
            quote!(#version => #function,)
        });
        quote! {
            components { #components }
            resources { #resources }
            events { #events }
            archetypes { #archetypes }
            retired { #retired #(#fields)* }
            migrations { #(#migrations)* }
        }
    }

    fn entry(&mut self, entry: &Entry, has_value: bool) -> TokenStream {
        let Entry { attributes, ident, ty, value, .. } = entry;
        let (portable, lints) = (&attributes.portable, &attributes.others);
        let name = self.fresh_name("Type");
        let path = self.alias(&name, ty, lints);
        let value = has_value.then(|| {
            let private = &self.cx.private;
            let default = quote!(<#ty as #private::DefaultValue>::default_value());
            let call = self.function(ty, value.as_ref().unwrap_or(&default), lints);
            quote!(= #call)
        });
        let befores = self.befores(attributes);
        quote!(#portable #befores #ident: #path #value,)
    }

    fn archetype(&mut self, archetype: &Lineage) -> TokenStream {
        let Lineage { portable, ident, parent, fields, .. } = archetype;
        let World { declaration, stamps, .. } = self.cx.model;
        let stamp = stamps.iter().find(|stamp| stamp.ident == *ident);
        if let Some(stamp) = stamp {
            self.alias(&Origin::alias_of(ident), &stamp.ty(), &TokenStream::new());
        }
        let fields = fields.iter().map(|(index, field)| {
            let (component, name) = (&declaration.components[*index], &field.ident);
            let (type_lints, value_lints) = (&component.attributes.others, &field.lints);
            let lints = quote!(#type_lints #value_lints);
            let call =
                field.value.as_ref().map(|value| self.function(&component.ty, value, &lints));
            let call = call.into_iter();
            quote!(#name #(: #call)*,)
        });
        let (keyword, parent) = (stamp.is_none().then(|| quote!(abstract)), parent.iter());
        quote!(#portable #keyword #ident #(: #parent)* { #(#fields)* })
    }

    fn befores(&mut self, attributes: &Attributes) -> TokenStream {
        let before = |Before { version, ty }: &Before| {
            let name = self.fresh_name("Type");
            let path = self.alias(&name, ty, &attributes.others);
            quote!(#[before(#version, #path)])
        };
        attributes.befores.iter().map(before).collect()
    }

    fn retired(&mut self, Retired { attributes, ident, ty, handler, .. }: &Retired) -> TokenStream {
        let Some(ty) = ty else { return quote!(#ident,) };
        let (name, befores) = (self.fresh_name("Type"), self.befores(attributes));
        let path = self.alias(&name, ty, &TokenStream::new());
        let handler = handler.iter().map(|handler| self.prefab_function(Some(ty), handler));
        quote!(#befores #ident: #path #(=> #handler)*,)
    }

    /// Exports a migration, or the handler of a retired `value`, and returns its path for the macro.
    /// It serves any world that has the part's components.
    fn prefab_function(
        &mut self,
        value: Option<&TokenStream>,
        function: &TokenStream,
    ) -> TokenStream {
        let name = self.fresh_name("edit");
        let (core, outer, lints) = (self.cx.core, self.outer_name(&name), self.lints());
        let components = self.cx.model.declaration.components.iter().map(|it| &it.ty);
        let (ty, argument) = (value.as_slice(), value.map(|_| quote!(__ecs_value,)));
        self.beside.extend(quote! {
            #lints
            #[doc(hidden)]
            pub fn #outer<__EcsW: #core::Ecs #(+ #core::Has<#components>)*>(
                #(__ecs_value: #ty,)*
                __ecs_entity: &mut #core::Prefab<__EcsW>,
            ) {
                let __ecs_function: fn(#(#ty,)* &mut #core::Prefab<__EcsW>) = #function;
                __ecs_function(#argument __ecs_entity)
            }
        });
        self.inside.extend(quote!(#[doc(hidden)] pub use super::#outer as #name;));
        quote!($($here)*::#name)
    }

    /// Exports a type as `name`, and returns its path for the macro.
    fn alias(&mut self, name: &Ident, ty: &TokenStream, lints: &TokenStream) -> TokenStream {
        let (outer, part_lints) = (self.outer_name(name), self.lints());
        self.beside.extend(quote!(#part_lints #lints type #outer = #ty;));
        self.inside.extend(quote!(#[doc(hidden)] pub type #name = super::#outer;));
        quote!($($here)*::#name)
    }

    /// Exports a value as a function, and returns its call for the macro.
    fn function(
        &mut self,
        ty: &TokenStream,
        value: &TokenStream,
        lints: &TokenStream,
    ) -> TokenStream {
        let (returned, name) = (self.fresh_name("Type"), self.fresh_name("value"));
        self.alias(&returned, ty, lints);
        let (outer, part_lints) = (self.outer_name(&name), self.lints());
        let outer_type = self.outer_name(&returned);
        self.beside.extend(quote!(#part_lints #lints fn #outer() -> #outer_type { #value }));
        self.inside.extend(quote!(#[doc(hidden)] pub fn #name() -> #returned { super::#outer() }));
        quote!($($here)*::#name())
    }

    fn fresh_name(&mut self, prefix: &str) -> Ident {
        self.count += 1;
        format_ident!("{prefix}{}", self.count)
    }

    fn outer_name(&self, name: &Ident) -> Ident {
        format_ident!("__ecs_{}_{name}", self.cx.world, span = Span::call_site())
    }

    fn lints(&self) -> TokenStream {
        self.cx.model.declaration.attributes.others.clone()
    }
}
