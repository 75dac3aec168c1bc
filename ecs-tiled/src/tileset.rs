//! Tilesets, and what they say about each tile.

use crate::{Collision, Color, Properties};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// A tile's number among all the tilesets of one map, as the file has it. 0 is no tile.
///
/// The top four bits flip and turn the tile. Keep one in a component to draw an entity with
/// [`Map::quad`](crate::Map::quad).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Gid(pub u32);

impl Gid {
    /// The number without its flips.
    pub const fn unflipped(self) -> Self {
        Self(self.0 & (u32::MAX >> 4))
    }

    pub(crate) fn is_empty(self) -> bool {
        self.unflipped().0 == 0
    }

    /// Horizontal, vertical, diagonal, and a hexagon's turn by 120 degrees.
    pub(crate) fn flags(self) -> [bool; 4] {
        [31, 30, 29, 28].map(|bit| self.0 >> bit & 1 == 1)
    }
}

/// A picture file that a map names. This crate never opens it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MapImage {
    /// Relative to the map's folder, or to that of [`Source::paths_from`](crate::Source::paths_from).
    pub path: String,
    /// Width and height, as [the game gave them](crate::Source::with_image_sizes) or else as the
    /// editor last saw them. Zero if neither says.
    pub size: [u32; 2],
    /// A colour that stands for transparency.
    pub transparent: Option<Color>,
}

/// One step of a tile's animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TileFrame {
    /// The id of the tile to show, in the same tileset.
    pub id: u32,
    /// For how long. A frame of no duration stops the animation.
    pub duration: Duration,
}

/// Tiles that are cut from one image, or that each have their own.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tileset {
    /// The name.
    pub name: String,
    /// The class, or an empty string.
    pub class: String,
    /// The tileset's own properties.
    pub properties: Properties,
    /// The image that tiles are cut from. A collection of images has none.
    pub image: Option<MapImage>,
    /// How far its tiles are moved when drawn. Quads and collision shapes include this.
    pub offset: [f64; 2],
    /// `None` if it is written inside a map.
    pub(crate) file: Option<PathBuf>,
    pub(crate) tile_size: [f64; 2],
    pub(crate) margin: u32,
    pub(crate) spacing: u32,
    /// Zero if unknown.
    pub(crate) columns: u32,
    pub(crate) extent: Extent,
    /// Where an object's position lies on its tile, as fractions of the width and height.
    pub(crate) anchor: Option<[f64; 2]>,
    /// In a layer, tiles are drawn at the size of the map's grid.
    pub(crate) fills_cell: bool,
    pub(crate) keeps_aspect: bool,
    /// Only the tiles that have something to say.
    pub(crate) described: BTreeMap<u32, TileData>,
}

/// Which ids a tileset has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Extent {
    #[default]
    Unknown,
    Below(u32),
    Described,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TileData {
    pub class: String,
    pub image: Option<MapImage>,
    /// The top-left corner of the part of its own image that it shows.
    pub corner: [u32; 2],
    pub size: Option<[f64; 2]>,
    /// As the file has them, which is what an object inherits.
    pub properties: Properties,
    /// With the project's defaults.
    pub completed: Option<Properties>,
    pub collision: Vec<Collision>,
    pub frames: Vec<TileFrame>,
}

impl Tileset {
    /// The tile with this id, unless the tileset lacks it.
    pub fn tile(&self, id: u32) -> Option<TileRef<'_>> {
        let exists = match self.extent {
            Extent::Unknown => true,
            Extent::Below(count) => id < count,
            Extent::Described => self.described.contains_key(&id),
        };
        exists.then_some(TileRef { tileset: self, id })
    }

    /// Every tile, in order of id.
    pub fn tiles(&self) -> impl Iterator<Item = TileRef<'_>> {
        let count = if let Extent::Below(count) = self.extent { Some(count) } else { None };
        let described = self.described.keys().copied().filter(move |_| count.is_none());
        (0..count.unwrap_or(0)).chain(described).map(|id| TileRef { tileset: self, id })
    }
}

/// One tile of a [`Tileset`].
///
/// ```
/// use ecs_tiled::{Gid, Map, Source};
/// use std::time::Duration;
///
/// let map = r#"<map><tileset firstgid="1" tilewidth="16" tileheight="16" spacing="2" columns="4">
///     <image source="tiles.png"/>
///     <tile id="0" type="Torch"><animation>
///         <frame tileid="0" duration="100"/><frame tileid="5" duration="100"/>
///     </animation></tile>
/// </tileset></map>"#;
/// let map = Map::read(&Source::embedded("a.tmx", map).with_tiles())?;
/// let torch = map.tile(Gid(1)).unwrap();
/// assert_eq!(torch.class(), "Torch");
/// assert_eq!(torch.frame(Duration::from_millis(150)).rect(), Some([18, 18, 16, 16]));
/// # Ok::<(), ecs_tiled::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct TileRef<'a> {
    pub(crate) tileset: &'a Tileset,
    pub(crate) id: u32,
}

