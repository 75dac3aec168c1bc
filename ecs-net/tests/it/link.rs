//! A seeded network in memory.

use std::collections::BTreeMap;

/// It loses a fifth of all packets and repeats a tenth. Each takes two to six ticks.
pub struct Link<A> {
    rng: fastrand::Rng,
    now: u64,
    sent: u64,
    /// By receiver, time of arrival and number.
    flying: BTreeMap<(A, u64, u64), (A, Vec<u8>)>,
}

impl<A: Copy + Ord> Link<A> {
    pub fn new(seed: u64) -> Self {
        Self { rng: fastrand::Rng::with_seed(seed), now: 0, sent: 0, flying: BTreeMap::new() }
    }

    pub fn tick(&mut self) {
        self.now += 1;
    }

    pub fn send(&mut self, from: A, to: A, packet: &[u8]) {
        for _ in 0..[0, 0, 2, 1, 1, 1, 1, 1, 1, 1][self.rng.usize(..10)] {
            self.sent += 1;
            let key = (to, self.now + self.rng.u64(2..=6), self.sent);
            self.flying.insert(key, (from, packet.to_vec()));
        }
    }

    pub fn receive(&mut self, at: A) -> Option<(A, Vec<u8>)> {
        let (&key, _) = self.flying.range((at, 0, 0)..(at, self.now + 1, 0)).next()?;
        self.flying.remove(&key)
    }
}
