"""Each document's nearest others, by the cosine of (1 + ln tf) × ln(N / df) vectors."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from lmir.explanation import Floats
from lmir.ir.index.heaviest_first import HeaviestFirst
from lmir.ir.index.match import Pairs
from lmir.ir.index.postings import Places, Postings, spans_from, sums_by_place
from lmir.ir.index.weighting import unit_tf_idf

MOST = 30
_BETWEEN_PAUSES = 40
_BUDGET_PER_TERM, _LEAST_BUDGET = 200, 10_000  # postings that one document may read


class Neighbours:
    """`docs[d]` are the nearest to d, nearest first, and `similarities[d]` their cosines.

    One document is compared with the rest at a time, so memory stays in proportion to their
    number. Where too few share a term with it, the rows are filled up with similarity 0.
    """

    def __init__(self, postings: Postings) -> None:
        self._postings, self._done = postings, 0
        shape = postings.size, min(MOST, postings.size)
        self._docs, self._similarities = np.zeros(shape, dtype=np.intp), np.zeros(shape)

    def nearest(self, count: int) -> tuple[Places, Floats]:
        for _ in self.progress():
            pass
        return self._docs[:, :count], self._similarities[:, :count]

    def progress(self) -> Iterator[float]:
        """Do the comparing, and pause now and then with the share done. It can be resumed."""
        while self._done < self._postings.size:
            yield self._done / self._postings.size
            # Another caller may have finished meanwhile.
            if docs := range(self._postings.size)[self._done : self._done + _BETWEEN_PAUSES]:
                self._compare_each(docs)
                self._done = docs.stop

    @cached_property
    def _weights(self) -> Floats:
        return unit_tf_idf(Pairs.of_every_posting(self._postings), "log", "plain")

    def _compare_each(self, docs: range) -> None:
        for doc in docs:
            self._compare(doc)

    def _compare(self, doc: int) -> None:
        own = self._postings.of_document(doc)
        if not len(own):
            return
        others, cosines = self._cosines(self._postings.term_column[own], self._weights[own])
        if not len(others):
            return
        cosines[others == doc] = 0
        most = min(self._docs.shape[1], len(cosines))
        [near] = ((cosines >= np.partition(cosines, -most)[-most]) & (cosines > 0)).nonzero()
        near = near[others[near].argsort()]
        self._keep_nearest(doc, others[near], cosines[near])

    def _keep_nearest(self, doc: int, others: Places, cosines: Floats) -> None:
        """`others` are in order, so that among equals the earlier document is the nearer."""
        near = (-cosines).argsort(kind="stable")[: self._docs.shape[1]]
        self._docs[doc, : len(near)] = others[near]
        self._similarities[doc, : len(near)] = cosines[near]

    def _cosines(self, terms: Places, weights: Floats) -> tuple[Places, Floats]:
        """Some documents, and the cosine of each with the one that has these terms and weights."""
        postings, spans = self._postings, self._postings.spans(terms.tolist())
        parts = [self._weights[span] for span in spans]
        products = np.concatenate(parts)
        products *= weights.repeat(list(map(len, parts)))
        others = np.concatenate([postings.docs[span] for span in spans])
        return np.arange(postings.size), sums_by_place(others, products, postings.size)


class ApproximateNeighbours(Neighbours):
    """Reads a limited number of postings for each document, so time grows as the collection does.

    They are those that add most to a cosine: each term gets a part of the budget in proportion to
    its weight, and spends it on the documents where it weighs most.
    """

    def _cosines(self, terms: Places, weights: Floats) -> tuple[Places, Floats]:
        firsts = self._postings.starts[terms]
        sizes = _within_budget(self._postings.starts[terms + 1] - firsts, weights)
        return self._lists.read(spans_from(firsts, sizes), weights.repeat(sizes))

    @cached_property
    def _lists(self) -> HeaviestFirst:
        return HeaviestFirst(self._postings, self._weights)


def _within_budget(sizes: Places, weights: Floats) -> Places:
    """How much of each list to read. What a short list leaves of its part goes to the others."""
    budget = max(_BUDGET_PER_TERM * len(sizes), _LEAST_BUDGET)
    if sizes.sum() <= budget:
        return sizes
    weights = weights + 1e-9  # a term of every document has none
    order = np.argsort(sizes / weights, kind="stable")
    spent = np.cumsum(sizes[order]) - sizes[order]
    weight_left = np.cumsum(weights[order][::-1])[::-1]
    # If the first lists are read in full, each unit of weight gets this much of the others.
    rate = ((budget - spent) / weight_left).max()
    return np.asarray(np.minimum(sizes, np.rint(rate * weights).clip(1)), dtype=np.intp)