impl<'a> TileRef<'a> {
    /// The tileset that holds it.
    pub fn tileset(self) -> &'a Tileset {
        self.tileset
    }

    /// Its id within the tileset.
    pub fn id(self) -> u32 {
        self.id
    }

    /// Its class, or an empty string.
    pub fn class(self) -> &'a str {
        &self.data().class
    }

    /// Its properties. [`Source::with_tiles`](crate::Source::with_tiles) adds the project's defaults.
    pub fn properties(self) -> &'a Properties {
        let data = self.data();
        data.completed.as_ref().unwrap_or(&data.properties)
    }

    /// Its collision shapes, in pixels from the top-left corner of its picture.
    pub fn collision(self) -> &'a [Collision] {
        &self.data().collision
    }

    /// Its own image, or else the tileset's.
    pub fn image(self) -> Option<&'a MapImage> {
        self.data().image.as_ref().or(self.tileset.image.as_ref())
    }

    /// Its part of that image: left, top, width and height. `None` if it has no picture.
    pub fn rect(self) -> Option<[u32; 4]> {
        let (data, Tileset { margin, spacing, columns, .. }) = (self.data(), self.tileset);
        let [width, height] = self.size().map(|side| side as u32);
        if data.image.is_some() {
            return Some([data.corner[0], data.corner[1], width, height]);
        }
        self.tileset.tile(self.id).and(self.image())?;
        let start = |index: u32, side: u32| {
            index.checked_mul(side.checked_add(*spacing)?)?.checked_add(*margin)
        };
        let (column, row) = (self.id.checked_rem(*columns)?, self.id / columns);
        Some([start(column, width)?, start(row, height)?, width, height])
    }

    /// Its animation, which is empty for a still tile.
    pub fn frames(self) -> &'a [TileFrame] {
        &self.data().frames
    }

    /// The tile that it shows once its animation has run for this long.
    pub fn frame(self, time: Duration) -> Self {
        let lengths = || self.frames().iter().map(|frame| frame.duration.as_millis());
        let mut left = time.as_millis();
        if lengths().min().is_some_and(|shortest| shortest > 0) {
            left %= lengths().sum::<u128>();
        }
        for (frame, length) in self.frames().iter().zip(lengths()) {
            if length == 0 || left < length {
                return Self { id: frame.id, ..self };
            }
            left -= length;
        }
        self
    }

    pub(crate) fn size(self) -> [f64; 2] {
        self.data().size.unwrap_or(self.tileset.tile_size)
    }

    pub(crate) fn data(self) -> &'a TileData {
        static PLAIN: TileData = TileData {
            class: String::new(),
            image: None,
            corner: [0; 2],
            size: None,
            properties: Properties(Vec::new()),
            completed: None,
            collision: Vec::new(),
            frames: Vec::new(),
        };
        self.tileset.described.get(&self.id).unwrap_or(&PLAIN)
    }
}

impl fmt::Debug for TileRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tile {} of {:?}", self.id, self.tileset.name)
    }
}

/// A tile that keeps its tileset alive. It compares and prints as one tile, not as the whole set.
#[derive(Clone)]
pub(crate) struct SharedTile {
    pub tileset: Arc<Tileset>,
    pub id: u32,
}

impl SharedTile {
    pub fn get(&self) -> TileRef<'_> {
        TileRef { tileset: &self.tileset, id: self.id }
    }
}

impl PartialEq for SharedTile {
    fn eq(&self, other: &Self) -> bool {
        let [a, b] = [self, other].map(|tile| (tile.get().rect(), tile.get().frames()));
        a == b
    }
}

impl fmt::Debug for SharedTile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// A map's tilesets, each with its first gid and in that order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tilesets(pub Vec<(u32, Arc<Tileset>)>);

impl Tilesets {
    /// The tileset that a gid counts from, and the id within it, which may be past its end.
    pub fn find(&self, gid: Gid) -> Option<(&Arc<Tileset>, u32)> {
        let Gid(number @ 1..) = gid.unflipped() else { return None };
        let (first, tileset) = self.0[..self.0.partition_point(|set| set.0 <= number)].last()?;
        Some((tileset, number - first))
    }

    pub fn tile(&self, gid: Gid) -> Option<TileRef<'_>> {
        self.find(gid).and_then(|(tileset, id)| tileset.tile(id))
    }
}
