// Taking results away: each card's tables as CSV, and its charts as SVG and PNG.
import { csvFormatRows } from "d3-dsv";
import { elements } from "./site.js";

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const PAINT = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "stroke-linejoin",
  "paint-order",
  "font-size",
  "font-weight",
  "font-family",
  "text-anchor",
];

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

/** @param {HTMLElement} table */
function csv(table) {
  if (table instanceof HTMLTableElement) {
    const filled = (/** @type {HTMLTableCellElement} */ cell) => [
      cellText(cell),
      ...Array(cell.colSpan - 1).fill(""),
    ];
    return csvFormatRows([...table.rows].map((row) => [...row.cells].flatMap(filled)));
  }
  const columns = [".rank", ".title", ".score", ".tag"];
  const rows = elements(table, "li").map((hit) =>
    columns.map((part) => elements(hit, part).slice(0, 1).map(cellText).join("")),
  );
  return csvFormatRows([["rank", "document", "score", "judgment"], ...rows]);
}

/**
 * A number in the form that spreadsheets read. Anything else that could be taken for a formula, or a
 * fraction for a date, gets an apostrophe.
 * @param {HTMLElement} cell
 */
function cellText(cell) {
  const copy = /** @type {HTMLElement} */ (cell.cloneNode(true));
  for (const below of elements(copy, ".stack-cell")) below.prepend(" ");
  const typed = /** @type {HTMLInputElement[]} */ (elements(cell, "input")).map(
    ({ value }) => value,
  );
  const text = [copy.textContent, ...typed].join(" ").replace(/\s+/g, " ").trim();
  const plain = text
    .replace(/^−/, "-")
    .replace(/,(?=\d{3}\b)/g, "")
    .replace(
      / × 10(⁻?)([⁰¹²³⁴-⁹]+)$/,
      (_, minus, digits) =>
        `e${minus && "-"}${[...digits].map((d) => SUPERSCRIPTS.indexOf(d)).join("")}`,
    );
  if (/^-?\d*\.?\d+(e-?\d+)?%?$/.test(plain)) return plain;
  return /^([=+\-@＝＋－＠]|\d+\/\d+$)/.test(text) ? `'${text}` : text;
}

/**
 * A drawing that no longer needs the page's style sheet.
 * @param {Element} chart
 */
function svg(chart) {
  const copy = /** @type {SVGSVGElement} */ (chart.cloneNode(true));
  const twins = [copy, ...copy.querySelectorAll("*")];
  [chart, ...chart.querySelectorAll("*")].forEach((part, at) => {
    const style = getComputedStyle(part);
    for (const name of PAINT) twins[at].setAttribute(name, style.getPropertyValue(name));
    twins[at].removeAttribute("href");
  });
  const { x, y, width, height } = copy.viewBox.baseVal;
  const frame = {
    viewBox: `${x - 8} ${y - 8} ${width + 16} ${height + 16}`,
    width: width + 16,
    height: height + 16,
  };
  for (const [name, value] of Object.entries(frame)) copy.setAttribute(name, String(value));
  copy.setAttribute(
    "style",
    `background:${getComputedStyle(chart.closest(".card") ?? chart).backgroundColor}`,
  );
  copy.querySelector("style")?.remove();
  copy.removeAttribute("aria-hidden");
  return new XMLSerializer().serializeToString(copy);
}

/**
 * @param {Element} chart
 * @returns {Promise<Blob>}
 */
async function png(chart) {
  const image = Object.assign(new Image(), {
    src: `data:image/svg+xml,${encodeURIComponent(svg(chart))}`,
  });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), {
    width: 2 * image.width,
    height: 2 * image.height,
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject())),
  );
}
