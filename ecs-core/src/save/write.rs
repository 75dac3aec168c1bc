//! Making a [`Save`] of a world.

use super::checksum::{keys_and_blocks, slot_blocks, templates};
use super::fault::{Fault, SaveError};
use super::file::{About, Column, Events, Kinds, Name, Named, Prefabs, Repeats, Save, WORLD};
use super::format::{Run, SavedChanges, held_marks, is_in_use, joined, range, slots_of};
use super::hash::hash;
use super::packed::{List, Packable, Packer};
use super::{EachSave, Savable, children, rows};
use crate::kernel::declare::layout::{Has, HasEvent, HasResource, Layout, info};
use crate::kernel::mask::bits::Bits;
use crate::kernel::storage::{BLOCK, Data, Storage};
use crate::kernel::world::events::EventQueue;
use crate::{ComponentInfo, Mask, Prefab};
use alloc::vec::Vec;
use serde::ser::{Error, Serialize, Serializer};

type Outcome<T = ()> = Result<T, Fault>;

/// A world that is saved with every template. See [`with_all_templates`](crate::Saves::with_all_templates).
pub struct AllTemplates<'w, W>(pub(super) &'w W);

impl<W: Savable> AllTemplates<'_, W> {
    /// As [`Saves::to_bytes`](crate::Saves::to_bytes).
    pub fn to_bytes(&self) -> Result<Vec<u8>, SaveError> {
        to_bytes(self.0, Templates::All)
    }
}

impl<W: Savable> Serialize for AllTemplates<'_, W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write(save(W::__storage(self.0), Templates::All), serializer)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Templates {
    Edited,
    All,
}

pub(super) fn to_bytes<W: Savable>(world: &W, templates: Templates) -> Result<Vec<u8>, SaveError> {
    save(W::__storage(world), templates).map(|save| seal(&save)).map_err(Fault::in_saving)
}

#[doc(hidden)]
pub fn serialize<W: Savable, S: Serializer>(world: &W, serializer: S) -> Result<S::Ok, S::Error> {
    write(save(W::__storage(world), Templates::Edited), serializer)
}

fn write<S: Serializer>(save: Outcome<Save<'_>>, serializer: S) -> Result<S::Ok, S::Error> {
    let save = save.map_err(S::Error::custom)?;
    if serializer.is_human_readable() {
        save.serialize(serializer)
    } else {
        WORLD.serialize("World", &seal(&save), serializer)
    }
}

fn seal(save: &Save<'_>) -> Vec<u8> {
    WORLD.seal(save, save.size())
}

pub(crate) fn about<W: Savable>() -> About<'static> {
    let parts = W::SAVED_VERSIONS[1..].iter().filter(|part| part.version > 0);
    let mut parts: Vec<_> = parts.map(|part| (part.name.into(), part.version)).collect();
    parts.sort();
    About { game: W::SAVED_VERSIONS[0].version, parts: Named(parts) }
}

fn save<W: Savable>(storage: &Storage<W>, templates: Templates) -> Outcome<Save<'_>> {
    let (data, table) = (&storage.data, Table::<W>::new());
    let (directory, (keys, blocks)) = (data.entities.directory(), keys_and_blocks(storage));
    let slots = 0..slot_blocks(storage) * BLOCK;
    let orders = children::orders(data).into_iter().map(|(name, runs)| (name.into(), runs));
    let mut save = Save {
        version: WORLD.version,
        about: about::<W>(),
        bound: storage.allocator.blocks.bound().map(|bound| bound as u32),
        generations: Repeats::of(slots.map(|slot| directory.generation(slot))),
        keys: keys.into_iter().map(|key| key.into_iter().map(Name::from).collect()).collect(),
        blocks: Repeats::of(blocks.into_iter().map(|key| key.map_or(0, |key| key + 1))),
        templates: table.templates(data, templates).map_err(|fault| placed("a template", fault))?,
        kinds: table.kinds(data).map_err(|fault| placed("a kind", fault))?,
        children: Named(orders.collect()),
        rows: W::COMPACTABLE.then(|| rows::table(storage)),
        ..Save::default()
    };
    for &Component { info, pack, .. } in &table.components {
        let header = data.columns.header(info.index());
        if is_in_use(header) {
            let slots = slots_of(header.present(), header.present().blocks(), directory);
            let values = List::pack(&|packer| {
                // Most values take about as much as in memory, and a large one may be nearly empty.
                packer.reserve(header.present().len() * info.size.min(256));
                pack(data, &slots, packer)
            });
            let values = values.map_err(|fault| fault.within("component", info.name()))?;
            let changes = SavedChanges::of(header.changes(), directory);
            let held = held_marks(header.changes(), directory);
            save.components.0.push((info.name().into(), Column { slots, changes, held, values }));
        }
    }
    for &(name, resource) in &table.resources {
        let list = List::of(resource(data)).map_err(|fault| fault.within("resource", name))?;
        save.resources.0.push((name.into(), list));
    }
    for &(name, queue) in &table.events {
        let events = queue(data).map_err(|fault| fault.within("event", name))?;
        if events.expired > 0 || events.kept.count > 0 {
            save.events.0.push((name.into(), events));
        }
    }
    save.events.0.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(save)
}

