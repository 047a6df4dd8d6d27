// One line under the header, for what concerns the whole page.
import { element } from "./site.js";

/** @param {string} message An empty one hides the line. */
export function notify(message) {
  Object.assign(element("#notice"), { textContent: message, hidden: !message });
}
