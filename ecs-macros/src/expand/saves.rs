//! `Serialize` and `Deserialize` for a world, which hand the work to the save layer.

use super::{Context, visits};
use crate::model::{Entry, Lineage, name_of};
use proc_macro2::TokenStream;
use quote::quote;

impl Context<'_> {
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

    pub(super) fn serialize_impls(&self) -> TokenStream {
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

    pub(super) fn deserialize_impls(&self) -> TokenStream {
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
}
