//! The columns, and what is known about each component.

use super::{Context, strings, visits};
use crate::model::Entry;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

impl Context<'_> {
    pub(super) fn component_items(&self) -> TokenStream {
        let Self { core, private, .. } = self;
        let components = &self.model.declaration.components;
        let types = components.iter().map(Entry::alias);
        let impls = components.iter().enumerate().map(|(index, component)| {
            let (ty, docs) = (component.alias(), &component.attributes.docs);
            let header = |implemented| self.impl_at(ty.span(), implemented);
            let (has, holds) =
                (header(quote!(#core::Has<#ty>)), header(quote!(#private::Holds<#ty>)));
            let tracks = component.attributes.track.map(|_| header(quote!(#core::Tracks<#ty>)));
            let tracks = tracks.into_iter();
            quote_spanned! {ty.span()=>
                #docs
                unsafe #has {
                    const INDEX: ::core::primitive::usize = #index;
                }
                #holds {
                    type Shape = #private::One;
                }
                #(#tracks {})*
            }
        });
        quote! {
            #[repr(C)]
            pub struct __EcsColumns(#(#private::Column<#types>,)*);
            #(#impls)*
        }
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
            quote! {
                #private::Declared {
                    index: #index,
                    name: #name,
                    aliases: #aliases,
                    requires: &[#((#requires, #required_names)),*],
                    required_by: &[#(#required_by),*],
                    tracked: #tracked,
                    transient: #transient,
                }.of::<#ty>()
            }
        });
        let (lane, lanes) = match components.len() {
            0..=8 => (quote!(u8), 1),
            9..=16 => (quote!(u16), 1),
            count => (quote!(u32), count.div_ceil(32)),
        };
        let columns = components.iter().map(|_| quote!(#private::Column::EMPTY));
        let visits = visits("component", components);
        quote! {
            type Bits = #private::Lanes<::core::primitive::#lane, #lanes>;
            type Columns = __EcsColumns;
            const COMPONENTS: &'static [#core::ComponentInfo] = &[#(#infos),*];

            #[inline]
            fn __columns() -> __EcsColumns {
                const { __EcsColumns(#(#columns),*) }
            }
            fn __each_component<__EcsV: #private::EachComponent<Self>>(__ecs_visitor: &mut __EcsV) {
                #visits
            }
        }
    }
}
