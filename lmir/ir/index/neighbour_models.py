"""What a document can borrow: the mean of its neighbours' language models."""

from weakref import WeakKeyDictionary

import numpy as np

from lmir.cache import cached_method
from lmir.explanation import Floats, share
from lmir.ir.index.neighbours import Neighbours
from lmir.ir.index.postings import Places, Postings, read_only, runs_from, sums_by_place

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
        self._kept = WeakKeyDictionary[Postings, dict[int, Floats]]()

    def probabilities(self, postings: Postings, term: int) -> Floats:
        """P(t | neighbours) for every document, from P(t | d) in those that have the term."""
        kept = self._kept.setdefault(postings, {})
        if (found := kept.get(term)) is None:
            found = read_only(self._lent(postings, term))
            if postings.frequency_of(term) >= _COMMON and len(kept) * postings.size < _KEPT_NUMBERS:
                kept[term] = found
        return found

    def _lent(self, postings: Postings, term: int) -> Floats:
        [span] = postings.spans([term])
        holders = postings.docs[span]
        each = self._counts[holders]
        at = runs_from(self._firsts[holders], each)
        lent = self._amounts[at] * (postings.counts[span] / postings.lengths[holders]).repeat(each)
        return sums_by_place(self._borrowers[at], lent, postings.size)


@cached_method
def neighbour_models(neighbours: Neighbours, count: int, sharpness: float) -> NeighbourModels:
    return NeighbourModels(*neighbours.nearest(count), sharpness)
