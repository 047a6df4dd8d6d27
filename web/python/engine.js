// The lab's Python. lmir/lab/engine/worker.py is the other end of this conversation.
import { readForPython } from "./ahead.js";
import { labWorker } from "./early.js";
import { NO_ANSWER } from "./sandbox/student.js";

export { underWay } from "./early.js";

/**
 * @typedef {{ html: string, basis: import("../site.js").Basis }} Answer
 * @typedef {{ label: string, done: number, read?: string[], blocking?: boolean }} Progress
 *   `read` names settings. If it is `blocking`, the whole lab waits for it.
 * @typedef {{ fault: string, details: string, exhausted: boolean }} Fault
 * @typedef {{ onProgress(progress: Progress): void, onDeath(engine: Engine): void }} Listeners
 * @typedef {object} Holdings What Python needs to know besides the address
 * @property {number} version Goes up with every change
 * @property {() => string} describe
 * @property {import("./sandbox/student.js").Ran} ran The code that the user has run
 */

/**
 * @param {Holdings} shelf
 * @param {import("./sandbox/student.js").Student} student
 * @param {Listeners} listeners
 */
export async function startEngine(shelf, student, { onProgress, onDeath }) {
  const worker = await labWorker();
  worker.sync.readBundle = readForPython;
  worker.sync.askStudent = (question, code, size) =>
    Object.values(shelf.ran).includes(code) ? student.ask(question, code, size) : NO_ANSWER;
  worker.sync.announce = (label, done, blocking) => onProgress({ label, done, blocking });
  const engine = new Engine(worker, shelf);
  const lock = await worker.sync.lifeline(); // which the worker holds for as long as it lives
  if (lock) navigator.locks.request(lock, () => onDeath(engine));
  return engine;
}

export class Engine {
  #knownVersion = -1;

  /**
   * @param {import("./launch.js").PythonWorker} worker
   * @param {Holdings} shelf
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
