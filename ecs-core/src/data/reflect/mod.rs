//! Values and types at run time, for editors, consoles and level loaders. Needs the `serde` feature.
//!
//! Everything here is learnt from a type's serde implementations, so there is nothing to register.
//! A [`Value`] holds any Rust value as a tree, a path of [`Step`]s names a part of it, and a
//! [`TypeInfo`] says what else could stand there. [`ByName`] reads and writes the values of a world.
//!
//! ```
//! use ecs_core::reflect::{Step, TypeInfo, TypeShape, Value};
//!
//! #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
//! struct Door { code: Option<u16> }
//!
//! let door = TypeInfo::of::<Door>(None);
//! let (code, digits) = ([Step::Field("code")], [Step::Field("code"), Step::Some]);
//! assert_eq!(door.shape(&code), TypeShape::Option);
//!
//! let mut value = Value::of(&Door { code: None })?;
//! *value.at_mut(&code).unwrap() = Value::Some(Box::new(door.start(&digits).unwrap()));
//! assert_eq!(value.to::<Door>()?, Door { code: Some(0) });
//! # Ok::<(), ecs_core::reflect::ValueError>(())
//! ```

mod by_name;
mod check;
mod decode;
mod edit;
mod encode;
mod erased;
mod error;
mod handles;
mod marks;
mod merge;
mod number;
mod prefab;
mod probe;
mod read;
mod shape;
mod tree;
mod type_info;
mod untyped;
mod value;
mod write;

pub use crate::save::suggest::nearest_name;
pub use by_name::{ByName, Place};
pub use error::ValueError;
pub use shape::{Integer, Spelling, TypeName, TypeShape};
pub use type_info::TypeInfo;
pub use value::{Step, Value};

pub(crate) use edit::Extent;
pub(crate) use erased::{Catalog, Component};
pub(crate) use handles::Destination;
pub(crate) use read::Reader;
pub(crate) use write::Writer;
