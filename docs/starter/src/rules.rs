//! What happens in one tick.

use crate::world::*;
use ecs_core::Tree;
use ecs_core::prelude::*;
use macroquad::math::{Rect, Vec2};

/// The length of a tick in seconds.
pub const TICK: f32 = 1.0 / 60.0;

/// What a tick needs from outside the world. It is not saved.
#[derive(Default)]
pub struct Outside {
    /// Where the arrow keys point.
    pub heading: Vec2,
    pub walls: Vec<Rect>,
}

pub fn tick() -> Schedule<World, Outside> {
    Schedule::new()
        .system(count_time)
        .system_with(walk)
        .system(circle_parents)
        .system(collect)
        .call(World::end_tick)
}

fn count_time(mut game: ResMut<Game>) {
    game.seconds += TICK;
}

fn walk(outside: &mut Outside, mut walkers: Query<(&mut Position, &Speed)>) {
    let is_blocked = |at: Vec2| {
        let body = Rect::new(at.x - 5.0, at.y - 5.0, 10.0, 10.0);
        outside.walls.iter().any(|wall| wall.overlaps(&body))
    };
    walkers.for_each(|(Position(at), speed)| {
        // One axis at a time, so that the player slides along a wall.
        for step in Vec2::AXES.map(|axis| axis * outside.heading * speed.0 * TICK) {
            if is_blocked(*at) || !is_blocked(*at + step) {
                *at += step;
            }
        }
    });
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
            game.score = game.score.saturating_add(worth.0);
            commands.despawn(coin);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_player_collects_a_coin_and_stops_at_a_wall() {
        let mut world = World::new();
        let (player, coin) = (world.spawn_player(), world.spawn_coin());
        world.get_mut::<Position>(coin).unwrap().0.x = 40.0;
        let walls = vec![Rect::new(100.0, -8.0, 16.0, 16.0)];
        let (tick, mut outside) = (tick(), Outside { heading: Vec2::X, walls });
        (0..120).for_each(|_| tick.run_with(&mut world, &mut outside).unwrap());

        let at = world.get::<Position>(player).unwrap().0;
        let (firefly, _) = world.query::<(&Position, &Orbit)>().next().unwrap();
        assert!((93.0..95.0).contains(&at.x), "{at}");
        assert_eq!(firefly.0.distance(at).round(), 12.0);
        assert_eq!((world.resource::<Game>().score, world.contains(coin)), (1, false));
    }
}
