// A stand-in for PyScript's `sync`: set a function on one side, and call it from the other.

/**
 * @param {{ postMessage(data: unknown): void,
 *   addEventListener(type: "message", listener: (event: MessageEvent) => void): void }} port
 * @returns {Record<string, (...values: unknown[]) => Promise<unknown>>}
 */
export function connect(port) {
  /** @type {Record<string, (...values: unknown[]) => Promise<unknown>>} */
  const offered = {};
  const waiting = new Map();
  let calls = 0;

  port.addEventListener("message", async ({ data: { id, name, values, result, error } }) => {
    if (name) {
      try {
        port.postMessage({ id, result: await offered[name](...values) });
      } catch (failure) {
        port.postMessage({ id, error: String(failure) });
      }
      return;
    }
    const { resolve, reject } = waiting.get(id);
    waiting.delete(id);
    if (error) reject(new Error(error));
    else resolve(result);
  });

  return new Proxy(offered, {
    get: (_, name) =>
      typeof name === "string" && name !== "then" && !name.startsWith("_")
        ? (/** @type {unknown[]} */ ...values) =>
            new Promise((resolve, reject) => {
              waiting.set(++calls, { resolve, reject });
              port.postMessage({ id: calls, name, values });
            })
        : undefined,
  });
}
