//! Each archetype's struct, constructor and shape as a bundle.

use super::{Context, docs_or, strings};
use crate::model::{Stamp, name_of};
use proc_macro2::TokenStream;
use quote::quote;

impl Context<'_> {
    pub(super) fn archetype_structs(&self) -> TokenStream {
        let declaration = &self.model.declaration;
        let visibility = &declaration.visibility;
        let archetype = |Stamp { attributes, ident, fields, .. }: &Stamp| {
            let docs = docs_or(&attributes.docs, &format!("An archetype of `{}`.", self.world));
            let fields = fields.iter().map(|(index, field)| {
                let component = &declaration.components[*index];
                let docs =
                    if field.docs.is_empty() { &component.attributes.docs } else { &field.docs };
                let docs = docs_or(docs, &format!("The `{}` component.", component.name()));
                let (name, ty) = (&component.ident, &component.ty);
                quote!(#docs pub #name: #ty)
            });
            let has_debug = self.model.derives.debug.is_some();
            let debug = has_debug.then(|| quote!(::core::fmt::Debug,));
            let extra = attributes.derives.iter().filter(|path| {
                path.segments.last().is_none_or(|last| {
                    last.ident != "Clone" && !(has_debug && last.ident == "Debug")
                })
            });
            let others = &attributes.others;
            quote! {
                #docs
                #[derive(::core::clone::Clone, #debug #(#extra),*)]
                #[allow(private_interfaces)]
                #others
                #visibility struct #ident {
                    #(#fields,)*
                }
            }
        };
        self.model.stamps.iter().map(archetype).collect()
    }

    pub(super) fn archetype_items(&self) -> TokenStream {
        self.model
            .stamps
            .iter()
            .enumerate()
            .map(|(index, stamp)| self.archetype_impls(index, stamp))
            .collect()
    }

    fn archetype_impls(&self, index: usize, stamp: &Stamp) -> TokenStream {
        let Self { world, core, private, model } = self;
        let Stamp { ident, constructor, fields, .. } = stamp;
        let (components, visibility) =
            (&model.declaration.components, &model.declaration.visibility);
        let indices = fields.iter().map(|(index, _)| index);
        let names: Vec<_> = fields.iter().map(|(index, _)| &components[*index].ident).collect();
        let types: Vec<_> = fields.iter().map(|(index, _)| &components[*index].ty).collect();
        let values = fields
            .iter()
            .zip(&types)
            .map(|((_, field), ty)| self.value_or_default(field.value.as_ref(), ty, &field.ident));
        let constructor_doc =
            format!("Spawns a copy of the `{ident}` template, as `stamp::<{ident}>()` does.");
        quote! {
            impl #ident {
                /// The values as they are written in the declaration. The world's template may have
                /// been edited since.
                #visibility fn declared() -> Self {
                    Self { #(#names: #values,)* }
                }
            }

            impl #world {
                #[doc = #constructor_doc]
                #[inline]
                #[track_caller]
                #visibility fn #constructor(&mut self) -> #core::Entity {
                    <Self as #core::Ecs>::stamp::<#ident>(self)
                }
            }

            impl #core::HasArchetype<#ident> for #world {
                const ARCHETYPE: ::core::primitive::usize = #index;
                #[inline]
                fn __declared() -> #ident {
                    #ident::declared()
                }
            }

            impl #private::Holds<#ident> for #world {
                type Shape = #private::Fields;
            }

            unsafe impl #private::Shape<#world, #ident> for #private::Fields {
                const SET: #private::ComponentSet = #private::ComponentSet::of(&[#(#indices),*]);

                #[inline(always)]
                fn put<__EcsS: #private::Sink<#world>>(
                    __ecs_bundle: #ident,
                    __ecs_sink: &mut __EcsS,
                ) -> impl ::core::marker::Sized + use<__EcsS> {
                    (#(__ecs_sink.put::<#types>(__ecs_bundle.#names),)*)
                }
                #[inline(always)]
                fn take<__EcsS: #private::Source<#world>>(__ecs_source: &mut __EcsS) -> #ident {
                    #ident { #(#names: __ecs_source.take::<#types>(),)* }
                }
                #[inline(always)]
                fn each<__EcsV: #private::EachComponent<#world>>(__ecs_visitor: &mut __EcsV) {
                    #(__ecs_visitor.component::<#types>();)*
                }
            }
        }
    }

    pub(super) fn archetype_layout(&self) -> TokenStream {
        let Self { core, private, model, .. } = self;
        let idents = model.stamps.iter().map(|stamp| &stamp.ident);
        let names = idents.clone().map(name_of);
        let aliases = model.stamps.iter().map(|stamp| strings(&stamp.attributes.aliases));
        quote! {
            const ARCHETYPES: &'static [#core::ArchetypeInfo] = &[#(#private::archetype(#names, #aliases)),*];

            fn __each_archetype<__EcsV: #private::EachArchetype<Self>>(__ecs_visitor: &mut __EcsV) {
                #(__ecs_visitor.archetype::<#idents>();)*
            }
        }
    }
}
