//! Plays the built site in Chromium. Every step waits for what it expects, so a slow machine only
//! takes longer.

use super::page::{LAPTOP, PHONE, Page};
use super::{site, visit};
use crate::process::{root, wait_until};
use crate::screenshots::Demo;
use crate::window::{FLIPPER_PIXELS, pixels_that_follow};
use anyhow::{Result, ensure};
use serde_json::{Value, json};

const LARGEST_DOWNLOAD: u64 = 3_000_000;
/// With this seed the first apple falls into the basket of a player who stands still.
const CATCH: &str = "catch/?seed=8";

/// Runs the page's clock `haste` times as fast, so that whole games take seconds.
const CLOCK: &str = "{
    const real = performance.now.bind(performance);
    let [last, shown] = [real(), real()];
    globalThis.haste = 1;
    performance.now = () => { const now = real(); shown += (now - last) * haste; last = now; return shown; };
}";

/// One control: its key, and where a finger finds it, in fractions of the screen.
#[derive(Clone, Copy)]
struct Control(&'static str, (f64, f64));

const START: Control = Control("Enter", (0.5, 0.5));
const LEFT: Control = Control("ArrowLeft", (0.1, 0.9));
const RIGHT: Control = Control("ArrowRight", (0.6, 0.9));
const PLUNGER: Control = Control("Space", (0.95, 0.9));

/// Upright, pinball has its scores in a menu. These are places on a phone, in CSS pixels.
const MENU: (f64, f64) = (315.0, 95.0);
const SCORES_TAB: (f64, f64) = (150.0, 163.0);

impl Control {
    fn set(self, page: &mut Page, down: bool) -> Result<()> {
        if page.device.touch { page.set_finger(self.1, down) } else { page.set_key(self.0, down) }
    }

    /// Holds it for some ticks, and lets go for as many.
    fn work(self, page: &mut Page, ticks: u64) -> Result<()> {
        [true, false]
            .into_iter()
            .try_for_each(|down| self.set(page, down).and_then(|()| page.wait_ticks(ticks)))
    }
}

pub fn run(address: &str) -> Result<()> {
    let size = site::download_size(Demo::Pinball)?;
    ensure!(size < LARGEST_DOWNLOAD, "pinball is {size} bytes with gzip");
    for device in [LAPTOP, PHONE] {
        println!("By {}:", if device.touch { "touch" } else { "keys" });
        let page = &mut Page::new(address, device)?;
        page.prepare(CLOCK)?;
        keeps_its_score(page, CATCH, &[], play_catch)?;
        let to_scores: &[_] = if device.touch { &[MENU, SCORES_TAB] } else { &[] };
        keeps_its_score(page, "pinball/?seed=1", to_scores, play_pinball)?;
        visit::buttons(page)?;
        if !device.touch {
            visit::browser_keys(page)?;
            visit::back_and_forward(page)?;
            visit::edit_save_and_drop(page)?;
            Demo::selected(None).into_iter().try_for_each(|game| watch_replay(page, game))?;
            drop_table(page)?;
            sound(page)?;
            bad_storage(page)?;
            failures(page)?;
        }
        page.check_conduct()?;
    }
    Ok(())
}

/// Plays to a score, and looks for it after a reload and these taps.
fn keeps_its_score(
    page: &mut Page,
    path: &str,
    taps: &[(f64, f64)],
    play: fn(&mut Page) -> Result<Value>,
) -> Result<()> {
    let first_frame = |page: &mut Page| {
        page.open(&format!("{path}&ticks=0"))?;
        taps.iter().try_for_each(|&tap| page.click(tap).and_then(|()| page.wait_ticks(3)))?;
        page.picture()
    };
    let before = first_frame(page)?;
    ensure!(first_frame(page)? == before, "the first frame varies, so it cannot show a score");
    let density =
        "(({ width, clientWidth }) => width / clientWidth)(document.querySelector('canvas'))";
    let density = page.browser.evaluate(density)?;
    ensure!(density == page.device.density, "the canvas has {density} pixels to a CSS pixel");

    page.open(path)?;
    let score = play(page)?;
    ensure!(first_frame(page)? != before, "a reload does not show the score");
    let kept = page.browser.evaluate("Object.values(localStorage).join()")?;
    ensure!(kept.to_string().contains(&format!(":{score}")), "{score} is not in {kept}");
    println!("ok: a reload finds the score, {score}");
    Ok(())
}

fn play_catch(page: &mut Page) -> Result<Value> {
    START.work(page, 1)?;
    page.browser.evaluate("haste = 4")?;
    let score =
        page.until("the game ends", |summary| summary["game_over"] == true)?["score"].take();
    ensure!(score != 0, "the first apple was not caught");
    page.browser.evaluate("haste = 1")?;
    for (control, lane) in [(LEFT, 0), (RIGHT, 2)] {
        wait_until(&format!("the player reaches lane {lane}"), || {
            let summary = page.summary()?;
            if summary["lane"] != lane {
                if summary["game_over"] == true {
                    START.work(page, 0)?;
                }
                control.work(page, 0)?;
                // The summary has to catch up before another game puts the player back.
                page.wait_ticks(20)?;
            }
            Ok(summary["lane"] == lane)
        })?;
    }
    Ok(score)
}

fn play_pinball(page: &mut Page) -> Result<Value> {
    START.work(page, 5)?;
    for flipper in [LEFT, RIGHT] {
        wait_until(&format!("{} raises a flipper", flipper.0), || {
            let mut look = |down| {
                flipper.set(page, down)?;
                page.wait_ticks(10)?;
                page.picture()
            };
            let looks =
                [true, false].repeat(3).into_iter().map(&mut look).collect::<Result<Vec<_>>>()?;
            // The picture is a quarter as wide and high here as in the window's check.
            Ok(pixels_that_follow(&looks) >= FLIPPER_PIXELS / 4)
        })?;
    }
    // A touch on the plunger soon starts another game, so the page itself watches for the ending.
    page.browser.evaluate(
        "haste = 6;
        new MutationObserver(([{ target }]) => {
            const summary = JSON.parse(target.dataset.summary);
            if (summary.game_over) globalThis.finalScore ??= summary.score;
        }).observe(document.querySelector('canvas'), { attributeFilter: ['data-summary'] })",
    )?;
    let mut score = Value::Null;
    wait_until("the plunger launches every ball", || {
        PLUNGER.work(page, 12)?;
        score = page.browser.evaluate("globalThis.finalScore")?;
        Ok(!score.is_null())
    })?;
    ensure!(score != 0, "three balls scored nothing");
    Ok(score)
}

fn watch_replay(page: &mut Page, game: Demo) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let replay = folder.path().join("native.replay");
    let record = format!("--record={}", replay.display());
    let native = game.bot_summary(&["--seed=3", "--ticks=900", &record])?;

    page.open(&format!("{}/", game.name()))?;
    page.browser.evaluate("haste = 6")?;
    page.drop_files(&[&replay])?;
    page.until(&format!("a dropped replay ends as it did natively, {native}"), |it| *it == native)?;
    Ok(())
}

