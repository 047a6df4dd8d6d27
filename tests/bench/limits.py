"""The largest input that the lab takes, added through the Data page as a user would."""

import tempfile
from pathlib import Path

from lmir.formats.limits import MAX_BYTES, MAX_DOCUMENTS
from tests.bench.browser import heap, lab
from tests.bench.report import Row
from tests.bench.synthetic import lines
from tests.browser import harness


def rows():
    harness.PATIENCE_MS = 600_000
    text = "\n".join(lines(MAX_DOCUMENTS, 65))
    assert 0.97 * MAX_BYTES < len(text) <= MAX_BYTES, len(text)
    with lab() as (browser, url, _), tempfile.TemporaryDirectory() as folder:
        Path(folder, "large.txt").write_text(text)
        for what, form, page, setting in [
            (
                "Heap for a trigram model of 50 MB",
                "text",
                "generate?order=3&smoothing=kneser-ney",
                "text",
            ),
            (
                "Heap for an index of 200,000 documents, 50 MB",
                "line-documents",
                "search?",
                "collection",
            ),
        ]:
            tab = harness.Tab(browser, url).open("data")
            tab.page.set_input_files("#files", Path(folder, "large.txt"))
            tab.settle().set("form_0", form).click("#add")
            name = tab.page.get_attribute("[data-remove]", "data-remove", timeout=60_000)
            tab.page.goto(f"{url}#/{page}&{setting}={name}")
            assert tab.settle().texts(".halted, .problem, .nothing") == []
            yield Row(what, heap(tab), "The limit", 1.5 * 2**30, at_most=1, unit="B")
            tab.context.close()
