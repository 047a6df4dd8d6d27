"""Query likelihood: rank documents by the probability that their model generates the query."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from lmir.errors import require_range
from lmir.explanation import Floats, Value, log, named, share
from lmir.ir.match import Match, Matches, Pairs
from lmir.ir.model import QueryPostings, Scorer, TermModel


class QueryLikelihood(TermModel):
    """P(t | d) = the document's own share + its leftover weight × P(t | collection).

    Every smoothing method in Zhai and Lafferty (2001) has this form.
    """

    @abstractmethod
    def own_share(self, match: Match[Value]) -> Value:
        """The probability that a term gets from its count in the document."""

    @abstractmethod
    def leftover(self, match: Match[Value]) -> Value:
        """The weight that the document leaves to the collection, whatever the term."""

    def probability(self, match: Match[Value]) -> Value:
        own = named(self.own_share(match), "document's share", "own")
        borrowed = self.leftover(match) * match.collection_probability
        return own + named(borrowed, "collection's share", "borrowed")

    def term_score(self, match: Match[Value]) -> Value:
        return log(self.probability(match))

    def scorer(self, matches: Matches) -> Scorer:
        """Score every document as if it had none of the terms, then credit the postings."""
        leftover = self.leftover(Pairs(matches.postings))
        if not leftover.all():
            return self._unsmoothed_scorer(matches, leftover)
        if_missing = self.leftover(matches) * matches.collection_probability
        credit, log_leftover = np.log(1 + self.own_share(matches) / if_missing), np.log(leftover)
        return lambda query: query.accumulate(credit) + _floor(matches, query, log_leftover)

    def _unsmoothed_scorer(self, matches: Matches, leftover: Floats) -> Scorer:
        """With nothing left over, a missing term makes the score −∞, which no credit can undo.

        Such a document gets a stand-in weight of 1, which cancels out if it has every term.
        """
        unsmoothed = np.broadcast_to(leftover == 0, matches.postings.size)
        stand_in = np.where(unsmoothed, 1.0, leftover)
        credit = log(
            self.probability(matches) / (stand_in[matches.docs] * matches.collection_probability)
        )

        def score(query: QueryPostings) -> Floats:
            scores = query.accumulate(credit) + _floor(matches, query, np.log(stand_in))
            return np.where(
                unsmoothed & (query.terms_matched < len(query.weights)), -np.inf, scores
            )

        return score


def _floor(matches: Matches, query: QueryPostings, log_leftover: Floats) -> Floats:
    """The score of a document that has no query term."""
    log_probabilities = matches.postings.derived(
        "ln P(t | collection)", lambda: log(Pairs(matches.postings).collection_probability)
    )
    in_collection = sum(weight * log_probabilities.item(t) for t, weight in query.weights.items())
    floor: Floats = sum(query.weights.values()) * log_leftover + in_collection
    return floor


@dataclass(frozen=True)
class JelinekMercer(QueryLikelihood):
    """P(t | d) = (1 − λ) tf / |d| + λ P(t | collection), where λ is `collection_weight`."""

    collection_weight: float = 0.2

    def __post_init__(self) -> None:
        require_range("collection_weight", self.collection_weight, 0, 1)

    def own_share(self, match: Match[Value]) -> Value:
        weight: Value = match.constant(1 - self.collection_weight, "1 − λ")
        return weight * match.document_probability

    def leftover(self, match: Match[Value]) -> Value:
        return match.constant(self.collection_weight, "λ")


@dataclass(frozen=True)
class Dirichlet(QueryLikelihood):
    """Add μ words from the collection to every document: (tf + μ P(t | collection)) / (|d| + μ).

    By default μ is three times the mean document length, which suits short and long texts alike.
    """

    mu: float | None = None

    def __post_init__(self) -> None:
        require_range("mu", self.mu or 0, 0)

    def own_share(self, match: Match[Value]) -> Value:
        return share(match.count, match.length + self._mu(match))

    def leftover(self, match: Match[Value]) -> Value:
        return share(self._mu(match), match.length + self._mu(match))

    def _mu(self, match: Match[Value]) -> Value:
        mean_length = match.postings.collection_length / match.postings.size
        return match.constant(3 * mean_length if self.mu is None else self.mu, "μ")
