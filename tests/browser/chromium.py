"""Finding Chromium, or installing it: `python -m tests.browser.chromium`."""

import os
import shutil
import subprocess
import sys

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
SHELL = "chromium-headless-shell"  # which opens a tab far sooner, since it has no window to draw
WHOLE = ["chromium", "google-chrome", "google-chrome-stable", "chromium-browser"]


def on_path(names=(SHELL, *WHOLE)):
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright, path=None):
    return playwright.chromium.launch(executable_path=path or on_path(), args=QUIET)


def install_from_debian():
    if not shutil.which("apt-get") or not (os.geteuid() == 0 or shutil.which("sudo")):
        return
    apt = ["apt-get", "-qq"] if os.geteuid() == 0 else ["sudo", "-n", "apt-get", "-qq"]
    subprocess.run([*apt, "update"])
    # Ubuntu has no such package.
    if subprocess.run(["apt-cache", "show", SHELL], capture_output=True).stdout:
        subprocess.run([*apt, "install", "-y", SHELL])


if __name__ == "__main__":
    if not on_path():
        install_from_debian()
    if not on_path() and "--or-playwright" in sys.argv:
        sys.exit(
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode
        )
