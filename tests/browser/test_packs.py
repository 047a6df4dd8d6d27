"""Code that is fetched when a page or a setting first needs it."""

import re

from tests.browser.actions import saved

PACKS = "JSON.parse(document.getElementById('site').textContent).packs"
ON_THE_DISK = """pyodide.runPython(`
import pathlib
" ".join(path.as_posix() for path in pathlib.Path("/packages/lmir").rglob("*.pyc"))`)"""

# Parts of paths that no page needs with its default settings, unless it is about them.
OTHER_SUBJECTS = "neural|lm/cache|networks|byte_pairs|katz|bayes|fusion|showing|pages/(tok|cla|pyt)"


def test_a_page_fetches_its_code_and_data_while_python_starts_and_no_other(new_tab):
    tab, asked, held = new_tab, [], []
    tab.page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    tab.context.route("**/pyodide.asm.wasm", lambda route: held.append(route))

    def fetched():
        return sorted(name for name in asked if name.startswith("lmir-"))

    with tab.page.expect_request("**/alice.bundle"):  # which is asked for after the packs
        tab.page.goto(f"{tab.url}#/ngrams?smoothing=add-k&text=alice")
    packs = tab.page.evaluate(PACKS)
    while not held:
        tab.page.wait_for_timeout(20)
    assert fetched() == sorted(packs["ngrams"])
    held.pop().continue_()
    assert tab.settle().texts(".halted") == []
    assert fetched() == sorted(packs["ngrams"])

    # Whatever is imported has come in a pack, and none comes twice.
    tab.open("generate").open("index").open("ngrams")
    assert fetched() == sorted({*packs["ngrams"], *packs["generate"], *packs["index"]})
    assert asked.count("alice.bundle") == 1
    files = tab.page.workers[0].evaluate(ON_THE_DISK)
    assert "pages/generate/panels.pyc" in files
    assert re.findall(f"{OTHER_SUBJECTS}|pages/search|spreadsheet", files) == []

    assert saved(tab, "[data-panel='ngrams/table']", "heat-table.csv")
    assert "spreadsheet" in tab.page.workers[0].evaluate(ON_THE_DISK)

    tab.context.route("**/lmir-lab-pages-markov.pack", lambda route: route.fulfill(status=404))
    assert "could not be downloaded" in tab.open("markov").text(".halted")
    tab.context.route("**/lmir-lab-pages-markov.pack", lambda route: route.fulfill(body="damaged"))
    halted = len(tab.click("text=Run again").texts(".halted"))
    assert "came damaged" in tab.text(".halted")
    tab.context.unroute("**/lmir-lab-pages-markov.pack")
    assert len(tab.click("text=Run again").texts(".halted")) == halted - 1
