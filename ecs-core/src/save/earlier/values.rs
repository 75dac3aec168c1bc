//! Reading an entry's values with the type that the save holds.

use super::guard::{Context, Guard, is_guarded};
use crate::Prefab;
use crate::kernel::declare::layout::Layout;
use crate::save::catalog::{Entry, Namespace, Values};
use crate::save::{EachLoad, Loadable};
use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use serde::de::{DeserializeOwned, Deserializer, SeqAccess, Visitor};

pub(super) struct Read {
    pub(super) values: Values,
    pub(super) len: usize,
    /// For events: how many have expired, and the age of each that is kept.
    pub(super) queue: (u64, Vec<u8>),
}

impl Read {
    fn of<T: 'static>(values: Vec<T>) -> Self {
        Self { len: values.len(), values: Box::new(values), queue: (0, Vec::new()) }
    }
}

/// How the values of one kind of entry are laid out.
pub(super) trait Arrangement: Copy {
    /// No code is made for the types of any other.
    const NAMESPACE: Namespace;

    fn read<'de, T: DeserializeOwned + 'static, D: Deserializer<'de>>(
        self,
        from: D,
        cx: Context<'_>,
    ) -> Result<Read, D::Error>;
}

/// A component in a prefab, or else a resource.
#[derive(Clone, Copy)]
pub(super) struct One<const IS_COMPONENT: bool>;

impl<const IS_COMPONENT: bool> Arrangement for One<IS_COMPONENT> {
    const NAMESPACE: Namespace =
        if IS_COMPONENT { Namespace::Component } else { Namespace::Resource };

    fn read<'de, T: DeserializeOwned + 'static, D: Deserializer<'de>>(
        self,
        from: D,
        _: Context<'_>,
    ) -> Result<Read, D::Error> {
        Ok(Read::of(vec![T::deserialize(from)?]))
    }
}

/// A column's values. In a compact format a value can take no bytes, so the number of slots, which
/// such a format has given by now, is the limit. In any other, each value takes at least one.
#[derive(Clone, Copy)]
pub(super) struct Listed {
    pub(super) slots: Option<usize>,
}

impl Arrangement for Listed {
    const NAMESPACE: Namespace = Namespace::Component;

    fn read<'de, T: DeserializeOwned + 'static, D: Deserializer<'de>>(
        self,
        from: D,
        cx: Context<'_>,
    ) -> Result<Read, D::Error> {
        from.deserialize_seq(List::<T>(self.slots.unwrap_or(usize::MAX), cx, PhantomData))
    }
}

struct List<'a, T>(usize, Context<'a>, PhantomData<T>);

impl<'de, T: DeserializeOwned + 'static> Visitor<'de> for List<'_, T> {
    type Value = Read;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of values")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Read, A::Error> {
        let (Self(limit, cx, _), mut list) = (self, Vec::<T>::new());
        while let Some(value) = seq.next_element()? {
            if list.len() == limit {
                return Err(cx
                    .report
                    .refuse(format_args!("it has more values than the {limit} slots")));
            }
            list.push(value);
        }
        Ok(Read::of(list))
    }
}

/// An event queue.
#[derive(Clone, Copy)]
pub(super) struct Aged;

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Events<E> {
    expired: u64,
    kept: Vec<(u8, E)>,
}

impl Arrangement for Aged {
    const NAMESPACE: Namespace = Namespace::Event;

    fn read<'de, E: DeserializeOwned + 'static, D: Deserializer<'de>>(
        self,
        from: D,
        _: Context<'_>,
    ) -> Result<Read, D::Error> {
        let Events::<E> { expired, kept } = serde::Deserialize::deserialize(from)?;
        let (ages, events): (_, Vec<E>) = kept.into_iter().unzip();
        Ok(Read { queue: (expired, ages), ..Read::of(events) })
    }
}

/// Reads an entry's values, and converts them to today's type.
pub(super) fn read_entry<'de, W: Loadable, A: Arrangement, D: Deserializer<'de>>(
    entry: &Entry<W>,
    arrangement: A,
    from: D,
    cx: Context<'_>,
) -> Result<Read, D::Error> {
    // Chosen in a constant, because the compiler also follows the branch of an `if` that is not taken.
    let read: fn(&Entry<W>, A, D, Context<'_>) -> _ =
        const { if is_guarded::<D>() { read_guarded } else { guard_and_read } };
    read(entry, arrangement, from, cx)
}

fn guard_and_read<'de, W: Loadable, A: Arrangement, D: Deserializer<'de>>(
    entry: &Entry<W>,
    arrangement: A,
    from: D,
    cx: Context<'_>,
) -> Result<Read, D::Error> {
    read_guarded(entry, arrangement, Guard::new(from, cx), cx)
}

fn read_guarded<'de, W: Loadable, A: Arrangement, D: Deserializer<'de>>(
    entry: &Entry<W>,
    arrangement: A,
    from: D,
    cx: Context<'_>,
) -> Result<Read, D::Error> {
    let mut pick =
        Pick { wanted: entry.visit, visits: 0, arrangement, cx, from: Some(from), read: None };
    W::__each_load(&mut pick);
    let read = pick.read.expect("the catalog came from the same visits")?;
    Ok(Read { values: (entry.convert)(read.values), ..read })
}

/// Reads with the type of one visit. It counts the visits that [`Entry::visit`] does.
struct Pick<'a, 'de, A, D: Deserializer<'de>> {
    wanted: usize,
    visits: usize,
    arrangement: A,
    cx: Context<'a>,
    from: Option<D>,
    read: Option<Result<Read, D::Error>>,
}

impl<'de, A: Arrangement, D: Deserializer<'de>> Pick<'_, 'de, A, D> {
    fn next(&mut self) -> Option<D> {
        self.visits += 1;
        self.from.take_if(|_| self.visits - 1 == self.wanted)
    }

    fn visit<T: DeserializeOwned + 'static>(&mut self) {
        if let Some(from) = self.next() {
            self.read = Some(self.arrangement.read::<T, D>(from, self.cx));
        }
    }
}

macro_rules! visits {
    ($($method:ident in $namespace:ident,)*) => {$(
        fn $method<T: DeserializeOwned + 'static>(&mut self) {
            if const { matches!(A::NAMESPACE, Namespace::$namespace) } {
                self.visit::<T>();
            } else {
                self.visits += 1;
            }
        }
    )*};
}

impl<'de, W: Layout, A: Arrangement, D: Deserializer<'de>> EachLoad<W> for Pick<'_, 'de, A, D> {
    visits! { component in Component, resource in Resource, events in Event, }

    fn retired<T: DeserializeOwned + 'static>(
        &mut self,
        _: &str,
        _: Option<fn(T, &mut Prefab<W>)>,
    ) {
        self.visit::<T>();
    }

    fn before<Old: DeserializeOwned + 'static, T>(&mut self, _: usize, _: u32) {
        self.visit::<Old>();
    }
}
