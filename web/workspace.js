// Items as text: in a workspace file, in a link, and as Python hands them over.

/** @typedef {import("./store.js").Item} Item */

const FORMAT = "lmir-workspace";
const VERSION = 1;
const KINDS = ["text", "collection", "judgments", "run", "model", "counts", "ranker", "smoother"];

/** @param {ArrayBuffer} data */
function toBase64(data) {
  const bytes = new Uint8Array(data);
  let text = "";
  for (let at = 0; at < bytes.length; at += 0x8000)
    text += String.fromCharCode(...bytes.subarray(at, at + 0x8000));
  return btoa(text);
}

/** @param {string} text */
export function fromBase64(text) {
  const plain = atob(text);
  const bytes = new Uint8Array(plain.length);
  for (let at = 0; at < plain.length; at++) bytes[at] = plain.charCodeAt(at);
  return bytes.buffer;
}

/** @param {Item[]} items */
export function workspaceText(items) {
  const spelled = items.map((item) => ({ ...item, data: toBase64(item.data) }));
  return JSON.stringify({ format: FORMAT, version: VERSION, items: spelled });
}

/**
 * @param {string} text
 * @returns {Item[]}
 */
export function workspaceItems(text) {
  let workspace;
  try {
    workspace = JSON.parse(text);
    if (workspace.format === FORMAT && workspace.version <= VERSION)
      return workspace.items.map(itemOf);
  } catch {
    throw new Error("That is not a workspace of this lab, or it is damaged. Nothing was changed.");
  }
  const cause = workspace.format === FORMAT ? "is from a newer version" : "is not a workspace";
  throw new Error(`That ${cause} of this lab. Nothing was changed.`);
}

/**
 * @param {Record<string, unknown>} spelled
 * @returns {Item}
 */
export function itemOf({ name, kind, title, summary, code = "", data = "", time = Date.now() }) {
  if (!/^my[0-9a-f]{12}$/.test(String(name)) || !KINDS.includes(String(kind)))
    throw new TypeError("not an item");
  return {
    name: String(name),
    kind: String(kind),
    title: String(title),
    summary: String(summary),
    code: String(code),
    data: fromBase64(String(data)),
    time: Number(time),
  };
}
