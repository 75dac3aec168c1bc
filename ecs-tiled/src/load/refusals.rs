//! The world's reasons to refuse an entity, in a designer's words.

use crate::problem::Fault;
use crate::{ObjectLabel, ProblemKind};
use ecs_core::{Error, GroupFault};

/// The most objects of a cycle that a message names.
const NAMED: usize = 20;

/// A fault of the first prefab that `fault` names. `label` gives a prefab's object, unless it is the map's.
pub(super) fn in_level(fault: &GroupFault, label: impl Fn(usize) -> Option<ObjectLabel>) -> Fault {
    let name = |&prefab: &usize| label(prefab).map_or("the map".into(), |it| it.to_string());
    match (fault.error, fault.is_in_child) {
        (Error::Requirement { component, requires }, false) => {
            let message = format!("`{component}` requires `{requires}`; add that component");
            Fault::error(ProblemKind::Requirement, message).within(component)
        }
        (Error::UnsetTarget { relation, .. }, false) => {
            let message = "must refer to the object that this one belongs to";
            Fault::error(ProblemKind::Relation, message).within(relation)
        }
        (Error::UnsetTarget { relation, .. }, true) => {
            let message =
                format!("one of its archetype's children has `{relation}` with no target");
            Fault::error(ProblemKind::Relation, message)
        }
        (Error::Cycle { relation, .. }, _) => {
            let around = fault.prefabs.iter().chain(&fault.prefabs[..1]).take(NAMED).map(name);
            let rest = if fault.prefabs.len() >= NAMED { " -> ..." } else { "" };
            let message =
                format!("this closes a cycle: {}{rest}", Vec::from_iter(around).join(" -> "));
            Fault::error(ProblemKind::Relation, message).within(relation)
        }
        (Error::Duplicate { component, .. }, false) => {
            duplicate(component, &name(&fault.prefabs[1]))
        }
        (Error::Duplicate { component, .. }, true) => {
            let holder = name(&fault.prefabs[1]);
            let message = format!(
                "one of its archetype's children has the same `{component}` as {holder} or a child \
                 of that, but it must be unique"
            );
            Fault::error(ProblemKind::Duplicate, message)
        }
        (other, _) => other.into(),
    }
}

pub(super) fn duplicate(component: &str, holder: &str) -> Fault {
    let message = format!("it must be unique, but {holder} has the same value");
    Fault::error(ProblemKind::Duplicate, message).within(component)
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        let kind = match error {
            Error::Full => ProblemKind::WorldFull,
            Error::Requirement { .. } => ProblemKind::Requirement,
            Error::Duplicate { .. } => ProblemKind::Duplicate,
            _ => ProblemKind::Relation,
        };
        Self::error(kind, error.to_string())
    }
}
