//! A small game on macroquad, to copy and make your own: `cargo run -- [MAP]`.
//!
//! Save the map in Tiled, and the running game reloads it.

mod draw;
mod level;
mod rules;
mod save;
mod textures;
mod world;

use ecs_core::prelude::*;
use ecs_inspector::{Inspector, egui};
use ecs_tiled::{Map, Source};
use level::Watched;
use macroquad::prelude::{self as mq, KeyCode, vec2};
use rules::{Outside, TICK};
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use textures::Textures;
use world::{Game, World};

/// Where the game was built. One that you give away should look beside its executable instead.
const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets");
const HELP: &str = "Arrows walk, R rewinds, F5 saves, F9 loads, F1 inspects";
const REWIND_TICKS: usize = 600;

struct App {
    world: World,
    tick: Schedule<World, Outside>,
    outside: Outside,
    /// Seconds that have passed and have not been played yet.
    owed: f32,
    /// Earlier worlds, the latest first. Copies are all that rewinding takes.
    history: VecDeque<World>,
    inspector: Inspector<World>,
    is_inspecting: bool,
    source: Source,
    watched: Watched,
    map: Map,
    textures: Textures,
    save_file: PathBuf,
    /// What last went wrong, or was done.
    message: String,
}

fn window() -> mq::Conf {
    let window_title = "Starter".into();
    mq::Conf { window_title, window_width: 960, window_height: 640, ..Default::default() }
}

#[macroquad::main(window)]
async fn main() {
    let map = std::env::args_os().nth(1).map_or(Path::new(ASSETS).join("level.tmx"), PathBuf::from);
    let mut app = App::new(&map);
    if let Err(error) = level::export(&app.world, &Path::new(ASSETS).join("game.tiled-project")) {
        eprintln!("{error}");
    }
    app.load_level();
    let mut is_typing = false;
    while is_typing || !mq::is_key_pressed(KeyCode::Escape) {
        if app.watched.has_changed() {
            app.load_level();
        }
        app.obey_function_keys();
        app.play(|key| !is_typing && mq::is_key_down(key));
        app.draw();
        egui_macroquad::ui(|context| {
            app.inspect(context);
            is_typing = context.wants_keyboard_input();
        });
        egui_macroquad::draw();
        mq::next_frame().await;
    }
}

impl App {
    fn new(map: &Path) -> Self {
        Self {
            world: World::new(),
            tick: rules::tick(),
            outside: Outside::default(),
            owed: 0.0,
            history: VecDeque::new(),
            inspector: Inspector::default(),
            is_inspecting: false,
            source: level::source(map),
            watched: Watched::new([]),
            map: Map::default(),
            textures: Textures::default(),
            save_file: map.with_extension("save"),
            message: String::new(),
        }
    }

    fn load_level(&mut self) {
        match level::load(&mut self.world, &self.source) {
            Ok(map) => {
                let images = map.images().map(|image| self.source.locate(&image.path));
                self.watched = Watched::new(images.chain(map.files.clone()));
                (self.textures, self.message) = Textures::load(&map, &self.source);
                (self.outside.walls, self.map) = (level::walls(&map), map);
                self.forget_the_past();
            }
            Err(error) => {
                self.watched = Watched::new(error.files().to_vec());
                self.message = error.to_string();
            }
        }
        if !self.message.is_empty() {
            eprintln!("{}", self.message);
        }
    }

    fn forget_the_past(&mut self) {
        self.history.clear();
        self.inspector.forget();
    }

    fn obey_function_keys(&mut self) {
        self.is_inspecting ^= mq::is_key_pressed(KeyCode::F1);
        if mq::is_key_pressed(KeyCode::F5) {
            self.message = match save::write(&self.world, &self.save_file) {
                Ok(()) => "Saved".into(),
                Err(error) => format!("Could not save {}: {error}", self.save_file.display()),
            };
        }
        if mq::is_key_pressed(KeyCode::F9) {
            self.message = match save::read(&self.save_file) {
                Ok(world) => {
                    self.world = world;
                    self.forget_the_past();
                    "Loaded".into()
                }
                Err(error) => format!("Could not load {}: {error}", self.save_file.display()),
            };
        }
    }

    /// Runs as many ticks as the last frame lasted.
    fn play(&mut self, is_down: impl Fn(KeyCode) -> bool) {
        let axis = |less, more| f32::from(is_down(more)) - f32::from(is_down(less));
        let heading = vec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down));
        self.outside.heading = heading.normalize_or_zero();
        self.owed += mq::get_frame_time().min(0.25);
        while self.owed >= TICK {
            self.owed -= TICK;
            if is_down(KeyCode::R) {
                if let Some(earlier) = self.history.pop_front() {
                    self.world = earlier;
                }
            } else if self.inspector.take_turn() {
                self.history.truncate(REWIND_TICKS);
                self.history.push_front(self.world.clone());
                let ran = self.inspector.run(&self.tick, &mut self.world, &mut self.outside);
                if let Err(error) = ran {
                    self.message = error.to_string();
                }
            }
        }
    }

    fn draw(&self) {
        draw::draw(&self.world, &self.map, &self.textures);
        let score = self.world.resource::<Game>().score;
        let status = format!("Coins: {score}    {HELP}\n{}", self.message);
        mq::draw_multiline_text(&status, 12.0, 24.0, 16.0, Some(1.2), mq::WHITE);
    }

    fn inspect(&mut self, context: &egui::Context) {
        let window = egui::Window::new("Inspector").default_pos([12.0, 56.0]).default_height(520.0);
        window
            .open(&mut self.is_inspecting)
            .show(context, |ui| self.inspector.show(ui, &mut self.world));
        // Nothing would say why a game with a closed inspector stands still.
        if !self.is_inspecting {
            self.inspector.set_paused(false);
        }
    }
}
