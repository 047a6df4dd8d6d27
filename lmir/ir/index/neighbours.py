"""Each document's nearest others, by the cosine of (1 + ln tf) × ln(N / df) vectors."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from lmir.explanation import Floats
from lmir.ir.index.match import Pairs
from lmir.ir.index.postings import Places, Postings, sums_by_place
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
            if self._done % _BETWEEN_PAUSES == 0:
                yield self._done / self._postings.size
            if self._done < self._postings.size:  # another caller may have finished meanwhile
                self._compare(self._done)
                self._done += 1

    @cached_property
    def _weights(self) -> Floats:
        return unit_tf_idf(Pairs.of_every_posting(self._postings), "log", "plain")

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
        near = near[np.lexsort((others[near], -cosines[near]))[:most]]
        self._docs[doc, : len(near)] = others[near]
        self._similarities[doc, : len(near)] = cosines[near]

    def _cosines(self, terms: Places, weights: Floats) -> tuple[Places, Floats]:
        """Some documents, and the cosine of each with the one that has these terms and weights."""
        postings, spans = self._postings, self._postings.spans(terms.tolist())
        others, products = _products(postings.docs, self._weights, spans, weights)
        return np.arange(postings.size), sums_by_place(others, products, postings.size)


class ApproximateNeighbours(Neighbours):
    """Reads a limited number of postings for each document, so time grows as the collection does.

    They are those that add most to a cosine: each term gets a part of the budget in proportion to
    its weight, and spends it on the documents where it weighs most.
    """

    def _cosines(self, terms: Places, weights: Floats) -> tuple[Places, Floats]:
        firsts = self._postings.starts[terms]
        sizes = _within_budget(self._postings.starts[terms + 1] - firsts, weights)
        spans = list(map(slice, firsts.tolist(), (firsts + sizes).tolist()))
        others, products = _products(*self._heaviest_first, spans, weights)
        # A document's products are added up at one of its places in `others`. Any one will do.
        self._slots[others] = np.arange(len(others))
        return others, sums_by_place(self._slots[others], products, len(others))

    @cached_property
    def _heaviest_first(self) -> tuple[Places, Floats]:
        return heaviest_first(self._postings, self._weights)

    @cached_property
    def _slots(self) -> Places:
        return np.zeros(self._postings.size, dtype=np.intp)


def heaviest_first(postings: Postings, weights: Floats) -> tuple[Places, Floats]:
    """The postings' documents and weights, with each term's list in order of falling weight."""
    order = np.lexsort((-weights, postings.term_column))
    return postings.docs[order], weights[order]


def _products(
    docs: Places, theirs: Floats, spans: list[slice], ours: Floats
) -> tuple[Places, Floats]:
    """For each posting in the spans, its document, and its weight times ours for that span."""
    parts = [theirs[span] for span in spans]
    products = np.concatenate(parts)
    products *= ours.repeat(list(map(len, parts)))
    return np.concatenate([docs[span] for span in spans]), products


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
