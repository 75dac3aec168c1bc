//! What gets timed, and how contenders are shown to agree.

use crate::Idiom;
use serde::Serialize;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// One contender's version of one workload, set up and ready to run.
pub trait Case {
    /// Runs the workload `steps` times and returns how long the timed part took.
    fn time(&mut self, steps: u64) -> Duration;

    /// Sums up the state. Contenders that ran the same number of steps must agree on it.
    fn digest(&mut self) -> Digest;
}

/// A contender, and the way to set up its [`Case`].
pub struct Entry {
    /// The library or layout.
    pub name: &'static str,
    /// Tells apart entries of the same name, of which the fastest counts. May be empty.
    pub idiom: &'static str,
    /// Sets the case up.
    pub build: Box<dyn Fn() -> Box<dyn Case>>,
}

impl Entry {
    /// An entry for a contender that has one way to do the work.
    pub fn new(name: &'static str, build: impl Fn() -> Box<dyn Case> + 'static) -> Self {
        Self { name, idiom: "", build: Box::new(build) }
    }

    /// An entry for one of a library's idioms.
    pub fn with_idiom(
        name: &'static str,
        idiom: Idiom,
        build: impl Fn(Idiom) -> Box<dyn Case> + 'static,
    ) -> Self {
        Self { idiom: idiom.label(), ..Self::new(name, move || build(idiom)) }
    }
}

/// A [`Case`] made of a state and functions over it.
pub struct Steps<S> {
    state: S,
    prepare: Option<fn(&mut S)>,
    step: fn(&mut S),
    digest: fn(&mut S) -> Digest,
}

impl<S: 'static> Steps<S> {
    /// A case that times `step`, called back to back.
    pub fn repeat(state: S, step: fn(&mut S), digest: fn(&mut S) -> Digest) -> Box<dyn Case> {
        Box::new(Self { state, prepare: None, step, digest })
    }

    /// A case that calls `prepare`, untimed, before each `step`.
    pub fn prepared(
        state: S,
        prepare: fn(&mut S),
        step: fn(&mut S),
        digest: fn(&mut S) -> Digest,
    ) -> Box<dyn Case> {
        Box::new(Self { state, prepare: Some(prepare), step, digest })
    }

    fn time_back_to_back(&mut self, steps: u64) -> Duration {
        let start = Instant::now();
        for _ in 0..steps {
            (self.step)(black_box(&mut self.state));
        }
        start.elapsed()
    }
}

impl<S: 'static> Case for Steps<S> {
    fn time(&mut self, steps: u64) -> Duration {
        let Some(prepare) = self.prepare else { return self.time_back_to_back(steps) };
        let step = |_| {
            prepare(&mut self.state);
            self.time_back_to_back(1)
        };
        (0..steps).map(step).sum()
    }

    fn digest(&mut self) -> Digest {
        (self.digest)(&mut self.state)
    }
}

/// A hash of a set of values that is blind to their order, and exact to the last bit of a float.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digest {
    values: u64,
    sum: u64,
}

impl Digest {
    /// Adds a value of up to 128 bytes. Equal bytes count differently in different types.
    pub fn add<T: Serialize>(&mut self, value: &T) {
        let mut buffer = [0; 128];
        let bytes = postcard::to_slice(value, &mut buffer).expect("the value fits the buffer");
        let name = std::any::type_name::<T>().bytes().rev().take(8);
        self.add_words(name.chain(bytes.iter().copied()).map(u32::from));
    }

    /// Adds one value made of `words`.
    pub fn add_words(&mut self, words: impl IntoIterator<Item = u32>) {
        let mix = |hash: u64, word| {
            (hash ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        };
        self.merge(Self { values: 1, sum: words.into_iter().fold(1, mix) });
    }

    /// Adds every value of another digest.
    pub fn merge(&mut self, other: Self) {
        self.values += other.values;
        self.sum = self.sum.wrapping_add(other.sum);
    }

    /// Whether nothing was added, in which case agreeing proves nothing.
    pub fn is_empty(&self) -> bool {
        self.values == 0
    }
}
