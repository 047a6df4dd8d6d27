"""Rules about the code's shape that import-linter's contracts cannot state."""

import graphlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

import grimp

from lmir.resources import PACKAGE, ROOT

SHELL = """
from lmir import datasets
from lmir.lab import pages
from lmir.site import bundles, shell

assert "lengths" in pages.NAMES
pages.NAMES, pages.UNITS = [pages.HOME, "lengths"], {"New": ["lengths"]}  # the others take long
data = datasets.Bundles(["alice"], lambda name: bundles.packed(datasets.CATALOGUE[name]))
print(ascii(shell.Shell(data).page("assets")))
"""


def test_a_new_page_is_its_folder_and_one_name_in_a_list(tmp_path):
    for name in ("lmir", "tests", "data", "web"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("index.html", "pyscript.toml", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, tmp_path)
    pages = tmp_path / "lmir/lab/pages"
    shutil.copytree(Path(__file__).with_name("lengths"), pages / "lengths")
    listing = (pages / "__init__.py").read_text("utf-8")
    (pages / "__init__.py").write_text(listing.replace('"code"', '"code", "lengths"'), "utf-8")

    def python(*arguments):
        done = subprocess.run(
            [sys.executable, *arguments], cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    site = python("-c", SHELL)
    for part in ('href="#/lengths"', "<b>5</b> letters", "Common words tend to be short."):
        assert part in site
    # The tests that run over every page take it in, and none asks for an entry of its own.
    chosen = "lengths or every_prompt or every_teaching_page or are_declared"
    folders = ["tests/package/lab", "tests/site/test_prompts.py", "tests/site/test_teaching.py"]
    report = python("-m", "pytest", "-vv", "-k", chosen, *folders)
    for test in ("any_address", "every_script_runs", "shows_its_outcome", "only_what_its_state"):
        assert re.search(f"{test}.*lengths.*PASSED", report)


def test_no_module_imports_itself_by_way_of_others():
    """The contract against circles compares siblings, so it misses one through an __init__.py."""
    graph = grimp.build_graph("lmir", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    graphlib.TopologicalSorter(imports).prepare()


def test_only_tiny_memos_stand_outside_the_cache():
    """See lmir/cache/__init__.py for what is tiny."""
    memo = re.compile(r"from functools import .*\b(lru_)?cache\b|@functools\.(lru_)?cache\b")
    found = [path for path in PACKAGE.rglob("*.py") if memo.search(path.read_text("utf-8"))]
    assert sorted(path.relative_to(PACKAGE).as_posix() for path in found) == [
        "explanation.py",  # a number's fraction
        "lab/display/views.py",  # the one Jinja environment
        "lm/spelling/typos.py",  # the probability of one or two slips
        "text/analyzer.py",  # patterns, the stop list and stems
        "text/splitting.py",  # a pattern
    ]


def test_the_readme_leads_to_every_page_of_the_manual():
    readme = (ROOT / "README.md").read_text("utf-8")
    pages = [f"(docs/{page.name})" for page in ROOT.glob("docs/*.md")]
    assert pages
    assert [page for page in pages if page not in readme] == []
