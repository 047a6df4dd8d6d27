// How a hosted site starts Python and reads its files. offline/single-file.js does the same.

import { site } from "../site.js";
import { download } from "./download.js";
// @ts-expect-error: the build turns it into a string.
import script from "./worker/lab.py";

/** @typedef {Worker & { sync: Record<string, (...values: any[]) => any> }} PythonWorker */

/** @param {string} path A file in the site's own folder, or a whole address. */
function asset(path) {
  return new URL(path, new URL(`${site.assets}/`, location.href)).href;
}

/** @param {string} path */
export function readFile(path) {
  return download(asset(path));
}

/**
 * @param {() => void} onItsWay Called once the worker can go on without the page's thread.
 * @returns {Promise<PythonWorker>}
 */
export async function startWorker(onItsWay) {
  const { PyWorker, hooks } = await import(asset("pyscript/core.js"));
  hooks.main.onWorker.add(function once(/** @type {unknown} */ _, /** @type {Worker} */ worker) {
    hooks.main.onWorker.delete(once);
    worker.addEventListener("message", ({ data }) => data === "starting" && onItsWay());
  });
  await customElements.whenDefined("py-script"); // until then, a worker would lack `pyscript`
  return PyWorker(URL.createObjectURL(new Blob([script])), {
    config: site.pyscript,
    configURL: asset("config.txt"), // never fetched: it only anchors the relative paths
    // PyWorker ignores the configuration's interpreter, and would go to a CDN without this.
    version: asset(site.pyscript.interpreter),
    async: true,
  });
}
