//! What the layouts share: the component types, the systems, and the population they run on.

use bench_peers::workloads::shuffled;
use bench_peers::{Case, Digest, Steps};

/// The type of the component with this name.
macro_rules! ty {
    ($name:ident) => { paste::paste!(crate::model::types::[<$name:camel>]) };
}

/// An array of `$then!(first second)`, `$then!(first second third)` and so on: one system each.
macro_rules! systems {
    ($then:ident) => { component_list!(systems @start $then) };
    (@start $then:ident $first:ident: $size:expr, $($name:ident: $floats:expr),+ $(,)?) => {
        systems!(@next $then [] [$first] $($name)+)
    };
    (@next $then:ident [$($done:tt)*] [$($seen:ident)+] $next:ident $($rest:ident)*) => {
        systems!(@next $then [$($done)* $then!($($seen)+ $next),] [$($seen)+ $next] $($rest)*)
    };
    (@next $then:ident [$($done:tt)*] [$($seen:ident)+]) => { [$($done)*] };
}

/// What a system does to one entity, given a reference to each component that it touches.
macro_rules! update {
    ($first:expr, $second:expr $(, $rest:expr)*) => {{
        crate::model::add(&mut $first.0, &$second.0);
        $(crate::model::advance(&mut $rest.0);)*
    }};
}

#[inline(always)]
pub fn add<const N: usize, const M: usize>(to: &mut [f32; N], from: &[f32; M]) {
    (0..N.min(M)).for_each(|i| to[i] += from[i]);
}

#[inline(always)]
pub fn advance<const N: usize>(floats: &mut [f32; N]) {
    floats.iter_mut().for_each(|float| *float += 1.0);
}

macro_rules! declare_types {
    ($($name:ident: $floats:expr),+ $(,)?) => {
        /// The size of each component in bytes.
        pub const SIZES: &[usize] = &[$(4 * $floats),+];

        pub mod types {
            paste::paste! { $(
                #[derive(Clone, Copy)]
                pub struct [<$name:camel>](pub [f32; $floats]);

                impl [<$name:camel>] {
                    /// The value for entity `n`.
                    pub fn nth(n: usize) -> Self {
                        Self(std::array::from_fn(|i| (n + i) as f32))
                    }

                    pub fn add_to(&self, digest: &mut bench_peers::Digest) {
                        digest.add_words(self.0.map(f32::to_bits));
                    }
                }
            )+ }
        }
    };
}
component_list!(declare_types);

/// The two types of entity.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Scenery,
    Actor,
}

/// `count` entities in the order they are spawned, with the actors at random places.
pub fn population(count: usize, percent_actors: usize) -> Vec<Kind> {
    let kind = |n| if n < count * percent_actors / 100 { Kind::Actor } else { Kind::Scenery };
    shuffled(count).into_iter().map(kind).collect()
}

/// The instructions that a loop may use.
#[derive(Clone, Copy, PartialEq)]
pub enum Simd {
    Baseline,
    /// Falls back to the baseline where the processor lacks it.
    Avx2,
}

impl Simd {
    pub fn has_avx2() -> bool {
        #[cfg(target_arch = "x86_64")]
        return is_x86_feature_detected!("avx2");
        #[cfg(not(target_arch = "x86_64"))]
        false
    }

    /// Runs `work`, which must be `#[inline(always)]` to be compiled both ways.
    #[inline(always)]
    pub fn run(self, work: impl FnOnce()) {
        #[cfg(target_arch = "x86_64")]
        if self == Self::Avx2 && Self::has_avx2() {
            #[target_feature(enable = "avx2")]
            fn with_avx2(work: impl FnOnce()) {
                work();
            }
            // SAFETY: the processor has AVX2.
            return unsafe { with_avx2(work) };
        }
        work();
    }
}

/// Which entities a system visits.
pub enum Visit<'a, Handle> {
    /// Every match, in the layout's own order.
    All(Simd),
    /// These, in this order.
    Each(&'a [Handle]),
}

pub type System<L> = fn(&mut L, Visit<<L as Layout>::Handle>);

/// A way to store entities.
pub trait Layout: Sized + 'static {
    type Handle: Copy;

    /// The systems, from the one that touches two components to the one that touches all.
    const SYSTEMS: &[System<Self>];

    /// Stores the population, and passes each actor's handle to `keep`.
    fn new(population: &[Kind], keep: impl FnMut(Self::Handle)) -> Self;

    fn digest(&self) -> Digest;
}

/// The order in which a system reaches entities.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Sequential,
    Random,
}

/// One point of a sweep.
#[derive(Clone, Copy)]
pub struct Point {
    pub count: usize,
    pub percent_actors: usize,
    /// An index into [`Layout::SYSTEMS`].
    pub system: usize,
    pub access: Access,
}

impl Point {
    pub fn case<L: Layout>(self, simd: Simd) -> Box<dyn Case> {
        let mut handles = Vec::new();
        let layout =
            L::new(&population(self.count, self.percent_actors), |actor| handles.push(actor));
        let order = (self.access == Access::Random)
            .then(|| shuffled(handles.len()).into_iter().map(|n| handles[n]).collect::<Vec<_>>());
        Steps::repeat(
            (layout, L::SYSTEMS[self.system], order, simd),
            |(layout, system, order, simd)| {
                system(layout, order.as_deref().map_or(Visit::All(*simd), Visit::Each));
            },
            |(layout, ..)| layout.digest(),
        )
    }
}
