//! The allocator's four rules, by plain search.

use ecs_core::Entity;

const BLOCK: usize = 64;

#[derive(Clone)]
struct Block {
    key: u32,
    taken: usize,
    /// Odd while the slot is taken.
    generations: [u32; BLOCK],
}

/// Predicts the handles that a world gives out.
#[derive(Clone)]
pub struct Slots {
    blocks: Vec<Block>,
    bound: Option<usize>,
    live: usize,
}

impl Slots {
    /// No slots yet.
    pub fn new(bound: Option<usize>) -> Self {
        Self { blocks: Vec::new(), bound, live: 0 }
    }

    /// How many more may be taken.
    pub fn room(&self) -> usize {
        self.bound.unwrap_or(i32::MAX as usize) - self.live
    }

    /// The handle of the next entity that is spawned with the components that `key` stands for.
    pub fn take(&mut self, key: u32) -> Entity {
        let is_open = |block: &Block| (1..BLOCK).contains(&block.taken);
        let slots = self.blocks.len() * BLOCK;
        let may_grow = slots < 2 * self.live + 4096 && self.bound.is_none_or(|bound| slots < bound);
        let index = (self.blocks.iter().position(|block| is_open(block) && block.key == key))
            .or_else(|| self.blocks.iter().position(|block| block.taken == 0))
            .or_else(|| may_grow.then_some(self.blocks.len()))
            .or_else(|| self.blocks.iter().position(is_open))
            .expect("there is room");
        if index == self.blocks.len() {
            self.blocks.push(Block { key, taken: 0, generations: [0; BLOCK] });
        }

        let block = &mut self.blocks[index];
        if block.taken == 0 {
            block.key = key;
        }
        let free = block.generations.iter().position(|generation| generation % 2 == 0).unwrap();
        block.generations[free] += 1;
        block.taken += 1;
        self.live += 1;
        let generation = u64::from(block.generations[free]);
        Entity::from_bits(generation << 32 | (index * BLOCK + free) as u64).unwrap()
    }

    /// Frees a live entity's slot.
    pub fn release(&mut self, entity: Entity) {
        let block = &mut self.blocks[entity.slot() / BLOCK];
        block.generations[entity.slot() % BLOCK] += 1;
        block.taken -= 1;
        self.live -= 1;
    }
}
