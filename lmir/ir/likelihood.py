"""Query likelihood: rank documents by the probability that their model generates the query."""

from abc import abstractmethod
from dataclasses import dataclass, replace

import numpy as np

from lmir.errors import require_range
from lmir.explanation import Floats, Value, log, named, share
from lmir.ir.model import QueryPostings, RankingModel, Scorer
from lmir.ir.postings import Match


class QueryLikelihood(RankingModel):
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

    def scorer(self, matches: Match[Floats]) -> Scorer:
        """Score every document as if it had none of the terms, then credit the postings."""
        postings = matches.postings
        leftover = self.leftover(replace(matches, docs=np.arange(postings.size)))
        leftover = np.broadcast_to(leftover, postings.size)
        # With nothing left over, a missing term makes the score −∞, and no credit can undo that.
        # Such a document is scored with a stand-in weight of 1, which cancels if it has every term.
        unsmoothed = leftover == 0
        leftover = np.where(unsmoothed, 1.0, leftover)
        if_missing = leftover[matches.docs] * matches.collection_probability
        credit, log_leftover = log(self.probability(matches) / if_missing), log(leftover)

        def score(query: QueryPostings) -> Floats:
            in_collection = replace(matches, terms=query.terms).collection_probability
            scores: Floats = query.weights.sum() * log_leftover + query.weights @ log(in_collection)
            scores += query.accumulate(credit)
            if unsmoothed.any():
                lacks_a_term = np.bincount(query.docs, minlength=query.size) < len(query.terms)
                scores[unsmoothed & lacks_a_term] = -np.inf
            return scores

        return score


@dataclass(frozen=True)
class JelinekMercer(QueryLikelihood):
    """P(t | d) = (1 − λ) tf / |d| + λ P(t | collection), where λ is `collection_weight`."""

    collection_weight: float = 0.2

    def __post_init__(self) -> None:
        require_range("collection_weight", self.collection_weight, 0, 1)

    def own_share(self, match: Match[Value]) -> Value:
        weight: Value = match.constant(1 - self.collection_weight, "1 − λ")
        return weight * share(match.count, match.length)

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
