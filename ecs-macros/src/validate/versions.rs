//! The rules of `#[version]`, `#[before]`, `retired` and `migrations`.

use crate::attributes::{Attributes, Version};
use crate::errors::{Errors, suggest};
use crate::model::{Declaration, Entry, name_of};
use std::collections::HashMap;
use syn::spanned::Spanned;

/// A part has checked its own entries, so only those written here are looked at.
pub fn check(declaration: &mut Declaration, errors: &mut Errors) {
    let noun = declaration.subject.noun();
    let current = declaration.attributes.version.map_or(0, |version| version.number);
    let is_in_range = |Version { number, span }: Version, errors: &mut Errors| {
        if number == 0 {
            let fix = "give the version that made the change; the first patch is 1";
            errors.add(span, "no save is from before version 0", fix);
        } else if number > current {
            let problem =
                format!("this {noun}'s version is {current}, so it has no version {number}");
            errors.add(span, problem, format!("put `#[version({number})]` on the {noun}"));
        }
        (1..=current).contains(&number)
    };
    let check_befores = |attributes: &mut Attributes, errors: &mut Errors| {
        let is_saved = attributes.transient.is_none() && attributes.local.is_none();
        let mut seen = Vec::new();
        attributes.befores.retain(|before| {
            let Version { number, span } = before.version;
            if !is_saved {
                errors.add(span, "this entry is never loaded", "remove `#[before]`");
            } else if seen.contains(&number) {
                errors.add(
                    span,
                    format!("two types are given for before version {number}"),
                    "remove one",
                );
            } else {
                seen.push(number);
                return is_in_range(before.version, errors);
            }
            false
        });
    };

    let Declaration { components, resources, events, retired, migrations, .. } = declaration;
    let entries = [components, resources, events].into_iter().flatten();
    let entries = entries.map(|entry| (&mut entry.attributes, &entry.origin));
    for (attributes, origin) in
        entries.chain(retired.iter_mut().map(|it| (&mut it.attributes, &it.origin)))
    {
        if origin.is_none() {
            check_befores(attributes, errors);
        }
    }
    migrations.retain(|it| it.origin.is_some() || is_in_range(it.version, errors));
    check_retired(declaration, errors);
    check_part_names(declaration, errors);
}

fn check_retired(declaration: &Declaration, errors: &mut Errors) {
    let Declaration { components, resources, events, retired, broken, disabled, .. } = declaration;
    for (place, gone) in retired.iter().enumerate().filter(|(_, it)| it.handler.is_some()) {
        let name = name_of(&gone.ident);
        let answers = |it: &Entry| {
            it.name() == name || it.attributes.aliases.iter().any(|alias| alias.value() == name)
        };
        let span = gone.origin.as_ref().map_or(gone.ident.span(), |part| part.path.span());
        if components.iter().any(|component| component.is_saved() && answers(component)) {
            let problem =
                format!("`{name}` still names a component, so this function would never run");
            errors.add(span, problem, "remove one; to change a component's type, use `#[before]`");
        } else if retired[..place].iter().any(|it| it.ty.is_some() && name_of(&it.ident) == name) {
            errors.add(span, format!("`{name}` is retired twice"), "remove one");
        }
    }

    let entries = components.iter().chain(resources).chain(events).map(Entry::name);
    let typed = retired.iter().filter(|it| it.ty.is_some()).map(|it| name_of(&it.ident));
    let known: Vec<_> = entries.chain(typed).collect();
    for field in declaration.retired_fields.iter().filter(|field| field.origin.is_none()) {
        let name = name_of(&field.entry);
        if ![&known, broken, disabled].iter().any(|names| names.contains(&name)) {
            let otherwise = "start with the present name of the component, resource or event";
            let problem = format!("`{name}` is no component, resource or event");
            errors.add(field.entry.span(), problem, suggest(&name, &known, otherwise));
        }
    }
}

/// A save keeps each part's version under its name.
fn check_part_names(declaration: &Declaration, errors: &mut Errors) {
    let mut owners = HashMap::new();
    for part in declaration.origins.iter().filter(|part| part.attributes.version.is_some()) {
        let aliases = part.attributes.aliases.iter().map(syn::LitStr::value);
        for name in aliases.chain([name_of(&part.ident)]) {
            if owners.insert(name.clone(), &part.id).is_some_and(|other| *other != part.id) {
                let problem = format!("two parts with a `#[version]` are called `{name}`");
                errors.add(
                    part.path.span(),
                    problem,
                    "rename one: a save knows a part by its name",
                );
            }
        }
    }
}
