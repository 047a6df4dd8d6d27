// Connects the address, the controls and the worker. No formula lives on this side.

import { keep, listenToShelf } from "./data/buttons.js";
import { listenForFiles } from "./data/files/adding.js";
import { areHandIns, isZip, lessonsAmong } from "./data/files/claims.js";
import { PasteBox } from "./data/files/paste.js";
import { copyLink, isAboutData, titleChanges, unpackCarried } from "./data/sharing.js";
import { Shelf } from "./data/shelf.js";
import { newItems } from "./data/workspace.js";
import { element, elements, targetOf } from "./dom.js";
import { prepareForOffline } from "./offline/offline.js";
import { offerCopying } from "./page/copying.js";
import "./page/editor/element.js";
import { scrollToAsked } from "./page/focus.js";
import { listenToMenu, showInMenu } from "./page/menu.js";
import { notify } from "./page/notice.js";
import { Action } from "./page/panels/action.js";
import { listenForHighlights } from "./page/panels/highlight.js";
import { Panel } from "./page/panels/panel.js";
import { listenToSaveMenus } from "./page/panels/saving.js";
import { Scheduler } from "./page/panels/scheduler.js";
import { showChosenPane } from "./page/panes.js";
import { DISPLAY_SETTINGS, listenForEscape, showChosenCard } from "./page/projector.js";
import { Prompts } from "./page/prompts.js";
import { Address, visit } from "./page/settings/address.js";
import { listenToControls, showSettings } from "./page/settings/controls.js";
import { listenToPlayers } from "./page/settings/player.js";
import { Undo } from "./page/settings/undo.js";
import { marking, pageScripts, undownloaded } from "./page-scripts.js";
import { fetchForPage } from "./python/ahead.js";
import { startEngine, underWay } from "./python/engine.js";
import { Student } from "./python/sandbox/student.js";
import { site } from "./site.js";

const HEAD_START_MS = 250; // the longest that the first page waits for Python to set off

const main = element("main");
const home = { title: document.title, content: main.cloneNode(true) };
const prompts = new Prompts(main);
const address = new Address();
const student = new Student();
const undo = new Undo(address, change);
const pasteBox = new PasteBox();
const shelf = new Shelf(followShelf, () => scheduler.update());
const scheduler = new Scheduler(address, shelf, (listeners) =>
  startEngine(shelf, student, listeners),
);

/** @type {string | undefined} */
let mounted;

function navigate() {
  const before = address.read();
  const facts = Object.hasOwn(site.pages, address.page) ? site.pages[address.page] : undefined;
  const wasOpen = `${address.page}/${address.lesson}` === mounted;
  if (!wasOpen) mount(facts ? address.page : site.homePage);
  for (const panel of scheduler.panels) panel.unconfirmed ||= !panel.halted;
  scheduler.noteChange(false);
  showNotice(facts);
  undo.noteOpening(facts?.fields ?? []);
  undo.review(before);
  refresh();
  scrollToAsked(main, address.settings, wasOpen ? before : undefined);
  prompts.arrive();
  shelf.busyWith(unpackCarried(address.settings, shelf));
}

/** @param {string} page */
function mount(page) {
  const [facts, isHome] = [site.pages[page], page === site.homePage];
  fetchForPage(page, address.settings);
  if (!isHome) main.innerHTML = element(`#page-${page}`).textContent ?? "";
  else if (mounted !== undefined) main.replaceChildren(...home.content.cloneNode(true).childNodes);
  pasteBox.restore();
  offerCopying(main, address);
  const panels = Object.entries(facts.panels).map(
    ([name, panel]) => new Panel(element(`[data-panel="${name}"]`), panel),
  );
  scheduler.panels = [...panels, ...scheduler.panels.filter((panel) => panel instanceof Action)];
  document.title = isHome ? home.title : `${facts.title} · lmir`;
  showInMenu(page);
  if (mounted !== undefined) main.focus({ preventScroll: true });
  scrollTo(0, 0);
  mounted = `${address.page}/${address.lesson}`;
}

/** @param {import("./site.js").PageFacts | undefined} facts */
function showNotice(facts) {
  const known = [...DISPLAY_SETTINGS, ...(facts?.fields ?? [])];
  const stray = [...address.settings.keys()]
    .find((name) => !known.includes(name) && !isAboutData(name))
    ?.slice(0, 40);
  if (!facts)
    notify(`The lab has no page called “${address.page.slice(0, 40)}”. These are its pages.`);
  else if (stray)
    notify(`This page has no setting called “${stray}”, so it ignores that part of the link.`);
  else notify("");
}

