//! The pinball game's tests.

mod cabinet;
mod cli;
mod games;
mod physics;
mod rules;
mod shots;
mod storage;
mod support;
mod tables;
