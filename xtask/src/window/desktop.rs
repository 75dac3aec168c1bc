//! A private X server, with a keyboard to type on and a screen to read.

use crate::process::{self, Owned, wait_until};
use anyhow::{Context, Result, bail, ensure};
use std::io::{BufRead, BufReader, read_to_string};
use std::path::Path;
use std::process::{Command, Stdio};
use tempfile::TempDir;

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
        super::sound::direct(command, self.folder());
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

    /// Gives the keyboard to the desktop for a moment.
    pub fn look_away(&self) -> Result<()> {
        let mut search = self.desktop.xdotool_command();
        let desktop = process::output(search.args(["search", "--maxdepth", "0", "--name", ""]))?;
        self.desktop.xdotool(&["windowfocus", desktop.trim(), "sleep", "0.3"])?;
        self.desktop.xdotool(&["windowfocus", "--sync", &self.id])
    }

    /// Ends the program, and returns what it printed.
    pub fn quit(mut self, how: Quit) -> Result<String> {
        let program = &mut self.program.0;
        let expected = match how {
            Quit::Escape => self.desktop.xdotool(&["key", "Escape"]).map(|()| 0)?,
            Quit::CtrlC => {
                let kill = format!("kill -INT {}", program.id());
                process::run(Command::new("sh").args(["-c", &kill])).map(|()| 130)?
            }
        };
        wait_until(&format!("{how:?} quits"), || Ok(program.try_wait()?.is_some()))?;
        let status = program.wait()?;
        ensure!(status.code() == Some(expected), "the game ended with {status}");
        Ok(read_to_string(program.stdout.take().expect("piped in `open`"))?)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Quit {
    Escape,
    CtrlC,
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
