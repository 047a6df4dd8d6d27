// Taking results away: each card's tables as CSV, and its charts as SVG and PNG.
import { csv } from "./csv.js";
import { png, svg } from "./pictures.js";
import { elements } from "./site.js";

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function save(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A card's menu lists what the card shows at the moment that it is opened. */
export function listenToSaveMenus() {
  /** @param {Event} event */
  function fill({ target }) {
    const card =
      target instanceof HTMLElement && target.matches(".save[open]") && target.closest(".card");
    if (!card) return;
    const page = location.hash.replace(/^#\/|\?.*/g, "");
    /** @param {Element} part */
    const name = (part) => part.closest("[id]")?.id ?? page;
    const buttons = [
      ...elements(card, "table, .hits").map((table) =>
        button(`${name(table)}.csv`, async () => `\uFEFF${csv(table)}\n`),
      ),
      ...elements(card, ".chart > svg, svg.diagram").flatMap((chart) => [
        button(`${name(chart)}.svg`, async () => svg(chart)),
        button(`${name(chart)}.png`, () => png(chart)),
      ]),
    ];
    elements(card, ".save .shown")[0].replaceChildren(...buttons);
  }
  document.addEventListener("toggle", fill, true);
}

/**
 * @param {string} file
 * @param {() => Promise<BlobPart>} make
 */
function button(file, make) {
  const onclick = async () => save(file, await make());
  return Object.assign(document.createElement("button"), {
    type: "button",
    textContent: file,
    onclick,
  });
}
