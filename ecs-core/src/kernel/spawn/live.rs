//! Moving components between a live entity and a prefab.

use super::prefab::Filling;
use crate::kernel::declare::bundle::{Sink, Source};
use crate::kernel::declare::layout::{Has, Layout};
use crate::kernel::declare::requirements::broken_requirements;
use crate::kernel::declare::visitor::Visitor;
use crate::kernel::mask::bits::Bits;
use crate::kernel::storage::{DeadTarget, Existing, Row, Storage, check_target, settle};
use crate::kernel::support::unwind::finally;
use crate::{Entity, Error, Prefab};
use alloc::vec::Vec;

pub(crate) fn insert_prefab<W: Layout>(
    storage: &mut Storage<W>,
    entity: Entity,
    mut prefab: Prefab<W>,
) -> Result<(), Error> {
    let (row, after) = match check_prefab(storage, entity, &mut prefab) {
        Ok(found) => found,
        Err(error) => {
            prefab.refuse(storage, entity);
            return Err(error);
        }
    };
    storage.watch_backlog(1);
    storage.data.entities.masks_mut()[row.0] = after;
    let put = |storage: &mut Storage<W>| {
        let mut sink = Existing { data: &mut storage.data, entity, row };
        // What is overwritten is dropped only when all the new values are in place.
        let parts = prefab.parts.into_values();
        drop(parts.map(|part| part.replace(&mut sink)).collect::<Vec<_>>());
    };
    finally(storage, put, |storage| settle(storage, entity));
    Ok(())
}

/// The entity's row, and its mask with the prefab's components.
fn check_prefab<W: Layout>(
    storage: &Storage<W>,
    entity: Entity,
    prefab: &mut Prefab<W>,
) -> Result<(Row, W::Bits), Error> {
    let data = &storage.data;
    let row = data.entities.row(entity).ok_or(Error::Dead(entity))?;
    let after = data.entities.mask_at(row).or(prefab.mask().0);
    let mut outcome = broken_requirements::<W>(after).next().map_or(Ok(()), Err);
    prefab.each_target(|index, &mut target| {
        outcome = outcome.and(check_target(data, entity, index, target, DeadTarget::Refuse));
    });
    outcome?;
    prefab.keys().try_for_each(|(index, key)| data.check_key(entity, index, key))?;
    Ok((row, after))
}

pub(crate) fn take_prefab<W: Layout>(
    storage: &mut Storage<W>,
    entity: Entity,
    components: W::Bits,
) -> Result<Prefab<W>, Error> {
    struct Take<'a, W: Layout>(Existing<'a, W>, W::Bits, Filling<'a, W>);

    impl<W: Layout> Visitor<W> for Take<'_, W> {
        fn component<T: 'static>(&mut self)
        where
            W: Has<T>,
        {
            if self.1.get(<W as Has<T>>::INDEX) {
                self.2.put(self.0.take::<T>());
            }
        }
    }

    let (row, lost) = storage.unmask(entity, components)?;
    let (source, mut prefab) = (Existing { data: &mut storage.data, entity, row }, Prefab::new());
    W::__each_component(&mut Take(source, lost.and(components), Filling(&mut prefab)));
    storage.data.discard(entity, row, lost.minus(components));
    Ok(prefab)
}
