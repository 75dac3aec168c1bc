//! Games made of data: reflection, values by name, template files and scenes.

mod compare;
pub mod reflect;
mod scene;
mod serde_world;
mod templates;

/// What the crate's root exports from this layer.
pub(crate) mod public {
    pub use super::compare::public::*;
    pub use super::reflect::{self, ByName};
    pub use super::scene::{Pasted, Scene, Scenes};
    pub use super::serde_world::{ComponentVisitor, SerdeWorld};
    pub use super::templates::{TemplateFile, TemplateFiles};
}

/// What the prelude takes from this layer.
pub(crate) mod prelude {
    pub use super::compare::prelude::*;
    pub use super::public::{ByName as _, Scenes as _, SerdeWorld as _, TemplateFiles as _};
}

/// What generated code needs from this layer.
pub(crate) mod private {
    pub use super::serde_world::{Boxed, CloneOf, DebugOf, DefaultOf, NoClone, NoDebug, NoDefault};
}
