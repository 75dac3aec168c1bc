//! A struct of query terms, and its read-only twin.
//!
//! An associated type that depends on the fields is bound in a `where` clause and not written out,
//! since a public struct may hold private components.

use super::record::{Record, nest};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{Field, Fields, Ident, Type};

pub fn expand(record: &Record, core: &TokenStream) -> TokenStream {
    let Record { item, params, bounds, members } = record;
    let (private, name) = (quote!(#core::__private), &item.ident);
    let (twin_name, alias_name) = (format_ident!("{name}ReadOnly"), format_ident!("__EcsTerms"));
    let [this, twin, terms] = [name, &twin_name, &alias_name].map(|name| record.apply(name, None));
    let (types, checks): (Vec<_>, TokenStream) = item
        .fields
        .iter()
        .enumerate()
        .map(|(n, field)| checked(record, core, n, &field.ty))
        .unzip();
    let alias = record.alias(&alias_name, types.clone());

    let fields = item.fields.iter().zip(&types).map(|(Field { vis, ident, colon_token, .. }, ty)| {
        quote!(#vis #ident #colon_token <#ty as #core::QueryData>::ReadOnly)
    });
    let twin_body = match item.fields {
        Fields::Unnamed(_) => quote!((#(#fields),*) where #bounds;),
        _ => quote!(where #bounds { #(#fields),* }),
    };
    let own_read_only = quote! {
        <<Self as #private::Mutates>::Answer as #private::Answer>::Pick<#twin, Self>
    };
    let own_impls = forward(record, core, name, &terms, own_read_only);
    let twin_terms = quote!(<#terms as #core::QueryData>::ReadOnly);
    let twin_impls = forward(record, core, &twin_name, &twin_terms, quote!(Self));
    let values =
        nest(members.iter().map(|it| quote!(#private::value_like(&__ecs_it.#it))).collect());
    quote! {
        #checks
        #alias

        #[doc(hidden)]
        pub struct #twin_name<#params> #twin_body

        #own_impls
        #twin_impls

        impl<#params __EcsAnswer: #private::Answer> #private::Mutates for #this
        where
            #bounds #terms: #private::Mutates<Answer = __EcsAnswer>,
        {
            type Answer = __EcsAnswer;
        }

        // A query is `Send` as the struct is, so the struct must hold just what the terms borrow.
        fn __ecs_same_fields<#params>(__ecs_it: &#this) -> #terms where #bounds {
            let __ecs_fields = #values;
            __ecs_fields
        }
    }
}

/// The type of field number `n`, and any item that it needs.
///
/// A type with no lifetime may be a component that lacks its `&`. It is made to depend on a constant
/// that checks it, because the compiler then reports that one error and none that follow from it.
fn checked(record: &Record, core: &TokenStream, n: usize, ty: &Type) -> (TokenStream, TokenStream) {
    if !record.is_concrete(ty.to_token_stream()) {
        return (ty.to_token_stream(), TokenStream::new());
    }
    let (private, check) = (quote!(#core::__private), format_ident!("__ECS_CHECK_{n}"));
    (
        quote!(#private::Checked<#ty, #check>),
        quote!(const #check: ::core::primitive::bool = #private::check_field::<#ty>();),
    )
}

/// Makes the struct called `name` the same query data as the tuple `terms`.
fn forward(
    record: &Record,
    core: &TokenStream,
    name: &Ident,
    terms: &TokenStream,
    read_only: TokenStream,
) -> TokenStream {
    let Record { params, bounds, .. } = record;
    let (private, any) = (quote!(#core::__private), quote!('__ecs));
    let (this, this_at) = (record.apply(name, None), record.apply(name, Some(&any)));
    let (term, data) = (quote!(<#terms as #private::Term>), quote!(<#terms as #core::QueryData>));
    let [usize, u64, u32, bool] = [quote!(usize), quote!(u64), quote!(u32), quote!(bool)]
        .map(|it| quote!(::core::primitive::#it));

    let method = |name: TokenStream, types: &[&TokenStream], output: TokenStream| {
        let arguments: Vec<_> = (0..types.len()).map(|n| format_ident!("__ecs_{n}")).collect();
        quote! {
            #[inline(always)]
            fn #name(__ecs_state: &__EcsState, #(#arguments: #types),*) -> #output {
                #term::#name(__ecs_state, #(#arguments),*)
            }
        }
    };
    let visitor = quote!(&mut dyn ::core::ops::FnMut(&#private::ColumnState));
    let methods = [
        method(quote!(summary), &[&usize], quote!(#u64)),
        method(quote!(reach), &[], quote!(#usize)),
        method(quote!(sift), &[&usize, &u64], quote!(#u64)),
        method(quote!(present), &[&usize, &u64], quote!(#u64)),
        method(quote!(is_mixed), &[&usize, &u64], quote!(#bool)),
        method(quote!(notes), &[], quote!(#private::Notes)),
        method(quote!(touch), &[&usize, &u64], quote!(())),
        method(quote!(each_needed), &[&visitor], quote!(())),
    ];
    let fetch = |method: TokenStream, extra: Option<TokenStream>| {
        // The item's type is written out. Inferred, its lifetime could stretch to fit a `'static` field.
        let fields = quote!({
            let __ecs_item: #data::Item<#any> =
                unsafe { #data::#method(__ecs_state, __ecs_base, __ecs_offset, #extra) };
            <#terms as #private::Field>::from_item(__ecs_item)
        });
        let (body, extra) = (record.assemble(name, fields), extra.iter());
        quote! {
            #[inline(always)]
            unsafe fn #method<#any>(
                __ecs_state: &Self::State,
                __ecs_base: #usize,
                __ecs_offset: #usize,
                #(#extra: #u64)*
            ) -> Self::Item<#any> #body
        }
    };
    let item_at = fetch(quote!(item_at), None);
    let item_given = fetch(quote!(item_given), Some(quote!(__ecs_present)));
    quote! {
        unsafe impl<#params __EcsState: ::core::marker::Copy> #private::Term for #this
        where
            #bounds #terms: #private::Term<State = __EcsState>,
        {
            type State = __EcsState;
            const NEEDS_COMPONENT: #bool = #term::NEEDS_COMPONENT;
            const OPTIONS: #u32 = #term::OPTIONS;
            #(#methods)*

            #[inline(always)]
            unsafe fn word(__ecs_state: &__EcsState, __ecs_block: #usize) -> #u64 {
                unsafe { #term::word(__ecs_state, __ecs_block) }
            }
        }

        unsafe impl<#params __EcsState: ::core::marker::Copy, __EcsWorld: #private::Layout>
            #private::Borrows<__EcsWorld> for #this
        where
            #bounds #terms: #private::Borrows<__EcsWorld, State = __EcsState>,
        {
            const ACCESS: #private::Access = <#terms as #private::Borrows<__EcsWorld>>::ACCESS;

            #[inline]
            unsafe fn borrow(__ecs_data: &#private::Data<__EcsWorld>) -> __EcsState {
                unsafe { <#terms as #private::Borrows<__EcsWorld>>::borrow(__ecs_data) }
            }
        }

        unsafe impl<#params> #private::Shares for #this where #bounds #terms: #private::Shares {}

        impl<#params> #core::QueryData for #this where #bounds {
            type Item<#any> = #this_at;
            type ReadOnly = #read_only;

            #item_at
            #item_given
        }

        impl<#params> #private::Field for #this where #bounds {
            type At<#any> = #this_at;

            #[inline]
            fn from_item<#any>(__ecs_item: Self::Item<#any>) -> Self::At<#any> {
                __ecs_item
            }
        }
    }
}
