//! Flattening archetypes through their parents, and finding the mistakes in them.

use super::children;
use super::names::{Index, Names, Site};
use crate::errors::Errors;
use crate::model::{Archetype, Declaration, Field, Lineage, Stamp, generated_at, name_of};
use crate::vocabulary::Section;
use quote::format_ident;
use std::collections::HashMap;
use syn::Ident;
use syn::spanned::Spanned;

/// Methods of `Ecs` that a generated constructor would hide.
const TAKEN: [&str; 2] = ["spawn_batch", "spawn_prefab"];

type Fields = Vec<(usize, Field)>;

pub fn resolve(
    declaration: &mut Declaration,
    requires: &[Vec<usize>],
    errors: &mut Errors,
) -> (Vec<Stamp>, Vec<Lineage>) {
    let mut archetypes = std::mem::take(&mut declaration.archetypes);
    drop_clashes(&mut archetypes, declaration, errors);
    let index = Index::new(declaration);
    let own: Vec<_> =
        archetypes.iter().map(|archetype| own_fields(archetype, &index, errors)).collect();
    let mut sound: Vec<_> =
        archetypes.iter().zip(&own).map(|(a, own)| a.fields.len() == own.len()).collect();
    let parents = parents(&archetypes, declaration, &mut sound, errors);
    let own_children: Vec<_> = archetypes
        .iter()
        .map(|parent| children::own(parent, &archetypes, &index, errors))
        .collect();
    let lineage = |place: usize| Lineage {
        portable: archetypes[place].attributes.portable.clone(),
        ident: archetypes[place].ident.clone(),
        parent: parents[place].map(|parent| archetypes[parent].ident.clone()),
        fields: own[place].clone(),
        origin: archetypes[place].origin.clone(),
    };
    let lineages = (0..archetypes.len()).map(lineage).collect();

    let (mut stamps, mut reported) = (Vec::new(), Vec::new());
    for (place, archetype) in archetypes.into_iter().enumerate().filter(|(_, a)| !a.is_abstract) {
        let line: Vec<_> = std::iter::successors(Some(place), |&child| parents[child]).collect();
        let mut fields = Fields::new();
        for (component, field) in line.iter().rev().flat_map(|&ancestor| &own[ancestor]) {
            match fields.iter_mut().find(|(known, _)| known == component) {
                Some((_, inherited)) => *inherited = field.clone(),
                None => fields.push((*component, field.clone())),
            }
        }
        // After another mistake in the line, a missing component is most likely its echo.
        if line.iter().all(|&ancestor| sound[ancestor]) && declaration.broken.is_empty() {
            for (component, field) in &fields {
                let absent = requires[*component]
                    .iter()
                    .filter(|&needed| fields.iter().all(|(has, _)| has != needed));
                for &needed in absent {
                    // Siblings that inherit one faulty entry share one error.
                    let source = line
                        .iter()
                        .find(|&&ancestor| own[ancestor].iter().any(|(has, _)| has == component));
                    let mistake = (source.copied(), *component, needed);
                    if !reported.contains(&mistake) {
                        reported.push(mistake);
                        report_requirement(
                            &archetype,
                            field,
                            &declaration.components[needed].ident,
                            errors,
                        );
                    }
                }
            }
        }
        let Archetype { attributes, ident, origin, .. } = archetype;
        let children = line.iter().rev().flat_map(|&ancestor| own_children[ancestor].clone());
        let (children, constructor) = (children.collect(), constructor(&ident));
        stamps.push(Stamp {
            attributes,
            constructor,
            ident,
            fields,
            children,
            tree_size: 1,
            origin,
        });
    }
    children::prune(&mut stamps, errors);
    if !sound.contains(&false) && declaration.broken.is_empty() {
        children::check_requirements(&stamps, requires, &index, errors);
    }
    (stamps, lineages)
}

fn report_requirement(archetype: &Archetype, field: &Field, needed: &Ident, errors: &mut Errors) {
    let (name, has) = (&archetype.ident, &field.ident);
    let or_parent = if archetype.parent.is_some() { " or to its parent" } else { "" };
    errors.add(
        has.span(),
        format!("archetype `{name}` has `{has}`, which requires `{needed}`"),
        format!("add `{needed},` to `{name}`{or_parent}"),
    );
}

fn own_fields(archetype: &Archetype, index: &Index<'_>, errors: &mut Errors) -> Fields {
    let mut fields = Fields::new();
    for field in &archetype.fields {
        match index.find(&field.ident, errors) {
            Some(component) if fields.iter().any(|(known, _)| *known == component) => {
                let problem =
                    format!("archetype `{}` has `{}` twice", archetype.ident, field.ident);
                errors.add(field.ident.span(), problem, "remove one");
            }
            Some(component)
                if index.declaration.components[component].attributes.local.is_some() =>
            {
                let (name, local) = (&archetype.ident, &field.ident);
                let problem =
                    format!("`{local}` is `#[local]`, so it cannot be in archetype `{name}`");
                let fix = "a local value is never copied: insert it from a system that queries `Without` it";
                errors.add(local.span(), problem, fix);
            }
            Some(component) => fields.push((component, field.clone())),
            None => {}
        }
    }
    fields
}

