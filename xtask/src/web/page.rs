//! A game's page in Chromium, as a player meets it.

use super::browser::Browser;
use crate::process::wait_until;
use anyhow::{Result, ensure};
use serde_json::{Value, json};
use std::path::Path;

/// A screen, in CSS pixels.
#[derive(Clone, Copy)]
pub struct Device {
    pub width: u32,
    pub height: u32,
    pub density: u32,
    pub touch: bool,
}

pub const LAPTOP: Device = Device { width: 1280, height: 720, density: 1, touch: false };
pub const PHONE: Device = Device { width: 390, height: 720, density: 2, touch: true };

pub struct Page {
    pub browser: Browser,
    pub device: Device,
    site: String,
}

impl Page {
    pub fn new(site: &str, device: Device) -> Result<Self> {
        let Device { width, height, density, touch } = device;
        let mut browser = Browser::start(density)?;
        let screen =
            json!({ "width": width, "height": height, "deviceScaleFactor": 0, "mobile": touch });
        browser.call("Emulation.setDeviceMetricsOverride", screen)?;
        let fingers = json!({ "enabled": touch, "maxTouchPoints": 5 });
        browser.call("Emulation.setTouchEmulationEnabled", fingers)?;
        Ok(Self { browser, device, site: site.to_owned() })
    }

