//! The files that a run leaves: its replay, its last frame and its sound.

use crate::file::{check_writable, is_stream, replace};
use crate::session::Session;
use crate::sound::wav;
use crate::{Canvas, Flags, Game, write_atomically};
use anyhow::{Context, Result, bail};
use std::fs::File;
use std::io::Seek;
use std::path::{Path, PathBuf};

/// Each file that the run is to write, after the name of what goes in it.
fn outputs(flags: &Flags) -> impl Iterator<Item = (&'static str, &Path)> {
    [("recording", &flags.record), ("screenshot", &flags.screenshot), ("sound", &flags.sound)]
        .into_iter()
        .filter_map(|(name, path)| Some((name, path.as_deref()?)))
}

/// Finds a mistyped path before the game is played, not after.
pub fn check(flags: &Flags) -> Result<()> {
    for (_, path) in outputs(flags) {
        check_writable(path).with_context(|| cannot_write(path))?;
    }
    if let Some(path) = flags.sound.as_deref().filter(|path| is_stream(path)) {
        // A WAV file's length is filled in last. Opening a pipe only to write would wait for a reader.
        (File::options().read(true).write(true).open(path).and_then(|mut file| file.rewind()))
            .context("a WAV file cannot go to a pipe or a terminal")
            .with_context(|| cannot_write(path))?;
    }
    check_apart(flags, flags.replay.iter().map(|path| ("replay", path.as_path())))
}

/// Fails if the run would write over a file that the game reads.
pub fn check_sources(flags: &Flags, sources: &[PathBuf]) -> Result<()> {
    check_apart(flags, sources.iter().map(|path| ("game's input", path.as_path())))
}

fn check_apart<'a>(flags: &Flags, inputs: impl Iterator<Item = (&'a str, &'a Path)>) -> Result<()> {
    let mut taken: Vec<_> = inputs.map(|(name, path)| (name, resolve(path))).collect();
    for (name, path) in outputs(flags) {
        let place = resolve(path);
        if let Some((other, _)) = taken.iter().find(|(_, other)| *other == place) {
            bail!("the {name} would overwrite the {other} {}", path.display());
        }
        taken.push((name, place));
    }
    Ok(())
}

/// One spelling for each file, whether or not it exists yet.
fn resolve(path: &Path) -> PathBuf {
    let in_folder = || {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.to_owned())
}

pub fn save<G: Game>(flags: &Flags, session: &mut Session<G>) -> Result<()> {
    if let (Some(path), Some(recording)) = (&flags.record, &session.recording) {
        write_atomically(path, &recording.to_bytes()).with_context(|| cannot_write(path))?;
    }
    if let Some(path) = &flags.screenshot {
        let png = Canvas::screenshot(&mut session.game).encode_png()?;
        write_atomically(path, &png).with_context(|| cannot_write(path))?;
    }
    if let (Some(path), Some(ticks)) = (&flags.sound, &session.soundtrack) {
        replace(path, |file| wav::write(file, ticks, G::TICKS_PER_SECOND))
            .with_context(|| cannot_write(path))?;
    }
    Ok(())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
