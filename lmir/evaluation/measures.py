"""Effectiveness measures for one query, as trec_eval defines them."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from lmir.errors import InputError


@dataclass(frozen=True)
class JudgedRanking:
    """A ranking with its ties and judgments resolved. An unjudged document has grade 0."""

    grades: Sequence[int]  # of the retrieved documents, in rank order
    judged: Sequence[int]  # of all the documents judged for the query
    level: int = 1  # the least grade that counts as relevant

    @cached_property
    def relevant_ranks(self) -> list[int]:
        return [rank for rank, grade in enumerate(self.grades, start=1) if grade >= self.level]

    @cached_property
    def relevant_count(self) -> int:
        return sum(grade >= self.level for grade in self.judged)

    def found(self, k: int | None) -> list[int]:
        """The ranks of the relevant documents in the top k."""
        return [rank for rank in self.relevant_ranks if k is None or rank <= k]


def precision(ranking: JudgedRanking, k: int | None = None) -> float:
    return _ratio(len(ranking.found(k)), len(ranking.grades) if k is None else k)


def recall(ranking: JudgedRanking, k: int | None = None) -> float:
    return _ratio(len(ranking.found(k)), ranking.relevant_count)


def average_precision(ranking: JudgedRanking, k: int | None = None) -> float:
    """The mean of the precision at each relevant document. One that is never found adds 0."""
    precisions = (seen / rank for seen, rank in enumerate(ranking.found(k), start=1))
    return _ratio(sum(precisions), ranking.relevant_count)


def reciprocal_rank(ranking: JudgedRanking, k: int | None = None) -> float:
    return 1 / min(ranking.found(k), default=math.inf)


def ndcg(ranking: JudgedRanking, k: int | None = None) -> float:
    """Discounted cumulative gain, as a share of the best possible. The gain is the grade."""
    return _ratio(_dcg(ranking.grades[:k]), _dcg(sorted(ranking.judged, reverse=True)[:k]))


def _dcg(grades: Sequence[int]) -> float:
    return sum(grade / math.log2(rank + 1) for rank, grade in enumerate(grades, 1) if grade > 0)


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


_MEASURES = {
    "AP": average_precision,
    "P": precision,
    "R": recall,
    "RR": reciprocal_rank,
    "nDCG": ndcg,
}


def measure(name: str) -> Callable[[JudgedRanking], float]:
    """The measure that a name such as "AP" or "nDCG@10" stands for."""
    match = re.fullmatch(r"(\w+)(?:@([1-9]\d*))?", name)
    if not match or match[1] not in _MEASURES:
        known = ", ".join(_MEASURES)
        raise InputError(f"No measure is called {name!r}. Use {known}, each with an optional @k.")
    return partial(_MEASURES[match[1]], k=int(match[2]) if match[2] else None)
