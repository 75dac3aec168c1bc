//! What the page around the canvas does for the game. The other half is `site/page.js`.

use crate::DroppedFile;
use anyhow::{Result, anyhow};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../page.js")]
extern "C" {
    /// Each name in the page's query, followed by its value.
    #[wasm_bindgen(js_name = queryParts)]
    fn query_parts() -> Vec<String>;

    /// Says which keys the game uses. The browser keeps its own among the rest.
    #[wasm_bindgen(js_name = claimKeys)]
    pub fn claim_keys(codes: Vec<String>);

    /// Keeps the page's buttons up to date.
    #[wasm_bindgen(js_name = showState)]
    pub fn show_state(paused: bool, muted: bool, panel_is_open: bool);

    /// Puts `text` on the system's clipboard.
    pub fn copy(text: &str);

    /// Has the browser save a file.
    pub fn download(name: &str, text: &str);

    #[wasm_bindgen(js_name = canFillScreen)]
    pub fn can_fill_screen() -> bool;

    /// The canvas that fills the page.
    pub fn canvas() -> web_sys::HtmlCanvasElement;

    /// Covers the game with a message.
    pub fn fail(message: &str);

    /// Ends the loading message, and leaves the run's summary for scripts and the messages on its
    /// picture for screen readers.
    pub fn publish(summary: &str, messages: &str);

    /// Whether to expect fingers before one has landed.
    #[wasm_bindgen(js_name = prefersTouch)]
    pub fn prefers_touch() -> bool;

    /// Whether the player has pressed or touched anything. Until then a page must be silent.
    #[wasm_bindgen(js_name = maySound)]
    pub fn may_sound() -> bool;

    #[wasm_bindgen(js_name = toggleFullScreen)]
    pub fn toggle_full_screen();

    #[wasm_bindgen(js_name = acceptDrops)]
    fn accept_drops_within(most_files: usize, most_bytes: f64, too_much: &str);

    /// The oldest drop that has been read, or why it could not be.
    #[wasm_bindgen(js_name = takeDrop, catch)]
    fn take_files() -> Result<Option<Vec<PageFile>>, js_sys::Error>;

    type PageFile;

    #[wasm_bindgen(method, getter)]
    fn path(this: &PageFile) -> String;

    #[wasm_bindgen(method, getter)]
    fn bytes(this: &PageFile) -> Vec<u8>;
}

/// The names and values in the page's query.
pub fn query() -> Vec<(String, String)> {
    query_parts().as_chunks().0.iter().map(|[name, value]| (name.clone(), value.clone())).collect()
}

pub fn accept_drops() {
    let most_bytes = DroppedFile::MOST_BYTES as f64;
    accept_drops_within(DroppedFile::MOST_FILES, most_bytes, DroppedFile::TOO_MUCH);
}

pub fn take_drop() -> Result<Option<Vec<DroppedFile>>> {
    let files = take_files().map_err(|error| anyhow!(String::from(error.message())))?;
    let convert = |file: &PageFile| DroppedFile::new(file.path(), file.bytes());
    Ok(files.map(|files| files.iter().map(convert).collect()))
}
