// One card on its own: enlarged for a projector, or bare for embedding in a course page.
import { elements } from "./site.js";

export const DISPLAY_SETTINGS = ["card", "embed"];

/**
 * @param {HTMLElement} root
 * @param {URLSearchParams} settings
 */
export function showChosenCard(root, settings) {
  const cards = elements(root, ".panels .card");
  const chosen = cards[Number(settings.get("card")) - 1];
  cards.forEach((card, at) => {
    card.classList.toggle("alone", card === chosen);
    const button = elements(card, ".enlarge")[0];
    button.dataset.set = JSON.stringify({ card: card === chosen ? null : at + 1 });
    button.textContent = card === chosen ? "Show all" : "Enlarge";
  });
  const display = settings.get("embed") === "on" ? "embedded" : chosen ? "projector" : "page";
  const before = document.documentElement.dataset.display ?? "unrouted";
  if (before === display) return;
  document.documentElement.dataset.display = display;
  if (before !== "unrouted") dispatchEvent(new Event("resize"));
}
