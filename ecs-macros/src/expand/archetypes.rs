//! What a world knows of each archetype: its constructor, and its shape as a bundle.

use super::{Context, strings};
use crate::model::{Stamp, name_of};
use proc_macro2::TokenStream;
use quote::quote;

impl Context<'_> {
    pub(super) fn archetype_items(&self) -> TokenStream {
        let stamps = self.model.stamps.iter().enumerate();
        stamps.map(|(index, stamp)| self.archetype_impls(index, stamp)).collect()
    }

    fn archetype_impls(&self, index: usize, stamp: &Stamp) -> TokenStream {
        let Self { world, core, private, model } = self;
        let Stamp { ident, constructor, fields, .. } = stamp;
        let (visibility, bundle) = (&model.declaration.visibility, stamp.ty());
        let indices = fields.iter().map(|(index, _)| index);
        let (names, types) = self.field_names_and_types(stamp);
        let has_archetype = self.impl_at(ident.span(), quote!(#core::HasArchetype<#bundle>));
        let (each_child, each_target) = (self.each_child(stamp), self.each_target(stamp));
        let each_key = self.each_key(stamp);
        let constructor_doc =
            format!("Spawns a copy of the `{ident}` template, as `stamp::<{ident}>()` does.");
        quote! {
            impl #world {
                #[doc = #constructor_doc]
                #[inline]
                #[track_caller]
                #visibility fn #constructor(&mut self) -> #core::Entity {
                    <Self as #core::Ecs>::stamp::<#bundle>(self)
                }
            }

            #has_archetype {
                const ARCHETYPE: ::core::primitive::usize = #index;
                #[inline]
                fn __declared() -> #bundle {
                    #bundle::declared()
                }
                #each_child
            }

            impl #private::Holds<#bundle> for #world {
                type Shape = #private::Fields;
            }

            unsafe impl #private::Shape<#world, #bundle> for #private::Fields {
                const SET: #private::ComponentSet = #private::ComponentSet::of(&[#(#indices),*]);

                #[inline(always)]
                fn put<__EcsS: #private::Sink<#world>>(
                    __ecs_bundle: #bundle,
                    __ecs_sink: &mut __EcsS,
                ) -> impl ::core::marker::Sized + use<__EcsS> {
                    (#(__ecs_sink.put::<#types>(__ecs_bundle.#names),)* (),)
                }
                #[inline(always)]
                fn take<__EcsS: #private::Source<#world>>(__ecs_source: &mut __EcsS) -> #bundle {
                    #bundle { #(#names: __ecs_source.take::<#types>(),)* }
                }
                #[inline(always)]
                fn each<__EcsV: #private::Visitor<#world>>(__ecs_visitor: &mut __EcsV) {
                    #(__ecs_visitor.component::<#types>();)*
                }
                #each_target
                #each_key
            }
        }
    }

    /// The method of `Shape` for an archetype that holds indexed components.
    fn each_key(&self, stamp: &Stamp) -> Option<TokenStream> {
        let Self { world, private, model, .. } = self;
        let held = stamp.fields.iter().map(|(index, _)| &model.declaration.components[*index]);
        let indexed = held.filter(|component| component.attributes.index.is_some());
        let (types, names): (Vec<_>, Vec<_>) =
            indexed.map(|component| (component.alias(), &component.ident)).unzip();
        let bundle = stamp.ty();
        (!names.is_empty()).then(|| {
            quote! {
                #[inline]
                fn each_key<__EcsV: ::core::ops::FnMut(::core::primitive::usize, &dyn #private::Key)>(
                    __ecs_bundle: &#bundle,
                    __ecs_visit: &mut __EcsV,
                ) {
                    #(<#private::One as #private::Shape<#world, #types>>::each_key(&__ecs_bundle.#names, __ecs_visit);)*
                }
            }
        })
    }

    pub(super) fn archetype_layout(&self) -> TokenStream {
        let Self { core, private, model, .. } = self;
        let bundles = model.stamps.iter().map(Stamp::ty);
        let infos = model.stamps.iter().map(|Stamp { ident, attributes, tree_size, .. }| {
            let (name, aliases) = (name_of(ident), strings(&attributes.aliases));
            quote!(#private::archetype(#name, #aliases).__tree_size(#tree_size))
        });
        quote! {
            const ARCHETYPES: &'static [#core::ArchetypeInfo] = &[#(#infos),*];

            fn __each_archetype<__EcsV: #private::Visitor<Self>>(__ecs_visitor: &mut __EcsV) {
                #(__ecs_visitor.archetype::<#bundles>();)*
            }
        }
    }
}
