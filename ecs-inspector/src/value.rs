//! Naming the parts of a world's values, and putting values into words.

use ecs_core::reflect::{Place, Step, TypeInfo, Value, ValueError};
use ecs_core::{ByName, Entity};
use std::fmt::{self, Write};

/// A summary stops after about this many bytes.
const SUMMARY_BYTES: usize = 160;

/// Where a whole value lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Home {
    Component(Entity, &'static str),
    Resource(&'static str),
    Template(&'static str, &'static str),
}

impl Home {
    pub fn place(self) -> Place<'static> {
        match self {
            Self::Component(entity, name) => Place::Component(entity, name),
            Self::Resource(name) => Place::Resource(name),
            Self::Template(archetype, name) => Place::Template(archetype, name),
        }
    }

    /// The name of the component or resource.
    pub fn name(self) -> &'static str {
        let (Self::Component(_, name) | Self::Resource(name) | Self::Template(_, name)) = self;
        name
    }

    /// The same for every home that holds the same type.
    pub fn kind(self) -> Self {
        match self {
            Self::Resource(_) => self,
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
        if let Home::Template(archetype, _) = self.home {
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

/// A value's own parts, each with the step that leads to it. A map gives its values.
pub fn parts(value: &Value) -> Box<dyn Iterator<Item = (Step, &Value)> + '_> {
    match value {
        Value::Some(content) => Box::new([(Step::Some, &**content)].into_iter()),
        Value::Variant(name, data) => Box::new([(Step::Variant(name), &**data)].into_iter()),
        Value::Seq(items) => Box::new((0..).map(Step::Index).zip(items)),
        Value::Map(entries) => Box::new((0..).map(Step::Entry).zip(entries.iter().map(|it| &it.1))),
        Value::Struct(fields) => Box::new(fields.iter().map(|it| (Step::Field(it.0), &it.1))),
        _ => Box::new(std::iter::empty()),
    }
}

/// Like `==`, but a NaN is the same as itself.
pub fn same(a: &Value, b: &Value) -> bool {
    let parts_agree = || {
        let (mut a, mut b) = (parts(a), parts(b));
        a.by_ref().all(|a| b.next().is_some_and(|b| a.0 == b.0 && same(a.1, b.1)))
            && b.next().is_none()
    };
    match (a, b) {
        (Value::F32(a), Value::F32(b)) => a.to_bits() == b.to_bits(),
        (Value::F64(a), Value::F64(b)) => a.to_bits() == b.to_bits(),
        (Value::Map(a), Value::Map(b)) => {
            a.iter().zip(b).all(|(a, b)| same(&a.0, &b.0)) && parts_agree()
        }
        (Value::Some(_) | Value::Variant(..) | Value::Seq(_) | Value::Struct(_), _) => {
            std::mem::discriminant(a) == std::mem::discriminant(b) && parts_agree()
        }
        _ => a == b,
    }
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

/// One line in the manner of `Debug`, with every digit of each number, cut short if it is long.
pub fn summary(value: &Value) -> String {
    let mut text = String::new();
    if describe(value, &mut text).is_err() {
        text.push('…');
    }
    text
}

/// Fails once `text` is long enough.
fn describe(value: &Value, text: &mut String) -> fmt::Result {
    if text.len() > SUMMARY_BYTES {
        return Err(fmt::Error);
    }
    let (open, close) = match value {
        Value::Bool(value) => return write!(text, "{value}"),
        Value::Int(value) => return write!(text, "{value}"),
        Value::Huge(value) => return write!(text, "{value}"),
        Value::F32(value) => return write!(text, "{value:?}"),
        Value::F64(value) => return write!(text, "{value:?}"),
        Value::Text(value) => return write!(text, "\"{value:.SUMMARY_BYTES$}\""),
        Value::Bytes(bytes) => return write!(text, "{} bytes", bytes.len()),
        Value::Entity(entity) => return write!(text, "{entity}"),
        Value::None => return text.write_str("None"),
        Value::Some(content) => return describe(content, text),
        Value::Variant(name, data) if **data == Value::Unit => return text.write_str(name),
        Value::Variant(name, _) => {
            text.push_str(name);
            ('(', ')')
        }
        Value::Seq(_) => ('[', ']'),
        Value::Map(_) | Value::Struct(_) => ('{', '}'),
        _ => ('(', ')'),
    };
    text.push(open);
    for (index, (step, part)) in parts(value).enumerate() {
        text.push_str(if index == 0 { "" } else { ", " });
        match (step, value) {
            (Step::Field(name), _) => write!(text, "{name}: ")?,
            (_, Value::Map(entries)) => {
                describe(&entries[index].0, text)?;
                text.push_str(": ");
            }
            _ => {}
        }
        describe(part, text)?;
    }
    text.write_char(close)
}
