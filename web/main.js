// Connects the address, the controls and the worker. No formula lives on this side.
import { Action } from "./action.js";
import { Address } from "./address.js";
import { listenForAdditions } from "./bringing.js";
import { listenToControls, showSettings } from "./controls.js";
import { listenForHighlights } from "./highlight.js";
import { notify } from "./notice.js";
import { prepareForOffline } from "./offline.js";
import { Panel } from "./panel.js";
import { listenToPlayers } from "./player.js";
import { DISPLAY_SETTINGS, showChosenCard } from "./projector.js";
import { listenToSaveMenus } from "./saving.js";
import { Scheduler } from "./scheduler.js";
import { CARRIED, copyLink, unpackCarried } from "./sharing.js";
import { Shelf } from "./shelf.js";
import { element, elements, origin, site } from "./site.js";
import { Student } from "./student.js";

const main = element("main");
const home = { title: document.title, content: [...main.childNodes] };
const address = new Address();
const student = new Student();
const shelf = new Shelf(() => {
  for (const panel of scheduler.panels)
    panel.unconfirmed = panel.outdated = !panel.once || panel.unconfirmed;
  scheduler.update();
});
const scheduler = new Scheduler(address, shelf, student);

/** @type {string | undefined} */
let mounted;

function navigate() {
  address.read();
  const facts = Object.hasOwn(site.pages, address.page) ? site.pages[address.page] : undefined;
  if (address.page !== mounted) mount(facts);
  for (const panel of scheduler.panels) panel.unconfirmed = true;
  scheduler.expect(false);
  showNotice(facts);
  unpackCarried(address.settings, shelf);
  refresh();
}

/** @param {import("./site.js").PageFacts | undefined} facts */
function mount(facts) {
  if (facts) {
    const template = /** @type {HTMLTemplateElement} */ (element(`#page-${address.page}`));
    main.replaceChildren(template.content.cloneNode(true));
  } else main.replaceChildren(...home.content);
  scheduler.panels = Object.entries(facts?.panels ?? {}).map(
    ([name, panel]) => new Panel(element(`[data-panel="${name}"]`), panel),
  );
  document.title = facts ? `${facts.title} · lmir` : home.title;
  for (const link of elements(document, "nav a")) {
    link.ariaCurrent = link.dataset.page === address.page ? "page" : null;
    if (link.ariaCurrent) link.scrollIntoView({ block: "nearest", inline: "center" });
  }
  if (mounted !== undefined) main.focus({ preventScroll: true });
  scrollTo(0, 0);
  mounted = address.page;
}

/** @param {import("./site.js").PageFacts | undefined} facts */
function showNotice(facts) {
  const known = [CARRIED, ...DISPLAY_SETTINGS, ...(facts?.fields ?? [])];
  const stray = [...address.settings.keys()].find((name) => !known.includes(name))?.slice(0, 40);
  if (address.page && !facts)
    notify(`The lab has no page called “${address.page.slice(0, 40)}”. These are its pages.`);
  else if (facts && stray)
    notify(`This page has no setting called “${stray}”, so it ignores that part of the link.`);
  else notify("");
}

function refresh() {
  showSettings(main, address.settings);
  showChosenCard(main, address.settings);
  refreshLinks();
  scheduler.update();
}

function refreshLinks() {
  for (const link of elements(document, "a[data-page]")) {
    link.setAttribute("href", address.linkTo(link.dataset.page ?? ""));
  }
}

/** @type {Address["change"]} */
function change(changes, source, rapid = false) {
  address.change(changes, source, rapid);
  scheduler.expect(rapid);
  if (!rapid) return refresh();
  scheduler.update();
  showSettings(main, address.settings);
}

listenToControls(main, change, () => address.settings);
listenToPlayers(main, change);
listenForHighlights(main);
listenForAdditions(shelf, student);
listenToSaveMenus();
main.addEventListener("change", () => {
  address.flush();
  refreshLinks();
});
main.addEventListener("click", (event) => {
  const halted = origin(event, "[data-again]")?.closest("[data-panel]");
  for (const panel of scheduler.panels) panel.unconfirmed ||= panel.root === halted;
  const action = origin(event, "[data-action]")?.dataset.action;
  if (action) scheduler.panels.push(new Action(action, shelf));
  if (halted || action) scheduler.update();
  if (origin(event, "#copy-link")) copyLink(address, shelf);
  if (origin(event, "#copy-embed")) copyLink(address, shelf, true);
  if (origin(event, "#print")) print();
});
element("#stop").addEventListener("click", () => scheduler.stop());
// A browser remembers a script that failed to load, so a first start is tried again by reloading.
element("#restart").addEventListener("click", () =>
  scheduler.everStarted ? scheduler.start() : location.reload(),
);
addEventListener("popstate", navigate);

const started = scheduler.start();
navigate();
shelf.load();
started.then(prepareForOffline);