/// Each archetype's parent. A link that is unknown or closes a cycle is reported and cut.
fn parents(
    archetypes: &[Archetype],
    declaration: &Declaration,
    sound: &mut [bool],
    errors: &mut Errors,
) -> Vec<Option<usize>> {
    let names: Vec<_> = archetypes.iter().map(|archetype| name_of(&archetype.ident)).collect();
    let mut parents = vec![None; archetypes.len()];
    for (child, archetype) in archetypes.iter().enumerate() {
        let Some(ident) = &archetype.parent else { continue };
        let name = name_of(ident);
        let parent = names.iter().position(|known| *known == name);
        let line: Vec<_> = std::iter::successors(parent, |&ancestor| parents[ancestor]).collect();
        if line.contains(&child) {
            let cycle: Vec<_> =
                [child].iter().chain(&line).map(|&place| names[place].as_str()).collect();
            let problem = format!(
                "archetype `{}` inherits from itself: {}",
                names[child],
                cycle.join(" -> ")
            );
            errors.add(ident.span(), problem, "remove one of these parents");
        } else if parent.is_some() {
            parents[child] = parent;
        } else if !declaration.broken.contains(&name) {
            let fix = declaration.fix_unknown(&name, names.clone(), Section::Archetypes);
            errors.add(ident.span(), format!("unknown parent archetype `{name}`"), fix);
        }
        sound[child] &= parents[child].is_some();
    }
    parents
}

/// Drops repeated archetypes, and makes abstract those whose struct or constructor cannot exist.
fn drop_clashes(
    archetypes: &mut Vec<Archetype>,
    declaration: &mut Declaration,
    errors: &mut Errors,
) {
    let (mut seen, mut constructors) = (HashMap::new(), Vec::<(Ident, String)>::new());
    archetypes.retain_mut(|archetype| {
        let (name, span) = (name_of(&archetype.ident), archetype.ident.span());
        let site = Site(archetype.ident.clone(), archetype.origin.clone());
        if let Some(first) = seen.insert(name.clone(), site.clone()) {
            site.report_repeat(&first, "archetype", errors);
            return false;
        }
        if archetype.is_abstract {
            report_unused_attributes(archetype, errors);
            return true;
        }
        let method = constructor(&archetype.ident);
        let entries =
            declaration.components.iter().chain(&declaration.resources).chain(&declaration.events);
        // The struct of a part's archetype stands beside that part, and can clash with nothing here.
        let has_struct = archetype.origin.is_none();
        let clash = if has_struct && name == name_of(&declaration.ident) {
            Some(format!("its struct would have the name of the {}", declaration.subject.noun()))
        } else if let Some(entry) =
            entries.into_iter().find(|entry| has_struct && entry.ty.to_string() == name)
        {
            Some(format!("its struct would have the name of the type of `{}`", entry.ident))
        } else if TAKEN.iter().any(|taken| method == taken) {
            Some(format!("its constructor would hide the method `{method}`"))
        } else {
            let other = constructors.iter().find(|(known, _)| *known == method);
            other.map(|(_, other)| format!("`{other}` also has the constructor `{method}`"))
        };
        if let Some(clash) = clash {
            errors.add(
                span,
                format!("archetype `{name}` clashes: {clash}"),
                "rename the archetype",
            );
            archetype.is_abstract = true;
            declaration.broken.push(name.clone());
        }
        constructors.push((method, name));
        true
    });
    let mut names = Names::new("archetype", archetypes.iter().map(|archetype| &archetype.ident));
    for archetype in archetypes {
        names.drop_clashing(&archetype.ident, &mut archetype.attributes.aliases, errors);
    }
}

fn report_unused_attributes(parent: &Archetype, errors: &mut Errors) {
    let derive = parent.attributes.derives.first().map(|path| (path.span(), "derive"));
    let alias = parent.attributes.aliases.first().map(|alias| (alias.span(), "alias"));
    for (span, attribute) in derive.into_iter().chain(alias) {
        let problem = format!("`#[{attribute}]` does nothing on an abstract archetype");
        errors.add(span, problem, format!("put it on the children of `{}`", parent.ident));
    }
}

/// `spawn_ufo_pilot` for `UFOPilot`.
fn constructor(archetype: &Ident) -> Ident {
    let letters: Vec<char> = name_of(archetype).chars().collect();
    let mut snake = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let follows_word = at > 0 && letters[at - 1] != '_';
        let starts_word = || {
            !letters[at - 1].is_uppercase()
                || letters.get(at + 1).is_some_and(|next| next.is_lowercase())
        };
        if letter.is_uppercase() && follows_word && starts_word() {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
    }
    format_ident!("spawn_{snake}", span = generated_at(archetype.span()))
}
