"""The third-party half of the site: PyScript, Pyodide and the Python packages."""

import json
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from zipfile import ZipFile

from lmir.resources import ROOT
from lmir.scripting.libraries import STEMMERS
from lmir.site import on_demand, script_packs, tools

# NLTK stays at 3.9: later stemmers need the `regex` package, which has no wasm wheel.
WHEELS = ["numpy==2.6.0", "jinja2==3.1.6", "markupsafe==3.0.4", "nltk==3.9.4"]

_SHIPPED = re.compile(
    r"""(
        numpy/(?! f2py/ | fft/ | polynomial/ | random/ | testing/ | _pyinstaller/ | ma/ )
              (?! .*tests[/.] | .*_simd\. | .*recfunctions | linalg/.*\.so | _core/_add_newdocs )
              .*\.(py|so)
      | (jinja2|markupsafe)/.*\.py
      | nltk/stem/(api|porter)\.py  # without the __init__ files, which import all of NLTK
    )$""",
    re.VERBOSE,
)
# Parts of the standard library for networks, processes, terminals and testing. Scripts get them.
_UNUSED = re.compile(
    r"""( _pydatetime | _pydecimal | _pyio | _pyrepl | argparse | bdb | cProfile | configparser |
    dbm | doctest | ftplib | http/(cookie|server)\w* | imaplib | logging/(config|handlers) | mailbox
        | modulefinder | multiprocessing | optparse | pdb | pickletools | plistlib | poplib | pstats
        | pydoc\w* | smtplib | socketserver | sqlite3 | trace | unittest | wave
        | wsgiref | xml/(dom|sax) | xmlrpc | zoneinfo
    )[/.]""",
    re.VERBOSE,
)
# Scripts get the real ones, which hold the text for `help`.
_STAND_INS = {
    "numpy/_core/_add_newdocs.py": b"",
    "numpy/_core/_add_newdocs_scalars.py": b"",
    f"{on_demand.LAPACK_MODULE}.py": on_demand.LAPACK_STAND_IN,
}
_LICENCE = re.compile(r"(licen[cs]e|copying)[^/]*$", re.IGNORECASE)
_PRECOMPILE = ROOT / "web/build/precompile.py"


def runtime_folder() -> Path:
    """The same for every build with the same pinned versions, so it is cached."""
    modules = tools.node_folder() / "node_modules"
    recipe = [Path(__file__), _PRECOMPILE, _PRECOMPILE.with_suffix(".js")]
    recipe += [Path(script_packs.__file__), Path(on_demand.__file__)]
    version = tools.digest([modules.parent.name, *recipe, *STEMMERS.values()])
    return tools.cached(f"runtime-{version}", lambda folder: _assemble(folder, modules))


def first_scripts(folder: Path) -> list[str]:
    """PyScript's entry and what it always imports, which a page should ask for at once."""
    found = [*folder.glob("pyscript/core*.js"), *folder.glob("pyscript/error-*.js")]
    return sorted(path.relative_to(folder).as_posix() for path in found)


def precompile(folder: Path) -> None:
    """Turn the folder's zip files of sources into packs of bytecode, which halves start-up time."""
    tools.node("precompile.js", _PRECOMPILE, folder)


