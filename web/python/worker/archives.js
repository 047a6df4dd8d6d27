// Puts the archives that web/build/precompile.py writes into Python's file system.
// The browser unpacks them while it waits for the WebAssembly, far faster than Python could after.
import { unzipSync } from "fflate";

/** @typedef {Record<string, Uint8Array>} Files */

export const FOLDER = "/packages";

/**
 * @param {ArrayBuffer | Uint8Array<ArrayBuffer>} packed
 * @returns {Promise<ArrayBuffer>}
 */
export function gunzip(packed) {
  // Not through a Blob, which a worker in WebKit cannot read on a page from disk.
  const stream = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

/**
 * @param {ArrayBuffer | Uint8Array<ArrayBuffer>} archive
 * @returns {Promise<Files>}
 */
export async function unpack(archive) {
  return unzipSync(new Uint8Array(await gunzip(archive)));
}

/**
 * Pyodide's options for a Python that has these files, its standard library among them.
 * @param {Promise<Files[]>} archives
 * @returns {Parameters<typeof import("pyodide").loadPyodide>[0]}
 */
export function optionsToInstall(archives) {
  return {
    env: { PYTHONPATH: FOLDER },
    async fsInit(FS) {
      for (const files of await archives) write(FS, files);
    },
  };
}

/**
 * @param {import("pyodide").PyodideAPI["FS"]} FS
 * @param {Files} files
 */
export function write(FS, files) {
  const folders = new Set();
  for (const [name, content] of Object.entries(files)) {
    const path = `${FOLDER}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, content, { canOwn: true });
  }
}
