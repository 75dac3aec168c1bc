//! Resolving `#[children]`, and finding the mistakes in the trees that it describes.

use super::names::Index;
use crate::errors::Errors;
use crate::model::{Archetype, Child, Stamp, name_of};
use crate::vocabulary::Section;
use syn::Ident;

/// The most entities that one stamp may spawn. Nested lists multiply, so a few lines can ask for
/// more than any world holds.
const MAX_TREE: usize = 65_536;

/// The children that an archetype lists itself, without those that it inherits.
pub fn own(
    archetype: &Archetype,
    archetypes: &[Archetype],
    index: &Index<'_>,
    errors: &mut Errors,
) -> Vec<Child> {
    let mut children = Vec::new();
    for list in &archetype.attributes.children {
        let relation = relation(&list.relation, index, errors);
        for ident in &list.archetypes {
            if let (Some(relation), Some(stamp)) =
                (relation, stamp(ident, archetypes, index, errors))
            {
                children.push(Child { relation, stamp, ident: ident.clone() });
            }
        }
    }
    children
}

fn relation(ident: &Ident, index: &Index<'_>, errors: &mut Errors) -> Option<usize> {
    let place = index.find(ident, errors)?;
    let is_relation = index.declaration.components[place].attributes.relation.is_some();
    if !is_relation {
        let problem = format!("`{ident}` is not a relation, so it cannot hold children");
        errors.add(ident.span(), problem, format!("put `#[relation(cascade)]` on `{ident}`"));
    }
    is_relation.then_some(place)
}

/// The place of the archetype `ident` among those that are not abstract.
fn stamp(
    ident: &Ident,
    archetypes: &[Archetype],
    index: &Index<'_>,
    errors: &mut Errors,
) -> Option<usize> {
    let name = name_of(ident);
    let stamps = archetypes.iter().filter(|archetype| !archetype.is_abstract);
    let names: Vec<_> = stamps.map(|archetype| name_of(&archetype.ident)).collect();
    let found = names.iter().position(|known| *known == name);
    if found.is_some() || index.declaration.broken.contains(&name) {
        return found;
    }
    if archetypes.iter().any(|archetype| name_of(&archetype.ident) == name) {
        let problem = format!("`{name}` is abstract, so it has no template to stamp as a child");
        let fix = format!("name an archetype that inherits from `{name}`, or remove `abstract`");
        errors.add(ident.span(), problem, fix);
    } else {
        let fix = index.declaration.fix_unknown(&name, names, Section::Archetypes);
        errors.add(ident.span(), format!("unknown child archetype `{name}`"), fix);
    }
    None
}

/// Measures each tree. A link that closes a cycle or makes one too large is reported and cut.
pub fn prune(stamps: &mut [Stamp], errors: &mut Errors) {
    let sizes = vec![None; stamps.len()];
    let mut pruner = Pruner { stamps, sizes, path: Vec::new(), errors };
    for stamp in 0..pruner.stamps.len() {
        pruner.stamps[stamp].tree_size = pruner.size(stamp);
    }
}

struct Pruner<'a> {
    stamps: &'a mut [Stamp],
    /// How many entities each finished stamp spawns.
    sizes: Vec<Option<usize>>,
    /// The stamps that are being measured, outermost first.
    path: Vec<usize>,
    errors: &'a mut Errors,
}

impl Pruner<'_> {
    fn size(&mut self, stamp: usize) -> usize {
        if let Some(size) = self.sizes[stamp] {
            return size;
        }
        self.path.push(stamp);
        let mut size = 1;
        for child in std::mem::take(&mut self.stamps[stamp].children) {
            if let Some(start) = self.path.iter().position(|&outer| outer == child.stamp) {
                self.report_cycle(start, &child.ident);
                continue;
            }
            size += self.size(child.stamp);
            if size > MAX_TREE {
                let name = &self.stamps[stamp].ident;
                let problem = format!("one `{name}` would be more than 65,536 entities");
                self.errors.add(child.ident.span(), problem, "spawn these children from a system");
                self.stamps[stamp].children.clear();
                size = 1;
                break;
            }
            self.stamps[stamp].children.push(child);
        }
        self.path.pop();
        *self.sizes[stamp].insert(size)
    }

    fn report_cycle(&mut self, start: usize, child: &Ident) {
        let outer = self.path[start..].iter().map(|&stamp| &self.stamps[stamp].ident);
        let cycle: Vec<_> = outer.chain([child]).map(name_of).collect();
        let problem = format!("archetype `{child}` is its own child: {}", cycle.join(" -> "));
        let fix = "remove one of these children; an archetype also has those of its parent";
        self.errors.add(child.span(), problem, fix);
    }
}

/// Reports each child that lacks a component which its relation requires.
pub fn check_requirements(
    stamps: &[Stamp],
    requires: &[Vec<usize>],
    index: &Index<'_>,
    errors: &mut Errors,
) {
    let mut reported = Vec::new();
    for child in stamps.iter().flat_map(|stamp| &stamp.children) {
        for &needed in &requires[child.relation] {
            let mistake = (child.stamp, child.relation, needed);
            if stamps[child.stamp].has(needed) || reported.contains(&mistake) {
                continue;
            }
            reported.push(mistake);
            let [relation, needed] =
                [child.relation, needed].map(|place| &index.declaration.components[place].ident);
            let name = &child.ident;
            let problem =
                format!("as a child, `{name}` gets `{relation}`, which requires `{needed}`");
            errors.add(name.span(), problem, format!("add `{needed},` to `{name}`"));
        }
    }
}
