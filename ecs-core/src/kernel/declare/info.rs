//! What a world's declaration says about each component and archetype.

use crate::Entity;
use crate::kernel::support::compile_error::fail;
use core::fmt;

/// What a world knows about one of its components. See [`Ecs::components`](crate::Ecs::components).
pub struct ComponentInfo {
    pub(crate) declared: Declared,
    type_name: fn() -> &'static str,
    pub(crate) size: usize,
    pub(crate) needs_drop: bool,
    relation: Option<RelationKind>,
    local: Option<LocalKind>,
    index: Option<IndexKind>,
    disables: bool,
}

/// What becomes of a relation's source when its target dies.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub enum RelationKind {
    Plain,
    Cascade,
}

/// What becomes of a `#[local]` value that the world lets go of.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub enum LocalKind {
    Dropped,
    Reclaimed,
}

/// How many entities may hold one value of an `#[index]` component.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub enum IndexKind {
    Shared,
    Unique,
}

/// A component's line in the declaration.
#[doc(hidden)]
pub struct Declared {
    pub index: usize,
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub requires: &'static [(usize, &'static str)],
    pub required_by: &'static [usize],
    pub tracked: bool,
    pub transient: bool,
}

impl Declared {
    pub const fn of<T>(self) -> ComponentInfo {
        ComponentInfo {
            declared: self,
            type_name: core::any::type_name::<T>,
            size: size_of::<T>(),
            needs_drop: core::mem::needs_drop::<T>(),
            relation: None,
            local: None,
            index: None,
            disables: false,
        }
    }
}

impl ComponentInfo {
    #[doc(hidden)]
    pub const fn __relation(self, kind: RelationKind) -> Self {
        Self { relation: Some(kind), ..self }
    }

    #[doc(hidden)]
    pub const fn __local(self, kind: LocalKind) -> Self {
        Self { local: Some(kind), ..self }
    }

    #[doc(hidden)]
    pub const fn __index(self, kind: IndexKind) -> Self {
        Self { index: Some(kind), ..self }
    }

    #[doc(hidden)]
    pub const fn __disables(self) -> Self {
        Self { disables: true, ..self }
    }

    /// The name in the declaration, without any `r#`.
    pub const fn name(&self) -> &'static str {
        self.declared.name
    }

    /// The component's place in [`Ecs::components`](crate::Ecs::components). It changes when the
    /// declaration is reordered, so store the name instead.
    pub const fn index(&self) -> usize {
        self.declared.index
    }

    /// The Rust type, as [`core::any::type_name`] gives it.
    pub fn type_name(&self) -> &'static str {
        (self.type_name)()
    }

    /// Earlier names, from `#[alias]`.
    pub const fn aliases(&self) -> &'static [&'static str] {
        self.declared.aliases
    }

    /// The names in its `#[requires]`.
    pub fn requires(&self) -> impl ExactSizeIterator<Item = &'static str> + use<> {
        self.declared.requires.iter().map(|&(_, name)| name)
    }

    /// Whether it is declared `#[track]`.
    pub const fn is_tracked(&self) -> bool {
        self.declared.tracked
    }

    /// Whether it is declared `#[transient]`.
    pub const fn is_transient(&self) -> bool {
        self.declared.transient
    }

    /// Whether it is declared `#[relation]` or `#[relation(cascade)]`.
    pub const fn is_relation(&self) -> bool {
        self.relation.is_some()
    }

    /// Whether it is declared `#[relation(cascade)]`.
    pub const fn cascades(&self) -> bool {
        matches!(self.relation, Some(RelationKind::Cascade))
    }

    /// Whether it is declared `#[index]` or `#[index(unique)]`.
    pub const fn is_indexed(&self) -> bool {
        self.index.is_some()
    }

    /// Whether it is declared `#[index(unique)]`.
    pub const fn is_unique(&self) -> bool {
        matches!(self.index, Some(IndexKind::Unique))
    }

    /// Whether it is declared `#[disables]`.
    pub const fn disables(&self) -> bool {
        self.disables
    }

    /// Whether it is declared `#[local]` or `#[local(reclaim)]`.
    pub const fn is_local(&self) -> bool {
        self.local.is_some()
    }

    /// Whether it is declared `#[local(reclaim)]`.
    pub const fn is_reclaimed(&self) -> bool {
        matches!(self.local, Some(LocalKind::Reclaimed))
    }

    /// Whether it is a cascading relation, and `target` shows that it was never set.
    #[inline]
    pub(crate) fn is_unset(&self, target: Entity) -> bool {
        self.cascades() && target == Entity::DANGLING
    }

    /// Fails the build if it is a relation or indexed, which the world could not follow through a `&mut`.
    #[track_caller]
    pub(crate) const fn assert_mutable(&self) {
        if self.is_relation() || self.is_indexed() {
            let role = if self.is_relation() { "` is a relation" } else { "` is indexed" };
            fail(&[
                "`",
                self.name(),
                role,
                ", so it cannot be borrowed mutably; change it with `insert`",
            ]);
        }
    }

    pub(crate) fn answers_to(&self, name: &str) -> bool {
        self.name() == name || self.aliases().contains(&name)
    }
}

impl fmt::Debug for ComponentInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name(), self.type_name())
    }
}

/// What a world knows about one of its archetypes. See [`Ecs::archetypes`](crate::Ecs::archetypes).
#[derive(Debug)]
pub struct ArchetypeInfo {
    name: &'static str,
    aliases: &'static [&'static str],
    tree_size: usize,
}

#[doc(hidden)]
pub const fn archetype(name: &'static str, aliases: &'static [&'static str]) -> ArchetypeInfo {
    ArchetypeInfo { name, aliases, tree_size: 1 }
}

impl ArchetypeInfo {
    #[doc(hidden)]
    pub const fn __tree_size(mut self, entities: usize) -> Self {
        self.tree_size = entities;
        self
    }

    /// How many entities one stamp makes: itself, its `#[children]`, theirs and so on.
    pub const fn tree_size(&self) -> usize {
        self.tree_size
    }

    /// The name in the declaration, without any `r#`.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Earlier names, from `#[alias]`.
    pub const fn aliases(&self) -> &'static [&'static str] {
        self.aliases
    }

    pub(crate) fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.aliases.contains(&name)
    }
}
