//! A damaged save or scene is refused, or else gives a world that is whole.

use super::game::*;
use ecs_core::prelude::*;
use ecs_core::{Load, Loadable, Scene};
use serde::{Serialize, de::DeserializeOwned};

define_world! {
    /// The same game before it adopted any attribute. It has no table of rows, and no order of children.
    #[derive(Serialize, Deserialize)]
    struct Plain {
        components {
            #[track] place: Place,
            offset: Offset,
            child_of: ChildOf,
            owned_by: OwnedBy,
            #[track] target: Target,
            friends: Friends,
            pooled: Pooled,
        }
        resources { dice: u64 }
        archetypes {
            Flag { place: Place(0), offset: Offset(3), child_of: ChildOf(Entity::DANGLING) }
            Stone { place: Place(1) }
            Tower { place: Place(2) }
        }
    }
}

/// Three bytes choose a game, its length and what is written of it. Each further three are a place in
/// that file and a byte to put there. Tells whether the file still opened.
pub fn try_damage(bytes: &[u8]) -> bool {
    let &[seed, ticks, form, ref edits @ ..] = bytes else { return false };
    let mut world = if form & 4 == 0 { start() } else { World::new() };
    (0..ticks % 24).for_each(|tick| advance(&mut world, [seed, tick]));
    let format = if form & 1 == 0 { Format::Postcard } else { Format::Json };

    if form & 2 == 0 {
        let save = damaged(format.write(&world), edits);
        if let Some(plain) = format.load::<Plain>(&save) {
            assert_eq!(plain.query::<Entity>().count(), plain.len());
            if let Some(world) = format.load(&format.write(&plain)) {
                check(world);
            }
        }
        return format.load(&save).map(check).is_some();
    }

    let scene = world.copy_out(everyone(&world).into_iter().step_by(5));
    let scene = format.read::<Scene<World>>(&damaged(format.write(&scene), edits));
    let (before, parent) = (world.checksum(), everyone(&world).pop());
    let pasted = scene.is_some_and(|scene| match parent {
        Some(parent) => world.paste_with(&scene, ChildOf(parent)).is_ok(),
        None => world.paste(&scene).is_ok(),
    });
    assert!(pasted || world.checksum() == before, "a refused paste changed the world");
    check(world);
    pasted
}

#[derive(Clone, Copy)]
enum Format {
    Postcard,
    Json,
}

impl Format {
    fn write(self, value: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Postcard => postcard::to_allocvec(value).unwrap(),
            Self::Json => serde_json::to_vec(value).unwrap(),
        }
    }

    /// A changed count can ask for a world that is whole and very large.
    fn load<W: Loadable>(self, bytes: &[u8]) -> Option<W> {
        let load = Load::new().memory_limit(1 << 20);
        match self {
            Self::Postcard => load.deserialize(&mut postcard::Deserializer::from_bytes(bytes)).ok(),
            Self::Json => load.deserialize(&mut serde_json::Deserializer::from_slice(bytes)).ok(),
        }
    }

    fn read<T: DeserializeOwned>(self, bytes: &[u8]) -> Option<T> {
        match self {
            Self::Postcard => postcard::from_bytes(bytes).ok(),
            Self::Json => serde_json::from_slice(bytes).ok(),
        }
    }
}

/// In JSON only the digits are damaged, since nearly any other change is a syntax error. In
/// postcard the CRC is made to fit, so that the reader behind it is reached.
fn damaged(mut file: Vec<u8>, edits: &[u8]) -> Vec<u8> {
    let is_json = file[0] == b'{';
    let places: Vec<_> =
        (0..file.len()).filter(|&at| !is_json || file[at].is_ascii_digit()).collect();
    for &[low, high, byte] in edits.as_chunks().0 {
        let place = places[usize::from(u16::from_le_bytes([low, high])) % places.len()];
        file[place] = if is_json { b'0' + byte % 10 } else { byte };
    }
    let start = file.windows(3).position(|magic| magic == b"ECS").filter(|_| !is_json);
    if let Some((sealed, crc)) = start.and_then(|start| file[start..].split_last_chunk_mut()) {
        *crc = crc32fast::hash(sealed).to_le_bytes();
    }
    file
}

fn check(mut world: World) {
    assert_whole(&world);
    let bytes = postcard::to_allocvec(&world).unwrap();
    let mut copy: World = postcard::from_bytes(&bytes).unwrap();
    assert_eq!(postcard::to_allocvec(&copy).unwrap(), bytes);
    for world in [&mut world, &mut copy] {
        advance(world, [0, 0]);
        world.compact();
        advance(world, [0, 1]);
    }
    assert_eq!(copy.diff(&world), None);
    assert_whole(&world);
    world.despawn_all();
    mirror(&mut world);
}
