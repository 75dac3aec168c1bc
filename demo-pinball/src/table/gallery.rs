//! The pixels of a table's pictures, which live outside the world.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use ecs_core::prelude::*;
use tiny_skia::{ColorU8, FilterQuality, IntRect, Pixmap, PixmapPaint, Transform as Matrix};

use crate::World;
use crate::components::{Backdrop, Clip, LitPicture, Picture, rgb};

/// The limits on all of a table's pictures together.
const MOST_PIXELS: u64 = 32_000_000;
const MOST_BYTES: usize = 64 << 20;
/// A file is decoded whole, however little of it is shown, so that work has a limit of its own.
const MOST_DECODED_PIXELS: u64 = 4 * MOST_PIXELS;

/// How much of those limits the pictures so far have used.
#[derive(Default)]
struct Pixels {
    shown: u64,
    decoded: u64,
}

/// Every [`Clip`] of a table that could be read.
#[derive(Default)]
pub(crate) struct Gallery {
    /// The PNG files as they were read, for a replay to carry.
    pub files: BTreeMap<Arc<str>, Vec<u8>>,
    /// Each clip at full size, and then halved again and again.
    clips: HashMap<Clip, Vec<Pixmap>>,
}

impl std::fmt::Debug for Gallery {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.files.keys()).finish()
    }
}

impl Gallery {
    /// Reads what the tables show, and gives a warning for each file that cannot be shown.
    pub fn collect(
        tables: &[World],
        mut read: impl FnMut(&str) -> Result<Vec<u8>>,
    ) -> (Self, Vec<String>) {
        let (mut gallery, mut warnings) = (Self::default(), Vec::new());
        let mut spent = Pixels::default();
        for (file, clips) in clips_by_file(tables) {
            if let Err(error) =
                read(&file).and_then(|png| gallery.add(&file, png, clips, &mut spent))
            {
                warnings.push(format!("the picture {file:?} is left out: {error:#}"));
            }
        }
        (gallery, warnings)
    }

    /// The clip at full size.
    pub fn get(&self, clip: &Clip) -> Option<&Pixmap> {
        self.clips.get(clip)?.first()
    }

    /// The smallest copy of the clip that has at least this many pixels across and down. The
    /// rasteriser blends only neighbouring pixels, so a much larger one would shimmer.
    pub fn at_least(&self, clip: &Clip, [width, height]: [f32; 2]) -> Option<&Pixmap> {
        let enough = |it: &&Pixmap| it.width() as f32 >= width && it.height() as f32 >= height;
        self.clips.get(clip)?.iter().rfind(enough).or(self.get(clip))
    }

    fn add(
        &mut self,
        file: &Arc<str>,
        png: Vec<u8>,
        clips: Vec<Clip>,
        spent: &mut Pixels,
    ) -> Result<()> {
        let bytes = png.len() + self.files.values().map(Vec::len).sum::<usize>();
        ensure!(bytes <= MOST_BYTES, "a table's pictures may fill {} MiB", MOST_BYTES >> 20);
        let [width, height] = png_size(&png).context("it is not a PNG file")?;
        let too_large = || format!("a table's pictures may have {MOST_PIXELS} pixels in all");
        let area = |[.., width, height]: [u32; 4]| u64::from(width) * u64::from(height);
        let all = [0, 0, width, height];
        // A tile that overhangs its file is cut down to it.
        let shown = |clip: &Clip| area(clip.part.unwrap_or(all)).min(area(all));
        let least = clips.first().map_or(0, shown);
        ensure!(area(all) <= MOST_PIXELS && spent.shown + least <= MOST_PIXELS, too_large());
        ensure!(
            spent.decoded + area(all) <= MOST_DECODED_PIXELS,
            "the files of a table's pictures may have {MOST_DECODED_PIXELS} pixels in all"
        );
        spent.decoded += area(all);
        let whole = Pixmap::decode_png(&png).context("it is damaged")?;
        self.files.insert(file.clone(), png);
        for clip in clips {
            if self.clips.contains_key(&clip) {
                continue;
            }
            let cut = cut(&whole, &clip).with_context(|| {
                format!("it is {width} by {height} pixels, and a tile lies outside that")
            })?;
            spent.shown += cut.pixels().len() as u64;
            ensure!(spent.shown <= MOST_PIXELS, too_large());
            self.clips.insert(clip, std::iter::successors(Some(cut), halved).collect());
        }
        Ok(())
    }
}

/// The files that the tables name, each with what is shown of it.
fn clips_by_file(tables: &[World]) -> BTreeMap<Arc<str>, Vec<Clip>> {
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    for world in tables {
        let frames = world.query::<&Picture>().flat_map(|picture| picture.frames.iter());
        let still = frames.map(|it| &it.clip).chain(world.query::<&Backdrop>().map(|it| &it.clip));
        let lit = world.query::<&LitPicture>().map(LitPicture::clip);
        for clip in still.cloned().chain(lit.filter(|clip| !clip.file.is_empty())) {
            by_file.entry(clip.file.clone()).or_default().push(clip);
        }
    }
    by_file
}

/// The width and height in a PNG's header, to be judged before any memory is given to it.
fn png_size(png: &[u8]) -> Option<[u32; 2]> {
    let (fields, _) = png.strip_prefix(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")?.as_chunks();
    Some(fields.first_chunk()?.map(u32::from_be_bytes))
}

fn cut(whole: &Pixmap, clip: &Clip) -> Option<Pixmap> {
    let [x, y, width, height] = clip.part.unwrap_or([0, 0, whole.width(), whole.height()]);
    let area = IntRect::from_xywh(x.try_into().ok()?, y.try_into().ok()?, width, height)?;
    let mut cut = whole.clone_rect(area)?;
    if clip.transparent.is_some() || clip.tint != rgb(0xffffff) {
        let key = clip.transparent.map(|it| ColorU8::from_rgba(it.r, it.g, it.b, 255));
        let times = |a: u8, b: u8| (u16::from(a) * u16::from(b) / 255) as u8;
        for pixel in cut.pixels_mut() {
            let (color, tint) = (pixel.demultiply(), clip.tint);
            let alpha = if Some(color) == key { 0 } else { times(color.alpha(), tint.a) };
            let (red, green) = (times(color.red(), tint.r), times(color.green(), tint.g));
            *pixel =
                ColorU8::from_rgba(red, green, times(color.blue(), tint.b), alpha).premultiply();
        }
    }
    Some(cut)
}

fn halved(pixmap: &Pixmap) -> Option<Pixmap> {
    let mut half = Pixmap::new(pixmap.width() / 2, pixmap.height() / 2)?;
    let (x, y) = (half.width() as f32, half.height() as f32);
    let shrink = Matrix::from_scale(x / pixmap.width() as f32, y / pixmap.height() as f32);
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    half.draw_pixmap(0, 0, pixmap.as_ref(), &paint, shrink, None);
    Some(half)
}
