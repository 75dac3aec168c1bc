//! Each archetype's struct, constructor and shape as a bundle.

use super::{Context, docs_or, strings};
use crate::model::{Stamp, generated_at, name_of};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Ident;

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
                let lints = &component.attributes.others;
                quote!(#docs #lints pub #name: #ty)
            });
            let has_debug = self.model.derives.debug.is_some();
            let extra = attributes.derives.iter().filter(|path| {
                path.segments.last().is_none_or(|last| {
                    last.ident != "Clone" && !(has_debug && last.ident == "Debug")
                })
            });
            let others = &attributes.others;
            quote! {
                #docs
                #[derive(#(#extra),*)]
                #others
                #visibility struct #ident {
                    #(#fields,)*
                }
            }
        };
        self.model.stamps.iter().map(archetype).collect()
    }

    pub(super) fn archetype_items(&self) -> TokenStream {
        let stamps = self.model.stamps.iter().enumerate();
        let impls = stamps.map(|(index, stamp)| self.archetype_impls(index, stamp));
        quote! {
            trait __EcsAnArchetypeCannotImplementDrop {}
            impl<__EcsT: ::core::ops::Drop> __EcsAnArchetypeCannotImplementDrop for __EcsT {}
            #(#impls)*
        }
    }

    fn archetype_impls(&self, index: usize, stamp: &Stamp) -> TokenStream {
        let Self { world, core, private, model } = self;
        let Stamp { ident, constructor, fields, .. } = stamp;
        let (components, visibility) =
            (&model.declaration.components, &model.declaration.visibility);
        let indices = fields.iter().map(|(index, _)| index);
        let names: Vec<_> = fields.iter().map(|(index, _)| &components[*index].ident).collect();
        let types: Vec<_> = fields.iter().map(|(index, _)| components[*index].alias()).collect();
        let values = fields.iter().map(|(index, field)| {
            self.value_or_default(field.value.as_ref(), &components[*index], &field.ident)
        });
        let lints = fields.iter().map(|(_, field)| &field.lints);
        let has_archetype = self.impl_at(ident.span(), quote!(#core::HasArchetype<#ident>));
        let traits = self.archetype_traits(ident, &names, &types);
        let (each_child, each_target) = (self.each_child(stamp), self.each_target(stamp));
        let constructor_doc =
            format!("Spawns a copy of the `{ident}` template, as `stamp::<{ident}>()` does.");
        quote! {
            impl #ident {
                /// The values as they are written in the declaration. The world's template may have
                /// been edited since.
                #visibility fn declared() -> Self {
                    Self { #(#lints #names: #values,)* }
                }
            }

            #traits

            impl #world {
                #[doc = #constructor_doc]
                #[inline]
                #[track_caller]
                #visibility fn #constructor(&mut self) -> #core::Entity {
                    <Self as #core::Ecs>::stamp::<#ident>(self)
                }
            }

            #has_archetype {
                const ARCHETYPE: ::core::primitive::usize = #index;
                #[inline]
                fn __declared() -> #ident {
                    #ident::declared()
                }
                #each_child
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
                    (#(__ecs_sink.put::<#types>(__ecs_bundle.#names),)* (),)
                }
                #[inline(always)]
                fn take<__EcsS: #private::Source<#world>>(__ecs_source: &mut __EcsS) -> #ident {
                    #ident { #(#names: __ecs_source.take::<#types>(),)* }
                }
                #[inline(always)]
                fn each<__EcsV: #private::EachComponent<#world>>(__ecs_visitor: &mut __EcsV) {
                    #(__ecs_visitor.component::<#types>();)*
                }
                #each_target
            }
        }
    }

    /// `Clone`, `Debug` if the world has it, and the refusal of `Drop`.
    fn archetype_traits(&self, ident: &Ident, names: &[&Ident], types: &[Ident]) -> TokenStream {
        let (title, labels) = (name_of(ident), names.iter().copied().map(name_of));
        let debug = self.model.derives.debug.map(|_| {
            quote! {
                impl ::core::fmt::Debug for #ident {
                    #[inline]
                    fn fmt(&self, __ecs_f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                        __ecs_f.debug_struct(#title)
                            #(.field(#labels, __EcsIf::<#types>::__ecs_debug(&self.#names)))*
                            .finish()
                    }
                }
            }
        });
        // A spawn takes the struct apart, and no code of the user's may run halfway through that.
        let no_drop = quote_spanned! {generated_at(ident.span())=>
            impl __EcsAnArchetypeCannotImplementDrop for #ident {}
        };
        quote! {
            #[automatically_derived]
            impl ::core::clone::Clone for #ident {
                #[inline]
                fn clone(&self) -> Self {
                    Self { #(#names: __EcsIf::<#types>::__ecs_clone(&self.#names),)* }
                }
            }
            #debug
            #no_drop
        }
    }

    pub(super) fn archetype_layout(&self) -> TokenStream {
        let Self { core, private, model, .. } = self;
        let idents = model.stamps.iter().map(|stamp| &stamp.ident);
        let infos = model.stamps.iter().map(|Stamp { ident, attributes, tree_size, .. }| {
            let (name, aliases) = (name_of(ident), strings(&attributes.aliases));
            quote!(#private::archetype(#name, #aliases).__tree_size(#tree_size))
        });
        quote! {
            const ARCHETYPES: &'static [#core::ArchetypeInfo] = &[#(#infos),*];

            fn __each_archetype<__EcsV: #private::EachArchetype<Self>>(__ecs_visitor: &mut __EcsV) {
                #(__ecs_visitor.archetype::<#idents>();)*
            }
        }
    }
}
