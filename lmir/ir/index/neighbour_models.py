"""What a document can borrow: the mean of its neighbours' language models."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from lmir.cache import cached_method
from lmir.explanation import Floats, share
from lmir.ir.index.match import Matches
from lmir.ir.index.neighbours import Neighbours
from lmir.ir.index.postings import Places, Postings, runs_from, sums_by_place

_KEPT_NUMBERS = 2**20  # of the probabilities of common terms, which many queries ask for
_COMMON = 20  # documents


class NeighbourModels:
    """For each document, the mean of its neighbours' models, weighted by similarity^sharpness."""

    def __init__(self, docs: Places, similarities: Floats, sharpness: float) -> None:
        raw = np.where(similarities > 0, similarities**sharpness, 0)
        self.docs, self.similarities = docs, similarities
        self.weights = share(raw, raw.sum(axis=1, keepdims=True))
        self.has_neighbours: Floats = (np.count_nonzero(self.weights, axis=1) > 0).astype(
            np.float64
        )
        # The lists turned round: for each document, those that borrow from it.
        borrowers, slots = self.weights.nonzero()
        order = np.argsort(docs[borrowers, slots], kind="stable")
        self._borrowers, self._amounts = borrowers[order], self.weights[borrowers, slots][order]
        self._counts = np.bincount(docs[borrowers, slots], minlength=len(docs))
        self._firsts = np.cumsum(self._counts) - self._counts
        # Not in `lmir.cache`, since each query's windows have postings too, and an entry is slow.
        self._kept = WeakKeyDictionary[Postings, dict[int, Floats]]()

    def probabilities(self, postings: Postings, terms: Sequence[int]) -> Floats:
        """P(t | neighbours), with a row for each term and a column for each document."""
        rare = [term for term in terms if postings.frequency_of(term) < _COMMON]
        rows = dict(zip(rare, self._lent(postings, rare), strict=True)) if rare else {}
        return np.array([rows[t] if t in rows else self._of_common(postings, t) for t in terms])

    def _of_common(self, postings: Postings, term: int) -> Floats:
        kept = self._kept.setdefault(postings, {})
        if (found := kept.get(term)) is None:
            [found] = self._lent(postings, [term])
            if len(kept) * postings.size < _KEPT_NUMBERS:
                kept[term] = found
        return found

    def _lent(self, postings: Postings, terms: Sequence[int]) -> Floats:
        """Each document that has a term passes its P(t | d) on to those that borrow from it."""
        holders, width = Matches(postings, terms), postings.size
        each = self._counts[holders.docs]
        at = runs_from(self._firsts[holders.docs], each)
        lent = self._amounts[at] * (holders.count / postings.lengths[holders.docs]).repeat(each)
        cells = self._borrowers[at]
        if len(terms) > 1:
            cells += (np.arange(len(terms)) * width).repeat(holders.sizes).repeat(each)
        return sums_by_place(cells, lent, len(terms) * width).reshape(-1, width)


@cached_method
def neighbour_models(neighbours: Neighbours, count: int, sharpness: float) -> NeighbourModels:
    return NeighbourModels(*neighbours.nearest(count), sharpness)
