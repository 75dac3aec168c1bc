//! What tools need of a world that derives both of serde's traits.

use super::Context;
use proc_macro2::TokenStream;
use quote::quote;

impl Context<'_> {
    pub(super) fn serde_world_impl(&self) -> TokenStream {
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
        let (transient, clone_keyed) = (self.transient_fn(), self.clone_keyed_fn());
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

            impl #core::SerdeWorld for #world {
                fn visit_components<__EcsV: #core::ComponentVisitor<Self>>(__ecs_visitor: &mut __EcsV) {
                    use #private::NoDefault as _;
                    let __ecs_infos = <Self as #core::Ecs>::components();
                    #(#visits)*
                }
                #transient
                #clone_keyed
            }
        }
    }

    /// Copies each relation and indexed component whose type happens to be `Clone`.
    fn clone_keyed_fn(&self) -> Option<TokenStream> {
        let Self { private, model, .. } = self;
        let components = model.declaration.components.iter().enumerate();
        let (indices, types): (Vec<_>, Vec<_>) = components
            .filter(|(_, it)| it.attributes.relation.is_some() || it.attributes.index.is_some())
            .map(|(index, component)| (index, component.alias()))
            .unzip();
        (!indices.is_empty()).then(|| {
            quote! {
                #[inline]
                fn __clone_keyed(
                    __ecs_value: &dyn ::core::any::Any,
                    __ecs_index: ::core::primitive::usize,
                ) -> ::core::option::Option<#private::Boxed> {
                    use #private::NoClone as _;
                    match __ecs_index {
                        #(#indices => #private::CloneOf::<#types>::__ecs_copy(__ecs_value),)*
                        _ => ::core::option::Option::None,
                    }
                }
            }
        })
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
