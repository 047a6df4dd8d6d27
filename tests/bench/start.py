"""Start-up, against a stock PyScript page that loads NumPy's full wheel."""

import gzip
import shutil
import statistics
import tempfile
import time
from http.server import ThreadingHTTPServer
from pathlib import Path

from lmir.site import runtime, tools
from tests.bench.browser import lab
from tests.bench.report import Row
from tests.browser.harness import QuietHandler, running

STOCK = """<!doctype html><script type="module" src="pyscript/core.js"></script>
<script type="py" worker config="config.json">
import numpy
print("answer", numpy.arange(4).sum())
</script>"""
CONFIG = '{"interpreter": "./pyodide/pyodide.mjs", "sync_main_only": true, "files": {"%s": "./*"}}'
# So that the lab tells of its answer as the stock page does.
REPORT = """new MutationObserver((_, watcher) => {
    if (!document.querySelector("#left-ranking h3")?.textContent.includes("0.3")) return;
    console.log("answer 6");
    watcher.disconnect();
}).observe(document, { subtree: true, attributeFilter: ["aria-busy"] })"""
BYTES_PER_SECOND = 20e6 / 8
REPEATS = 7
SETTLE_SECONDS = 1.5  # for Chromium to finish opening its own window, which is no page's cost


def stock_site(folder):
    modules = tools.node_folder() / "node_modules"
    shutil.copytree(modules / "@pyscript/core/dist", folder / "pyscript")
    shutil.copytree(modules / "pyodide", folder / "pyodide")
    [wheel] = [one for one in tools.browser_wheels(runtime.WHEELS) if one.name.startswith("numpy")]
    shutil.copy(wheel, folder)
    (folder / "index.html").write_text(STOCK)
    (folder / "config.json").write_text(CONFIG % wheel.name)


class Host(QuietHandler):
    """Like GitHub Pages: gzip, and ten minutes in the cache. It can be slowed down."""

    def do_GET(self):
        server, name = self.server, self.path.lstrip("/")
        path = server.folder / (f"{name}index.html" if name.endswith("/") else name)
        if not path.is_file():
            return self.send_error(404)
        if path not in server.packed:
            server.packed[path] = gzip.compress(path.read_bytes(), 6)
        body = server.packed[path]
        server.sent += len(body)
        self.send_response(200)
        headers = {"Content-Type": self.guess_type(path), "Content-Encoding": "gzip"}
        for header in (
            headers | {"Content-Length": len(body), "Cache-Control": "max-age=600"}
        ).items():
            self.send_header(*header)
        self.end_headers()
        for at in range(0, len(body), 2**14):
            if server.slow:
                server.free_at = (
                    max(server.free_at, time.monotonic() - 0.002)
                    + len(body[at : at + 2**14]) / BYTES_PER_SECOND
                )
                time.sleep(max(0, server.free_at - time.monotonic()))
            self.wfile.write(body[at : at + 2**14])
        return None


def answer(page, url):
    with page.expect_console_message(lambda message: "answer 6" in message.text, timeout=60_000):
        page.goto(url, wait_until="commit")


def stock_answer(page, url):
    answer(page, f"{url}stock/")


def content(page, url):
    page.goto(f"{url}lab/#/search", wait_until="commit")
    page.wait_for_selector("#left-ranking li")


def live_answer(page, url):
    """At a λ that the build has not worked out in advance."""
    answer(page, f"{url}lab/#/search?weight=0.3")


def visits(browser, server, url, visit, count):
    """Seconds and bytes for a cold visit, and then for each return with a warm cache."""
    context, measured = browser.new_context(service_workers="block"), []
    page = context.new_page()
    page.add_init_script(REPORT)
    time.sleep(SETTLE_SECONDS)
    for _ in range(count):
        page.goto("about:blank")
        start, server.sent = time.perf_counter(), 0
        visit(page, url)
        measured.append((time.perf_counter() - start, server.sent))
    context.close()
    return measured


def rows():
    with lab() as (browser, _, site), tempfile.TemporaryDirectory() as folder:
        server = ThreadingHTTPServer(("127.0.0.1", 0), Host)
        server.handle_error = lambda *details: None
        vars(server).update(folder=Path(folder), packed={}, sent=0, slow=False, free_at=0)
        shutil.copytree(site, server.folder / "lab")
        stock_site(server.folder / "stock")
        with running(server) as url:
            both = (live_answer, stock_answer)
            rounds = [
                [visits(browser, server, url, visit, 2) for visit in both]
                for _ in range(REPEATS + 1)
            ][1:]
            for when, (name, most) in enumerate({"cold": 0.55, "on return": 0.5}.items()):
                ours, stock = (
                    statistics.median(one[side][when][0] for one in rounds) for side in (0, 1)
                )
                yield Row(
                    f"First live answer on Search, {name}", ours, "Stock page", stock, at_most=most
                )
            yield Row(
                "Download up to that answer, as gzip",
                rounds[0][0][0][1],
                "The limit",
                8.5e6,
                at_most=1,
                unit="MB",
            )
            server.slow = True
            rounds = [
                [visits(browser, server, url, visit, 1)[0][0] for visit in (content, stock_answer)]
                for _ in range(3)
            ]
            ours, stock = map(statistics.median, zip(*rounds, strict=True))
            yield Row("Real content, cold, at 20 Mbit/s", ours, "Stock page", stock, at_most=0.15)
