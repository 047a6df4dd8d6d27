"""What every ranking model has in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, ClassVar, NamedTuple, cast

import numpy as np

from lmir.explanation import Explanation, Flags, Floats, Value, named, total
from lmir.ir.match import AllMatches, ExplainedMatch, Match, Matches
from lmir.ir.postings import Places, Postings

if TYPE_CHECKING:
    from lmir.ir.index import Index

Terms = Mapping[str, float]  # a query after analysis: each term's count or weight
Weights = dict[int, float]  # the same by term number, for the terms that the collection has


class Request(NamedTuple):
    terms: Terms
    allowed: Flags | None = None  # the documents that a Boolean query lets through


class Scores(NamedTuple):
    """Every document's score, and whether it has evidence for some query term."""

    values: Floats
    matched: Flags


class RankingModel(ABC):
    @property
    def gives_log_likelihood(self) -> bool:
        return False

    @abstractmethod
    def score(self, index: Index, requests: Sequence[Request]) -> Iterator[Scores]:
        """The scores for each query in turn."""

    @abstractmethod
    def explain(self, index: Index, request: Request, doc: int) -> Explanation:
        """One document's score, with its working."""


class Accumulator:
    """A value for each posting of some terms, ready to be added up for any query on those terms."""

    def __init__(self, matches: Matches, values: Floats) -> None:
        self._matches, self._values, self._size = matches, values, matches.postings.size
        self._all_positive = bool(values.min(initial=1) > 0)
        self._parts: dict[int, tuple[Places | None, Floats]] = {}

    def __call__(self, weights: Weights) -> Scores:
        """For each document, the weighted sum of its values for the query's terms."""
        sums = (
            self._alone(weights)
            if list(weights) == self._matches.terms
            else self._among_many(weights)
        )
        if self._all_positive and min(weights.values()) > 0:
            return Scores(sums, sums > 0)
        docs = np.concatenate(
            [self._matches.docs[self._matches.stretches[term]] for term in weights]
        )
        return Scores(sums, np.bincount(docs, minlength=self._size) > 0)

    def _alone(self, weights: Weights) -> Floats:
        values = self._values.copy()
        for term, weight in weights.items():
            if weight != 1:
                values[self._matches.stretches[term]] *= weight
        return self._by_document(self._matches.docs, values)

    def _among_many(self, weights: Weights) -> Floats:
        """The commonest terms come last, so the additions are in the same order as in `_alone`."""
        sparse_docs, sparse_values, rows = [], [], []
        for term, weight in weights.items():
            docs, values = self._parts.get(term) or self._part(term)
            if weight != 1:
                values = weight * values
            if docs is None:
                rows.append(values)
            else:
                sparse_docs.append(docs)
                sparse_values.append(values)
        if sparse_docs:
            sums = self._by_document(np.concatenate(sparse_docs), np.concatenate(sparse_values))
        else:
            sums = np.zeros(self._size)
        for row in rows:
            sums += row
        return sums

    def _part(self, term: int) -> tuple[Places | None, Floats]:
        """A term in a quarter of the documents is quicker to add as a value for every document."""
        stretch = self._matches.stretches[term]
        docs, values = self._matches.docs[stretch], self._values[stretch]
        common = 4 * self._matches.postings.frequency_of(term) > self._size
        self._parts[term] = (None, self._by_document(docs, values)) if common else (docs, values)
        return self._parts[term]

    def _by_document(self, docs: Places, values: Floats) -> Floats:
        return cast(Floats, np.bincount(docs, values, self._size))


Scorer = Callable[[Weights], Scores]


class TermModel(RankingModel):
    """A document's score is the sum, over the query's terms, of weight × `term_score`."""

    expands_postings: ClassVar[bool] = False  # whether `matches` has more than the index holds

    @abstractmethod
    def term_score(self, match: Match[Value]) -> Value:
        """What one occurrence of a query term adds to a document's score."""

    def query_weights(self, postings: Postings, counts: Weights) -> Weights:
        """A repeated term counts each time."""
        return counts

    def scorer(self, matches: Matches) -> Scorer:
        """A function that scores all documents for a query whose postings are in `matches`.

        This one suits any model in which a missing term adds 0.
        """
        return Accumulator(matches, self.term_score(matches))

    def matches(self, index: Index, terms: Sequence[int]) -> Matches:
        return Matches(index.postings, terms)

    def explained_match(self, index: Index, term: int, doc: int) -> ExplainedMatch:
        return ExplainedMatch(index.postings, term, doc)

    def score(self, index: Index, requests: Sequence[Request]) -> Iterator[Scores]:
        """A term that several queries of a batch share is scored only once."""
        batch_size = 16 if self.expands_postings else 256
        for first in range(0, len(requests), batch_size):
            batch = requests[first : first + batch_size]
            weighted = [self.known_weights(index.postings, request) for request in batch]
            if distinct := list(dict.fromkeys(chain.from_iterable(weighted))):
                score = self._scorer_for(index, distinct)
            for request, weights in zip(batch, weighted, strict=True):
                if not weights:
                    yield Scores(np.zeros(len(index)), np.zeros(len(index), dtype=bool))
                    continue
                scores = score(weights)
                if request.allowed is not None:
                    scores = Scores(scores.values, scores.matched & request.allowed)
                yield scores

    def explain(self, index: Index, request: Request, doc: int) -> Explanation:
        """A sum with a child for each query term."""
        postings, parts = index.postings, []
        weights = self.known_weights(postings, request)
        for term in request.terms:
            if (number := postings.terms.get(term)) is None:
                parts.append(Explanation(0.0, term, role="skipped"))
                continue
            part = self.term_score(self.explained_match(index, number, doc))
            if weights[number] != 1:
                part = Explanation(weights[number], "weight in the query") * part
            parts.append(named(part, term))
        return total(parts, "score")

    def _scorer_for(self, index: Index, terms: list[int]) -> Scorer:
        """A batch that needs most of the postings scores them all, and the index keeps that."""
        postings = index.postings
        if self.expands_postings or 2 * sum(map(postings.frequency_of, terms)) < len(postings.docs):
            return self.scorer(self.matches(index, terms))
        if postings.scored is None or postings.scored[0] != self:
            postings.scored = self, self.scorer(AllMatches(postings))
        scorer: Scorer = postings.scored[1]
        return scorer

    def known_weights(self, postings: Postings, request: Request) -> Weights:
        """A term that the collection lacks would treat all documents alike, so it is skipped.

        The others are put rarest first, which is the order that `Accumulator` adds them in.
        """
        known = postings.terms
        counts = {known[term]: count for term, count in request.terms.items() if term in known}
        rarest_first = sorted(counts, key=postings.frequency_of)
        return self.query_weights(postings, {term: counts[term] for term in rarest_first})
