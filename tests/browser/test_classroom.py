"""One file, no network, faults, the projector and everyone's access."""

import shutil

import pytest

from lmir.lab import pages
from lmir.resources import ROOT
from tests.browser.actions import add, drop, run
from tests.browser.harness import Tab, plain_server

AXE = ROOT / "node_modules/axe-core/axe.min.js"
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
OPENED = {"search": {"why": "left:macbeth-2.3"}, "mismatch": {"repair": "rocchio"}}


@pytest.mark.parametrize("name", pages.NAMES)
def test_every_page_is_accessible_and_fits_a_phone(tab, name):
    page = tab.open(name, **OPENED.get(name, {})).page
    assert tab.texts(".halted, .problem:not([hidden], :empty)") == []
    page.evaluate(
        "document.querySelectorAll('.fold, .lesson').forEach(fold => { fold.open = true })"
    )
    page.evaluate("scrollTo(0, 0)")  # or a control may be half under the header
    page.evaluate(AXE.read_text("utf-8"))
    found = []
    for scheme, rules in (
        ("dark", {"type": "rule", "values": ["color-contrast"]}),
        ("light", WCAG),
    ):
        page.emulate_media(color_scheme=scheme)
        violations = page.evaluate(
            "async runOnly => (await axe.run({ runOnly, resultTypes: ['violations'] })).violations",
            rules,
        )
        found += [
            (scheme, v["id"], len(v["nodes"]), v["nodes"][0]["html"][:150]) for v in violations
        ]
    page.set_viewport_size({"width": 375, "height": 700})
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    width = page.evaluate("document.documentElement.scrollWidth")
    page.set_viewport_size({"width": 1280, "height": 720})
    assert (found, width) == ([], 375)


def test_the_keyboard_works_and_changes_are_announced(tab):
    tab.open("markov").page.press(".skip", "Enter")
    assert tab.page.locator("main:focus").count() == 1
    tab.page.focus("#from-each-state button >> nth=2")
    tab.page.keyboard.press("Tab")
    tab.page.keyboard.press("Enter")
    tab.page.wait_for_selector("#announcer >> text=Updated", state="attached")
    assert tab.text(":focus") == "From 4: 0.000648"


def test_the_single_file_does_everything_from_disk(browser, site, tmp_path):
    [file] = site.glob("*/lmir.html")
    assert file.stat().st_size < 25_000_000
    tab = Tab(browser, file.as_uri()).open("generate").set("method", "greedy").set("length", 10)
    assert tab.text("#generated") == "She was not be a very much to be a very"
    add(tab, {"tea.md": b"tea is *hot*"}, "Tea").click("#shelf a")
    assert "3 tokens" in tab.text("#corpus-size")
    run(tab.open("code"), "smoother", "while True: pass").page.click("#stop")
    tab.settle().click("#template-smoother").click("#run-smoother")
    assert float(tab.text("#own-perplexity b")) > 1
    assert tab.open("sparsity").page.locator("#zipf-chart svg").count() == 1
    (tmp_path / "mini/docs").mkdir(parents=True)
    (tmp_path / "mini/docs/d1.txt").write_text("red fox")
    assert "mini/docs/d1.txt" in drop(tab.open("data"), tmp_path / "mini").text("#file-0")
    assert tab.complaints == []

    tab.context.unroute_all()
    tab.page.goto((site / "index.html").as_uri())
    tab.page.wait_for_selector("text=needs a web server")
    tab.context.close()


def test_offline_after_one_visit_and_a_new_version(browser, site, tmp_path):
    shutil.copytree(site, tmp_path / "lab")
    with plain_server(tmp_path) as url:
        tab = add(Tab(browser, f"{url}lab/", service_workers="allow"), {"a.txt": b"tea"}, "Mine")
        tab.page.wait_for_selector("#offline")

        [old] = (tmp_path / "lab").glob("lab-*")
        old.rename(old.with_name("lab-next"))
        for file in (tmp_path / "lab/index.html", tmp_path / "lab/sw.js"):
            file.write_text(file.read_text("utf-8").replace(old.name, "lab-next"), "utf-8")
        tab.page.evaluate("async () => (await navigator.serviceWorker.ready).update()")
        tab.page.wait_for_selector("#update")
        assert "lab-next" not in tab.page.content()
        with tab.page.expect_navigation():
            tab.page.click("#update button")
        assert "lab-next" in tab.settle().page.content()

    tab.context.set_offline(True)
    tab.page.reload()
    assert tab.settle().texts("#shelf tbody th") == ["Mine"]
    assert tab.open("markov").set("start", 4).text("#string-total td") == "0.000648"
    assert tab.open("search", query="hurlyburly").texts("#left-ranking mark") == ["hurlyburly"]
    assert float(tab.open("code").click("#run-smoother").text("#own-perplexity b")) > 1
    tab.open("").page.click("#single-file")
    tab.page.wait_for_selector("text=needs a connection")
    tab.context.close()


