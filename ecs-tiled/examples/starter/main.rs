//! A small game on macroquad, to copy: `cargo run -p ecs-tiled --example starter -- [MAP]`.
//!
//! The arrow keys walk and R rewinds. Save the map in Tiled, and the game reloads it.

use ecs_core::Tree;
use ecs_core::prelude::*;
use ecs_tiled::{Gid, ImageLayer, Layer, Level, Loader, Map, MapImage, MapLayer, Shape, Source};
use macroquad::prelude::{self as mq, KeyCode, Rect, Vec2, vec2};
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, VecDeque};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const TICK: f32 = 1.0 / 60.0;
const ZOOM: f32 = 3.0;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Position(Vec2);
/// The tile that an entity is drawn with, and the index of its layer.
#[derive(Clone, Serialize, Deserialize)]
struct Look(Gid, usize);
#[derive(Clone, Default, Serialize, Deserialize)]
struct Speed(f32);
#[derive(Clone, Default, Serialize, Deserialize)]
struct Worth(u32);
/// How far it circles from its parent.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Orbit(f32);
#[derive(Clone, Serialize, Deserialize)]
struct ChildOf(Entity);
#[derive(Clone, Default, Serialize, Deserialize)]
struct Game {
    score: u32,
    seconds: f32,
}

define_world! {
    #[derive(Clone, Serialize, Deserialize)]
    struct World {
        components {
            position: Position,
            look: Look,
            #[requires(position)] speed: Speed,
            #[requires(position)] worth: Worth,
            #[requires(position)] orbit: Orbit,
            #[relation(cascade)] child_of: ChildOf,
        }
        resources { game: Game, level: Level }
        archetypes {
            Coin { position, worth: Worth(1) }
            Firefly { position, orbit: Orbit(12.0) }
            #[children(child_of: Firefly)]
            Player { position, speed: Speed(80.0) }
        }
    }
}

fn point(at: [f64; 2]) -> Vec2 {
    mq::DVec2::from(at).as_vec2()
}

/// Replaces the level in the world, and gives its map and walls. On an error the old level stays.
fn load(world: &mut World, source: &Source) -> Result<(Map, Vec<Rect>), ecs_tiled::Error> {
    let mut loader = Loader::<World>::new(source.clone()).on_object(|object, entity| {
        entity.insert(Position(point(object.center())));
        if let Shape::Tile { tile, .. } = &object.shape {
            entity.insert(Look(tile.gid.unwrap_or_default(), object.layer.index));
        }
        Ok(())
    });
    let players = Vec::from_iter(world.query::<(Entity, &Speed)>().map(|(player, _)| player));
    let mut level = world.resource::<Level>().clone();
    let loaded = loader.reload(world, &mut level)?;
    *world.resource_mut() = level;
    loaded.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    let map = loaded.map;
    // A map with no player gets one, which is no part of its level.
    world.despawn_batch(players);
    if world.query::<&Speed>().next().is_none() {
        let player = world.spawn_player();
        world.get_mut::<Position>(player).unwrap().0 = point(map.pixel_size()) / 2.0;
    }
    let blocks =
        map.tile_layers().flat_map(|tiles| tiles.merge(|cell| cell.tile.class() == "wall"));
    let rect = |[low, high]: [Vec2; 2]| Rect::new(low.x, low.y, high.x - low.x, high.y - low.y);
    let walls = blocks.map(|block| rect(block.bounds.map(point))).collect();
    Ok((map, walls))
}

fn tick(world: &mut World, walls: &[Rect], heading: Vec2) {
    world.resource_mut::<Game>().seconds += TICK;
    let blocked = |at: Vec2| {
        walls.iter().any(|wall| wall.overlaps(&Rect::new(at.x - 5.0, at.y - 5.0, 10.0, 10.0)))
    };
    for (Position(at), speed) in world.query_mut::<(&mut Position, &Speed)>() {
        // One axis at a time, so that the player slides along a wall.
        for step in Vec2::AXES.map(|axis| axis * heading * speed.0 * TICK) {
            if blocked(*at) || !blocked(*at + step) {
                *at += step;
            }
        }
    }
    world.run(circle_parents);
    world.run(collect);
    world.end_tick();
}

fn circle_parents(
    tree: Tree<ChildOf>,
    mut all: Query<(&mut Position, Option<&Orbit>)>,
    game: Res<Game>,
) {
    tree.propagate(&mut all, |(parent, _), (child, orbit)| {
        let radius = orbit.map_or(0.0, |orbit| orbit.0);
        child.0 = parent.0 + Vec2::from_angle(game.seconds * 3.0) * radius;
    });
}

fn collect(
    players: Query<&Position, With<Speed>>,
    coins: Query<(Entity, &Position, &Worth)>,
    mut game: ResMut<Game>,
    mut commands: Commands<World>,
) {
    for (coin, at, worth) in &coins {
        if players.iter().any(|player| player.0.distance(at.0) < 10.0) {
            game.score += worth.0;
            commands.despawn(coin);
        }
    }
}

