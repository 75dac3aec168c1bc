//! The parts of a value that the editor cannot show.
//!
//! When a designer edits an inherited value, the editor copies what it shows of it into the map. The
//! map then says nothing about the rest, which must come from the value that was inherited.

use super::Data;
use super::schema::{Schema, Type};
use super::to_tiled::{ToTiled, is_spelled_as_number};
use std::collections::HashMap;

impl Schema {
    /// The value of a member that a map leaves unset: `default`, with the unshown parts of `inherited`.
    pub(super) fn with_unshown(&self, ty: &Type, default: Data, inherited: &Data) -> Data {
        if default == *inherited {
            return default;
        }
        let is_unshown = match ty {
            _ if *inherited == Data::Absent => true,
            Type::Hidden { .. } | Type::Entity { .. } => true,
            // The member's type in the editor follows its default, and cannot hold this value.
            Type::Int(_) | Type::F32 | Type::F64 => {
                is_spelled_as_number(&default) && !is_spelled_as_number(inherited)
            }
            Type::List(_) => self.look(ty, &default) == self.look(ty, inherited),
            Type::Class(id) => {
                let class = &self.classes[*id];
                return class.assemble(|member| {
                    let part = class.part_of(member, &default);
                    let part = part.map_or_else(|| self.default_of(member), |it| it.into_owned());
                    match class.part_or_absent(member, inherited) {
                        Some(inherited) => self.with_unshown(&member.ty, part, &inherited),
                        None => part,
                    }
                });
            }
            _ => false,
        };
        if is_unshown { inherited.clone() } else { default }
    }

    /// For each item of a list in a map, the index of the inherited item that it is a copy of.
    ///
    /// That is one which looks the same in the editor. An item that was edited is known by its place,
    /// but only if the list is as long as it was.
    pub(super) fn originals(
        &self,
        ty: &Type,
        items: &[Data],
        inherited: &[Data],
    ) -> Vec<Option<usize>> {
        let mut by_look = HashMap::<_, Vec<_>>::new();
        for (index, item) in inherited.iter().enumerate().rev() {
            by_look.entry(self.look(ty, item)).or_default().push(index);
        }
        let looks = Vec::from_iter(items.iter().map(|item| self.look(ty, item)));
        let is_same_length = items.len() == inherited.len();
        // Items that have stayed in place go first, since several may look alike.
        let stays =
            |index: usize| is_same_length && looks[index] == self.look(ty, &inherited[index]);
        let mut is_taken = Vec::from_iter((0..inherited.len()).map(stays));
        let mut originals = Vec::from_iter((0..items.len()).map(|i| stays(i).then_some(i)));
        for (original, look) in originals.iter_mut().zip(&looks).filter(|(it, _)| it.is_none()) {
            let Some(alike) = by_look.get_mut(look) else { continue };
            *original = std::iter::from_fn(|| alike.pop()).find(|&index| !is_taken[index]);
            original.inspect(|&index| is_taken[index] = true);
        }
        for (index, original) in originals.iter_mut().enumerate() {
            if original.is_none() && is_same_length && !is_taken[index] {
                *original = Some(index);
            }
        }
        originals
    }

    /// Equal for two values exactly if the editor shows them alike.
    fn look(&self, ty: &Type, data: &Data) -> String {
        ToTiled::new(self).spell("", ty, data).into_json().to_string()
    }
}
