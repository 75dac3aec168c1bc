//! A component that is not in a column, with its type hidden.

use super::edit::{Existing, Fresh, Refused};
use crate::Entity;
use crate::kernel::declare::bundle::Sink;
use crate::kernel::declare::key::Key;
use crate::kernel::declare::layout::{Has, Layout};
use alloc::boxed::Box;
use core::any::Any;

/// One of a prefab's values.
pub(crate) trait Part<W: Layout>: Any {
    fn place(self: Box<Self>, sink: &mut Fresh<'_, W>);
    /// Gives back the value that it overwrites.
    fn replace(self: Box<Self>, sink: &mut Existing<'_, W>) -> Option<Box<dyn Any>>;
    fn refuse(self: Box<Self>, sink: &mut Refused<'_, W>);
    fn target(&mut self) -> Option<&mut Entity>;
    fn key(&self) -> Option<&dyn Key>;
}

impl<W: Has<T>, T: 'static> Part<W> for T {
    fn place(self: Box<Self>, sink: &mut Fresh<'_, W>) {
        sink.put(*self);
    }

    fn replace(self: Box<Self>, sink: &mut Existing<'_, W>) -> Option<Box<dyn Any>> {
        Some(Box::new(sink.put(*self)?))
    }

    fn refuse(self: Box<Self>, sink: &mut Refused<'_, W>) {
        sink.put(*self);
    }

    fn target(&mut self) -> Option<&mut Entity> {
        W::__target(self)
    }

    fn key(&self) -> Option<&dyn Key> {
        W::__key(self)
    }
}

/// One of a kind's values, of which each stamp makes a copy.
pub(crate) trait Original<W: Layout>: Part<W> {
    fn place_copy(&self, sink: &mut Fresh<'_, W>);
    fn copy(&self) -> Box<dyn Original<W>>;
}

impl<W: Has<T>, T: Clone + 'static> Original<W> for T {
    fn place_copy(&self, sink: &mut Fresh<'_, W>) {
        sink.put(self.clone());
    }

    fn copy(&self) -> Box<dyn Original<W>> {
        Box::new(self.clone())
    }
}
