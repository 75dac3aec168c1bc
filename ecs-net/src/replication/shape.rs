//! A fingerprint of a type's fields, variants and numbers, which two builds can compare.

use ecs_core::reflect::{Step, TypeInfo, TypeName, TypeShape};
use serde::{Serialize, de::DeserializeOwned};

/// The names of types are left out, so renaming or moving one changes nothing.
pub(super) fn fingerprint<T: Serialize + DeserializeOwned + 'static>() -> u32 {
    let (path, seen, text) = Default::default();
    let mut walk = Walk { info: TypeInfo::of::<T>(None), path, seen, text };
    walk.describe();
    crc32fast::hash(walk.text.as_bytes())
}

struct Walk {
    info: TypeInfo,
    path: Vec<Step>,
    /// The Rust types with parts that have been met. A type may contain itself.
    seen: Vec<&'static str>,
    text: String,
}

impl Walk {
    fn describe(&mut self) {
        let shape = self.info.shape(&self.path);
        let (kind, parts): (_, Vec<_>) = match &shape {
            TypeShape::Option => ("option", vec![Step::Some]),
            TypeShape::List => ("list", vec![Step::Index(0)]),
            TypeShape::Map => ("map", vec![Step::Key(0), Step::Entry(0)]),
            TypeShape::Tuple(_, len) => ("tuple", (0..*len).map(Step::Index).collect()),
            TypeShape::Struct(_, all) => {
                ("struct", all.iter().map(|it| Step::Field(it.name)).collect())
            }
            TypeShape::Enum(_, all) => {
                ("enum", all.iter().map(|it| Step::Variant(it.name)).collect())
            }
            leaf => return self.text.push_str(leaf_name(leaf)),
        };
        let is_variant = matches!(
            shape,
            TypeShape::Tuple(TypeName::Variant, _) | TypeShape::Struct(TypeName::Variant, _)
        );
        if !is_variant && let Some(rust_type) = self.info.rust_types(&self.path).pop() {
            if let Some(place) = self.seen.iter().position(|&seen| seen == rust_type) {
                return self.text.push_str(&format!("#{place}"));
            }
            self.seen.push(rust_type);
        }
        self.text.extend([kind, "("]);
        for step in parts {
            if let Step::Field(name) | Step::Variant(name) = step {
                self.text.extend([name, ":"]);
            }
            self.path.push(step);
            self.describe();
            self.path.pop();
            self.text.push(',');
        }
        self.text.push(')');
    }
}

fn leaf_name(shape: &TypeShape) -> &'static str {
    match shape {
        TypeShape::Unit => "unit",
        TypeShape::Bool => "bool",
        TypeShape::Int(integer) => integer.name,
        TypeShape::F32 => "f32",
        TypeShape::F64 => "f64",
        TypeShape::Char => "char",
        TypeShape::String | TypeShape::Path => "text",
        TypeShape::Bytes => "bytes",
        TypeShape::Entity => "entity",
        // Such a value goes with its names, and is checked as it is read.
        _ => "any",
    }
}
