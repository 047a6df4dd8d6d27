import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { element } from "../../web/dom.js";
import { Action } from "../../web/page/panels/action.js";
import { Panel } from "../../web/page/panels/panel.js";
import { Scheduler } from "../../web/page/panels/scheduler.js";
import { stopClock } from "./helpers.js";

const FAULT = { fault: "It failed.", details: "", exhausted: false };
const status = () => document.documentElement.dataset.engine;

/**
 * Real panels, and a Python that answers when it is told to. Each panel shows the setting `x`.
 * @param {import("node:test").TestContext} t
 * @param {string[]} names "slow" is a slow panel, and "below" is out of view.
 */
async function started(t, names) {
  const wait = stopClock(t);
  t.mock.method(console, "error", () => {});
  const settings = new URLSearchParams("x=0");
  const shelf = { version: 0, busy: 0 };
  /** @type {{ name: string, x: string | null, resolve(reply: any): void }[]} */
  const calls = [];
  /** @type {{ terminated: boolean, die(): void }[]} */
  const workers = [];
  const scheduler = new Scheduler({ settings }, shelf, async ({ onDeath }) => {
    /** @type {any} */
    const engine = {
      advance: (/** @type {string} */ name, /** @type {URLSearchParams} */ asked) =>
        new Promise((resolve) => calls.push({ name, x: asked.get("x"), resolve })),
      terminate: () => Object.assign(engine, { terminated: true }),
      terminated: false,
      die: () => onDeath(engine),
    };
    workers.push(engine);
    return engine;
  });
  element("main").innerHTML = names
    .map((name) => `<div data-panel="${name}" class="${name}"></div>`)
    .join("");
  const root = (/** @type {string} */ name) => element(`[data-panel="${name}"]`);
  scheduler.panels = names.map(
    (name) => new Panel(root(name), { slow: name === "slow", basis: { x: "0" } }),
  );

  /** Reply to the oldest open call, and say whose it was. @param {object} [reply] */
  async function answer(reply) {
    const call = calls.shift();
    assert(call, "Python was not called");
    call.resolve(reply ?? { html: `x=${call.x}`, basis: { x: call.x } });
    await settled();
    return call.name;
  }

  /** Reply until nothing more is asked, and say in which order the panels were. */
  async function answerAll() {
    const order = [];
    while (calls.length) order.push(await answer());
    return order;
  }

  /** @type {(name: string, value: number, dragging?: boolean) => void} */
  const set = (name, value, dragging = false) => {
    settings.set(name, `${value}`);
    scheduler.noteChange(dragging);
    scheduler.update();
  };
  const shown = (/** @type {string} */ name) => root(name).textContent;
  await scheduler.start();
  const firstOrder = await answerAll();
  return { scheduler, shelf, calls, workers, firstOrder, answer, answerAll, set, shown, wait };
}

test("quick panels go first, one call at a time", async (t) => {
  const lab = await started(t, ["slow", "a", "b"]);
  assert.deepEqual([lab.firstOrder, status()], [["a", "b", "slow"], "ready"]);
  lab.set("x", 1);
  lab.set("x", 2);
  assert.deepEqual([lab.calls.length, status()], [1, "busy"]);
});

test("a panel that is wrong goes before those that only want confirming", async (t) => {
  const lab = await started(t, ["a", "b", "c"]);
  for (const panel of lab.scheduler.panels) panel.unconfirmed = true;
  lab.scheduler.panels[2].basis = { x: "other" };
  lab.scheduler.update();
  assert.deepEqual(await lab.answerAll(), ["c", "a", "b"]);
});

test("a setting that no panel has read costs no call", async (t) => {
  const lab = await started(t, ["a"]);
  lab.set("y", 1);
  assert.deepEqual([lab.calls, status()], [[], "ready"]);
});

test("an answer to older settings is dropped", async (t) => {
  const lab = await started(t, ["a"]);
  for (const x of [1, 2, 3]) lab.set("x", x);
  await lab.answer();
  assert.equal(lab.shown("a"), "x=0");
  assert.deepEqual([await lab.answerAll(), lab.shown("a")], [["a"], "x=3"]);
});

test("an answer about older data is dropped", async (t) => {
  const lab = await started(t, ["a"]);
  lab.set("x", 1);
  lab.shelf.version++;
  await lab.answer();
  assert.deepEqual([lab.shown("a"), await lab.answerAll()], ["x=0", ["a"]]);
});

