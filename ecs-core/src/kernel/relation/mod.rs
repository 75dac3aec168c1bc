//! Components that name another entity.

mod iter;
mod lookups;

pub use iter::{Ancestors, ChildIter, Descendants};
pub use lookups::{Related, Tree};
