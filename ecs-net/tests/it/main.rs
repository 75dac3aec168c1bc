//! Both halves, over links that lose, delay, repeat and reorder.

#[allow(dead_code)]
#[path = "../../../ecs-core/tests/support/heap.rs"]
mod heap;
mod link;
mod replication;
mod rollback;
