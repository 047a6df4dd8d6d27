import contextlib
import json
from pathlib import Path

from playwright.sync_api import sync_playwright

from lmir.resources import cache_folder
from lmir.site.build import build
from tests.bench.report import Row
from tests.browser import chromium
from tests.browser.harness import Tab, plain_server


def in_worker(tab, function):
    """Call a function of in_worker.py in the tab's worker."""
    sources = {
        name: Path(__file__).with_name(name).read_text("utf-8")
        for name in ("timing.py", "in_worker.py")
    }
    script = """([sources, code]) => {
        for (const [name, source] of Object.entries(sources)) pyodide.FS.writeFile(name, source);
        return pyodide.runPython(code);
    }"""
    code = f"import json, in_worker; json.dumps(in_worker.{function}())"
    return json.loads(tab.page.workers[0].evaluate(script, [sources, code]))


@contextlib.contextmanager
def lab():
    """A browser, and the address of a site with Cranfield."""
    folder = cache_folder() / "benchmark-site"
    build(folder, ["cranfield"], download=False)
    with sync_playwright() as playwright, plain_server(folder) as url:
        yield chromium.launch(playwright), url


def heap(tab):
    return tab.page.workers[0].evaluate("pyodide._module.HEAP8.length")


def rows():
    with lab() as (browser, url):
        tab = Tab(browser, url).open("search")
        ours, plain = in_worker(tab, "one_query")
        yield Row("One Cranfield query, in the worker", ours, "The plain loop", plain, at_least=100)
