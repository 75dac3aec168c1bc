//! The catch game: its rules, its screens, its program and its tutorial.

mod play;
mod program;
mod rules;
mod screens;

mod tutorial;
