//! `#[derive(QueryData)]` and `#[derive(SystemParam)]`. Each lowers a struct to the tuple of its fields,
//! and every impl that it makes only forwards to that tuple's.

mod query_data;
mod record;
mod system_param;

use crate::errors::error;
use proc_macro2::TokenStream;
use quote::quote;
use record::Record;
use syn::parse::{ParseStream, Parser};
use syn::{Ident, Item, bracketed};

/// Goes round through a macro of `ecs-core`, which knows `$crate`, and comes back to [`expand`].
///
/// The path has no leading `::`, so that it also finds the name that the prelude brings.
pub fn ask_for_crate(derive: TokenStream, item: TokenStream) -> TokenStream {
    quote!(ecs_core::__private::derive! { #derive #item })
}

pub fn expand(input: TokenStream) -> syn::Result<TokenStream> {
    let parse = |input: ParseStream| {
        let core;
        bracketed!(core in input);
        Ok((core.parse::<TokenStream>()?, input.parse::<Ident>()?, input.parse::<Item>()?))
    };
    let (core, derive, item) = parse.parse2(input)?;
    let Item::Struct(item) = item else {
        let problem = format!("`{derive}` can be derived only for a struct");
        return Err(error(derive.span(), problem, "write a struct with a field for each part"));
    };
    let record = Record::new(&item)?;
    let items = match derive == "QueryData" {
        true => query_data::expand(&record, &core),
        false => system_param::expand(&record, &core),
    };
    Ok(quote! {
        #[allow(dead_code, private_bounds, private_interfaces, type_alias_bounds, clippy::all)]
        const _: () = { #items };
    })
}
