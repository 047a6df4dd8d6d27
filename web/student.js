// The worker for a student's code: started when first needed, and thrown away without regret.
import { startWorker } from "lmir-launch";

export const NO_ANSWER = "{}";
const CRASHED = JSON.stringify({
  problem: "Your code brought its Python down, perhaps by recursing too deep.",
});

export class Student {
  /** @type {ReturnType<typeof startWorker> | undefined} */
  #worker;
  /** @type {((reply: string) => void) | undefined} Settles the question that is open. */
  #reply;
  /** @type {Set<string>} The code that came to an end when it was last asked. */
  #ended = new Set();

  /**
   * @param {string} question
   * @param {string} code That the question is about.
   * @returns {Promise<string>} NO_ANSWER if the worker was thrown away meanwhile.
   */
  async ask(question, code) {
    this.#ended.delete(code);
    this.#worker ??= startWorker("student");
    const answer = this.#worker.then((worker) => worker.sync.answer(question)).catch(() => CRASHED);
    const reply = await new Promise((resolve) => {
      this.#reply = resolve;
      answer.then(resolve);
    });
    this.#reply = undefined;
    if (reply !== NO_ANSWER) this.#ended.add(code);
    if (reply === CRASHED) this.dispose();
    return reply;
  }

  /**
   * Break off what is running.
   * @param {Record<string, string>} ran
   * @returns The part of `ran` that is known to end. The rest might loop at the next change.
   */
  stop(ran) {
    if (this.#reply) this.dispose();
    return Object.fromEntries(Object.entries(ran).filter(([, code]) => this.#ended.has(code)));
  }

  dispose() {
    this.#worker?.then((worker) => worker.terminate()).catch(() => {});
    this.#worker = undefined;
    this.#reply?.(NO_ANSWER);
  }
}
