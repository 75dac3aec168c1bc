//! What can go wrong at run time.

use crate::Entity;
use core::fmt;

/// Why an operation on a world or a query was refused. A refused operation changes nothing.
///
/// Components go by their names in [`define_world!`](crate::define_world).
///
#[doc = example!()]
/// let blank = world.spawn(());
/// let error = world.insert(blank, Velocity::default()).unwrap_err();
/// assert_eq!(error.to_string(), "`velocity` requires `position`, which the entity would not have");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The entity was despawned, or never lived in this world.
    Dead(Entity),
    /// An entity would have a component without one that it `#[requires]`.
    Requirement {
        /// The component that carries the `#[requires]`.
        component: &'static str,
        /// The component that would be absent.
        requires: &'static str,
    },
    /// The world is [`bounded`](crate::Ecs::bounded) and has no room.
    Full,
    /// The entity lacks a component that the query needs.
    MissingComponent {
        /// The entity that was asked for.
        entity: Entity,
        /// The first component that it lacks.
        component: &'static str,
    },
    /// The entity has the query's components, but the query's filter leaves it out.
    FilteredOut {
        /// The entity that was asked for.
        entity: Entity,
        /// The filter's type.
        filter: &'static str,
    },
    /// One entity was asked for twice, which would alias its components.
    Repeated(Entity),
    /// A query that should match one entity matches none.
    NoMatch {
        /// The query's type.
        query: &'static str,
        /// A component that the query needs and that an entity near to a match lacks.
        missing: Option<&'static str>,
    },
    /// A query that should match one entity matches several.
    ManyMatches {
        /// The query's type.
        query: &'static str,
        /// How many it matches.
        count: usize,
    },
    /// A relation would name an entity that is not alive.
    DeadTarget {
        /// The entity that would have the relation.
        entity: Entity,
        /// The relation's name.
        relation: &'static str,
        /// The dead entity.
        target: Entity,
    },
    /// A cascading relation would put an entity under itself.
    Cycle {
        /// The entity that would have the relation.
        entity: Entity,
        /// The relation's name.
        relation: &'static str,
        /// The entity itself, or one of its descendants.
        target: Entity,
    },
    /// A cascading relation is still [`Entity::DANGLING`], so it was never set.
    UnsetTarget {
        /// The entity that would have the relation, or `DANGLING` if that has no handle yet.
        entity: Entity,
        /// The relation's name.
        relation: &'static str,
    },
    /// The entity has a `#[disables]` component that the query does not name.
    Disabled {
        /// The entity that was asked for.
        entity: Entity,
        /// The component that hides it.
        component: &'static str,
    },
    /// An entity would get an `#[index(unique)]` value that another has.
    Duplicate {
        /// The component's name.
        component: &'static str,
        /// The entity that has the value.
        holder: Entity,
    },
    /// A component of a scene could not be rebuilt around new handles: writing it out and reading it
    /// back failed, or gave another value.
    Rewrite {
        /// The entity, by its handle in the scene.
        entity: Entity,
        /// The component's name.
        component: &'static str,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Dead(entity) => write!(f, "entity {entity} is not alive"),
            Self::Requirement { component, requires } => {
                write!(f, "`{component}` requires `{requires}`, which the entity would not have")
            }
            Self::Full => f.write_str("the world is full: it holds as many entities as its bound"),
            Self::MissingComponent { entity, component } => {
                write!(f, "entity {entity} has no `{component}`")
            }
            Self::FilteredOut { entity, filter } => {
                write!(f, "entity {entity} does not pass the filter `{}`", Short(filter))
            }
            Self::Repeated(entity) => write!(f, "entity {entity} was asked for twice"),
            Self::NoMatch { query, missing } => {
                write!(f, "expected one entity to match `{}`, but none does", Short(query))?;
                missing.map_or(Ok(()), |name| write!(f, ": `{name}` is missing"))
            }
            Self::ManyMatches { query, count } => {
                write!(f, "expected one entity to match `{}`, but {count} do", Short(query))
            }
            Self::DeadTarget { entity, relation, target } => {
                write!(f, "`{relation}` of entity {entity} would name {target}, which is not alive")
            }
            Self::Cycle { entity, relation, target } => {
                write!(f, "`{relation}` from entity {entity} to {target} closes a cycle")
            }
            Self::UnsetTarget { entity, relation } => {
                write!(f, "`{relation}` of ")?;
                match entity {
                    Entity::DANGLING => f.write_str("the new entity")?,
                    entity => write!(f, "entity {entity}")?,
                }
                f.write_str(" is still `Entity::DANGLING`, but a cascading relation needs a target")
            }
            Self::Duplicate { component, holder } => {
                write!(f, "`{component}` is unique, and entity {holder} already has this value")
            }
            Self::Rewrite { entity, component } => write!(
                f,
                "the handles in `{component}` of entity {entity} cannot be rewritten: \
                 its `Deserialize` does not give back what its `Serialize` wrote"
            ),
            Self::Disabled { entity, component } => {
                write!(
                    f,
                    "entity {entity} is disabled by `{component}`, which the query does not name"
                )
            }
        }
    }
}

impl core::error::Error for Error {}

/// Prints a type's name without module paths.
struct Short(&'static str);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .split_inclusive(['<', '>', '(', ')', '[', ']', ',', '&', ' '])
            .try_for_each(|path| f.write_str(path.rsplit("::").next().unwrap_or(path)))
    }
}

/// A [`bounded`](crate::Ecs::bounded) world had no room. Holds the bundle that did not fit.
///
#[doc = example!()]
/// let mut world = World::bounded(1);
/// world.spawn(Sprite(1));
/// let Full(sprite) = world.try_spawn(Sprite(2)).unwrap_err();
/// assert_eq!(sprite, Sprite(2));
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Full<B>(pub B);

impl<B> fmt::Debug for Full<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Full(..)")
    }
}

impl<B> fmt::Display for Full<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Error::Full.fmt(f)
    }
}

impl<B> core::error::Error for Full<B> {}

impl<B> From<Full<B>> for Error {
    fn from(_: Full<B>) -> Self {
        Self::Full
    }
}

#[cold]
#[track_caller]
pub(crate) fn panic_full() -> ! {
    panic!("{}; use `try_spawn` or `try_stamp`, or check `room` first", Error::Full)
}
