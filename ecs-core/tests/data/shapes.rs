//! What `reflect` learns of a type, and the values that it starts an editor with.

use super::world::*;
use ecs_core::Entity;
use ecs_core::reflect::Step::{self, Field, Variant};
use ecs_core::reflect::{TypeInfo, TypeName, TypeShape, Value};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[test]
fn each_part_of_a_type_has_its_shape() {
    let brain = TypeInfo::of::<Brain>(None);
    let TypeShape::Enum(name, variants) = brain.shape(&[Field("attack")]) else { panic!() };
    assert_eq!(name, TypeName::Named("Attack"));
    assert!(variants.iter().map(|it| it.name).eq(["Bite", "Spit", "Leap", "Beam"]));
    let TypeShape::Struct(_, fields) = brain.shape(&[Field("loot"), Step::Entry(3)]) else {
        panic!()
    };
    assert_eq!((fields.len(), fields[1].name, &fields[1].aliases[..]), (2, "max", &["limit"][..]));
    let notes = TypeInfo::of::<Vec<Notes>>(None);
    assert_eq!(notes.field_default(&[Step::Index(2), Field("level")]), None);
    assert_eq!(notes.start(&[Step::Index(2)]).unwrap().to(), Ok(Notes::default()));
    let TypeShape::Int(seed) = brain.shape(&[Field("seed")]) else { panic!() };
    assert_eq!((seed.min, seed.max), (0, u64::MAX.into()));
    for (path, shape) in [
        (&[Field("attack"), Variant("Bite")][..], TypeShape::Unit),
        (&[Field("attack"), Variant("Leap")], TypeShape::Tuple(TypeName::Variant, 2)),
        (&[Field("attack"), Variant("Beam"), Field("colour")], TypeShape::Char),
        (&[Field("fallback")], TypeShape::Option),
        (&[Field("route")], TypeShape::List),
        (&[Field("route"), Step::Index(9)], TypeShape::Tuple(TypeName::Anonymous, 2)),
        (&[Field("loot")], TypeShape::Map),
        (&[Field("nose")], TypeShape::Unknown),
    ] {
        assert_eq!(brain.shape(path), shape, "{path:?}");
    }
    assert_eq!(TypeInfo::of::<Armour>(None).shape(&[]), TypeShape::Flattened);
    assert_eq!(TypeInfo::of::<Inside>(None).shape(&[]), TypeShape::Any);
    let speed = TypeInfo::of::<Vec<Speed>>(None).rust_types(&[Step::Index(0)]);
    assert_eq!(speed, [std::any::type_name::<Speed>(), "f32"]);
}

#[test]
fn a_start_is_the_default_where_there_is_one_and_else_zero() {
    let (with, without) = (TypeInfo::of(Some(brain())), TypeInfo::of::<Brain>(None));
    assert_eq!(with.start(&[]).unwrap().to(), Ok(brain()));
    assert_eq!(without.start(&[]).unwrap().to(), Ok(Brain::default()));
    assert_eq!(with.start(&[Field("fallback"), Step::Some]).unwrap().to(), Ok(hp(1, 2)));
    assert_eq!(with.start(&[Field("attack"), Variant("Leap")]).unwrap().to(), Ok((0i8, 0i8)));
    assert_eq!(TypeInfo::of::<Notes>(None).start(&[]).unwrap().to(), Ok(Notes::default()));
    assert_eq!(TypeInfo::of::<Inside>(None).start(&[]), None);
}

#[test]
fn a_type_that_contains_itself_has_a_start() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Sum {
        Add(Box<Sum>, Box<Sum>),
        Number(u8),
    }
    assert_eq!(TypeInfo::of::<Sum>(None).start(&[]).unwrap().to(), Ok(Sum::Number(0)));
}

#[test]
fn a_handle_is_found_wherever_it_hides_and_a_namesake_is_not() {
    mod other {
        #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct Entity(pub u64);
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Pair {
        Two(Entity, Entity),
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Order {
        Follow { leader: Entity },
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Hoard {
        #[serde(flatten)]
        pair: Pair,
        order: Order,
        keys: BTreeMap<Entity, u8>,
        namesake: other::Entity,
    }
    let [old, new] = [1 << 32, 3 << 32].map(|bits| Entity::from_bits(bits).unwrap());
    let hoard = |it| Hoard {
        pair: Pair::Two(it, it),
        order: Order::Follow { leader: it },
        keys: [(it, 1)].into(),
        namesake: other::Entity(old.to_bits()),
    };
    let mut value = Value::of(&hoard(old)).unwrap();
    value.for_each_entity(&mut |entity| *entity = new);
    assert_eq!(value.to(), Ok(hoard(new)));
    assert_eq!(TypeInfo::of::<Entity>(None).shape(&[]), TypeShape::Entity);
    assert!(matches!(TypeInfo::of::<other::Entity>(None).shape(&[]), TypeShape::Int(_)));
}
