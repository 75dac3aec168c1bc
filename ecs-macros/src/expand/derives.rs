//! `Clone`, `Debug`, `Serialize` and `Deserialize`, each only if the world asks for it.
//!
//! The impls are `#[inline]` or generic, so that a crate compiles only those that it calls.

use super::{Context, visits};
use crate::errors::error;
use crate::model::{Entry, Stamp, name_of};
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use std::collections::BTreeSet;
use syn::{Ident, Index, Path};

impl Context<'_> {
    pub(super) fn derive_items(&self) -> TokenStream {
        let (derives, private) = (&self.model.derives, &self.private);
        let clone = derives.clone.map(|_| self.clone_impls());
        let debug = derives.debug.map(|_| self.debug_impls());
        let serde = derives.serialize.or(derives.deserialize).map(|span| {
            let serialize = derives.serialize.map(|_| self.serialize_impls());
            let deserialize = derives.deserialize.map(|_| self.deserialize_impls());
            let reflect = derives.serialize.and(derives.deserialize).map(|_| self.serde_world_impl());
            let imports = self.use_serde_imports();
            let fix = "add `features = [\"serde\"]` to the dependency on `ecs-core`";
            let disabled =
                error(span, "saving a world needs the `serde` feature", fix).into_compile_error();
            quote!(#private::if_serde! { { #serialize #deserialize #reflect #imports } else { #disabled } })
        });
        quote!(#clone #debug #serde)
    }

    /// A world needs no import for its serde derives. This makes one count as used if it is there.
    fn use_serde_imports(&self) -> TokenStream {
        let private = &self.private;
        let names = bare_serde_names(&self.model.declaration.attributes.derives);
        quote! {
            mod __ecs_imports {
                use #private::serde::{#(#names),*};
                const _: () = {
                    use super::*;
                    #(use #names as _;)*
                };
            }
        }
    }

    /// Lets an archetype derive serde's traits with no import. It is a glob, so that an import of
    /// the user's own wins, even one of another crate's `Serialize`.
    pub(super) fn serde_fallback(&self) -> Option<TokenStream> {
        let private = &self.private;
        let derives = self.own_stamps().flat_map(|stamp| &stamp.attributes.derives);
        let (names, module) = (
            bare_serde_names(derives),
            format_ident!("__ecs_{}", self.world, span = Span::call_site()),
        );
        (!names.is_empty()).then(|| {
            quote! {
                #private::if_serde! {{
                    mod #module {
                        pub(super) use #private::serde::{#(#names),*};
                    }
                    use #module::*;
                } else {}}
            }
        })
    }

    fn clone_impls(&self) -> TokenStream {
        let Self { world, core, private, model } = self;
        let slots = self.slots();
        let fields = slots.iter().enumerate().map(|(index, slot)| {
            let (field, ty) = (Index::from(index), &slot.ty);
            match slot.is_local() {
                true => quote!(#private::Local::unmade()),
                false => quote!(__EcsIf::<#ty>::__ecs_duplicate(&__ecs_resources.#field)),
            }
        });
        let shared = slots.iter().filter(|slot| !slot.is_local()).map(|slot| &slot.ty);
        let components = visits("cloned", state(&model.declaration.components));
        quote! {
            impl #core::Cloneable for #world {
                #[inline]
                fn __clone_resources(__ecs_resources: &__EcsResources) -> __EcsResources {
                    __EcsResources(#(#fields),*)
                }
                fn __each_clone<__EcsV: #private::Visitor<Self>>(__ecs_visitor: &mut __EcsV) {
                    #components
                    #(__ecs_visitor.cloned_resource::<#shared>();)*
                }
            }

            impl ::core::clone::Clone for #world {
                #[inline]
                fn clone(&self) -> Self {
                    #private::clone(self)
                }
                #[inline]
                fn clone_from(&mut self, __ecs_source: &Self) {
                    #private::clone_from(self, __ecs_source)
                }
            }
        }
    }

    fn debug_impls(&self) -> TokenStream {
        let Self { world, core, private, model } = self;
        let declaration = &model.declaration;
        // With the whole call at the user's type, so is the error if that is not `Debug`.
        let show = |entry: &Entry, function: TokenStream, arguments: TokenStream| {
            let ty = entry.alias();
            let call = quote_spanned!(ty.span()=> __ecs_show::<#ty, Self>(#arguments));
            quote!({ use #private::#function as __ecs_show; #call })
        };
        let components = state(&declaration.components)
            .map(|it| show(it, quote!(show_component), quote!(self, __ecs_entity, __ecs_values)));
        let resources = state(&declaration.resources)
            .map(|it| show(it, quote!(show_resource), quote!(self, __ecs_values)));
        let events = (declaration.events.iter())
            .map(|it| show(it, quote!(show_events), quote!(self, __ecs_values)));
        let (name, archetypes) = (name_of(world), model.stamps.iter().map(Stamp::ty));
        quote! {
            impl #core::Debuggable for #world {
                #[inline]
                fn __show_components<'__ecs>(&'__ecs self, __ecs_entity: #core::Entity, __ecs_values: &mut #private::Values<'__ecs>) {
                    #(#components)*
                }
                #[inline]
                fn __show_resources<'__ecs>(&'__ecs self, __ecs_values: &mut #private::Values<'__ecs>) {
                    #(#resources)*
                    #(#private::show_resource::<#core::Template<#archetypes>, Self>(self, __ecs_values);)*
                    #(#events)*
                }
            }

            impl ::core::fmt::Debug for #world {
                #[inline]
                fn fmt(&self, __ecs_f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    #private::debug(self, #name, __ecs_f)
                }
            }
        }
    }
}

/// The entries that are not `#[local]`.
fn state(entries: &[Entry]) -> impl Iterator<Item = &Entry> {
    entries.iter().filter(|entry| entry.attributes.local.is_none())
}

/// Which of `Serialize` and `Deserialize` are among these derives without a path.
fn bare_serde_names<'a>(derives: impl IntoIterator<Item = &'a Path>) -> Vec<Ident> {
    let names: BTreeSet<_> = derives
        .into_iter()
        .filter_map(|path| path.get_ident().map(name_of))
        .filter(|name| name == "Serialize" || name == "Deserialize")
        .collect();
    names.iter().map(|name| format_ident!("{name}")).collect()
}
