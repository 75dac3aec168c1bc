//! Properties as they are read, each by its declared type.

use super::scalar::{parse_bool, parse_whole};
use crate::problem::{Fault, quote};
use crate::value::Property;
use crate::{Color, ProblemKind, Properties, Value};

/// The properties of one thing, and what was wrong with them or with its attributes.
#[derive(Clone, Default)]
pub(super) struct Given {
    pub values: Properties,
    pub faults: Vec<Fault>,
}

impl Given {
    /// Adds a property, or only its faults if it has no usable value. Call `sort` after the last.
    pub fn push(&mut self, name: String, custom_type: &str, mut typed: Typed) {
        Fault::prefix_all(&mut typed.faults, &name);
        if self.faults.is_empty() {
            self.faults = typed.faults;
        } else {
            self.faults.extend(typed.faults);
        }
        if let Some(value) = typed.value {
            let is_enum = !custom_type.is_empty() && !matches!(value, Value::Class(_));
            let enum_name = is_enum.then(|| custom_type.into());
            self.values.0.push(Property { name, value, enum_name });
        }
    }

    pub fn sort(&mut self) {
        self.values = Properties::sorted(std::mem::take(&mut self.values.0));
        self.values.0.dedup_by(|later, earlier| {
            let repeated = later.name == earlier.name;
            if repeated {
                let fault = Fault::error(ProblemKind::Duplicate, "this property is given twice");
                self.faults.push(fault.within(&later.name));
            }
            repeated
        });
    }

    pub fn into_class(mut self, name: &str) -> Typed {
        self.sort();
        Typed { value: Some(Value::class(name, self.values)), faults: self.faults }
    }
}

/// A value that was read by its declared type.
#[derive(Default)]
pub(super) struct Typed {
    pub value: Option<Value>,
    pub faults: Vec<Fault>,
}

impl From<Value> for Typed {
    fn from(value: Value) -> Self {
        Self { value: Some(value), faults: Vec::new() }
    }
}

impl Typed {
    pub fn mismatch(kind: &str, found: &str) -> Self {
        let message = format!("its type is {kind}, but its value is {found}");
        Self { value: None, faults: vec![Fault::error(ProblemKind::WrongType, message)] }
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        let (mut values, mut faults) = (Vec::new(), Vec::new());
        for (index, item) in items.into_iter().enumerate() {
            faults.extend(item.faults.into_iter().map(|fault| fault.within(&format!("[{index}]"))));
            values.extend(item.value);
        }
        Self { value: Some(Value::List(values)), faults }
    }

    /// Reads text as one of Tiled's simple types.
    pub fn parse(kind: &str, text: &str) -> Self {
        let word = Some(text.trim()).filter(|word| !word.is_empty());
        let number = word.unwrap_or("0");
        let value = match kind {
            "int" | "qlonglong" => whole_number(number),
            "float" | "double" => number.parse().ok().map(Value::Float),
            "object" => parse_whole(number).map(Value::Object),
            "bool" => parse_bool(number).map(Value::Bool),
            "color" => Color::parse_optional(text.trim()).ok().map(Value::Color),
            "file" => Some(Value::File(text.to_owned())),
            "QVariantList" => {
                let message = "Tiled has blanked this list; lists need Tiled 1.12 or later";
                let faults = vec![Fault::warning(ProblemKind::InvalidValue, message)];
                return Self { value: Some(Value::String(text.to_owned())), faults };
            }
            _ => Some(Value::String(text.to_owned())),
        };
        value.map_or_else(|| Self::mismatch(kind, &quote(text)), Self::from)
    }

    /// Cuts an `int` property to 32 bits, as the editor does. Members are left to their Rust type.
    pub fn wrap_int(mut self, kind: &str) -> Self {
        if let ("int", Some(Value::Int(value))) = (kind, &mut self.value) {
            let shown = i64::from(*value as i32);
            if shown != *value {
                let message = format!("{value} does not fit Tiled's int, and reads as {shown}");
                self.faults.push(Fault::warning(ProblemKind::OutOfRange, message));
                *value = shown;
            }
        }
        self
    }
}

/// A number too large for `i64` stays a float, so that it is reported as out of range.
fn whole_number(text: &str) -> Option<Value> {
    text.parse().ok().map(Value::Int).or_else(|| {
        let float = text.parse::<f64>().ok().filter(|float| float.fract() == 0.0)?;
        Some(if float.abs() < 9e15 { Value::Int(float as i64) } else { Value::Float(float) })
    })
}
