"""From a file to its text."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from lmir.errors import InputError

FilePath = str | os.PathLike[str]
Parsed = TypeVar("Parsed")


def read_text(path: FilePath) -> str:
    """A file in UTF-8, UTF-16 or Windows-1252, with its line ends made plain."""
    from charset_normalizer import from_bytes  # pages that read no files never load it

    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if text is None:
        raise InputError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252.")
    return str(text).replace("\r\n", "\n").replace("\r", "\n")


def parse_file(path: FilePath, parse: Callable[[str], Parsed]) -> Parsed:
    """Read and parse a file, and put its name on any complaint."""
    text = read_text(path)
    try:
        return parse(text)
    except InputError as error:
        raise InputError(f"{Path(path).name}: {error}") from None
