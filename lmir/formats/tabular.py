"""Documents, topics and counts from rows of named cells."""

import re
from collections.abc import Mapping

from lmir.errors import InputError
from lmir.formats.limits import check_documents
from lmir.formats.records import Records
from lmir.ir import Document
from lmir.lm.vocabulary import SPELLINGS

Columns = Mapping[str, str]  # for "id", "title" or "text": the column that the user chose


def meanings(records: Records, chosen: Columns) -> dict[str, int | None]:
    """Where no name helps, the wordiest column is the text and the first of several is the id."""
    found = {
        meaning: records.column(meaning, chosen) for meaning in ("id", "title", "text", "year")
    }
    free = [at for at in range(len(records.columns)) if at not in found.values()]
    if found["text"] is None and "text" not in chosen and free:
        found["text"] = max(
            free, key=lambda at: sum(len(cells[at]) for _, cells in records.rows[:100])
        )
    if (
        found["id"] is None
        and "id" not in chosen
        and records.columns[:1] == ["column 1"]
        and found["text"]
    ):
        found["id"] = 0
    if found["text"] is None and found["title"] is None:
        raise InputError(
            f"none of the columns ({', '.join(records.columns)[:200]}) holds the text."
        )
    return found


def documents(records: Records, chosen: Columns) -> list[Document]:
    """Without a column of ids, rows are numbered from 1."""
    check_documents(len(records.rows))
    places, found, lines = meanings(records, chosen), [], dict[str, int]()
    for count, (line, cells) in enumerate(records.rows, start=1):
        name, title, text, year = ("" if at is None else cells[at] for at in places.values())
        if places["id"] is not None and not name:
            raise InputError(f"line {line} has no id.")
        if lines.setdefault(name := name or str(count), line) != line:
            raise InputError(f"lines {lines[name]} and {line} have the same id, “{name}”.")
        found.append(
            Document(name, text, title, year=int(year) if re.fullmatch(r"\d{4}", year) else None)
        )
    return found


def topics(records: Records, chosen: Columns) -> list[tuple[str, str]]:
    return [(row.id, row.text or row.title) for row in documents(records, chosen)]


def parse_counts(text: str) -> dict[tuple[str, ...], int]:
    """An n-gram and its count on each line, or a grid: next words across, contexts down."""
    rows = [
        (n, re.sub(r"[;|]|,(?!\d{3}\b)", " ", line).split())
        for n, line in enumerate(text.split("\n"), 1)
    ]
    rows = [(number, cells) for number, cells in rows if cells]
    across: list[str] = []
    if rows and not _is_count(rows[0][1][-1]):
        across = rows.pop(0)[1]
    width = min((_trailing_counts(cells) for _, cells in rows), default=0) if across else 1
    counts: dict[tuple[str, ...], int] = {}
    for number, cells in rows:
        if (
            width < 1
            or len(cells) <= width
            or not all(map(_is_count, cells[-width:]))
            or width > max(len(across), 1)
        ):
            raise InputError(
                f"line {number} should be some words, then "
                f"{'a count for each column' if across else 'a whole number'}."
            )
        endings = [[word] for word in across[-width:]] if width > 1 else [[]]
        for ending, cell in zip(endings, cells[-width:], strict=True):
            ngram = tuple(SPELLINGS.get(word, word) for word in [*cells[:-width], *ending])
            if ngram in counts:
                raise InputError(f"line {number} counts “{' '.join(ngram)}” a second time.")
            counts[ngram] = int(cell.replace(",", ""))
    if not any(counts.values()):
        raise InputError("there are no counts.")
    return counts


def _is_count(cell: str) -> bool:
    return bool(re.fullmatch(r"\d{1,13}|\d{1,3}(,\d{3}){1,4}", cell))


def _trailing_counts(cells: list[str]) -> int:
    return next(
        (back for back, cell in enumerate(reversed(cells[1:])) if not _is_count(cell)),
        len(cells) - 1,
    )
