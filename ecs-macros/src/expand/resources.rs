//! Resources, event queues and templates, which all sit in one struct and are borrowed alike.

use super::{Context, strings};
use crate::attributes::Attributes;
use crate::model::{Entry, generated_at, name_of};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Ident, Index};

/// One field of the struct.
pub(super) struct Slot<'a> {
    ident: &'a Ident,
    attributes: &'a Attributes,
    pub(super) ty: TokenStream,
    initial: TokenStream,
    is_template: bool,
}

impl Slot<'_> {
    pub(super) fn is_local(&self) -> bool {
        self.attributes.local.is_some()
    }
}

/// The name of an event's queue type, which errors show at the event's type.
fn queue(event: &Entry) -> Ident {
    format_ident!("{}Queue", event.alias())
}

/// The function that gives a field its starting value.
fn maker(field: usize) -> Ident {
    format_ident!("__ecs_initial_{field}")
}

impl Context<'_> {
    /// Event queues first, so that their numbers are their fields.
    pub(super) fn slots(&self) -> Vec<Slot<'_>> {
        let Self { core, private, model, .. } = self;
        let events = model.declaration.events.iter().map(|event| {
            let (ty, initial) =
                (queue(event).into_token_stream(), quote!(#private::EventQueue::EMPTY));
            Slot {
                ident: &event.ident,
                attributes: &event.attributes,
                ty,
                initial,
                is_template: false,
            }
        });
        let resources = model.declaration.resources.iter().map(|resource| Slot {
            ident: &resource.ident,
            attributes: &resource.attributes,
            ty: resource.alias().into_token_stream(),
            initial: self.value_or_default(resource.value.as_ref(), resource, &resource.ident),
            is_template: false,
        });
        let templates = model.stamps.iter().map(|stamp| {
            let (ident, bundle) = (&stamp.ident, stamp.ty());
            let (ty, initial) =
                (quote!(#core::Template<#bundle>), quote!(#private::template(#bundle::declared())));
            Slot { ident, attributes: &stamp.attributes, ty, initial, is_template: true }
        });
        events.chain(resources).chain(templates).collect()
    }

    pub(super) fn resource_items(&self) -> TokenStream {
        let Self { core, private, .. } = self;
        let slots = self.slots();
        let fields = slots.iter().map(|slot @ Slot { ty, .. }| match slot.is_local() {
            true => quote!(#private::Local<#ty>),
            false => quote!(#private::Shared<#ty>),
        });
        let impls = slots.iter().enumerate().map(|(index, slot)| {
            let Slot { ident, attributes, ty, initial, is_template } = slot;
            let (name, aliases, field) =
                (name_of(ident), strings(&attributes.aliases), Index::from(index));
            // An archetype's attributes are on its struct.
            let docs = (!is_template).then_some(&attributes.docs);
            // A function of its own, so that the user's expression can reach nothing of ours.
            let (make, lints) = (maker(index), (!is_template).then_some(&attributes.others));
            let cell = match slot.is_local() {
                true => quote!(__ecs_resources.#field.get_or_make(#make)),
                false => quote!(&__ecs_resources.#field),
            };
            let copying = (!slot.is_local()).then(|| self.copying(quote!(RESOURCE_COPYING), ty));
            let header = self.impl_at(ident.span(), quote!(#core::HasResource<#ty>));
            let header = quote_spanned!(generated_at(ident.span())=> unsafe #header);
            quote! {
                #lints
                fn #make() -> #ty {
                    #initial
                }

                #docs
                #header {
                    const RESOURCE: #private::ResourceInfo =
                        #private::ResourceInfo { index: #index, name: #name, aliases: #aliases };
                    #copying
                    #[inline(always)]
                    fn __cell(__ecs_resources: &__EcsResources) -> &#private::Shared<#ty> {
                        #cell
                    }
                }
            }
        });
        let events = self.model.declaration.events.iter().map(|event| {
            let (queue, ty) = (queue(event), event.alias());
            let header = self.impl_at(ty.span(), quote!(#core::HasEvent<#ty>));
            quote! {
                type #queue = #private::EventQueue<#ty>;
                #header {}
            }
        });
        quote! {
            pub struct __EcsResources(#(#fields,)*);
            #(#impls)*
            #(#events)*
        }
    }

    pub(super) fn resource_layout(&self) -> TokenStream {
        let Self { core, private, .. } = self;
        let slots = self.slots();
        let initial =
            slots.iter().zip((0..).map(maker)).map(|(slot, make)| match slot.is_local() {
                true => quote!(#private::Local::unmade()),
                false => quote!(#private::Shared::new(#make())),
            });
        let locals = slots.iter().filter(|slot| slot.is_local()).map(|slot| &slot.ty);
        let queues = (0..self.model.declaration.events.len()).map(Index::from);
        let declaration = &self.model.declaration;
        let resources = declaration.resources.iter().zip(declaration.events.len()..);
        let shared = resources.filter(|(resource, _)| resource.attributes.local.is_none());
        let shared = shared.map(|(_, field)| Index::from(field));
        quote! {
            type Resources = __EcsResources;

            fn __resources() -> __EcsResources {
                __EcsResources(#(#initial),*)
            }
            #[inline]
            fn __make_locals(__ecs_resources: &__EcsResources) {
                #(<Self as #core::HasResource<#locals>>::__cell(__ecs_resources);)*
            }
            #[inline]
            fn __end_tick(__ecs_resources: &mut __EcsResources) {
                #(#private::count_tick(&mut __ecs_resources.#shared);)*
                let _ = (#(__ecs_resources.#queues.get_mut().close(),)*);
            }
        }
    }
}
