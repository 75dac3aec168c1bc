//! Emitting the world: its struct, and thin impls that hand all the work to `ecs-core`.
//!
//! The output has no `unsafe` block. Paths are absolute, and every name that it introduces starts
//! with `__Ecs` or `__ecs`, so no name of the user's can be captured.

mod archetypes;
mod bounds;
mod components;
mod data;
mod derives;
mod part;
mod relations;
mod resources;
mod saves;
mod structs;

pub use part::expand_part;

use crate::model::{Declaration, Entry, Stamp, World, generated_at};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Ident, LitStr};

/// What every part of the expansion needs.
struct Context<'a> {
    model: &'a World,
    /// The name of the world or the part.
    world: &'a Ident,
    /// The path of `ecs-core`.
    core: &'a TokenStream,
    /// The path of its hidden module.
    private: TokenStream,
}

pub fn expand_world(model: &World, core: &TokenStream) -> TokenStream {
    let declaration = &model.declaration;
    let cx = Context::new(model, core);
    let (world, private, visibility) = (cx.world, &cx.private, &declaration.visibility);
    let (docs, others) = (&declaration.attributes.docs, &declaration.attributes.others);
    let docs = docs_or(docs, "A world declared with `define_world!`.");

    let (structs, serde_fallback) = (cx.archetype_structs(), cx.serde_fallback());
    let items = [
        cx.aliases(),
        cx.bound_items(),
        cx.component_items(),
        cx.relation_items(),
        cx.resource_items(),
        cx.struct_items(),
        cx.archetype_items(),
        cx.derive_items(),
    ];
    let layout = [cx.component_layout(), cx.resource_layout(), cx.archetype_layout()];
    quote! {
        #docs
        #others
        #visibility struct #world {
            __ecs_storage: #private::Storage<#world>,
        }

        #serde_fallback
        #structs

        const _: () = {
            #(#items)*

            unsafe impl #private::Layout for #world {
                #(#layout)*

                #[inline(always)]
                fn __wrap(__ecs_storage: #private::Storage<Self>) -> Self {
                    Self { __ecs_storage }
                }
                #[inline(always)]
                fn __storage(__ecs_world: &Self) -> &#private::Storage<Self> {
                    &__ecs_world.__ecs_storage
                }
                #[inline(always)]
                fn __storage_mut(__ecs_world: &mut Self) -> &mut #private::Storage<Self> {
                    &mut __ecs_world.__ecs_storage
                }
            }

            impl ::core::default::Default for #world {
                #[inline]
                fn default() -> Self {
                    <Self as #core::Ecs>::new()
                }
            }
        };
    }
}

impl<'a> Context<'a> {
    fn new(model: &'a World, core: &'a TokenStream) -> Self {
        Self { model, world: &model.declaration.ident, core, private: quote!(#core::__private) }
    }

    /// The archetypes whose structs stand beside this declaration, and not beside one of its parts.
    fn own_stamps(&self) -> impl Iterator<Item = &'a Stamp> {
        self.model.stamps.iter().filter(|stamp| stamp.origin.is_none())
    }

    fn aliases(&self) -> TokenStream {
        let Declaration { components, resources, events, .. } = &self.model.declaration;
        let alias = |entry: &Entry| {
            let (lints, alias, ty) = (&entry.attributes.others, entry.alias(), &entry.ty);
            quote!(#lints type #alias = #ty;)
        };
        components.iter().chain(resources).chain(events).map(alias).collect()
    }

    /// The header of an impl for the world, which errors show at the user's token.
    fn impl_at(&self, token: Span, implemented: TokenStream) -> TokenStream {
        let (span, mut world) = (generated_at(token), self.world.clone());
        world.set_span(span);
        quote_spanned!(span=> impl #implemented for #world)
    }

    /// In an incremental world, the constant `name`, which says how copies treat the type.
    fn copying(&self, name: TokenStream, ty: &impl quote::ToTokens) -> Option<TokenStream> {
        let private = &self.private;
        let traits = quote!(#private::Traits::<#ty>);
        self.model.declaration.attributes.incremental.map(|_| {
            quote! {
                const #name: #private::Copying<#ty> = {
                    use #private::LacksTrait as _;
                    #private::Copying::choose(#traits::IS_COPY, #traits::HAS_NO_CELL, #traits::EQUAL, #traits::SAME_HASH)
                };
            }
        })
    }

    /// `value`, or the default of `entry`'s type with any error placed on `name`. A relation's
    /// default names no entity.
    fn value_or_default(
        &self,
        value: Option<&TokenStream>,
        entry: &Entry,
        name: &Ident,
    ) -> TokenStream {
        let Self { core, private, .. } = self;
        let (span, mut ty) = (generated_at(name.span()), entry.alias());
        ty.set_span(span);
        match (value, entry.attributes.relation) {
            (Some(value), _) => value.clone(),
            (None, Some(_)) => relations::relation_to(quote!(#core::Entity::DANGLING), entry, span),
            (None, None) => quote_spanned!(span=> <#ty as #private::DefaultValue>::default_value()),
        }
    }
}

/// One call of a visitor's method per entry. An unmet bound is reported on the entry's type.
fn visits<'a>(method: &str, entries: impl IntoIterator<Item = &'a Entry>) -> TokenStream {
    let visit = |entry: &Entry| {
        let ty = entry.alias();
        let method = Ident::new(method, ty.span());
        quote!(__ecs_visitor.#method::<#ty>();)
    };
    entries.into_iter().map(visit).collect()
}

fn docs_or(docs: &TokenStream, fallback: &str) -> TokenStream {
    if docs.is_empty() { quote!(#[doc = #fallback]) } else { docs.clone() }
}

fn strings(aliases: &[LitStr]) -> TokenStream {
    quote!(&[#(#aliases),*])
}
