//! Entities built from data, and inspection for tools.

use crate::game::*;

#[test]
fn a_blank_prefab_gains_components_in_any_order() {
    let (mut world, mut prefab) = (World::new(), Prefab::new());
    prefab.insert(Velocity(1.0));
    assert!(prefab.broken_requirements().eq([NEEDS_POSITION]));
    prefab.insert((Position(2.0), Sprite(3), Player, Enemy));
    prefab.insert(Sprite(4));
    prefab.get_mut::<Position>().unwrap().0 += 1.0;
    prefab.remove_mask(Mask::named("player").unwrap());
    assert_eq!((prefab.remove::<Enemy>(), prefab.remove::<Enemy>()), (Some(Enemy), None));
    assert_eq!(format!("{prefab:?}"), r#"Prefab({"position", "velocity", "sprite"})"#);

    let entity = world.spawn_prefab(prefab).unwrap();
    assert_eq!(world.mask(entity), Some(Mask::of::<Good>()));
    assert_eq!(world.query::<(&Position, &Sprite)>().single(), Ok((&Position(3.0), &Sprite(4))));
}

#[test]
fn a_refused_prefab_leaves_no_trace() {
    let mut world = World::new();
    let prefab = Prefab::new().with((Health(1), Velocity(1.0)));
    assert_eq!(world.spawn_prefab(prefab.clone()), Err(NEEDS_POSITION));
    let commanded = world.run(|mut commands: Commands<World>| commands.spawn_prefab(prefab));
    assert_eq!(commanded, Err(NEEDS_POSITION));
    assert_eq!(world.diff(&World::new()), None);
}

#[test]
fn a_prefab_copies_the_current_template_by_name_or_alias() {
    let mut world = World::new();
    world.template_mut::<Good>().sprite.0 = 7;
    for name in ["Good", "Nice"] {
        assert_eq!(world.template_prefab(name).unwrap().get(), Some(&Sprite(7)));
    }
    assert_eq!(world.template_prefab("Bad").unwrap().mask(), Mask::of::<Bad>());
    assert!(["Dropper", "good", ""].iter().all(|name| world.template_prefab(name).is_none()));
}

#[test]
fn a_prefab_copies_a_live_entity_even_into_another_world() {
    let (mut world, mut other) = (World::new(), World::new());
    let original = world.spawn_good();
    world.insert(original, Health(5)).unwrap();
    let prefab = world.entity_prefab(original).unwrap();
    world.get_mut::<Health>(original).unwrap().0 = 6;
    let copy = other.spawn_prefab(prefab).unwrap();
    assert_eq!(other.mask(copy), world.mask(original));
    assert_eq!(other.get::<Health>(copy), Some(&Health(5)));
}

#[test]
fn a_world_lists_its_components_and_archetypes() {
    let names = World::components().iter().map(|info| info.name());
    assert!(names.eq(["position", "velocity", "sprite", "health", "player", "enemy"]));
    assert!(World::archetypes().iter().map(|info| info.name()).eq(["Good", "Bad"]));
    assert_eq!(World::archetypes()[0].aliases(), ["Nice"]);

    let [position, velocity, sprite, health, ..] = World::components() else { unreachable!() };
    assert!(position.type_name().ends_with("Position") && velocity.requires().eq(["position"]));
    assert_eq!((sprite.aliases(), sprite.index()), (&["image"][..], 2));
    assert!(health.is_tracked() && !sprite.is_tracked() && !sprite.is_transient());
}

#[test]
fn a_mask_made_of_names_finds_entities() {
    let mut world = World::new();
    let (good, bad, bare) = (world.spawn_good(), world.spawn_bad(), world.spawn(()));
    let find = |names: &[&str]| {
        let mask = names.iter().fold(Mask::EMPTY, |mask, name| mask | Mask::named(name).unwrap());
        world.query_mask(mask).collect::<Vec<_>>()
    };
    assert_eq!(find(&[]), [good, bad, bare]);
    assert_eq!(find(&["position", "velocity"]), [good, bad]);
    assert_eq!(find(&["position", "image"]), [good]);
    assert_eq!(find(&["sprite", "enemy"]), []);
    assert_eq!(Mask::<World>::named("Sprite"), None);
    assert!(world.mask(bad).unwrap().contains(Mask::of::<(Enemy, Health)>()));
    assert!(!world.mask(bad).unwrap().contains(Mask::of::<(Enemy, Sprite)>()));
}

#[test]
fn debug_prints_entities_by_component_name() {
    define_world! {
        #[derive(Debug)]
        struct Small {
            components { look: Sprite, player: Player }
            resources { points: Score, #[local] device: u8 }
            events { hit: Hit }
            archetypes { Hero { look: Sprite(2), player } }
        }
    }
    let mut world = Small::new();
    world.spawn(Sprite(1));
    let hero = world.spawn_hero();
    world.send(Hit(3));
    assert_eq!(
        format!("{world:?}"),
        "Small { entities: {0v0: {look: Sprite(1)}, 64v0: {look: Sprite(2), player: Player}}, \
         points: Score(0), Hero: Template(Hero { look: Sprite(2), player: Player }), hit: [Hit(3)] }"
    );
    let lines = world.inspect(hero).map(|(name, value)| format!("{name} = {value:?}"));
    assert!(lines.eq(["look = Sprite(2)", "player = Player"]));
}
