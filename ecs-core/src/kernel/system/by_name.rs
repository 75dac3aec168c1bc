//! Stamping an archetype that is named at run time.

use super::Commands;
use crate::kernel::declare::layout::{HasArchetype, archetype_index};
use crate::kernel::declare::visitor::{Visitor, visit_archetype};
use crate::kernel::spawn::kind::{assert_stampable, fill_kind, with_kind};
use crate::{Ecs, Entity};

impl<W: Ecs> Commands<'_, W> {
    /// Like [`stamp`](Self::stamp), for the archetype with this name or alias, which may come
    /// from a template file. `None` if there is no such archetype.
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
    #[track_caller]
    pub fn stamp_named(&mut self, archetype: &str) -> Option<Entity> {
        let Some(index) = archetype_index::<W>(archetype) else {
            // Kinds change only through `&mut World`, so this one keeps its place until the command applies.
            let (kinds, place) = (self.kinds, self.kinds.position(archetype)?);
            let kind = &kinds.list()[place];
            assert_stampable(kind, self.room());
            let root = self.reserve_tree(kind.mask, &kind.children_of[..]);
            self.queue.push(move |storage| _ = with_kind(storage, place, fill_kind));
            return Some(root);
        };
        let mut stamper = Stamper { commands: self, stamped: None };
        visit_archetype(index, &mut stamper);
        stamper.stamped
    }
}

struct Stamper<'a, 'w, W: Ecs> {
    commands: &'a mut Commands<'w, W>,
    stamped: Option<Entity>,
}

impl<W: Ecs> Visitor<W> for Stamper<'_, '_, W> {
    fn archetype<A: Clone + 'static>(&mut self)
    where
        W: HasArchetype<A>,
    {
        self.stamped = Some(self.commands.stamp::<A>());
    }
}
