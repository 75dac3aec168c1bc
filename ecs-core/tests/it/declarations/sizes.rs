//! Worlds on both sides of each width of mask.

use ecs_core::ComponentInfo;
use ecs_core::prelude::*;

#[derive(Clone, Default)]
struct Part<const N: usize>;

/// Tests a world of ten components for each `tens`, then one for each `units`, then `last`.
macro_rules! sized {
    ($test:ident, $count:literal in $bytes:literal bytes, [$($tens:literal)*] [$($units:literal)*]) => {
        paste::paste! {
            sized!(@named $test, $count, $bytes, $(
                [<c $tens 0>] $tens 0, [<c $tens 1>] $tens 1, [<c $tens 2>] $tens 2,
                [<c $tens 3>] $tens 3, [<c $tens 4>] $tens 4, [<c $tens 5>] $tens 5,
                [<c $tens 6>] $tens 6, [<c $tens 7>] $tens 7, [<c $tens 8>] $tens 8,
                [<c $tens 9>] $tens 9,
            )* $([<unit $units>] 99 $units,)*);
        }
    };
    (@named $test:ident, $count:literal, $bytes:literal, $($name:ident $tens:literal $unit:literal,)*) => {
        #[test]
        fn $test() {
            define_world! {
                #[derive(Clone)]
                struct World {
                    components { $($name: Part<{ $tens * 10 + $unit }>,)* #[track] last: u32 }
                    archetypes { Everything { $($name,)* last: 7 } }
                }
            }
            assert_eq!((World::components().len(), size_of::<Mask<World>>()), ($count, $bytes));
            exercise(World::spawn_everything);
        }
    };
}

fn exercise<W: Tracks<u32> + Clone>(spawn_everything: fn(&mut W) -> Entity) {
    let mut world = W::new();
    let (full, thin) = (spawn_everything(&mut world), world.spawn(8_u32));
    assert!(world.component_names(full).eq(W::components().iter().map(ComponentInfo::name)));
    assert!(world.component_names(thin).eq(["last"]));
    assert!(world.clone().query::<&u32>().eq(&[7, 8]));

    assert_eq!(world.remove::<u32>(full), Ok(Some(7)));
    assert_eq!(world.component_names(full).count(), W::components().len() - 1);
    world.despawn(full).unwrap();
    for info in W::components() {
        let having: Vec<_> = world.query_mask(Mask::named(info.name()).unwrap()).collect();
        assert_eq!(having, Vec::from_iter((info.name() == "last").then_some(thin)));
    }
}

sized!(one, 1 in 1 bytes, [] []);
sized!(eight, 8 in 1 bytes, [] [1 2 3 4 5 6 7]);
sized!(nine, 9 in 2 bytes, [] [1 2 3 4 5 6 7 8]);
sized!(sixteen, 16 in 2 bytes, [1] [1 2 3 4 5]);
sized!(seventeen, 17 in 4 bytes, [1] [1 2 3 4 5 6]);
sized!(thirty_three, 33 in 8 bytes, [1 2 3] [1 2]);
sized!(sixty_four, 64 in 8 bytes, [1 2 3 4 5 6] [1 2 3]);
sized!(sixty_five, 65 in 12 bytes, [1 2 3 4 5 6] [1 2 3 4]);
sized!(
    three_hundred, 300 in 40 bytes,
    [1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29]
    [1 2 3 4 5 6 7 8 9]
);

#[test]
fn none() {
    define_world! { #[derive(Clone, Debug, Serialize, Deserialize)] struct World { components {} } }
    let mut world = World::bounded(1);
    let entity = world.spawn(());
    let mut loaded: World = serde_json::from_str(&serde_json::to_string(&world).unwrap()).unwrap();
    assert_eq!(loaded.despawn(entity), Ok(()));
}
