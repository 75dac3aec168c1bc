//! What a system parameter borrows, as a constant, and the proof that no two clash.

use crate::declare::info::ComponentInfo;
use crate::declare::layout::ResourceInfo;
use crate::query::Access;
use crate::support::compile_error::fail;

pub enum Claim {
    /// Only what no parameter can change.
    Nothing,
    Query(Access),
    Read(ResourceInfo),
    Write(ResourceInfo),
    Commands,
}

/// Fails the build if these parameters would alias anything mutably.
pub(super) const fn check(mut claims: &[Claim], infos: &[ComponentInfo]) {
    while let [claim, rest @ ..] = claims {
        if let Claim::Query(access) = claim {
            access.check(infos);
        }
        let mut others = rest;
        while let [other, more @ ..] = others {
            check_pair(claim, other, infos);
            others = more;
        }
        claims = rest;
    }
}

const fn check_pair(a: &Claim, b: &Claim, infos: &[ComponentInfo]) {
    match (a, b) {
        (Claim::Query(a), Claim::Query(b)) => {
            if let Some(index) = a.conflict(b)
                && !a.is_disjoint(b)
            {
                fail(&[
                    "two queries of this system can borrow one entity's `",
                    infos[index].name(),
                    "`, at least one mutably; keep them apart with `With<T>` and `Without<T>`, \
                     or use one query and `get_disjoint_mut` or `for_each_pair`",
                ]);
            }
        }
        (Claim::Write(a), Claim::Read(b) | Claim::Write(b)) | (Claim::Read(a), Claim::Write(b))
            if a.index == b.index =>
        {
            let fix =
                "` twice, at least once mutably; keep the mutable parameter, which can read too";
            fail(&["this system borrows `", a.name, fix]);
        }
        (Claim::Commands, Claim::Commands) => {
            fail(&["this system takes `Commands` twice; remove one"])
        }
        _ => {}
    }
}
