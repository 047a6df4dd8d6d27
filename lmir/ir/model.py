"""What every ranking model has in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from lmir.explanation import Explanation, Flags, Floats, Value, named, total
from lmir.ir.match import ExplainedMatch, Match, Matches
from lmir.ir.postings import Places, Postings

if TYPE_CHECKING:
    from lmir.ir.index import Index

Terms = Mapping[str, float]  # a query after analysis: each term's count or weight


@dataclass(frozen=True, eq=False)
class Scores:
    """Every document's score, and whether it has evidence for some query term."""

    values: Floats
    matched: Flags


class RankingModel(ABC):
    @abstractmethod
    def score(self, index: Index, queries: Sequence[Terms]) -> Iterator[Scores]:
        """The scores for each query in turn."""

    @abstractmethod
    def explain(self, index: Index, query: Terms, doc: int) -> Explanation:
        """One document's score, with its working."""


class QueryPostings:
    """One query's part of the `Matches` that many queries may share."""

    def __init__(self, weights: dict[int, float], matches: Matches) -> None:
        self.weights = weights
        self._size = matches.postings.size
        self._parts: list[tuple[slice, float]] = []
        for term, weight in weights.items():
            stretch = matches.stretches[term]
            if self._parts and (self._parts[-1][0].stop, self._parts[-1][1]) == (
                stretch.start,
                weight,
            ):
                stretch = slice(self._parts.pop()[0].start, stretch.stop)  # fewer pieces to copy
            self._parts.append((stretch, weight))
        self.docs: Places = _joined([matches.docs[stretch] for stretch, _ in self._parts])
        self.terms_matched = np.bincount(self.docs, minlength=self._size)

    def accumulate(self, values: Floats) -> Floats:
        """For each document, the weighted sum of `values` over the postings of the query."""
        parts = [values[at] if weight == 1 else weight * values[at] for at, weight in self._parts]
        return np.asarray(np.bincount(self.docs, _joined(parts), self._size), dtype=np.float64)


def _joined(parts: list[NDArray[Any]]) -> NDArray[Any]:
    return parts[0] if len(parts) == 1 else np.concatenate(parts)


Scorer = Callable[[QueryPostings], Floats]


class TermModel(RankingModel):
    """A document's score is the sum, over the query's terms, of weight × `term_score`."""

    @abstractmethod
    def term_score(self, match: Match[Value]) -> Value:
        """What one occurrence of a query term adds to a document's score."""

    def query_weights(self, postings: Postings, counts: dict[int, float]) -> dict[int, float]:
        """A repeated term counts each time."""
        return counts

    def scorer(self, matches: Matches) -> Scorer:
        """A function that scores all documents for a query whose postings are in `matches`.

        This one suits any model in which a missing term adds 0.
        """
        term_scores = self.term_score(matches)
        return lambda query: query.accumulate(term_scores)

    def matches(self, postings: Postings, terms: Sequence[int]) -> Matches:
        return Matches(postings, terms)

    def explained_match(self, postings: Postings, term: int, doc: int) -> ExplainedMatch:
        return ExplainedMatch(postings, term, doc)

    def score(self, index: Index, queries: Sequence[Terms]) -> Iterator[Scores]:
        """A term that several queries share is scored only once."""
        weighted = [self._weights(index.postings, query) for query in queries]
        distinct = list(dict.fromkeys(term for weights in weighted for term in weights))
        if distinct:
            matches = self.matches(index.postings, distinct)
            score = self.scorer(matches)
        for weights in weighted:
            if weights:
                query = QueryPostings(weights, matches)
                yield Scores(score(query), query.terms_matched > 0)
            else:
                yield Scores(np.zeros(len(index)), np.zeros(len(index), dtype=bool))

    def explain(self, index: Index, query: Terms, doc: int) -> Explanation:
        """A sum with a child for each query term."""
        postings, parts = index.postings, []
        weights = self._weights(postings, query)
        for term in query:
            if (number := postings.terms.get(term)) is None:
                parts.append(Explanation(0.0, term, role="skipped"))
                continue
            part = self.term_score(self.explained_match(postings, number, doc))
            if weights[number] != 1:
                part = Explanation(weights[number], "weight in the query") * part
            parts.append(named(part, term))
        return total(parts, "score")

    def _weights(self, postings: Postings, query: Terms) -> dict[int, float]:
        """A term that the collection lacks would treat all documents alike, so it is skipped."""
        known = postings.terms
        return self.query_weights(postings, {known[t]: n for t, n in query.items() if t in known})
