//! Checks of all that is around a game: the page's buttons, the browser's keys and history, and
//! a file that goes out and comes back.

use super::page::Page;
use crate::process::wait_until;
use anyhow::{Result, ensure};
use serde_json::json;

const ALT: u8 = 1;
const CTRL: u8 = 2;

/// A click or a tap starts a game, and the bar beside it shows the game's state.
pub fn buttons(page: &mut Page) -> Result<()> {
    page.open("catch/")?;
    let is_apart = page.browser.evaluate(
        "{
            const [bar, canvas] = ['nav', 'canvas'].map((it) => document.querySelector(it).getBoundingClientRect());
            bar.right <= canvas.left || bar.bottom <= canvas.top
        }",
    )?;
    ensure!(is_apart == true, "the buttons cover the game");
    page.click_on("#sound")?;
    page.reads("#sound", "Sound off")?;
    page.click_on("canvas")?;
    page.wait_ticks(3)?;
    page.click_on("[data-key=F2]")?;
    page.reads("canvas", "End this game")?;
    page.reads("#pause", "Resume")
}

pub fn browser_keys(page: &mut Page) -> Result<()> {
    for (game, key, modifiers, is_the_games) in [
        ("catch/", "F5", 0, false),
        ("", "ArrowLeft", ALT, false),
        ("", "Tab", 0, false),
        ("", "ArrowLeft", 0, true),
        ("pinball/", "F5", CTRL, false),
        ("", "F5", 0, true),
    ] {
        if !game.is_empty() {
            page.open(game)?;
        }
        // An event from a script meets the same listeners, but cannot make the page reload.
        let event = json!({
            "key": key, "code": key, "altKey": modifiers == ALT, "ctrlKey": modifiers == CTRL,
            "bubbles": true, "cancelable": true,
        });
        let is_swallowed = page.browser.evaluate(&format!(
            "!document.querySelector('canvas').dispatchEvent(new KeyboardEvent('keydown', {event}))"
        ))?;
        ensure!(is_swallowed == is_the_games, "the wrong one of game and browser gets {event}");
    }
    println!("ok: the browser keeps its own keys");
    Ok(())
}

pub fn back_and_forward(page: &mut Page) -> Result<()> {
    page.open("catch/")?;
    page.follow("nav a")?;
    page.reads("pre", "define_world!")?;
    page.follow("a[href='catch/']")?;
    page.until("the index leads to catch", |summary| summary.is_object())?;
    page.press("Enter")?;
    page.wait_ticks(3)?;
    page.leave_by("history.back()")?;
    page.leave_by("history.forward()")?;
    page.reads("#pause", "Resume")
}

/// The panel is drawn on the canvas, so its widgets are found by their places on a laptop's screen.
pub fn edit_save_and_drop(page: &mut Page) -> Result<()> {
    const TEMPLATES_TAB: (f64, f64) = (1050.0, 116.0);
    const SPEED_OF_GOOD: (f64, f64) = (982.0, 689.0);
    const SAVE: (f64, f64) = (896.0, 17.0);

    let downloads = tempfile::tempdir()?;
    let allow = json!({ "behavior": "allow", "downloadPath": downloads.path() });
    page.browser.call("Browser.setDownloadBehavior", allow)?;
    page.open("catch/")?;
    page.press("F1")?;
    page.wait_ticks(3)?;
    page.click(TEMPLATES_TAB)?;
    page.click(SPEED_OF_GOOD)?;
    page.browser.call(
        "Input.dispatchKeyEvent",
        json!({ "type": "keyDown", "code": "Digit5", "key": "5" }),
    )?;
    page.wait_ticks(2)?;
    page.press("Enter")?;
    page.until("the inspector edits a template", |summary| summary["speed"] == 5)?;

    page.click(SAVE)?;
    let file = downloads.path().join("catch-tuning.json");
    wait_until("the edit is downloaded", || Ok(file.metadata().is_ok_and(|it| it.len() > 0)))?;
    let saved: serde_json::Value = serde_json::from_slice(&std::fs::read(&file)?)?;
    ensure!(saved == json!({ "Good": { "velocity": { "speed": 5.0 } } }), "it holds {saved}");

    page.open("catch/")?;
    page.until("a fresh page is untuned", |summary| summary["speed"] == 1)?;
    page.drop_files(&[&file])?;
    page.until("the dropped file brings the edit back", |summary| summary["speed"] == 5).map(drop)
}
