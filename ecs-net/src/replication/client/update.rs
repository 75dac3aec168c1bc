//! Reading an update, as `wire.rs` describes it, without touching the world.

use super::replica::Replica;
use crate::replication::bytes::{Fault, Reader};
use crate::replication::codec::Id;
use crate::replication::erased::Value;
use crate::replication::error::Error;
use crate::replication::protocol::Protocol;
use crate::replication::wire::read_rows;
use ecs_core::prelude::*;

pub(super) struct Update<'a> {
    /// The ids of the entities to spawn and to despawn. Both rise.
    pub(super) new: Vec<Id>,
    pub(super) gone: Vec<Id>,
    /// How many ids there are after it.
    pub(super) id_count: usize,
    pub(super) columns: Vec<Column<'a>>,
    /// Each with its type's number.
    pub(super) resources: Vec<(usize, Value<'a>)>,
    pub(super) events: Vec<(usize, Value<'a>)>,
}

pub(super) struct Column<'a> {
    pub(super) number: usize,
    /// `None` removes the component. The ids rise.
    pub(super) rows: Vec<(Id, Option<Value<'a>>)>,
    /// Children, each with the sibling that it follows.
    pub(super) moves: Vec<(Id, Option<Id>)>,
}

impl<'a> Update<'a> {
    /// `reader` is past the tick and the baseline. Events older than `new_ticks` are left out.
    pub(super) fn read<W: Ecs>(
        mut reader: Reader<'a>,
        new_ticks: u64,
        protocol: &Protocol<W>,
        replica: &Replica,
    ) -> Result<Self, Error> {
        let mut update = Self::read_entities(&mut reader, replica)?;
        let lookup = |id| update.entity(replica, id);
        let in_view = |id| match lookup(id) {
            Entity::DANGLING => Err(Fault::new("it changes an entity that was never sent")),
            _ if update.is_gone(id) => Err(Fault::new("it changes an entity that has gone")),
            _ => Ok(id),
        };

        let (mut columns, mut last) = (Vec::new(), 0);
        while let Some(number) = next_number(&mut reader, &mut last, protocol.components.len())? {
            let component = &protocol.components[number];
            let rows = read_rows(&mut reader, |reader, id, form| {
                let value =
                    (form != 0).then(|| Value::take(reader, form, &component.named, &lookup));
                Ok((in_view(id)?, value.transpose()?))
            })?;
            let moves = match component.relation {
                Some(_) => read_rows(&mut reader, |reader, id, _| {
                    Ok((in_view(id)?, reader.number::<Id>()?.checked_sub(1)))
                })?,
                None => Vec::new(),
            };
            columns.push(Column { number, rows, moves });
        }

        let (mut resources, mut last) = (Vec::new(), 0);
        while let Some(number) = next_number(&mut reader, &mut last, protocol.resources.len())? {
            let (form, named) = (reader.number()?, &protocol.resources[number].named);
            resources.push((number, Value::take(&mut reader, form, named, &lookup)?));
        }

        let mut events = Vec::new();
        for _ in 0..reader.number::<u64>()? {
            let (age, number): (u64, usize) = (reader.number()?, reader.number()?);
            let (form, event) =
                (reader.number()?, protocol.events.get(number).ok_or_else(unnamed)?);
            let value = Value::take(&mut reader, form, &event.named, &lookup)?;
            events.extend((age < new_ticks).then_some((number, value)));
        }
        reader.end()?;
        (update.columns, update.resources, update.events) = (columns, resources, events);
        Ok(update)
    }

    fn read_entities(reader: &mut Reader<'a>, replica: &Replica) -> Result<Self, Error> {
        let (mut new, mut gone, mut id_count) = (Vec::new(), Vec::new(), replica.id_count());
        read_rows(reader, |_, id, flag| {
            // Every new id is listed, so each costs the sender a byte.
            if id as usize > id_count || flag > 1 {
                return Err(Fault::new("its list of entities is wrong").into());
            }
            id_count = id_count.max(id as usize + 1);
            match (flag == 1, replica.entity(id)) {
                (true, None) => new.push(id),
                (false, Some(_)) => gone.push(id),
                _ => {}
            }
            Ok(())
        })?;
        let (columns, resources, events) = Default::default();
        Ok(Self { new, gone, id_count, columns, resources, events })
    }

    pub(super) fn is_gone(&self, id: Id) -> bool {
        self.gone.binary_search(&id).is_ok()
    }

    /// An id's entity before the update is applied. One that is yet to be spawned has a stand-in,
    /// which is of the last generation and so dead in any world.
    pub(super) fn entity(&self, replica: &Replica, id: Id) -> Entity {
        let stand_in = || {
            self.new.binary_search(&id).ok()?;
            Entity::from_bits(u64::from(u32::MAX) << 32 | u64::from(id))
        };
        replica.entity(id).or_else(stand_in).unwrap_or(Entity::DANGLING)
    }

    /// Undoes [`entity`](Self::entity).
    pub(super) fn id(&self, replica: &Replica, entity: Entity) -> Option<Id> {
        let id = replica.id(entity).unwrap_or(entity.slot() as Id);
        (entity != Entity::DANGLING && self.entity(replica, id) == entity).then_some(id)
    }
}

/// The next of a rising list of types' numbers, which are written plus one.
fn next_number(
    reader: &mut Reader<'_>,
    last: &mut usize,
    count: usize,
) -> Result<Option<usize>, Fault> {
    match reader.number()? {
        0 => Ok(None),
        next if next > *last && next <= count => {
            *last = next;
            Ok(Some(next - 1))
        }
        _ => Err(unnamed()),
    }
}

fn unnamed() -> Fault {
    Fault::new("it has a type that the protocol does not name, or has one twice")
}
