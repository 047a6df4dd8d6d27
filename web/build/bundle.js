// node bundle.js WEB OUT EXTRA: bundle the scripts and styles. Run where node_modules is.
// The site's go to OUT. The single file's, and the service worker, go to EXTRA.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";

const require = createRequire(resolve("package.json"));
/** @type {typeof import("esbuild")} */
const esbuild = require("esbuild");
/** @type {typeof import("lightningcss")} */
const lightning = require("lightningcss");
const [web, out, extra] = process.argv.slice(2);

/** The oldest Safari that Pyodide runs on, and the other browsers of its time. */
const OLDEST = Object.entries({ chrome: [112, 0], firefox: [112, 0], safari: [16, 4] });

/** @param {import("esbuild").BuildOptions} options */
function build(options) {
  const nodePaths = [resolve("node_modules")];
  return esbuild.build({
    bundle: true,
    minify: true,
    format: "esm",
    target: OLDEST.map(([browser, version]) => browser + version.join(".")),
    nodePaths,
    loader: { ".py": "text" },
    logLevel: "error",
    ...options,
  });
}

/** @param {string} filename A style sheet to rewrite, since esbuild leaves light-dark() as it is. */
function lowerColours(filename) {
  const targets = Object.fromEntries(
    OLDEST.map(([browser, [major, minor]]) => [browser, (major << 16) | (minor << 8)]),
  );
  const code = readFileSync(filename);
  writeFileSync(filename, lightning.transform({ filename, code, targets, minify: true }).code);
}

const entryPoints = { main: join(web, "main.js"), lab: join(web, "styles/lab.css") };
const hosted = { "lmir-launch": join(web, "python/launch.js") };

await Promise.all([
  build({
    entryPoints: [join(web, "python/early.js")],
    outdir: out,
    alias: hosted,
  }),
  build({
    entryPoints,
    outdir: out,
    external: ["./early.js"],
    splitting: true,
    loader: { ".woff2": "file", ".py": "text" },
    alias: hosted,
  }),
  build({
    entryPoints,
    outdir: extra,
    loader: { ".woff2": "dataurl" },
    alias: { "lmir-launch": join(web, "offline/single-file.js") },
  }),
  build({ entryPoints: [join(web, "offline/service-worker.js")], outdir: extra, format: "iife" }),
  build({
    entryPoints: [join(web, "python/worker/interpreter.js")],
    outdir: join(out, "pyodide"),
    alias: { "pyodide/pyodide.asm.mjs": "./pyodide.asm.js" },
    external: ["./pyodide.asm.js", "node:*", "ws"],
  }),
  build({
    entryPoints: { standalone: join(web, "python/worker/standalone.js") },
    outdir: out,
    format: "iife",
    define: { "import.meta.url": "location.href" },
    external: ["node:*", "ws"], // Pyodide imports these only under Node
  }),
]);
for (const folder of [out, extra]) lowerColours(join(folder, "lab.css"));
