//! Systems, their parameters and their commands.

use crate::game::*;

#[test]
fn a_closure_captures_and_returns() {
    let mut world = World::new();
    world.spawn_batch((1..4).map(Sprite));
    let (mut seen, owned) = (Vec::new(), String::from("done"));
    let out = world.run(|sprites: Query<&Sprite>| {
        seen.extend(sprites.iter().copied());
        owned
    });
    assert_eq!((seen, out), (vec![Sprite(1), Sprite(2), Sprite(3)], "done".into()));
    assert_eq!(world.run(|| 5), 5);
}

#[test]
fn resources_and_templates_are_borrowed_apart() {
    fn level_up(
        mut score: ResMut<Score>,
        mut good: ResMut<Template<Good>>,
        bad: Res<Template<Bad>>,
        same: Res<Template<Bad>>,
    ) {
        score.0 += good.sprite.0;
        good.velocity.0 = bad.velocity.0 + same.velocity.0;
    }
    let mut world = World::new();
    world.run(level_up);
    assert_eq!((world.resource::<Score>().0, world.template::<Good>().velocity.0), (13, 4.0));
}

#[test]
fn read_only_systems_share_a_world_across_threads() {
    fn look(
        sprites: Query<&Sprite>,
        _: Res<Score>,
        hits: Events<Hit>,
        _: Removed<Health>,
    ) -> usize {
        sprites.len() + hits.this_tick().len()
    }
    let mut world = World::new();
    world.spawn_good();
    world.send(Hit(1));
    let counts = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| world.run_ref(look))).map(|thread| thread.join().unwrap())
    });
    assert_eq!(counts, [2, 2]);
    assert_eq!(std::thread::spawn(move || world.len()).join().unwrap(), 1);
}

/// Runs two queries that both write positions, and gives the positions of four kinds of entity.
macro_rules! write_through_both {
    ($first:ty, $second:ty) => {{
        let mut world = World::bounded(4);
        world.spawn(Position(0.0));
        world.spawn((Position(0.0), Player));
        world.spawn((Position(0.0), Enemy));
        world.spawn((Position(0.0), Player, Enemy));
        world.run(|first: Query<&mut Position, $first>, second: Query<&mut Position, $second>| {
            let (first, second): (Vec<_>, Vec<_>) =
                (first.into_iter().collect(), second.into_iter().collect());
            first.into_iter().for_each(|position| position.0 += 1.0);
            second.into_iter().for_each(|position| position.0 += 2.0);
        });
        world.query::<&Position>().map(|position| position.0 as u8).collect::<Vec<_>>()
    }};
}

#[test]
fn filters_keep_mutable_queries_apart() {
    type Either = Or<(With<Player>, With<Enemy>)>;
    type NotBoth = Or<(Without<Player>, Without<Enemy>)>;
    assert_eq!(write_through_both!(With<Player>, Without<Player>), [2, 1, 2, 1]);
    assert_eq!(write_through_both!(Either, (Without<Player>, Without<Enemy>)), [2, 1, 1, 1]);
    assert_eq!(write_through_both!((With<Player>, With<Enemy>), NotBoth), [2, 2, 2, 1]);
}

#[test]
fn data_proves_disjointness_and_lookups_apply_the_filter() {
    let mut world = World::new();
    let (player, other) = (world.spawn((Sprite(1), Player)), world.spawn(Sprite(2)));
    world.run(
        |mut ours: Query<(&mut Sprite, &Player)>, mut rest: Query<&mut Sprite, Without<Player>>| {
            let (sprite, _) = ours.get_mut(player).unwrap();
            assert!(rest.get(player).is_none() && rest.get_mut(player).is_none());
            assert!(rest.get_disjoint_mut([player]).is_err());
            rest.for_each_in([player, other], |theirs| std::mem::swap(sprite, theirs));
        },
    );
    assert_eq!([player, other].map(|entity| world.get::<Sprite>(entity).unwrap().0), [2, 1]);
}

