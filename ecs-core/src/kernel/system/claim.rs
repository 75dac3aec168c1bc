//! What a system parameter borrows, as a constant, and the proof that no two clash.

use crate::kernel::declare::info::ComponentInfo;
use crate::kernel::declare::layout::{Layout, ResourceInfo};
use crate::kernel::query::Access;
use crate::kernel::support::compile_error::fail;

#[doc(hidden)]
pub enum Claim {
    /// It reads only what stays fixed while a system runs, such as lists of removals and the index of a
    /// relation, so it can clash with no other parameter.
    Nothing,
    Query(Access),
    Read(ResourceInfo),
    Write(ResourceInfo),
    Commands,
    /// A tuple of parameters, or a struct of them.
    All(&'static [Claim]),
}

/// Who holds two claims.
#[derive(Clone, Copy)]
enum Holders {
    OneSystem,
    /// Two systems that run at once.
    Group,
}

pub(super) const fn takes_commands(mut claims: &[Claim]) -> bool {
    while let [claim, rest @ ..] = claims {
        match claim {
            Claim::Commands => return true,
            Claim::All(inner) if takes_commands(inner) => return true,
            _ => claims = rest,
        }
    }
    false
}

/// Fails the build if these parameters would alias anything mutably.
#[track_caller]
pub(super) const fn check(claims: &[Claim], infos: &[ComponentInfo]) {
    check_among(claims, Holders::OneSystem, infos);
}

/// Fails the build unless these systems, a claim for each, are sound and blind to each other's work.
#[track_caller]
pub(crate) const fn check_group<W: Layout>(systems: &[Claim]) {
    check_among(systems, Holders::Group, W::COMPONENTS);
}

#[track_caller]
const fn check_among(mut claims: &[Claim], holders: Holders, infos: &[ComponentInfo]) {
    while let [claim, rest @ ..] = claims {
        match claim {
            Claim::Query(access) => access.check(infos),
            Claim::All(inner) => check(inner, infos),
            _ => {}
        }
        check_against(claim, rest, holders, infos);
        claims = rest;
    }
}

#[track_caller]
const fn check_against(
    claim: &Claim,
    mut others: &[Claim],
    holders: Holders,
    infos: &[ComponentInfo],
) {
    while let [other, rest @ ..] = others {
        check_pair(claim, other, holders, infos);
        others = rest;
    }
}

#[track_caller]
const fn check_pair(a: &Claim, b: &Claim, holders: Holders, infos: &[ComponentInfo]) {
    match (a, b) {
        (Claim::All(inner), other) | (other, Claim::All(inner)) => {
            check_against(other, inner, holders, infos)
        }
        (Claim::Query(a), Claim::Query(b)) => {
            a.check_reach(b, infos);
            b.check_reach(a, infos);
            match holders {
                _ if a.is_disjoint(b) => {}
                Holders::OneSystem => check_queries(a, b, infos),
                Holders::Group => check_parallel_queries(a, b, infos),
            }
        }
        (Claim::Write(a), Claim::Read(b) | Claim::Write(b)) | (Claim::Read(a), Claim::Write(b))
            if a.index == b.index =>
        {
            match holders {
                Holders::OneSystem => fail(&[
                    "this system borrows `",
                    a.name,
                    "` twice, at least once mutably; keep the mutable parameter, which can read too",
                ]),
                Holders::Group => fail(&[
                    "two systems of this parallel group borrow `",
                    a.name,
                    "`, at least one mutably; take one of them out of the group",
                ]),
            }
        }
        (Claim::Commands, Claim::Commands) => {
            fail(&["this system takes `Commands` twice; remove one"])
        }
        _ => {}
    }
}

#[track_caller]
const fn check_queries(a: &Access, b: &Access, infos: &[ComponentInfo]) {
    if let Some(index) = a.conflict(b) {
        fail(&[
            "two queries of this system can borrow one entity's `",
            infos[index].name(),
            "`, at least one mutably; keep them apart with `With<T>` and `Without<T>`, \
             or use one query and `get_disjoint_mut` or `for_each_pair`",
        ]);
    }
}

#[track_caller]
const fn check_parallel_queries(a: &Access, b: &Access, infos: &[ComponentInfo]) {
    let fix =
        "; take one of them out of the group, or keep them apart with `With<T>` and `Without<T>`";
    if let Some(index) = a.conflict(b) {
        let problem = "two systems of this parallel group can borrow one entity's `";
        fail(&[problem, infos[index].name(), "`, at least one mutably", fix]);
    }
    if let (Some(index), _) | (_, Some(index)) = (watched(a, b), watched(b, a)) {
        let problem = "one system of this parallel group writes `";
        fail(&[problem, infos[index].name(), "`, which another filters by `ChangedThisTick`", fix]);
    }
}

/// A component that `writer` changes, and whose changes decide what `watcher` matches.
const fn watched(watcher: &Access, writer: &Access) -> Option<usize> {
    let mut terms = watcher.children();
    while let [term, rest @ ..] = terms {
        if let Some(index) = watched(term, writer) {
            return Some(index);
        }
        terms = rest;
    }
    match watcher {
        &Access::Watch(index) => Access::Read(index).conflict(writer),
        _ => None,
    }
}
