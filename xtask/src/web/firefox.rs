//! Loads each game in a headless Firefox, and compares its bot's game with a desktop's.

use super::serve;
use crate::process::Owned;
use crate::screenshots::Demo;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

const TICKS: &str = "180";
const PATIENCE: Duration = Duration::from_secs(120);

/// They let a page print, and keep Firefox from calling home.
const PREFERENCES: &str = r#"
user_pref("browser.dom.window.dump.enabled", true);
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
"#;

/// Shows each game in turn, and prints its last summary or why it has none.
const PROBE: &str = r#"<!doctype html><iframe width="640" height="480"></iframe><script type="module">
const frame = document.querySelector("iframe");
for (const game of ["catch", "pinball"]) {
  frame.src = `site/${game}/?seed=1&autoplay&ticks={ticks}`;
  await new Promise((loaded) => (frame.onload = loaded));
  const find = (selector) => frame.contentDocument.querySelector(selector);
  let outcome;
  while (typeof outcome !== "string" && outcome?.ticks !== {ticks}) {
    await new Promise((go) => setTimeout(go, 100));
    outcome = find("[role=alert]")?.textContent ?? JSON.parse(find("canvas").dataset.summary ?? null);
  }
  dump(`outcome ${JSON.stringify(outcome)}\n`);
}
</script>"#;

pub fn run(site: &Path) -> Result<()> {
    let (served, profile) = (tempfile::tempdir()?, tempfile::tempdir()?);
    fs::write(profile.path().join("user.js"), PREFERENCES)?;
    fs::write(served.path().join("index.html"), PROBE.replace("{ticks}", TICKS))?;
    copy_folder(site, &served.path().join("site"))?;

    let mut command = Command::new(std::env::var_os("FIREFOX").unwrap_or("firefox-esr".into()));
    command.args(["--headless", "--no-remote", "--profile"]).arg(profile.path());
    command.arg(serve::start(served.path(), 0)?).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut firefox = Owned(command.spawn().context(
        "could not start Firefox (Debian's package is firefox-esr; FIREFOX names another program)",
    )?);
    let lines = BufReader::new(firefox.0.stdout.take().expect("piped above")).lines();
    let (sender, outcomes) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let lines = lines.map_while(Result::ok);
        let mut found = lines.filter_map(|line| Some(line.strip_prefix("outcome ")?.to_owned()));
        found.try_for_each(|outcome| sender.send(outcome))
    });

    for game in Demo::selected(None) {
        let name = game.name();
        let outcome = outcomes.recv_timeout(PATIENCE);
        let outcome = outcome.with_context(|| format!("{name} does not finish in Firefox"))?;
        let native = game.bot_summary(&["--seed=1", "--ticks", TICKS])?;
        let is_same = serde_json::from_str::<Value>(&outcome)? == native;
        ensure!(is_same, "{name} gives {outcome} in Firefox, and {native} on a desktop");
        println!("ok: {name} plays in Firefox as on a desktop, {native}");
    }
    Ok(())
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy_folder(&from, &to)?;
        } else {
            fs::copy(from, to)?;
        }
    }
    Ok(())
}
