//! A load in two halves: everything that can fail, and then the spawning, which cannot.

use super::assemble::{Assembled, Assembler};
use super::references::{Patch, StandIns, dangling};
use super::relations::{self, Parents};
use super::{Draft, Hook, Level, cells};
use crate::catalog::Catalog;
use crate::limits::Exceeded;
use crate::problem::{Fault, Place, Report};
use crate::read::{Reading, Usage};
use crate::{Map, Object, ProblemKind, Source};
use ecs_core::{Error, Scenes, SerdeWorld};
use std::collections::HashSet;

pub(super) struct Plan<'a, W: SerdeWorld> {
    source: &'a Source,
    catalog: &'a Catalog<W>,
    stand_ins: StandIns,
    /// One for each object, then one for the map. `None` makes no entity.
    entities: Vec<Option<Assembled<W>>>,
    /// Each with the index of its entity.
    patches: Vec<(usize, Patch<'a, W>)>,
}

impl<'a, W: SerdeWorld> Plan<'a, W> {
    pub fn new(source: &'a Source, catalog: &'a Catalog<W>, map: &Map) -> Self {
        let stand_ins = StandIns::new(&map.objects);
        Self { source, catalog, stand_ins, entities: Vec::new(), patches: Vec::new() }
    }

    fn place<'m>(&self, map: &'m Map, index: usize) -> Place<'m>
    where
        'a: 'm,
    {
        let file = &self.source.map;
        map.objects.get(index).map_or(Place::file(file), |object| Place::of(file, object))
    }

    /// Turns classes and properties into components.
    pub fn assemble(
        &mut self,
        world: &W,
        reading: &mut Reading,
        report: &mut Report,
    ) -> Result<(), Exceeded> {
        let Reading { map, project, budget, .. } = reading;
        let assembler = Assembler::new(world, self.catalog, project, &self.stand_ins);
        if let Some(path) = &self.source.project {
            assembler.check_project(path, report);
        }
        let faults = &mut Vec::new();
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
            self.entities.push(Some(entity));
            report.extend(Place::of(&self.source.map, object), faults.drain(..));
        }
        for mut object in cells::objects(map, &self.source.map, &assembler, budget, report)? {
            let Object { class, properties, .. } = &mut object;
            // Its tile's faults are reported already.
            let entity =
                assembler.assemble(class, Usage::Tile, properties, budget, &mut Vec::new());
            self.entities.push(Some(entity?));
            map.objects.push(object);
        }
        let entity =
            assembler.assemble(&map.class, Usage::Map, &mut map.properties, budget, faults)?;
        self.entities.push(Some(entity).filter(|entity| entity.has_own_components));
        report.extend(Place::file(&self.source.map), faults.drain(..));
        Ok(())
    }

    /// Runs the game's hook on each object, and then checks requirements.
    ///
    /// What merely follows from an error that is already reported is left unsaid.
    pub fn finish_entities(
        &mut self,
        reading: &Reading,
        hook: &mut Hook<'_, W>,
        report: &mut Report,
    ) {
        let map = &reading.map;
        for index in (0..self.entities.len()).filter(|index| !reading.incomplete.contains(index)) {
            let place = self.place(map, index);
            let Some(Assembled { prefab, failed, .. }) = &mut self.entities[index] else {
                continue;
            };
            let mut draft = Draft { prefab, map, stand_ins: &self.stand_ins, is_skipped: false };
            match map.objects.get(index).map_or(Ok(()), |object| hook(object, &mut draft)) {
                Err(_) if !failed.is_empty() => {}
                Err(error) => {
                    report.add(place, Fault::error(ProblemKind::Rejected, error.to_string()))
                }
                Ok(()) if draft.is_skipped => self.entities[index] = None,
                Ok(()) => {
                    for broken in prefab.broken_requirements() {
                        if let Error::Requirement { component, requires } = broken
                            && !failed.contains(&requires)
                        {
                            let message =
                                format!("`{component}` requires `{requires}`; add that component");
                            report.add(
                                place,
                                Fault::error(ProblemKind::Requirement, message).within(component),
                            );
                        }
                    }
                }
            }
        }
    }

    /// Finds the components that refer to objects.
    pub fn find_references(&mut self, map: &Map, report: &mut Report) {
        if !self.stand_ins.were_used.get() {
            return;
        }
        let Catalog { components, schema, .. } = self.catalog;
        let candidates: Vec<_> = components.iter().filter(|c| schema.may_refer(c.class)).collect();
        for index in 0..self.entities.len() {
            let place = self.place(map, index);
            for component in &candidates {
                let Some(entity) = &mut self.entities[index] else { break };
                let name = component.info.name();
                match Patch::find(component, &mut entity.prefab, &self.stand_ins) {
                    Ok(Some(patch)) => {
                        let skipped =
                            patch.targets.iter().filter(|&&target| self.entities[target].is_none());
                        let fault = |&target: &usize| {
                            dangling(map.objects[target].id, "which the game skips")
                        };
                        report.extend(place, skipped.map(fault).map(|fault| fault.within(name)));
                        self.patches.push((index, patch));
                    }
                    Ok(None) => {}
                    Err(fault) => report.add(place, fault.within(name)),
                }
            }
        }
    }

    /// Reports cascading relations that are unset or close a cycle, and children that cannot be made.
    pub fn check_relations(&mut self, world: &W, reading: &Reading, report: &mut Report) {
        if !W::components().iter().any(|component| component.cascades()) {
            return;
        }
        let map = &reading.map;
        let (mut parents, mut tried) = (Parents::default(), HashSet::new());
        for index in (0..self.entities.len()).filter(|index| !reading.incomplete.contains(index)) {
            let place = self.place(map, index);
            let Some(Assembled { prefab, archetype, .. }) = &mut self.entities[index] else {
                continue;
            };
            for relation in parents.add(index, prefab, &self.stand_ins) {
                let message = "must refer to the object that this one belongs to";
                report.add(place, Fault::error(ProblemKind::Relation, message).within(relation));
            }
            let untried = archetype.filter(|&name| prefab.tree_size() > 1 && tried.insert(name));
            let template = untried.and_then(|name| world.template_prefab(name));
            report.extend(place, template.and_then(relations::check_children));
        }
        for (relation, cycle) in parents.cycles() {
            let labels = cycle.iter().chain(&cycle[..1]).take(20);
            let labels =
                labels.filter_map(|&index| Some(self.place(map, index).label()?.to_string()));
            let rest = if cycle.len() >= 20 { " -> ..." } else { "" };
            let message =
                format!("this closes a cycle: {}{rest}", Vec::from_iter(labels).join(" -> "));
            let fault = Fault::error(ProblemKind::Relation, message);
            report.add(self.place(map, cycle[0]), fault.within(relation));
        }
    }

    /// How many entities it makes.
    pub fn count(&self) -> usize {
        self.entities.iter().flatten().map(|entity| entity.prefab.tree_size()).sum()
    }

    /// Spawns everything or nothing. The checks before it leave the world no reason to refuse.
    pub fn spawn(self, world: &mut W, map: &mut Map) -> Result<Level, Error> {
        let Self { entities, patches, stand_ins, .. } = self;
        let is_entity = Vec::from_iter(entities.iter().map(Option::is_some));
        // For each prefab, the index of its object.
        let indices = Vec::from_iter((0..entities.len()).filter(|&index| is_entity[index]));
        let position = |index: usize| indices.partition_point(|&other| other < index);
        let prefabs = entities.into_iter().flatten().map(|entity| entity.prefab).collect();
        let handles = world.paste_prefabs(prefabs, |handles, prefabs| {
            for (index, patch) in patches {
                patch.apply(&mut prefabs[position(index)], &stand_ins, |to| handles[position(to)]);
            }
            Ok::<_, Error>(())
        })?;
        let ids = indices.iter().map_while(|&index| Some(map.objects.get(index)?.id));
        let children = relations::stamped_children(world, &handles).into_iter().map(|e| (0, e));
        let objects = ids.zip(handles.iter().copied()).chain(children).collect();
        let level =
            Level::new(objects, handles.last().copied().filter(|_| is_entity[map.objects.len()]));
        cells::settle(map, is_entity.into_iter());
        Ok(level)
    }
}
