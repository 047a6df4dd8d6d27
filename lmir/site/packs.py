"""lmir cut into packs, so that no page downloads another's code.

Loading can begin at the worker, at a page, or at anything that is imported only on demand. Files
that the same beginnings lead to share a pack. lmir/lab/engine/packs.py fetches them.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from zipfile import ZipFile

from jinja2 import ModuleLoader

from lmir.lab import pages
from lmir.lab.display.views import TEMPLATES, environment
from lmir.lab.engine.packs import CONTENTS
from lmir.lab.engine.session import Session
from lmir.lab.ir import prebuilt
from lmir.lab.ir.collections import CollectionState
from lmir.resources import PACKAGE, ROOT
from lmir.site import on_demand
from lmir.site.imports import Imports, read_imports

STOP_WORDS = "data/stopwords/english"
_WORKER = "lmir.lab.engine.worker"
_PAGE = "lmir.lab.pages.{}.panels"
# What web/python/sandbox/student.py needs. The __init__ files would bring in NumPy.
_STUDENT = ("formula/answering.py", "formula/calling.py", "scripting/snapshot.py")
_EXAMPLES = "examples"  # scripts in a folder of this name are to be read, so they travel as text

PagePacks = dict[str, list[str]]  # the packs that each page is sure to need


def write_archives(folder: Path, third_party: Path, index: Mapping[str, bytes]) -> PagePacks:
    """Write zip files of sources, for `runtime.precompile`. `index` is from `first_index`."""
    packs = Packs({prebuilt.__name__: index})
    packs.write(folder, third_party)
    _zip(folder / "student.zip", {f"lmir/{one}": (PACKAGE / one).read_bytes() for one in _STUDENT})
    return {name: list(packs.of_page(name)) for name in pages.NAMES}


def first_index(session: Session) -> dict[str, bytes]:
    """The file of the index that the retrieval pages open with, by its place in a pack."""
    setup = CollectionState({}, session).setup
    file = prebuilt.FOLDER / prebuilt.file_name(setup.name, setup.analyzer)
    return {_place(file): prebuilt.packed(setup.index.postings)}


class Packs:
    def __init__(self, carried: Mapping[str, Mapping[str, bytes]] | None = None) -> None:
        """`carried` has the files that travel with each of some modules."""
        self._carried = carried or {}
        self._modules = {_module_name(path): path for path in _modules()}
        self._templates = {
            name: (TEMPLATES / name).read_text("utf-8")
            for name in environment().list_templates(["html"])
        }
        sources = {name: path.read_bytes() for name, path in self._modules.items()}
        imports = read_imports(sources, self._templates)
        self._with_lapack = imports.users_of("numpy.linalg")
        self.first = sorted(imports.reached_from(_WORKER))
        self._groups = _grouped(imports, self.first, map(_PAGE.format, pages.NAMES))

    def of_page(self, name: str) -> dict[str, list[str]]:
        """The packs that the page is sure to need, and the modules and templates in each."""
        return self._needed_by(frozenset([_PAGE.format(name)]))

    def write(self, folder: Path, third_party: Path) -> None:
        contents = {
            _pack_name(members): {
                "modules": [self._import_name(name) for name in members],
                "needs": list(self._needed_by(beginnings)),
            }
            for beginnings, members in self._groups.items()
        }
        for pack in (f"{name}.pack" for name in on_demand.PACKS):
            contents[pack] = {"modules": on_demand.modules_in(third_party / pack), "needs": [pack]}
        contents["readers.pack"]["needs"].append(f"{on_demand.STDLIB}.pack")  # for the encodings
        others = {
            f"lmir/lab/engine/{CONTENTS.name}": json.dumps(contents).encode(),
            f"lmir/_resources/{STOP_WORDS}": (ROOT / STOP_WORDS).read_bytes(),
        }
        _zip(folder / "lmir.zip", dict(self._files(self.first)) | others)
        for members in self._groups.values():
            _zip((folder / _pack_name(members)).with_suffix(".zip"), dict(self._files(members)))

    def _needed_by(self, beginnings: frozenset[str]) -> dict[str, list[str]]:
        groups = self._groups.items()
        needed = {_pack_name(members): members for own, members in groups if own >= beginnings}
        if self._with_lapack.intersection(chain.from_iterable(needed.values())):
            needed[f"{on_demand.LAPACK}.pack"] = []  # so that no long work is begun twice
        return needed

    def _import_name(self, name: str) -> str:
        return name if name in self._modules else ModuleLoader.get_template_key(name)

    def _files(self, names: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        for name in names:
            if name in self._templates:
                code = environment().compile(self._templates[name], name, raw=True, defer_init=True)
                yield f"lmir/lab/compiled/{ModuleLoader.get_module_filename(name)}", code.encode()
                continue
            path = self._modules[name]
            yield _place(path), path.read_bytes()
            yield from self._carried.get(name, {}).items()
            if path.name == "__init__.py":
                for example in sorted(path.parent.glob(f"{_EXAMPLES}/*.py")):
                    yield f"{_place(example)}.txt", example.read_bytes()


def _modules() -> Iterator[Path]:
    """The package without its build tools."""
    for path in sorted(PACKAGE.rglob("*.py")):
        top = path.relative_to(PACKAGE).parts[0]
        if top not in ("site", "_resources", "__main__.py") and path.parent.name != _EXAMPLES:
            yield path


def _grouped(
    imports: Imports, first: Iterable[str], of_pages: Iterable[str]
) -> dict[frozenset[str], list[str]]:
    """All but the `first` files, by the beginnings that lead to them."""
    unused = imports.at_once.keys() - set().union(*imports.at_once.values())
    reached = {one: imports.reached_from(one) for one in {*of_pages, *imports.later, *unused}}
    groups = defaultdict(list)
    for name in sorted(imports.at_once.keys() - first):
        groups[frozenset(one for one in reached if name in reached[one])].append(name)
    return groups


def _place(path: Path) -> str:
    return path.relative_to(PACKAGE.parent).as_posix()


def _module_name(path: Path) -> str:
    return _place(path).removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _pack_name(members: Sequence[str]) -> str:
    """After its first module, or else its first template."""
    name = min(members, key=lambda name: "/" in name).removeprefix("lmir.")
    return f"lmir-{name.replace('.', '-').replace('/', '-')}.pack"


def _zip(path: Path, files: Mapping[str, bytes]) -> None:
    with ZipFile(path, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
