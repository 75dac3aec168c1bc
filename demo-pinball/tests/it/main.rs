//! The pinball game's tests.

mod art;
mod cabinet;
mod cli;
mod debugger;
mod drops;
mod edits;
mod games;
mod phone;
mod physics;
mod player;
mod records;
mod review;
mod rules;
mod shots;
mod sound;
mod storage;
mod support;
mod tables;
mod two_players;
