// The address holds the state: #/page?name=value. Python alone gives the values meaning.
import { site } from "./site.js";

/** @typedef {Record<string, string | number | null>} Changes A null resets a setting. */

const SAME_GESTURE_MS = 1500;
const WRITE_DELAY_MS = 250;
const MEMORY = `lmir:${location.pathname}`;

export class Address {
  page = "";
  settings = new URLSearchParams();
  #lastChange = { source: "", time: 0 };
  #pendingWrite = 0;

  /** Take the state from the address bar. */
  read() {
    clearTimeout(this.#pendingWrite);
    this.#pendingWrite = 0;
    this.#lastChange.source = "";
    const [path, ...query] = location.hash.replace(/^#\/?/, "").split("?");
    this.page = path.replace(/\/$/, "");
    this.settings = new URLSearchParams(query.join("?"));
    this.#remember();
  }

  /**
   * One gesture, such as typing a word or dragging a slider, is one step for the Back button.
   * @param {Changes} changes
   * @param {string} source The control that made the change, if its changes come in runs.
   * @param {boolean} rapid Browsers limit how often the address may change.
   */
  change(changes, source = "", rapid = false) {
    const now = performance.now();
    const last = this.#lastChange;
    const continues = source && source === last.source && now - last.time < SAME_GESTURE_MS;
    if (!continues) this.flush();
    this.#lastChange = { source, time: now };
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) this.settings.delete(name);
      else this.settings.set(name, String(value));
    }
    if (!continues) this.#write("pushState");
    else if (rapid) this.#pendingWrite ||= window.setTimeout(() => this.flush(), WRITE_DELAY_MS);
    else this.#write("replaceState");
  }

  flush() {
    if (this.#pendingWrite) this.#write("replaceState");
  }

  /**
   * A page as the user left it, with the settings that all pages share.
   * @param {string} page
   */
  linkTo(page) {
    const memory = recall();
    const settings = new URLSearchParams(memory[page]);
    for (const name of site.pages[page].shared) {
      const value = memory[`shared ${name}`];
      if (value !== undefined) settings.set(name, value);
    }
    return hash(page, settings);
  }

  /** @param {"pushState" | "replaceState"} method */
  #write(method) {
    clearTimeout(this.#pendingWrite);
    this.#pendingWrite = 0;
    this.#remember();
    history[method](null, "", hash(this.page, this.settings));
  }

  #remember() {
    if (!Object.hasOwn(site.pages, this.page)) return;
    const memory = { ...recall(), [this.page]: this.settings.toString() };
    for (const name of site.pages[this.page].shared) {
      const value = this.settings.get(name);
      if (value !== null) Object.assign(memory, { [`shared ${name}`]: value });
    }
    keep(memory);
  }
}

/**
 * @param {string} page
 * @param {URLSearchParams} settings
 */
function hash(page, settings) {
  return `#/${page}?${settings}`.replace(/\?$/, "");
}

/** @type {Record<string, string> | undefined} */
let remembered;

/** @returns {Record<string, string>} */
function recall() {
  try {
    remembered ??= JSON.parse(sessionStorage.getItem(MEMORY) ?? "{}");
  } catch {
    // Storage is blocked, so the memory lasts only until a reload.
  }
  return remembered ?? {};
}

/** @param {Record<string, string>} memory */
function keep(memory) {
  remembered = memory;
  try {
    sessionStorage.setItem(MEMORY, JSON.stringify(memory));
  } catch {
    // As above.
  }
}
