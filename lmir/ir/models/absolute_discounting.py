"""Smoothing that takes the same amount from every count."""

from dataclasses import dataclass

import numpy as np

from lmir.errors import require_range
from lmir.explanation import Value, share
from lmir.ir.index.match import Match
from lmir.ir.models.likelihood import QueryLikelihood, leftover_with_stored_credits


@dataclass(frozen=True)
class AbsoluteDiscounting(QueryLikelihood, shortcut=leftover_with_stored_credits):
    """Take δ from each count: (max(tf − δ, 0) + δ × different terms × P(t | collection)) / |d|.

    As in Zhai and Lafferty (2001).
    """

    discount: float = 0.7

    def __post_init__(self) -> None:
        require_range("discount", self.discount, 0, 1)

    def own_share(self, match: Match[Value]) -> Value:
        taken = match.of_count(lambda tf: np.minimum(tf, self.discount), "δ, if the term is there")
        return share(match.count - taken, match.length)

    def leftover(self, match: Match[Value]) -> Value:
        # An empty document has nothing to keep, so it leaves everything: 1/1.
        types, lengths = match.postings.different_terms, match.postings.lengths
        freed = np.where(types > 0, self.discount * types, 1.0)
        whole: Value = match.of_document(np.maximum(lengths, 1), "length of the document")
        return match.of_document(freed, "δ × the document's different terms") / whole
