//! Edits to types that serde buffers: those with `flatten`, `tag` or `untagged`.

use crate::formats::Format;
use ecs_core::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// Declares a patch of a game whose one component is a list of `Item`.
macro_rules! patch {
    ($module:ident $(retires $field:ident)? { $($item:item)* }) => {
        mod $module {
            use super::*;
            $(#[derive(Debug, PartialEq, Serialize, Deserialize)] $item)*
            define_world! {
                #[derive(Serialize, Deserialize)]
                pub struct World { components { items: Vec<Item> } retired { $(items.$field)? } }
            }
        }
    };
}

/// The items that a patch loads from a save of these, or its refusal, alike in text and in bytes.
macro_rules! loaded {
    ($old:ident $items:expr => $new:ident) => {{
        let mut old = $old::World::new();
        let entity = old.spawn(Vec::from($items));
        let [text, binary] = [Format::Value, Format::Postcard].map(|format| {
            match format.load::<$new::World>(&format.save(&old)) {
                Ok(new) => format!("{:?}", new.get::<Vec<$new::Item>>(entity).unwrap()),
                Err(refusal) => refusal.to_string().split(';').next().unwrap().into(),
            }
        });
        assert_eq!(text, binary);
        text
    }};
}

const FORGOTTEN: &str = "in component `items`: the saved field `secs` is gone, and `time` is new";

patch!(tagged { #[serde(tag = "type")] pub enum Item { Burn { secs: u8 }, Chill { secs: u8 } } });
patch!(aliased {
    #[serde(tag = "type")]
    pub enum Item { Burn { #[serde(default, alias = "secs")] time: u8 }, Chill { secs: u8 } }
});
patch!(half_aliased {
    #[serde(tag = "type")]
    pub enum Item { Burn { #[serde(default, alias = "secs")] time: u8 }, Chill { #[serde(default)] time: u8 } }
});
patch!(replaced retires secs {
    #[serde(tag = "type")] pub enum Item { Burn { time: Option<u8> }, Chill { secs: u8 } }
});
patch!(shrunk { #[serde(tag = "type")] pub enum Item { Burn {}, Chill { secs: u8 } } });
patch!(left_out {
    #[serde(tag = "type")]
    pub enum Item { Burn { #[serde(skip_serializing_if = "Option::is_none")] time: Option<u8> }, Chill { secs: u8 } }
});

#[test]
fn a_forgotten_alias_is_caught_in_any_variant_of_a_tagged_enum() {
    use tagged::Item::{Burn, Chill};
    let items = || [Burn { secs: 0 }, Burn { secs: 4 }, Chill { secs: 5 }];
    assert_eq!(loaded!(tagged items() => half_aliased), FORGOTTEN);
    assert_eq!(loaded!(tagged items() => left_out), FORGOTTEN);
    assert_eq!(
        loaded!(tagged items() => aliased),
        "[Burn { time: 0 }, Burn { time: 4 }, Chill { secs: 5 }]"
    );
    assert_eq!(
        loaded!(tagged items() => replaced),
        "[Burn { time: None }, Burn { time: None }, Chill { secs: 5 }]"
    );
    assert_eq!(loaded!(tagged items() => shrunk), "[Burn, Burn, Chill { secs: 5 }]");
}

patch!(labelled {
    #[serde(tag = "type")]
    pub enum Item { Burn { by: String, secs: u8 }, Chill { by: String, secs: u8 } }
});
patch!(labelled_half_aliased {
    #[serde(tag = "type")]
    pub enum Item { Burn { by: String, #[serde(alias = "secs")] time: u8 }, Chill { by: String, time: Option<u8> } }
});

#[test]
fn a_forgotten_alias_is_caught_after_any_number_of_other_records() {
    use labelled::Item::{Burn, Chill};
    let burns = (0..300).map(|n| Burn { by: n.to_string(), secs: 1 });
    let items: Vec<_> = burns.chain([Chill { by: "ice".into(), secs: 2 }]).collect();
    assert_eq!(loaded!(labelled items => labelled_half_aliased), FORGOTTEN);
}

#[test]
fn unpack_catches_a_forgotten_alias_too() {
    let bytes = ecs_core::pack(&[tagged::Item::Chill { secs: 5 }]).unwrap();
    let refusal = ecs_core::unpack::<half_aliased::Item>(&bytes, 1 << 20).unwrap_err().to_string();
    assert!(refusal.starts_with("the saved field `secs` is gone, and `time` is new"), "{refusal}");
}

patch!(untagged { #[serde(untagged)] pub enum Item { Plain(u8), Timed { secs: u8 } } });
patch!(untagged_renamed { #[serde(untagged)] pub enum Item { Plain(u8), Timed { time: Option<u8> } } });

#[test]
fn a_forgotten_alias_is_caught_in_an_untagged_enum() {
    use untagged::Item::{Plain, Timed};
    assert_eq!(loaded!(untagged [Plain(1), Timed { secs: 2 }] => untagged_renamed), FORGOTTEN);
}

patch!(flat { pub struct Item { pub id: u8, #[serde(flatten)] pub timer: Timer } pub struct Timer { pub secs: u8 } });
patch!(flat_renamed { pub struct Item { id: u8, #[serde(flatten)] timer: Timer } pub struct Timer { time: Option<u8> } });
patch!(flat_aliased {
    pub struct Item { id: u8, #[serde(flatten)] timer: Timer } pub struct Timer { #[serde(alias = "secs")] time: Option<u8> }
});
patch!(flat_left_out {
    pub struct Item { id: u8, #[serde(flatten)] timer: Timer }
    pub struct Timer { #[serde(skip_serializing_if = "Option::is_none")] time: Option<u8> }
});
patch!(catch_all { pub struct Item { id: u8, #[serde(flatten)] rest: HashMap<String, u8> } });

#[test]
fn a_field_that_a_flattened_struct_drops_must_be_retired() {
    let items = || [flat::Item { id: 1, timer: flat::Timer { secs: 2 } }];
    assert_eq!(loaded!(flat items() => flat_renamed), FORGOTTEN);
    assert_eq!(
        loaded!(flat items() => flat_left_out),
        "in component `items`: the saved field `secs` is gone"
    );
    assert_eq!(
        loaded!(flat items() => flat_aliased),
        "[Item { id: 1, timer: Timer { time: Some(2) } }]"
    );
    assert_eq!(loaded!(flat items() => catch_all), r#"[Item { id: 1, rest: {"secs": 2} }]"#);
}
