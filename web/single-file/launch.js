// How the single file starts Python and reads its files. PyScript cannot run from disk without
// patches to its code, so this starts Pyodide itself, behind the same interface as ../launch.js.
import { gunzip } from "../archives.js";
import { PACKS } from "../packs.js";
import { element } from "../site.js";
import { fromBase64 } from "../workspace.js";
import { connect } from "./calls.js";

/** @param {string} path */
export async function readFile(path) {
  if (path.startsWith("blob:")) return (await fetch(path)).arrayBuffer();
  return gunzip(fromBase64(element(`[data-file="${path}"]`).textContent ?? ""));
}

/**
 * @param {import("../packs.js").Kind} kind
 * @returns {Promise<import("../engine.js").PythonWorker>}
 */
export async function startWorker(kind) {
  // Chromium refuses a module worker on a page from disk, but a classic one may call import().
  const source = new Blob([Reflect.get(globalThis, "WORKER_SOURCE")], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(source));
  const sync = connect(worker);
  sync.readFile = (path) => readFile(String(path));
  await sync.start(`${kind}.py`, PACKS[kind]);
  return Object.assign(worker, { sync });
}
