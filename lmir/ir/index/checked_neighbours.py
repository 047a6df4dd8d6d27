"""Neighbours in a large collection: find candidates cheaply, then check each of them in full."""

from collections.abc import Iterator

import numpy as np

from lmir.explanation import Floats
from lmir.ir.index.neighbours import Neighbours, heaviest_first
from lmir.ir.index.postings import Places, Postings, runs_from

LARGE = 20_000  # documents, above which not every pair is compared

# A document of n terms reads 4n² postings and checks 4n candidates, since the more terms it has,
# the less each list tells. In a larger collection, both grow with the square root of its size.
_USUAL_SIZE = 30_000
_LEAST_POSTINGS, _LEAST_CANDIDATES, _MOST_TERMS = 5_500, 150, 100
_WIDTH = 16


class CheckedNeighbours(Neighbours):
    """It may miss a neighbour, but its similarities are exact.

    A near document almost always shares a term that is both heavy and rare, and those terms have
    short lists. So a document reads the lists that are worth most, until its budget is spent.
    """

    _layouts: "tuple[_Lists, _Vectors] | None" = None

    def progress(self) -> Iterator[float]:
        yield from super().progress()
        self._layouts = None  # which are as large as the index

    def _cosines(self, terms: Places, weights: Floats) -> tuple[Places, Floats]:
        if not self._layouts:
            given = self._postings, self._weights
            self._layouts = _Lists(*given), _Vectors(*given)
        lists, vectors = self._layouts
        candidates = lists.candidates(terms, weights)
        return candidates, vectors.dot(candidates, terms, weights)


class _Lists:
    """The inverted file, with each list's heaviest postings first."""

    def __init__(self, postings: Postings, weights: Floats) -> None:
        self._starts, self._sizes = postings.starts, np.diff(postings.starts)
        self._effort = max(postings.size / _USUAL_SIZE, 1) ** 0.5
        # Small and side by side, since much of the time goes into fetching them from memory.
        self._entries = np.empty(postings.entries, [("doc", np.int32), ("weight", np.float32)])
        self._entries["doc"], self._entries["weight"] = heaviest_first(postings, weights)
        self._slots = np.zeros(postings.size, dtype=np.intp)

    def candidates(self, terms: Places, weights: Floats) -> Places:
        """The documents with the largest cosines, as far as the lists that are read can tell."""
        n = min(len(terms), _MOST_TERMS)
        budget = round(self._effort * max(4 * n * n, _LEAST_POSTINGS))
        most = round(self._effort * max(4 * n, _LEAST_CANDIDATES))
        sizes = _worth_reading(self._sizes[terms], weights, budget)
        read = self._entries.take(runs_from(self._starts[terms], sizes))
        others = read["doc"].astype(np.intp)
        # A document's products are added up at one of its places in `others`. Any one will do.
        self._slots[others] = np.arange(len(others))
        rough = np.bincount(self._slots.take(others), read["weight"] * weights.repeat(sizes))
        best = rough.argpartition(-min(most, len(rough)))[-most:]
        return others[best[rough[best] > 0]]


def _worth_reading(sizes: Places, weights: Floats, budget: int) -> Places:
    """How much of each list to read: the heavy and short ones first, while the budget lasts."""
    order = (-(weights**4) / sizes).argsort(kind="stable")
    left = sizes + budget
    left[order] -= sizes[order].cumsum()
    return np.minimum(sizes, np.maximum(left, 0))


class _Vectors:
    """Each document's terms and weights, in a few rows of one width, filled up with weight 0.

    NumPy fetches a whole row in about the time that it takes for one number.
    """

    def __init__(self, postings: Postings, weights: Floats) -> None:
        order, starts = postings.forward
        sizes = np.diff(starts)
        self._rows = -(-sizes // _WIDTH)
        self._firsts = self._rows.cumsum() - self._rows
        shape, at = (self._rows.sum(), _WIDTH), runs_from(self._firsts * _WIDTH, sizes)
        self._terms, self._weights = np.zeros(shape, dtype=np.int32), np.zeros(shape)
        self._terms.put(at, postings.term_column[order])
        self._weights.put(at, weights[order])
        self._by_term = np.zeros(len(postings.terms))  # all 0 between uses

    def dot(self, docs: Places, terms: Places, weights: Floats) -> Floats:
        """The product of each of these documents with the vector that has these weights."""
        rows = self._rows[docs]
        at = runs_from(self._firsts[docs], rows)
        self._by_term[terms] = weights
        ours = self._by_term.take(self._terms.take(at, axis=0))
        self._by_term[terms] = 0
        by_row = np.einsum("ij,ij->i", ours, self._weights.take(at, axis=0))
        return np.add.reduceat(by_row, rows.cumsum() - rows)
