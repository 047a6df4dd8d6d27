// Stands beside Pyodide in the built site. PyScript loads it in the worker in its place.
import { loadPyodide as load } from "pyodide";

export { version } from "pyodide";

/** @param {Parameters<typeof load>[0]} options */
export async function loadPyodide(options) {
  const stdLibURL = new URL("stdlib.zip", import.meta.url).href;
  const { default: createPyodideModule } = await import(
    new URL("pyodide.asm.js", import.meta.url).href
  );
  const pyodide = await load({ ...options, stdLibURL, createPyodideModule });
  Object.assign(globalThis, { pyodide }); // for the browser's console, and the benchmark
  return pyodide;
}
