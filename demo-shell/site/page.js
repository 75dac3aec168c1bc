// What the page does for the game. `src/web/page.rs` declares and describes each export.

const screen = document.querySelector("canvas");
const status = document.getElementById("status");

export const canvas = () => screen;
export const fail = (message) => showFailure(message);
export const prefersTouch = () => matchMedia("(pointer: coarse)").matches;
export const maySound = () => navigator.userActivation?.isActive ?? true;
export const canFillScreen = () => document.fullscreenEnabled === true;
export const queryParts = () => [...new URLSearchParams(location.search)].flat();
export const copy = (text) => void navigator.clipboard?.writeText(text).catch(console.error);

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function publish(summary, messages) {
  setText(screen, messages);
  screen.dataset.summary = summary;
  status.hidden = status.getAttribute("role") !== "alert";
}

let panelIsOpen = false;

export function showState(paused, muted, panel) {
  setText(document.getElementById("pause"), paused ? "Resume" : "Pause");
  setText(document.getElementById("sound"), muted ? "Sound off" : "Sound on");
  panelIsOpen = panel;
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

export function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.().catch(console.error);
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

let claimed = [];

export function claimKeys(codes) {
  claimed = codes;
}

function isForTheGame({ key, code, ctrlKey, metaKey, altKey }) {
  if (["Control", "Meta", "Alt", "AltGraph"].includes(key)) return true;
  // AltGr and a Mac's Option key type characters, which the panel may want.
  if (altKey) return panelIsOpen && /^[^a-z0-9]$/i.test(key);
  if (ctrlKey || metaKey) return panelIsOpen && /^([acvxyz]|Arrow.*|Backspace|Delete|Home|End)$/i.test(key);
  if (claimed.includes(code)) return true;
  return key === "Tab" ? panelIsOpen : !/^(F\d+|Browser.*|Media.*|Audio.*|ContextMenu)$/.test(key);
}

// The game swallows every key that reaches it, so the browser's own are stopped on the way.
addEventListener("keydown", (event) => isForTheGame(event) || event.stopPropagation(), { capture: true });

addEventListener("focus", () => screen.focus());

document.getElementById("fill").hidden = !canFillScreen();

for (const button of document.querySelectorAll("button[data-key]")) {
  // The canvas keeps the focus, or the game would pause.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", ({ detail: clicks }) => {
    const code = button.dataset.key;
    // A second F2 means yes, which a double tap does not.
    if (code === "F2" && clicks > 1) return;
    screen.focus();
    for (const type of ["keydown", "keyup"]) screen.dispatchEvent(new KeyboardEvent(type, { code }));
  });
}