fn placed(place: &str, fault: Fault) -> Fault {
    Fault::new(format_args!("in {place}: {fault}"))
}

/// Prefabs by column. A slot is a place in `prefabs`.
pub(crate) fn pack_prefabs<W: Savable>(
    prefabs: &[&Prefab<W>],
) -> Outcome<Named<'static, Column<'static>>> {
    Table::new().columns(prefabs)
}

/// A few small functions for each thing that is saved, so that nothing else here knows its type.
struct Table<W: Layout> {
    components: Vec<Component<W>>,
    resources: Vec<(&'static str, Resource<W>)>,
    events: Vec<(&'static str, Queue<W>)>,
}

type Resource<W> = fn(&Data<W>) -> &dyn Packable;
type Queue<W> = fn(&Data<W>) -> Outcome<Events<'static>>;

struct Component<W: Layout> {
    info: &'static ComponentInfo,
    /// Pushes the values of these slots.
    pack: fn(&Data<W>, &[Run], &mut Packer) -> Outcome,
    get: fn(&Prefab<W>) -> Option<&dyn Packable>,
    hash: fn(&Prefab<W>) -> Option<u64>,
}

impl<W: Layout> Component<W> {
    /// The values of those prefabs that have it.
    fn list(&self, prefabs: &[&Prefab<W>]) -> Outcome<List<'static>> {
        let values = || prefabs.iter().filter_map(|prefab| (self.get)(prefab));
        let list = List::pack(&|packer| values().try_for_each(|value| packer.push(value)));
        list.map_err(|fault| fault.within("component", self.info.name()))
    }

    /// Two hash maps may be equal and differ in their bytes, which the checksum sees through.
    fn is_same(&self, a: &Prefab<W>, b: &Prefab<W>) -> Outcome<bool> {
        let (ours, theirs) = (self.list(&[a])?, self.list(&[b])?);
        Ok(ours == theirs || ours.size() == theirs.size() && (self.hash)(a) == (self.hash)(b))
    }
}

impl<W: Savable> Table<W> {
    fn new() -> Self {
        let mut table = Self { components: Vec::new(), resources: Vec::new(), events: Vec::new() };
        W::__each_save(&mut table);
        table
    }

    fn columns(&self, prefabs: &[&Prefab<W>]) -> Outcome<Named<'static, Column<'static>>> {
        let mut columns = Vec::new();
        for component in &self.components {
            let places = (0..prefabs.len()).filter(|&at| (component.get)(prefabs[at]).is_some());
            let slots = joined(places.map(|at| at..at + 1));
            if !slots.is_empty() {
                let column =
                    Column { slots, values: component.list(prefabs)?, ..Column::default() };
                columns.push((component.info.name().into(), column));
            }
        }
        Ok(Named(columns))
    }

