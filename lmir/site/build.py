"""Putting the site together."""

import re
import shutil
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lmir import datasets
from lmir.lab.engine.session import Session
from lmir.resources import PACKAGE, ROOT
from lmir.site import bundles, packs, runtime, script_packs, shell, single_file, tools
from lmir.site.course import Course
from lmir.site.offline import add_offline_support
from lmir.site.own_data import teachers_own
from lmir.site.publish import Destination


def build(
    out: Path,
    include: Sequence[str] = (),
    *,
    add: Sequence[Path] = (),
    choose: Sequence[str] = (),
    lessons: Sequence[Path] = (),
    download: bool = True,
    as_single_file: bool = False,
) -> bool:
    """Write the site to `out`. Returns False if the very same site was there already."""
    destination = Destination(out, single_file.NAME if as_single_file else "index.html")
    course = Course(lessons)  # first, so that a mistake in a lesson is told at once
    third_party = runtime.runtime_folder()
    chosen, own = bundles.chosen(include, download=download), teachers_own(add, choose)
    data_files = [path for dataset in chosen for path in dataset.paths() or []]
    # The name changes with anything in the site, so a browser never mixes two versions.
    data: list[Path | str | bytes] = [*data_files, repr(list(own)), *own.values()]
    data += [repr(course.entries), *(lesson.source for lesson in course.lessons)]
    assets = f"lab-{tools.digest([third_party.name, *_sources(), *data])}"
    if destination.holds(assets):
        return False

    print("Building the site…", flush=True)
    packed = {dataset.name: bundles.packed(dataset) for dataset in chosen}
    packed |= {one.name: content for one, content in own.items()}
    with tempfile.TemporaryDirectory() as scratch:
        site, extra = Path(scratch).resolve() / "site", Path(scratch).resolve() / "extra"
        folder = site / assets
        (folder / "data").mkdir(parents=True)
        for name, content in packed.items():
            (folder / shell.bundle_path(name)).write_bytes(content)
        library = datasets.Bundles(list(packed), packed.__getitem__, list(own))
        index = packs.first_index(Session(library))
        with ThreadPoolExecutor() as meanwhile:  # Node compiles while Python works out the pages
            compiled = meanwhile.submit(_add_code, folder, extra, third_party, index)
            course.write(folder, packed, list(own))
            pages = shell.Shell(library, course.built_in)
            page_packs = compiled.result()
        _write(
            folder / single_file.NAME, pages.page(inline=single_file.inline_parts(folder, extra))
        )
        if as_single_file:
            destination.publish({single_file.NAME: folder / single_file.NAME})
            return True
        _write(site / ".nojekyll", "")
        preloaded = ["early.js", *runtime.first_scripts(folder), *_imported_by_main(folder)]
        _write(site / "index.html", pages.page(assets, preloaded, page_packs))
        add_offline_support(site, assets, extra / "service-worker.js")
        files = (path for path in site.rglob("*") if path.is_file())
        destination.publish({path.relative_to(site).as_posix(): path for path in files})
    return True


def _write(path: Path, text: str) -> None:
    path.write_text(text, "utf-8", newline="\n")


def _add_code(
    folder: Path, extra: Path, third_party: Path, index: dict[str, bytes]
) -> packs.PagePacks:
    page_packs = packs.write_archives(folder, third_party, index)
    script_packs.write_lmir(folder)
    runtime.precompile(folder)
    tools.node("bundle.js", ROOT / "web", folder, extra)
    for source in (*(ROOT / "web/python").rglob("*.py"), ROOT / "web/icon.svg"):
        shutil.copyfile(source, folder / source.name)
    shutil.copytree(third_party, folder, dirs_exist_ok=True)
    return page_packs


def _imported_by_main(folder: Path) -> list[str]:
    """What main.js shares with scripts that come on demand. Listing it saves a round trip."""
    return sorted(set(re.findall(r'"\./(chunk-\w+\.js)"', (folder / "main.js").read_text("utf-8"))))


def _sources() -> list[Path]:
    found = [*PACKAGE.rglob("*"), *(ROOT / "web").rglob("*")]
    found += [ROOT / name for name in ("index.html", "pyscript.toml", packs.STOP_WORDS)]
    wanted = (path for path in found if path.is_file() and "__pycache__" not in path.parts)
    return sorted(wanted)
