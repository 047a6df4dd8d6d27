"""An inverted file for reading only the start of each list."""

import numpy as np

from lmir.explanation import Floats
from lmir.ir.index.postings import Places, Postings, sums_by_place


class HeaviestFirst:
    """Each term's list is in order of falling weight."""

    def __init__(self, postings: Postings, weights: Floats) -> None:
        order = np.lexsort((-weights, postings.term_column))
        # As plain memory, which is quicker to slice and join than an array.
        self._docs, self._weights = postings.docs[order].data, weights[order].data
        self._slots = np.zeros(postings.size, dtype=np.intp)

    def read(self, spans: list[slice], factors: Floats) -> tuple[Places, Floats]:
        """The document of each posting in the spans, and each document's Σ weight × factor.

        A document that comes several times has its sum at one of its places, and 0 at the others.
        """
        docs = np.frombuffer(b"".join(map(self._docs.__getitem__, spans)), np.intp)
        weights = np.frombuffer(b"".join(map(self._weights.__getitem__, spans)), np.float64)
        self._slots[docs] = np.arange(len(docs))
        return docs, sums_by_place(self._slots[docs], weights * factors, len(docs))