    fn prefabs<'a>(&self, named: &[(&'a str, Prefab<W>)]) -> Outcome<Prefabs<'a>> {
        let (names, prefabs): (_, Vec<_>) =
            named.iter().map(|(name, prefab)| (Name::from(*name), prefab)).unzip();
        Ok(Prefabs { names, components: self.columns(&prefabs)? })
    }

    fn templates(&self, data: &Data<W>, which: Templates) -> Outcome<Prefabs<'static>> {
        let mut all: Vec<_> = templates(data).collect();
        if which == Templates::Edited {
            let edits = self.edits(&all)?;
            for ((_, template), edited) in all.iter_mut().zip(edits) {
                template.remove_mask(Mask(template.mask().0.minus(edited)));
            }
            all.retain(|(_, template)| template.mask().0 != W::Bits::NONE);
        }
        // Dropped by hand here and below: a `Drop` that panics during a return leaks the result.
        let prefabs = self.prefabs(&all);
        drop(all);
        prefabs
    }

    /// For each template, the components that are not as declared.
    fn edits(&self, templates: &[(&str, Prefab<W>)]) -> Outcome<Vec<W::Bits>> {
        let originals: Vec<_> =
            templates.iter().filter_map(|(name, _)| Prefab::declared(name)).collect();
        let (ours, declared): (Vec<_>, Vec<_>) =
            templates.iter().map(|it| &it.1).zip(&originals).unzip();
        let mut edits = alloc::vec![W::Bits::NONE; ours.len()];
        for component in self.components.iter().filter(|_| !ours.is_empty()) {
            if component.list(&ours)? != component.list(&declared)? {
                for ((ours, declared), edited) in ours.iter().zip(&declared).zip(&mut edits) {
                    edited.set(component.info.index(), !component.is_same(ours, declared)?);
                }
            }
        }
        drop(originals);
        Ok(edits)
    }

    fn kinds<'a>(&self, data: &'a Data<W>) -> Outcome<Kinds<'a>> {
        let kinds = data.kinds.list();
        let named: Vec<_> = kinds.iter().map(|it| (&*it.name, Prefab::of_kind(data, it))).collect();
        let name = |&index: &usize| W::ARCHETYPES[index].name().into();
        let children_of =
            kinds.iter().map(|it| it.children_of.iter().map(name).collect()).collect();
        Ok(Kinds { prefabs: self.prefabs(&named)?, children_of })
    }
}

fn pack_column<W: Has<T>, T: Serialize>(data: &Data<W>, slots: &[Run], to: &mut Packer) -> Outcome {
    let (column, directory) = (data.columns.of::<T>(), data.entities.directory());
    if const { W::COMPACTABLE } {
        for slot in slots.iter().flat_map(range) {
            if let Some(value) = column.get(directory.row_of_slot(slot)) {
                to.push(value)?;
            }
        }
    } else {
        for run in column.runs() {
            for value in run {
                to.push(value)?;
            }
        }
    }
    Ok(())
}

impl<W: Layout> EachSave<W> for Table<W> {
    fn component<T: Serialize + 'static>(&mut self)
    where
        W: Has<T>,
    {
        self.components.push(Component {
            info: info::<W, T>(),
            pack: pack_column::<W, T>,
            get: |prefab| Some(prefab.get::<T>()?),
            hash: |prefab| Some(hash(prefab.get::<T>()?)),
        });
    }

    fn resource<T: Serialize + 'static>(&mut self)
    where
        W: HasResource<T>,
    {
        self.resources.push((W::RESOURCE.name, |data| data.resource::<T>()));
    }

    fn events<E: Serialize>(&mut self)
    where
        W: HasEvent<E>,
    {
        self.events.push((W::RESOURCE.name, |data| {
            let &EventQueue { ref events, closed, expired, .. } = data.resource::<EventQueue<E>>();
            let kept = List::pack(&|packer| events.iter().try_for_each(|it| packer.push(it)))?;
            Ok(Events { expired, closed, kept })
        }));
    }

    /// A saved `Cursor` counts them.
    fn transient_events<E>(&mut self)
    where
        W: HasEvent<E>,
    {
        self.events.push((W::RESOURCE.name, |data| {
            let expired = data.resource::<EventQueue<E>>().sent();
            Ok(Events { expired, closed: 0, kept: List::pack(&|_| Ok(()))? })
        }));
    }
}
