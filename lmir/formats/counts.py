"""Tables of n-gram counts, as textbooks print them or spreadsheets save them."""

import csv
import re
from itertools import takewhile

from lmir.errors import InputError
from lmir.formats.limits import MAX_BYTES
from lmir.lm.vocabulary import SPELLINGS

_COUNT = re.compile(r"\d{1,13}|\d{1,3}([,\s]\d{3}){1,4}")
_LONE_COMMA = re.compile(r"(?<!\d),|,(?!\d{3}\b)")  # one that does not mark thousands


def parse_counts(text: str) -> dict[tuple[str, ...], int]:
    """An n-gram and its count on each line, or a grid: next words across, contexts down."""
    rows = _rows(text)
    across = rows.pop(0)[1] if rows and not _COUNT.fullmatch(rows[0][1][-1]) else []
    width = min((_trailing_counts(cells) for _, cells in rows), default=0) if across else 1
    counts: dict[tuple[str, ...], int] = {}
    for number, cells in rows:
        if not 1 <= width <= min(_trailing_counts(cells), max(len(across), 1)):
            wanted = "a count for each column" if across else "a whole number"
            raise InputError(f"line {number} should be some words, then {wanted}.")
        endings = [[word] for word in across[-width:]] if width > 1 else [[]]
        for ending, cell in zip(endings, cells[-width:], strict=True):
            ngram = tuple(SPELLINGS.get(word, word) for word in [*cells[:-width], *ending])
            if ngram in counts:
                raise InputError(f"line {number} counts “{' '.join(ngram)}” a second time.")
            counts[ngram] = int(re.sub(r"\D", "", cell))
    if not any(counts.values()):
        raise InputError("there are no counts.")
    return counts


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """Each line's number, and its words and counts.

    A mark can be a word too, so it parts cells only if it sets off the count of every line.
    """
    lines = {n: line for n, line in enumerate(text.split("\n"), 1) if line.strip(" \t;|,-:")}
    for mark in "\t;|" + ("," if _LONE_COMMA.search(text) else ""):
        rows = [_cells(line, mark) for line in lines.values()]
        if all(len(cells) > 1 and _COUNT.fullmatch(cells[-1]) for cells in rows[1:] or rows):
            return [(n, _words(cells)) for n, cells in zip(lines, rows, strict=True) if cells]
    return [(number, line.split()) for number, line in lines.items() if line.split()]


def _cells(line: str, mark: str) -> list[str]:
    csv.field_size_limit(MAX_BYTES)
    quote = None if mark == "\t" else '"'
    [cells] = csv.reader([line.strip()], delimiter=mark, quotechar=quote, skipinitialspace=True)
    return [cell.strip() for cell in cells if cell.strip()]


def _words(cells: list[str]) -> list[str]:
    return [word for cell in cells for word in ([cell] if _COUNT.fullmatch(cell) else cell.split())]


def _trailing_counts(cells: list[str]) -> int:
    return len(list(takewhile(_COUNT.fullmatch, reversed(cells[1:]))))
