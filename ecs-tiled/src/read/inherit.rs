//! Templates and tilesets: each is read once, when an object first needs it.

use super::files::{Files, Origin, beside, parse};
use super::raw::{self, class_name};
use super::tiles::{TileData, Tileset};
use super::{json, xml};
use crate::limits::{Budget, DEPTH, Exceeded, text_weight};
use crate::problem::{Fault, shorten};
use crate::{Align, Color, ProblemKind, Properties, Shape, Text};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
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
    pub tile: Option<TileRef>,
    pub properties: Properties,
}

#[derive(Clone)]
pub(super) struct TileRef {
    pub tileset: Rc<Tileset>,
    pub id: u32,
    pub flip: [bool; 2],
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
    path: PathBuf,
    /// `None` for the map.
    origin: Option<Arc<Origin>>,
    /// In order of first gid.
    tilesets: Vec<(u32, Slot)>,
}

enum Slot {
    Unread(Box<raw::Tileset>),
    Read(Cached<Tileset>),
}

type Cached<T> = Result<Rc<T>, Fault>;

impl Holder {
    pub fn new(path: &Path, origin: Option<Arc<Origin>>, tilesets: Vec<raw::Tileset>) -> Self {
        let mut tilesets: Vec<_> =
            tilesets.into_iter().map(|raw| (raw.firstgid, Slot::Unread(Box::new(raw)))).collect();
        tilesets.sort_by_key(|(first, _)| *first);
        Self { path: path.to_owned(), origin, tilesets }
    }
}

pub(super) struct Library<'a> {
    pub files: Files<'a>,
    pub budget: Budget,
    /// Faults inside templates and tilesets, each with its file.
    pub faults: Vec<(PathBuf, Fault)>,
    templates: HashMap<PathBuf, Cached<Traits>>,
    tilesets: HashMap<PathBuf, Cached<Tileset>>,
    /// The files being read, outermost first.
    open: Vec<PathBuf>,
}

impl<'a> Library<'a> {
    pub fn new(files: Files<'a>) -> Self {
        Self {
            files,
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
            tile: self.tile(raw.gid, holder).map_err(|fault| faults.push(fault)).ok().flatten(),
            properties: raw.properties.values,
        };
        if let Some(origin) = &holder.origin {
            traits.properties.set_origin(origin);
        }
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
        result.map(Rc::new).map_err(|mut fault| {
            let is_named = fault.kind == ProblemKind::TemplateCycle || fault.message.len() > 1000;
            if !is_named {
                fault.message = format!("{sort} {}: {}", name(path), fault.message);
            }
            fault
        })
    }

    fn tile(&mut self, gid: u32, holder: &mut Holder) -> Result<Option<TileRef>, Fault> {
        let flip = [31, 30].map(|bit| gid >> bit & 1 == 1);
        let gid = gid & (u32::MAX >> 4);
        if gid == 0 {
            return Ok(None);
        }
        let Some(index) = holder.tilesets.partition_point(|slot| slot.0 <= gid).checked_sub(1)
        else {
            return Err(Fault::error(
                ProblemKind::InvalidValue,
                format!("no tileset has tile {gid}"),
            ));
        };
        let (first, slot) = &mut holder.tilesets[index];
        let tileset = match slot {
            Slot::Read(cached) => cached.clone(),
            Slot::Unread(raw) if raw.source.is_empty() => {
                let own = &mut Holder::new(&holder.path, holder.origin.clone(), Vec::new());
                self.tileset(std::mem::take(raw), own).map(Rc::new)
            }
            Slot::Unread(raw) => self.external_tileset(beside(&holder.path, &raw.source)),
        };
        *slot = Slot::Read(tileset.clone());
        Ok(Some(TileRef { tileset: tileset?, id: gid - *first, flip }))
    }

    fn external_tileset(&mut self, path: PathBuf) -> Cached<Tileset> {
        if let Some(cached) = self.tilesets.get(&path) {
            return cached.clone();
        }
        let read = self.within(&path, "tileset", |library, text| {
            let origin = Some(library.files.origin(&path));
            let raw = parse(text, xml::tileset, json::tileset)?;
            library.tileset(raw, &mut Holder::new(&path, origin, Vec::new()))
        });
        self.tilesets.insert(path, read.clone());
        read
    }

    fn tileset(&mut self, raw: raw::Tileset, holder: &mut Holder) -> Result<Tileset, Fault> {
        let origin = holder.origin.clone();
        let image = |path: String| {
            (!path.is_empty())
                .then(|| origin.as_ref().map_or(path.clone(), |from| from.rebase(&path)))
        };
        let mut tiles = HashMap::new();
        for mut tile in raw.tiles {
            for fault in &mut tile.properties.faults {
                fault.message.push_str(&format!(" (on tile {})", tile.id));
            }
            self.note(&holder.path, tile.properties.faults);
            if let Some(origin) = &origin {
                tile.properties.values.set_origin(origin);
            }
            let shapes = tile.objectgroup.unwrap_or_default().objects.into_iter();
            let collision = shapes.map(|raw| Ok(([raw.x, raw.y], self.inner_traits(raw, holder)?)));
            let sizes = [[tile.width, tile.height], [tile.imagewidth, tile.imageheight]];
            let data = TileData {
                collision: collision.collect::<Result<_, Fault>>()?,
                class: class_name(tile.class, tile.old_class),
                image: image(tile.image),
                size: sizes.into_iter().find(|size| size[0] > 0.0 && size[1] > 0.0),
                properties: tile.properties.values,
            };
            tiles.insert(tile.id, data);
        }
        Ok(Tileset {
            name: raw.name,
            image: image(raw.image),
            tile_size: [raw.tilewidth, raw.tileheight],
            offset: [raw.tileoffset.x, raw.tileoffset.y],
            alignment: raw.objectalignment,
            tiles,
        })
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
