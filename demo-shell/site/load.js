// Starts the game in this page's folder. This is no module, so that it runs even where modules are
// refused, as in a page opened from a file, and can say so.

"use strict";

const cover = document.getElementById("status");

/** Covers the game with a message. The first one stays, since it is the cause of any others. */
function showFailure(message) {
  if (cover.getAttribute("role") === "alert") return;
  cover.setAttribute("role", "alert");
  cover.hidden = false;
  cover.querySelector("p").textContent = `The game cannot run.\n\n${message}`;
}

/** The game's script and its WebAssembly. A stall is mentioned and waited out, since it may end. */
async function download() {
  const STALL_MILLISECONDS = 10_000;
  const [line, progress] = ["p", "progress"].map((tag) => cover.querySelector(tag));
  const loading = line.firstChild.textContent;
  let heardAt = performance.now();
  const watch = setInterval(() => {
    const hasStalled = performance.now() - heardAt > STALL_MILLISECONDS;
    const words = hasStalled ? "The download has stalled. Check your connection." : loading;
    if (line.textContent !== words) line.textContent = words;
  }, 250);

  try {
    const [game, response] = await Promise.all([import(new URL("game.js", location.href)), fetch("game_bg.wasm")]);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const [reader, parts] = [response.body.getReader(), []];
    for (let part; (part = (await reader.read()).value); heardAt = performance.now()) {
      parts.push(part);
      progress.value += part.length;
    }
    line.textContent = loading;
    return [game, await new Blob(parts).arrayBuffer()];
  } finally {
    clearInterval(watch);
  }
}

/** Puts plain words in the place of an error, which goes to the console. */
const failWith = (words) => (error) => {
  console.error(error);
  throw new Error(words);
};

(async () => {
  if (location.protocol === "file:") throw new Error("It must come from a web server: try cargo xtask web --serve.");
  if (typeof WebAssembly !== "object") throw new Error("It needs WebAssembly, which this browser lacks or has turned off.");
  const [game, bytes] = await download().catch(failWith("The download did not finish. Check your connection."));
  const module = await WebAssembly.compile(bytes).catch(failWith("The download was cut short, or this browser is too old."));
  await game.default({ module_or_path: module });
})().catch((error) => showFailure(error.message));
