"""How lmir is cut into packs, and how a worker fetches them."""

import asyncio
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest

from lmir.lab import pages
from lmir.lab.engine.packs import PackFinder
from lmir.lab.engine.waiting import NotYetError
from lmir.site.imports import read_imports
from lmir.site.packs import Packs

MODULES = {
    "top": b"if TYPE_CHECKING:\n    from top.rare import Rare",
    "top.rare": b"from numpy.linalg import eigh",
    "top.shared": b"html = Html('top/shared')",
    "top.saving": b"",
    "top.page": b"from top import shared\ndef save():\n    import top.saving",
    "top.other": b"from top import Rare",
}
TEMPLATES = {
    "top/shared.html": '{% import "top/ui.html" as ui %}'
    '{% macro rare() %}{% from "top/rare.html" import it %}{% endmacro %}',
    "top/ui.html": "",
    "top/rare.html": "",
}

IMPORTED = """
import sys, lmir.lab.pages.{}.panels
print(*(name for name in sys.modules if name.partition(".")[0] == "lmir"))
"""


def test_what_loads_at_once_and_what_later():
    imports = read_imports(MODULES, TEMPLATES)
    assert imports.reached_from("top.page") == {
        *("top", "top.page", "top.shared", "top/shared.html", "top/ui.html")
    }
    assert imports.reached_from("top.other") == {"top", "top.other", "top.rare"}
    assert imports.later >= {"top.rare", "top.saving", "top/rare.html"}
    assert imports.users_of("numpy.linalg") == {"top.rare"}


@pytest.fixture(scope="module")
def packs():
    return Packs()


@pytest.mark.parametrize("page", ["evaluate", "experiments", "data"])
def test_a_pages_packs_hold_just_what_python_imports_for_it(packs, page):
    done = subprocess.run([sys.executable, "-c", IMPORTED.format(page)], capture_output=True)
    imported = set(done.stdout.decode().split()) - set(packs.first)
    packed = {name for names in packs.of_page(page).values() for name in names}
    assert {name for name in packed if "/" not in name} == imported
    assert f"pages/{page}/panels.html" in packed


def test_only_a_page_that_opens_with_eigenvectors_fetches_lapack(packs):
    assert [name for name in pages.NAMES if "lapack.pack" in packs.of_page(name)] == ["authorship"]


def test_an_import_waits_for_all_its_packs_and_a_failure_loses_none(tmp_path, monkeypatch):
    contents = {
        "a.pack": {"modules": ["packed_a"], "needs": ["a.pack", "b.pack"]},
        "b.pack": {"modules": ["packed_b"], "needs": ["b.pack"]},
    }
    served, asked = {"a.pack": ("packed_a.py", "from packed_b import value")}, []

    async def unpack(pack):
        asked.append(pack)
        name, source = served[pack]
        (tmp_path / name).write_text(source)

    def wait():
        with pytest.raises(NotYetError) as waiting:
            import_module("packed_a")
        with ThreadPoolExecutor() as elsewhere:  # Playwright may hold this thread's loop
            elsewhere.submit(asyncio.run, waiting.value.obtain()).result()

    monkeypatch.syspath_prepend(tmp_path)
    finder = PackFinder(json.dumps(contents), unpack)
    monkeypatch.setattr(sys, "meta_path", [finder, *sys.meta_path])
    with pytest.raises(KeyError):
        wait()
    served["b.pack"] = ("packed_b.py", "value = 7")
    wait()
    assert import_module("packed_a").value == 7
    assert asked == ["a.pack", "b.pack", "b.pack"]
