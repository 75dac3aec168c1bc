//! A load in two halves: everything that can fail, and then the spawning, which cannot.

use super::assemble::{Assembled, Assembler};
use super::references::{Patch, StandIns, dangling};
use super::{Draft, Hook, Level, cells};
use crate::catalog::Catalog;
use crate::limits::Exceeded;
use crate::problem::{Fault, Place, Report};
use crate::read::{Reading, Usage};
use crate::{Map, Object, ProblemKind, Source};
use ecs_core::{Error, Reflect};

pub(super) struct Plan<'a, W: Reflect> {
    source: &'a Source,
    catalog: &'a Catalog<W>,
    stand_ins: StandIns,
    /// One for each object, then one for the map. `None` makes no entity.
    entities: Vec<Option<Assembled<W>>>,
    /// Each with the index of its entity.
    patches: Vec<(usize, Patch<'a, W>)>,
}

impl<'a, W: Reflect> Plan<'a, W> {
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

    /// How many entities it makes.
    pub fn count(&self) -> usize {
        self.entities.iter().flatten().count()
    }

    pub fn spawn(self, world: &mut W, map: &mut Map) -> Level {
        let mut spawn = |entity: Assembled<W>| match world.spawn_prefab(entity.prefab) {
            Ok(entity) => entity,
            Err(error) => unreachable!("requirements and room were checked: {error}"),
        };
        let spawned: Vec<_> =
            self.entities.into_iter().map(|entity| entity.map(&mut spawn)).collect();
        for (index, patch) in self.patches {
            if let Some(entity) = spawned[index] {
                patch.apply(world, entity, &self.stand_ins, &spawned);
            }
        }
        let objects = map.objects.iter().zip(&spawned);
        let objects = objects.filter_map(|(object, &entity)| Some((object.id, entity?))).collect();
        let level = Level::new(objects, spawned[map.objects.len()]);
        cells::settle(map, spawned.iter().map(Option::is_some));
        level
    }
}
