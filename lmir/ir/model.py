"""What every ranking model has in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lmir.explanation import Floats, Value
from lmir.ir.postings import Match, Places, Postings


@dataclass(frozen=True, eq=False)
class QueryPostings:
    """One query's terms, and its stretches of a `Match` that many queries may share."""

    terms: Places
    weights: Floats
    spans: list[slice]
    docs: Places  # of all the spans, one after another
    size: int

    def accumulate(self, values: Floats) -> Floats:
        """For each document, the weighted sum of `values` over the postings of the query."""
        parts = [
            values[span] if weight == 1 else weight * values[span]
            for span, weight in zip(self.spans, self.weights.tolist(), strict=True)
        ]
        summed = np.bincount(self.docs, np.concatenate([values[:0], *parts]), self.size)
        return summed.astype(np.float64, copy=False)


Scorer = Callable[[QueryPostings], Floats]


class RankingModel(ABC):
    """A document's score is the sum, over the query's terms, of weight × `term_score`."""

    @abstractmethod
    def term_score(self, match: Match[Value]) -> Value:
        """What one occurrence of a query term adds to a document's score."""

    def query_weights(self, postings: Postings, terms: Places, counts: Floats) -> Floats:
        """A repeated term counts each time."""
        return counts

    def scorer(self, matches: Match[Floats]) -> Scorer:
        """A function that scores all documents for a query whose postings are in `matches`.

        This one suits any model in which a missing term adds 0.
        """
        term_scores = self.term_score(matches)
        return lambda query: query.accumulate(term_scores)
