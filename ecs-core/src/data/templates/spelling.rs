//! What is left of a value once it has been written as text and read again.

use crate::data::reflect::{Step, TypeInfo, TypeShape, Value};
use alloc::boxed::Box;
use alloc::string::ToString;
use alloc::vec::Vec;

/// `value` as a file's reader would find it. `None` if JSON, RON or TOML cannot hold it.
pub(super) fn spell(ty: &TypeInfo, value: &Value) -> Option<Value> {
    typed(ty, &mut Vec::new(), value)
}

fn typed(ty: &TypeInfo, path: &mut Vec<Step>, value: &Value) -> Option<Value> {
    if ty.hides(path) {
        return untyped(value);
    }
    let mut part = |step, value| {
        path.push(step);
        let spelt = typed(ty, path, value);
        path.pop();
        spelt
    };
    Some(match value {
        Value::Some(content) => {
            let content = part(Step::Some, content).filter(|it| *it != Value::None)?;
            let is_null = content == Value::Unit
                && ty.shape(&[&path[..], &[Step::Some]].concat()) != TypeShape::Unit;
            (!is_null).then(|| Value::Some(Box::new(content)))?
        }
        Value::Variant(name, data) => Value::variant(name, part(Step::Variant(name), data)?),
        Value::Seq(items) => {
            let item = |(at, item)| part(Step::Index(at), item);
            Value::Seq(items.iter().enumerate().map(item).collect::<Option<_>>()?)
        }
        Value::Struct(fields) => {
            let given = fields.iter().filter(|field| field.1 != Value::Absent);
            let given = given.map(|(name, value)| Some((*name, part(Step::Field(name), value)?)));
            Value::Struct(given.collect::<Option<_>>()?)
        }
        Value::Map(entries) => {
            let entries = entries.iter().map(|(key, value)| {
                key.as_key()?;
                Some((part(Step::Key(0), key)?, part(Step::Entry(0), value)?))
            });
            Value::Map(entries.collect::<Option<_>>()?)
        }
        _ => value.clone(),
    })
}

/// With no type to go by, text has only maps, lists, strings, numbers, `true`, `false` and `null`.
fn untyped(value: &Value) -> Option<Value> {
    let entry = |key: &str, value| Some((Value::Text(key.into()), untyped(value)?));
    Some(match value {
        Value::F32(number) => untyped(&Value::F64(number.to_string().parse().ok()?))?,
        Value::F64(number) => number.is_finite().then_some(Value::F64(*number))?,
        Value::Bytes(_) => return None,
        Value::Entity(entity) => Value::Int(entity.to_bits().into()),
        Value::Some(content) => untyped(content)?,
        Value::Seq(items) => Value::Seq(items.iter().map(untyped).collect::<Option<_>>()?),
        Value::Variant(name, data) if **data == Value::Unit => Value::Text((*name).into()),
        Value::Variant(name, data) => Value::Map(alloc::vec![entry(name, data)?]),
        Value::Struct(fields) => {
            let given = fields.iter().filter(|field| field.1 != Value::Absent);
            Value::Map(given.map(|field| entry(field.0, &field.1)).collect::<Option<_>>()?)
        }
        Value::Map(entries) => {
            let entries = entries.iter().map(|(key, value)| entry(&key.as_key()?, value));
            Value::Map(entries.collect::<Option<_>>()?)
        }
        _ => value.clone(),
    })
}

/// TOML has no `None`, and leaves out the field or entry that holds one.
pub(super) fn without_nones(value: &Value) -> Option<Value> {
    fn prune(value: &mut Value) {
        match value {
            Value::Struct(fields) => fields.retain(|field| field.1 != Value::None),
            Value::Map(entries) => entries.retain(|entry| entry.1 != Value::None),
            _ => {}
        }
        value.for_each_part(prune);
    }
    let mut value = value.clone();
    prune(&mut value);
    Some(value).filter(|value| *value != Value::None)
}
