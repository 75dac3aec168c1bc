//! Resolving names, and finding the mistakes in a declaration's entries.

mod children;
mod components;
mod inherit;
mod names;
mod versions;

use crate::errors::Errors;
use crate::model::{Declaration, Derives, Entry, World};
use crate::tokens::tuple_parts;
use names::{Index, Names, Site};
use proc_macro2::TokenStream;
use std::collections::HashMap;
use syn::spanned::Spanned;

const MAX_COMPONENTS: usize = 1024;

pub fn validate(mut declaration: Declaration, errors: &mut Errors) -> World {
    let Declaration { components, resources, events, broken, .. } = &mut declaration;
    components.iter_mut().for_each(|component| components::drop_contradictions(component, errors));
    for (entries, noun) in
        [(&mut *components, "component"), (resources, "resource"), (events, "event")]
    {
        drop_repeats(entries, noun, broken, errors);
    }
    drop_bundles(components, broken, errors);
    components::limit_disablers(components, errors);
    if let Some(extra) = components.get(MAX_COMPONENTS) {
        let fix = "merge components that always go together, or use a second world";
        errors.add(extra.ident.span(), "a world has at most 1,024 components", fix);
        broken.extend(components.drain(MAX_COMPONENTS..).map(|entry| entry.name()));
    }
    versions::check(&mut declaration, errors);
    let derives = derives(&declaration, errors);
    let index = Index::new(&declaration);
    let requires: Vec<_> = declaration
        .components
        .iter()
        .map(|component| components::requirements(component, &index, errors))
        .collect();
    let (stamps, lineages) = inherit::resolve(&mut declaration, &requires, errors);
    World { declaration, derives, requires, stamps, lineages }
}

fn drop_repeats(
    entries: &mut Vec<Entry>,
    noun: &'static str,
    broken: &mut Vec<String>,
    errors: &mut Errors,
) {
    let (mut names, mut types) = (HashMap::new(), HashMap::new());
    entries.retain(|entry| {
        let (name, ty) = (entry.name(), entry.ty.to_string());
        let site = Site(entry.ident.clone(), entry.origin.clone());
        if let Some(first) = names.insert(name.clone(), site.clone()) {
            site.report_repeat(&first, noun, errors);
            return false;
        }
        if let Some(first) = types.get(&ty) {
            let fix =
                format!("each {noun} is found by its type, so wrap one in a struct of its own");
            errors.add(entry.ty.span(), format!("`{name}` has the same type as `{first}`"), fix);
            broken.push(name);
            return false;
        }
        types.insert(ty, name).is_none()
    });
    let mut names = Names::new(noun, entries.iter().map(|entry| &entry.ident));
    for entry in entries {
        names.drop_clashing(&entry.ident, &mut entry.attributes.aliases, errors);
        if let (Some(span), Some(_)) = (entry.attributes.transient, entry.attributes.local) {
            errors.add(
                span,
                format!("a `#[local]` {noun} is never saved anyway"),
                "remove `#[transient]`",
            );
        }
    }
}

/// Drops components whose type already means several components.
fn drop_bundles(components: &mut Vec<Entry>, broken: &mut Vec<String>, errors: &mut Errors) {
    fn is_bundle(ty: &TokenStream, components: &[String]) -> bool {
        let is_part = |part: &TokenStream| {
            components.contains(&part.to_string()) || is_bundle(part, components)
        };
        tuple_parts(ty).is_some_and(|parts| parts.iter().all(is_part))
    }

    let types: Vec<_> = components.iter().map(|component| component.ty.to_string()).collect();
    for bundle in components.extract_if(.., |component| is_bundle(&component.ty, &types)) {
        let problem =
            format!("the type of `{}` is a bundle, so `spawn` would take it apart", bundle.ident);
        errors.add(bundle.ty.span(), problem, "wrap it in a struct of its own");
        broken.push(bundle.name());
    }
}

fn derives(declaration: &Declaration, errors: &mut Errors) -> Derives {
    let mut derives = Derives::default();
    for segment in declaration.attributes.derives.iter().filter_map(|path| path.segments.last()) {
        let span = segment.ident.span();
        match segment.ident.to_string().as_str() {
            "Clone" => derives.clone = Some(span),
            "Debug" => derives.debug = Some(span),
            "Serialize" => derives.serialize = Some(span),
            "Deserialize" => derives.deserialize = Some(span),
            // Every world has it.
            "Default" => {}
            other => {
                let fix = "it can derive `Clone`, `Debug`, `Serialize` and `Deserialize`; compare worlds with `diff`";
                errors.add(span, format!("a world cannot derive `{other}`"), fix);
            }
        }
    }
    derives
}