test("a moving slider gets late answers for the panels in view, in turn", async (t) => {
  const lab = await started(t, ["a", "below", "b"]);
  const order = [];
  lab.set("x", 1, true);
  for (const x of [2, 3, 4, 5]) {
    lab.set("x", x, true);
    order.push(await lab.answer());
  }
  assert.deepEqual(order, ["a", "b", "a", "b"]);
  assert.deepEqual(["a", "b"].map(lab.shown), ["x=3", "x=4"]);

  await lab.answerAll();
  assert.deepEqual([lab.shown("b"), lab.shown("below"), status()], ["x=5", "x=0", "busy"]);
  lab.wait(200);
  assert.deepEqual([await lab.answerAll(), status()], [["below"], "ready"]);
});

test("a hidden panel waits until it is shown", async (t) => {
  const lab = await started(t, ["a", "b"]);
  element("[data-panel=a]").hidden = true;
  lab.set("x", 1);
  assert.deepEqual([await lab.answerAll(), status()], [["b"], "ready"]);
  element("[data-panel=a]").hidden = false;
  lab.scheduler.update();
  assert.deepEqual([await lab.answerAll(), lab.shown("a")], [["a"], "x=1"]);
});

test("long work is called again, and gives way to a quick panel", async (t) => {
  const lab = await started(t, ["slow", "a"]);
  const progress = { label: "Counting", done: 0.5 };
  lab.set("x", 1);
  await lab.answer();
  assert.equal(await lab.answer(progress), "slow");
  assert.equal(element("[data-panel=slow]").dataset.progress, "Counting…");
  lab.set("x", 2);
  assert.deepEqual([await lab.answer(progress), ...(await lab.answerAll())], ["slow", "a", "slow"]);
});

test("Stop keeps a worker that pauses, and a panel wakes only for what it has read", async (t) => {
  const lab = await started(t, ["a"]);
  lab.set("x", 1);
  await lab.answer({ label: "Counting", done: 0, read: ["x", "y"] });
  lab.scheduler.stop();
  await lab.answer();
  lab.wait(1000);
  assert.deepEqual([lab.shown("a"), lab.workers.length], ["Stopped. Run againx=0", 1]);
  lab.set("z", 1);
  assert.equal(lab.calls.length, 0);
  lab.set("y", 1);
  assert.deepEqual([await lab.answerAll(), lab.shown("a")], [["a"], "x=1"]);
});

test("Stop replaces a worker that does not pause, and its last words are ignored", async (t) => {
  const lab = await started(t, ["a"]);
  lab.set("x", 1);
  lab.scheduler.stop();
  lab.wait(1000);
  await settled();
  assert.deepEqual(
    lab.workers.map((worker) => worker.terminated),
    [true, false],
  );
  lab.set("x", 2);
  await lab.answer({ ...FAULT, exhausted: true });
  lab.workers[0].die();
  assert.deepEqual([await lab.answerAll(), lab.shown("a"), status()], [["a"], "x=2", "ready"]);
});

test("a fault halts one panel, and only exhausted memory costs a new worker", async (t) => {
  const lab = await started(t, ["a", "b"]);
  lab.set("x", 1);
  await lab.answer(FAULT);
  assert.deepEqual([await lab.answerAll(), lab.workers.length], [["b"], 1]);
  assert.match(lab.shown("a"), /^It failed/);
  lab.set("x", 2);
  await lab.answer({ ...FAULT, exhausted: true });
  assert.equal(lab.workers.length, 2);
});

test("a worker that dies is reported, and the next one finishes the work", async (t) => {
  const lab = await started(t, ["a"]);
  lab.set("x", 1);
  lab.workers[0].die();
  assert.deepEqual([status(), element("#failure").hidden], ["failed", false]);
  await lab.scheduler.start();
  await lab.answerAll();
  assert.deepEqual([lab.shown("a"), status()], ["x=1", "ready"]);
});

test("a Python that cannot start is reported", async (t) => {
  t.mock.method(console, "error", () => {});
  const address = { settings: new URLSearchParams() };
  const scheduler = new Scheduler(address, { version: 0, busy: 0 }, () => Promise.reject());
  await scheduler.start();
  assert.deepEqual([status(), scheduler.everStarted], ["failed", false]);
  assert.match(element("#failure").textContent, /could not start/);
});

test("an action keeps the settings of its click, and runs once", async (t) => {
  const lab = await started(t, []);
  /** @type {unknown[]} */
  const made = [];
  const action = new Action("act", lab.scheduler.address.settings, (items) => made.push(...items));
  lab.scheduler.panels.push(action);
  lab.set("x", 1);
  assert.equal(lab.calls[0].x, "0");
  await lab.answer({ html: '{"add": ["item"]}', basis: { x: "0" } });
  assert.deepEqual([made, lab.scheduler.panels, lab.calls], [["item"], [], []]);
});
