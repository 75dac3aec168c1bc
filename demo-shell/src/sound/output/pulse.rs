//! Sound on Linux, through the socket of PulseAudio or of PipeWire's stand-in for it.

use crate::sound::RATE;
use crate::sound::speaker::Feed;
use anyhow::{Context, Result, bail};
use pulseaudio::protocol::{self, Command};
use std::io::BufReader;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;

const FRAME_BYTES: u32 = 8;
/// How far the game's sound may lag behind its picture: 40 ms.
const LAG_BYTES: u32 = RATE / 25 * FRAME_BYTES;

/// Plays until it is dropped.
pub struct Output {
    _wanted: Arc<()>,
    thread: JoinHandle<()>,
}

impl Output {
    /// Returns at once, so a server that hangs cannot hold up the game.
    pub fn open(feed: Feed) -> Self {
        let wanted = Arc::new(());
        let still_wanted = Arc::downgrade(&wanted);
        let thread = std::thread::spawn(move || {
            if let Err(error) = play(&feed, &still_wanted) {
                feed.complain(error);
            }
        });
        Self { _wanted: wanted, thread }
    }

    /// While the connection stands, a silent server is only asleep.
    pub fn may_be_lost(&self) -> bool {
        self.thread.is_finished()
    }
}

fn play(feed: &Feed, wanted: &Weak<()>) -> Result<()> {
    let mut server = Server::connect()?;
    let stream: protocol::CreatePlaybackStreamReply =
        server.ask(&Command::CreatePlaybackStream(stream_parameters()))?;
    let mut bytes_asked = stream.requested_bytes;
    let mut frames = Vec::new();
    while wanted.strong_count() > 0 {
        frames.resize((bytes_asked / FRAME_BYTES) as usize, [0.0; 2]);
        if !frames.is_empty() {
            feed.fill(&mut frames);
            let bytes: Vec<_> = frames.iter().flatten().flat_map(|it| it.to_le_bytes()).collect();
            protocol::write_memblock(server.socket.get_mut(), stream.channel, &bytes, 0)?;
        }
        let message = protocol::read_command_message(&mut server.socket, server.version);
        bytes_asked = match message.context("the sound server has gone")?.1 {
            Command::Request(request) => request.length,
            Command::PlaybackStreamKilled(_) => bail!("the sound server ended the stream"),
            _ => 0,
        };
    }
    Ok(())
}

fn stream_parameters() -> protocol::PlaybackStreamParams {
    /// Leaves a size to the server.
    const ANY: u32 = u32::MAX;
    let format = protocol::SampleFormat::Float32Le;
    let mut props = protocol::Props::new();
    props.set(protocol::Prop::MediaName, c"Effects");
    protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec { format, channels: 2, sample_rate: RATE },
        channel_map: protocol::ChannelMap::stereo(),
        buffer_attr: protocol::stream::BufferAttr {
            max_length: ANY,
            target_length: LAG_BYTES,
            pre_buffering: ANY,
            minimum_request_length: ANY,
            fragment_size: ANY,
        },
        flags: protocol::stream::StreamFlags { adjust_latency: true, ..Default::default() },
        props,
        ..Default::default()
    }
}

/// Where the server may be, in the order that libpulse looks. Servers on a network are left out.
fn sockets(variable: impl Fn(&str) -> Option<String>) -> Vec<PathBuf> {
    let variable = |name| variable(name).filter(|value| !value.is_empty());
    if let Some(servers) = variable("PULSE_SERVER") {
        // Each may start with the name of the machine that it is for, in braces.
        let servers = servers.split_whitespace().filter_map(|it| it.rsplit('}').next());
        let paths = servers.map(|it| PathBuf::from(it.strip_prefix("unix:").unwrap_or(it)));
        return paths.filter(|path| path.is_absolute()).collect();
    }
    let users = variable("PULSE_RUNTIME_PATH")
        .or_else(|| variable("XDG_RUNTIME_DIR").map(|folder| folder + "/pulse"));
    let folders = users.into_iter().chain(["/var/run/pulse".to_owned()]);
    folders.map(|folder| PathBuf::from(folder).join("native")).collect()
}

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Server {
    fn connect() -> Result<Self> {
        let paths = sockets(|name| std::env::var(name).ok());
        let socket = paths.iter().find_map(|path| UnixStream::connect(path).ok());
        let socket = socket.context("neither PulseAudio nor PipeWire is running")?;
        let mut server = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION };

        // A server that runs as the same user asks for no cookie, but it must have the right length.
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let greeted: protocol::AuthReply = server.ask(&Command::Auth(protocol::AuthParams {
            version: server.version,
            supports_shm: false,
            supports_memfd: false,
            cookie: cookie.unwrap_or_else(|| vec![0; 256]),
        }))?;
        server.version = server.version.min(greeted.version);

        let mut props = protocol::Props::new();
        props.set(protocol::Prop::ApplicationName, c"ECS demo");
        server.ask::<protocol::SetClientNameReply>(&Command::SetClientName(props))?;
        Ok(server)
    }

    fn ask<R: protocol::CommandReply>(&mut self, command: &Command) -> Result<R> {
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_server_is_looked_for_where_libpulse_looks() {
        let system = "/var/run/pulse/native";
        for (name, value, expected) in [
            ("PULSE_SERVER", "/a", &["/a"][..]),
            ("PULSE_SERVER", "{host}unix:/a tcp:far unix:/b", &["/a", "/b"]),
            ("PULSE_RUNTIME_PATH", "/a", &["/a/native", system]),
            ("PULSE_SERVER", "", &["/user/pulse/native", system]),
        ] {
            let variables = [(name, value), ("XDG_RUNTIME_DIR", "/user")];
            let found = sockets(|name| Some(variables.iter().find(|it| it.0 == name)?.1.into()));
            assert_eq!(found, expected.iter().map(PathBuf::from).collect::<Vec<_>>());
        }
    }
}
