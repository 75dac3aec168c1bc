//! A headless Chromium with one tab, driven by the DevTools protocol over a pipe.

use crate::process::Owned;
use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(90);

/// Chromium reads commands from descriptor 3 and answers on 4, which a shell can set up. It starts
/// as root only without its sandbox.
const LAUNCHER: &str = r#"[ "$(id -u)" = 0 ] && set -- --no-sandbox "$@"
exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 </dev/null >/dev/null"#;

const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync --mute-audio";

pub struct Browser {
    commands: ChildStdin,
    messages: Receiver<Value>,
    /// The tab's session, once there is one.
    tab: Option<Value>,
    last_id: u64,
    /// What the tab has reported unasked.
    pub events: Vec<Value>,
    _process: Owned,
    _profile: TempDir,
}

impl Browser {
    /// Starts one with a fresh profile, on a screen with `density` pixels to a CSS pixel.
    pub fn start(density: u32) -> Result<Self> {
        let profile = tempfile::tempdir()?;
        let mut command = Command::new("sh");
        command.args(["-c", LAUNCHER, "sh"]).args(FLAGS.split_whitespace());
        command.arg(format!("--force-device-scale-factor={density}"));
        command.arg(format!("--user-data-dir={}", profile.path().display()));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = Owned(command.spawn()?);

        let (sender, messages) = channel();
        let answers = BufReader::new(process.0.stdout.take().expect("piped above"));
        std::thread::spawn(move || {
            let parsed = answers.split(0).map_while(|it| serde_json::from_slice(&it.ok()?).ok());
            parsed.map(|message| sender.send(message)).all(|sent| sent.is_ok())
        });
        let mut browser = Self {
            commands: process.0.stdin.take().expect("piped above"),
            messages,
            tab: None,
            last_id: 0,
            events: Vec::new(),
            _process: process,
            _profile: profile,
        };
        let tab = browser.call("Target.createTarget", json!({ "url": "about:blank" })).context(
            "could not start Chromium (Debian's package is chromium; CHROMIUM names another program)",
        )?;
        let attach = json!({ "targetId": tab["targetId"], "flatten": true });
        browser.tab = Some(browser.call("Target.attachToTarget", attach)?["sessionId"].take());
        for domain in ["Page", "Runtime", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}))?;
        }
        Ok(browser)
    }

    pub fn call(&mut self, method: &str, parameters: Value) -> Result<Value> {
        self.last_id += 1;
        let mut command = json!({ "id": self.last_id, "method": method, "params": parameters });
        if let Some(tab) = &self.tab {
            command["sessionId"] = tab.clone();
        }
        self.commands.write_all(format!("{command}\0").as_bytes())?;
        loop {
            let message = self.messages.recv_timeout(PATIENCE);
            let mut message = message.with_context(|| format!("no answer to {method}"))?;
            if message["id"] != self.last_id {
                self.events.push(message);
            } else if let Some(error) = message.get("error") {
                bail!("{method} failed: {error}");
            } else {
                return Ok(message["result"].take());
            }
        }
    }

    /// The value of some JavaScript in the tab, once any promise has settled.
    pub fn evaluate(&mut self, script: &str) -> Result<Value> {
        let parameters =
            json!({ "expression": script, "returnByValue": true, "awaitPromise": true });
        let mut outcome = self.call("Runtime.evaluate", parameters)?;
        if let Some(details) = outcome.get("exceptionDetails") {
            bail!("`{script}` threw {}", details["exception"]["description"]);
        }
        Ok(outcome["result"]["value"].take())
    }
}

impl Drop for Browser {
    /// Killing it outright would leave its children writing to the profile as that is deleted.
    fn drop(&mut self) {
        self.tab = None;
        if self.call("Browser.close", json!({})).is_ok() {
            while self.messages.recv_timeout(Duration::from_secs(5)).is_ok() {}
        }
    }
}
