//! What a query touches, as a constant, and the proofs that nothing is aliased.

use crate::kernel::declare::info::ComponentInfo;
use crate::kernel::support::compile_error::fail;

/// A query's terms, by component index.
#[doc(hidden)]
pub enum Access {
    Read(usize),
    Write(usize),
    With(usize),
    /// Like `With`, and what matches changes as the component is written.
    Watch(usize),
    Without(usize),
    /// Borrows what is inside, but proves nothing about the entities that match.
    Optional(&'static Access),
    /// Borrows what is inside from any entity at all, so no filter keeps it apart.
    Elsewhere(&'static Access),
    All(&'static [Access]),
    Any(&'static [Access]),
}

impl Access {
    pub(crate) const NOTHING: Self = Self::All(&[]);

    pub(crate) const fn children(&self) -> &[Self] {
        match self {
            Self::Optional(inner) | Self::Elsewhere(inner) => core::slice::from_ref(*inner),
            Self::All(terms) | Self::Any(terms) => terms,
            _ => &[],
        }
    }

    /// Fails the build if one item of this query would alias a component mutably.
    #[track_caller]
    pub(crate) const fn check(&self, infos: &[ComponentInfo]) {
        if let Self::Write(index) = self {
            infos[*index].assert_mutable();
        }
        self.check_reach(self, infos);
        let mut terms = self.children();
        while let [term, rest @ ..] = terms {
            term.check(infos);
            if let Some(index) = term.conflict_with_any(rest) {
                let fix = "` twice, at least once mutably; remove one of the two";
                fail(&["this query borrows `", infos[index].name(), fix]);
            }
            terms = rest;
        }
    }

    /// Fails the build if this reads, on other entities, a component that `writer` writes.
    #[track_caller]
    pub(crate) const fn check_reach(&self, writer: &Self, infos: &[ComponentInfo]) {
        if let Self::Elsewhere(inner) = self
            && let Some(index) = inner.conflict(writer)
        {
            fail(&[
                "`Via` can read any entity's `",
                infos[index].name(),
                "`, which is also borrowed mutably; write to another component, \
                 or look the target up in a query that `Without<T>` keeps apart",
            ]);
        }
        let mut terms = self.children();
        while let [term, rest @ ..] = terms {
            term.check_reach(writer, infos);
            terms = rest;
        }
    }

    /// Whether any term mentions a component of the entity that matches.
    pub(crate) const fn names(&self, component: usize) -> bool {
        if let Self::Elsewhere(_) = self {
            return false;
        }
        if let Self::Read(index)
        | Self::Write(index)
        | Self::With(index)
        | Self::Watch(index)
        | Self::Without(index) = self
        {
            return *index == component;
        }
        let mut terms = self.children();
        while let [term, rest @ ..] = terms {
            if term.names(component) {
                return true;
            }
            terms = rest;
        }
        false
    }

    /// A component that both borrow, one of them mutably.
    pub(crate) const fn conflict(&self, other: &Self) -> Option<usize> {
        match (self, other) {
            (&Self::Write(a), &(Self::Read(b) | Self::Write(b)))
            | (&Self::Read(a), &Self::Write(b)) => {
                if a == b {
                    Some(a)
                } else {
                    None
                }
            }
            (Self::Read(_) | Self::Write(_), _) => self.conflict_with_any(other.children()),
            _ => other.conflict_with_any(self.children()),
        }
    }

    const fn conflict_with_any(&self, mut others: &[Self]) -> Option<usize> {
        while let [other, rest @ ..] = others {
            if let Some(index) = other.conflict(self) {
                return Some(index);
            }
            others = rest;
        }
        None
    }

    /// Whether no entity can match both. `false` if that cannot be shown.
    pub(crate) const fn is_disjoint(&self, other: &Self) -> bool {
        self.excludes(other) || other.excludes(self)
    }

    const fn excludes(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::All(terms), _) => count_excluding(terms, other) > 0,
            (Self::Any(terms), _) => count_excluding(terms, other) == terms.len(),
            (_, Self::All(_) | Self::Any(_)) => other.excludes(self),
            (&Self::Watch(a), other) | (other, &Self::Watch(a)) => Self::With(a).excludes(other),
            (&(Self::Read(a) | Self::Write(a) | Self::With(a)), &Self::Without(b))
            | (&Self::Without(b), &(Self::Read(a) | Self::Write(a) | Self::With(a))) => a == b,
            _ => false,
        }
    }
}

const fn count_excluding(mut terms: &[Access], other: &Access) -> usize {
    let mut count = 0;
    while let [term, rest @ ..] = terms {
        count += term.excludes(other) as usize;
        terms = rest;
    }
    count
}
