// Files for the lab's Python. Those that it is sure to want are fetched while it is still starting.
import { readFile } from "lmir-launch";
import { site } from "../site.js";

/** @type {Map<string, Promise<ArrayBuffer | false> | undefined>} Undefined once Python has it. */
const fetched = new Map();

/** @param {string} path */
const attempt = (path) => readFile(path).catch(() => /** @type {const} */ (false));

/**
 * The page's code, and the data sets that its settings name.
 * @param {string} page
 * @param {URLSearchParams} settings
 */
export function fetchForPage(page, settings) {
  const chosen = Object.values({ ...site.pages[page].data, ...Object.fromEntries(settings) });
  const bundles = Object.entries(site.bundles).filter(([name]) => chosen.includes(name));
  for (const path of [...(site.packs[page] ?? []), ...bundles.map(([, path]) => path)])
    if (!fetched.has(path)) fetched.set(path, attempt(path));
}

/**
 * @param {string} path
 * @returns {Promise<ArrayBuffer | false>} False if it could not be downloaded.
 */
export async function readForPython(path) {
  const early = fetched.get(path);
  fetched.set(path, undefined);
  return (await early) || attempt(path);
}
