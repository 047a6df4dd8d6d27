// Keeps the panels in step with the settings: one call at a time, quick panels first.
import { showSettings } from "../settings/controls.js";
import { showReason, showStatus } from "../status.js";
import { agrees } from "./panel.js";

/**
 * @typedef {import("./panel.js").Panel} Panel
 * @typedef {Pick<import("../../python/engine.js").Engine, "advance" | "terminate">} Engine
 */

const GRACE_MS = 400; // how long a stopped call has to pause before Python is replaced
const REST_MS = 120; // how long a slider must be still before the other panels follow it

export class Scheduler {
  /** @type {Panel[]} */
  panels = [];
  everStarted = false;
  /** @type {Engine | undefined} */
  #engine;
  /** @type {{ panel: Panel, version: number } | undefined} The call that is in flight. */
  #call;
  /** @type {Panel | undefined} */
  #lastServed;
  /** When the slider will have rested. 0 if the last change was not from a slider. */
  #restsAt = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {{ settings: URLSearchParams }} address
   * @param {{ version: number, busy: number }} shelf
   * @param {(listeners: import("../../python/engine.js").Listeners) => Promise<Engine>} startEngine
   */
  constructor(address, shelf, startEngine) {
    this.address = address;
    this.shelf = shelf;
    this.startEngine = startEngine;
  }

  async start() {
    this.#engine?.terminate();
    this.#engine = this.#call = undefined;
    showStatus("loading");
    try {
      this.#engine = await this.startEngine({
        onProgress: (progress) => this.#announce(progress),
        onDeath: (engine) => this.#reportDeath(engine),
      });
      this.everStarted = true;
    } catch (error) {
      console.error(error);
      showStatus("failed", "Python could not start: one of its files is missing or damaged.");
    }
    this.update();
  }

  /** @param {boolean} dragging Whether the change that is about to be made is from a slider. */
  noteChange(dragging) {
    this.#restsAt = dragging ? performance.now() + REST_MS : 0;
  }

  /** Call this after any change. */
  update() {
    this.panels = this.panels.filter((panel) => !panel.once || panel.unconfirmed);
    for (const panel of this.panels) panel.markIfStale(this.address.settings);
    if (!this.#engine) return;
    const waiting = this.#waiting();
    showStatus(waiting.length || this.#call || this.shelf.busy ? "busy" : "ready");
    clearTimeout(this.#timer);
    this.#serveNext(waiting);
    if (waiting.length && !this.#call)
      this.#timer = setTimeout(() => this.update(), this.#restsAt - performance.now());
  }

  /** Give up the waiting panels. Only a call that does not pause costs a restart of Python. */
  stop() {
    for (const panel of this.#waiting()) panel.halt("Stopped.", this.address.settings);
    this.shelf.version++; // so that Python drops its paused work, and a late answer is not shown
    showReason("");
    const call = this.#call;
    setTimeout(() => call && call === this.#call && this.start(), GRACE_MS);
    this.update();
  }

  /** @param {import("../../python/engine.js").Progress} progress Of the call in flight. */
  #announce(progress) {
    this.#call?.panel.showProgress(progress);
    if (progress.blocking) showReason(progress.label);
  }

  /** @param {Engine} engine That has died, unless we replaced it ourselves. */
  #reportDeath(engine) {
    if (engine !== this.#engine) return;
    engine.terminate();
    this.#engine = this.#call = undefined;
    showStatus("failed", "Python stopped unexpectedly. Your settings and data are safe.");
  }

  #waiting() {
    return this.panels.filter((panel) => panel.needsWork(this.address.settings));
  }

  /**
   * Quick panels take turns, so that a moving slider starves none of them.
   * @param {Panel[]} waiting
   */
  #serveNext(waiting) {
    const moving = performance.now() < this.#restsAt;
    const due = waiting.filter((panel) => !moving || panel.followsSliders);
    const quick = staleOrAll(due.filter((panel) => !panel.slow));
    const last = this.#lastServed ? this.panels.indexOf(this.#lastServed) : -1;
    const panel = quick.find((one) => this.panels.indexOf(one) > last) ?? quick[0] ?? due[0];
    if (panel && this.#engine && !this.#call) this.#serve(this.#engine, panel);
  }

  /**
   * @param {Engine} engine
   * @param {Panel} panel
   */
  async #serve(engine, panel) {
    const call = { panel, version: this.shelf.version };
    this.#call = call;
    const settings = panel.settings ?? this.address.settings;
    const reply = await engine.advance(panel.name, settings).catch(console.error);
    if (call !== this.#call) return; // from a worker that has been replaced
    this.#call = undefined;
    if (!reply) {
      this.#reportDeath(engine);
      return;
    }
    if (!("label" in reply) || reply.read) showReason(""); // it has got on
    const waiting = this.#waiting();
    const others = waiting.filter((other) => other !== panel && !other.slow);
    this.#lastServed = others.length ? panel : undefined;
    if ("html" in reply && !panel.once) this.#serveNext(others); // Python need not wait for the page
    const current = call.version === this.shelf.version;
    if (current && waiting.includes(panel)) this.#deliver(panel, reply);
    this.update();
  }

  /**
   * @param {Panel} panel
   * @param {Awaited<ReturnType<Engine["advance"]>>} reply
   */
  #deliver(panel, reply) {
    const settings = panel.settings ?? this.address.settings;
    if ("fault" in reply) {
      console.error(reply.details);
      panel.halt(reply.fault, settings);
      if (reply.exhausted) this.start(); // only a new worker gives the memory back
    } else if ("label" in reply) {
      panel.showProgress(reply);
    } else if (agrees(reply.basis, settings)) {
      panel.show(reply, false);
    } else if (this.#restsAt) {
      // Every answer is a moment behind a moving slider. Dropping them would freeze the picture.
      panel.show(reply, true);
      showSettings(panel.root, settings);
    }
  }
}

/**
 * What is known to be wrong goes before what only wants confirming.
 * @param {Panel[]} panels
 */
function staleOrAll(panels) {
  const stale = panels.filter((panel) => panel.root.ariaBusy === "true");
  return stale.length ? stale : panels;
}