function refresh() {
  address.amend(titleChanges(address.settings, shelf));
  showChosenCard(main, address.settings);
  // A lesson's cards have settings of their own.
  if (!main.querySelector("[data-course]")) {
    showChosenPane(main, address);
    showSettings(main, address.settings);
  }
  refreshLinks();
  for (const one of pageScripts) one.follow(lab);
  scheduler.update();
}

/**
 * A lesson goes to its page, and hand-ins go to the assignment that is open, or else to be marked.
 * @param {import("./data/files/reading.js").Picked[]} files
 * @returns The others.
 */
async function dataAmong(files) {
  const [assignment] = elements(main, "[data-course] [data-hand-in]");
  const toEdit = address.page === site.writing.page;
  const forEditor = toEdit && files.length === 1 && /\.(md|markdown)$/i.test(files[0].path);
  const lessons = forEditor ? files : await lessonsAmong(files);
  if (await areHandIns(files, lessons.length > 0)) {
    if (assignment && files.length === 1 && !isZip(files[0]))
      assignment.dispatchEvent(new CustomEvent("dropped", { detail: files[0].file }));
    else {
      await visit(address.linkTo(site.handIns.page));
      await marking.follow(lab);
      marking.script?.add(files);
    }
    return [];
  }
  for (const { file } of lessons) {
    const drafts = await import("./lessons/drafts.js").catch(undownloaded);
    await drafts?.receiveLesson(file, lab, toEdit);
  }
  return files.filter((one) => !lessons.includes(one));
}

function refreshLinks() {
  for (const link of elements(document, "a[data-page]")) {
    link.setAttribute("href", address.linkTo(link.dataset.page ?? ""));
  }
}

/** @param {boolean} fromOtherTab What happens there is no reason to take up stopped work. */
function followShelf(fromOtherTab) {
  for (const panel of scheduler.panels)
    if (!panel.once && !(panel.halted && fromOtherTab)) panel.unconfirmed = panel.outdated = true;
  refresh();
}

function endPreview() {
  address.reset(site.previewPage);
  shelf.preview(new Map());
}

/**
 * @param {string} name
 * @param {boolean} endsPreview Whether it adds the files that are being previewed.
 * @param {URLSearchParams} settings
 */
function act(name, endsPreview, settings) {
  // After a first click, the button stays for a moment.
  const underWay = scheduler.panels.some((panel) => panel.name === name);
  if (endsPreview && (underWay || !shelf.previewed.size)) return;
  const action = new Action(name, settings, (made) => {
    if (endsPreview) endPreview();
    shelf.busyWith(keep(newItems(made), shelf));
  });
  scheduler.panels.push(action);
}

/** @type {(...how: Parameters<Address["change"]>) => void} */
function change(changes, source, rapid = false) {
  undo.review(address.change(changes, source, rapid));
  scheduler.noteChange(rapid);
  if (!rapid) return refresh();
  scheduler.update();
  showSettings(main, address.settings);
}

listenToControls(main, change, () => address.settings, undo);
listenToPlayers(main, change);
listenForHighlights(main);
listenForEscape(main);
listenToMenu();
const addFiles = listenForFiles(address, shelf, pasteBox, dataAmong);
const lab = { address, shelf, scheduler, act, addFiles };
listenToShelf(shelf, student);
listenToSaveMenus();
main.addEventListener("change", () => {
  address.flush();
  refreshLinks();
});
main.addEventListener("click", (event) => {
  const halted = targetOf(event, "[data-again]")?.closest("[data-panel]");
  for (const panel of scheduler.panels) panel.unconfirmed ||= panel.root === halted;
  if (halted && student.resume(shelf.ran)) shelf.changed();
  const action = targetOf(event, "[data-action]")?.dataset.action;
  const endsPreview = targetOf(event, "[data-ends-preview]") !== null;
  const around = scheduler.panels.find(({ root }) => root === targetOf(event, "[data-panel]"));
  // A double click acts once.
  if (action && event.detail < 2) act(action, endsPreview, around?.settings ?? address.settings);
  if (halted || action) scheduler.update();
  if (endsPreview && !action) endPreview();
  if (targetOf(event, "#copy-link")) copyLink(address, shelf);
  if (targetOf(event, "#copy-embed")) copyLink(address, shelf, true);
  if (targetOf(event, "[data-prints]")) print();
});
element("#stop").addEventListener("click", () => {
  student.stop(shelf.ran);
  for (const { script } of pageScripts) script?.stop();
  scheduler.stop();
});
// A browser remembers a script that failed to load, so a first start is tried again by reloading.
element("#restart").addEventListener("click", () =>
  scheduler.everStarted ? scheduler.start() : location.reload(),
);
addEventListener("popstate", navigate);

const started = scheduler.start();
const patience = new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
Promise.race([underWay, patience]).then(() => {
  navigate();
  shelf.load();
});
started.then(prepareForOffline);
