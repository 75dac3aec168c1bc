//! Templates and tilesets: each is read once, when an object first needs it.

use super::files::{Files, Origin, beside, parse};
use super::raw::{self, class_name};
use super::{Project, json, no_tileset, xml};
use crate::limits::{Budget, DEPTH, Exceeded, text_weight};
use crate::problem::{Fault, shorten};
use crate::tileset::SharedTile;
use crate::{Align, Color, Gid, ProblemKind, Properties, Shape, Text, Tileset};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What an object or a template says for itself. `None` or empty means "inherit".
#[derive(Default)]
pub(super) struct Traits {
    pub name: String,
    pub class: String,
    pub size: [f64; 2],
    pub rotation: Option<f64>,
    pub opacity: Option<f64>,
    pub visible: Option<bool>,
    /// Its size is not set yet.
    pub shape: Option<Shape>,
    pub tile: Option<ShownTile>,
    pub properties: Properties,
}

#[derive(Clone)]
pub(super) struct ShownTile {
    pub tile: SharedTile,
    pub flip: [bool; 2],
    /// As the map would number it.
    pub gid: Option<Gid>,
}

impl Traits {
    pub fn inherit(&mut self, template: &Self, budget: &mut Budget) -> Result<(), Exceeded> {
        let names = text_weight(&template.name) + text_weight(&template.class);
        let shape = template.shape.as_ref().map_or(0, Shape::weight);
        budget.spend(names + shape + template.properties.weight())?;
        if self.name.is_empty() {
            self.name.clone_from(&template.name);
        }
        if self.class.is_empty() {
            self.class.clone_from(&template.class);
        }
        if self.size.iter().any(|&side| side <= 0.0) {
            self.size = template.size;
        }
        self.rotation = self.rotation.or(template.rotation);
        self.opacity = self.opacity.or(template.opacity);
        self.visible = self.visible.or(template.visible);
        self.shape = self.shape.take().or_else(|| template.shape.clone());
        self.tile = self.tile.take().or_else(|| template.tile.clone());
        self.properties.inherit(&template.properties);
        Ok(())
    }

    /// The shape at its size, leaving the tile aside.
    pub fn sized_shape(&self) -> Shape {
        let mut shape = self.shape.clone().unwrap_or(Shape::Rectangle { size: [0.0; 2] });
        if let Shape::Rectangle { size }
        | Shape::Ellipse { size }
        | Shape::Capsule { size }
        | Shape::Text { size, .. } = &mut shape
        {
            *size = self.size;
        }
        shape
    }
}

/// A file that holds objects, with the tilesets that its gids count from.
pub(super) struct Holder {
    pub path: PathBuf,
    /// `None` if its paths stay as they are.
    pub origin: Option<Arc<Origin>>,
    /// In order of first gid.
    tilesets: Vec<(u32, Slot)>,
}

enum Slot {
    Unread(Box<raw::Tileset>),
    Read(Cached<Tileset>),
}

type Cached<T> = Result<Arc<T>, Fault>;

impl Holder {
    pub fn new(path: &Path, origin: Option<Arc<Origin>>, tilesets: Vec<raw::Tileset>) -> Self {
        let mut tilesets: Vec<_> =
            tilesets.into_iter().map(|raw| (raw.firstgid, Slot::Unread(Box::new(raw)))).collect();
        tilesets.sort_by_key(|(first, _)| *first);
        Self { path: path.to_owned(), origin, tilesets }
    }

    pub fn tileset_count(&self) -> usize {
        self.tilesets.len()
    }

    /// Restates the paths in properties that this file holds.
    pub fn adopt(&self, properties: &mut Properties) {
        if let Some(origin) = &self.origin {
            properties.set_origin(origin);
        }
    }
}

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
    pub fn inner_traits(
        &mut self,
        mut raw: raw::Object,
        holder: &mut Holder,
    ) -> Result<Traits, Fault> {
        self.note(&holder.path, std::mem::take(&mut raw.properties.faults));
        let mut faults = Vec::new();
        let traits = self.traits(raw, holder, &mut faults);
        faults.into_iter().next().map_or(Ok(traits), Err)
    }

    pub fn note(&mut self, file: &Path, faults: Vec<Fault>) {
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
        let [x, y, ..] = gid.flags();
        let flags = gid.0 - number;
        let gid = in_map.and_then(|first| Some(Gid(first.checked_add(id)? | flags)));
        Ok(Some(ShownTile { tile: SharedTile { tileset, id }, flip: [x, y], gid }))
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

fn own_shape(raw: &mut raw::Object) -> Option<Shape> {
    let size = [0.0; 2];
    let points = |points: Vec<raw::Point>| points.into_iter().map(|p| [p.x, p.y]).collect();
    None.or_else(|| raw.text.take().map(|raw| Shape::Text { size, text: Box::new(text(*raw)) }))
        .or_else(|| raw.polygon.take().map(|raw| Shape::Polygon { points: points(raw) }))
        .or_else(|| raw.polyline.take().map(|raw| Shape::Polyline { points: points(raw) }))
        .or_else(|| raw.ellipse.then_some(Shape::Ellipse { size }))
        .or_else(|| raw.capsule.then_some(Shape::Capsule { size }))
        .or_else(|| raw.point.then_some(Shape::Point))
}

fn text(raw: raw::Text) -> Text {
    let align = |name: &str| match name {
        "center" => Align::Center,
        "right" | "bottom" => Align::End,
        "justify" => Align::Justify,
        _ => Align::Start,
    };
    Text {
        content: raw.text,
        font_family: raw.fontfamily,
        pixel_size: raw.pixelsize.unwrap_or(16),
        color: raw.color.parse().unwrap_or(Color::rgb(0, 0, 0)),
        bold: raw.bold,
        italic: raw.italic,
        wrap: raw.wrap,
        horizontal: align(&raw.halign),
        vertical: align(&raw.valign),
    }
}
