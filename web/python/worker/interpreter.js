// Stands beside Pyodide in the built site. PyScript loads it in the worker in its place.
import { loadPyodide as load } from "pyodide";
import { download } from "../download.js";
import { FOLDER } from "./archives.js";
import { boot } from "./boot.js";
import { PACKS } from "./packs.js";

export { version } from "pyodide";

postMessage("starting"); // see ../launch.js

// At once, and not when PyScript asks, which is only after it has looked for a package cache.
// Pyodide's large script is not imported above, or the other downloads would wait for it.
// @ts-expect-error: Pyodide has no types for it.
const script = import("pyodide/pyodide.asm.mjs");
const packs = PACKS.lab.map((name) => download(new URL(`../${name}`, import.meta.url)));
const booted = boot(
  load,
  {
    indexURL: new URL(".", import.meta.url).href,
    createPyodideModule: async (settings) => (await script).default(settings),
  },
  packs,
);

export async function loadPyodide() {
  const pyodide = await booted;
  pyodide.pyimport("sys").path.insert(0, FOLDER); // before the sources that PyScript writes
  return pyodide;
}
