"""CSV, TSV and JSON Lines as rows of named cells, and what the names mean."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from lmir.errors import InputError
from lmir.formats.limits import MAX_BYTES, check_json_nesting

# What BEIR, Pyserini, ir_datasets and people call each column, the likeliest first.
NAMES = {
    "query": "queryid qid topic topicid query q",
    "document": "corpusid docid docno documentid document doc pid",
    "grade": "score relevance rel grade label judgment judgement",
    "id": "id docid docno documentid queryid qid topicid pid num number no key",
    "title": "title headline",
    "text": "text contents content body abstract passage document query question description",
    "year": "year",
}
_KNOWN = frozenset(" ".join(NAMES.values()).split())
_HEAD = 12  # rows in which to look for a header


@dataclass(frozen=True)
class Records:
    columns: list[str]
    rows: list[tuple[int, list[str]]]  # each with its line number
    notes: tuple[str, ...] = ()

    def column(self, meaning: str, chosen: Mapping[str, str]) -> int | None:
        """The place of the column that the user chose for `meaning`, or whose name says so."""
        if meaning in chosen:
            return self.columns.index(chosen[meaning]) if chosen[meaning] in self.columns else None
        plain = [_plain(name) for name in self.columns]
        return next((plain.index(name) for name in NAMES[meaning].split() if name in plain), None)


def parse_json_lines(text: str) -> Records:
    objects = []
    for number, line in enumerate(text.split("\n"), start=1):
        if line.strip():
            check_json_nesting(line, f"line {number}")
            try:
                found = json.loads(line, parse_int=str, parse_float=str)
            except ValueError as error:
                raise InputError(
                    f"line {number} is not JSON ({getattr(error, 'msg', error)})."
                ) from None
            if not isinstance(found, dict):
                raise InputError(f"line {number} is not a JSON object, as each line must be.")
            objects.append((number, found))
    columns = list(islice(dict.fromkeys(key for _, found in objects for key in found), 50))
    rows = [(number, [_cell(found.get(key)) for key in columns]) for number, found in objects]
    return Records(list(map(_cell, columns)), rows)


def parse_table(text: str) -> Records:
    """The header is the first row with a known name. Without one, columns are numbered."""
    delimiter = _delimiter(text)
    rows = list(_rows(text, delimiter))
    if not rows:
        raise InputError("there are no rows.")
    header = _header(rows[:_HEAD])
    if header is None:
        first = next((at for at, (_, cells) in enumerate(rows[:_HEAD]) if _filled(cells) > 1), 0)
        columns = [f"column {place}" for place in range(1, len(rows[first][1]) + 1)]
        above, rows = rows[:first], rows[first:]
    else:
        columns, above, rows = rows[header][1], rows[:header], rows[header + 1 :]
    for number, cells in rows:
        if any(cells[len(columns) :]):
            raise InputError(
                f"line {number} has more cells than the {len(columns)} columns. Text with a "
                f"{delimiter!r} in it needs quotes."
            )
    notes = tuple(f"line {number} is taken as a title, not as data" for number, _ in above)
    return Records(
        columns, [(n, (cells + [""] * len(columns))[: len(columns)]) for n, cells in rows], notes
    )


def has_header(text: str) -> bool:
    head = text[:20_000]
    rows = list(islice(_rows(head, _delimiter(head), strict=False), _HEAD))
    at = _header(rows)
    return at is not None and _known(rows[at][1]) > 1


def _delimiter(text: str) -> str:
    """The one that yields a header with most known names, or else the first that every row has."""

    def merit(delimiter: str) -> tuple[int, bool]:
        rows = list(islice(_rows(text[:200_000], delimiter, strict=False), _HEAD))
        at = _header(rows)
        named = 0 if at is None else _known(rows[at][1]) + (len(rows[at][1]) > 1)
        widths = {len(cells) for _, cells in rows[-3:]}
        return named, len(widths) == 1 and widths != {1}

    return max("\t;,|", key=merit)


def _rows(text: str, delimiter: str, *, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(MAX_BYTES)
    quoted = delimiter != "\t" or _quotes_are_sound(text)
    reader = csv.reader(
        io.StringIO(text),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=delimiter != "\t",
    )
    number = 1
    for cells in reader:
        if any(cell.strip() for cell in cells):
            if strict and "\n" in cells[-1] and text.endswith(cells[-1].replace('"', '""')):
                raise InputError(f"line {number} opens a quotation mark that is never closed.")
            yield number, [cell.strip() for cell in cells]
        number = reader.line_num + 1


def _quotes_are_sound(tsv: str) -> bool:
    """Spreadsheets quote cells, but most TSV files do not, and their text may open with a quote."""
    try:
        return all(True for _ in csv.reader(io.StringIO(tsv), delimiter="\t", strict=True))
    except csv.Error:
        return False


def _header(rows: list[tuple[int, list[str]]]) -> int | None:
    """The row with most known names, if any row has one. A lone cell counts only in one column."""
    wide = any(_filled(cells) > 1 for _, cells in rows)
    known = [_known(cells) * (_filled(cells) > wide) for _, cells in rows]
    return known.index(max(known)) if any(known) else None


def _known(cells: list[str]) -> int:
    return sum(_plain(cell) in _KNOWN for cell in cells)


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _plain(name: str) -> str:
    return re.sub(r"[\s_.-]", "", name.lower())


def _cell(value: object) -> str:
    parts = value if isinstance(value, list) else [] if value is None else [value]
    text = " ".join(map(str, parts))
    return text.encode(errors="replace").decode().strip()  # JSON can spell half a character
