//! Both halves, over links that lose, delay, repeat and reorder.

mod link;
mod rollback;