fn draw(world: &World, map: &Map, textures: &HashMap<String, mq::Texture2D>) {
    let on_screen = |at: &Position| map.to_screen(at.0.as_dvec2().into());
    let players = || world.query::<(&Position, &Speed, Option<&Look>)>();
    let focus = players().next().map_or([0.0; 2], |(at, ..)| on_screen(at));
    let view = vec2(mq::screen_width(), mq::screen_height()) / ZOOM;
    let corner = point(focus) - view / 2.0;
    let time = Duration::from_secs_f32(world.resource::<Game>().seconds);
    let stamp = |image: &MapImage, layer: &Layer, at: Vec2, params| {
        let [r, g, b, a] = [layer.tint.r, layer.tint.g, layer.tint.b, layer.tint.a];
        let tint = mq::Color::from_rgba(r, g, b, (f64::from(a) * layer.opacity) as u8);
        // Whole pixels, or seams show between tiles.
        let shift = ((point(map.parallax_shift(layer, focus)) - corner) * ZOOM).round();
        let Vec2 { x, y } = at * ZOOM + shift;
        textures
            .get(&image.path)
            .inspect(|texture| mq::draw_texture_ex(texture, x, y, tint, params));
    };
    for content in map.layers.iter().filter(|content| content.layer().visible) {
        let layer = content.layer();
        let mut quads = Vec::new();
        if let MapLayer::Tiles(tiles) = content {
            let low = corner - point(map.parallax_shift(layer, focus));
            let seen = [low, low + view].map(|at| at.as_dvec2().into());
            quads.extend(tiles.visible(seen).map(|cell| cell.quad(time)));
        } else if let MapLayer::Image(ImageLayer { image: Some(image), .. }) = content {
            let dest_size = textures.get(&image.path).map(|texture| texture.size() * ZOOM);
            let params = mq::DrawTextureParams { dest_size, ..Default::default() };
            stamp(image, layer, point(layer.screen_offset), params);
        }
        let here = world.query::<(&Position, &Look)>().filter(|(_, look)| look.1 == layer.index);
        quads.extend(here.map(|(at, look)| map.quad(look.0, on_screen(at), time)));
        for quad in quads.into_iter().flatten() {
            let [x, y, w, h] = quad.rect.map(|side| side as f32);
            let params = mq::DrawTextureParams {
                source: Some(Rect { x, y, w, h }),
                dest_size: Some(point(quad.size) * ZOOM),
                rotation: quad.rotation.to_radians() as f32,
                flip_x: quad.flip_x,
                flip_y: quad.flip_y,
                pivot: None,
            };
            stamp(quad.image, layer, point(quad.center) - point(quad.size) / 2.0, params);
        }
    }
    let dot = |at, radius: f32, color| {
        let at = (point(on_screen(at)) - corner) * ZOOM;
        mq::draw_circle(at.x, at.y, radius * ZOOM, color);
    };
    players().filter(|(.., look)| look.is_none()).for_each(|(at, ..)| dot(at, 5.0, mq::RED));
    world.query::<(&Position, &Orbit)>().for_each(|(at, _)| dot(at, 2.0, mq::YELLOW));
}

fn texture(source: &Source, path: &str) -> Result<mq::Texture2D, Box<dyn Error>> {
    let pixels = mq::Image::from_file_with_format(&source.read(path)?, None);
    let texture = mq::Texture2D::from_image(&pixels.map_err(|_| format!("{path}: not a PNG"))?);
    texture.set_filter(mq::FilterMode::Nearest);
    Ok(texture)
}

fn saved_at(files: &[PathBuf]) -> Vec<Option<SystemTime>> {
    files.iter().map(|file| file.metadata().and_then(|data| data.modified()).ok()).collect()
}

/// Puts the game's classes in the editor's menus.
fn export(world: &World, project: &Path) -> Result<ecs_tiled::Exported, ecs_tiled::Error> {
    let exporter = ecs_tiled::Exporter::new().hide::<Look>().hide::<Position>();
    exporter.hide::<Firefly>().write(world, project)
}

#[macroquad::main("Starter")]
async fn main() {
    let beside_code = |name| Path::new(file!()).with_file_name(name);
    let path = std::env::args_os().nth(1).map_or(beside_code("level.tmx"), PathBuf::from);
    let source = Source::file(&path).with_tiles();
    let mut world = World::new();
    if let Err(error) = export(&world, &beside_code("game.tiled-project")) {
        eprintln!("{error}");
    }
    let (mut map, mut walls, mut textures) = (Map::default(), Vec::new(), HashMap::new());
    let (mut watched, mut stamps) = (vec![path], Vec::new());
    let (mut history, mut errors, mut owed) = (VecDeque::new(), String::new(), 0.0);
    while !mq::is_key_pressed(KeyCode::Escape) {
        if stamps != saved_at(&watched) {
            match load(&mut world, &source) {
                Ok(loaded) => {
                    (map, walls) = loaded;
                    (errors, watched) = (String::new(), map.files.clone());
                    for MapImage { path, .. } in map.images() {
                        watched.push(source.locate(path));
                        match texture(&source, path) {
                            Ok(texture) => drop(textures.insert(path.clone(), texture)),
                            Err(error) => errors += &format!("{error}\n"),
                        }
                    }
                    history.clear();
                }
                Err(error) => (errors, watched) = (error.to_string(), error.files().to_vec()),
            }
            stamps = saved_at(&watched);
        }
        let key = |code| f32::from(mq::is_key_down(code));
        let heading =
            vec2(key(KeyCode::Right) - key(KeyCode::Left), key(KeyCode::Down) - key(KeyCode::Up));
        owed += mq::get_frame_time().min(0.25);
        while owed >= TICK {
            owed -= TICK;
            if !mq::is_key_down(KeyCode::R) {
                // The whole game is one value, so ten seconds of copies are all that rewinding takes.
                history.truncate(600);
                history.push_front(world.clone());
                tick(&mut world, &walls, heading.normalize_or_zero());
            } else if let Some(earlier) = history.pop_front() {
                world = earlier;
            }
        }
        draw(&world, &map, &textures);
        let score = world.resource::<Game>().score;
        let status = format!("Coins: {score}    Arrows walk, R rewinds\n{errors}");
        mq::draw_multiline_text(&status, 12.0, 24.0, 16.0, Some(1.2), mq::WHITE);
        mq::next_frame().await;
    }
}

#[cfg(test)]
mod tests;
