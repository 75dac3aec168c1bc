//! What a load has read so far, from any version of the format. Entities and columns are only gathered:
//! they may come in any order, so `assemble` checks them against each other before they size anything.

use super::Loadable;
use super::catalog::{Catalog, Seen, Target, UNKNOWN, Values, Versions};
use super::fault::Fault;
use super::file::{Name, Named};
use super::format::{Run, SavedChanges, SavedHeld};
use super::limits::Budget;
use super::prefab::replace_template;
use crate::Prefab;
use crate::kernel::declare::layout::Layout;
use crate::kernel::storage::{Data, Storage};
use alloc::boxed::Box;
use alloc::vec::Vec;

pub(super) struct Gathered<'a, W: Layout> {
    pub(super) catalog: Catalog<W>,
    pub(super) budget: &'a Budget,
    /// With its resources, templates, kinds and events in place.
    /// Boxed, since a large world's would otherwise be copied from frame to frame.
    pub(super) storage: Box<Storage<W>>,
    pub(super) places: Places<'a>,
    pub(super) columns: Vec<GatheredColumn>,
    pub(super) children: Named<'a, Vec<Run>>,
}

/// What a save says about slots and rows, unchecked.
#[derive(Default)]
pub(super) struct Places<'a> {
    pub(super) bound: Option<u32>,
    pub(super) generations: Vec<u32>,
    /// Whether zeros fill `generations` up to the bound, as in versions 1 and 2.
    pub(super) is_padded: bool,
    pub(super) keys: Vec<Vec<Name<'a>>>,
    pub(super) blocks: Vec<Option<u32>>,
    pub(super) rows: Option<Vec<Run>>,
}

pub(super) struct GatheredColumn {
    /// Its number in the catalog.
    pub(super) entry: usize,
    pub(super) slots: Vec<Run>,
    pub(super) changes: Option<SavedChanges>,
    pub(super) held: Option<SavedHeld>,
    pub(super) values: Values,
    /// How many values there are.
    pub(super) len: usize,
}

impl<'a, W: Loadable> Gathered<'a, W> {
    pub(super) fn new(versions: Versions, budget: &'a Budget) -> Self {
        let (catalog, storage) = (Catalog::new(versions), Box::new(Storage::new(W::__resources())));
        let (places, columns, children) = Default::default();
        Self { catalog, budget, storage, places, columns, children }
    }

    pub(super) fn set_resource(&mut self, entry: usize, values: Values) {
        if let Target::Resource(set) = self.catalog.entries[entry].target {
            set(values, &mut self.storage.data);
        }
    }

    pub(super) fn set_events(&mut self, entry: usize, events: Values, closed: usize, expired: u64) {
        if let Target::Events(set) = self.catalog.entries[entry].target {
            set(events, closed, expired, &mut self.storage.data);
        }
    }
}

pub(super) fn check_expired(expired: u64) -> Result<(), Fault> {
    if expired > u64::MAX / 2 {
        return Err(Fault::new(format_args!("{expired} events cannot have expired")));
    }
    Ok(())
}

/// The index of the archetype with a saved name, or `None` if it is retired.
pub(super) fn find_archetype<W: Loadable>(
    name: &str,
    seen: &mut Seen,
) -> Result<Option<usize>, Fault> {
    match W::ARCHETYPES.iter().position(|info| info.answers_to(name)) {
        Some(index) => seen.add(index).map(Some),
        None if W::SKIPPED.contains(&name) => Ok(None),
        None => Err(Fault::new(UNKNOWN)),
    }
}

/// Puts saved values over a template. A component that they lack keeps its declared value, and one that
/// the archetype no longer has is dropped.
pub(super) fn edit_template<W: Layout>(data: &mut Data<W>, index: usize, saved: Prefab<W>) {
    let mut values = Prefab::of_template(data, index);
    values.overlay(saved);
    replace_template(data, index, values);
}
