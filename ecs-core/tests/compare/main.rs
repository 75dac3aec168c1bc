//! Comparing and measuring worlds.
