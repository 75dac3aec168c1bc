//! A struct that is being derived, and the tuple that it lowers to.

use crate::errors::error;
use crate::model::generated_at;
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::spanned::Spanned;
use syn::{Field, GenericParam, Ident, Index, ItemStruct};

/// The longest tuple that `ecs-core` has impls for.
const LONGEST_TUPLE: usize = 16;

pub struct Record<'a> {
    pub item: &'a ItemStruct,
    /// The generic parameters as an impl declares them, each followed by a comma.
    pub params: TokenStream,
    /// The struct's own bounds, and `'static` for each type, each followed by a comma.
    pub bounds: TokenStream,
    /// Each field's name or number.
    pub members: Vec<TokenStream>,
}

impl<'a> Record<'a> {
    pub fn new(item: &'a ItemStruct) -> syn::Result<Self> {
        if let Some(second) = item.generics.lifetimes().nth(1) {
            let problem = format!("`{}` has more than one lifetime", item.ident);
            return Err(error(second.lifetime.span(), problem, "use the same one in every field"));
        }
        let params = item.generics.params.iter().map(|param| match param {
            GenericParam::Lifetime(syn::LifetimeParam { lifetime, .. }) => quote!(#lifetime,),
            GenericParam::Type(syn::TypeParam { ident, bounds, .. }) => quote!(#ident: #bounds,),
            GenericParam::Const(syn::ConstParam { ident, ty, .. }) => quote!(const #ident: #ty,),
        });
        let own = item.generics.where_clause.iter().flat_map(|clause| &clause.predicates);
        let types = item.generics.type_params().map(|param| &param.ident);
        let members = item.fields.iter().enumerate().map(|(index, field)| match &field.ident {
            Some(name) => name.to_token_stream(),
            None => Index::from(index).into_token_stream(),
        });
        Ok(Self {
            item,
            params: params.collect(),
            bounds: quote!(#(#own,)* #(#types: 'static,)*),
            members: members.collect(),
        })
    }

    /// `name` with the struct's generic arguments, and `lifetime` in place of its own if one is given.
    pub fn apply(&self, name: &Ident, lifetime: Option<&TokenStream>) -> TokenStream {
        let arguments = self.item.generics.params.iter().map(|param| match param {
            GenericParam::Lifetime(own) => {
                lifetime.cloned().unwrap_or_else(|| own.lifetime.to_token_stream())
            }
            GenericParam::Type(param) => param.ident.to_token_stream(),
            GenericParam::Const(param) => param.ident.to_token_stream(),
        });
        quote!(#name<#(#arguments),*>)
    }

    /// Declares `name` as the tuple of the fields' `types`. The impls name only that, so that a macro in
    /// a field's type cannot tell each of them something else.
    pub fn alias(&self, name: &Ident, types: Vec<TokenStream>) -> TokenStream {
        let (params, bounds) = (&self.params, &self.bounds);
        let tuple = nest(types);
        quote!(type #name<#params> where #bounds = #tuple;)
    }

    /// Whether the tokens name no lifetime and none of the struct's generic parameters.
    pub fn is_concrete(&self, tokens: TokenStream) -> bool {
        let generics = &self.item.generics;
        tokens.into_iter().all(|token| match token {
            TokenTree::Group(group) => self.is_concrete(group.stream()),
            TokenTree::Punct(punct) => punct.as_char() != '\'',
            TokenTree::Ident(name) => {
                generics.type_params().all(|param| param.ident != name)
                    && generics.const_params().all(|param| param.ident != name)
            }
            TokenTree::Literal(_) => true,
        })
    }

    /// An expression that moves the elements of such a tuple into the struct called `name`.
    pub fn assemble(&self, name: &Ident, tuple: TokenStream) -> TokenStream {
        let members = &self.members;
        let value = |(n, field): (usize, &Field)| {
            format_ident!("__ecs_{n}", span = generated_at(field.ty.span()))
        };
        let values: Vec<_> = self.item.fields.iter().enumerate().map(value).collect();
        let pattern = nest(values.iter().map(Ident::to_token_stream).collect());
        quote!({
            let #pattern = #tuple;
            #name { #(#members: #values),* }
        })
    }
}

/// A tuple of the elements, or of tuples of them if there are too many.
pub fn nest(elements: Vec<TokenStream>) -> TokenStream {
    if elements.len() <= LONGEST_TUPLE {
        return quote!((#(#elements,)*));
    }
    nest(elements.chunks(LONGEST_TUPLE).map(|chunk| nest(chunk.to_vec())).collect())
}
