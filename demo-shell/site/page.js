// What the page does for the game. `src/web/page.rs` declares and describes each export.

const screen = document.querySelector("canvas");
const status = document.getElementById("status");

export const canvas = () => screen;
export const fail = (message) => showFailure(message);
export const prefersTouch = () => matchMedia("(pointer: coarse)").matches;
export const maySound = () => navigator.userActivation?.isActive ?? true;

export function commandLine() {
  // Sites add parameters of their own to the links that they pass on.
  const isTracker = (name) => /^utm_|clid$|^ref$/.test(name);
  const flags = [...new URLSearchParams(location.search)].filter(([name]) => !isTracker(name));
  return ["game", ...flags.map(([name, value]) => (value ? `--${name}=${value}` : `--${name}`))];
}

export function publish(summary, messages) {
  if (screen.textContent !== messages) screen.textContent = messages;
  screen.dataset.summary = summary;
  status.hidden = status.role !== "alert";
}

export function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
}

const drops = [];

export function takeDrop() {
  const drop = drops.shift();
  if (drop instanceof Error) throw drop;
  return drop;
}

export function acceptDrops(mostFiles, mostBytes, tooMuch) {
  async function read(entries) {
    const files = [];
    let size = 0;
    // A folder's entries join the end of the list as it is walked.
    for (const entry of entries) {
      if (entries.length > mostFiles) throw new Error(tooMuch);
      if (entry.isDirectory) {
        const reader = entry.createReader();
        const next = () => new Promise((done, failed) => reader.readEntries(done, failed));
        for (let batch; entries.length <= mostFiles && (batch = await next()).length; ) entries.push(...batch);
      } else {
        const file = await new Promise((done, failed) => entry.file(done, failed));
        size += file.size;
        if (size > mostBytes) throw new Error(tooMuch);
        files.push({ path: entry.fullPath.slice(1), bytes: new Uint8Array(await file.arrayBuffer()) });
      }
    }
    return files;
  }

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    screen.focus();
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
    if (entries.length) read(entries).catch((error) => error).then((drop) => drops.push(drop));
  });
}

// The game swallows every key that reaches it, so the browser's own are stopped on the way.
// The panel's editing shortcuts go through.
addEventListener("keydown", (event) => {
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey && /^[^acvxyz]$/i.test(event.key);
  if (isShortcut || event.key === "F11" || event.key === "F12") event.stopPropagation();
}, { capture: true });

addEventListener("focus", () => screen.focus());

for (const button of document.querySelectorAll("button[data-key]")) {
  // The canvas keeps the focus, or the game would pause.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", () => {
    for (const type of ["keydown", "keyup"]) screen.dispatchEvent(new KeyboardEvent(type, { code: button.dataset.key }));
  });
}
