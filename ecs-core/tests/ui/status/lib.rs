//! A library that ships a part and its systems. Its users have no feature called `glow`.

#![no_std]
#![forbid(unsafe_code, warnings)]

use engine::prelude::*;
use engine::Schedule;

#[derive(Clone, Debug, serde::Serialize)]
pub struct Burning(pub u32);
#[derive(Clone, Debug, serde::Serialize)]
pub struct Heat(pub u32);

const START: u32 = 20;

engine::define_part! {
    pub effects {
        components {
            burning: Burning,
            #[cfg(feature = "glow")] #[requires(sprite)] glow: u8,
            #[cfg(not(feature = "glow"))] absent: Absent,
        }
        resources { heat: Heat = Heat(START) }
        archetypes { Ember { burning: Burning(START / 10) } }
    }
}

pub fn systems<W: Has<Burning> + HasResource<Heat> + HasArchetype<Ember>>() -> Schedule<W> {
    let kindle = |mut commands: Commands<W>| _ = commands.stamp::<Ember>();
    Schedule::new().system(kindle).system(burn)
}

fn burn(fires: Query<&Burning>, mut heat: ResMut<Heat>) {
    heat.0 += fires.iter().map(|fire| fire.0).sum::<u32>();
}
