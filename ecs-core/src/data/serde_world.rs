//! Reaching every saved component's type from generic code.

use crate::{ComponentInfo, Ecs, Entity, Has};
use alloc::boxed::Box;
use core::any::Any;
use core::fmt::Debug;
use core::marker::PhantomData;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A world that derives `Serialize` and `Deserialize`, and so can show its component types to a tool
/// such as a level loader. Only [`define_world!`](crate::define_world) implements it.
///
#[doc = example!(serde)]
/// use ecs_core::{ComponentInfo, ComponentVisitor, SerdeWorld};
/// use serde::{Serialize, de::DeserializeOwned};
///
/// struct Defaults(Vec<String>);
///
/// impl<W> ComponentVisitor<W> for Defaults {
///     fn visit<T>(&mut self, info: &'static ComponentInfo, default: Option<fn() -> T>)
///     where
///         T: Serialize + DeserializeOwned + 'static,
///         W: Has<T>,
///     {
///         let value = serde_json::to_string(&default.map(|make| make())).unwrap();
///         self.0.push(format!("{} = {value}", info.name()));
///     }
/// }
///
/// let mut defaults = Defaults(Vec::new());
/// World::visit_components(&mut defaults);
/// assert_eq!(defaults.0[0], r#"position = {"x":0.0,"y":0.0}"#);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a world that derives `Serialize` and `Deserialize`",
    note = "put `#[derive(Serialize, Deserialize)]` on the struct in `define_world!`"
)]
pub trait SerdeWorld: Ecs + crate::Savable + crate::Loadable {
    /// Shows `visitor` each component that is not `#[transient]`, in the order of the declaration.
    fn visit_components<V: ComponentVisitor<Self>>(visitor: &mut V);

    /// The `#[transient]` component with this index, if the entity has it and its type is `Debug`.
    #[doc(hidden)]
    fn __transient(_world: &Self, _entity: Entity, _index: usize) -> Option<&dyn Debug> {
        None
    }

    /// A copy of the relation or indexed component with this index, if its type is `Clone`.
    #[doc(hidden)]
    fn __clone_keyed(_value: &dyn Any, _index: usize) -> Option<Boxed> {
        None
    }
}

#[doc(hidden)]
pub type Boxed = Box<dyn Any>;

/// Work that is generic over a component's type. See [`SerdeWorld`].
pub trait ComponentVisitor<W> {
    /// Visits the component `T`. `default` is its `Default`, if it has one.
    fn visit<T>(&mut self, info: &'static ComponentInfo, default: Option<fn() -> T>)
    where
        T: Serialize + DeserializeOwned + 'static,
        W: Has<T>;
}

/// `DefaultOf::<T>::MAKE` is the inherent constant if `T: Default`, and else that of [`NoDefault`].
#[doc(hidden)]
pub struct DefaultOf<T>(PhantomData<T>);

impl<T: Default> DefaultOf<T> {
    pub const MAKE: Option<fn() -> T> = Some(T::default);
}

#[doc(hidden)]
pub trait NoDefault<T> {
    const MAKE: Option<fn() -> T> = None;
}

impl<T> NoDefault<T> for DefaultOf<T> {}

/// As [`DefaultOf`], for `Debug`.
#[doc(hidden)]
pub struct DebugOf<T>(PhantomData<T>);

impl<T: Debug> DebugOf<T> {
    pub fn __ecs_show(value: &T) -> Option<&dyn Debug> {
        Some(value)
    }
}

#[doc(hidden)]
pub trait NoDebug<T> {
    fn __ecs_show(_value: &T) -> Option<&dyn Debug> {
        None
    }
}

impl<T> NoDebug<T> for DebugOf<T> {}

/// As [`DefaultOf`], for `Clone`.
#[doc(hidden)]
pub struct CloneOf<T>(PhantomData<T>);

impl<T: Clone + 'static> CloneOf<T> {
    pub fn __ecs_copy(value: &dyn Any) -> Option<Boxed> {
        Some(Box::new(value.downcast_ref::<T>()?.clone()))
    }
}

#[doc(hidden)]
pub trait NoClone {
    fn __ecs_copy(_value: &dyn Any) -> Option<Boxed> {
        None
    }
}

impl<T> NoClone for CloneOf<T> {}
