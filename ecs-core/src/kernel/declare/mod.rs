//! What a world's declaration says, and the traits through which the macro says it.

pub(crate) mod bundle;
pub(crate) mod copying;
mod define;
pub(crate) mod info;
pub(crate) mod key;
pub(crate) mod layout;
pub(crate) mod relations;
pub(crate) mod requirements;
pub(crate) mod roles;
pub(crate) mod visitor;
