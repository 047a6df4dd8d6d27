"""Documents and topics from rows of named cells."""

import re
from collections.abc import Mapping

from lmir.errors import InputError
from lmir.formats.limits import check_documents
from lmir.formats.records import Records
from lmir.ir import Document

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
