// "Copy link", and the small data that a link can carry along.
import { notify } from "./notice.js";
import { elements } from "./site.js";
import { workspaceItems, workspaceText } from "./workspace.js";

export const CARRIED = "carry";
const MOST_BYTES = 16_000;

/**
 * @param {import("./address.js").Address} address
 * @param {import("./shelf.js").Shelf} shelf
 */
export async function copyLink(address, shelf, embedded = false) {
  const settings = new URLSearchParams(address.settings);
  settings.delete(CARRIED);
  if (embedded) settings.set("embed", "on");
  // An editor's default is this user's last code, which the link's reader does not have.
  for (const editor of /** @type {HTMLTextAreaElement[]} */ (
    elements(document, ".code textarea")
  )) {
    settings.set(editor.name, editor.value);
  }
  const used = [...new Set(settings.values())].flatMap((value) => shelf.items.get(value) ?? []);
  const small = used.filter((item) => item.data.byteLength <= MOST_BYTES);
  if (small.length) settings.set(CARRIED, workspaceText(small));
  const link = new URL(`#/${address.page}?${settings}`.replace(/\?$/, ""), location.href).href;
  const remarks = used
    .filter((item) => !small.includes(item))
    .map(
      (item) =>
        `“${item.title}” is too large to travel in a link: send your workspace file with it.`,
    );
  if ([...settings.values()].includes("custom"))
    remarks.push("Your code is not in it: send the Code page's link too.");
  try {
    await navigator.clipboard.writeText(link);
    notify(
      [
        embedded ? "The link is copied: use it as the src of an iframe." : "The link is copied.",
        ...remarks,
      ].join(" "),
    );
  } catch {
    notify(remarks.join(" "));
    prompt("Copy this link:", link); // a page that is not on https has no clipboard
  }
}

/**
 * @param {URLSearchParams} settings
 * @param {import("./shelf.js").Shelf} shelf
 */
export function unpackCarried(settings, shelf) {
  const carried = settings.get(CARRIED);
  try {
    const items = carried ? workspaceItems(carried) : [];
    shelf.hold(items.filter((item) => !shelf.items.has(item.name) && !item.code));
  } catch {
    notify("The data in this link is damaged. Perhaps the link was cut short.");
  }
}
