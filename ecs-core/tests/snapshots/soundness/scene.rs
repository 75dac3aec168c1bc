//! A world full of probes, and the check that it is whole.

use super::probe::{Plain, Probe, alive};
use ecs_core::prelude::*;

pub type Body = Probe<'b'>;
pub type Limb = Probe<'l'>;
pub type Stock = Probe<'s'>;
pub type Device = Probe<'d'>;
pub type Ping = Probe<'p'>;
pub type Pong = Probe<'q'>;

pub const BOUND: usize = 70;

define_world! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub struct Lab {
        components {
            body: Body,
            plain: Plain,
            #[requires(body)]
            #[track]
            limb: Limb,
        }
        resources { stock: Stock, #[local] device: Device }
        events { ping: Ping, pong: Pong }
        archetypes { Whole { body, plain, limb } }
    }
}

pub fn whole() -> Whole {
    Whole { body: Body::new(), plain: Plain(0), limb: Limb::new() }
}

/// Three entities with everything, a gap among them, one with only a body, and events of two ticks.
pub fn lab() -> Lab {
    let mut lab = Lab::bounded(BOUND);
    let gap = lab.spawn_batch([whole(), whole(), whole(), whole()]).nth(1).unwrap();
    lab.spawn(Body::new());
    for tick in 0..2 {
        (0..2).for_each(|_| (lab.send(Ping::new()), lab.send(Pong::new())).0);
        if tick == 0 {
            lab.end_tick();
        }
    }
    lab.despawn(gap).unwrap();
    lab
}

pub fn first(lab: &Lab) -> Entity {
    lab.query::<Entity>().next().unwrap()
}

/// Checks that no entity is half made, that exactly the probes in the world are alive, and that the
/// world can still be saved, filled and emptied. Then drops it, which must leave no probe.
pub fn assert_whole(mut lab: Lab) {
    assert_eq!(lab.query::<Entity>().count(), lab.len());
    for (entity, body, plain, limb) in
        lab.query::<(Entity, Option<&Body>, Option<&Plain>, Option<&Limb>)>()
    {
        let by_mask = (lab.has::<Body>(entity), lab.has::<Plain>(entity), lab.has::<Limb>(entity));
        assert_eq!((body.is_some(), plain.is_some(), limb.is_some()), by_mask, "{entity}");
        assert!(body.is_some() || limb.is_none());
    }
    assert!(lab.query_filtered::<Entity, With<Plain>>().all(|entity| lab.contains(entity)));
    assert_eq!(reachable(&lab), alive());

    let copy: Lab = postcard::from_bytes(&postcard::to_allocvec(&lab).unwrap()).unwrap();
    assert_eq!(copy.diff(&lab), None);
    drop(copy);
    lab.run(|mut commands: Commands<Lab>| _ = commands.stamp::<Whole>());
    lab.spawn_batch((0..lab.room()).map(|_| ()));
    assert_eq!(lab.query::<Entity>().count(), BOUND);
    lab.despawn_all();
    lab.end_tick();
    assert_eq!(reachable(&lab), alive());
    drop(lab);
    assert_eq!(alive(), [0; 0]);
}

fn reachable(lab: &Lab) -> Vec<u64> {
    let (template, pings, pongs) =
        (lab.template::<Whole>(), lab.events::<Ping>(), lab.events::<Pong>());
    let mut numbers = vec![template.body.number(), template.limb.number()];
    numbers.extend([lab.resource::<Stock>().number(), lab.resource::<Device>().number()]);
    numbers.extend(lab.query::<&Body>().map(Probe::number));
    numbers.extend(lab.query::<&Limb>().map(Probe::number));
    numbers.extend(pings.last_tick().iter().chain(pings.this_tick()).map(Probe::number));
    numbers.extend(pongs.last_tick().iter().chain(pongs.this_tick()).map(Probe::number));
    numbers.sort_unstable();
    numbers
}
