//! Resources, event queues and templates, which all sit in one struct and are borrowed alike.

use super::{Context, strings};
use crate::attributes::Attributes;
use crate::model::name_of;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Ident, Index};

/// One field of the struct.
pub(super) struct Slot<'a> {
    ident: &'a Ident,
    attributes: &'a Attributes,
    pub(super) ty: TokenStream,
    initial: TokenStream,
}

impl Slot<'_> {
    pub(super) fn is_local(&self) -> bool {
        self.attributes.local.is_some()
    }
}

impl Context<'_> {
    /// Event queues first, so that their numbers are their fields.
    pub(super) fn slots(&self) -> Vec<Slot<'_>> {
        let Self { core, private, model, .. } = self;
        let events = model.declaration.events.iter().map(|event| {
            let ty = &event.ty;
            let (ty, initial) =
                (quote!(#private::EventQueue<#ty>), quote!(#private::EventQueue::EMPTY));
            Slot { ident: &event.ident, attributes: &event.attributes, ty, initial }
        });
        let resources = model.declaration.resources.iter().map(|resource| Slot {
            ident: &resource.ident,
            attributes: &resource.attributes,
            ty: resource.ty.clone(),
            initial: self.value_or_default(resource.value.as_ref(), &resource.ty, &resource.ident),
        });
        let templates = model.stamps.iter().map(|stamp| {
            let ident = &stamp.ident;
            let (ty, initial) =
                (quote!(#core::Template<#ident>), quote!(#private::template(#ident::declared())));
            Slot { ident, attributes: &stamp.attributes, ty, initial }
        });
        events.chain(resources).chain(templates).collect()
    }

    pub(super) fn resource_items(&self) -> TokenStream {
        let Self { world, core, private, .. } = self;
        let slots = self.slots();
        let fields = slots.iter().map(|slot @ Slot { ty, .. }| match slot.is_local() {
            true => quote!(#private::Local<#ty>),
            false => quote!(#private::Shared<#ty>),
        });
        let impls = slots.iter().enumerate().map(|(index, slot)| {
            let Slot { ident, attributes, ty, initial } = slot;
            let (name, aliases, field) =
                (name_of(ident), strings(&attributes.aliases), Index::from(index));
            let docs = self
                .model
                .stamps
                .iter()
                .all(|stamp| !std::ptr::eq(&stamp.ident, *ident))
                .then_some(&attributes.docs);
            let cell = match slot.is_local() {
                true => quote!(__ecs_resources.#field.get_or_make(|| -> #ty { #initial })),
                false => quote!(&__ecs_resources.#field),
            };
            quote! {
                #docs
                unsafe impl #core::HasResource<#ty> for #world {
                    const RESOURCE: #private::ResourceInfo =
                        #private::ResourceInfo { index: #index, name: #name, aliases: #aliases };
                    #[inline(always)]
                    fn __cell(__ecs_resources: &__EcsResources) -> &#private::Shared<#ty> {
                        #cell
                    }
                }
            }
        });
        let events = self.model.declaration.events.iter().map(|event| &event.ty);
        quote! {
            pub struct __EcsResources(#(#fields,)*);
            #(#impls)*
            #(impl #core::HasEvent<#events> for #world {})*
        }
    }

    pub(super) fn resource_layout(&self) -> TokenStream {
        let Self { core, private, .. } = self;
        let slots = self.slots();
        let initial = slots.iter().map(|slot @ Slot { initial, ty, .. }| match slot.is_local() {
            true => quote!(#private::Local::unmade()),
            false => quote!(#private::Shared::<#ty>::new(#initial)),
        });
        let locals = slots.iter().filter(|slot| slot.is_local()).map(|slot| &slot.ty);
        let queues = (0..self.model.declaration.events.len()).map(Index::from);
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
            fn __close_events(__ecs_resources: &mut __EcsResources) {
                let _ = (#(__ecs_resources.#queues.get_mut().close(),)*);
            }
        }
    }
}
