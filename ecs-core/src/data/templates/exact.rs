//! The form of a value that every text format can hold, whatever its type.

use crate::data::reflect::{Value, ValueError};
use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::str::FromStr;
use serde::{Deserialize, Serialize};

/// Numbers are text. A struct is a map, and a variant is its name or a map with one entry.
#[derive(Serialize, Deserialize)]
pub(super) enum Exact {
    Unit,
    Bool(bool),
    Int(String),
    F32(String),
    F64(String),
    Text(String),
    Bytes(Vec<u8>),
    None,
    Some(Box<Exact>),
    List(Vec<Exact>),
    Map(Vec<(Exact, Exact)>),
}

impl Exact {
    pub fn of(value: &Value) -> Result<Self, ValueError> {
        let named = |name: &str, value| Ok((Self::Text(name.into()), Self::of(value)?));
        let nan = |is_negative| String::from(if is_negative { "-NaN" } else { "NaN" });
        Ok(match value {
            Value::Unit | Value::Absent => Self::Unit,
            Value::Bool(value) => Self::Bool(*value),
            Value::Int(number) => Self::Int(number.to_string()),
            Value::Huge(number) => Self::Int(number.to_string()),
            Value::Entity(entity) => Self::Int(entity.to_bits().to_string()),
            Value::F32(number) if number.is_nan() => Self::F32(nan(number.is_sign_negative())),
            Value::F64(number) if number.is_nan() => Self::F64(nan(number.is_sign_negative())),
            Value::F32(number) => Self::F32(format!("{number:?}")),
            Value::F64(number) => Self::F64(format!("{number:?}")),
            Value::Text(text) => Self::Text(text.clone()),
            Value::Bytes(bytes) => Self::Bytes(bytes.clone()),
            Value::None => Self::None,
            Value::Some(content) => Self::Some(Box::new(Self::of(content)?)),
            Value::Seq(items) => Self::List(items.iter().map(Self::of).collect::<Result<_, _>>()?),
            Value::Variant(name, data) if **data == Value::Unit => Self::Text((*name).into()),
            Value::Variant(name, data) => Self::Map(alloc::vec![named(name, data)?]),
            Value::Struct(fields) => {
                let given = fields.iter().filter(|field| field.1 != Value::Absent);
                Self::Map(given.map(|it| named(it.0, &it.1)).collect::<Result<_, ValueError>>()?)
            }
            Value::Map(entries) => {
                let entries = entries.iter().map(|it| Ok((Self::of(&it.0)?, Self::of(&it.1)?)));
                Self::Map(entries.collect::<Result<_, ValueError>>()?)
            }
            Value::Unset(cause) => return Err(ValueError::new(cause)),
        })
    }

    pub fn into_value(self) -> Result<Value, ValueError> {
        Ok(match self {
            Self::Unit => Value::Unit,
            Self::Bool(value) => Value::Bool(value),
            Self::Int(digits) => {
                parse(&digits).map(Value::Int).or_else(|_| parse(&digits).map(Value::Huge))?
            }
            Self::F32(digits) => Value::F32(parse(&digits)?),
            Self::F64(digits) => Value::F64(parse(&digits)?),
            Self::Text(text) => Value::Text(text),
            Self::Bytes(bytes) => Value::Bytes(bytes),
            Self::None => Value::None,
            Self::Some(content) => Value::Some(Box::new(content.into_value()?)),
            Self::List(items) => {
                Value::Seq(items.into_iter().map(Self::into_value).collect::<Result<_, _>>()?)
            }
            Self::Map(entries) => {
                let entries =
                    entries.into_iter().map(|it| Ok((it.0.into_value()?, it.1.into_value()?)));
                Value::Map(entries.collect::<Result<_, ValueError>>()?)
            }
        })
    }
}

/// Digits that are too large for a float are refused. Only the word `inf` gives infinity.
fn parse<T: FromStr + ToString>(digits: &str) -> Result<T, ValueError> {
    let fits = |number: &T| number.to_string().ends_with("inf") == digits.ends_with("inf");
    let cause = || ValueError::new(format_args!("`{digits}` is no number of this type"));
    digits.parse().ok().filter(fits).ok_or_else(cause)
}
