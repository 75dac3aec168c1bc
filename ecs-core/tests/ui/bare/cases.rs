//! Programs that know the library as `engine`, with none of its features.

//@ plays
use bare::*;
use engine::prelude::*;

fn main() {
    let mut world = World::bounded(2);
    let ball = world.spawn_ball();
    world.run(fall);
    let copy = world.clone();
    assert_eq!(copy.get::<Height>(ball), Some(&Height(9)));
    assert_eq!(*copy.resource::<u8>(), 4);
}

//@ serde_is_off
engine::define_world! { #[derive(Serialize, Deserialize)] struct World { components {} } }
//                               ^ saving a world needs the `serde` feature | features = ["serde"]

fn main() {}
