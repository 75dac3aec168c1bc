//! Making a missing `Clone`, `Debug` or serde impl one error, however much generated code needs it.
//!
//! Each bound is checked in one place, on the entry's type. All other code calls `__EcsIf::<T>`, whose
//! inherent functions do the work. If `T` lacks the trait, the call falls through to `__EcsElse`,
//! which compiles and never runs, because that one check has failed the build.

use super::Context;
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::BTreeSet;

impl Context<'_> {
    pub(super) fn bound_items(&self) -> TokenStream {
        let private = &self.private;
        let stamped = self.stamped_check();
        quote! {
            struct __EcsIf<__EcsT>(__EcsT);

            impl<__EcsT: ::core::clone::Clone> __EcsIf<__EcsT> {
                #[inline(always)]
                fn __ecs_clone(__ecs_value: &__EcsT) -> __EcsT {
                    ::core::clone::Clone::clone(__ecs_value)
                }
                #[inline(always)]
                fn __ecs_duplicate(__ecs_cell: &#private::Shared<__EcsT>) -> #private::Shared<__EcsT> {
                    #private::duplicate(__ecs_cell)
                }
            }

            impl<__EcsT: ::core::fmt::Debug> __EcsIf<__EcsT> {
                fn __ecs_debug(__ecs_value: &__EcsT) -> &dyn ::core::fmt::Debug {
                    __ecs_value
                }
            }

            trait __EcsElse {
                fn __ecs_clone<__EcsT>(_: &__EcsT) -> __EcsT {
                    ::core::unreachable!()
                }
                fn __ecs_duplicate<__EcsT>(_: &__EcsT) -> __EcsT {
                    ::core::unreachable!()
                }
                fn __ecs_debug<__EcsT>(_: &__EcsT) -> &dyn ::core::fmt::Debug {
                    ::core::unreachable!()
                }
                fn __ecs_reflect<__EcsT>(_: __EcsT) {
                    ::core::unreachable!()
                }
            }

            impl<__EcsT> __EcsElse for __EcsIf<__EcsT> {}

            #stamped
        }
    }

    /// The check that an archetype's components are `Clone`. A `Clone` world checks all of them.
    fn stamped_check(&self) -> Option<TokenStream> {
        let model = self.model;
        let fields = self.own_stamps().flat_map(|stamp| &stamp.fields);
        let stamped: BTreeSet<_> = fields.map(|&(component, _)| component).collect();
        let types = stamped.iter().map(|&index| model.declaration.components[index].alias());
        model.derives.clone.is_none().then(|| {
            quote! {
                #[diagnostic::on_unimplemented(
                    message = "`{Self}` is in an archetype, so it must be `Clone`",
                    label = "not `Clone`",
                    note = "every stamp clones the archetype's template: put `#[derive(Clone)]` on `{Self}`"
                )]
                trait __EcsStamped {}

                #[diagnostic::do_not_recommend]
                impl<__EcsT: ::core::clone::Clone> __EcsStamped for __EcsT {}

                const fn __ecs_stamped<__EcsT: __EcsStamped>() {}
                const _: () = { #(__ecs_stamped::<#types>();)* };
            }
        })
    }
}
