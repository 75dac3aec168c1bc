//! Stamping an archetype that is named at run time.

use super::Commands;
use crate::kernel::declare::layout::{EachArchetype, HasArchetype};
use crate::{Ecs, Entity};

impl<W: Ecs> Commands<'_, W> {
    /// Like [`stamp`](Self::stamp), for the archetype with this name or alias. `None` if there is
    /// no such archetype.
    ///
    /// # Panics
    ///
    /// As for [`spawn`](Self::spawn).
    ///
    #[doc = example!()]
    /// let entity = world.run(|mut commands: Commands<World>| {
    ///     let entity = commands.stamp_named("Good").expect("a known archetype");
    ///     commands.insert(entity, Position { x: 8.0, y: 0.0 });
    ///     entity
    /// });
    /// assert_eq!(world.get::<Sprite>(entity), Some(&Sprite(13)));
    /// ```
    #[must_use = "an unknown name stamps nothing"]
    pub fn stamp_named(&mut self, archetype: &str) -> Option<Entity> {
        let index = W::ARCHETYPES.iter().position(|info| info.answers_to(archetype))?;
        let mut stamper = Stamper { commands: self, index, stamped: None };
        W::__each_archetype(&mut stamper);
        stamper.stamped
    }
}

struct Stamper<'a, 'w, W: Ecs> {
    commands: &'a mut Commands<'w, W>,
    index: usize,
    stamped: Option<Entity>,
}

impl<W: Ecs> EachArchetype<W> for Stamper<'_, '_, W> {
    fn archetype<A: Clone + 'static>(&mut self)
    where
        W: HasArchetype<A>,
    {
        if W::ARCHETYPE == self.index {
            self.stamped = Some(self.commands.stamp::<A>());
        }
    }
}
