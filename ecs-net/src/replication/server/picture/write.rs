//! Writing an update, as `wire.rs` describes it.

use super::{Holds, Picture};
use crate::replication::bytes::put_number;
use crate::replication::server::mirror::Mirror;
use crate::replication::wire::put_rows;
use ecs_core::Ecs;

impl Picture {
    /// `baseline` is the one that the picture has just followed the mirror with.
    pub(in crate::replication::server) fn write<W: Ecs>(
        &mut self,
        mirror: &Mirror<W>,
        baseline: u64,
        out: &mut Vec<u8>,
    ) {
        put_number(out, mirror.tick);
        put_number(out, mirror.tick - baseline);
        let come_or_gone = self.ids.changes.sorted().to_vec();
        let ids = &self.ids;
        put_rows(out, &come_or_gone, |id| ids.get(id).is_some().into(), |_, _| {});

        for (number, (column, mirrored)) in self.columns.iter_mut().zip(&mirror.columns).enumerate()
        {
            for changes in [&mut column.changes, &mut column.moves] {
                changes.retain(|id, tick| tick > baseline && ids.get(id).is_some());
            }
            let (changes, moves) = (column.changes.sorted(), column.moves.sorted());
            if changes.is_empty() && moves.is_empty() {
                continue;
            }
            put_number(out, number as u64 + 1);
            let value = |id| {
                let (entity, _) =
                    ids.get(id).filter(|_| column.holds[id as usize] != Holds::Nothing)?;
                Some(mirrored.encoded(entity))
            };
            let form = |id| value(id).map_or(0, |value| value.form as u64);
            put_rows(out, changes, form, |out, id| {
                if let Some(value) = value(id) {
                    value.write(out, |handle| ids.of(handle));
                }
            });
            if mirror.protocol.components[number].relation.is_some() {
                put_rows(
                    out,
                    moves,
                    |_| 0,
                    |out, id| {
                        put_number(
                            out,
                            column.follows[id as usize].map_or(0, |it| u64::from(it) + 1),
                        );
                    },
                );
            }
        }
        out.push(0);

        for (number, (changed_at, bytes)) in self.resources.iter().enumerate() {
            if *changed_at > baseline {
                put_number(out, number as u64 + 1);
                out.extend_from_slice(bytes);
            }
        }
        out.push(0);

        put_number(out, self.events.len() as u64);
        for (tick, number, bytes) in &self.events {
            put_number(out, mirror.tick - tick);
            put_number(out, *number as u64);
            out.extend_from_slice(bytes);
        }
    }
}
