//! A load in two halves: everything that can fail, and then the spawning, which cannot.

use super::assemble::{Assembled, Assembler};
use super::draft::{Draft, Hook};
use super::level::{Level, entities_under};
use super::references::{Set, StandIns, dangling};
use super::{cells, refusals};
use crate::catalog::Catalog;
use crate::limits::Exceeded;
use crate::problem::{Fault, Place, Report};
use crate::read::{Reading, Usage};
use crate::{Map, Object, ProblemKind, Source};
use ecs_core::{ComponentInfo, Entity, Error, Prefab, Scenes, SerdeWorld};
use std::collections::HashSet;

pub(super) struct Plan<'a, W: SerdeWorld> {
    source: &'a Source,
    stand_ins: StandIns,
    /// Which stand-ins the prefabs hold.
    set: Set,
    /// The entities to be, in the order of their objects, and the map's own last.
    prefabs: Vec<Prefab<W>>,
    /// One for each prefab.
    notes: Vec<Notes>,
}

/// What is known about a prefab.
struct Notes {
    /// The index of its object, or one past the last object for the map.
    object: usize,
    /// The components that were given but could not be built.
    failed: Vec<&'static str>,
    /// The hook has run without an error, so nothing is missing for that reason.
    is_finished: bool,
}

impl<'a, W: SerdeWorld> Plan<'a, W> {
    pub fn new(source: &'a Source, map: &Map) -> Self {
        let stand_ins = StandIns::new(&map.objects);
        Self { source, stand_ins, set: Set::Draft, prefabs: Vec::new(), notes: Vec::new() }
    }