#[test]
fn a_library_system_serves_two_worlds() {
    fn fall(mut bodies: Query<(&mut Position, &Velocity)>) {
        bodies.for_each(|(position, velocity)| position.0 += velocity.0);
    }

    fn cull<W: Ecs + Has<Position>>(bodies: Query<(Entity, &Position)>, mut commands: Commands<W>) {
        bodies.iter().filter(|(_, at)| at.0 > 5.0).for_each(|(body, _)| commands.despawn(body));
    }

    fn step<W: Ecs + Has<Position> + Has<Velocity>>(mut world: W) -> Vec<Position> {
        world.spawn_batch([1.0, 9.0].map(|speed| (Position(1.0), Velocity(speed))));
        world.run(fall);
        world.run(cull::<W>);
        world.query::<&Position>().copied().collect()
    }

    define_world! { struct Other { components { name: String, speed: Velocity, at: Position } } }
    assert_eq!([step(World::new()), step(Other::new())], [[Position(2.0)]; 2]);
}

#[test]
fn commands_apply_in_order_when_the_system_returns() {
    let mut world = World::new();
    let old = world.spawn(Sprite(0));
    let new = world.run(|sprites: Query<&Sprite>, mut commands: Commands<World>| {
        let new = commands.spawn(Sprite(1));
        commands.insert(new, (Sprite(2), Position(0.0)));
        commands.insert(new, Velocity(3.0));
        commands.remove::<Sprite>(new);
        commands.insert(new, Sprite(4));
        commands.despawn(old);
        commands.insert(old, Velocity(5.0));
        commands.despawn(old);
        assert!(sprites.iter().eq([&Sprite(0)]) && sprites.get(new).is_none());
        new
    });
    let only = world.query::<(Entity, &Sprite, &Velocity)>().single();
    assert_eq!((only, world.len()), (Ok((new, &Sprite(4), &Velocity(3.0))), 1));
}

#[test]
fn a_commands_handle_can_go_into_a_component_at_once() {
    define_world! { struct Family { components { parent: Entity } } }
    let mut world = Family::new();
    let (parent, child) = world.run(|mut commands: Commands<Family>| {
        let parent = commands.spawn(());
        (parent, commands.spawn(parent))
    });
    assert!(world.contains(parent) && world.get::<Entity>(child) == Some(&parent));
}

#[test]
fn commands_spawn_many_while_a_query_runs() {
    let mut world = World::new();
    world.spawn_batch((0..100).map(Sprite));
    world.run(|sprites: Query<(Entity, &Sprite)>, mut commands: Commands<World>| {
        for (entity, sprite) in &sprites {
            commands.despawn(entity);
            (0..3).for_each(|copy| _ = commands.spawn(Sprite(3 * sprite.0 + copy)));
        }
    });
    assert!(world.query::<&Sprite>().map(|sprite| sprite.0).eq(0..300));
}

#[test]
fn a_stamp_command_sees_the_systems_edit_to_the_template() {
    let mut world = World::new();
    world.run(|mut good: ResMut<Template<Good>>, mut commands: Commands<World>| {
        commands.stamp_with::<Good>(|good| good.sprite.0 += 1);
        good.sprite.0 = 50;
    });
    assert_eq!(world.query::<&Sprite>().single(), Ok(&Sprite(51)));
}

#[test]
fn commands_are_dropped_if_the_system_panics() {
    let mut world = World::bounded(2);
    let (old, mut promised) = (world.spawn(Sprite(0)), Entity::DANGLING);
    panic_message(|| {
        world.run(|mut commands: Commands<World>| {
            commands.despawn(old);
            promised = commands.spawn(Player);
            panic!("halfway");
        });
    });
    world.run(|_: Commands<World>| {});
    assert_eq!((all(&world), world.room()), (vec![old], 1));
    assert_ne!(world.spawn(Player), promised);
}

#[test]
fn a_command_that_breaks_a_requirement_panics_naming_both_components() {
    type Give = fn(&mut Commands<World>, [Entity; 2]);
    let breaks: [Give; 2] = [
        |commands, [bare, _]| commands.insert(bare, Velocity(1.0)),
        |commands, [_, good]| commands.remove::<Position>(good),
    ];
    for give in breaks {
        let mut world = World::new();
        let entities = [world.spawn(()), world.spawn_good()];
        let message = panic_message(|| {
            world.run(|mut commands: Commands<World>| {
                commands.spawn(Player);
                give(&mut commands, entities);
                commands.spawn(Enemy);
            });
        });
        assert!(message.contains("`velocity` requires `position`") && message.contains(file!()));
        assert_eq!((world.len(), world.query::<&Player>().count()), (3, 1));
        assert!(!world.has::<Velocity>(entities[0]) && world.has::<Good>(entities[1]));
    }
}
