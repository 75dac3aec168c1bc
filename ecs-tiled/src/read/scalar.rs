//! Numbers and flags, in all the spellings that the editor accepts.

use serde::{Deserialize, Deserializer, de};

/// A value that is read from an XML attribute or a JSON number.
pub(crate) trait Scalar: Sized {
    const EXPECTED: &'static str;

    fn parse(text: &str) -> Option<Self>;

    fn set(&mut self, text: &str) -> Result<(), &'static str> {
        *self = Self::parse(text).ok_or(Self::EXPECTED)?;
        Ok(())
    }
}

impl Scalar for String {
    const EXPECTED: &'static str = "text";

    fn parse(text: &str) -> Option<Self> {
        Some(text.to_owned())
    }
}

impl Scalar for f64 {
    const EXPECTED: &'static str = "a number";

    fn parse(text: &str) -> Option<Self> {
        text.trim().parse().ok().filter(|number: &Self| number.is_finite())
    }
}

impl Scalar for u32 {
    const EXPECTED: &'static str = "a whole number from 0 to 4294967295";

    fn parse(text: &str) -> Option<Self> {
        parse_whole(text)
    }
}

impl Scalar for i32 {
    const EXPECTED: &'static str = "a whole number from -2147483648 to 2147483647";

    fn parse(text: &str) -> Option<Self> {
        parse_whole(text)
    }
}

impl Scalar for bool {
    const EXPECTED: &'static str = "0 or 1";

    fn parse(text: &str) -> Option<Self> {
        parse_bool(text.trim())
    }
}

impl<T: Scalar> Scalar for Option<T> {
    const EXPECTED: &'static str = T::EXPECTED;

    fn parse(text: &str) -> Option<Self> {
        T::parse(text).map(Some)
    }
}

/// Scripts that write maps often spell `10` as `10.0`.
pub(super) fn parse_whole<T: TryFrom<i64>>(text: &str) -> Option<T> {
    let text = text.trim();
    let float = || text.parse().ok().filter(|float: &f64| float.fract() == 0.0);
    text.parse().ok().or_else(|| Some(float()? as i64))?.try_into().ok()
}

/// The same for a JSON number.
pub(crate) fn whole<'de, D: Deserializer<'de>, T: Scalar>(deserializer: D) -> Result<T, D::Error> {
    from_json(&serde_json::Number::deserialize(deserializer)?)
}

/// The same where `null` stands for a key that is left out.
pub(super) fn whole_or_null<'de, D: Deserializer<'de>, T: Scalar + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Option::deserialize(deserializer)?.map_or_else(|| Ok(T::default()), |number| from_json(&number))
}

fn from_json<T: Scalar, E: de::Error>(number: &serde_json::Number) -> Result<T, E> {
    T::parse(&number.to_string())
        .ok_or_else(|| E::custom(format!("expected {}, found {number}", T::EXPECTED)))
}

/// Some versions of Tiled write 0 or 1 for a JSON flag.
pub(super) fn flag<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<bool>, D::Error> {
    Ok(parse_bool(&serde_json::Value::deserialize(deserializer)?.to_string()))
}

pub(super) fn parse_bool(text: &str) -> Option<bool> {
    match text {
        "1" | "true" | "True" | "TRUE" => Some(true),
        "0" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}
