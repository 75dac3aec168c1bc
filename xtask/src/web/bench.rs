//! Times each frame of the bot's game: its ticks, its drawing, and putting that on the canvas.

use super::page::{Device, LAPTOP, PHONE, Page};
use crate::screenshots::Demo;
use anyhow::{Context, Result};

/// The shell does all of a frame's work within one animation callback.
const STOPWATCH: &str = "{
    globalThis.frameTimes = [];
    const request = requestAnimationFrame;
    globalThis.requestAnimationFrame = (frame) => request((time) => {
        const start = performance.now();
        frame(time);
        frameTimes.push(performance.now() - start);
    });
}";

/// The browser compiles the module again, with optimisation, during the first frames.
const WARM_TICKS: u64 = 300;
const TIMED_TICKS: u64 = 900;

pub fn run(site: &str) -> Result<()> {
    let mut rows = Vec::new();
    for device in [LAPTOP, Device { width: 1920, height: 1080, ..LAPTOP }, PHONE] {
        let mut page = Page::new(site, device)?;
        page.prepare(STOPWATCH)?;
        for name in Demo::selected(None).into_iter().map(Demo::name) {
            page.open(&format!("{name}/?seed=1&autoplay"))?;
            let mut times_until = |what, ticks| {
                page.until(what, |summary| summary["ticks"].as_u64() >= Some(ticks))?;
                page.browser.evaluate("frameTimes.splice(0)")
            };
            times_until("it is warm", WARM_TICKS)?;
            let times = times_until("it is timed", WARM_TICKS + TIMED_TICKS)?;
            let mut times: Vec<f64> = serde_json::from_value(times)?;
            times.sort_by(f64::total_cmp);
            let at =
                |percent: usize| times.get(times.len() * percent / 100).context("no frame ran");
            let (width, height) = (device.width * device.density, device.height * device.density);
            rows.push(format!("| {name} | {width} × {height} | {:.1} | {:.1} |", at(50)?, at(95)?));
        }
    }
    println!("\n| Game | Pixels | Median frame, ms | 95th percentile |\n|---|---|---|---|");
    println!("{}\n", rows.join("\n"));
    Ok(())
}
