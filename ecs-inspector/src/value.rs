//! Naming the parts of a world's values, and putting values into words.

use ecs_core::reflect::{Place, Step, TypeInfo, Value, ValueError};
use ecs_core::{ByName, Entity};
use std::fmt;
use std::sync::Arc;

pub const SUMMARY_CHARS: usize = 160;

/// Where a whole value lives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Home {
    Component(Entity, &'static str),
    Resource(&'static str),
    /// An archetype, which may come from a file, and one of its components.
    Template(Arc<str>, &'static str),
}

impl Home {
    pub fn place(&self) -> Place<'_> {
        match *self {
            Self::Component(entity, name) => Place::Component(entity, name),
            Self::Resource(name) => Place::Resource(name),
            Self::Template(ref archetype, name) => Place::Template(archetype, name),
        }
    }

    pub fn entity(&self) -> Option<Entity> {
        if let Self::Component(entity, _) = *self { Some(entity) } else { None }
    }

    /// The name of the component or resource.
    pub fn name(&self) -> &'static str {
        let (Self::Component(_, name) | Self::Resource(name) | Self::Template(_, name)) = self;
        name
    }

    /// The same for every home that holds the same type.
    pub fn kind(&self) -> Self {
        match self {
            Self::Resource(name) => Self::Resource(name),
            _ => Self::Component(Entity::DANGLING, self.name()),
        }
    }
}

/// A part of a value in the world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub home: Home,
    pub path: Vec<Step>,
}

impl Address {
    /// The whole value, with any fields on the way to this part that serde left out filled in.
    pub fn read_whole<W: ByName>(&self, world: &W) -> Result<Value, ValueError> {
        let mut whole = world.value(self.home.place())?;
        for path in (1..=self.path.len()).map(|end| &self.path[..end]) {
            if let Some(gap @ Value::Absent) = whole.at_mut(path) {
                *gap = left_out(&W::type_at(self.home.place())?, path);
            }
        }
        Ok(whole)
    }
}

/// As `Good.velocity.x`, without the entity.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Home::Template(archetype, _) = &self.home {
            write!(f, "{archetype}.")?;
        }
        f.write_str(self.home.name())?;
        self.path.iter().try_for_each(|step| match step {
            Step::Field(name) | Step::Variant(name) => write!(f, ".{name}"),
            Step::Index(at) | Step::Key(at) | Step::Entry(at) => write!(f, "[{at}]"),
            _ => Ok(()),
        })
    }
}

/// What a field holds when `skip_serializing_if` leaves it out.
pub fn left_out(ty: &TypeInfo, path: &[Step]) -> Value {
    let given = ty.field_default(path).filter(|value| *value != Value::Absent);
    given.or_else(|| ty.start(path)).unwrap_or(Value::Absent)
}

/// The nearest `f64`, if it is a number.
pub fn number(value: &Value) -> Option<f64> {
    match *value {
        Value::Int(value) => Some(value as f64),
        Value::Huge(value) => Some(value as f64),
        Value::F32(value) => Some(value.into()),
        Value::F64(value) => Some(value),
        _ => None,
    }
}

/// How many NaNs and infinities it holds.
pub fn non_finite(value: &Value) -> usize {
    let own = number(value).is_some_and(|number| !number.is_finite());
    usize::from(own) + value.parts().map(|(_, part)| non_finite(part)).sum::<usize>()
}

/// One line, cut short if it is long.
pub fn summary(value: &Value) -> String {
    format!("{value:.SUMMARY_CHARS$}")
}