    /// Runs `script` before each page from now on.
    pub fn prepare(&mut self, script: &str) -> Result<()> {
        self.browser.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script }))?;
        Ok(())
    }

    /// Goes to `path` within the site, and does not wait for it.
    pub fn go(&mut self, path: &str) -> Result<()> {
        let url = format!("{}/{path}", self.site);
        self.browser.call("Page.navigate", json!({ "url": url })).map(drop)
    }

    /// Goes to a game, and waits for its first frame.
    pub fn open(&mut self, path: &str) -> Result<()> {
        self.go(path)?;
        self.until(&format!("{path} loads"), |summary| summary.is_object()).map(drop)
    }

    /// The message that covers the game, or else an empty one.
    pub fn status(&mut self) -> Result<String> {
        let script = "document.querySelector('#status:not([hidden])')?.textContent";
        Ok(self.browser.evaluate(script)?.as_str().unwrap_or_default().to_owned())
    }

    /// What `--json` would print, as of a moment ago.
    pub fn summary(&mut self) -> Result<Value> {
        let status = self.status()?;
        ensure!(!status.contains("cannot run"), "the page says: {status}");
        self.browser
            .evaluate("JSON.parse(document.querySelector('canvas')?.dataset.summary ?? null)")
    }

    /// Waits for a summary that `fits`, and returns it.
    pub fn until(&mut self, what: &str, fits: impl Fn(&Value) -> bool) -> Result<Value> {
        let mut summary = Value::Null;
        wait_until(what, || {
            summary = self.summary()?;
            Ok(fits(&summary))
        })?;
        Ok(summary)
    }

    /// Lets at least this many ticks run.
    pub fn wait_ticks(&mut self, ticks: u64) -> Result<()> {
        // A frame runs at least one tick unless it comes sooner than the next is due.
        let script = format!(
            "(async () => {{ for (let n = 0; n < {ticks}; n++) \
             await Promise.all([new Promise(requestAnimationFrame), new Promise((go) => setTimeout(go, 16))]); }})()"
        );
        self.browser.evaluate(&script).map(drop)
    }

    /// `code` names a key as the web does, such as `KeyP`.
    pub fn set_key(&mut self, code: &str, down: bool) -> Result<()> {
        let kind = if down { "keyDown" } else { "keyUp" };
        let key = code.strip_prefix("Key").map_or(code.to_owned(), str::to_lowercase);
        let event = json!({ "type": kind, "code": code, "key": key });
        self.browser.call("Input.dispatchKeyEvent", event).map(drop)
    }

    /// Puts a finger down at these fractions of the screen, or lifts it.
    pub fn set_finger(&mut self, (x, y): (f64, f64), down: bool) -> Result<()> {
        let (x, y) = (x * f64::from(self.device.width), y * f64::from(self.device.height));
        let event = match down {
            true => json!({ "type": "touchStart", "touchPoints": [{ "x": x, "y": y }] }),
            false => json!({ "type": "touchEnd", "touchPoints": [] }),
        };
        self.browser.call("Input.dispatchTouchEvent", event).map(drop)
    }

    /// Clicks or taps at a place in CSS pixels, slowly enough for a frame to see each part.
    pub fn click(&mut self, (x, y): (f64, f64)) -> Result<()> {
        if self.device.touch {
            let place = (x / f64::from(self.device.width), y / f64::from(self.device.height));
            return [true, false].into_iter().try_for_each(|down| self.set_finger(place, down));
        }
        for kind in ["mouseMoved", "mousePressed", "mouseReleased"] {
            let button = if kind == "mouseMoved" { "none" } else { "left" };
            let event = json!({ "type": kind, "x": x, "y": y, "button": button, "clickCount": 1 });
            self.browser.call("Input.dispatchMouseEvent", event)?;
            self.wait_ticks(2)?;
        }
        Ok(())
    }

    /// Clicks or taps the first element that `selector` finds.
    pub fn click_on(&mut self, selector: &str) -> Result<()> {
        let middle = self.browser.evaluate(&format!(
            "(({{ x, y, width, height }}) => [x + width / 2, y + height / 2])\
            (document.querySelector({selector:?}).getBoundingClientRect())"
        ))?;
        self.click(serde_json::from_value(middle)?)
    }

    /// Follows the first link that `selector` finds, and waits for the page that it leads to.
    pub fn follow(&mut self, selector: &str) -> Result<()> {
        self.leave_by(&format!("document.querySelector({selector:?}).click()"))
    }

    /// Runs a script that goes to another page, and waits until it has.
    pub fn leave_by(&mut self, script: &str) -> Result<()> {
        let seen = self.browser.events.len();
        self.browser.evaluate(&format!("setTimeout(() => {script})"))?;
        wait_until(&format!("{script} leads to a page"), || {
            // Any call brings in the events that are waiting.
            self.browser.call("Browser.getVersion", json!({}))?;
            Ok(self.browser.events[seen..].iter().any(|it| it["method"] == "Page.frameNavigated"))
        })
    }

    /// Waits until the first element that `selector` finds has `words` in its text.
    pub fn reads(&mut self, selector: &str, words: &str) -> Result<()> {
        let script =
            format!("document.querySelector({selector:?})?.textContent.includes({words:?})");
        wait_until(&format!("{selector} says {words:?}"), || {
            Ok(self.browser.evaluate(&script)? == true)
        })
    }

    pub fn press(&mut self, code: &str) -> Result<()> {
        self.set_key(code, true)?;
        self.set_key(code, false)
    }

    pub fn drop_files(&mut self, paths: &[&Path]) -> Result<()> {
        let data = json!({ "items": [], "files": paths, "dragOperationsMask": 1 });
        for kind in ["dragEnter", "dragOver", "drop"] {
            let event = json!({ "type": kind, "x": 100, "y": 100, "data": data });
            self.browser.call("Input.dispatchDragEvent", event)?;
        }
        Ok(())
    }

    /// The canvas at a quarter of its width and height, as `0xRRGGBB` pixels.
    pub fn picture(&mut self) -> Result<Vec<u32>> {
        let script = "{
            const shown = document.querySelector('canvas');
            const [width, height] = [shown.width >> 2, shown.height >> 2];
            const copy = new OffscreenCanvas(width, height).getContext('2d');
            copy.imageSmoothingEnabled = false;
            copy.drawImage(shown, 0, 0, width, height);
            const bytes = new DataView(copy.getImageData(0, 0, width, height).data.buffer);
            Array.from({ length: width * height }, (_, i) => bytes.getUint32(4 * i) >>> 8)
        }";
        Ok(serde_json::from_value(self.browser.evaluate(script)?)?)
    }

    /// Fails if a script threw, or anything was fetched from outside the site.
    pub fn check_conduct(&mut self) -> Result<()> {
        for event in self.browser.events.drain(..) {
            ensure!(event["method"] != "Runtime.exceptionThrown", "a script threw: {event}");
            if let Some(url) = event["params"]["request"]["url"].as_str() {
                let is_own =
                    url.trim_start_matches("blob:").starts_with(&format!("{}/", self.site))
                        || url.starts_with("data:");
                ensure!(is_own, "the page fetched {url}");
            }
        }
        Ok(())
    }
}
