//! Reading through a relation.

use crate::game::{Error, Health, Position, scaled};
use ecs_core::prelude::*;

struct Target(Entity);
struct Asleep;

#[derive(QueryData)]
struct Hunter<'w> {
    health: &'w mut Health,
    prey: Option<Via<Target, &'w Position>>,
}

macro_rules! tests {
    ($module:ident, [$($attribute:tt)*], $settle:expr) => {
        mod $module {
            use super::*;

            define_world! {
                $($attribute)*
                struct World {
                    components {
                        position: Position,
                        #[track] health: Health,
                        #[relation] target: Target,
                        #[disables] asleep: Asleep,
                    }
                }
            }

            /// Every mix of components, with targets anywhere, the entity itself included.
            fn world() -> (World, Vec<Entity>) {
                let (mut world, mut rng) = (World::new(), fastrand::Rng::with_seed(1));
                let all: Vec<_> = world.spawn_batch((0..scaled(600, 80)).map(|_| Health(0))).collect();
                for (n, &entity) in all.iter().enumerate() {
                    // The first blocks are full of matches.
                    let (is_tidy, mut chance) = (n < 200, |percent| rng.u8(..100) < percent);
                    let [placed, aims, sleeps] = [chance(70), chance(70), chance(10)];
                    let target = all[rng.usize(..if is_tidy { all.len().min(200) } else { all.len() })];
                    (is_tidy || placed).then(|| world.insert(entity, Position(n as f32)));
                    (is_tidy || aims).then(|| world.insert(entity, Target(target)));
                    (!is_tidy && sleeps).then(|| world.insert(entity, Asleep));
                }
                world.despawn_batch(all.iter().copied().skip(200).step_by(9));
                $settle(&mut world);
                world.end_tick();
                (world, all)
            }

            fn awake_target(world: &World, entity: Entity) -> Option<Entity> {
                Some(world.get::<Target>(entity)?.0).filter(|&target| !world.has::<Asleep>(target))
            }

            fn prey(world: &World, entity: Entity) -> Option<&Position> {
                world.get(awake_target(world, entity)?)
            }

            #[test]
            fn it_matches_where_the_target_does() {
                let (world, all) = world();
                let found = world.query::<Entity>().filter_map(|it| Some((it, prey(&world, it)?)));
                let expected: Vec<_> = found.collect();
                let view = world.view::<(Entity, Via<Target, &Position>), ()>();
                let mut folded = Vec::new();
                view.iter().for_each(|item| folded.push(item));
                assert_eq!((&folded, view.len()), (&expected, expected.len()));
                assert!(view.iter().eq(expected.iter().copied()));
                for entity in all {
                    assert_eq!(view.get(entity), expected.iter().copied().find(|it| it.0 == entity));
                }
            }

            #[test]
            fn it_nests_and_sees_a_disabled_target_only_by_naming_what_disables_it() {
                let (world, _) = world();
                let twice = |entity| prey(&world, awake_target(&world, entity)?);
                let nested = world.query::<Via<Target, Via<Target, &Position>>>();
                assert!(nested.eq(world.query::<Entity>().filter_map(twice)));

                let sleepers = world.query::<Via<Target, (Entity, &Asleep)>>().map(|(it, _)| it);
                let targets = world.query::<&Target>().map(|target| target.0);
                let expected: Vec<_> = targets.filter(|&it| world.has::<Asleep>(it)).collect();
                assert!(!expected.is_empty() && sleepers.eq(expected));
            }

            #[test]
            fn it_can_be_optional_and_a_field() {
                let (mut world, _) = world();
                world.query_mut::<Hunter>().for_each(|it| it.health.0 = it.prey.map_or(-1, |at| at.0 as i32));
                for (entity, health) in world.query::<(Entity, &Health)>() {
                    assert_eq!(health.0, prey(&world, entity).map_or(-1, |at| at.0 as i32));
                }
            }

            #[test]
            fn only_matches_are_marked_and_a_miss_names_the_term() {
                let (mut world, _) = world();
                world.query_mut::<(&mut Health, Via<Target, &Position>)>().for_each(|_| {});
                let marked = world.query_filtered::<Entity, ChangedThisTick<Health>>();
                assert!(marked.eq(world.query::<Entity>().filter(|&it| prey(&world, it).is_some())));

                let blank = world.spawn(());
                let hunter = world.spawn(Target(blank));
                let error = world.view::<Via<Target, &Position>, ()>().get_disjoint_mut([hunter]).err();
                assert!(matches!(error, Some(Error::FilteredOut { filter, .. }) if filter.contains("Via")));
            }
        }
    };
}

tests!(plain, [], |_: &mut World| {});
tests!(compacted, [#[compactable]], World::compact);
