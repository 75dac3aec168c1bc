//! A struct of system parameters.

use super::record::Record;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

pub fn expand(record: &Record, core: &TokenStream) -> TokenStream {
    let Record { item, params, bounds, .. } = record;
    let (private, any) = (quote!(#core::__private), quote!('__ecs));
    let (name, fields) = (&item.ident, format_ident!("__EcsFields"));
    let (this, this_at) = (record.apply(name, None), record.apply(name, Some(&any)));
    let (tuple, tuple_at) = (record.apply(&fields, None), record.apply(&fields, Some(&any)));
    let alias =
        record.alias(&fields, item.fields.iter().map(|it| it.ty.to_token_stream()).collect());
    let param = quote!(#private::Param<__EcsWorld>);
    let fetch =
        record.assemble(name, quote!(unsafe { <#tuple_at as #param>::fetch(__ecs_context) }));
    let fetches = quote!(for<#any> #tuple_at: #private::Param<__EcsWorld, Item<#any> = #tuple_at>);
    quote! {
        #alias

        unsafe impl<#params __EcsWorld: #private::Layout> #param for #this where #bounds #fetches {
            type Item<#any> = #this_at;
            const CLAIM: #private::Claim = <#tuple as #param>::CLAIM;

            #[inline]
            unsafe fn fetch<#any>(__ecs_context: &mut #private::Context<#any, __EcsWorld>) -> #this_at {
                #fetch
            }
        }

        unsafe impl<#params __EcsWorld: #private::Layout> #private::ReadOnlyParam<__EcsWorld> for #this
        where
            #bounds #fetches,
            for<#any> #tuple_at: #private::ReadOnlyParam<__EcsWorld>,
        {
        }
    }
}
