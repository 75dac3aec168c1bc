//! A private X server, with a keyboard to type on and a screen to read.

use crate::process;
use anyhow::{Context, Result, bail, ensure};
use std::io::{BufRead, BufReader, read_to_string};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(90);

/// Polls until `seen` returns true, and says so.
pub fn wait_until(what: &str, mut seen: impl FnMut() -> Result<bool>) -> Result<()> {
    let start = Instant::now();
    while !seen()? {
        ensure!(start.elapsed() < PATIENCE, "waited {PATIENCE:?} in vain until {what}");
        std::thread::sleep(Duration::from_millis(250));
    }
    println!("ok: {what}");
    Ok(())
}

/// A process that does not outlive a failed check.
struct Owned(Child);

impl Drop for Owned {
    fn drop(&mut self) {
        // Both fail only if the process has gone already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    _server: Owned,
    display: String,
    folder: TempDir,
}

impl Desktop {
    pub fn start() -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"])
            .args(["-noreset", "-nocursor", "-fbdir"])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .spawn();
        let mut server = Owned(server.context("could not start Xvfb (Debian's package is xvfb)")?);
        // The server picks a free display, and prints its number once it is ready.
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().expect("piped above")).read_line(&mut number)?;
        ensure!(!number.trim().is_empty(), "Xvfb stopped before it opened a display");
        Ok(Self { _server: server, display: format!(":{}", number.trim()), folder })
    }

    /// A scratch folder that lasts as long as the desktop.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn xdotool(&self, args: &[&str]) -> Result<()> {
        process::run(self.xdotool_command().args(args))
    }

    fn xdotool_command(&self) -> Command {
        let mut command = Command::new("xdotool");
        command.env("DISPLAY", &self.display);
        command
    }

    /// Starts a program, waits for its window and gives that the keyboard.
    pub fn open(&self, command: &mut Command) -> Result<Running<'_>> {
        // The games keep their high scores in the data folder, which must not be the user's.
        command.env("DISPLAY", &self.display).env("XDG_DATA_HOME", self.folder());
        let mut program = Owned(command.stdout(Stdio::piped()).spawn()?);
        let mut id = String::new();
        wait_until("the window opens", || {
            if let Some(status) = program.0.try_wait()? {
                bail!("the game ended with {status} and opened no window");
            }
            let mut search = self.xdotool_command();
            let found = search.args(["search", "--onlyvisible", "--name", "."]).output();
            let found = found.context("could not start xdotool (Debian's package is xdotool)")?;
            id = String::from_utf8(found.stdout)?.trim().to_owned();
            Ok(!id.is_empty())
        })?;
        self.xdotool(&["windowmove", &id, "0", "0", "windowfocus", "--sync", &id])?;
        Ok(Running { desktop: self, program, id })
    }

    /// What is on the screen now.
    pub fn picture(&self) -> Result<Picture> {
        Picture::from_xwd(&std::fs::read(self.folder().join("Xvfb_screen0"))?)
            .context("Xvfb's screen file is not a 32-bit XWD image")
    }
}

/// A program whose window is at the top left of the screen.
pub struct Running<'a> {
    desktop: &'a Desktop,
    program: Owned,
    id: String,
}

impl Running<'_> {
    pub fn resize(&self, width: u32, height: u32) -> Result<()> {
        self.desktop.xdotool(&["windowsize", &self.id, &width.to_string(), &height.to_string()])
    }

    /// Presses Escape, and returns what the program printed.
    pub fn escape(mut self) -> Result<String> {
        self.desktop.xdotool(&["key", "Escape"])?;
        let program = &mut self.program.0;
        wait_until("Escape quits", || Ok(program.try_wait()?.is_some()))?;
        let status = program.wait()?;
        ensure!(status.success(), "the game ended with {status}");
        Ok(read_to_string(program.stdout.take().expect("piped in `open`"))?)
    }
}

/// Rows of `0xRRGGBB` pixels.
pub struct Picture {
    width: usize,
    pixels: Vec<u32>,
}

impl Picture {
    fn from_xwd(file: &[u8]) -> Option<Self> {
        let header = file.as_chunks().0.get(..20)?;
        let field = |index: usize| u32::from_be_bytes(header[index]) as usize;
        let (header_bytes, big_endian, depth) = (field(0), field(7) == 1, field(11));
        let (row_bytes, colours) = (field(12), field(19));
        let decode = if big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
        let pixels = file.get(header_bytes + 12 * colours..)?.as_chunks().0.iter();
        let pixels = pixels.map(|&pixel| decode(pixel) & 0xff_ffff).collect();
        (depth == 32).then_some(Self { width: row_bytes / 4, pixels })
    }

    pub fn pixel(&self, x: usize, y: usize) -> u32 {
        self.pixels[y * self.width + x]
    }

    /// The mean x of the pixels that have this colour, if any do.
    pub fn centre_of(&self, colour: u32) -> Option<usize> {
        let found = self.pixels.iter().enumerate().filter(|&(_, &pixel)| pixel == colour);
        let (sum, count) = found.fold((0, 0), |(sum, n), (i, _)| (sum + i % self.width, n + 1));
        sum.checked_div(count)
    }
}