    fn place<'m>(&self, map: &'m Map, object: usize) -> Place<'m>
    where
        'a: 'm,
    {
        let file = &self.source.map;
        map.objects.get(object).map_or(Place::file(file), |object| object.place(file))
    }

    /// Turns classes and properties into components: for each object, and then for the map if it has any.
    pub fn assemble(
        &self,
        world: &W,
        catalog: &Catalog<W>,
        reading: &mut Reading,
        report: &mut Report,
    ) -> Result<Vec<Assembled<W>>, Exceeded> {
        let Reading { map, project, budget, .. } = reading;
        let assembler = Assembler::new(world, catalog, project, &self.stand_ins);
        if let Some(path) = &self.source.project {
            assembler.check_project(path, report);
        }
        let (mut entities, faults) = (Vec::with_capacity(map.objects.len() + 1), &mut Vec::new());
        for object in &mut map.objects {
            if self.stand_ins.is_ambiguous(object.id) {
                faults
                    .push(Fault::warning(ProblemKind::Duplicate, "another object has the same id"));
            }
            let entity = assembler.assemble(
                &object.class,
                Usage::Object,
                &mut object.properties,
                budget,
                faults,
            )?;
            entities.push(entity);
            report.extend(object.place(&self.source.map), faults.drain(..));
        }
        for mut object in cells::objects(map, &self.source.map, &assembler, budget, report)? {
            let Object { class, properties, .. } = &mut object;
            // Its tile's faults are reported already.
            let entity =
                assembler.assemble(class, Usage::Tile, properties, budget, &mut Vec::new());
            entities.push(entity?);
            map.objects.push(object);
        }
        let entity =
            assembler.assemble(&map.class, Usage::Map, &mut map.properties, budget, faults)?;
        entities.extend(Some(entity).filter(|entity| entity.has_own_components));
        report.extend(Place::file(&self.source.map), faults.drain(..));
        Ok(entities)
    }

    /// Runs the game's hook on each object, and keeps the entities that it does not skip.
    ///
    /// Here and below, what merely follows from an error that is already reported is left unsaid.
    pub fn finish(
        &mut self,
        entities: Vec<Assembled<W>>,
        Reading { map, incomplete, .. }: &Reading,
        hook: &mut Hook<'_, W>,
        report: &mut Report,
    ) {
        for (object, Assembled { mut prefab, failed, .. }) in entities.into_iter().enumerate() {
            let mut draft =
                Draft { prefab: &mut prefab, map, stand_ins: &self.stand_ins, is_skipped: false };
            let mut is_finished = !incomplete.contains(&object);
            if is_finished
                && let Some(Err(error)) = map.objects.get(object).map(|it| hook(it, &mut draft))
            {
                is_finished = false;
                let fault = Fault::error(ProblemKind::Rejected, error.to_string());
                report.extend(self.place(map, object), failed.is_empty().then_some(fault));
            }
            if !(is_finished && draft.is_skipped) {
                self.prefabs.push(prefab);
                self.notes.push(Notes { object, failed, is_finished });
            }
        }
    }

    /// Reports references to objects that were skipped, and components that refuse other handles.
    ///
    /// Spawning would find the latter too, but only after an old level has been unloaded.
    pub fn check_references(&mut self, map: &Map, has_old_level: bool, report: &mut Report) {
        let is_entity = self.which_are_entities(map);
        let has_skipped = is_entity[..map.objects.len()].contains(&false);
        if !self.stand_ins.were_used.get() || !(has_old_level || has_skipped) {
            return;
        }
        self.set = Set::Checked;
        for index in 0..self.prefabs.len() {
            let place = self.place(map, self.notes[index].object);
            let exchanged = self.prefabs[index].map_entities(|component, handle| {
                let Some(target) = self.stand_ins.index(Set::Draft, handle) else { return handle };
                if !is_entity[target] {
                    let fault = dangling(map.objects[target].id, "which the game skips");
                    report.add(place, fault.within(component.name()));
                }
                StandIns::at(Set::Checked, target)
            });
            report.extend(place, exchanged.err().map(Fault::from));
        }
    }

    /// Reports what any world would refuse: broken requirements, relations and unique values.
    pub fn check_group(&mut self, map: &Map, report: &mut Report) {
        let handles = Vec::from_iter(self.notes.iter().map(|it| StandIns::at(self.set, it.object)));
        for fault in Prefab::check_group(&mut self.prefabs, &handles) {
            let place = |prefab: usize| self.place(map, self.notes[prefab].object);
            let Notes { failed, is_finished, .. } = &self.notes[fault.prefabs[0]];
            let is_explained = match fault.error {
                Error::Requirement { requires, .. } => !is_finished || failed.contains(&requires),
                _ => !is_finished,
            };
            if !is_explained {
                let worded = refusals::in_level(&fault, |prefab| place(prefab).label());
                report.add(place(fault.prefabs[0]), worded);
            }
        }
    }

    /// Reports what this world would refuse, even once the entities that are `leaving` have gone.
    pub fn check_world(
        &self,
        world: &W,
        leaving: &HashSet<Entity>,
        map: &Map,
        report: &mut Report,
    ) {
        let needed: usize = self.prefabs.iter().map(Prefab::tree_size).sum();
        let room = world.room().saturating_add(leaving.len());
        if needed > room {
            let message =
                format!("the level has {needed} entities, but the world has room for {room}");
            report
                .add(Place::file(&self.source.map), Fault::error(ProblemKind::WorldFull, message));
        }
        if !W::components().iter().any(ComponentInfo::is_unique) {
            return;
        }
        for (prefab, notes) in self.prefabs.iter().zip(&self.notes).filter(|it| it.1.is_finished) {
            for error in prefab.duplicates(world) {
                if let Error::Duplicate { component, holder } = error
                    && !leaving.contains(&holder)
                {
                    let fault =
                        refusals::duplicate(component, &format!("the world's entity {holder:?}"));
                    report.add(self.place(map, notes.object), fault);
                }
            }
        }
    }

    /// Spawns everything, or else nothing and reports why.
    pub fn spawn(mut self, world: &mut W, map: &mut Map, report: &mut Report) -> Option<Level> {
        let is_entity = self.which_are_entities(map);
        let mut place = Place::file(&self.source.map);
        let handles = world.paste_prefabs(std::mem::take(&mut self.prefabs), |handles, prefabs| {
            let Self { stand_ins, set, notes, .. } = &self;
            if !stand_ins.were_used.get() {
                return Ok::<_, Fault>(());
            }
            let mut by_object = vec![Entity::DANGLING; is_entity.len()];
            notes.iter().zip(handles).for_each(|(notes, &handle)| by_object[notes.object] = handle);
            let real = |handle| stand_ins.index(*set, handle).map_or(handle, |it| by_object[it]);
            for (prefab, notes) in prefabs.iter_mut().zip(notes) {
                let rewritten = prefab.map_entities(|_, handle| real(handle));
                rewritten.inspect_err(|_| place = self.place(map, notes.object))?;
            }
            Ok(())
        });
        let handles = handles.map_err(|fault| report.add(place, fault)).ok()?;
        let ids = self.notes.iter().map_while(|notes| Some(map.objects.get(notes.object)?.id));
        let children =
            entities_under(world, &handles, |_| true).into_iter().map(|child| (0, child));
        let objects = ids.zip(handles.iter().copied()).chain(children).collect();
        let level =
            Level::new(objects, handles.last().copied().filter(|_| is_entity[map.objects.len()]));
        cells::settle(map, is_entity.into_iter());
        Some(level)
    }

    /// One answer for each object, and then one for the map.
    fn which_are_entities(&self, map: &Map) -> Vec<bool> {
        let mut is_entity = vec![false; map.objects.len() + 1];
        self.notes.iter().for_each(|notes| is_entity[notes.object] = true);
        is_entity
    }
}
