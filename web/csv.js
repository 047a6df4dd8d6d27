// A table or a result list on the page, as spreadsheets read it.
import { csvFormatRows } from "d3-dsv";
import { elements } from "./site.js";

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** @param {HTMLElement} table */
export function csv(table) {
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
