//! What an entity is called.

use crate::template_file::archetypes;
use ecs_core::{Ecs, Entity, Mask};
use std::fmt::Write;

pub type Labeller<W> = Box<dyn Fn(&W, Entity) -> Option<String> + Send + Sync>;

pub struct Labels<W: Ecs> {
    pub game: Option<Labeller<W>>,
    /// The components of each archetype, in the order of [`archetypes`], with its name.
    archetypes: Vec<(Mask<W>, String)>,
    /// The archetype to look at again next.
    turn: usize,
}

impl<W: Ecs> Labels<W> {
    pub const NONE: Self = Self { game: None, archetypes: Vec::new(), turn: 0 };

    /// Learns the archetypes' components. A file can change them at any time, so besides the names, one
    /// archetype is checked in each frame.
    pub fn prepare(&mut self, world: &W) {
        let mask = |name: &str| world.template_prefab(name).map_or(Mask::EMPTY, |it| it.mask());
        self.turn = (self.turn + 1) % self.archetypes.len().max(1);
        if archetypes(world).ne(self.archetypes.iter().map(|it| &it.1))
            || self.archetypes.get(self.turn).is_some_and(|it| it.0 != mask(&it.1))
        {
            self.archetypes = archetypes(world).map(|name| (mask(name), name.into())).collect();
        }
    }

    /// The game's name for it, or its archetype's, or its components'. The handle follows.
    pub fn of(&self, world: &W, entity: Entity) -> String {
        let mut label = match world.mask(entity) {
            None if entity == Entity::DANGLING => return "unset".into(),
            None => "dead".into(),
            Some(mask) => (self.game.as_ref().and_then(|game| game(world, entity)))
                .unwrap_or_else(|| self.by_components(mask)),
        };
        let gap = if label.is_empty() { "" } else { " " };
        write!(label, "{gap}{entity}").expect("a string takes any text");
        label
    }

    fn by_components(&self, mask: Mask<W>) -> String {
        let mut fitting = self.archetypes.iter().filter(|it| it.0 == mask);
        if let (Some((_, name)), None) = (fitting.next(), fitting.next()) {
            return name.clone();
        }
        let mut label = String::with_capacity(64);
        for (index, info) in mask.iter().enumerate().take(4) {
            label.push_str(if index == 0 { "" } else { ", " });
            label.push_str(if index < 3 { info.name() } else { "…" });
        }
        label
    }
}
