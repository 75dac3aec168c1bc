//! What an entity is called.

use ecs_core::{Ecs, Entity, Mask};
use std::fmt::Write;

pub type Labeller<W> = Box<dyn Fn(&W, Entity) -> Option<String> + Send + Sync>;

pub struct Labels<W: Ecs> {
    pub game: Option<Labeller<W>>,
    /// The archetypes that no other shares its components with.
    archetypes: Option<Vec<(Mask<W>, &'static str)>>,
}

impl<W: Ecs> Labels<W> {
    pub const NONE: Self = Self { game: None, archetypes: None };

    /// Learns the archetypes' components, which only a world can tell.
    pub fn prepare(&mut self, world: &W) {
        self.archetypes.get_or_insert_with(|| {
            let names = W::archetypes().iter().map(|info| info.name());
            let all: Vec<_> = names
                .filter_map(|name| Some((world.template_prefab(name)?.mask(), name)))
                .collect();
            let is_alone = |mask| all.iter().filter(|other| other.0 == mask).count() == 1;
            all.iter().copied().filter(|it| is_alone(it.0)).collect()
        });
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
        if let Some((_, name)) = self.archetypes.iter().flatten().find(|it| it.0 == mask) {
            return (*name).into();
        }
        let mut label = String::with_capacity(64);
        for (index, info) in mask.iter().enumerate().take(4) {
            label.push_str(if index == 0 { "" } else { ", " });
            label.push_str(if index < 3 { info.name() } else { "…" });
        }
        label
    }
}