def test_the_single_file_is_offered_on_the_home_page(tab, site):
    with tab.page.expect_download() as download:
        tab.page.click("#single-file")
    assert download.value.suggested_filename == "lmir.html"
    assert download.value.path().read_bytes() == next(site.glob("*/lmir.html")).read_bytes()


def test_colours_need_nothing_that_safari_16_lacks(tab, site):
    for file in (*site.glob("*/lab.css"), *site.glob("*/lmir.html"), site / "index.html"):
        assert "light-dark(" not in file.read_text("utf-8")
    paper = "getComputedStyle(document.querySelector('.card')).backgroundColor"
    tab.page.emulate_media(color_scheme="dark")
    dark = tab.page.evaluate(paper)
    tab.page.emulate_media(color_scheme="light")
    assert (dark, tab.page.evaluate(paper)) == ("rgb(29, 33, 41)", "rgb(255, 255, 255)")


def test_a_bad_runtime_file_can_be_tried_again(new_tab):
    page = new_tab.page
    for file, reply in {
        "pyodide.asm.wasm": {"body": "damaged", "content_type": "application/wasm"},
        "pyodide.asm.js": {"status": 404},
        "stdlib.pack": {"status": 404},
        "packages.pack": {"body": "damaged"},
        "early.js": {"status": 404},
        "core.js": {"status": 404},
        "main.js": {"status": 404},
    }.items():
        new_tab.context.route(f"**/{file}", lambda route, _, reply=reply: route.fulfill(**reply))
        if page.url == "about:blank":
            page.goto(f"{new_tab.url}#/ngrams?sentence=the+worm+hides")
        else:
            try_again(page)
        page.wait_for_selector("html[data-engine=failed]")
        new_tab.context.unroute(f"**/{file}")
    try_again(page)
    assert new_tab.settle().text("#sentence-total .frac") == "2/45"


def try_again(page):
    with page.expect_navigation():
        page.click(".notice:visible button")


def test_a_dead_worker_and_exhausted_memory(new_tab):
    tab = new_tab.open("ngrams").set("sentence", "the worm hides")
    tab.page.workers[0].evaluate("setTimeout(() => self.close())")
    tab.page.wait_for_selector("text=stopped unexpectedly")
    assert tab.click("#restart").text("#sentence-total .frac") == "2/45"

    tab.set("sentence", "the worm").set("sentence", "the worm hides")  # so that its code is loaded
    greedy = """
        from lmir.lab import pages
        pages.load("ngrams").panels["table"] = lambda state: [bytes(2**30) for _ in range(9)]
    """
    tab.page.workers[0].evaluate("code => pyodide.runPython(code)", greedy)
    assert "ran out of memory" in tab.set("smoothing", "add-k").text(".halted")
    assert (tab.click("text=Run again").texts(".halted"), tab.value("sentence")) == (
        [],
        "the worm hides",
    )


def test_one_card_for_a_projector_or_a_course_page(tab):
    tab.open("markov").click(".card:has(#paths) .enlarge").click("#copy-embed")
    assert tab.texts(".card:visible h2") == ["How likely is a string?"]
    tab.page.goto(tab.page.evaluate("navigator.clipboard.readText()"))
    assert (tab.settle().texts("nav:visible"), tab.set("start", 4).text("#string-total td")) == (
        [],
        "0.000648",
    )


def test_exercises_are_marked_and_print_with_a_key(tab):
    tab.open("exercises").set("seed", 3).set("answer_4", "2")
    assert tab.text("#problem-4 .mark") == "Not yet"
    answer = tab.texts("#problem-4 .working b")[-1].replace(".", ",")
    assert tab.set("answer_4", answer).text("#tally b") == "1 of 8"
    assert tab.set("quiz_3", "a").text("#quiz_3-mark").startswith("✓")
    tab.page.evaluate("() => { window.print = () => { window.printed = true } }")
    assert tab.click("#print").page.evaluate("window.printed")
    tab.page.emulate_media(media="print")
    shown = tab.page.is_visible("#key"), tab.page.is_visible("#answer_4-control")
    assert shown == (True, False)
