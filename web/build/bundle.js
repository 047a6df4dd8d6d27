// node bundle.js WEB OUT EXTRA: bundle the scripts and styles. Run where node_modules is.
// The site's go to OUT. The single file's, and the service worker, go to EXTRA.
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { PACKS } from "../packs.js";

/** @type {typeof import("esbuild")} */
const esbuild = createRequire(resolve("package.json"))("esbuild");
const [web, out, extra] = process.argv.slice(2);

/** @param {import("esbuild").BuildOptions} options */
function build(options) {
  const nodePaths = [resolve("node_modules")];
  return esbuild.build({
    bundle: true,
    minify: true,
    format: "esm",
    nodePaths,
    logLevel: "error",
    ...options,
  });
}

const entryPoints = { main: join(web, "main.js"), lab: join(web, "styles/lab.css") };
const hosted = { "lmir-launch": join(web, "launch.js") };
const worker = await build({
  entryPoints: [join(web, "single-file/worker.js")],
  format: "iife",
  write: false,
});

await Promise.all([
  build({
    entryPoints: [join(web, "early.js")],
    outdir: out,
    alias: hosted,
  }),
  build({
    entryPoints,
    outdir: out,
    external: ["./early.js"],
    splitting: true,
    loader: { ".woff2": "file" },
    alias: hosted,
  }),
  build({
    entryPoints,
    outdir: extra,
    loader: { ".woff2": "dataurl" },
    alias: { "lmir-launch": join(web, "single-file/launch.js") },
    banner: { js: `globalThis.WORKER_SOURCE=${JSON.stringify(worker.outputFiles?.[0].text)};` },
  }),
  build({ entryPoints: [join(web, "service-worker.js")], outdir: extra, format: "iife" }),
  ...Object.keys(PACKS).map((kind) =>
    build({
      entryPoints: [join(web, "interpreter.js")],
      outfile: join(out, `pyodide/interpreter-${kind}.js`),
      define: { KIND: JSON.stringify(kind) },
      alias: { pyodide: "./pyodide.js", "pyodide/pyodide.asm.mjs": "./pyodide.asm.js" },
      external: ["./pyodide.js", "./pyodide.asm.js"],
    }),
  ),
]);
