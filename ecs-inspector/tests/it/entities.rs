use crate::user::User;
use crate::world::*;
use ecs_core::prelude::*;
use egui_kittest::kittest::Queryable;

fn zoo() -> (User, [Entity; 3]) {
    let mut world = World::new();
    let cat = world.spawn((named("Cat"), Health(9)));
    let dog = world.spawn((named("Dog"), Health(3), Pooled));
    let catfish = world.spawn((named("Catfish"), Position::default()));
    (User::new(world), [cat, dog, catfish])
}

#[test]
fn a_click_in_the_list_selects_even_a_disabled_entity() {
    let (mut user, [_, dog, _]) = zoo();
    user.expect("disabled");
    user.click(&format!("Dog {dog}"));
    assert_eq!(user.inspector.selected(), Some(dog));
    assert_eq!(user.find("health").value().as_deref(), Some("3"));

    user.click("Resources");
    user.select(dog);
    user.expect("score");
}

#[test]
fn a_search_goes_by_label_and_by_components() {
    let (mut user, entities) = zoo();
    let [cat, dog, catfish] = entities.map(|entity| format!(" {entity}"));
    for (search, found) in [
        ("cAT", [true, false, true]),
        ("+health", [true, true, false]),
        ("+health -pooled", [true, false, false]),
        ("cat -health", [false, false, true]),
        (&dog, [false, true, false]),
    ] {
        user.type_in("Search", search);
        assert_eq!([&cat, &dog, &catfish].map(|it| user.sees(it)), found, "{search}");
    }
    user.type_in("Search", "+helth");
    user.expect("No component is called `helth`");

    user.type_in("Search", "");
    user.choose("Filter", "lacks health");
    user.expect("1 of 3 entities");
}

#[test]
fn a_large_world_lays_out_few_rows_and_is_searched_to_its_end() {
    let mut world = World::new();
    world.spawn_batch((0..50_000).map(|index| Name(format!("Ant{index}"))));
    let queen = world.spawn(named("Queen"));
    let mut user = User::new(world);
    assert!((5..40).contains(&user.0.query_all_by_label_contains("Ant").count()));

    user.type_in("Search", "queen");
    user.expect("1 of 50001 entities");
    user.type_in("Search", "");
    user.select(queen);
    user.expect("Ant49999");
    user.world.spawn(named("Drone"));
    user.0.run();
    user.0.get_by_label(&format!("Queen {queen}")).scroll_down();
    user.0.run();
    user.expect("Drone");
}

#[test]
fn a_tree_opens_by_click_and_down_to_the_selection() {
    let mut world = World::new();
    let hero = world.spawn(named("Hero"));
    let hand = world.spawn((named("Hand"), ChildOf(hero)));
    let wand = world.spawn((named("Wand"), ChildOf(hand)));
    let mut user = User::new(world);
    user.choose("Layout", "Tree by child_of");
    assert!(user.sees("Hero") && !user.sees("Hand"));
    user.click(&format!("Fold Hero {hero}"));
    assert!(user.sees("Hand") && !user.sees("Wand"));
    user.select(wand);
    user.expect(&format!("Fold Hand {hand}"));
    user.find(&format!("Wand {wand}"));
}

#[test]
fn a_tree_by_a_relation_that_cycles_loses_nobody() {
    let (mut user, [cat, dog, _]) = zoo();
    user.world.insert(cat, Target(dog)).unwrap();
    user.world.insert(dog, Target(cat)).unwrap();
    user.choose("Layout", "Tree by target");
    user.click(&format!("Fold Cat {cat}"));
    user.click(&format!("Fold Dog {dog}"));
    assert_eq!(user.0.get_all_by_label(&format!("Cat {cat}")).count(), 2);
}

#[test]
fn entities_are_spawned_duplicated_and_despawned() {
    let mut user = User::new(World::new());
    user.choose("Spawn", "Imp");
    let imp = user.inspector.selected().unwrap();
    user.expect(&format!("Selected: Imp {imp}"));
    user.enter("health", "7");
    let tail = user.world.spawn(ChildOf(imp));

    user.click("Duplicate");
    let twin = user.inspector.selected().unwrap();
    assert!(twin != imp && user.get::<Health>(twin) == Health(7));
    assert_eq!(user.world.children::<ChildOf>(twin).count(), 1);
    user.click("Despawn");
    user.expect("is not alive");
    assert!(user.world.query::<Entity>().eq([imp, tail]));
}

#[test]
fn a_full_world_refuses_a_spawn() {
    let mut user = User::new(World::bounded(1));
    user.choose("Spawn", "Imp");
    user.choose("Spawn", "Boss");
    user.expect("the world is full");
    assert_eq!(user.world.len(), 1);
}

#[test]
fn the_selection_outlasts_compaction() {
    let (mut user, [cat, _, catfish]) = zoo();
    user.select(catfish);
    user.world.despawn(cat).unwrap();
    user.world.compact();
    user.enter("x", "4");
    assert_eq!(user.get::<Position>(catfish).x, 4.0);
}
