// The PyScript worker. lmir/lab/worker.py is the other end of this conversation.
import { asset, site } from "./site.js";

/**
 * @typedef {{ html: string, basis: import("./site.js").Basis }} Answer
 * @typedef {{ label: string, done: number }} Progress
 * @typedef {{ fault: string, details: string }} Fault
 * @typedef {{ configure(bundles: string): Promise<void>,
 *   advance(panel: string, settings: string): Promise<string> }} Calls
 * @typedef {Worker & { sync: Calls }} PythonWorker
 */

export class Engine {
  /** @param {PythonWorker} worker */
  constructor(worker) {
    this.worker = worker;
  }

  static async start() {
    const { PyWorker } = await import(asset("pyscript/core.js"));
    await customElements.whenDefined("py-script"); // until then, a worker would lack `pyscript`
    /** @type {PythonWorker} */
    const worker = await PyWorker(asset("start.py"), {
      config: site.pyscript,
      configURL: asset("config.txt"), // never fetched: it only anchors the relative paths
      // PyWorker ignores the configuration's interpreter, and would go to a CDN without this.
      version: asset(site.pyscript.interpreter),
      async: true,
    });
    const bundles = Object.entries(site.bundles).map(([name, path]) => [name, asset(path)]);
    await worker.sync.configure(JSON.stringify(Object.fromEntries(bundles)));
    return new Engine(worker);
  }

  /**
   * Work on a panel for a moment. Progress means: call again.
   * @param {string} panel
   * @param {URLSearchParams} settings
   * @returns {Promise<Answer | Progress | Fault>}
   */
  async advance(panel, settings) {
    const values = Object.fromEntries([...settings.keys()].map((key) => [key, settings.get(key)]));
    return JSON.parse(await this.worker.sync.advance(panel, JSON.stringify(values)));
  }

  terminate() {
    this.worker.terminate();
  }
}
