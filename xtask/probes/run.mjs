// Runs the WebAssembly probe: node run.mjs FILE.wasm
import { readFileSync } from "node:fs";

const print = (text, len) =>
  process.stdout.write(new TextDecoder().decode(new Uint8Array(instance.exports.memory.buffer, text, len)));
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host: { print } });
instance.exports.run();
