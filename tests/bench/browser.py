"""In the browser, once Python is up: queries, sweeps, sliders and memory."""

import contextlib
import itertools
import json
import statistics
import tempfile
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from lmir.lab import pages
from lmir.site.build import build
from tests.bench.report import Row
from tests.browser import chromium
from tests.browser.harness import Tab, plain_server

PLAIN = "One plain-loop query"
ROUNDS = 5

# Each page's main slider, the settings that show it, and the panel to have in view.
SLIDERS = [
    ("sentences", "discount", {}, "ranking"),
    ("ngrams", "k", {"smoothing": "add-k"}, "table"),
    ("sparsity", "order", {}, "passage"),
    ("generate", "temperature", {}, "next_word"),
    ("evaluate", "discount", {}, "passage"),
    ("tokens", "merges", {}, "merging"),
    ("spelling", "error_rate", {}, "correction"),
    ("classify", "length", {}, "confusion"),
    ("authorship", "deviations", {"card": "1"}, "verdict"),
    ("markov", "walk", {}, "walk"),
    ("search", "tiny_weight", {}, "small_picture"),
    ("search", "weight", {}, "results"),
    ("mismatch", "synonym_weight", {}, "repair"),
    ("experiments", "k", {}, "measures"),
]

# A drag: a move, then the frame after every result in view has caught up, then the next move.
DRAG = """async ([name, panel, first, moves]) => {
    const slider = document.getElementById(`${name}-control`);
    document.querySelector(`[data-panel$="/${panel}"]`).scrollIntoView({ block: "nearest" });
    const shown = [...document.querySelectorAll(".panels .panel:not(.lead *)")].filter(one => {
        const { top, bottom } = one.getBoundingClientRect();
        return one.checkVisibility() && top < innerHeight && bottom > 0;
    });
    await new Promise(done => setTimeout(done, 100));
    const [low, high, step] = [slider.min, slider.max, slider.step].map(Number);
    const stops = Math.round((high - low) / step) - 1, times = [];
    for (let move = first; move < first + moves; move++) {
        const before = slider.value;
        slider.value = low + step * (1 + ((move + 1) * 37) % stops);
        if (slider.value === before) continue;
        const start = performance.now();
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise(done => {
            const watcher = new MutationObserver(check);
            function check() {
                if (shown.every(one => one.ariaBusy !== "true")) done(watcher.disconnect());
            }
            for (const one of shown) watcher.observe(one, { attributeFilter: ["aria-busy"] });
            check();
        });
        await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
        times.push((performance.now() - start) / 1000);
    }
    return times;
}"""

# The longest time for which the main thread could not answer a message to itself.
WATCH = """address => new Promise(done => {
    const { port1, port2 } = new MessageChannel();
    let last, longest = 0;
    port1.onmessage = () => {
        const now = performance.now();
        longest = Math.max(longest, now - (last ?? now));
        last = now;
        if (document.documentElement.dataset.engine === "ready") done(longest);
        else setTimeout(() => port2.postMessage(0));
    };
    addEventListener("hashchange", () => port2.postMessage(0), { once: true });
    location.hash = address;
})"""


@contextlib.contextmanager
def lab():
    """A browser, and the address and folder of a site with Cranfield."""
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder), ["cranfield"], download=False)
        with sync_playwright() as playwright, plain_server(Path(folder)) as url:
            yield chromium.launch(playwright, chromium.on_path(chromium.WHOLE)), url, folder


def heap(tab):
    return tab.page.workers[0].evaluate("pyodide._module.HEAP8.length")


def in_worker(tab, function):
    """Call a function of in_worker.py in the tab's worker."""
    names = ("timing.py", "in_worker.py")
    sources = {name: Path(__file__).with_name(name).read_text("utf-8") for name in names}
    script = """([sources, code]) => {
        for (const [name, source] of Object.entries(sources)) pyodide.FS.writeFile(name, source);
        return pyodide.runPython(code);
    }"""
    code = f"import json, in_worker; json.dumps(in_worker.{function}())"
    return json.loads(tab.page.workers[0].evaluate(script, [sources, code]))


def rows():
    with lab() as (browser, url, _):
        tab = Tab(browser, url)
        for name in pages.NAMES:
            tab.open(name)
        yield Row(
            "Heap after visiting every page", heap(tab), "The limit", 2**28, at_most=1, unit="B"
        )
        before = heap(tab.open("search"))
        tab.page.evaluate(DRAG, ["weight", "results", 0, 1000])
        yield Row(
            "Heap after 1,000 slider moves",
            heap(tab.settle()),
            "Before",
            before,
            at_most=1,
            unit="B",
        )

        ours, plain = in_worker(tab, "one_query")
        yield Row("One Cranfield query", ours, PLAIN, plain, at_least=100)
        ours, plain = in_worker(tab, "sweep")
        yield Row("MAP at 19 values of λ", ours, PLAIN, plain, at_most=12)

        for name, slider, settings, panel in SLIDERS:
            tab.open(name, **settings).page.evaluate(DRAG, [slider, panel, 0, 10])  # warms the code
            drags = [partial(slow_move, tab, slider, panel, 10 + 20 * at) for at in range(ROUNDS)]
            title = f"Slider to repaint on {pages.load(name).title}, `{slider}`"
            yield against_plain_loop(title, tab, drags)

        tab.open("search").page.evaluate("document.getElementById('sweep-chart').scrollIntoView()")
        analyzers = itertools.product(["on", "off"], ["whitespace", "words", "wordpunct"])
        sweeps = [partial(longest_task, tab, lowercase, tokens) for lowercase, tokens in analyzers]
        yield against_plain_loop("Longest main-thread task during a new sweep", tab, sweeps[1:])


def against_plain_loop(title, tab, measurements):
    """The plain loop takes its turn after each measurement."""
    rounds = [(measure(), in_worker(tab.settle(), "baseline")) for measure in measurements]
    ours, plain = map(statistics.median, zip(*rounds, strict=True))
    return Row(title, ours, PLAIN, plain, at_most=1)


def slow_move(tab, slider, panel, first):
    times = tab.settle().page.evaluate(DRAG, [slider, panel, first, 20])
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def longest_task(tab, lowercase, tokens):
    return tab.page.evaluate(WATCH, f"#/search?lowercase={lowercase}&tokens={tokens}") / 1000
