//! What only a linked world can do: follow and rearrange relations, and reclaim.

use super::Run;
use super::parts::*;
use super::queries::seen;
use super::terms::Seen;
use super::worlds::Subject;
use ecs_core::prelude::*;
use ecs_core::{Cascades, Error, HandsBack, HasRelation, Reclaimed, Tree};

impl<W> Run<'_, W>
where
    W: Subject + HandsBack<Body>,
    W: Cascades<ChildOf> + Cascades<Owner> + HasRelation<Target> + HasRelation<Captor>,
{
    pub fn linked_step(&mut self) {
        self.one_of(&[
            Self::move_child::<ChildOf>,
            Self::move_child::<Target>,
            Self::sort_children::<ChildOf>,
            Self::sort_children::<Owner>,
            Self::propagate::<ChildOf>,
            Self::propagate::<Owner>,
            Self::reclaim,
        ]);
    }

    pub fn check_links(&self, entity: Entity) {
        self.check_tree::<ChildOf>(entity);
        self.check_tree::<Owner>(entity);
        self.check_children::<Target>(entity);
        self.check_children::<Captor>(entity);
    }

    fn reclaim(&mut self) {
        let most = if self.choices.flip() { usize::MAX } else { self.choices.below(4) };
        let take = |bodies: Reclaimed<Body>| -> Vec<_> {
            bodies.take(most).map(|(entity, body)| (entity, body.value())).collect()
        };
        let reclaimed = match self.choices.flip() {
            true => self.world.run(take),
            false => take(self.world.reclaim()),
        };
        let count = most.min(self.naive.waiting.len());
        assert_eq!(reclaimed, self.naive.waiting.drain(..count).collect::<Vec<_>>());
    }
}

impl<W: Subject> Run<'_, W> {
    fn check_children<R: Part>(&self, entity: Entity)
    where
        W: HasRelation<R>,
    {
        let expected = self.naive.children(R::KIND, entity);
        assert_eq!(self.world.children::<R>(entity).collect::<Vec<_>>(), expected, "{entity}");
        let related = self.world.related(&W::components()[R::KIND]).unwrap();
        assert!(related.children(entity).rev().eq(expected.iter().rev().copied()));
        assert_eq!(related.parent(entity), self.naive.parent(R::KIND, entity));
        assert!(related.parent(entity).is_none_or(|parent| self.world.contains(parent)));
    }

    fn check_tree<R: Part>(&self, entity: Entity)
    where
        W: Cascades<R>,
    {
        self.check_children::<R>(entity);
        // From every entity of a long chain, the walks would take quadratic time.
        if entity.slot().is_multiple_of(8) {
            let descendants: Vec<_> = self.world.descendants::<R>(entity).collect();
            assert_eq!(descendants, self.naive.descendants(R::KIND, entity));
            assert!(self.world.ancestors::<R>(entity).eq(self.naive.ancestors(R::KIND, entity)));
        }
    }

    /// Mostly an entity that has the relation.
    fn source(&mut self, kind: usize) -> Entity {
        let sources = self.naive.in_order(|row| row.has(kind));
        sources.get(self.choices.below(sources.len() + 2)).copied().unwrap_or_else(|| self.entity())
    }

    fn move_child<R: Part>(&mut self)
    where
        W: HasRelation<R>,
    {
        let (entity, index) = (self.source(R::KIND), self.choices.below(8));
        let expected = match self.naive.rows.get(&entity).map(|row| row.target(R::KIND)) {
            None => Err(Error::Dead(entity)),
            Some(None) => Err(Error::MissingComponent { entity, component: NAMES[R::KIND] }),
            Some(Some(parent)) => {
                let siblings = self.naive.children.get_mut(&(R::KIND, parent)).unwrap();
                siblings.retain(|&sibling| sibling != entity);
                siblings.insert(index.min(siblings.len()), entity);
                Ok(())
            }
        };
        assert_eq!(self.world.move_child::<R>(entity, index), expected);
    }

    fn sort_children<R: Part>(&mut self)
    where
        W: HasRelation<R>,
    {
        let (child, classes) = (self.source(R::KIND), 1 + self.choices.below(7));
        let parent = self.naive.parent(R::KIND, child).unwrap_or(child);
        let class = |entity: &Entity| entity.slot() % classes;
        self.world.sort_children::<R>(parent, |_, a, b| class(&a).cmp(&class(&b)));
        self.naive.children.entry((R::KIND, parent)).or_default().sort_by_key(class);
    }

    /// Each child's visit writes its speed, which its own children then read.
    fn propagate<R: Part>(&mut self)
    where
        W: Cascades<R>,
    {
        type Item<'a> = (Entity, &'a mut Speed);
        type Parent<'a> = (Entity, &'a Speed);
        let mut visits = Vec::<[Seen; 2]>::new();
        self.world.run(|tree: Tree<R>, mut query: Query<Item, Without<Tag>>| {
            tree.propagate(&mut query, |parent, child| {
                visits.push([seen::<Parent>(parent), seen::<Item>(child)]);
            });
        });

        let naive = &mut self.naive;
        let roots = naive.rows.iter().filter(|(_, row)| !row.has(R::KIND));
        let order: Vec<_> = roots.flat_map(|(&root, _)| naive.descendants(R::KIND, root)).collect();
        let mut expected = Vec::new();
        for child in order {
            let parent = naive.parent(R::KIND, child).unwrap();
            if [parent, child].iter().all(|e| naive.admits::<Item, Without<Tag>>(&naive.rows[e])) {
                expected.push([
                    naive.expect_visit::<Parent>(parent),
                    naive.expect_visit::<Item>(child),
                ]);
            }
        }
        assert_eq!(visits, expected);
    }
}
