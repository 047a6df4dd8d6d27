// Stands beside Pyodide in the built site. PyScript loads it in the worker in its place.
import { loadPyodide as load } from "pyodide";
import { boot } from "./boot.js";

export { version } from "pyodide";

/** @param {Parameters<typeof load>[0]} options */
export async function loadPyodide(options) {
  const beside = (/** @type {string} */ name) => new URL(name, import.meta.url).href;
  const { default: createPyodideModule } = await import(beside("pyodide.asm.js"));
  return boot(load, { ...options, stdLibURL: beside("stdlib.zip"), createPyodideModule });
}
