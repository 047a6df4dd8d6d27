// The worker for a student's code: started when first needed, and thrown away without regret.
import { startWorker } from "lmir-launch";

const CRASHED = JSON.stringify({
  problem: "Your code brought its Python down, perhaps by recursing too deep.",
});

export class Student {
  /** @type {ReturnType<typeof startWorker> | undefined} */
  #worker;
  /** @type {((reply: string) => void) | undefined} Settles the question that is open. */
  #reply;

  /**
   * @param {string} question
   * @returns {Promise<string>} An empty object if the worker was thrown away meanwhile.
   */
  async ask(question) {
    this.#worker ??= startWorker("student.py", { "formula.py": "" });
    const answer = this.#worker.then((worker) => worker.sync.answer(question)).catch(() => CRASHED);
    const reply = await new Promise((resolve) => {
      this.#reply = resolve;
      answer.then(resolve);
    });
    this.#reply = undefined;
    if (reply === CRASHED) this.dispose();
    return reply;
  }

  get busy() {
    return this.#reply !== undefined;
  }

  dispose() {
    this.#worker?.then((worker) => worker.terminate()).catch(() => {});
    this.#worker = undefined;
    this.#reply?.("{}");
  }
}
