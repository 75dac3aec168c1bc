//! Templates and tilesets: each is read once, when an object first needs it.

use super::files::{Files, parse};
use super::holder::{Cached, Holder, Slot};
use super::project::{Project, Usage};
use super::raw::{self, class_name};
use super::tiles::no_tileset;
use super::traits::{ShownTile, Traits, own_shape};
use super::{json, tileset, xml};
use crate::limits::{Budget, DEPTH, Exceeded};
use crate::paths::beside;
use crate::problem::{Fault, quote, shorten};
use crate::tileset::SharedTile;
use crate::{Gid, ProblemKind, Tileset};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) struct Library<'a> {
    pub files: Files<'a>,
    pub project: Project,
    pub budget: Budget,
    /// The first gid that the map gives to each tileset in a file of its own.
    pub first_gids: HashMap<PathBuf, u32>,
    /// Faults inside templates and tilesets, each with its file.
    pub faults: Vec<(PathBuf, Fault)>,
    templates: HashMap<PathBuf, Cached<Traits>>,
    tilesets: HashMap<PathBuf, Cached<Tileset>>,
    /// The files being read, outermost first.
    open: Vec<PathBuf>,
}

impl<'a> Library<'a> {
    pub fn new(files: Files<'a>, project: Project) -> Self {
        Self {
            files,
            project,
            first_gids: HashMap::new(),
            budget: Budget::new(),
            faults: Vec::new(),
            templates: HashMap::new(),
            tilesets: HashMap::new(),
            open: Vec::new(),
        }
    }

    /// An object over its template. It is incomplete if that adds an error to `faults`.
    pub fn traits(
        &mut self,
        mut raw: raw::Object,
        holder: &mut Holder,
        faults: &mut Vec<Fault>,
    ) -> Traits {
        let mut traits = Traits {
            shape: own_shape(&mut raw),
            name: raw.name,
            class: class_name(raw.class, raw.old_class),
            size: [raw.width, raw.height],
            rotation: raw.rotation,
            opacity: raw.opacity,
            visible: raw.visible,
            tile: self
                .tile(Gid(raw.gid), holder)
                .map_err(|fault| faults.push(fault))
                .ok()
                .flatten(),
            properties: raw.properties.values,
        };
        holder.adopt(&mut traits.properties);
        if !raw.template.is_empty() {
            let inherited = self
                .template(beside(&holder.path, &raw.template))
                .and_then(|template| Ok(traits.inherit(&template, &mut self.budget)?));
            faults.extend(inherited.err());
        }
        traits
    }

    /// The same for an object outside the map, where only the first error travels back.
    fn inner_traits(&mut self, mut raw: raw::Object, holder: &mut Holder) -> Result<Traits, Fault> {
        self.note(&holder.path, std::mem::take(&mut raw.properties.faults));
        let mut faults = Vec::new();
        let traits = self.traits(raw, holder, &mut faults);
        faults.into_iter().next().map_or(Ok(traits), Err)
    }

    fn note(&mut self, file: &Path, faults: Vec<Fault>) {
        self.faults.extend(faults.into_iter().map(|fault| (file.to_owned(), fault)));
    }

    fn template(&mut self, path: PathBuf) -> Cached<Traits> {
        if let Some(cached) = self.templates.get(&path) {
            return cached.clone();
        }
        let read = self.within(&path, "template", |library, text| {
            let raw = parse(text, xml::template, json::template)?;
            let object =
                raw.object.ok_or_else(|| Fault::error(ProblemKind::Syntax, "it has no object"))?;
            let origin = Some(library.files.origin(&path));
            library
                .inner_traits(object, &mut Holder::new(&path, origin, Vec::from_iter(raw.tileset)))
        });
        self.templates.insert(path, read.clone());
        read
    }

    /// Reads a file that may name others, and names it in any error.
    fn within<T>(
        &mut self,
        path: &Path,
        sort: &str,
        read: impl FnOnce(&mut Self, &str) -> Result<T, Fault>,
    ) -> Cached<T> {
        let name = |path: &Path| shorten(&path.to_string_lossy());
        if let Some(start) = self.open.iter().position(|open| open == path) {
            let cycle: Vec<_> = self.open[start..].iter().map(|path| name(path)).collect();
            let message = format!("{sort} cycle: {} -> {}", cycle.join(" -> "), name(path));
            return Err(Fault::error(ProblemKind::TemplateCycle, message));
        }
        if self.open.len() >= DEPTH {
            return Err(Exceeded::depth("templates").into());
        }
        self.open.push(path.to_owned());
        let result = self.files.text(path).and_then(|text| read(self, &text));
        self.open.pop();
        result.map(Arc::new).map_err(|mut fault| {
            let is_named = fault.kind == ProblemKind::TemplateCycle || fault.message.len() > 1000;
            if !is_named {
                fault.message = format!("{sort} {}: {}", name(path), fault.message);
            }
            fault
        })
    }

