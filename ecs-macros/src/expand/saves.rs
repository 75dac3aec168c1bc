//! `Serialize` and `Deserialize` for a world, which hand the work to the save layer.

use super::{Context, strings, visits};
use crate::attributes::{Attributes, Before};
use crate::model::{Entry, Lineage, Migration, Origin, Retired, name_of};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use std::cmp::Reverse;
use std::rc::Rc;
use syn::Ident;
use syn::spanned::Spanned;

impl Context<'_> {
    /// Visits what is saved in order of name, so that reordering a declaration changes no byte. `after`
    /// gives what follows each visit.
    fn saved_visits(&self, after: impl Fn(&Entry) -> TokenStream) -> TokenStream {
        let declaration = &self.model.declaration;
        let sections = [
            ("component", &declaration.components),
            ("resource", &declaration.resources),
            ("events", &declaration.events),
        ];
        let mut all = TokenStream::new();
        for (method, entries) in sections {
            let mut saved: Vec<_> = entries.iter().filter(|entry| entry.is_saved()).collect();
            saved.sort_by_cached_key(|entry| entry.name());
            all.extend(saved.into_iter().flat_map(|entry| [visits(method, [entry]), after(entry)]));
        }
        all.extend(visits(
            "transient_events",
            declaration.events.iter().filter(|it| !it.is_saved()),
        ));
        all
    }

    /// The parts, with those that have a version first, since a save finds one by its name.
    fn parts_by_version(&self) -> Vec<&Rc<Origin>> {
        let mut parts: Vec<_> = self.model.declaration.origins.iter().collect();
        parts.sort_by_key(|part| part.attributes.version.is_none_or(|it| it.number == 0));
        parts
    }

    /// The place of an entry's world or part in [`versions`](Self::versions).
    fn owner(&self, origin: &Option<Rc<Origin>>) -> usize {
        let place = |origin| self.parts_by_version().iter().position(|it| Rc::ptr_eq(it, origin));
        origin.as_ref().and_then(place).map_or(0, |place| place + 1)
    }

    fn versions(&self) -> TokenStream {
        let private = &self.private;
        let one = |name: String, Attributes { aliases, version, .. }: &Attributes| {
            let (aliases, version) = (strings(aliases), version.map_or(0, |it| it.number));
            quote!(#private::Versioned { name: #name, aliases: #aliases, version: #version })
        };
        let world = one(String::new(), &self.model.declaration.attributes);
        let parts = self.parts_by_version().into_iter();
        let parts = parts.map(|part| one(name_of(&part.ident), &part.attributes));
        quote!(&[#world, #(#parts),*])
    }

    /// A missing `From` or `Deserialize` is reported on the old type.
    fn befores(
        &self,
        attributes: &Attributes,
        today: impl ToTokens,
        origin: &Option<Rc<Origin>>,
    ) -> TokenStream {
        let mut befores: Vec<_> = attributes.befores.iter().collect();
        befores.sort_by_key(|before| Reverse(before.version.number));
        let visit = |Before { version, ty }: &Before| {
            let (owner, method) = (self.owner(origin), Ident::new("before", ty.span()));
            quote!(__ecs_visitor.#method::<#ty, #today>(#owner, #version);)
        };
        befores.into_iter().map(visit).collect()
    }

    fn retired_visit(&self, retired: &Retired) -> Option<TokenStream> {
        let Retired { attributes, ident, ty, handler, origin } = retired;
        let (name, ty) = (name_of(ident), ty.as_ref()?);
        let handler = handler.as_ref().map_or(quote!(None), |handler| quote!(Some(#handler)));
        let befores = self.befores(attributes, ty, origin);
        Some(
            quote!(__ecs_visitor.retired::<#ty>(#name, ::core::option::Option::#handler); #befores),
        )
    }

    /// Each part's before those of whatever lists it, and otherwise by version.
    fn migration_visits(&self) -> TokenStream {
        let declaration = &self.model.declaration;
        let mut migrations: Vec<_> = declaration.migrations.iter().collect();
        migrations.sort_by_key(|Migration { origin, version, .. }| {
            let is_origin =
                |part: &Rc<Origin>| origin.as_ref().is_some_and(|it| Rc::ptr_eq(it, part));
            (declaration.origins.iter().position(is_origin).unwrap_or(usize::MAX), version.number)
        });
        let visit = |Migration { version, function, origin }: &Migration| {
            let owner = self.owner(origin);
            quote!(__ecs_visitor.migration(#owner, #version, #function);)
        };
        migrations.into_iter().map(visit).collect()
    }

    pub(super) fn serialize_impls(&self) -> TokenStream {
        let Self { world, core, private, .. } = self;
        let (visits, versions) = (self.saved_visits(|_| TokenStream::new()), self.versions());
        quote! {
            impl #core::Savable for #world {
                const SAVED_VERSIONS: &'static [#private::Versioned] = #versions;

                fn __each_save<__EcsV: #private::EachSave<Self>>(__ecs_visitor: &mut __EcsV) {
                    #visits
                }
            }

            impl #private::serde::Serialize for #world {
                fn serialize<__EcsS: #private::serde::Serializer>(
                    &self,
                    __ecs_serializer: __EcsS,
                ) -> ::core::result::Result<__EcsS::Ok, __EcsS::Error> {
                    #private::serialize(self, __ecs_serializer)
                }
            }
        }
    }

    pub(super) fn deserialize_impls(&self) -> TokenStream {
        let Self { world, core, private, model } = self;
        let declaration = &model.declaration;
        let visits = self.saved_visits(|entry| {
            let (ty, Entry { attributes, origin, .. }) = (entry.alias(), entry);
            let befores = self.befores(attributes, &ty, origin);
            quote!(__ecs_visitor.repack(#private::RepackOf::<#ty>::REPACK); #befores)
        });
        let (versions, migrations) = (self.versions(), self.migration_visits());
        let fields = declaration.retired_fields.iter().map(|retired| {
            let (entry, field) = (name_of(&retired.entry), &retired.field);
            quote!((#entry, #field))
        });
        let entries =
            declaration.components.iter().chain(&declaration.resources).chain(&declaration.events);
        let unsaved = entries.filter(|entry| !entry.is_saved()).flat_map(|entry| {
            entry.attributes.aliases.iter().map(syn::LitStr::value).chain([entry.name()])
        });
        let skipped =
            declaration.retired.iter().map(|retired| name_of(&retired.ident)).chain(unsaved);
        let typed = declaration.retired.iter().filter_map(|retired| self.retired_visit(retired));
        let lineages = model.lineages.iter().map(|Lineage { ident, parent, fields, .. }| {
            let (name, declares) = (name_of(ident), fields.iter().map(|(index, _)| index));
            let parent =
                parent.as_ref().map(name_of).map_or(quote!(None), |parent| quote!(Some(#parent)));
            let parent = quote!(::core::option::Option::#parent);
            quote!(#private::Lineage { name: #name, parent: #parent, declares: &[#(#declares),*] })
        });
        quote! {
            impl #core::Loadable for #world {
                const VERSIONS: &'static [#private::Versioned] = #versions;
                const RETIRED_FIELDS: &'static [(
                    &'static ::core::primitive::str,
                    &'static ::core::primitive::str,
                )] = &[#(#fields),*];
                const SKIPPED: &'static [&'static ::core::primitive::str] = &[#(#skipped),*];
                const LINEAGE: &'static [#private::Lineage] = &[#(#lineages),*];

                fn __each_load<__EcsV: #private::EachLoad<Self>>(__ecs_visitor: &mut __EcsV) {
                    use #private::NoRepack as _;
                    #visits
                    #(#typed)*
                    #migrations
                }
            }

            impl<'__ecs_de> #private::serde::Deserialize<'__ecs_de> for #world {
                fn deserialize<__EcsD: #private::serde::Deserializer<'__ecs_de>>(
                    __ecs_deserializer: __EcsD,
                ) -> ::core::result::Result<Self, __EcsD::Error> {
                    #private::deserialize(__ecs_deserializer)
                }
            }
        }
    }
}
