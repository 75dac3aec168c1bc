//! A person at the panel.

use crate::world::{Name, World, schedule};
use ecs_core::prelude::*;
use ecs_inspector::Inspector;
use ecs_inspector::egui::{Key, Modifiers, accesskit::Role, vec2};
use egui_kittest::kittest::{By, Queryable};
use egui_kittest::{Harness, Node};

pub struct Game {
    pub world: World,
    pub inspector: Inspector<World>,
}

pub struct User(pub Harness<'static, Game>);

impl std::ops::Deref for User {
    type Target = Game;

    fn deref(&self) -> &Game {
        self.0.state()
    }
}

impl std::ops::DerefMut for User {
    fn deref_mut(&mut self) -> &mut Game {
        self.0.state_mut()
    }
}

impl User {
    pub fn new(world: World) -> Self {
        Self::with(world, Inspector::default())
    }

    pub fn with(world: World, inspector: Inspector<World>) -> Self {
        let inspector = inspector.with_labels(|world, it| Some(world.get::<Name>(it)?.0.clone()));
        let builder = Harness::builder().with_size(vec2(520.0, 1200.0)).with_max_steps(200);
        let game = Game { world, inspector };
        let mut user =
            Self(builder.build_ui_state(|ui, it| it.inspector.show(ui, &mut it.world), game));
        user.0.run();
        user
    }

    /// At a world of one entity, which is selected.
    pub fn at(bundle: impl Bundle<World>) -> (Self, Entity) {
        let mut world = World::new();
        let entity = world.spawn(bundle);
        let mut user = Self::new(world);
        user.select(entity);
        (user, entity)
    }

    pub fn select(&mut self, entity: Entity) {
        self.inspector.select(entity);
        self.0.run();
    }

    /// Lets the game's loop go round.
    pub fn wait(&mut self, turns: usize) {
        let (Game { world, inspector }, schedule) = (&mut **self, schedule());
        for _ in 0..turns {
            if inspector.take_turn() {
                inspector.run(&schedule, world, &mut ()).unwrap();
            }
        }
        self.0.run();
    }

    /// The last widget with this label, which is the one in a menu if that is open.
    #[track_caller]
    pub fn find<'a>(&'a self, label: &'a str) -> Node<'a> {
        self.0.get_all_by_label(label).last().unwrap()
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.find(label).click();
        self.0.run();
    }

    #[track_caller]
    pub fn choose(&mut self, menu: &str, item: &str) {
        self.click(menu);
        self.find(item).scroll_to_me();
        self.0.run();
        self.click(item);
    }

    /// Replaces a field's text, and leaves the focus there.
    #[track_caller]
    pub fn type_in(&mut self, label: &str, text: &str) {
        let roles = [Role::SpinButton, Role::TextInput];
        let fields = roles.map(|role| self.0.query_all(By::new().role(role).label(label)).next());
        fields.into_iter().flatten().next().expect(label).click();
        self.0.run();
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.key_press(Key::Backspace);
        self.0.event(ecs_inspector::egui::Event::Text(text.into()));
        self.0.run();
    }

    #[track_caller]
    pub fn enter(&mut self, label: &str, text: &str) {
        self.type_in(label, text);
        self.press(Key::Enter);
    }

    pub fn press(&mut self, key: Key) {
        self.0.key_press(key);
        self.0.run();
    }

    /// Drags a widget to the right, over several frames.
    pub fn drag(&mut self, label: &str, by: f32) {
        let from = self.find(label).rect().center();
        self.0.hover_at(from);
        self.0.drag_at(from);
        (1..=4).for_each(|step| self.0.hover_at(from + vec2(by * step as f32 / 4.0, 0.0)));
        self.0.drop_at(from + vec2(by, 0.0));
        self.0.run();
    }

    pub fn sees(&self, text: &str) -> bool {
        self.0.query_all(By::new().label_contains(text).include_labels()).next().is_some()
    }

    #[track_caller]
    pub fn expect(&self, text: &str) {
        assert!(self.sees(text), "`{text}` is not in {:#?}", self.0.root());
    }

    #[track_caller]
    pub fn get<T: Clone>(&self, entity: Entity) -> T
    where
        World: Has<T>,
    {
        self.world.get::<T>(entity).unwrap().clone()
    }
}
