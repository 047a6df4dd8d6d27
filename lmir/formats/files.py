"""From a file to its text."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from lmir.errors import InputError
from lmir.text import normalized

FilePath = str | os.PathLike[str]
Parsed = TypeVar("Parsed")


def read_bytes(path: FilePath) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def decode(data: bytes, encoding: str = "") -> str:
    """UTF-8, UTF-16 or Windows-1252, unless `encoding` names another. Line ends are made plain."""
    try:
        found = data.decode(encoding) if encoding else _likeliest(data)
    except (UnicodeError, LookupError):
        found = None
    if found is None or "\0" in str(found):
        raise InputError(f"this is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}.")
    return normalized(str(found)).replace("\r\n", "\n").replace("\r", "\n")


def _likeliest(data: bytes) -> object:
    from charset_normalizer import from_bytes  # pages that read no files never load it

    # It ranks by how tidy the text looks, but valid UTF-8 is no accident, however untidy.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100)
    return min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)


def unfenced(text: str) -> str:
    """Without a Markdown fence around the whole, as copied from a page. Lines keep their
    numbers.
    """
    fenced = re.fullmatch(r"(\s*)```[\w-]*[ \t]*(\n.*\n)```\s*", text, re.DOTALL)
    return fenced[1] + fenced[2] if fenced and "```" not in fenced[2] else text


def read_text(path: FilePath) -> str:
    return parse_file(path, str)


def parse_file(path: FilePath, parse: Callable[[str], Parsed]) -> Parsed:
    """Read and parse a file, and put its name on any complaint."""
    data = read_bytes(path)
    try:
        return parse(unfenced(decode(data)))
    except InputError as error:
        raise InputError(f"{Path(path).name}: {error}") from None


def write_lines(lines: Iterable[str], path: FilePath) -> None:
    text = "".join(f"{line}\n" for line in lines)  # first, so that a failure leaves the old file
    Path(path).write_text(text, "utf-8", newline="\n")