fn drop_table(page: &mut Page) -> Result<()> {
    let tables = root().join("demo-pinball/tables");
    page.open("pinball/")?;
    let first = page.summary()?["table"].take();
    page.drop_files(&[&tables.join("abyss.tmx"), &tables.join("abyss")])?;
    page.until("a dropped table is played", |summary| summary["table"] != first).map(drop)
}

fn sound(page: &mut Page) -> Result<()> {
    page.open("catch/?seed=1&autoplay=1&igsh=abc&_gl=1")?;
    page.browser.evaluate(
        "const copy = AudioBuffer.prototype.copyToChannel;
        AudioBuffer.prototype.copyToChannel = function (samples, channel) {
            globalThis.heard ||= samples.some((sample) => sample > 0.05);
            copy.call(this, samples, channel);
        };
        const resume = AudioContext.prototype.resume;
        AudioContext.prototype.resume = function () { return resume.call(globalThis.speakers = this); };
        haste = 4",
    )?;
    for what in ["sound reaches Web Audio", "sound comes back after the system has stopped it"] {
        wait_until(what, || {
            page.press("Space")?;
            Ok(page.browser.evaluate("globalThis.heard")? == true)
        })?;
        page.browser.evaluate("speakers.suspend().then(() => { heard = false })")?;
    }
    Ok(())
}

fn bad_storage(page: &mut Page) -> Result<()> {
    let says = |page: &mut Page, words: &str| {
        page.open(CATCH)?;
        page.press("Enter")?;
        page.reads("canvas", words)?;
        page.browser.evaluate("haste = 4")?;
        page.until("it plays on", |summary| summary["game_over"] == true).map(drop)
    };
    page.browser.evaluate(
        "localStorage.clear();
        for (let size = 1 << 23; size; size >>= 1) try { localStorage[size] = 'x'.repeat(size) } catch {}",
    )?;
    says(page, "storage is full")?;
    page.prepare("Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })")?;
    says(page, "blocks this site's storage")
}

fn failures(page: &mut Page) -> Result<()> {
    let says = |page: &mut Page, path, words: &str| {
        page.go(path)?;
        wait_until(&format!("the page says {words:?}"), || Ok(page.status()?.contains(words)))
    };
    says(page, "catch/?seed=<b>", "invalid value '<b>' for '--seed")?;

    // A request that is intercepted and never answered is a download that stalls.
    page.browser.call("Fetch.enable", json!({ "patterns": [{ "urlPattern": "*.wasm" }] }))?;
    says(page, "catch/", "Loading Catch")?;
    page.browser.evaluate("haste = 50")?;
    page.reads("#status", "The download has stalled")?;
    page.browser.call("Fetch.disable", json!({}))?;

    page.browser.call("Network.setBlockedURLs", json!({ "urls": ["*.wasm"] }))?;
    says(page, "catch/?seed=5", "The download did not finish")?;
    page.browser.call("Network.setBlockedURLs", json!({ "urls": [] }))?;
    page.follow("#status a")?;
    page.until("Try again loads the same game", |summary| summary["seed"] == 5)?;

    page.browser.call("Network.setBlockedURLs", json!({ "urls": ["*/load.js"] }))?;
    says(page, "catch/", "Loading Catch")
}
