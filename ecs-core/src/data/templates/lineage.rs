//! The declared archetypes and their parents, by name.

use crate::SerdeWorld;
use crate::save::Lineage;

/// An archetype and its ancestors, nearest first. Empty if none is declared with this name or alias.
pub(super) fn line<W: SerdeWorld>(
    archetype: &str,
) -> impl Iterator<Item = &'static Lineage> + Clone + use<W> {
    let aliased = W::ARCHETYPES.iter().find(|info| info.answers_to(archetype));
    let find = |name: &str| W::LINEAGE.iter().find(|lineage| lineage.name == name);
    let first = find(aliased.map_or(archetype, |info| info.name()));
    core::iter::successors(first, move |child| find(child.parent?))
}

/// The true name of a declared archetype, abstract or not.
pub(super) fn declared<W: SerdeWorld>(archetype: &str) -> Option<&'static str> {
    line::<W>(archetype).next().map(|lineage| lineage.name)
}

/// The index of a declared archetype that is not abstract.
pub(super) fn concrete<W: SerdeWorld>(archetype: &str) -> Option<usize> {
    W::ARCHETYPES.iter().position(|info| info.answers_to(archetype))
}

/// Whether a declared archetype has this component.
pub(super) fn has<W: SerdeWorld>(archetype: &str, component: usize) -> bool {
    line::<W>(archetype).any(|lineage| lineage.declares.contains(&component))
}

/// Whether `archetype` is `ancestor`, or has this component from it.
pub(super) fn inherits<W: SerdeWorld>(archetype: &str, ancestor: &str, component: usize) -> bool {
    let mut line = line::<W>(archetype);
    let giver = line.find(|it| it.name == ancestor || it.declares.contains(&component));
    giver.is_some_and(|it| it.name == ancestor)
}
