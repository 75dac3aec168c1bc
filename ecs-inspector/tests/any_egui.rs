//! The panel under whichever egui the features choose, driven by raw input and read from its shapes.

use ecs_core::prelude::*;
use ecs_inspector::Inspector;
use ecs_inspector::egui::epaint::{Shape, TextShape};
use ecs_inspector::egui::{self, Color32, Event, Key, Modifiers, PointerButton, Pos2, Rgba, vec2};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
struct Speed(f32);
#[derive(Clone, Serialize, Deserialize)]
struct Bag(Vec<u8>);

define_world! {
    #[derive(Clone, Serialize, Deserialize)]
    struct World {
        components { bag: Bag, speed: Speed }
        events { dropped: Bag }
        archetypes { Imp { bag: Bag(vec![4]), speed: Speed(0.25) } }
    }
}

struct Screen {
    context: egui::Context,
    world: World,
    imp: Entity,
    inspector: Inspector<World>,
    texts: Vec<TextShape>,
}

impl Screen {
    fn new(theme: egui::Theme) -> Self {
        let (context, mut world, mut inspector) =
            (egui::Context::default(), World::new(), Inspector::default());
        context.set_theme(theme);
        context.all_styles_mut(|style| style.animation_time = 0.0);
        let imp = world.spawn_imp();
        inspector.record(&world);
        world.send(Bag(vec![9]));
        inspector.record(&world);
        inspector.select(imp);
        let mut screen = Self { context, world, imp, inspector, texts: Vec::new() };
        screen.send([]);
        screen
    }

    /// Gives each event a frame, and then lets the panel settle.
    fn send<const N: usize>(&mut self, events: [Event; N]) {
        for event in events.map(Some).into_iter().chain([None, None, None]) {
            self.context.begin_pass(egui::RawInput {
                screen_rect: Some(egui::Rect::from_min_size(Pos2::ZERO, vec2(800.0, 900.0))),
                events: event.into_iter().collect(),
                ..Default::default()
            });
            let window = egui::Window::new("Inspector").default_size([500.0, 700.0]);
            window.show(&self.context, |ui| self.inspector.show(ui, &mut self.world));
            let mut output = self.context.end_pass();
            output.textures_delta.clear();
            let text = |shape| if let Shape::Text(text) = shape { Some(text) } else { None };
            self.texts = output.shapes.into_iter().filter_map(|it| text(it.shape)).collect();
        }
    }

    #[track_caller]
    fn find(&self, text: &str) -> Pos2 {
        let all: Vec<_> = self.texts.iter().map(|it| it.galley.text()).collect();
        let found = all.iter().position(|it| it.starts_with(text));
        let shape = &self.texts[found.unwrap_or_else(|| panic!("`{text}` is not in {all:?}"))];
        shape.pos + shape.galley.rect.center().to_vec2()
    }

    #[track_caller]
    fn click(&mut self, text: &str) {
        let at = self.find(text);
        self.send([Event::PointerMoved(at), button(at, true), button(at, false)]);
    }

    fn replace_text(&mut self, text: &str) {
        let (all, enter) = (key(Key::A, Modifiers::COMMAND), key(Key::Enter, Modifiers::NONE));
        self.send([all, Event::Text(text.into()), enter]);
    }

    fn speed(&self) -> f32 {
        self.world.get::<Speed>(self.imp).unwrap().0
    }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

fn key(key: Key, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

#[test]
fn a_number_is_dragged_typed_and_undone() {
    let mut screen = Screen::new(egui::Theme::Dark);
    let from = screen.find("0.25");
    let [near, far] = [20.0, 75.0].map(|by| from + vec2(by, 0.0));
    let [start, first, second] = [from, near, far].map(Event::PointerMoved);
    screen.send([start, button(from, true), first, second, button(far, false)]);
    assert_eq!(screen.speed(), 1.0);
    screen.click("1.0");
    screen.replace_text("2.5");
    assert_eq!(screen.speed(), 2.5);
    screen.click("Undo");
    screen.click("Undo");
    assert_eq!(screen.speed(), 0.25);
}

#[test]
fn a_field_keeps_the_focus_while_rows_go_above_it() {
    let mut screen = Screen::new(egui::Theme::Dark);
    screen.click("0.25");
    screen.world.remove::<Bag>(screen.imp).unwrap();
    screen.replace_text("3");
    assert_eq!(screen.speed(), 3.0);
}

#[test]
fn a_menu_spawns() {
    let mut screen = Screen::new(egui::Theme::Dark);
    screen.world.despawn(screen.imp).unwrap();
    screen.click("Spawn");
    screen.click("Imp");
    assert_eq!(screen.world.len(), 1);
}

/// By WCAG's formula.
fn contrast(colors: [Color32; 2]) -> f32 {
    let level = |it: Rgba| 0.2126 * it.r() + 0.7152 * it.g() + 0.0722 * it.b() + 0.05;
    let [a, b] = colors.map(|color| level(color.into()));
    a.max(b) / a.min(b)
}

#[test]
fn hints_and_notices_have_a_contrast_of_four_and_a_half() {
    for theme in [egui::Theme::Dark, egui::Theme::Light] {
        let mut screen = Screen::new(theme);
        let check = |screen: &Screen, start: &str| {
            let text = screen.texts.iter().find(|it| it.galley.text().starts_with(start));
            let text = text.expect(start);
            let color = match text.galley.job.sections[0].format.color {
                Color32::PLACEHOLDER => text.fallback_color,
                color => color,
            };
            let ratio = contrast([color, theme.default_visuals().window_fill]);
            assert!(color.is_opaque() && ratio >= 4.5, "`{start}` has {ratio} in {theme:?}");
        };
        for hint in ["Search by words", "Search", "1 entities", "1 item"] {
            check(&screen, hint);
        }
        screen.click("0.25");
        screen.replace_text("NaN");
        check(&screen, "in `speed`: a number must be finite");
        screen.click("Templates");
        screen.click("Copy edits");
        check(&screen, "Copied");
    }
}

#[test]
fn every_tab_is_laid_out() {
    let mut screen = Screen::new(egui::Theme::Dark);
    screen.click("Pause");
    for (tab, text) in [
        ("Resources", "The world has no saved resources"),
        ("Events", "[9]"),
        ("Templates", "Spawn Imp"),
        ("Changes", "Changes by tick 1"),
        ("Cost", "The timeline keeps 2 ticks"),
    ] {
        screen.click(tab);
        screen.find(text);
    }
}
