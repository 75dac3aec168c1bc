//! Times each frame of the bot's game: its ticks, its drawing, and putting that on the canvas.

use super::page::{Device, LAPTOP, PHONE, Page};
use crate::screenshots::Demo;
use anyhow::{Context, Result};
use serde_json::json;

/// The shell does all of a frame's work within one animation callback. Its clock moves by one tick
/// for each, so that a frame is the same work however late it comes.
const STOPWATCH: &str = "{
    globalThis.frameTimes = [];
    const [request, real] = [requestAnimationFrame, performance.now.bind(performance)];
    let shown = 0;
    performance.now = () => shown;
    globalThis.requestAnimationFrame = (frame) => request((time) => {
        shown += 1000 / 60;
        const start = real();
        frame(time);
        frameTimes.push(real() - start);
    });
}";

/// The browser compiles the module again, with optimisation, during the first frames.
const WARM_TICKS: u64 = 300;
const TIMED_TICKS: u64 = 600;

pub fn run(site: &str) -> Result<()> {
    let mut rows = Vec::new();
    for device in [LAPTOP, Device { width: 1920, height: 1080, ..LAPTOP }, PHONE] {
        let mut page = Page::new(site, device)?;
        page.prepare(STOPWATCH)?;
        page.browser.call("Performance.enable", json!({ "timeDomain": "threadTicks" }))?;
        for name in Demo::selected(None).into_iter().map(Demo::name) {
            page.open(&format!("{name}/?seed=1&autoplay"))?;
            let mut times_until = |what, ticks| {
                page.until(what, |summary| summary["ticks"].as_u64() >= Some(ticks))?;
                anyhow::Ok((page.browser.evaluate("frameTimes.splice(0)")?, busy_ms(&mut page)?))
            };
            let (_, busy_before) = times_until("it is warm", WARM_TICKS)?;
            let (times, busy) = times_until("it is timed", WARM_TICKS + TIMED_TICKS)?;
            let mut times: Vec<f64> = serde_json::from_value(times)?;
            times.sort_by(f64::total_cmp);
            let at =
                |percent: usize| times.get(times.len() * percent / 100).context("no frame ran");
            let (width, height) = (device.width * device.density, device.height * device.density);
            let (median, slow, mean) =
                (at(50)?, at(95)?, (busy - busy_before) / times.len() as f64);
            rows.push(format!(
                "| {name} | {width} × {height} | {median:.1} | {slow:.1} | {mean:.1} |"
            ));
        }
    }
    println!("\n| Game | Pixels | Median frame, ms | 95th percentile | Mean processor time |");
    println!("|---|---|---|---|---|");
    println!("{}\n", rows.join("\n"));
    Ok(())
}

/// The processor time that the page's scripts have used, which a busy machine does not inflate.
fn busy_ms(page: &mut Page) -> Result<f64> {
    let answer = page.browser.call("Performance.getMetrics", json!({}))?;
    let mut metrics = answer["metrics"].as_array().into_iter().flatten();
    let script = metrics.find(|metric| metric["name"] == "ScriptDuration");
    Ok(1000.0 * script.and_then(|it| it["value"].as_f64()).context("Chromium timed no script")?)
}
