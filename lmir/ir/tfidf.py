"""The vector-space model."""

import math
from dataclasses import dataclass

import numpy as np

from lmir.explanation import Floats, Value, share
from lmir.ir.match import Match, Pairs
from lmir.ir.model import TermModel
from lmir.ir.postings import Postings


@dataclass(frozen=True)
class TfIdf(TermModel):
    """The cosine of tf × idf vectors, with scikit-learn's idf: ln((1 + N) / (1 + df)) + 1."""

    def term_score(self, match: Match[Value]) -> Value:
        postings = match.postings

        def vector_lengths() -> Floats:
            return np.sqrt(
                postings.by_document(self._weight(Pairs.of_every_posting(postings)) ** 2)
            )

        lengths = postings.derived(self, vector_lengths)
        return share(self._weight(match), match.of_document(lengths, "length of the vector"))

    def query_weights(self, postings: Postings, counts: dict[int, float]) -> dict[int, float]:
        idfs = self._idfs(postings)
        weights = {term: count * idfs.item(term) for term, count in counts.items()}
        length = math.hypot(*weights.values())
        return {term: weight / length for term, weight in weights.items()}

    def _weight(self, match: Match[Value]) -> Value:
        return match.count * match.of_term(self._idfs(match.postings), "idf")

    def _idfs(self, postings: Postings) -> Floats:
        df = postings.document_frequencies
        return postings.derived("smooth idf", lambda: np.log((1 + postings.size) / (1 + df)) + 1)
