// Everything that Python needs to know besides the address.
import { notify } from "./notice.js";
import { site } from "./site.js";
import { discard, store, storedItems } from "./store.js";

/** @typedef {import("./store.js").Item} Item */

export class Shelf {
  /** @type {Map<string, Item>} */
  items = new Map();
  /** @type {Record<string, string>} The code that the user has run in this visit, by kind. */
  ran = {};
  /** Goes up with every change, so that Python is told only when there is news. */
  version = 0;
  /** @type {{ name: string, files: [string, number][] } | null} */
  #upload = null;
  /** @type {Map<string, string>} */
  #addresses = new Map();

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  async load() {
    try {
      this.hold(await storedItems());
    } catch {
      // Nothing can have been stored either. Adding will say so.
    }
  }

  /**
   * Use these items for this visit, without storing them.
   * @param {Item[]} items
   */
  hold(items) {
    for (const item of items) {
      this.items.set(item.name, item);
      this.#lend(item.name, new Blob([item.data]));
    }
    if (items.length) this.changed();
  }

  /**
   * @param {Item[]} items
   * @returns {Promise<boolean>} Whether they will outlast this visit.
   */
  async add(items) {
    const stored = await store(items).then(
      () => true,
      () => false,
    );
    if (!stored)
      notify(
        "The browser's storage is full or blocked, so this lasts only until you close or reload the page. Save the workspace on the Data page to keep it.",
      );
    this.hold(items);
    return stored;
  }

  /** @param {string} name */
  async remove(name) {
    await discard(name).catch(() =>
      notify("The browser's storage is blocked, so this may come back after a reload."),
    );
    this.items.delete(name);
    this.#lend(name);
    this.changed();
  }

  /** @param {File[]} files To preview. None ends the preview. */
  preview(files) {
    if (this.#upload) this.#lend(this.#upload.name);
    this.#upload = files.length
      ? { name: `upload${this.version}`, files: files.map((file) => [file.name, file.size]) }
      : null;
    if (this.#upload) this.#lend(this.#upload.name, new Blob(files));
    this.changed();
  }

  changed() {
    this.version++;
    this.onChange();
  }

  /** What `_configure` in lmir/lab/worker.py reads. */
  describe() {
    const inOrder = [...this.items.values()].sort((a, b) => a.time - b.time);
    return JSON.stringify({
      addresses: { ...site.bundles, ...Object.fromEntries(this.#addresses) },
      added: [...site.added, ...inOrder.map(({ data, time, ...facts }) => facts)],
      upload: this.#upload,
      ran: this.ran,
    });
  }

  /**
   * Give the worker an address to fetch some bytes from, or with no bytes take it back.
   * @param {string} name
   * @param {Blob} [blob]
   */
  #lend(name, blob) {
    const old = this.#addresses.get(name);
    if (old && blob) return; // a name stands for its content
    if (old) URL.revokeObjectURL(old);
    if (blob) this.#addresses.set(name, URL.createObjectURL(blob));
    else this.#addresses.delete(name);
  }
}
