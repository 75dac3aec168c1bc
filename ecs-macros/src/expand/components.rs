//! The columns, and what is known about each component.

use super::{Context, strings, visits};
use crate::attributes::Attributes;
use crate::model::Entry;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

impl Context<'_> {
    pub(super) fn component_items(&self) -> TokenStream {
        let Self { world, core, private, model } = self;
        let components = &model.declaration.components;
        let types = components.iter().map(Entry::alias);
        let impls = components.iter().enumerate().map(|(index, component)| {
            let (ty, docs) = (component.alias(), &component.attributes.docs);
            let header = |implemented| self.impl_at(ty.span(), implemented);
            let (has, holds) =
                (header(quote!(#core::Has<#ty>)), header(quote!(#private::Holds<#ty>)));
            let Attributes { track, relation, cascade, reclaim, index: indexed, .. } =
                component.attributes;
            let markers = [
                track.map(|_| quote!(Tracks)),
                relation.map(|_| quote!(HasRelation)),
                cascade.map(|_| quote!(Cascades)),
                indexed.map(|_| quote!(HasIndex)),
                reclaim.map(|_| quote!(HandsBack)),
            ];
            let markers =
                markers.into_iter().flatten().map(|name| header(quote!(#core::#name<#ty>)));
            let relation_methods = self.relation_methods(index);
            let copying = self.copying(quote!(COPYING), &ty);
            let key = indexed.map(|_| {
                quote_spanned! {ty.span()=>
                    #[inline]
                    fn __key(__ecs_value: &#ty) -> ::core::option::Option<&dyn #private::Key> {
                        ::core::option::Option::Some(__ecs_value)
                    }
                }
            });
            quote_spanned! {ty.span()=>
                #docs
                unsafe #has {
                    const INDEX: ::core::primitive::usize = #index;
                    #copying
                    #key
                    #relation_methods
                }
                #holds {
                    type Shape = #private::One;
                }
                #(#markers {})*
            }
        });
        let compactable = model.declaration.attributes.compactable;
        let compact = compactable.map(|_| quote!(impl #core::Compact for #world {}));
        quote! {
            #[repr(C)]
            pub struct __EcsColumns(#(#private::Column<#types>,)*);
            #(#impls)*
            #compact
        }
    }

    /// The calls that tell a `ComponentInfo` of `#[relation]`, `#[local]`, `#[index]` and `#[disables]`.
    fn roles(&self, attributes: &Attributes) -> TokenStream {
        let private = &self.private;
        let relation = attributes.relation.map(|_| {
            let kind = attributes.cascade.map_or(quote!(Plain), |_| quote!(Cascade));
            quote!(.__relation(#private::RelationKind::#kind))
        });
        let local = attributes.local.map(|_| {
            let kind = attributes.reclaim.map_or(quote!(Dropped), |_| quote!(Reclaimed));
            quote!(.__local(#private::LocalKind::#kind))
        });
        let disables = attributes.disables.map(|_| quote!(.__disables()));
        let index = attributes.index.map(|_| {
            let kind = attributes.unique.map_or(quote!(Shared), |_| quote!(Unique));
            quote!(.__index(#private::IndexKind::#kind))
        });
        quote!(#relation #local #index #disables)
    }

    pub(super) fn component_layout(&self) -> TokenStream {
        let Self { core, private, model, .. } = self;
        let components = &model.declaration.components;
        let infos = components.iter().enumerate().map(|(index, component)| {
            let (ty, name, attributes) =
                (component.alias(), component.name(), &component.attributes);
            let aliases = strings(&attributes.aliases);
            let (tracked, transient) = (attributes.track.is_some(), attributes.transient.is_some());
            let requires = &model.requires[index];
            let required_names = requires.iter().map(|&needed| components[needed].name());
            let required_by =
                (0..components.len()).filter(|&other| model.requires[other].contains(&index));
            let roles = self.roles(attributes);
            quote! {
                #private::Declared {
                    index: #index,
                    name: #name,
                    aliases: #aliases,
                    requires: &[#((#requires, #required_names)),*],
                    required_by: &[#(#required_by),*],
                    tracked: #tracked,
                    transient: #transient,
                }.of::<#ty>() #roles
            }
        });
        let (lane, lanes) = match components.len() {
            0..=8 => (quote!(u8), 1),
            9..=16 => (quote!(u16), 1),
            count => (quote!(u32), count.div_ceil(32)),
        };
        let columns = components.iter().map(|_| quote!(#private::Column::EMPTY));
        let visits = visits("component", components);
        let relations = self.relation_layout();
        let attributes = &model.declaration.attributes;
        let (compactable, incremental) =
            (attributes.compactable.is_some(), attributes.incremental.is_some());
        let kind_of = model.derives.clone.map(|_| {
            quote! {
                const KIND_OF: ::core::option::Option<fn(#core::Prefab<Self>) -> #private::Kind<Self>> =
                    ::core::option::Option::Some(#private::kind_of);
            }
        });
        quote! {
            type Bits = #private::Lanes<::core::primitive::#lane, #lanes>;
            type Columns = __EcsColumns;
            const COMPONENTS: &'static [#core::ComponentInfo] = &[#(#infos),*];
            #relations
            const COMPACTABLE: ::core::primitive::bool = #compactable;
            const INCREMENTAL: ::core::primitive::bool = #incremental;
            #kind_of

            #[inline]
            fn __columns() -> __EcsColumns {
                const { __EcsColumns(#(#columns),*) }
            }
            fn __each_component<__EcsV: #private::Visitor<Self>>(__ecs_visitor: &mut __EcsV) {
                #visits
            }
        }
    }
}
