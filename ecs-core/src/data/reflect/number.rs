//! Numbers as people write them: `1200.0` is whole, and `1e40` is no `f32`.

use super::{Integer, Value, ValueError};
use alloc::string::{String, ToString};
use core::fmt;
use serde::de::{self, IgnoredAny, MapAccess, Unexpected, Visitor};

/// Reads a number of one type, and words its range for someone who does not know Rust's types.
#[derive(Clone, Copy)]
pub(super) enum Number {
    Whole(Integer),
    F32,
    F64,
}

impl<'de> Visitor<'de> for Number {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(range) => write!(f, "a whole number from {} to {}", range.min, range.max),
            Self::F32 => f.write_str("f32"),
            Self::F64 => f.write_str("f64"),
        }
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Value, E> {
        self.visit_i128(number.into())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Value, E> {
        self.visit_i128(number.into())
    }

    fn visit_i128<E: de::Error>(self, number: i128) -> Result<Value, E> {
        match self {
            Self::Whole(range) if (range.min..=range.max).contains(&number) => {
                Ok(Value::Int(number))
            }
            Self::Whole(_) => {
                let expected: &dyn de::Expected = &self;
                Err(E::custom(format_args!("{number} is out of range, expected {expected}")))
            }
            Self::F32 => Ok(Value::F32(number as f32)),
            Self::F64 => Ok(Value::F64(number as f64)),
        }
    }

    fn visit_u128<E: de::Error>(self, number: u128) -> Result<Value, E> {
        match (i128::try_from(number), self) {
            (Ok(number), _) => self.visit_i128(number),
            (_, Self::Whole(_)) => Ok(Value::Huge(number)),
            _ => self.visit_f64(number as f64),
        }
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Value, E> {
        match self {
            Self::Whole(_) => match whole(number) {
                Some(number) => self.visit_i128(number),
                None => Err(E::invalid_type(Unexpected::Float(number), &self)),
            },
            Self::F32 if !number.is_finite() => Ok(Value::F32(number as f32)),
            // By way of its digits, since a cast would round a second time.
            Self::F32 => match number.to_string().parse::<f32>() {
                Ok(narrow) if narrow.is_finite() => Ok(Value::F32(narrow)),
                _ => Err(E::custom(ValueError::too_large(number))),
            },
            Self::F64 => Ok(Value::F64(number)),
        }
    }

    /// JSON has no other way to say these.
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        match (self, non_finite(text)) {
            (Self::F32 | Self::F64, Some(number)) => self.visit_f64(number),
            _ => Err(E::invalid_type(Unexpected::Str(text), &self)),
        }
    }

    /// With its `arbitrary_precision` feature, serde_json shows a number as a map that holds its digits.
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let digits = map.next_entry::<IgnoredAny, String>().ok().flatten();
        match digits.and_then(|(_, digits)| digits.parse().ok()) {
            Some(number) => self.visit_f64(number),
            None => Err(de::Error::invalid_type(Unexpected::Map, &self)),
        }
    }
}

const NON_FINITE: [(&str, f64); 4] =
    [("inf", f64::INFINITY), ("-inf", f64::NEG_INFINITY), ("NaN", f64::NAN), ("-NaN", -f64::NAN)];

fn non_finite(text: &str) -> Option<f64> {
    NON_FINITE.iter().find(|word| word.0 == text).map(|word| word.1)
}

/// The word for a number that has no digits.
pub(super) fn word_for(number: f64) -> Option<&'static str> {
    let index = 2 * usize::from(number.is_nan()) + usize::from(number.is_sign_negative());
    (!number.is_finite()).then_some(NON_FINITE[index].0)
}

/// Above 2^53 a float may not be the number that was written.
fn whole(number: f64) -> Option<i128> {
    let whole = number as i128;
    (whole as f64 == number && whole.unsigned_abs() < 1 << 53).then_some(whole)
}

/// Makes an integer of each float, and of each key of a map, that spells one.
pub(super) fn make_whole(value: &mut Value) {
    let number = match value {
        Value::F32(number) => whole((*number).into()),
        Value::F64(number) => whole(*number),
        Value::Map(entries) => {
            for (key, _) in entries {
                if let Some(number) = key.as_key().and_then(|text| text.parse().ok()) {
                    *key = Value::Int(number);
                }
            }
            None
        }
        _ => None,
    };
    match number {
        Some(number) => *value = Value::Int(number),
        None => value.for_each_part(make_whole),
    }
}
