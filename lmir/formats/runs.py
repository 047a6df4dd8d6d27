"""TREC run files: `query Q0 document rank score tag`. As in trec_eval, only the score ranks."""

import math
from collections.abc import Iterator

import numpy as np

from lmir.errors import InputError
from lmir.evaluation import ranked
from lmir.formats.files import FilePath, parse_file, write_lines
from lmir.ir import Run


def read_run(path: FilePath) -> Run:
    return parse_file(path, parse_run)


def parse_run(text: str) -> Run:
    run: Run = {}
    for number, line in enumerate(text.split("\n"), start=1):
        fields = line.split()
        if not fields or fields[0].startswith("#"):
            continue
        if len(fields) < 5:
            raise InputError(f"line {number} should be: query Q0 document rank score tag.")
        query, _, doc, _, written, *_ = fields
        try:
            score = float(written)
        except ValueError:
            score = math.nan
        if math.isnan(score):
            raise InputError(
                f"line {number} has the score “{written[:40]}”, which is not a number."
            )
        if doc in run.setdefault(query, {}):
            raise InputError(f"line {number} lists document {doc} a second time for query {query}.")
        run[query][doc] = score
    if not run:
        raise InputError("there are no results.")
    return run


def write_run(run: Run, path: FilePath, tag: str = "lmir") -> None:
    write_lines(run_lines(run, tag), path)


def run_lines(run: Run, tag: str = "lmir") -> Iterator[str]:
    """Scores are written in full, unless trec_eval would then rank otherwise.

    Some versions of it read 32-bit numbers, in which close scores become ties, and −∞ is not
    portable. Such a score becomes the next 32-bit number below the one above it.
    """
    for query, scores in run.items():
        previous, written = math.nan, math.inf
        for rank, doc in enumerate(ranked(scores), start=1):
            if len(f"{query} {doc} {tag}".split()) != 3:
                raise InputError(
                    f"A run file cannot hold ids with spaces, such as {query!r} or {doc!r}."
                )
            if (score := scores[doc]) != previous:
                ceiling = float(np.nextafter(np.float32(written), np.float32(-np.inf)))
                finite = min(max(score, -1e30), 1e30)
                written = finite if np.float32(finite) <= ceiling else ceiling
            previous = score
            yield f"{query} Q0 {doc} {rank} {float(written)!r} {tag}"
