"""Runs in Pyodide: replace the sources in each zip file in /work by their bytecode."""

import importlib.util
import marshal
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # a header that asks for no source file
KEEP_DOCSTRINGS = ("pyodide/", "_pyodide/", "nltk/")  # which read their own

for path in Path("/work").glob("*.zip"):
    with ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}
    with ZipFile(path, "w") as archive:
        for name, data in sorted(members.items()):
            if name.endswith(".py"):
                optimize = 0 if name.startswith(KEEP_DOCSTRINGS) else 2
                code = compile(data, name, "exec", dont_inherit=True, optimize=optimize)
                name, data = (
                    f"{name}c",
                    importlib.util.MAGIC_NUMBER + UNCHECKED + marshal.dumps(code),
                )
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
