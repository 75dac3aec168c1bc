//! The pinball game's tests.

mod cabinet;
mod cli;
mod games;
mod physics;
mod player;
mod records;
mod review;
mod rules;
mod shots;
mod storage;
mod support;
mod tables;
