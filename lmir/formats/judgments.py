"""Relevance judgments, one to a line."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice

from lmir.errors import InputError
from lmir.formats.files import FilePath, parse_file, write_lines
from lmir.formats.records import has_header, parse_table

# Cranfield counts down: 1 is best. These are the gains, and what Cleverdon's scale says of them.
_CRANFIELD_GAINS = {1: 4, 2: 3, 3: 2, 4: 1, 5: 0, -1: 0}
CRANFIELD_GRADES = {
    4: "complete answer (grade 1)",
    3: "highly relevant (grade 2)",
    2: "useful (grade 3)",
    1: "of minimum interest (grade 4)",
    0: "not relevant (grade −1)",
}


@dataclass(frozen=True)
class Judgments:
    qrels: dict[str, dict[str, int]]  # a higher grade is better, and 0 is not relevant
    cranfield: bool  # whether the file had Cranfield's three columns and scale

    @classmethod
    def merged(cls, parts: Iterable["Judgments"]) -> "Judgments":
        qrels: dict[str, dict[str, int]] = {}
        scales = set()
        for part in parts:
            scales.add(part.cranfield)
            for query, grades in part.qrels.items():
                for doc, grade in grades.items():
                    if qrels.setdefault(query, {}).setdefault(doc, grade) != grade:
                        raise InputError(
                            f"Two files of judgments differ on document {doc} for topic {query}. "
                            "Leave one out."
                        )
        return cls(qrels, scales == {True})


def read_qrels(path: FilePath) -> dict[str, dict[str, int]]:
    return parse_file(path, parse_judgments).qrels


def parse_judgments(text: str, *, cranfield: bool | None = None) -> Judgments:
    """Four forms are read:

    - TREC's `query iteration document grade`, where a negative grade means unjudged;
    - `query document 0 0`, where every row is relevant;
    - BEIR's `query document grade` under a header, or any table with such a header;
    - Cranfield's `query document grade`, which counts down. Its −1 gives it away.

    `cranfield` settles which way three bare columns count, where their grades do not.
    """
    rows, has_header = _rows(text)
    width = 3 if len(next(iter(rows.values()))) == 3 else 4
    for number, row in rows.items():
        if len(row) != width:
            raise InputError(f"line {number} has {len(row)} columns where {width} were expected.")
        if not all(row[:-1]):
            raise InputError(f"line {number} lacks a query or a document.")
    if cranfield is None:
        cranfield = (
            width == 3 and not has_header and _counts_down({row[2] for row in rows.values()})
        )
    all_relevant = all(re.fullmatch(r"0 0(\.0+)?", " ".join(row[2:])) for row in rows.values())
    qrels: dict[str, dict[str, int]] = {}
    for number, row in rows.items():
        if all_relevant:
            query, doc, grade = row[0], row[1], 1
        else:
            query, doc, grade = row[0], row[-2], _grade(row[-1], number, cranfield=cranfield)
        grades = qrels.setdefault(query, {})
        if grade >= 0 and grades.setdefault(doc, grade) != grade:
            raise InputError(f"line {number} gives document {doc} a second, different grade.")
    return Judgments(qrels, cranfield)


def _rows(text: str) -> tuple[dict[int, list[str]], bool]:
    """The cells of each line by its number, and whether a header named them."""
    lines = {
        n: line for n, line in enumerate(text.split("\n"), start=1) if line.lstrip()[:1] != "#"
    }
    rows = {n: row for n, line in lines.items() if (row := line.split())}
    named = False
    if has_header(text) or any(len(row) == 1 for row in islice(rows.values(), 3)):
        table = parse_table(text)
        places = [table.column(meaning, {}) for meaning in ("query", "document", "grade")]
        named = None not in places
        rows = {
            n: ["_".join(cells[at].split()) for at in places if at is not None] if named else cells
            for n, cells in table.rows
        }
    elif rows and not any(re.search(r"\d", cell) for cell in next(iter(rows.values()))[-1:]):
        named = len(rows) > 1 and bool(rows.pop(next(iter(rows))))  # a header between spaces
    if not rows:
        raise InputError("there are no judgments.")
    return rows, named


def _counts_down(grades: set[str]) -> bool:
    if "-1" in grades and "0" not in grades:
        return True
    if len(grades) == 1 or not grades <= {"1", "2", "3", "4", "5"}:
        return False
    raise InputError(
        "three bare columns do not say whether 1 is the best grade, as in Cranfield, or the least. "
        "If higher is better, add the header: query-id corpus-id score"
    )


def _grade(text: str, line: int, *, cranfield: bool) -> int:
    if not re.fullmatch(r"[-+]?\d{1,9}", text := re.sub(r"[.,]0+$", "", text.replace("−", "-"))):
        raise InputError(f"line {line} has the grade “{text}”, which is not a whole number.")
    if cranfield and int(text) not in _CRANFIELD_GAINS:
        raise InputError(
            f"line {line} has the grade {text}, which is not on Cranfield's scale (1 is "
            "best, 4 least, −1 not relevant). For another scale write: query 0 document grade."
        )
    return _CRANFIELD_GAINS[int(text)] if cranfield else int(text)


def qrels_lines(qrels: Mapping[str, Mapping[str, int]]) -> list[str]:
    return [
        f"{query} 0 {doc} {grade}"
        for query, grades in qrels.items()
        for doc, grade in grades.items()
    ]


def write_qrels(qrels: Mapping[str, Mapping[str, int]], path: FilePath) -> None:
    write_lines(qrels_lines(qrels), path)
