use crate::user::User;
use crate::world::*;
use ecs_core::prelude::*;
use ecs_inspector::Inspector;
use ecs_inspector::egui::{DragValue, Key};

#[test]
fn numbers_are_shown_and_typed_exactly() {
    let (mut user, it) = User::at(Ids { unsigned: u64::MAX - 1, ..Ids::default() });
    assert_eq!(user.find("unsigned").value().unwrap(), "18446744073709551614");
    user.enter("signed", "-9_007_199_254_740_993");
    user.enter("huge", &u128::MAX.to_string());
    user.enter("fine", "0.1234567890123457");
    let (signed, fine) = (-9_007_199_254_740_993, 0.1234567890123457);
    assert_eq!(user.get::<Ids>(it), Ids { unsigned: u64::MAX - 1, signed, huge: u128::MAX, fine });
    user.click("signed");
    user.press(Key::ArrowUp);
    assert!(user.get::<Ids>(it).signed > signed);
}

#[test]
fn a_bad_number_is_refused_with_the_reason() {
    let (mut user, it) = User::at((Health(5), Position::default()));
    let before = user.world.checksum();
    for (field, text, reason) in [
        ("health", "300", "expected u8"),
        ("health", "1.5", "in `health`: `1.5` is not a whole number"),
        ("x", "1e99", "in `position.x`: `1e99` is not a number that fits an f32"),
        ("x", "NaN", "in `position.x`: a number must be finite"),
        ("y", "-inf", "in `position.y`: a number must be finite"),
    ] {
        user.enter(field, text);
        user.expect(reason);
    }
    assert_eq!((user.world.checksum(), user.inspector.take_changed()), (before, false));
    user.drag("health", -200.0);
    assert_eq!(user.get::<Health>(it), Health(0));
}

#[test]
fn a_refusal_moves_no_field() {
    let (mut user, _) = User::at(Health(5));
    let before = user.find("health").rect();
    user.enter("health", &"very long ".repeat(100));
    user.expect("is not a whole number");
    assert_eq!(user.find("health").rect(), before);
}

/// egui 0.33's own dragging fails next to a power of ten.
#[test]
fn a_dragged_float_follows_the_pointer() {
    for (start, sign) in [(0.0, 1.0), (0.0, -1.0), (0.5, 1.0), (1.5, -1.0)] {
        let (mut user, it) = User::at(Ids { fine: start, ..Ids::default() });
        let mut pointer = user.find("fine").rect().center();
        user.0.hover_at(pointer);
        user.0.drag_at(pointer);
        let levels = (0..70).map(|_| {
            pointer.x += sign as f32;
            user.0.hover_at(pointer);
            user.0.step();
            (user.get::<Ids>(it).fine * 100.0, user.find("fine").value().unwrap())
        });
        let levels: Vec<_> = levels.skip(10).collect();
        let is_a_step = |pair: &[(f64, _)]| (pair[1].0 - pair[0].0 - sign).abs() < 1e-9;
        assert!(levels.windows(2).all(is_a_step), "{levels:?}");
        assert!(levels.iter().all(|(_, text)| text.len() <= 5), "{levels:?}");
    }
}

#[test]
fn a_games_widget_takes_no_nan_and_makes_no_edit_of_its_own() {
    let mut world = World::new();
    let spoilt = world.spawn(Position { x: f32::NAN, y: 1.0 });
    let (stray, sound) = (world.spawn(Angle(500.0)), world.spawn(Angle(1.0)));
    let inspector = Inspector::default()
        .with_widget(|ui, it: &mut Angle| ui.add(DragValue::new(&mut it.0).range(-9.0..=9.0)))
        .with_widget(|ui, it: &mut Position| {
            let response = ui.add(DragValue::new(&mut it.x));
            it.y += 1.0;
            response
        });
    let mut user = User::with(world, inspector);
    for entity in [spoilt, stray] {
        user.select(entity);
        user.click("Search");
        user.press(Key::A);
    }
    assert!(!user.inspector.take_changed());
    user.enter("angle", "3");
    assert_eq!(user.get::<Angle>(stray), Angle(3.0));

    user.world.insert(sound, Position::default()).unwrap();
    user.select(sound);
    user.enter("position", "NaN");
    user.expect("a number must be finite");
    assert_eq!(user.get::<Position>(sound).x, 0.0);
}

#[test]
fn text_counts_on_enter_or_on_leaving_and_not_on_escape() {
    let (mut user, it) = User::at(named("Ann"));
    user.type_in("name", "Bob");
    user.press(Key::Escape);
    assert_eq!(user.get::<Name>(it), named("Ann"));
    user.enter("name", "Cy");
    assert_eq!(user.get::<Name>(it), named("Cy"));
    user.type_in("name", "Di");
    user.click("Resources");
    assert_eq!(user.get::<Name>(it), named("Di"));
}

#[test]
fn an_enum_changes_variant_and_data() {
    let (mut user, it) = User::at(Mood::Calm);
    user.choose("mood", "Angry");
    user.enter("rage", "9");
    assert_eq!(user.get::<Mood>(it), Mood::Angry { rage: 9 });
}

#[test]
fn lists_options_and_flags_are_edited() {
    let (mut user, it) = User::at(Bag { items: vec![4, 5], ..Bag::default() });
    user.click("Add to bag.items");
    user.enter("2", "6");
    user.click("Remove bag.items[0]");
    user.click("bag.key is Some");
    user.enter("key", "77");
    user.click("bag.open");
    user.click("bag.note is Some");
    user.enter("note", "hi");
    let (items, note) = (vec![5, 6], Some("hi".into()));
    assert_eq!(
        user.get::<Bag>(it),
        Bag { items, key: Some(77), open: true, note, ..Bag::default() }
    );
    user.click("bag.note is Some");
    assert_eq!(user.get::<Bag>(it).note, None);
}

