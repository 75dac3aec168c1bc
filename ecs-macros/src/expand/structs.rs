//! Each archetype's struct, which stands beside the world or the part that declares it.

use super::{Context, docs_or};
use crate::model::{Stamp, generated_at, name_of};
use crate::vocabulary::Subject;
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
            let has_debug = self.has_debug();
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
        self.own_stamps().map(archetype).collect()
    }

    /// A part cannot know whether a world will need `Debug`, so it always offers it.
    fn has_debug(&self) -> bool {
        self.model.derives.debug.is_some() || self.model.declaration.subject == Subject::Part
    }

    pub(super) fn struct_items(&self) -> TokenStream {
        let impls = self.own_stamps().map(|stamp| self.struct_impls(stamp));
        quote! {
            trait __EcsAnArchetypeCannotImplementDrop {}
            impl<__EcsT: ::core::ops::Drop> __EcsAnArchetypeCannotImplementDrop for __EcsT {}
            #(#impls)*
        }
    }

    fn struct_impls(&self, stamp: &Stamp) -> TokenStream {
        let Stamp { ident, fields, .. } = stamp;
        let declaration = &self.model.declaration;
        let (visibility, (names, types)) =
            (&declaration.visibility, self.field_names_and_types(stamp));
        let values = fields.iter().map(|(index, field)| {
            let component = &declaration.components[*index];
            self.value_or_default(field.value.as_ref(), component, &field.ident)
        });
        let lints = fields.iter().map(|(_, field)| &field.lints);
        let traits = self.archetype_traits(ident, &names, &types);
        quote! {
            impl #ident {
                /// The values as they are written in the declaration. The world's template may have
                /// been edited since.
                #visibility fn declared() -> Self {
                    Self { #(#lints #names: #values,)* }
                }
            }
            #traits
        }
    }

    pub(super) fn field_names_and_types(&self, stamp: &Stamp) -> (Vec<&Ident>, Vec<Ident>) {
        let components =
            stamp.fields.iter().map(|(index, _)| &self.model.declaration.components[*index]);
        components.map(|component| (&component.ident, component.alias())).unzip()
    }

    /// `Clone`, `Debug` if the world has it, and the refusal of `Drop`.
    fn archetype_traits(&self, ident: &Ident, names: &[&Ident], types: &[Ident]) -> TokenStream {
        let (title, labels) = (name_of(ident), names.iter().copied().map(name_of));
        // With `for`, a bound that is false turns the impl off, and is no error.
        let bounds = (self.model.declaration.subject == Subject::Part)
            .then(|| quote!(where #(for<'__ecs> #types: ::core::fmt::Debug,)*));
        let debug = self.has_debug().then(|| {
            quote! {
                impl ::core::fmt::Debug for #ident #bounds {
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
}
