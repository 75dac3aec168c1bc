//! A private PulseAudio server with a null sink, and an ear on that sink.

use crate::process::{Owned, wait_until};
use anyhow::{Context, Result};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct SoundServer {
    _server: Owned,
    folder: PathBuf,
}

/// Sends a program's sound to the server in `folder`, if there is one, and never to the user's.
pub fn direct<'a>(command: &'a mut Command, folder: &Path) -> &'a mut Command {
    command.env("PULSE_SERVER", format!("unix:{}/pulse.socket", folder.display()));
    command.env("PULSE_COOKIE", folder.join("pulse.cookie"))
}

impl SoundServer {
    pub fn start(folder: &Path) -> Result<Self> {
        let (socket, cookie) = (folder.join("pulse.socket"), folder.join("pulse.cookie"));
        // A server that was killed leaves its socket behind.
        let _ = std::fs::remove_file(&socket);
        let (socket_name, cookie) = (socket.display(), cookie.display());
        let mut command = Command::new("pulseaudio");
        command.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]);
        command.args(["--disable-shm", "--load=module-null-sink norewinds=1", "--load"]);
        command
            .arg(format!("module-native-protocol-unix socket={socket_name} auth-cookie={cookie}"));
        command.envs(["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, folder)));
        let server = command.stderr(Stdio::null()).spawn();
        let server = Owned(server.context("could not start PulseAudio (Debian's pulseaudio)")?);
        wait_until("the sound server listens", || Ok(socket.exists()))?;
        Ok(Self { _server: server, folder: folder.to_owned() })
    }

    /// The largest 16-bit sample that reaches the sink in the next two seconds.
    pub fn peak(&self) -> Result<u16> {
        let mut command = Command::new("parec");
        direct(&mut command, &self.folder).args(["--device=null.monitor", "--latency-msec=100"]);
        command.args(["--format=s16le", "--channels=1", "--rate=8000"]).stdout(Stdio::piped());
        let mut ear = Owned(command.spawn().context("could not start parec (pulseaudio-utils)")?);
        let mut bytes = vec![0; 2 * 2 * 8000];
        ear.0.stdout.take().expect("piped above").read_exact(&mut bytes)?;
        let samples = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        Ok(samples.map(i16::unsigned_abs).fold(0, u16::max))
    }
}
