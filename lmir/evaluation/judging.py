"""Scoring a whole run against relevance judgments."""

import math
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat

from lmir.errors import InputError
from lmir.evaluation.measures import JudgedRanking, measure

Run = Mapping[str, Mapping[str, float]]  # query → document → score
Qrels = Mapping[str, Mapping[str, int]]  # query → document → grade


@dataclass(frozen=True)
class Results(Mapping[str, float]):
    """The mean of each measure over all judged queries. A query with no results counts 0."""

    per_query: dict[str, dict[str, float]]  # measure → query → value
    queries: list[str]
    missing: list[str]  # judged, but not in the run
    unjudged: list[str]  # in the run, but not judged, so left out of the means

    def __getitem__(self, name: str) -> float:
        return math.fsum(self.per_query[name].values()) / len(self.queries)

    def __iter__(self) -> Iterator[str]:
        return iter(self.per_query)

    def __len__(self) -> int:
        return len(self.per_query)

    def __repr__(self) -> str:
        return f"Results({dict(self)}, over {len(self.queries)} queries)"


def evaluate(
    run: Run, qrels: Qrels, measures: Sequence[str] = ("AP",), *, relevance_level: int = 1
) -> Results:
    """Measure `run`. Grades of `relevance_level` and up are relevant."""
    names = [measures] if isinstance(measures, str) else measures
    functions = {name: measure(name) for name in names}
    if not qrels:
        raise InputError("There are no relevance judgments, so the run cannot be measured.")
    run_id = match_ids(qrels, run)
    if run and not run_id:
        raise InputError(
            f"No query id in the run ({_some(run)}) is among the judged ones ({_some(qrels)})."
        )
    missing = [query for query in qrels if query not in run_id]
    if missing:
        warnings.warn(f"Judged queries not in the run count 0: {_some(missing)}.", stacklevel=2)
    rankings = {
        query: judge(run[run_id[query]] if query in run_id else {}, grades, relevance_level)
        for query, grades in qrels.items()
    }
    per_query = {
        name: {query: function(ranking) for query, ranking in rankings.items()}
        for name, function in functions.items()
    }
    matched = set(run_id.values())
    return Results(
        per_query, list(qrels), missing, [query for query in run if query not in matched]
    )


def ranked(scores: Mapping[str, float]) -> list[str]:
    """trec_eval's order: by score, then by document id as text, both descending."""
    if any(map(math.isnan, scores.values())):
        raise InputError("A score is NaN, so the documents cannot be put in order.")
    return [
        doc for _, doc in sorted(zip(scores.values(), map(str, scores), strict=True), reverse=True)
    ]


def judge(scores: Mapping[str, float], grades: Mapping[str, int], level: int = 1) -> JudgedRanking:
    by_id = {str(doc): grade for doc, grade in grades.items()}
    return JudgedRanking(
        list(map(by_id.get, ranked(scores), repeat(0))), list(grades.values()), level
    )


def match_ids(wanted: Iterable[str], available: Iterable[str]) -> dict[str, str]:
    """For each wanted id, the available id that is the same but for leading zeros, if any."""
    exact = {name: name for name in available}
    unpadded = {_unpadded(name): name for name in exact}
    found = ((name, exact.get(name, unpadded.get(_unpadded(name)))) for name in wanted)
    return {name: match for name, match in found if match is not None}


def _unpadded(name: str) -> str:
    text = str(name)
    return text.lstrip("0") or "0" if text.isdecimal() else text


def _some(ids: Iterable[str]) -> str:
    listed = [str(name) for name in ids]
    return ", ".join(listed[:5]) + (f" and {len(listed) - 5} more" if len(listed) > 5 else "")
