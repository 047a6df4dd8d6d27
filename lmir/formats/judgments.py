"""Relevance judgments, one to a line."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from lmir.errors import InputError
from lmir.formats.files import FilePath, parse_file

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


def read_qrels(path: FilePath) -> dict[str, dict[str, int]]:
    return parse_file(path, parse_judgments).qrels


def parse_judgments(text: str) -> Judgments:
    """Three forms are read:

    - TREC's `query iteration document grade`, where a negative grade means unjudged;
    - `query document 0 0`, where every row is relevant;
    - Cranfield's `query document grade`.
    """
    rows = {n: line.split() for n, line in enumerate(text.split("\n"), start=1) if line.strip()}
    rows = {n: row for n, row in rows.items() if not row[0].startswith("#")}
    if not rows:
        raise InputError("there are no judgments.")
    width = 3 if len(next(iter(rows.values()))) == 3 else 4
    all_relevant = all(re.fullmatch(r"0 0(\.0+)?", " ".join(row[2:])) for row in rows.values())
    qrels: dict[str, dict[str, int]] = {}
    for number, row in rows.items():
        if len(row) != width:
            raise InputError(f"line {number} has {len(row)} columns where {width} were expected.")
        if all_relevant:
            query, doc, grade = row[0], row[1], 1
        else:
            query, doc, grade = row[0], row[-2], _grade(row[-1], number, cranfield=width == 3)
        grades = qrels.setdefault(query, {})
        if grade >= 0 and grades.setdefault(doc, grade) != grade:
            raise InputError(f"line {number} gives document {doc} a second, different grade.")
    return Judgments(qrels, cranfield=width == 3)


def _grade(text: str, line: int, *, cranfield: bool) -> int:
    if not re.fullmatch(r"[-+]?\d{1,9}", text):
        raise InputError(f"line {line} has the grade “{text}”, which is not a whole number.")
    if cranfield and int(text) not in _CRANFIELD_GAINS:
        raise InputError(
            f"line {line} has the grade {text}, but three columns mean Cranfield's scale (1 is "
            "best, 4 least, −1 not relevant). For another scale write: query 0 document grade."
        )
    return _CRANFIELD_GAINS[int(text)] if cranfield else int(text)


def qrels_lines(qrels: Mapping[str, Mapping[str, int]]) -> list[str]:
    return [
        f"{query} 0 {doc} {grade}"
        for query, grades in qrels.items()
        for doc, grade in grades.items()
    ]
