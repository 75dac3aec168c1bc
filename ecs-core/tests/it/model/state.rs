//! Operations on what is not an entity: events, ticks, resources, snapshots and saves.

use super::world::*;
use super::{Run, new_world};
use ecs_core::prelude::*;

const MOST_SNAPSHOTS: usize = 3;

impl Run<'_> {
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
                *self.world.template_mut::<Mover>() = Mover::make(value);
                self.naive.templates[Mover::INDEX] = Mover::make(value).values();
            }
            2 => {
                self.world.run(|mut hero: ResMut<Template<Hero>>| hero.health.set(value));
                self.naive.templates[Hero::INDEX][Health::KIND] = Some(value);
            }
            _ => {
                self.world.reset_templates();
                self.naive.templates = TEMPLATES;
            }
        }
    }

    pub fn snapshot(&mut self) {
        let index = self.choices.below(MOST_SNAPSHOTS);
        let Some((world, naive)) = self.snapshots.get_mut(index) else {
            // An unrelated world makes a restore change the bound too.
            return self.snapshots.push(match self.choices.below(4) {
                1 => new_world(&mut self.choices),
                _ => (self.world.clone(), self.naive.clone()),
            });
        };
        if self.choices.flip() {
            world.clone_from(&self.world);
            naive.clone_from(&self.naive);
        } else {
            self.world.clone_from(world);
            self.naive.clone_from(naive);
        }
        assert_eq!(world.checksum(), self.world.checksum());
        if self.choices.flip() {
            std::mem::swap(world, &mut self.world);
        }
    }

    pub fn save_and_load(&mut self) {
        let (bytes, checksum) =
            (postcard::to_allocvec(&self.world).unwrap(), self.world.checksum());
        self.world = World::load(&mut postcard::Deserializer::from_bytes(&bytes)).unwrap();
        assert_eq!(self.world.checksum(), checksum);
        assert_eq!(postcard::to_allocvec(&self.world).unwrap(), bytes);
        self.naive.rows.values_mut().for_each(|row| row.values[Cache::KIND] = None);
    }
}
