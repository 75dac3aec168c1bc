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

pub fn tenant(slot: usize, generation: u32) -> Entity {
    Entity::from_bits(u64::from(generation) << 32 | slot as u64).unwrap()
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

    /// Slots with these generations. `key` gives the key of a block, from the slots that it has taken.
    pub fn with(bound: Option<usize>, generations: &[u32], key: impl Fn(&[usize]) -> u32) -> Self {
        let blocks = generations.chunks(BLOCK).enumerate().map(|(index, chunk)| {
            let taken = (0..chunk.len()).filter(|&offset| chunk[offset] % 2 == 1);
            let taken: Vec<_> = taken.map(|offset| index * BLOCK + offset).collect();
            Block {
                key: if taken.is_empty() { 0 } else { key(&taken) },
                taken: taken.len(),
                generations: std::array::from_fn(|offset| *chunk.get(offset).unwrap_or(&0)),
            }
        });
        let blocks: Vec<_> = blocks.collect();
        Self { live: blocks.iter().map(|block| block.taken).sum(), blocks, bound }
    }

    pub fn bound(&self) -> Option<usize> {
        self.bound
    }

    /// By slot.
    pub fn generations(&self) -> Vec<u32> {
        self.blocks.iter().flat_map(|block| block.generations).collect()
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
        tenant(index * BLOCK + free, block.generations[free])
    }

    /// Frees a live entity's slot.
    pub fn release(&mut self, entity: Entity) {
        self.release_at(entity.slot());
    }

    pub fn release_at(&mut self, slot: usize) {
        let block = &mut self.blocks[slot / BLOCK];
        block.generations[slot % BLOCK] += 1;
        block.taken -= 1;
        self.live -= 1;
    }
}
