//! The game without its window.

use super::*;

fn asset(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/starter").join(name)
}

#[test]
fn the_player_collects_coins_and_stops_at_a_wall() {
    let mut world = World::new();
    let source = Source::file(asset("level.tmx")).with_tiles();
    let (_, walls) = load(&mut world, &source).unwrap();
    let entities = world.len();
    (0..300).for_each(|_| tick(&mut world, &walls, Vec2::X));
    let (at, _) = world.query::<(&Position, &Speed)>().next().unwrap();
    let (firefly, _) = world.query::<(&Position, &Orbit)>().next().unwrap();
    assert!((233.0..235.0).contains(&at.0.x), "{}", at.0);
    assert_eq!(firefly.0.distance(at.0).round(), 12.0);
    assert_eq!((world.resource::<Game>().score, world.len()), (3, entities - 3));
    load(&mut world, &source).unwrap();
    assert_eq!(world.len(), entities);
}

#[test]
fn the_project_is_up_to_date() {
    let copy = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    std::fs::copy(asset("game.tiled-project"), &copy).unwrap();
    assert!(!export(&World::new(), &copy).unwrap().changed, "run the example to export it again");
}
