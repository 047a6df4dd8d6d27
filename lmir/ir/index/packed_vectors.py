"""Documents' tf-idf vectors, packed for the cosines of chosen pairs of documents."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from lmir.explanation import Floats
from lmir.ir.index.postings import Places, Postings, runs_from
from lmir.ir.index.weighting import idfs, tf, vector_lengths

_WIDTH = 8


class Vectors(NamedTuple):
    """A few sparse vectors. Each has the terms and weights from its start to the next."""

    starts: Places
    terms: Places
    weights: Floats

    @property
    def owners(self) -> Places:
        """The number of the vector that each term belongs to."""
        return np.arange(len(self.starts) - 1).repeat(np.diff(self.starts))


class PackedVectors:
    """Fetching a vector from memory takes longer than multiplying it, so each is kept small.

    A weight is tf × idf / the vector's length, and few different pairs of a term and a count occur.
    So a document is just the numbers of its pairs. They fill rows of one width, because NumPy
    fetches a whole row in about the time that it takes for one number.
    """

    def __init__(self, postings: Postings) -> None:
        base = int(postings.counts.max(initial=0)) + 1
        keys = postings.term_column.astype(np.int64) * base + postings.counts.astype(np.int64)
        pairs, numbers = np.unique(keys, return_inverse=True)
        terms, counts = np.divmod(pairs, base)
        self._tf_idf = tf(counts.astype(np.float64), "log") * idfs(postings, "plain")[terms]
        self._first_pair = terms.searchsorted(np.arange(len(postings.terms) + 1))
        self._products = np.zeros(len(pairs) + 1)  # all 0 between uses. The last fills up the rows
        self._lengths = vector_lengths(postings, "log", "plain")

        order, starts = postings.forward
        self._rows = -(-np.diff(starts) // _WIDTH)
        self._first_row = self._rows.cumsum() - self._rows
        self._table = np.full((self._rows.sum(), _WIDTH), len(pairs), dtype=np.int32)
        self._table.put(runs_from(self._first_row * _WIDTH, np.diff(starts)), numbers[order])

    def dot(self, ours: Vectors, chosen: Sequence[Places]) -> Iterator[Floats]:
        """For each of our vectors, its products with the unit vectors of the chosen documents."""
        for (pairs, products), (rows, firsts, lengths) in zip(
            self._as_pairs(ours), self._as_rows(chosen), strict=True
        ):
            self._products[pairs] = products
            found = self._products[self._table.take(rows, axis=0).ravel().astype(np.intp)]
            self._products[pairs] = 0
            yield np.add.reduceat(found, firsts) / lengths

    def _as_pairs(self, ours: Vectors) -> Iterator[tuple[Places, Floats]]:
        """For each vector, the pairs of its terms, and their tf × idf × the vector's weight."""
        firsts = self._first_pair[ours.terms]
        each = self._first_pair[ours.terms + 1] - firsts
        pairs = runs_from(firsts, each)
        products = self._tf_idf[pairs] * ours.weights.repeat(each)
        for start, stop in pairwise(np.append(0, each.cumsum())[ours.starts].tolist()):
            yield pairs[start:stop], products[start:stop]

    def _as_rows(self, chosen: Sequence[Places]) -> Iterator[tuple[Places, Places, Floats]]:
        """For each choice of documents: their rows, where each begins in those, their lengths."""
        docs = np.concatenate(chosen)
        each, lengths = self._rows[docs], self._lengths[docs]
        rows, starts = runs_from(self._first_row[docs], each), np.append(0, each.cumsum())
        cells = _WIDTH * starts
        for first, last in pairwise(accumulate(map(len, chosen), initial=0)):
            own = rows[starts[first] : starts[last]]
            yield own, cells[first:last] - cells[first], lengths[first:last]
