//! What the world knows about its relations, and about archetypes' `#[children]`.

use super::Context;
use crate::model::{Entry, Stamp, generated_at};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

impl Context<'_> {
    /// The components that are relations, with their indices.
    fn relations(&self) -> impl Iterator<Item = (usize, &Entry)> {
        let components = self.model.declaration.components.iter().enumerate();
        components.filter(|(_, component)| component.attributes.relation.is_some())
    }

    pub(super) fn relation_items(&self) -> TokenStream {
        let core = self.core;
        self.relations().next().map_or_else(TokenStream::new, |_| {
            quote! {
                #[diagnostic::on_unimplemented(
                    message = "a relation's field 0 must be an `Entity`, not `{Self}`",
                    label = "not a relation",
                    note = "write it like `pub struct ChildOf(pub Entity);`; an entity with no target simply lacks the component"
                )]
                trait __EcsTarget {
                    fn __ecs_target(&mut self) -> &mut #core::Entity;
                }

                #[diagnostic::do_not_recommend]
                impl __EcsTarget for #core::Entity {
                    #[inline]
                    fn __ecs_target(&mut self) -> &mut Self {
                        self
                    }
                }
            }
        })
    }

    /// In order of name, since the order of a cascade reaches the checksum.
    pub(super) fn relation_layout(&self) -> Option<TokenStream> {
        let mut relations: Vec<_> = self.relations().collect();
        relations.sort_by_cached_key(|(_, relation)| relation.name());
        let indices = relations.iter().map(|(index, _)| index);
        (!relations.is_empty()).then(
            || quote!(const RELATIONS: &'static [::core::primitive::usize] = &[#(#indices),*];),
        )
    }

    /// The methods of `Has` for component number `index`, if it is a relation.
    pub(super) fn relation_methods(&self, index: usize) -> Option<TokenStream> {
        let Self { core, private, model, .. } = self;
        let relation = &model.declaration.components[index];
        relation.attributes.relation?;
        let ty = relation.alias();
        // The field is reached by a pattern, because `.0` would go through a `Deref`. The check before it
        // is only for its better error.
        let target = quote_spanned! {ty.span()=>
            type __EcsRelation = #private::Checked<#ty, {
                let _ = |__ecs_it: #private::ARelationMustBeATupleStructWhoseFirstFieldIsAnEntity<#ty>| { let _ = &__ecs_it.0; };
                true
            }>;
            let __EcsRelation { 0: __ecs_field, .. } = __ecs_value;
            ::core::option::Option::Some(__EcsTarget::__ecs_target(__ecs_field))
        };
        let mut children = model.stamps.iter().flat_map(|stamp| &stamp.children);
        let lacking =
            children.find(|child| child.relation == index && !model.stamps[child.stamp].has(index));
        let relate = lacking.map(|child| {
            let value = relation_to(quote!(__ecs_target), relation, child.ident.span());
            quote! {
                #[inline]
                fn __relate(__ecs_target: #core::Entity) -> ::core::option::Option<#ty> {
                    ::core::option::Option::Some(#value)
                }
            }
        });
        Some(quote! {
            #[inline]
            fn __target(__ecs_value: &mut #ty) -> ::core::option::Option<&mut #core::Entity> {
                #target
            }
            #relate
        })
    }

    /// The method of `Shape` for an archetype that holds relations.
    pub(super) fn each_target(&self, stamp: &Stamp) -> Option<TokenStream> {
        let Self { world, core, private, .. } = self;
        let held = self.relations().filter(|&(index, _)| stamp.has(index));
        let visits = held.map(|(_, relation)| {
            let (ty, name) = (relation.alias(), &relation.ident);
            quote! {
                <#private::One as #private::Shape<#world, #ty>>::each_target(&mut __ecs_bundle.#name, __ecs_visit);
            }
        });
        let (visits, bundle): (TokenStream, _) = (visits.collect(), stamp.ty());
        (!visits.is_empty()).then(|| {
            quote! {
                #[inline]
                fn each_target<__EcsV: ::core::ops::FnMut(::core::primitive::usize, &mut #core::Entity)>(
                    __ecs_bundle: &mut #bundle,
                    __ecs_visit: &mut __EcsV,
                ) {
                    #visits
                }
            }
        })
    }

    /// The method of `HasArchetype` for an archetype with `#[children]`.
    pub(super) fn each_child(&self, stamp: &Stamp) -> Option<TokenStream> {
        let private = &self.private;
        let types = stamp.children.iter().map(|child| self.model.stamps[child.stamp].ty());
        let relations = stamp.children.iter().map(|child| child.relation);
        (!stamp.children.is_empty()).then(|| {
            quote! {
                #[inline]
                fn __each_child<__EcsV: #private::Visitor<Self>>(__ecs_visitor: &mut __EcsV) {
                    #(__ecs_visitor.child::<#types>(#relations);)*
                }
            }
        })
    }
}

/// A relation that holds `target` and nothing else. If it has more fields, the error is at `place`.
pub(super) fn relation_to(target: TokenStream, relation: &Entry, place: Span) -> TokenStream {
    let (span, mut ty) = (generated_at(place), relation.alias());
    ty.set_span(span);
    quote_spanned!(span=> #ty { 0: #target })
}
