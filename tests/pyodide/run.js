// The Node half of run.py.
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

/** @type {typeof import("pyodide")} */
const { loadPyodide } = await import(
  pathToFileURL(resolve("node_modules/pyodide/pyodide.mjs")).href
);
const [runtime, wheels, checkout, data, ...pytestArguments] = process.argv.slice(2);

const pyodide = await loadPyodide({
  stdLibURL: join(runtime, "pyodide/stdlib.zip"),
  env: { LMIR_DATA: data && "/data", PYTHONDONTWRITEBYTECODE: "1" },
});
const archives = [
  join(runtime, "packages.zip"),
  join(runtime, "readers.zip"),
  ...readdirSync(wheels).map((w) => join(wheels, w)),
];
for (const archive of archives) {
  pyodide.unpackArchive(new Uint8Array(readFileSync(archive)), "zip", { extractDir: "/packages" });
}
pyodide.mountNodeFS("/checkout", checkout);
// pytest needs parts of the standard library that the site leaves out.
pyodide.FS.writeFile("/rest.zip", readFileSync("node_modules/pyodide/python_stdlib.zip"));
if (data) pyodide.mountNodeFS("/data", data);

try {
  process.exitCode = pyodide.runPython(`
    import os, sys
    sys.path += ["/packages", "/rest.zip"]
    os.chdir("/checkout")
    import pytest
    options = ["--capture=sys", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
    int(pytest.main(options + ${JSON.stringify(pytestArguments)}))
  `);
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
