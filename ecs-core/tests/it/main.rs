//! The library, used through its public interface.

mod model;
mod random;
