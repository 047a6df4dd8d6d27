"""Run tests/package inside Pyodide, on the very runtime that the site ships."""

import os
import subprocess
import sys

from lmir.resources import ROOT
from lmir.site import runtime, tools

TEST_WHEELS = [
    "pytest==9.2.0",
    "pluggy==1.7.0",
    "iniconfig==2.3.1",
    "packaging==26.4",
    "pygments==2.21.1",
    "platformdirs==4.16.0",
]

if __name__ == "__main__":
    folders = [runtime.runtime_folder(), tools.browser_wheels(TEST_WHEELS)[0].parent, ROOT]
    data = os.environ.get("LMIR_DATA")
    command = [tools.program("node"), ROOT / "tests/pyodide/run.js", *folders]
    command += [os.path.realpath(data) if data else "", *(sys.argv[1:] or ["tests/package"])]
    sys.exit(subprocess.run(command, cwd=tools.node_folder()).returncode)
