//! Emitting the world: its struct, and thin impls that hand all the work to `ecs-core`.
//!
//! The output has no `unsafe` block. Paths are absolute, and every name that it introduces starts
//! with `__Ecs` or `__ecs`, so no name of the user's can be captured.

mod archetypes;
mod components;
mod derives;
mod resources;

use crate::model::{Entry, World};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Ident, LitStr};

/// What every part of the expansion needs.
struct Context<'a> {
    model: &'a World,
    world: &'a Ident,
    /// The path of `ecs-core`.
    core: &'a TokenStream,
    /// The path of its hidden module.
    private: TokenStream,
}

pub fn expand(model: &World, core: &TokenStream) -> TokenStream {
    let declaration = &model.declaration;
    if declaration.attributes.disabled {
        return TokenStream::new();
    }
    let cx = Context { model, world: &declaration.ident, core, private: quote!(#core::__private) };
    let (world, private, visibility) = (cx.world, &cx.private, &declaration.visibility);
    let (docs, others) = (&declaration.attributes.docs, &declaration.attributes.others);
    let docs = docs_or(docs, "A world declared with `define_world!`.");

    let structs = cx.archetype_structs();
    let items =
        [cx.component_items(), cx.resource_items(), cx.archetype_items(), cx.derive_items()];
    let layout = [cx.component_layout(), cx.resource_layout(), cx.archetype_layout()];
    quote! {
        #docs
        #others
        #visibility struct #world {
            __ecs_storage: #private::Storage<#world>,
        }

        #structs

        #[allow(dead_code, private_interfaces, clippy::all, clippy::pedantic, clippy::restriction)]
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

impl Context<'_> {
    /// `value`, or the default of `ty` with any error placed on `entry`.
    fn value_or_default(
        &self,
        value: Option<&TokenStream>,
        ty: &TokenStream,
        entry: &Ident,
    ) -> TokenStream {
        let core = self.core;
        value.cloned().unwrap_or_else(|| {
            let ty = ty.clone().into_iter().map(|mut token| {
                token.set_span(token.span().located_at(entry.span()));
                token
            });
            quote_spanned!(entry.span()=> <#(#ty)* as #core::__private::DefaultValue>::default_value())
        })
    }
}

/// One call of a visitor's method per entry. An unmet bound is reported on the entry's type.
fn visits<'a>(method: &str, entries: impl IntoIterator<Item = &'a Entry>) -> TokenStream {
    let visit = |Entry { ty, .. }: &Entry| {
        let (visitor, method) = (quote!(__ecs_visitor), Ident::new(method, ty.span()));
        quote!(#visitor.#method::<#ty>();)
    };
    entries.into_iter().map(visit).collect()
}

fn docs_or(docs: &TokenStream, fallback: &str) -> TokenStream {
    if docs.is_empty() { quote!(#[doc = #fallback]) } else { docs.clone() }
}

fn strings(aliases: &[LitStr]) -> TokenStream {
    quote!(&[#(#aliases),*])
}
