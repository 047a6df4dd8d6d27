// node bundle.js WEB OUT: bundle the lab's scripts and styles. Run where node_modules is.
import { createRequire } from "node:module";
import { join, resolve } from "node:path";

/** @type {typeof import("esbuild")} */
const esbuild = createRequire(resolve("package.json"))("esbuild");
const [web, out] = process.argv.slice(2);

await esbuild.build({
  entryPoints: { main: join(web, "main.js"), lab: join(web, "styles/lab.css") },
  outdir: out,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  nodePaths: [resolve("node_modules")],
  loader: { ".woff2": "file" },
  logLevel: "error",
});

await esbuild.build({
  entryPoints: [join(web, "interpreter.js")],
  outdir: join(out, "pyodide"),
  bundle: true,
  format: "esm",
  minify: true,
  alias: { pyodide: "./pyodide.js" },
  external: ["./pyodide.js"],
});
