//! Comparing values, and putting them into words.

use ecs_core::reflect::Value;
use serde::Serialize;

fn of(value: impl Serialize) -> Value {
    Value::of(&value).unwrap()
}

fn map(entries: &[(&str, i32)]) -> Value {
    Value::Map(entries.iter().map(|(key, value)| (of(key), of(value))).collect())
}

fn unlike(ours: Value, theirs: Value) -> Vec<String> {
    let side = |value: Option<&Value>| value.map_or("-".into(), Value::to_string);
    let parts = ours.unlike_parts(&theirs);
    assert_eq!(parts.is_empty(), ours.same(&theirs));
    parts.iter().map(|it| format!("{} {} {}", it.path, side(it.ours), side(it.theirs))).collect()
}

#[test]
fn floats_are_the_same_as_a_checksum_sees_them() {
    assert!(unlike(of([f32::NAN]), of([-f32::NAN])).is_empty());
    assert_eq!(unlike(of([0.0]), of([-0.0])), ["[0] 0.0 -0.0"]);
}

#[test]
fn maps_are_compared_by_key() {
    assert!(unlike(map(&[("a", 1), ("b", 2)]), map(&[("b", 2), ("a", 1)])).is_empty());
    let (ours, theirs) =
        (map(&[("a", 1), ("b", 2), ("c", 3)]), map(&[("d", 1), ("c", 4), ("a", 1)]));
    assert_eq!(unlike(ours, theirs), [r#"["b"] 2 -"#, r#"["c"] 3 4"#, r#"["d"] - 1"#]);
    assert_eq!(unlike(map(&[("a", 1), ("a", 1)]), map(&[("b", 1), ("a", 1)])).len(), 2);
}

#[test]
fn an_item_that_came_is_one_difference() {
    assert_eq!(unlike(of([1, 2, 3, 4]), of([1, 9, 2, 3, 4])), ["[1] - 9"]);
    assert_eq!(unlike(of([1, 1, 1]), of([1, 1])), ["[2] 1 -"]);
}

#[test]
fn another_variant_differs_as_a_whole() {
    assert_eq!(unlike(of(Ok::<_, u8>(1)), of(Err::<u8, _>(1))), [" Ok(1) Err(1)"]);
    assert_eq!(unlike(of(Some(None::<u8>)), of(None::<u8>)), [" Some(None) None"]);
}

#[test]
fn a_precision_cuts_between_characters() {
    let value = of(["é", "ü"]);
    assert_eq!(format!("{value:.3} {value:.10} {value:.0}"), r#"["é… ["é", "ü"] …"#);
}
