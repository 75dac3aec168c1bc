//! The rules between a component's attributes, and between a component and what it requires.

use super::names::Index;
use crate::attributes::Attributes;
use crate::errors::Errors;
use crate::model::{Entry, name_of};
use crate::vocabulary::Subject;
use syn::Ident;
use syn::spanned::Spanned;

const MAX_DISABLERS: usize = 32;

pub fn limit_disablers(components: &mut [Entry], errors: &mut Errors) {
    let disablers = components.iter_mut().map(|component| &mut component.attributes.disables);
    let extra = disablers.filter(|span| span.is_some()).skip(MAX_DISABLERS);
    let extra: Vec<_> = extra.filter_map(Option::take).collect();
    if let Some(&span) = extra.first() {
        let fix = "merge some into one component that holds the reason";
        errors.add(span, "a world has at most 32 `#[disables]` components", fix);
    }
}

/// Reports each pair of attributes that cannot stand together, and drops one of the two.
pub fn drop_contradictions(component: &mut Entry, errors: &mut Errors) {
    let (name, attributes) = (component.name(), &mut component.attributes);
    let saved_role = match (attributes.relation, attributes.disables) {
        (Some(_), _) => Some(("is a relation", "links between entities")),
        (_, Some(_)) => Some(("disables entities", "which entities are disabled")),
        (None, None) => None,
    };
    if let Some((role, state)) = saved_role {
        let unsaved =
            [(attributes.transient.take(), "transient"), (attributes.local.take(), "local")];
        attributes.reclaim = None;
        for (span, attribute) in unsaved {
            let Some(span) = span else { continue };
            let problem = format!("`{name}` {role}, so it cannot be `#[{attribute}]`");
            errors.add(span, problem, format!("remove `#[{attribute}]`: a save must keep {state}"));
        }
    }
    drop_misplaced_index(&name, attributes, errors);
    if let (Some(span), Some(_)) = (attributes.track, attributes.local) {
        let problem = format!("`{name}` is `#[local]`, so it cannot be tracked");
        let fix = "remove `#[track]`: changes are part of the game's state. \
                   To get each lost value back, write `#[local(reclaim)]`";
        errors.add(span, problem, fix);
    }
}

fn drop_misplaced_index(name: &str, attributes: &mut Attributes, errors: &mut Errors) {
    let Some(span) = attributes.index else { return };
    let objection = if attributes.relation.is_some() {
        Some(("a relation", "`children` already finds the entities that name a target"))
    } else if attributes.local.is_some() {
        Some(("`#[local]`", "an index is part of the game's state, and a local value is not"))
    } else {
        None
    };
    if let Some((role, reason)) = objection {
        let problem = format!("`{name}` is {role}, so it cannot be indexed");
        errors.add(span, problem, format!("remove `#[index]`: {reason}"));
        (attributes.index, attributes.unique) = (None, None);
    } else if let Some(span) = attributes.unique.take_if(|_| attributes.transient.is_some()) {
        let problem = format!("`{name}` is `#[transient]`, so it cannot be unique");
        let fix = "write `#[index]`, or remove `#[transient]`: a value that is not saved \
                   must not decide whether a spawn is refused";
        errors.add(span, problem, fix);
    }
}

/// The indices of what a component requires, less any that it may not.
pub fn requirements(component: &Entry, index: &Index<'_>, errors: &mut Errors) -> Vec<usize> {
    let mut found = Vec::new();
    for ident in &component.attributes.requires {
        // What a part requires may be declared anywhere in a world, so only a world can miss it.
        match (index.has(ident), index.declaration.subject, &component.origin) {
            (false, Subject::Part, _) => continue,
            (false, Subject::World, Some(part)) => {
                let (name, written_in) = (&component.ident, &part.ident);
                let problem = format!(
                    "`{name}` of the part `{written_in}` requires `{ident}`, which this world lacks"
                );
                errors.add(part.path.span(), problem, index.fix_unknown(&name_of(ident)));
                continue;
            }
            _ => {}
        }
        let Some(place) = index.find(ident, errors) else { continue };
        if found.contains(&place) {
            let problem = format!("`{}` requires `{ident}` twice", component.name());
            errors.add(ident.span(), problem, "remove one");
        } else if let Some((problem, fix)) =
            objection(component, &index.declaration.components[place], ident)
        {
            errors.add(ident.span(), problem, fix);
        } else {
            found.push(place);
        }
    }
    found
}

/// Why `component` cannot require `needed`, and the fix.
fn objection(component: &Entry, needed: &Entry, ident: &Ident) -> Option<(String, String)> {
    let (name, attributes) = (component.name(), &needed.attributes);
    if needed.name() == name {
        Some((format!("`{name}` requires itself"), "remove this requirement".into()))
    } else if attributes.relation.is_some() && attributes.cascade.is_none() {
        Some((
            format!("`{name}` requires `{ident}`, a relation that is removed when its target dies"),
            format!("make `{ident}` a `#[relation(cascade)]`, or remove this requirement"),
        ))
    } else if attributes.local.is_some() && component.attributes.local.is_none() {
        Some((
            format!(
                "`{name}` is part of the game's state, but requires `{ident}`, which is `#[local]`"
            ),
            format!(
                "a restore or a load could not bring `{ident}` back: \
                 remove this requirement, or let `{ident}` require `{name}`"
            ),
        ))
    } else if component.is_saved() && !needed.is_saved() {
        Some((
            format!("`{name}` is saved, but requires `{ident}`, which is `#[transient]`"),
            format!("a load could not restore `{ident}`: save both, or make both transient"),
        ))
    } else {
        None
    }
}
