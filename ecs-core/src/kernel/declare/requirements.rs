//! `#[requires]`: what a set of components needs and is needed by, at compile time and at run time.

use super::info::ComponentInfo;
use super::layout::Layout;
use crate::Error;
use crate::kernel::mask::bits::Bits;
use crate::kernel::mask::set::ComponentSet;
use crate::kernel::support::compile_error::fail;

/// Fails the build unless `set` makes a whole entity.
#[track_caller]
pub(crate) const fn assert_whole(infos: &[ComponentInfo], set: ComponentSet) {
    let mut rest = set;
    while let Some(index) = rest.pop() {
        let mut requires = infos[index].declared.requires;
        while let [(needed, name), others @ ..] = requires {
            if !set.contains(*needed) {
                let (has, fix) = (infos[index].name(), "`; add that to the bundle");
                fail(&["this bundle has `", has, "`, which requires `", name, fix]);
            }
            requires = others;
        }
    }
}

/// The components outside `set` that it requires.
pub(crate) const fn needs(infos: &[ComponentInfo], set: ComponentSet) -> ComponentSet {
    let (mut found, mut rest) = (ComponentSet::EMPTY, set);
    while let Some(index) = rest.pop() {
        let mut requires = infos[index].declared.requires;
        while let [(needed, _), others @ ..] = requires {
            if !set.contains(*needed) {
                found.insert(*needed);
            }
            requires = others;
        }
    }
    found
}

/// The components outside a set that cannot be without it.
pub(crate) struct Dependents {
    /// Those that keep it from being removed.
    pub(crate) blocking: ComponentSet,
    /// The local ones, which go with it, as do those that require them in turn.
    pub(crate) evicted: ComponentSet,
}

pub(crate) const fn dependents(infos: &[ComponentInfo], set: ComponentSet) -> Dependents {
    let (mut blocking, mut evicted, mut rest) = (ComponentSet::EMPTY, ComponentSet::EMPTY, set);
    while let Some(index) = rest.pop() {
        let mut required_by = infos[index].declared.required_by;
        while let &[other, ref others @ ..] = required_by {
            if !set.contains(other) && !evicted.contains(other) {
                if infos[other].is_local() {
                    evicted.insert(other);
                    rest.insert(other);
                } else {
                    blocking.insert(other);
                }
            }
            required_by = others;
        }
    }
    Dependents { blocking, evicted }
}

/// Every `#[requires]` that an entity with this mask would break.
pub(crate) fn broken_requirements<W: Layout>(mask: W::Bits) -> impl Iterator<Item = Error> {
    mask.ones().flat_map(move |index| {
        let info = &W::COMPONENTS[index];
        let absent = info.declared.requires.iter().filter(move |(needed, _)| !mask.get(*needed));
        absent.map(|&(_, requires)| Error::Requirement { component: info.name(), requires })
    })
}

#[cold]
pub(crate) fn first_broken<W: Layout>(mask: W::Bits) -> Error {
    broken_requirements::<W>(mask).next().expect("the caller found a requirement broken")
}

/// Those of the components `held` that cannot stay on an entity whose other components are `rest`.
pub(crate) fn unsupported<W: Layout>(held: W::Bits, rest: W::Bits) -> W::Bits {
    let mut mask = held.or(rest);
    let lacks = |mask: W::Bits, index: usize| {
        W::COMPONENTS[index].declared.requires.iter().any(|&(needed, _)| !mask.get(needed))
    };
    while let Some(index) = mask.and(held).ones().find(|&index| lacks(mask, index)) {
        mask.set(index, false);
    }
    held.minus(mask)
}
