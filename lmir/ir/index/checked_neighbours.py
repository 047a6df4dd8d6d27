"""Neighbours in a large collection: find candidates cheaply, then check each of them in full."""

from collections.abc import Iterator

import numpy as np

from lmir.explanation import Floats
from lmir.ir.index.heaviest_first import HeaviestFirst
from lmir.ir.index.neighbours import Neighbours
from lmir.ir.index.packed_vectors import PackedVectors, Vectors
from lmir.ir.index.postings import Places, spans_from, sums_by_place

LARGE = 12_000  # documents, above which not every pair is compared

# A document of n terms reads 4n² postings and checks 3n candidates, since the more terms it has,
# the less each list tells. In a larger collection, both grow with the square root of its size.
_USUAL_SIZE = 30_000
_LEAST_POSTINGS, _LEAST_CANDIDATES, _MOST_TERMS = 5_500, 110, 100


class CheckedNeighbours(Neighbours):
    """It may miss a neighbour, but its similarities are exact.

    A near document almost always shares a term that is both heavy and rare, and those terms have
    short lists. So a document reads the lists that are worth most, until its budget is spent.
    """

    _layouts: tuple[HeaviestFirst, PackedVectors] | None = None

    def progress(self) -> Iterator[float]:
        yield from super().progress()
        self._layouts = None  # which are as large as the index

    def _compare_each(self, docs: range) -> None:
        """A call of NumPy costs more than one document's arithmetic, so most serve the group."""
        postings = self._postings
        if not self._layouts:
            self._layouts = HeaviestFirst(postings, self._weights), PackedVectors(postings)
        lists, vectors = self._layouts
        order, starts = postings.forward
        starts = starts[docs.start : docs.stop + 1]
        own = order[starts[0] : starts[-1]]
        ours = Vectors(starts - starts[0], postings.term_column[own], self._weights[own])
        found = zip(docs, self._candidates(lists, ours), strict=True)
        chosen = [others[others != doc] for doc, others in found]
        for doc, others, cosines in zip(docs, chosen, vectors.dot(ours, chosen), strict=True):
            self._keep_nearest(doc, others, cosines)

    def _candidates(self, lists: HeaviestFirst, ours: Vectors) -> Iterator[Places]:
        """The documents with the largest cosines, as far as the lists that are read can tell."""
        n = _effective_terms(ours).clip(max=_MOST_TERMS)
        effort = max(self._postings.size / _USUAL_SIZE, 1) ** 0.5
        budgets = (effort * np.maximum(4 * n * n, _LEAST_POSTINGS)).astype(np.intp)
        checks = (effort * np.maximum(3 * n, _LEAST_CANDIDATES)).astype(np.intp)
        firsts = self._postings.starts[ours.terms]
        sizes = _worth_reading(ours, self._postings.starts[ours.terms + 1] - firsts, budgets)
        [read] = sizes.nonzero()
        sizes, weights = sizes[read], ours.weights[read]
        spans, starts = spans_from(firsts[read], sizes), read.searchsorted(ours.starts).tolist()
        for own, most in zip(map(slice, starts, starts[1:]), checks.tolist(), strict=True):
            others, rough = lists.read(spans[own], weights[own].repeat(sizes[own]))
            best = others[_largest(rough, most)]
            best.sort()
            yield best


def _effective_terms(ours: Vectors) -> Floats:
    """(Σ weight)², which is n for a unit vector of n equal weights. Stop words hardly count."""
    return sums_by_place(ours.owners, ours.weights, len(ours.starts) - 1) ** 2


def _worth_reading(ours: Vectors, sizes: Places, budgets: Places) -> Places:
    """How much of each list to read: the heavy and short ones first, while the budget lasts."""
    owners = ours.owners
    order = np.lexsort((-np.square(ours.weights**2) / sizes, owners))
    spent = sizes[order].cumsum(dtype=np.int64) - sizes[order]
    left = np.empty_like(spent)
    left[order] = budgets[owners] - (spent - spent[ours.starts[owners]])
    return np.asarray(left.clip(0, sizes), dtype=np.intp)


def _largest(values: Floats, most: int) -> Places:
    """Where the largest values above 0 are: that many if there are, and at most twice as many.

    Deal the values into piles. If `most` piles have one that reaches x, the largest all reach x.
    """
    piles, least = 4 * most, 0
    if len(values) >= piles:
        tops = values[len(values) % piles :].reshape(-1, piles).max(axis=0)
        tops.partition(-most)
        least = tops[-most]
    [places] = (values >= least if least else values > 0).nonzero()
    if len(places) > 2 * most:
        return places[np.argsort(-values[places], kind="stable")[:most]]
    return places
