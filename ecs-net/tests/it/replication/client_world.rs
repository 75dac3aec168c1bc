//! What is the client's own stays, and what conflicts with the server is refused whole.

use super::Pair;
use super::game::{self, ChildOf, Name, Offset, Pos, Rank, Sprite, World};
use ecs_core::prelude::*;
use ecs_net::replication::{Error, Protocol, Server};

fn local(pair: &Pair<World>, name: u32) -> Entity {
    pair.seen.find(&Name(name)).next().unwrap()
}

#[test]
fn a_parent_and_child_swap_in_one_update_and_keep_what_the_client_gave_them() {
    let mut pair = Pair::new(game::protocol);
    let parent = pair.world.spawn(Name(1));
    let child = pair.world.spawn((Name(2), ChildOf(parent), Offset(3)));
    pair.tick(|view| view.show_all());
    let (one, two) = (local(&pair, 1), local(&pair, 2));
    let plate = pair.seen.spawn(ChildOf(one));
    pair.seen.insert(one, Sprite).unwrap();

    pair.world.remove::<(ChildOf, Offset)>(child).unwrap();
    pair.world.insert(parent, ChildOf(child)).unwrap();
    pair.tick(|view| view.show_all());
    assert!(pair.seen.descendants::<ChildOf>(two).eq([one, plate]));
    assert!(pair.seen.has::<Sprite>(one) && !pair.client.is_replicated(plate));
}

#[test]
fn a_child_outlives_its_hidden_parent_and_finds_it_again() {
    let mut pair = Pair::new(game::protocol);
    let parent = pair.world.spawn(Name(1));
    let child = pair.world.spawn((Name(2), ChildOf(parent), Offset(3)));
    pair.tick(|view| view.show_all());
    let two = local(&pair, 2);

    pair.tick(|view| view.show(child));
    assert!(pair.seen.len() == 1 && pair.seen.component_names(two).eq(["name"]));
    pair.tick(|view| view.show_all());
    assert_eq!(pair.seen.get(two), Some(&ChildOf(local(&pair, 1))));
    assert_eq!(pair.seen.get(two), Some(&Offset(3)));
}

#[test]
fn the_clients_own_children_keep_their_places() {
    let mut pair = Pair::new(game::protocol);
    let parent = pair.world.spawn(Name(0));
    let [_, last] = [1, 2].map(|it| pair.world.spawn((Name(it), ChildOf(parent))));
    pair.tick(|view| view.show_all());
    let own = pair.seen.spawn(ChildOf(local(&pair, 0)));
    pair.seen.move_child::<ChildOf>(own, 1).unwrap();

    pair.world.move_child::<ChildOf>(last, 0).unwrap();
    pair.tick(|view| view.show_all());
    assert!(pair.seen.children::<ChildOf>(local(&pair, 0)).eq([
        local(&pair, 2),
        own,
        local(&pair, 1)
    ]));
}

#[test]
fn one_more_child_in_a_large_family_costs_a_few_bytes() {
    let mut pair = Pair::new(game::protocol);
    let root = pair.world.spawn(Pos(0));
    pair.world.spawn_batch((0..500).map(|it| (Pos(it), ChildOf(root))));
    pair.tick(|view| view.show_all());
    let new = pair.world.spawn(ChildOf(root));
    pair.world.move_child::<ChildOf>(new, 0).unwrap();
    assert!(pair.tick(|view| view.show_all()).len() < 30);
}

#[test]
fn showing_all_and_showing_by_name_can_alternate_and_nothing_is_sent_twice() {
    let mut pair = Pair::new(game::protocol);
    let mut all: Vec<_> = pair.world.spawn_batch((0..100).map(Pos)).collect();
    pair.tick(|view| view.show_all());
    for shows_all in [true, true, false, false, true, false, true, true] {
        pair.world.despawn_batch(all.pop());
        pair.world.get_mut::<Pos>(all[0]).unwrap().0 -= 1;
        let bytes = pair.tick(|view| match shows_all {
            true => view.show_all(),
            false => all.iter().for_each(|&entity| view.show(entity)),
        });
        let sum = |world: &World| world.query::<&Pos>().map(|pos| pos.0).sum::<i32>();
        assert_eq!((pair.seen.len(), sum(&pair.seen)), (all.len(), sum(&pair.world)));
        assert!(bytes.len() < 20, "{} bytes", bytes.len());
    }
}

#[test]
fn a_value_that_comes_again_marks_no_change() {
    let mut pair = Pair::new(game::protocol);
    pair.world.spawn(Pos(1));
    let changes = [(); 2].map(|()| {
        let packet = pair.packets(|view| view.show_all()).remove(0);
        assert_eq!(pair.client.receive(&mut pair.seen, &packet), Ok(true));
        pair.seen.end_tick();
        pair.seen.query_filtered::<Entity, Changed<Pos>>().count()
    });
    assert_eq!(changes, [1, 0]);
}

#[test]
fn a_conflict_with_the_clients_own_changes_is_refused_whole() {
    type Meddle = fn(&mut World, Entity);
    let conflicts: [(Meddle, &str); 3] = [
        (|seen, one| seen.despawn(one).unwrap(), "was despawned here"),
        (|seen, _| _ = seen.spawn(Rank(1)), "would have the same `rank`"),
        (|seen, _| _ = seen.spawn_batch([(); 2]), "there is room for 0"),
    ];
    for (meddle, cause) in conflicts {
        let mut pair = Pair::new(game::protocol);
        pair.seen = World::bounded(3);
        let one = pair.world.spawn(Name(1));
        pair.tick(|view| view.show_all());
        let local = local(&pair, 1);
        meddle(&mut pair.seen, local);

        pair.world.spawn(Name(2));
        pair.world.insert(one, (Pos(1), Rank(1))).unwrap();
        let (packets, before) = (pair.packets(|view| view.show_all()), pair.seen.checksum());
        let error: Error = pair.deliver(&packets).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(pair.seen.checksum(), before);
    }
}

#[test]
fn leaving_takes_the_servers_entities_alone() {
    let mut pair = Pair::new(game::protocol);
    pair.world.spawn(Pos(1));
    pair.tick(|view| view.show_all());
    let own = pair.seen.spawn(Pos(2));
    pair.client.leave(&mut pair.seen);
    assert!(pair.seen.query::<Entity>().eq([own]));
}

#[test]
#[should_panic = "`offset` requires `child_of`, so the protocol must name that too"]
fn a_protocol_must_name_what_is_required() {
    Server::new(Protocol::<World>::new().component::<Offset>());
}

#[test]
#[should_panic = "name `child_of` with `Protocol::relation`"]
fn a_relation_must_be_named_as_one() {
    Server::new(Protocol::<World>::new().component::<ChildOf>());
}
