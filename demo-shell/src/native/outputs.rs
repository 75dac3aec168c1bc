//! The files that a run leaves: its replay, its last frame and its sound.

use crate::file::{check_writable, replace};
use crate::session::Session;
use crate::sound::wav;
use crate::{Canvas, Game, Settings, write_atomically};
use anyhow::{Context, Result, ensure};
use std::path::Path;

/// Finds a mistyped path before the game is played, not after.
pub fn check(Settings { flags, sound, .. }: &Settings) -> Result<()> {
    for path in [&flags.record, &flags.screenshot, sound].into_iter().flatten() {
        check_writable(path).with_context(|| cannot_write(path))?;
    }
    let resolve = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    let mut taken = vec![("replay", &flags.record), ("replay", &flags.replay)];
    for (name, output) in [("screenshot", &flags.screenshot), ("sound", sound)] {
        let Some(path) = output else { continue };
        for (other, other_path) in &taken {
            let is_apart = other_path.as_deref().is_none_or(|it| resolve(it) != resolve(path));
            ensure!(is_apart, "the {name} would overwrite the {other} {}", path.display());
        }
        taken.push((name, output));
    }
    Ok(())
}

pub fn save<G: Game>(settings: &Settings, session: &mut Session<G>) -> Result<()> {
    if let (Some(path), Some(recording)) = (&settings.flags.record, &session.recording) {
        write_atomically(path, &recording.to_bytes()).with_context(|| cannot_write(path))?;
    }
    if let Some(path) = &settings.flags.screenshot {
        let png = Canvas::screenshot(&mut session.game).encode_png()?;
        write_atomically(path, &png).with_context(|| cannot_write(path))?;
    }
    if let (Some(path), Some(ticks)) = (&settings.sound, &session.soundtrack) {
        replace(path, |file| wav::write(file, ticks, G::TICKS_PER_SECOND))
            .with_context(|| cannot_write(path))?;
    }
    Ok(())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
