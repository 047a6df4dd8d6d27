"""One query's ranking, set beside its judgments. Every measure starts from this."""

import math
import re
from bisect import bisect
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress, count
from typing import Self

from lmir.errors import InputError, require_whole

# Each document's score, or just the documents in order, best first.
Ranking = Mapping[str, float] | Sequence[str]


@dataclass(slots=True)
class JudgedRanking:
    """A ranking with its ties and judgments resolved. An unjudged document has grade 0."""

    gains: list[tuple[int, int]]  # each rank whose grade is above 0, in order, with that grade
    length: int
    judged: Sequence[int]  # the grades of all the documents judged for the query
    level: int = 1  # the least grade that counts as relevant
    relevant_ranks: list[int] = field(init=False)
    relevant_count: int = field(init=False)
    _ideal: list[tuple[int, int]] | None = field(
        default=None, init=False, repr=False, compare=False
    )

    def __post_init__(self) -> None:
        level = self.level
        require_whole("The relevance level", level, 1)
        self.relevant_ranks = [rank for rank, grade in self.gains if grade >= level]
        self.relevant_count = len([grade for grade in self.judged if grade >= level])

    @classmethod
    def of(cls, grades: Sequence[int], judged: Sequence[int]) -> Self:
        """From the grade at each rank."""
        gains = [(rank, grade) for rank, grade in enumerate(grades, start=1) if grade > 0]
        return cls(gains, len(grades), judged)

    @classmethod
    def parse(cls, text: str, relevant: int | None = None, judgments: str = "") -> Self:
        """A ranking such as "RNRNN", or grades such as "3 0 2".

        `judgments` has the grades of all the query's documents, retrieved or not, in any order.
        `relevant` counts all that exist. Any that have no grade from elsewhere get grade 1.
        """
        grades = _typed_grades(text)
        judged = _typed_grades(judgments) if judgments.strip() else grades
        for grade in sorted(set(grades) - {0}, reverse=True):
            if (used := grades.count(grade)) > judged.count(grade):
                raise InputError(
                    f"The ranking has {used} of grade {grade}, but the judgments have "
                    f"{judged.count(grade)}. Give the grades of retrieved documents too."
                )
        known = sum(grade > 0 for grade in judged)
        if relevant is not None and relevant < known:
            holder = "ranking has" if judged is grades else "judgments have"
            raise InputError(f"The {holder} {known} relevant documents, but only {relevant} exist.")
        return cls.of(grades, judged + [1] * ((relevant or known) - known))

    def with_exponential_gains(self) -> Self:
        """A grade g counts as 2^g − 1, as in Manning, Raghavan and Schütze's formula for nDCG."""
        gains = [(rank, 2**grade - 1) for rank, grade in self.gains]
        judged = [2 ** max(grade, 0) - 1 for grade in self.judged]
        return type(self)(gains, self.length, judged, 2**self.level - 1)

    def found(self, k: int | None) -> list[int]:
        """The ranks of the relevant documents in the top k."""
        ranks = self.relevant_ranks
        return ranks if k is None else ranks[: bisect(ranks, k)]

    @property
    def grades(self) -> list[int]:
        """At each rank."""
        gains = dict(self.gains)
        return [gains.get(rank, 0) for rank in range(1, self.length + 1)]

    @property
    def ideal_gains(self) -> list[tuple[int, int]]:
        """The `gains` of the best possible ranking."""
        if self._ideal is None:
            best = sorted([grade for grade in self.judged if grade > 0], reverse=True)
            self._ideal = list(enumerate(best, start=1))
        return self._ideal


def _typed_grades(text: str) -> list[int]:
    """Each letter or digit is one document, so "10110 01011" is ten of them."""
    parts = re.findall(r"[^\s,;()\[\]]+", text.upper())
    marks = "".join(parts)
    if not marks or (stray := re.search(r"[^RN0-9]", marks)):
        found = f", not “{stray[0]}”" if marks and stray else ""
        raise InputError(f"Write R for relevant and N for not, or a grade from 0 to 9{found}.")
    if marks.isdecimal() and set(map(len, parts)) == {1, 2}:  # a list of numbers, such as 3 10 0
        raise InputError(f"A grade is from 0 to 9, not “{max(parts, key=len)}”.")
    return [int(mark) for mark in marks.replace("R", "1").replace("N", "0")]


def ranked(scores: Mapping[str, float]) -> list[str]:
    """trec_eval's order: by score, then by document id as text, both descending."""
    if any(map(math.isnan, scores.values())):
        raise InputError("A score is NaN, so the documents cannot be put in order.")
    pairs = zip(scores.values(), map(str, scores), strict=True)
    return [doc for _, doc in sorted(pairs, reverse=True)]


def judge(
    ranking: Ranking,
    grades: Mapping[str, int],
    level: int = 1,
    *,
    seen: Collection[str] = (),
    depth: int | None = None,
) -> JudgedRanking:
    """The top `depth` of a ranking, as if the `seen` documents were not in the collection.

    Ids must be spelled alike on both sides. `evaluate` sees to that for a run.
    """
    if isinstance(ranking, str):
        raise InputError('A ranking is a list of ids. For "RNRN", use JudgedRanking.parse.')
    if depth is not None:
        require_whole("depth", depth, 0)
    if seen or depth is not None:
        docs = ranked(ranking) if isinstance(ranking, Mapping) else ranking
        ranking = [doc for doc in docs if doc not in seen][:depth]
        grades = {doc: grade for doc, grade in grades.items() if doc not in seen}
    return JudgedRanking(_gains(ranking, grades), len(ranking), list(grades.values()), level)


def _gains(ranking: Ranking, grades: Mapping[str, int]) -> list[tuple[int, int]]:
    if not isinstance(ranking, Mapping):
        graded = compress(count(1), map(grades.get, ranking))
        return [(rank, grade) for rank in graded if (grade := grades[ranking[rank - 1]]) > 0]
    # Sorting the ids is slow. Without a tie, the higher scores alone say where a document stands.
    scores, gains = sorted(ranking.values()), []
    if math.isnan(sum(scores)):
        return _gains(ranked(ranking), grades)
    for doc, grade in grades.items():
        if grade > 0 and (score := ranking.get(doc)) is not None:
            place = bisect(scores, score)
            if place > 1 and scores[place - 2] == score:
                return _gains(ranked(ranking), grades)
            gains.append((len(scores) - place + 1, grade))
    return sorted(gains)
