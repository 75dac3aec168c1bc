//! Nothing hidden has any effect on the bytes.

use super::Pair;
use super::game::{self, Bag, ChildOf, Name, Order, Ping, Pos, Secret, Seed, Sight, Target, World};
use ecs_core::prelude::*;

/// Hidden entities have no name, so `meddle` leaves them alone. They take slots, move among the
/// visible ones as siblings, and are what hidden components name.
fn meddle_in_secret(world: &mut World, rng: &mut fastrand::Rng) {
    let visible = game::named(world);
    let hidden: Vec<_> = world.query_filtered::<Entity, Without<Name>>().collect();
    let Some(&seen) = rng.choice(&visible) else { return };
    // Spawned as the visible ones are, so that it takes a slot in their block.
    let lurker = world.spawn((Name(0), Pos(rng.i32(..))));
    world.remove::<Name>(lurker).unwrap();
    world.insert(lurker, (ChildOf(seen), Target(seen))).unwrap();
    world.move_child::<ChildOf>(lurker, rng.usize(..2)).unwrap();
    world.despawn_batch(rng.choice(hidden));
    world.insert(seen, Secret(rng.u32(..))).unwrap();
    world.resource_mut::<Seed>().0 += 1;
    world.send(Ping { number: 0, at: seen });
    // A handle to one hidden entity becomes a handle to another.
    let shows_nothing = |it: &&mut Entity| !world.contains(**it) || !world.has::<Name>(**it);
    if let Some(mut bag) = world.get::<Bag>(seen).cloned() {
        bag.items.iter_mut().filter(shows_nothing).for_each(|item| *item = lurker);
        world.insert(seen, bag).unwrap();
    }
}

#[test]
fn a_game_that_differs_only_in_what_is_hidden_sends_the_same_bytes() {
    let mut pairs = [(); 2].map(|()| (Pair::new(game::protocol), fastrand::Rng::with_seed(1)));
    let (mut secret_rng, mut total) = (fastrand::Rng::with_seed(2), 0);
    for tick in 0..300 {
        let mut has_secrets = false;
        let [plain, secret] = pairs.each_mut().map(|(pair, rng)| {
            (0..4).for_each(|_| game::meddle(&mut pair.world, rng));
            let sight = Sight::of(&pair.world, 0, tick);
            if std::mem::replace(&mut has_secrets, true) {
                meddle_in_secret(&mut pair.world, &mut secret_rng);
            }
            pair.world.end_tick();
            let packets = pair.packets(|view| sight.tell(view));
            if tick % 3 == 0 {
                pair.deliver(&packets).unwrap();
            }
            packets.concat()
        });
        assert_eq!(plain, secret, "tick {tick}");
        total += plain.len();
    }
    assert!(total > 20_000, "a dull game");
    assert_ne!(game::named(&pairs[0].0.world), game::named(&pairs[1].0.world));
}

#[test]
fn changes_to_another_players_bag_and_to_a_hidden_target_send_nothing() {
    let bytes = [0, 1].map(|secret: usize| {
        let mut pair = Pair::new(game::protocol);
        let hidden = [pair.world.spawn(Pos(1)), pair.world.spawn(Pos(2))];
        let rival =
            pair.world.spawn((Pos(0), Target(hidden[0]), Bag { gold: 0, items: Vec::new() }));
        pair.tick(|view| view.show(rival));
        if secret == 1 {
            pair.world.get_mut::<Bag>(rival).unwrap().gold += 1;
            pair.world.insert(rival, (Target(hidden[1]), ChildOf(hidden[0]))).unwrap();
        }
        pair.tick(|view| view.show(rival))
    });
    assert_eq!(bytes[0], bytes[1]);
}

#[test]
fn a_message_names_only_what_its_client_saw_and_still_sees() {
    let mut pair = Pair::new(game::protocol);
    let [stays, leaves, comes] = [1, 2, 3].map(|it| pair.world.spawn(Name(it)));
    pair.tick(|view| [stays, leaves].into_iter().for_each(|it| view.show(it)));
    let own = pair.seen.spawn(());
    let order = pair.client.pack(&Order([game::named(&pair.seen), vec![own]].concat())).unwrap();
    pair.tick(|view| view.show(stays));
    // It takes over the id of the one that left.
    pair.tick(|view| [stays, comes].into_iter().for_each(|it| view.show(it)));
    let expected = Order(vec![stays, Entity::DANGLING, Entity::DANGLING]);
    assert_eq!(pair.server.unpack(0, &order), Ok(expected));
}

#[test]
fn an_event_names_an_entity_that_has_just_died_but_not_one_that_has_just_hidden() {
    let mut pair = Pair::new(game::protocol);
    let both = [1, 2].map(|it| pair.world.spawn(Name(it)));
    pair.tick(|view| view.show_all());
    let died = game::named(&pair.seen)[0];
    pair.world.despawn(both[0]).unwrap();
    pair.tick(|view| both.into_iter().for_each(|at| view.send(&Ping { number: 0, at })));
    let named = pair.seen.events::<Ping>().this_tick().iter().map(|ping| ping.at);
    assert!(named.eq([died, Entity::DANGLING]));
}
