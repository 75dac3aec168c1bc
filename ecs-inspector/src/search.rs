//! Which entities the list shows.

use crate::label::Labels;
use ecs_core::{ComponentInfo, Ecs, Entity, Mask, Related};
use std::collections::BTreeSet;

/// Labels cost far more than masks, so a search reads only this many in a frame.
const LABELS_PER_FRAME: usize = 2048;

/// Listing a large world takes longer than laying it out, so the rows serve for a frame for
/// each this many entities.
const ENTITIES_PER_FRAME: usize = 16_384;

/// One line of the list.
#[derive(Clone, Copy)]
pub struct Row {
    pub entity: Entity,
    pub depth: u32,
}

#[derive(Default)]
pub struct Search {
    /// Words of the label, `+component` and `-component`.
    pub text: String,
    /// The relation by which the list is a tree while there is no search.
    pub tree: Option<&'static ComponentInfo>,
    /// The entities whose children are shown.
    pub open: BTreeSet<Entity>,
    rows: Vec<Row>,
    pass: Pass,
    /// How many more frames the rows may serve.
    frames_left: usize,
    /// How many entities there were when they were listed.
    listed_len: usize,
}

/// A search by label, which goes round and round the world so that it stays up to date.
#[derive(Default)]
struct Pass {
    text: String,
    /// Last first.
    waiting: Vec<Entity>,
    found: Vec<Row>,
    /// Whether the rows are those of a whole pass for `text`.
    has_finished: bool,
}

impl Search {
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Whether more rows may turn up in the next frames.
    pub fn is_under_way(&self) -> bool {
        !self.pass.has_finished
    }

    /// Has the rows made afresh at the next update.
    pub fn refresh(&mut self) {
        self.frames_left = 0;
    }

    /// Whether the rows are known to lag behind the world.
    pub fn lags<W: Ecs>(&self, world: &W) -> bool {
        self.frames_left > 0 && self.listed_len != world.len()
    }

    /// The relation that the rows follow.
    pub fn shown_tree(&self) -> Option<&'static ComponentInfo> {
        self.tree.filter(|_| self.text.trim().is_empty())
    }

    /// Brings the rows up to date. Fails with a name that is no component's.
    pub fn update<W: Ecs>(&mut self, world: &W, labels: &Labels<W>) -> Result<(), String> {
        if self.pass.text != self.text {
            self.pass = Pass { text: self.text.clone(), ..Pass::default() };
            self.rows.clear();
            self.refresh();
        }
        if self.frames_left > 1 {
            self.frames_left -= 1;
            return Ok(());
        }
        let (mut had, mut lacked, mut words) = (Mask::EMPTY, Vec::new(), Vec::new());
        for word in self.text.split_whitespace() {
            let Some(name) = word.strip_prefix(['+', '-']) else {
                words.push(word.to_lowercase());
                continue;
            };
            match Mask::named(name) {
                Some(mask) if word.starts_with('+') => had = had | mask,
                Some(mask) => lacked.push(mask),
                None => {
                    self.pass.has_finished = true;
                    return Err(name.into());
                }
            }
        }
        let lacks = |entity| {
            lacked.iter().all(|&it| world.mask(entity).is_some_and(|mask| !mask.contains(it)))
        };
        let candidates = world.query_mask(had).filter(|&entity| lacks(entity));
        if words.is_empty() {
            (self.frames_left, self.listed_len) = (world.len() / ENTITIES_PER_FRAME, world.len());
            self.pass.has_finished = true;
            self.rows.clear();
            match self.shown_tree().and_then(|info| Some((info, world.related(info)?))) {
                Some((info, related)) => self.grow_tree(candidates, related, info.cascades()),
                None => candidates.for_each(|entity| self.rows.push(Row { entity, depth: 0 })),
            }
        } else {
            self.read_labels(candidates, |entity| {
                let label = labels.of(world, entity).to_lowercase();
                world.contains(entity) && words.iter().all(|word| label.contains(word))
            });
        }
        Ok(())
    }

    fn read_labels(&mut self, all: impl Iterator<Item = Entity>, matches: impl Fn(Entity) -> bool) {
        let Pass { waiting, found, has_finished, .. } = &mut self.pass;
        if waiting.is_empty() {
            all.for_each(|entity| waiting.push(entity));
            waiting.reverse();
        }
        let batch = waiting.drain(waiting.len().saturating_sub(LABELS_PER_FRAME)..).rev();
        found.extend(batch.filter(|&it| matches(it)).map(|entity| Row { entity, depth: 0 }));
        if waiting.is_empty() {
            std::mem::swap(&mut self.rows, found);
            found.clear();
            *has_finished = true;
        } else if !*has_finished {
            self.rows.extend_from_slice(&found[self.rows.len()..]);
        }
    }

    /// A plain relation may cycle, and so have no roots. Its tree has every target at the top, and
    /// is one level deep.
    fn grow_tree(&mut self, all: impl Iterator<Item = Entity>, tree: Related<()>, cascades: bool) {
        let has_children = |entity| tree.children(entity).next().is_some();
        let roots = all.filter(|&it| tree.parent(it).is_none() || !cascades && has_children(it));
        let mut waiting = Vec::new();
        roots.for_each(|entity| {
            let mut next = Some(Row { entity, depth: 0 });
            while let Some(row @ Row { entity, depth }) = next {
                self.rows.push(row);
                if (cascades || depth == 0) && self.open.contains(&entity) {
                    let children = tree.children(entity).rev();
                    waiting.extend(children.map(|entity| Row { entity, depth: depth + 1 }));
                }
                next = waiting.pop();
            }
        });
    }

    /// Opens the way down to an entity.
    pub fn reveal<W: Ecs>(&mut self, world: &W, entity: Entity) {
        self.refresh();
        let Some(info) = self.shown_tree() else { return };
        let Some(tree) = world.related(info) else { return };
        let ancestors = std::iter::successors(tree.parent(entity), |&child| tree.parent(child));
        self.open.extend(ancestors.take(if info.cascades() { usize::MAX } else { 1 }));
    }
}
