// A button that asks Python for something other than HTML: a file to save, or data to add.
import { notify } from "./notice.js";
import { Panel } from "./panel.js";
import { save } from "./saving.js";
import { itemOf } from "./workspace.js";

/** It takes its turn among the panels, so it shows progress and can be stopped as they can. */
export class Action extends Panel {
  /**
   * @param {string} name
   * @param {import("./shelf.js").Shelf} shelf
   */
  constructor(name, shelf) {
    super(document.createElement("div"), { slow: false, basis: {} });
    this.name = name;
    this.shelf = shelf;
    this.once = true;
  }

  /** @param {import("./engine.js").Answer} answer */
  async show(answer) {
    this.unconfirmed = false;
    const { problem, file, text, add } = JSON.parse(answer.html);
    notify(problem ?? "");
    if (file) save(file, text);
    if (!add) return;
    const items = add.map(itemOf);
    this.shelf.preview([]);
    if (await this.shelf.add(items))
      notify(`Added: ${add.map((/** @type {{ title: string }} */ one) => one.title).join(", ")}.`);
  }

  /** @param {import("./engine.js").Progress} progress */
  showProgress({ label }) {
    notify(`${label}…`);
  }

  /** @param {string} message */
  halt(message) {
    this.unconfirmed = false;
    notify(message);
  }
}
