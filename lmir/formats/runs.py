"""TREC run files: `query Q0 document rank score tag`. As in trec_eval, only the score ranks."""

import math

from lmir.errors import InputError
from lmir.formats.files import FilePath, parse_file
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