#[test]
fn a_map_never_loses_an_entry_to_a_repeated_key() {
    let (mut user, it) = User::at(Bag { prices: [(0, 10), (4, 20)].into(), ..Bag::default() });
    user.click("Add to bag.prices");
    user.enter("5", "-3");
    user.enter("key", "4");
    user.expect("already has that key");
    user.enter("key", "9");
    user.click("Remove bag.prices[0]");
    assert_eq!(user.get::<Bag>(it).prices, [(5, -3), (9, 10)].into());
}

#[test]
fn a_colour_has_a_picker_and_exact_channels() {
    let (mut user, it) = User::at(Rgba { r: 255, g: 0, b: 16, a: 128 });
    user.expect("#ff001080");
    user.click("Fold tint");
    user.enter("g", "7");
    assert_eq!(user.get::<Rgba>(it), Rgba { r: 255, g: 7, b: 16, a: 128 });

    let swatch = user.find("tint").rect();
    user.click("tint");
    assert_eq!(user.get::<Rgba>(it).g, 7);
    let shade = swatch.left_bottom() + ecs_inspector::egui::vec2(100.0, 180.0);
    user.0.hover_at(shade);
    user.0.drag_at(shade);
    user.0.drop_at(shade);
    user.0.run();
    assert!(matches!(user.get::<Rgba>(it), Rgba { r: ..250, a: 128, .. }));
}

#[test]
fn a_type_can_have_the_games_own_widget() {
    let mut world = World::new();
    let it = world.spawn(Angle(3.135));
    let inspector = Inspector::default().with_widget(|ui, angle: &mut Angle| {
        let mut degrees = angle.0.to_degrees();
        let response = ui.add(DragValue::new(&mut degrees).max_decimals(0).suffix("°"));
        angle.0 = degrees.to_radians();
        response
    });
    let mut user = User::with(world, inspector);
    user.select(it);
    assert_eq!(user.find("angle").value().unwrap(), "180°");
    user.click("angle");
    user.press(Key::Enter);
    assert_eq!(user.get::<Angle>(it).0, 3.135);
    user.enter("angle", "90");
    assert_eq!(user.get::<Angle>(it).0, std::f32::consts::FRAC_PI_2);
}

#[test]
fn requirements_refuse_with_their_reason() {
    let (mut user, it) = User::at(Health(1));
    user.choose("Add component", "velocity");
    user.expect("`velocity` requires `position`");
    user.choose("Add component", "position");
    user.choose("Add component", "velocity");
    user.click("Remove position");
    user.expect("`velocity` requires `position`");
    user.click("Remove health");
    assert!(user.world.component_names(it).eq(["position", "velocity"]));
}

#[test]
fn a_handle_is_a_link_and_can_be_picked() {
    let mut world = World::new();
    let [mouse, bird] = ["Mouse", "Bird"].map(|name| world.spawn(named(name)));
    let cat = world.spawn(Mood::Hunting(mouse));
    let mut user = User::new(world);
    user.select(cat);
    user.click("Pick mood.Hunting");
    user.click(&format!("Bird {bird}"));
    assert_eq!((user.get(cat), user.inspector.selected()), (Mood::Hunting(bird), Some(cat)));

    user.click("Pick mood.Hunting");
    user.select(mouse);
    user.type_in("Search", "+mood");
    user.click(&format!("Mouse {mouse}"));
    assert_eq!(user.inspector.selected(), Some(mouse));
}

#[test]
fn a_relation_is_added_by_picking_and_cannot_close_a_cycle() {
    let mut world = World::new();
    let [hero, wand] = ["Hero", "Wand"].map(|name| world.spawn(named(name)));
    let mut user = User::new(world);
    for (child, parent) in [(wand, format!("Hero {hero}")), (hero, format!("Wand {wand}"))] {
        user.select(child);
        user.choose("Add component", "child_of");
        user.click(&parent);
    }
    user.expect("closes a cycle");
    assert!(user.world.children::<ChildOf>(hero).eq([wand]) && !user.world.has::<ChildOf>(hero));
}

#[test]
fn what_is_not_saved_is_shown_as_far_as_it_can_be() {
    let (mut user, it) = User::at((Glow(3), Opaque, Body(1), Secret::Kept, Health(1)));
    for text in ["Glow(3)", "opaque", "transient", "body", "local", "Cannot be read"] {
        user.expect(text);
    }
    user.enter("health", "2");
    user.click("Undo");
    assert_eq!(user.get::<Health>(it), Health(1));
}

#[test]
fn the_games_check_may_amend_or_refuse_an_edit() {
    let mut world = World::new();
    let it = world.spawn((Health(1), Body(7)));
    let inspector = Inspector::default().with_check(move |_, after: &mut World| {
        let health = after.get::<Health>(it).ok_or("the hero must live")?.0;
        after.resource_mut::<Score>().0 = health.into();
        Ok(())
    });
    let mut user = User::with(world, inspector);
    user.select(it);
    user.enter("health", "9");
    user.click("Despawn");
    user.expect("the hero must live");
    assert_eq!(*user.world.resource::<Score>(), Score(9));
    assert_eq!(user.world.get::<Body>(it).unwrap().0, 7);
}
