// The single file's worker. Every file that it needs comes from the page.
import { boot } from "../boot.js";
import { connect } from "./calls.js";

const HOME = "https://lmir.invalid/"; // never contacted: Pyodide only wants an address to join paths to
const sync = connect(self);
const read = async (/** @type {string} */ path) =>
  /** @type {ArrayBuffer} */ (await sync.readFile(path));
const text = async (/** @type {string} */ path) => new TextDecoder().decode(await read(path));

/** @param {string} path WebKit imports only data: addresses here. */
async function load(path) {
  return import(`data:text/javascript,${encodeURIComponent(await text(path))}`);
}

Object.assign(globalThis, {
  // Pyodide refuses a classic worker, which it detects by this call not throwing.
  importScripts() {
    throw new TypeError("not available");
  },
  async fetch(/** @type {string | URL} */ address) {
    const headers = { "Content-Type": "application/wasm" };
    return new Response(await read(String(address).replace(HOME, "")), { headers });
  },
});

sync.start = async (script, packs) => {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide/pyodide.js", "pyodide/pyodide.asm.js"].map(load),
  );
  const options = { indexURL: `${HOME}pyodide/`, createPyodideModule };
  const pyodide = await boot(loadPyodide, options, /** @type {string[]} */ (packs).map(read));
  pyodide.globals.set("remote", (/** @type {string} */ name) => sync[name]);
  pyodide.globals.set(
    "offer",
    (/** @type {string} */ name, /** @type {{ copy(): never }} */ proxy) => {
      sync[name] = proxy.copy();
    },
  );
  pyodide.runPython(`
    import sys, types
    class Sync:
        __getattr__, __setattr__ = staticmethod(remote), staticmethod(offer)
    sys.modules["pyscript"] = types.SimpleNamespace(sync=Sync())
  `);
  pyodide.runPython(await text(String(script)));
};
