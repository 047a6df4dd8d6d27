// One panel on the page: what it shows, and whether that is still right.
import { Idiomorph } from "idiomorph";
import { announceChange } from "./announcer.js";
import { drawCharts } from "./charts.js";
import { elements } from "./site.js";

export class Panel {
  /** Python has not yet confirmed what the build, or an earlier state, put here. */
  unconfirmed = true;
  /** Whether it is done for good after one answer. */
  once = false;
  /** Whether data or code has changed under it. */
  outdated = false;

  /**
   * @param {HTMLElement} root
   * @param {import("./site.js").PanelFacts} facts
   */
  constructor(root, facts) {
    this.root = root;
    this.name = root.dataset.panel ?? "";
    this.slow = facts.slow;
    this.basis = facts.basis;
    drawCharts(root);
  }

  /** @param {URLSearchParams} settings */
  needsWork(settings) {
    return this.unconfirmed || !agrees(this.basis, settings);
  }

  /**
   * Dim the panel, after a moment, if it shows an answer to other settings.
   * @param {URLSearchParams} settings
   */
  markIfStale(settings) {
    this.root.setAttribute("aria-busy", String(this.outdated || !agrees(this.basis, settings)));
  }

  /**
   * @param {import("./engine.js").Answer} answer
   * @param {boolean} dragging
   */
  show(answer, dragging) {
    if (this.root.ariaBusy === "true") announceChange(this.root);
    this.#settle(answer.basis);
    const alreadyOpen = this.root.querySelector("[data-takes-focus]");
    Idiomorph.morph(this.root, answer.html, {
      morphStyle: "innerHTML",
      ignoreActiveValue: dragging,
      callbacks: {
        beforeNodeMorphed: keepDrawnChart,
        beforeAttributeUpdated: (name, node) => !belongsToUser(name, node),
      },
    });
    for (const problem of elements(this.root, "details .problem")) {
      problem.closest("details")?.setAttribute("open", "");
    }
    const typing = document.activeElement?.matches("input, textarea");
    if (!alreadyOpen && !typing) elements(this.root, "[data-takes-focus]")[0]?.focus();
    drawCharts(this.root);
  }

  /** @param {import("./engine.js").Progress} progress */
  showProgress({ label, done }) {
    this.root.dataset.progress = `${label}…`;
    this.root.style.setProperty("--done", String(done));
  }

  /**
   * Leave the old content, dimmed, under a message. Any change, or the button, tries again.
   * @param {string} message
   * @param {URLSearchParams} settings
   * @param {string[]} fields
   */
  halt(message, settings, fields) {
    this.#settle(Object.fromEntries(fields.map((name) => [name, settings.get(name)])));
    const note = Object.assign(document.createElement("p"), { className: "halted", role: "alert" });
    const again = Object.assign(document.createElement("button"), { textContent: "Run again" });
    again.dataset.again = "";
    note.append(`${message} `, again);
    this.root.prepend(note);
  }

  /** @param {import("./site.js").Basis} basis */
  #settle(basis) {
    this.basis = basis;
    this.unconfirmed = this.outdated = false;
    delete this.root.dataset.progress;
    this.root.querySelector(".halted")?.remove();
  }
}

/**
 * @param {import("./site.js").Basis} basis
 * @param {URLSearchParams} settings
 */
export function agrees(basis, settings) {
  return Object.entries(basis).every(([name, value]) => settings.get(name) === value);
}

/**
 * Python knows nothing of what is unfolded, what is playing, or an entry not yet submitted.
 * @param {string} attribute
 * @param {Element} node
 */
function belongsToUser(attribute, node) {
  if (attribute === "value") return node.matches("[data-entry]");
  return attribute === "open" || attribute === "data-playing";
}

/**
 * Python sends a chart's data but not its drawing, which must stay until it is redrawn.
 * @param {Node} old
 * @param {Node} fresh
 */
function keepDrawnChart(old, fresh) {
  if (!(old instanceof HTMLElement && fresh instanceof HTMLElement)) return true;
  if (!old.dataset.chart || !fresh.dataset.chart) return true;
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  return false;
}
