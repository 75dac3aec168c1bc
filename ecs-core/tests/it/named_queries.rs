//! `#[derive(QueryData)]` and `#[derive(SystemParam)]`.

#![forbid(unsafe_code)]

use crate::game::*;

#[derive(QueryData)]
struct Mover<'w> {
    entity: Entity,
    position: &'w mut Position,
    velocity: Option<&'w Velocity>,
}

#[derive(Debug, PartialEq, QueryData)]
struct Look<'w>(&'w Sprite, Option<&'w Player>);

#[test]
fn a_struct_yields_what_its_tuple_does() {
    let mut world = World::new();
    world.stamp_many::<Good>(scaled(3_000, 70), |n, good| good.velocity.0 = n as f32);
    let rock = world.spawn(Position(7.0));
    world.spawn(Sprite(0));
    let mut twin = world.clone();
    let speed = |velocity: Option<&Velocity>| velocity.map_or(-1.0, |velocity| velocity.0);
    twin.query_mut::<(&mut Position, Option<&Velocity>)>().for_each(|(p, v)| p.0 += 3.0 * speed(v));

    let step = |mover: Mover| mover.position.0 += speed(mover.velocity);
    world.query_mut::<Mover>().for_each(step);
    world.query_mut::<Mover>().par_for_each(step);
    world.run(|mut movers: Query<Mover>| {
        for mover in &mut movers {
            step(mover);
        }
        let read = movers.iter().map(|mover| (mover.entity, mover.position));
        assert!(read.eq(twin.query::<(Entity, &Position)>()));
        assert_eq!(movers.get(rock).unwrap().position, &Position(4.0));
    });
}

#[test]
fn a_struct_that_only_reads_is_its_own_read_only_form() {
    #[derive(Debug, PartialEq, QueryData)]
    struct Outer<'w> {
        look: Look<'w>,
    }
    let mut world = World::new();
    let hero = world.spawn((Sprite(1), Player));
    let expected = Outer { look: Look(&Sprite(1), Some(&Player)) };
    assert_eq!(world.view::<Outer, ()>().get(hero), Some(expected));
}

#[test]
fn structs_nest_and_mark_changes() {
    #[derive(QueryData)]
    struct Fighter<'w> {
        mover: Mover<'w>,
        look: Option<Look<'w>>,
        health: Mut<'w, Health>,
    }
    #[derive(QueryData)]
    struct Patient<'w>(&'w mut Health);

    let mut world = World::new();
    let [plain, drawn] = [(); 2].map(|()| world.spawn_bad());
    world.insert(drawn, Sprite(4)).unwrap();
    world.end_tick();
    let changed = |world: &mut World| {
        world.end_tick();
        world.query_filtered::<Entity, Changed<Health>>().collect::<Vec<_>>()
    };
    world.run(|mut fighters: Query<Fighter>| {
        fighters
            .for_each(|mut it| it.look.into_iter().for_each(|look| it.health.0 += look.0.0 as i32));
        let read = fighters.iter().map(|it| (it.mover.entity, it.health.0));
        assert!(read.eq([(plain, 3), (drawn, 7)]));
    });
    assert_eq!(changed(&mut world), [drawn]);
    world.query_mut::<Patient>().for_each(|patient| patient.0.0 += 1);
    assert_eq!(changed(&mut world), [plain, drawn]);
}

#[test]
fn a_filter_keeps_two_structs_apart_and_a_miss_names_the_component() {
    let mut world = World::new();
    world.spawn(Player);
    world.run(|players: Query<Mover, With<Player>>, _: Query<Mover, Without<Player>>| {
        let error = players.single().err().unwrap();
        assert!(error.to_string().ends_with("`position` is missing"), "{error}");
    });
}

#[test]
fn a_struct_may_be_generic_and_hold_private_components() {
    mod library {
        use ecs_core::prelude::*;

        struct Secret(u8);
        define_world! { struct Own { components { secret: Secret, bytes: [u8; 2] } } }

        #[derive(QueryData)]
        pub struct Keeper<'w, T: Copy, const N: usize>
        where
            T: Into<u8>,
        {
            secret: &'w mut Secret,
            values: &'w [T; N],
        }

        #[derive(SystemParam)]
        pub struct Keepers<'w, W: Ecs> {
            all: Query<'w, Keeper<'w, u8, 2>>,
            commands: Commands<'w, W>,
        }

        pub fn run() -> (u8, usize) {
            let mut world = Own::new();
            let keeper = world.spawn((Secret(1), [2, 3]));
            let sum = world.run(|mut keepers: Keepers<Own>| {
                keepers.all.for_each(|it| it.secret.0 += it.values.iter().sum::<u8>());
                keepers.commands.despawn(keeper);
                keepers.all.single().unwrap().secret.0
            });
            (sum, world.len())
        }
    }
    assert_eq!(library::run(), (6, 0));
}

#[test]
fn a_struct_may_have_more_fields_than_a_tuple() {
    macro_rules! wide {
        ($($field:ident $n:literal)*) => {
            define_world! {
                struct Wide { components { $($field: [u8; $n],)* } resources { $($field: [u16; $n],)* } }
            }
            #[derive(QueryData)]
            struct All<'w> { $($field: Option<&'w mut [u8; $n]>,)* }
            #[derive(SystemParam)]
            struct Everything<'w> { $($field: Res<'w, [u16; $n]>,)* all: Query<'w, All<'w>> }

            let mut world = Wide::new();
            $(world.spawn([1u8; $n]);)*
            world.run(|mut it: Everything| {
                let mut lengths = Vec::new();
                it.all.for_each(|all| { $(lengths.extend(all.$field.map(|bytes| bytes.len()));)* });
                assert_eq!(lengths, [$(it.$field.len()),*]);
            });
        };
    }
    wide!(a 1 b 2 c 3 d 4 e 5 f 6 g 7 h 8 i 9 j 10 k 11 l 12 m 13 n 14 o 15 p 16 q 17 r 18);
}

#[test]
fn a_struct_of_parameters_goes_wherever_a_parameter_does() {
    #[derive(SystemParam)]
    struct Reading<'w>(Query<'w, Look<'static>>, Res<'w, Template<Good>>);
    #[derive(SystemParam)]
    struct Scoring<'w> {
        reading: Reading<'w>,
        score: ResMut<'w, Score>,
    }
    fn score(mut it: Scoring) {
        it.score.0 += it.reading.0.len() as u32 * it.reading.1.sprite.0;
    }

    let mut world = World::new();
    world.spawn_good();
    world.run(score);
    let tick = Schedule::new()
        .system(score)
        .run_if(|reading: Reading| !reading.0.is_empty())
        .system_with(|(): &mut (), it: Scoring| score(it))
        .parallel((score, |_: Reading| {}));
    tick.run(&mut world).unwrap();
    assert_eq!(world.run_ref(|it: Reading, score: Res<Score>| score.0 / it.1.sprite.0), 4);
}
