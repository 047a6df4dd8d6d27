"""Node, npm and pip, and a cache for what they fetch."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from filelock import FileLock

from lmir.resources import ROOT, cache_folder
from lmir.site import SiteError

NODE_VERSION = 20
_NPM_FILES = [ROOT / "package.json", ROOT / "package-lock.json"]

# Wheels for the Python inside Pyodide. Change these together with pyodide in package.json.
# MarkupSafe has no wasm wheel, but the .py files of any other will do: hence the second platform.
_BROWSER_PLATFORM = [
    "--python-version=3.14",
    "--platform=pyemscripten_2026_0_wasm32",
    "--platform=win_amd64",
]


def digest(parts: Iterable[bytes | str | Path]) -> str:
    """A short name for some content. A path stands for the bytes of its file."""
    combined = hashlib.sha256()
    for part in parts:
        data = part.read_bytes() if isinstance(part, Path) else part
        combined.update(hashlib.sha256(data.encode() if isinstance(data, str) else data).digest())
    return combined.hexdigest()[:12]


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """A folder in the cache, which `make` fills the first time. It is there whole or not at all."""
    folder = cache_folder() / name
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.is_dir():
            with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                draft = Path(scratch, "draft")
                draft.mkdir()
                make(draft)
                draft.rename(folder)
    return folder


def run(command: Sequence[str | Path], failure: str, folder: Path | None = None) -> None:
    """Run a program quietly. If it fails, its output goes to a file that the message names."""
    result = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode:
        log = cache_folder() / "last-failure.log"
        log.write_bytes(result.stdout)
        raise SiteError(f"{failure} (details are in {log}).")


def program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise SiteError(
        f"Building the site needs Node.js {NODE_VERSION} or later with npm, but `{name}` is not on "
        "the PATH: install it from nodejs.org and try again."
    )


def node_folder() -> Path:
    """A folder whose node_modules has the packages that package-lock.json pins."""
    version = subprocess.run([program("node"), "--version"], capture_output=True, text=True).stdout
    major = version.strip().lstrip("v").partition(".")[0]
    if not major.isdecimal() or int(major) < NODE_VERSION:
        raise SiteError(
            f"Building the site needs Node.js {NODE_VERSION} or later, not {version.strip()}: "
            "install a newer one from nodejs.org and try again."
        )

    def install(folder: Path) -> None:
        print("Fetching PyScript and Pyodide…", flush=True)
        for file in _NPM_FILES:
            shutil.copyfile(file, folder / file.name)
        command = [program("npm"), "ci", "--omit=dev", "--ignore-scripts", "--fetch-retries=1"]
        run(command, "npm could not download PyScript and Pyodide: check the network", folder)

    return cached(f"node-{digest(_NPM_FILES)}", install)


def node(script: str, *arguments: str | Path) -> None:
    command = [program("node"), ROOT / "web/build" / script, *arguments]
    run(command, f"The build step {script} failed", node_folder())


def browser_wheels(requirements: Sequence[str]) -> list[Path]:
    def download(folder: Path) -> None:
        print("Fetching Python packages for the browser…", flush=True)
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        command += [
            *_BROWSER_PLATFORM,
            "--retries",
            "1",
            "--dest",
            os.fspath(folder),
            *requirements,
        ]
        run(command, "pip could not download the browser's Python packages: check the network")

    folder = cached(f"wheels-{digest([*_BROWSER_PLATFORM, *requirements])}", download)
    return sorted(folder.glob("*.whl"))
