"""The vector-space model."""

from dataclasses import dataclass

import numpy as np

from lmir.explanation import Floats, Value, share
from lmir.ir.model import RankingModel
from lmir.ir.postings import Match, Places, Postings


@dataclass(frozen=True)
class TfIdf(RankingModel):
    """The cosine of tf × idf vectors, with scikit-learn's idf: ln((1 + N) / (1 + df)) + 1."""

    def term_score(self, match: Match[Value]) -> Value:
        postings = match.postings

        def vector_lengths() -> Floats:
            return np.sqrt(postings.by_document(self._weight(postings.all_matches()) ** 2))

        lengths = postings.derived(self, vector_lengths)
        return share(self._weight(match), match.of_document(lengths, "length of the vector"))

    def query_weights(self, postings: Postings, terms: Places, counts: Floats) -> Floats:
        weights = counts * self._idfs(postings)[terms]
        return share(weights, np.sqrt(np.square(weights).sum(keepdims=True)))

    def _weight(self, match: Match[Value]) -> Value:
        return match.count * match.of_term(self._idfs(match.postings), "idf")

    def _idfs(self, postings: Postings) -> Floats:
        df = postings.document_frequencies
        return postings.derived("smooth idf", lambda: np.log((1 + postings.size) / (1 + df)) + 1)
