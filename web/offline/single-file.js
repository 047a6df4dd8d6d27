// How the single file starts Python and reads its files. PyScript cannot run from disk without
// patches to its code, so this starts Pyodide itself, behind the same interface as python/launch.js.

import { fromBase64 } from "../base64.js";
import { element } from "../dom.js";
import { connect } from "../python/calls.js";
import { gunzip } from "../python/worker/archives.js";
import { readParts } from "../python/worker/parts.js";

/** @param {string} path */
export async function readFile(path) {
  if (path.startsWith("blob:")) return (await fetch(path)).arrayBuffer();
  return gunzip(fromBase64(element(`script[data-file="${path}"]`).textContent ?? ""));
}

/** @type {typeof import("../python/launch.js").startWorker} */
export async function startWorker(onItsWay) {
  onItsWay(); // unpacking takes too long for the page to wait
  const { source, parts } = await readParts("lab", readFile);
  const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("", [port2]);
  const sync = connect(port1);
  await sync.start(parts);
  return Object.assign(worker, { sync });
}
