// Starts the lab's Python, which takes longest, while the rest of the page is still being read.
import { startWorker } from "lmir-launch";

let onItsWay = () => {};
/** Starting a worker takes several turns on the page's thread, which laying out would hold up. */
export const underWay = new Promise((resolve) => (onItsWay = () => resolve(true)));

const started = [startWorker(onItsWay)];
started[0].then(onItsWay, onItsWay); // whoever takes it will hear of a failure

/** The worker that is already starting, or after that a new one. */
export function labWorker() {
  return started.pop() ?? startWorker(onItsWay);
}