    fn tile(&mut self, gid: Gid, holder: &mut Holder) -> Result<Option<ShownTile>, Fault> {
        let Gid(number @ 1..) = gid.unflipped() else { return Ok(None) };
        let index = holder.tilesets.partition_point(|slot| slot.0 <= number).checked_sub(1);
        let (first, tileset) = self.tileset_at(index.ok_or_else(|| no_tileset(gid))?, holder)?;
        let id = number - first;
        let in_map = match &tileset.file {
            Some(file) if holder.path != self.files.source.map => {
                self.first_gids.get(file).copied()
            }
            _ => (holder.path == self.files.source.map).then_some(first),
        };
        let flags = gid.0 - number;
        let in_map = in_map.and_then(|first| Some(Gid(first.checked_add(id)? | flags)));
        Ok(Some(ShownTile { tile: SharedTile { tileset, id }, flags: gid, gid: in_map }))
    }

    /// One of a holder's tilesets, with its first gid.
    pub fn tileset_at(
        &mut self,
        index: usize,
        holder: &mut Holder,
    ) -> Result<(u32, Arc<Tileset>), Fault> {
        let (first, slot) = &mut holder.tilesets[index];
        let tileset = match slot {
            Slot::Read(cached) => cached.clone(),
            Slot::Unread(raw) if raw.source.is_empty() => {
                let own = &mut Holder::new(&holder.path, holder.origin.clone(), Vec::new());
                self.tileset(std::mem::take(raw), own).map(Arc::new)
            }
            Slot::Unread(raw) => self.external_tileset(beside(&holder.path, &raw.source)),
        };
        *slot = Slot::Read(tileset.clone());
        Ok((*first, tileset?))
    }

    fn tileset(&mut self, mut raw: raw::Tileset, holder: &mut Holder) -> Result<Tileset, Fault> {
        let source = self.files.source;
        let mut tileset = tileset::outline(&mut raw, holder, source);
        for mut tile in raw.tiles {
            let mut faults = std::mem::take(&mut tile.properties.faults);
            for fault in &mut faults {
                fault.message.push_str(&format!(" (on tile {})", tile.id));
            }
            self.note(&holder.path, faults);
            let mut shapes = Vec::new();
            for object in tile.objectgroup.take().into_iter().flat_map(|layer| layer.objects) {
                shapes.push(([object.x, object.y], self.inner_traits(object, holder)?));
            }
            let (id, mut data) = (tile.id, tileset::tile_data(tile, holder, source));
            let size = data.size.unwrap_or(tileset.tile_size);
            data.collision = tileset::collision(shapes, size, raw.grid.as_ref());
            tileset.described.insert(id, data);
        }
        if source.with_tiles {
            let mut faults = raw.properties.faults;
            faults.extend(tileset::gaps(&tileset));
            for fault in &mut faults {
                fault.message.push_str(&format!(" (on tileset {})", quote(&tileset.name)));
            }
            self.note(&holder.path, faults);
            let Self { project, budget, .. } = self;
            project.complete(&mut tileset.properties, &tileset.class, Usage::Tileset, budget)?;
            for data in tileset.described.values_mut() {
                let completed = data.completed.insert(data.properties.clone());
                project.complete(completed, &data.class, Usage::Tile, budget)?;
            }
        }
        Ok(tileset)
    }

    fn external_tileset(&mut self, path: PathBuf) -> Cached<Tileset> {
        if let Some(cached) = self.tilesets.get(&path) {
            return cached.clone();
        }
        let read = self.within(&path, "tileset", |library, text| {
            let origin = Some(library.files.origin(&path));
            let raw = parse(text, xml::tileset, json::tileset)?;
            let tileset = library.tileset(raw, &mut Holder::new(&path, origin, Vec::new()))?;
            Ok(Tileset { file: Some(path.clone()), ..tileset })
        });
        self.tilesets.insert(path, read.clone());
        read
    }
}