def _assemble(folder: Path, modules: Path) -> None:
    wheels = tools.browser_wheels(WHEELS)
    print("Compiling the Python runtime (only the first time)…", flush=True)
    later = {pack: tools.browser_wheels(wanted) for pack, wanted in on_demand.WHEELS.items()}
    for pack, own in later.items():
        _zip(folder / f"{pack}.zip", on_demand.lightened(_members(own, on_demand.FILES.match)))
    _divide(folder, wheels, [modules / "pyodide/python_stdlib.zip"], _pyscript_files(modules))
    precompile(folder)

    pyodide = folder / "pyodide"
    pyodide.mkdir()
    ZipFile(pyodide / "python_stdlib.zip", "w").close()  # Pyodide asks for it, but has stdlib.pack
    shutil.copyfile(modules / "pyodide/pyodide.asm.wasm", pyodide / "pyodide.asm.wasm")
    lock = json.loads((modules / "pyodide/pyodide-lock.json").read_text("utf-8"))
    (pyodide / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": {}}), "utf-8")
    # Some servers do not know .mjs, and a browser refuses a module of the wrong type.
    shutil.copyfile(modules / "pyodide/pyodide.asm.mjs", pyodide / "pyodide.asm.js")
    unused = shutil.ignore_patterns("*.map", "*.css", "xterm*", "codemirror_*")
    shutil.copytree(modules / "@pyscript/core/dist", folder / "pyscript", ignore=unused)
    wheels += [wheel for own in later.values() for wheel in own]
    (folder / "licences.txt").write_text("\n\n".join(_licences(modules, wheels)), "utf-8")


def _pyscript_files(modules: Path) -> dict[str, bytes]:
    """PyScript brings its Python as source in a script, which every start would have to compile."""
    script = (modules / "@pyscript/core/src/stdlib/pyscript.js").read_text("utf-8")
    sources = json.loads(script.partition("export default")[2].rstrip("; \n"))["pyscript"]
    return {f"pyscript/{name}": source.encode() for name, source in sources.items()}


def _divide(folder: Path, wheels: list[Path], stdlib: list[Path], more: dict[str, bytes]) -> None:
    """What the lab needs at once, what it fetches when it must, and what only scripts get."""

    def is_lapack(name: str) -> bool:
        return name.startswith(f"{on_demand.LAPACK_MODULE}.") and name.endswith(".so")

    def is_for_scripts(name: str) -> bool:
        return script_packs.is_for_scripts(name) and not (_SHIPPED.match(name) or is_lapack(name))

    def is_seldom(name: str) -> bool:
        return bool(on_demand.SELDOM.match(name)) and not _UNUSED.match(name)

    _zip(folder / "packages.zip", [*_members(wheels, _SHIPPED.match), *(_STAND_INS | more).items()])
    _zip(folder / "stdlib.zip", _members(stdlib, lambda n: not (is_seldom(n) or _UNUSED.match(n))))
    _zip(folder / f"{on_demand.LAPACK}.zip", on_demand.behind_stand_in(_members(wheels, is_lapack)))
    _zip(folder / f"{on_demand.STDLIB}.zip", _members(stdlib, is_seldom))
    libraries = script_packs.libraries(_members(wheels, is_for_scripts))
    _zip(folder / "script-libraries.zip", [*libraries, *_members(stdlib, _UNUSED.match)])


def _zip(path: Path, members: Iterable[tuple[str, bytes]]) -> None:
    with ZipFile(path, "w") as archive:
        for name, data in members:
            archive.writestr(name, data)


def _members(wheels: list[Path], wanted: Callable[[str], object]) -> Iterator[tuple[str, bytes]]:
    for wheel in wheels:
        with ZipFile(wheel) as archive:
            yield from ((name, archive.read(name)) for name in archive.namelist() if wanted(name))


def _licences(modules: Path, wheels: list[Path]) -> Iterator[str]:
    rule = "=" * 78
    yield f"lmir\n\n{(ROOT / 'LICENSE').read_text('utf-8')}"
    yield (
        f"{rule}\nPython and its standard library, as part of Pyodide\n\n"
        "Copyright (c) 2001 Python Software Foundation; All Rights Reserved.\n"
        "Licence: https://docs.python.org/3/license.html\n"
        "Pyodide's source and its licence, MPL-2.0: https://github.com/pyodide/pyodide"
    )
    for name, data in _members(wheels, _LICENCE.search):
        yield f"{rule}\n{name}\n\n{data.decode(errors='replace')}"
    for manifest in sorted([*modules.glob("*/package.json"), *modules.glob("@*/*/package.json")]):
        facts = json.loads(manifest.read_text("utf-8"))
        files = sorted(file for file in manifest.parent.iterdir() if _LICENCE.match(file.name))
        texts = [file.read_text("utf-8", "replace") for file in files]
        heading = f"{facts['name']} {facts['version']} ({facts.get('license', 'see below')})"
        yield "\n\n".join([f"{rule}\n{heading}", *texts])
