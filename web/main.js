// Connects the address, the controls and the worker. No formula lives on this side.
import { Address } from "./address.js";
import { listenToControls, showSettings } from "./controls.js";
import { listenForHighlights } from "./highlight.js";
import { Panel } from "./panel.js";
import { listenToPlayers } from "./player.js";
import { Scheduler } from "./scheduler.js";
import { element, elements, origin, site } from "./site.js";

const main = element("main");
const home = { title: document.title, content: [...main.childNodes] };
const address = new Address();
const scheduler = new Scheduler(address);

/** @type {string | undefined} */
let mounted;

function navigate() {
  address.read();
  const facts = Object.hasOwn(site.pages, address.page) ? site.pages[address.page] : undefined;
  if (address.page !== mounted) mount(facts);
  for (const panel of scheduler.panels) panel.unconfirmed = true;
  scheduler.dragging = false;
  showNotice(facts);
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
  const notice = element("#notice");
  const strays = [...address.settings.keys()].filter((name) => !facts?.fields.includes(name));
  notice.textContent = "";
  if (address.page && !facts) {
    notice.textContent = `The lab has no page called “${address.page.slice(0, 40)}”. These are its pages.`;
  } else if (facts && strays.length) {
    notice.textContent = `This page has no setting called “${strays[0].slice(0, 40)}”, so it ignores that part of the link.`;
  }
  notice.hidden = !notice.textContent;
}

function refresh() {
  showSettings(main, address.settings);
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
  scheduler.dragging = rapid;
  refresh();
}

listenToControls(main, change, () => address.settings);
listenToPlayers(main, change);
listenForHighlights(main);
main.addEventListener("change", () => {
  address.flush();
  refreshLinks();
});
main.addEventListener("click", (event) => {
  const halted = origin(event, "[data-again]")?.closest("[data-panel]");
  for (const panel of scheduler.panels) panel.unconfirmed ||= panel.root === halted;
  if (halted) scheduler.update();
});
element("#stop").addEventListener("click", () => scheduler.stop());
element("#restart").addEventListener("click", () => scheduler.start());
addEventListener("popstate", navigate);

navigate();
scheduler.start();
