//! Operations on the whole world: events, ticks, resources, snapshots, saves and compaction.

use super::kits::{Kit, Stamp, declared};
use super::naive::Naive;
use super::parts::*;
use super::worlds::Subject;
use super::{Run, new_world};
use ecs_core::prelude::*;

const MOST_SNAPSHOTS: usize = 3;

impl<W: Subject> Run<'_, W> {
    pub fn events(&mut self) {
        for _ in 0..self.choices.below(3) {
            let value = self.choices.value();
            match self.choices.flip() {
                true => self.world.send(Hit::from(value)),
                false => self.world.run(|mut hits: EventsMut<Hit>| hits.send(value.into())),
            }
            self.naive.events.open.push(value);
            self.naive.unread.iter_mut().for_each(|unread| unread.push(value));
        }
        // One cursor reads often, and the other falls behind.
        let index = usize::from(self.choices.below(4) == 1);
        let read = self.world.run(|hits: Events<Hit>, mut cursors: ResMut<[Cursor<Hit>; 2]>| {
            let read: Vec<_> = hits.read(&mut cursors[index]).map(|hit| *hit.0).collect();
            (read, cursors[index].missed())
        });
        let mut unread = std::mem::take(&mut self.naive.unread[index]);
        let missed = unread.len().saturating_sub(self.naive.kept_events());
        assert_eq!(read, (unread.split_off(missed), missed as u64));
    }

    pub fn end_tick(&mut self) {
        self.world.end_tick();
        self.naive.end_tick();
    }

    pub fn edit_resources(&mut self) {
        let value = self.choices.value();
        match self.choices.below(4) {
            0 => {
                self.world.run(|mut score: ResMut<u64>| *score += u64::from(value));
                self.naive.score += u64::from(value);
            }
            1 => {
                *self.world.template_mut::<W::Mover>() = W::Mover::make(value.into());
                self.naive.templates[W::Mover::INDEX] = W::Mover::make(value.into()).values();
            }
            2 => {
                self.world
                    .run(|mut hero: ResMut<Template<W::Hero>>| W::health(&mut hero).set(value));
                self.naive.templates[W::Hero::INDEX][Health::KIND] = Some(value);
            }
            _ => {
                self.world.reset_templates();
                self.naive.templates = declared();
            }
        }
    }

    pub fn snapshot(&mut self) {
        let index = self.choices.below(MOST_SNAPSHOTS);
        let Some((world, naive)) = self.snapshots.get_mut(index) else {
            // An unrelated world makes a restore change the bound too.
            return self.snapshots.push(match self.choices.below(4) {
                1 => new_world(&mut self.choices),
                _ => (self.world.clone(), self.naive.snapshot()),
            });
        };
        if self.choices.flip() {
            world.clone_from(&self.world);
            naive.restore(&self.naive);
        } else {
            self.world.clone_from(world);
            self.naive.restore(naive);
        }
        assert_eq!(world.checksum(), self.world.checksum());
        if self.choices.flip() {
            std::mem::swap(world, &mut self.world);
            std::mem::swap(naive, &mut self.naive);
        }
    }

    pub fn copy_between_snapshots(&mut self) {
        let places = [(); 2].map(|()| self.choices.below(self.snapshots.len()));
        if let Ok([(world, naive), (source, model)]) = self.snapshots.get_disjoint_mut(places) {
            world.clone_from(source);
            naive.restore(model);
            assert_eq!(world.checksum(), source.checksum());
        }
    }

    pub fn save_and_load(&mut self) {
        let (bytes, checksum) =
            (postcard::to_allocvec(&self.world).unwrap(), self.world.checksum());
        let (world, naive) = load::<W>(&bytes, &self.naive).unwrap();
        if self.choices.flip() {
            (self.world, self.naive) = (world, naive);
        } else {
            self.world.clone_from(&world);
            self.naive.restore(&naive);
        }
        assert_eq!(self.world.checksum(), checksum);
        assert_eq!(postcard::to_allocvec(&self.world).unwrap(), bytes);
    }

    pub fn compact(&mut self) {
        if W::RULES.compactable {
            self.world.compact_rows();
            self.naive.compact();
            if self.choices.below(4) == 1 {
                let checksum = self.world.checksum();
                self.world.compact_rows();
                assert_eq!(
                    self.world.checksum(),
                    checksum,
                    "a second compaction changed something"
                );
            }
        }
    }
}

/// Opens a save from any of the worlds, of which `saved` is the model. `None` if it is rightly refused.
pub fn load<W: Subject>(bytes: &[u8], saved: &Naive) -> Option<(W, Naive)> {
    let world = W::load(&mut postcard::Deserializer::from_bytes(bytes));
    let objections = if W::RULES.linked { saved.objections() } else { Vec::new() };
    if !objections.is_empty() {
        let error = world.err().expect("a bad relation was let in").to_string();
        assert!(objections.iter().any(|word| error.contains(word)), "{error}");
        return None;
    }
    Some((world.unwrap(), saved.loaded(W::RULES)))
}
