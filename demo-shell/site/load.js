// Starts the game in this page's folder. This is no module, so that it runs even where modules are
// refused, as in a page opened from a file, and can say so.

"use strict";

/** Covers the game with a message. The first one stays, since it is the cause of any others. */
function showFailure(message) {
  const status = document.getElementById("status");
  if (status.role === "alert") return;
  status.role = "alert";
  status.hidden = false;
  status.textContent = `The game cannot run.\n\n${message}`;
}

(async () => {
  if (location.protocol === "file:") throw new Error("It must come from a web server: try cargo xtask web --serve.");
  if (typeof WebAssembly !== "object") throw new Error("It needs WebAssembly, which this browser lacks or has turned off.");
  const game = await import(new URL("game.js", location.href));
  const module = await fetch("game_bg.wasm");
  if (!module.ok) throw new Error(`Its code could not be downloaded (HTTP ${module.status}).`);
  await game.default({ module_or_path: module });
})().catch((error) => showFailure(error.message));
