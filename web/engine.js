// The PyScript worker. lmir/lab/worker.py is the other end of this conversation.
import { asset, site } from "./site.js";

/**
 * @typedef {{ html: string, basis: import("./site.js").Basis }} Answer
 * @typedef {{ label: string, done: number }} Progress
 * @typedef {{ fault: string, details: string }} Fault
 * @typedef {Worker & { sync: Record<string, (...texts: any[]) => any> }} PythonWorker
 */

/**
 * @param {string} script
 * @param {Record<string, string>} [files] In place of those that pyscript.toml lists.
 * @returns {Promise<PythonWorker>}
 */
export async function startWorker(script, files = site.pyscript.files) {
  const { PyWorker } = await import(asset("pyscript/core.js"));
  await customElements.whenDefined("py-script"); // until then, a worker would lack `pyscript`
  return PyWorker(asset(script), {
    config: { ...site.pyscript, files },
    configURL: asset("config.txt"), // never fetched: it only anchors the relative paths
    // PyWorker ignores the configuration's interpreter, and would go to a CDN without this.
    version: asset(site.pyscript.interpreter),
    async: true,
  });
}

export class Engine {
  #knownVersion = -1;

  /**
   * @param {PythonWorker} worker
   * @param {import("./shelf.js").Shelf} shelf
   */
  constructor(worker, shelf) {
    this.worker = worker;
    this.shelf = shelf;
  }

  /**
   * Work on a panel for a moment. Progress means: call again.
   * @param {string} panel
   * @param {URLSearchParams} settings
   * @returns {Promise<Answer | Progress | Fault>}
   */
  async advance(panel, settings) {
    const values = Object.fromEntries([...settings.keys()].map((key) => [key, settings.get(key)]));
    if (this.#knownVersion !== this.shelf.version) {
      this.#knownVersion = this.shelf.version;
      await this.worker.sync.configure(this.shelf.describe());
    }
    return JSON.parse(await this.worker.sync.advance(panel, JSON.stringify(values)));
  }

  terminate() {
    this.worker.terminate();
  }
}
