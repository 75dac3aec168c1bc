//! The catch game: its rules, its screens, its program and its tutorial.

mod kinds;
mod panel;
mod play;
mod program;
mod record;
mod rules;
mod screens;
mod shell;
mod tuning;
mod tutorial;
