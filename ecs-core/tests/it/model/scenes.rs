//! Copying entities out of a world and pasting them into one.

use super::Run;
use super::kits::Kit;
use super::naive::Scene;
use super::parts::*;
use super::worlds::Subject;
use ecs_core::{Entity, Error, Scenes};

impl<W: Subject> Run<'_, W> {
    pub fn scene(&mut self) {
        // A small world would soon be nothing but copies, and a large one slow.
        if self.world.len() < 4 * super::BATCH {
            self.one_of(&[Self::paste, Self::paste, Self::duplicate]);
        }
    }

    /// From this world or from a snapshot, where the same handles may name other entities.
    fn paste(&mut self) {
        let mut roots = self.entities();
        roots.extend(self.choices.flip().then(|| self.popular()));
        let snapshot = self.snapshots.get(self.choices.below(6));
        let (world, naive) = snapshot.map_or((&self.world, &self.naive), |both| (&both.0, &both.1));
        let (mut scene, mut copy) = (world.copy_out(roots.clone()), naive.copy_out(&roots));
        assert_eq!((scene.len(), scene.roots()), (copy.members.len(), &copy.roots[..]));
        if self.choices.flip() {
            scene = postcard::from_bytes(&postcard::to_allocvec(&scene).unwrap()).unwrap();
        }

        self.naive.cut_outside(&mut copy);
        let parent = Some(self.popular()).filter(|parent| self.naive.rows.contains_key(parent));
        let pasted = match parent.filter(|_| self.choices.flip()) {
            None => self.world.paste(&scene),
            Some(parent) => {
                let gift = (ChildOf(parent), self.choices.value());
                self.naive.give(&mut copy, gift.values());
                self.world.paste_with(&scene, gift)
            }
        };
        let copies = pasted.map(|pasted| {
            assert_eq!(pasted.iter().len(), copy.members.len());
            copy.members.iter().map(|member| pasted.get(member.original).unwrap()).collect()
        });
        assert_eq!(copies, self.expect_paste(&copy));
    }

    fn duplicate(&mut self) {
        let entity = self.popular();
        let mut scene = self.naive.copy_out(&[entity]);
        self.naive.keep_transient(&mut scene);
        let copies = self.expect_paste(&scene);
        let twin = copies.and_then(|copies| copies.first().copied().ok_or(Error::Dead(entity)));
        assert_eq!(self.world.duplicate(entity), twin);
    }

    fn expect_paste(&mut self, scene: &Scene) -> Result<Vec<Entity>, Error> {
        self.naive.paste(scene).inspect(|copies| self.handles.extend(copies))
    }
}
