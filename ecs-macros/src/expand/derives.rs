//! `Clone`, `Debug`, `Serialize` and `Deserialize`, each only if the world asks for it.
//!
//! The impls are `#[inline]` or generic, so that a crate compiles only those that it calls.

use super::{Context, visits};
use crate::errors::error;
use crate::model::{Entry, Lineage, Stamp, name_of};
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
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
            let reflect = derives.serialize.and(derives.deserialize).map(|_| self.reflect_impl());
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
        let components = visits("component", state(&model.declaration.components));
        quote! {
            impl #core::Cloneable for #world {
                #[inline]
                fn __clone_resources(__ecs_resources: &__EcsResources) -> __EcsResources {
                    __EcsResources(#(#fields),*)
                }
                fn __each_clone<__EcsV: #private::EachClone<Self>>(__ecs_visitor: &mut __EcsV) {
                    #components
                    #(__ecs_visitor.resource::<#shared>();)*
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
        let components = visits("component", state(&declaration.components));
        let resources = visits("resource", state(&declaration.resources));
        let events = visits("events", &declaration.events);
        let (name, archetypes) = (name_of(world), model.stamps.iter().map(Stamp::ty));
        quote! {
            impl #core::Inspectable for #world {
                fn __each_debug<__EcsV: #private::EachDebug<Self>>(__ecs_visitor: &mut __EcsV) {
                    #components
                    #resources
                    #(__ecs_visitor.resource::<#core::Template<#archetypes>>();)*
                    #events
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

    /// Visits what is saved in order of name, so that reordering a declaration changes no byte.
    fn saved_visits(&self) -> TokenStream {
        let declaration = &self.model.declaration;
        let sections = [
            ("component", &declaration.components),
            ("resource", &declaration.resources),
            ("events", &declaration.events),
        ];
        let section = |(method, entries): (&str, &Vec<Entry>)| {
            let mut saved: Vec<_> = entries.iter().filter(|entry| entry.is_saved()).collect();
            saved.sort_by_cached_key(|entry| entry.name());
            visits(method, saved)
        };
        sections.into_iter().map(section).collect()
    }

    fn serialize_impls(&self) -> TokenStream {
        let Self { world, core, private, .. } = self;
        let visits = self.saved_visits();
        quote! {
            impl #core::Savable for #world {
                fn __each_save<__EcsV: #private::EachSave<Self>>(__ecs_visitor: &mut __EcsV) {
                    #visits
                }
            }

            impl #private::serde::Serialize for #world {
                fn serialize<__EcsS: #private::serde::Serializer>(
                    &self,
                    __ecs_serializer: __EcsS,
                ) -> ::core::result::Result<__EcsS::Ok, __EcsS::Error> {
                    #private::serialize(self, __ecs_serializer)
                }
            }
        }
    }

    fn deserialize_impls(&self) -> TokenStream {
        let Self { world, core, private, model } = self;
        let declaration = &model.declaration;
        let visits = self.saved_visits();
        let entries =
            declaration.components.iter().chain(&declaration.resources).chain(&declaration.events);
        let unsaved = entries.filter(|entry| !entry.is_saved()).flat_map(|entry| {
            entry.attributes.aliases.iter().map(syn::LitStr::value).chain([entry.name()])
        });
        let skipped =
            declaration.retired.iter().map(|retired| name_of(&retired.ident)).chain(unsaved);
        let typed = declaration.retired.iter().filter_map(|retired| {
            let (name, ty) = (name_of(&retired.ident), retired.ty.as_ref()?);
            Some(quote!(__ecs_visitor.retired::<#ty>(#name);))
        });
        let lineages = model.lineages.iter().map(|Lineage { ident, parent, fields, .. }| {
            let (name, declares) = (name_of(ident), fields.iter().map(|(index, _)| index));
            let parent =
                parent.as_ref().map(name_of).map_or(quote!(None), |parent| quote!(Some(#parent)));
            let parent = quote!(::core::option::Option::#parent);
            quote!(#private::Lineage { name: #name, parent: #parent, declares: &[#(#declares),*] })
        });
        quote! {
            impl #core::Loadable for #world {
                const SKIPPED: &'static [&'static ::core::primitive::str] = &[#(#skipped),*];
                const LINEAGE: &'static [#private::Lineage] = &[#(#lineages),*];

                fn __each_load<__EcsV: #private::EachLoad<Self>>(__ecs_visitor: &mut __EcsV) {
                    #visits
                    #(#typed)*
                }
            }

            impl<'__ecs_de> #private::serde::Deserialize<'__ecs_de> for #world {
                fn deserialize<__EcsD: #private::serde::Deserializer<'__ecs_de>>(
                    __ecs_deserializer: __EcsD,
                ) -> ::core::result::Result<Self, __EcsD::Error> {
                    #private::deserialize(__ecs_deserializer)
                }
            }
        }
    }

    fn reflect_impl(&self) -> TokenStream {
        let Self { world, core, private, model } = self;
        let saved = model
            .declaration
            .components
            .iter()
            .enumerate()
            .filter(|(_, component)| component.is_saved());
        let visits = saved.map(|(index, component)| {
            let ty = component.alias();
            let default = quote!(#private::DefaultOf::<#ty>::MAKE);
            quote!(__EcsIf::<#ty>::__ecs_reflect((&mut *__ecs_visitor, &__ecs_infos[#index], #default));)
        });
        let transient = self.transient_fn();
        quote! {
            impl<__EcsT> __EcsIf<__EcsT>
            where
                __EcsT: #private::serde::Serialize + #private::serde::de::DeserializeOwned + 'static,
                #world: #core::Has<__EcsT>,
            {
                #[inline(always)]
                fn __ecs_reflect<__EcsV: #core::ComponentVisitor<#world>>(
                    (__ecs_visitor, __ecs_info, __ecs_default): (
                        &mut __EcsV,
                        &'static #core::ComponentInfo,
                        ::core::option::Option<fn() -> __EcsT>,
                    ),
                ) {
                    __ecs_visitor.visit::<__EcsT>(__ecs_info, __ecs_default);
                }
            }

            impl #core::Reflect for #world {
                fn visit_components<__EcsV: #core::ComponentVisitor<Self>>(__ecs_visitor: &mut __EcsV) {
                    use #private::NoDefault as _;
                    let __ecs_infos = <Self as #core::Ecs>::components();
                    #(#visits)*
                }
                #transient
            }
        }
    }

    /// Shows each `#[transient]` component whose type happens to be `Debug`.
    fn transient_fn(&self) -> Option<TokenStream> {
        let Self { core, private, model, .. } = self;
        let components = model.declaration.components.iter().enumerate();
        let (indices, types): (Vec<_>, Vec<_>) = components
            .filter(|(_, component)| component.attributes.transient.is_some())
            .map(|(index, component)| (index, component.alias()))
            .unzip();
        (!indices.is_empty()).then(|| {
            quote! {
                #[inline]
                fn __transient(
                    __ecs_world: &Self,
                    __ecs_entity: #core::Entity,
                    __ecs_index: ::core::primitive::usize,
                ) -> ::core::option::Option<&dyn ::core::fmt::Debug> {
                    use #private::NoDebug as _;
                    match __ecs_index {
                        #(#indices => #private::DebugOf::<#types>::__ecs_show(
                            #core::Ecs::get::<#types>(__ecs_world, __ecs_entity)?,
                        ),)*
                        _ => ::core::option::Option::None,
                    }
                }
            }
        })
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
