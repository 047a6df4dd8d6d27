"""Adding up postings for many queries at once, in a table of queries by documents.

In the browser one call of NumPy costs as much as a few thousand additions, so the calls are made
for the whole table and not for each query.
"""

import sys
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, compress
from typing import TypeVar

import numpy as np

from lmir.explanation import Flags, Floats
from lmir.ir.index.match import Matches
from lmir.ir.index.postings import Places, runs_from, sums_by_place
from lmir.ir.query.request import Request
from lmir.ir.scoring.model import Scores

T = TypeVar("T")


Weights = dict[int, float]  # a query: the weight of each term number, rarest term first

# Natively a table should stay in the processor's cache. In the browser, fewer calls matter more.
TABLE_CELLS = 2**19 if sys.platform == "emscripten" else 2**16
MOST_CELLS = 2**19  # of all the tables whose layout an index keeps
GROUP = 256  # queries whose postings are scored together
SMALL_GROUP = 16  # where those take much time or memory


class PostingValues(dict[int, Floats]):
    """What a model gives to each of the matches.

    Looked up by a term, it has that term's values for all documents, with 0 for those that lack it.
    """

    def __init__(self, matches: Matches, values: Floats) -> None:
        self._matches, self.of_matches = matches, values
        self.are_positive = values.min(initial=1) > 0

    def __missing__(self, term: int) -> Floats:
        matches, at = self._matches, self._matches.stretches[term]
        self[term] = sums_by_place(matches.docs[at], self.of_matches[at], matches.postings.size)
        return self[term]


class Batch:
    """Some queries, with all that is known of their table before a model gives it values."""

    def __init__(self, queries: Sequence[Weights], matches: Matches) -> None:
        self.queries, self.matches, self._width = queries, matches, matches.postings.size
        # These two, and `_rows`, have an entry for each term of each query.
        self._terms = list(chain.from_iterable(queries))
        self._weights = list(chain.from_iterable(map(dict.values, queries)))

    def add_up(self, values: PostingValues) -> Scores:
        """For each query and document: Σ weight × the value of the term's posting there."""
        sums = self._sums(values)
        if values.are_positive and min(self._weights, default=1) > 0:
            return Scores(sums, sums > 0)
        return Scores(sums, self.terms_present > 0)

    @cached_property
    def terms_present(self) -> Floats:
        """How many of each query's terms each document has."""
        once_each = Batch([dict.fromkeys(query, 1) for query in self.queries], self.matches)
        return once_each._sums(PostingValues(self.matches, np.ones(len(self.matches.docs))))

    @cached_property
    def terms(self) -> Places:
        """The terms of all the queries, one query after another."""
        return np.array(self._terms, np.intp)

    def by_query(self, values: Floats) -> Floats:
        """A column with each query's Σ weight × value, from a value for each of `terms`."""
        return sums_by_place(self._rows, values * self._weight_array, len(self.queries))[:, None]

    @cached_property
    def lengths(self) -> Floats:
        """A column with the sum of each query's weights."""
        return np.array([[sum(query.values())] for query in self.queries], np.float64)

    def _sums(self, given: PostingValues) -> Floats:
        """The terms are added in the query's order, so a sum rounds alike in any batch."""
        docs, values, width = self.matches.docs, given.of_matches, self._width
        if len(self.queries) == 1 and self._terms == self.matches.terms:  # nothing to pick out
            weighted, start = values.copy(), 0
            for weight, size in zip(self._weights, self.matches.sizes, strict=True):
                if weight != 1:
                    weighted[start : start + size] *= weight
                start += size
            return sums_by_place(docs, weighted, width)[None]

        places, cells, weights = self._rare
        weighted = values.take(places)
        weighted *= weights
        sums = sums_by_place(cells, weighted, len(self.queries) * width).reshape(-1, width)
        rows = list(sums)
        for row, term, weight in self._common:
            rows[row] += given[term] if weight == 1 else weight * given[term]
        return sums

    @cached_property
    def _weight_array(self) -> Floats:
        return np.array(self._weights, np.float64)

    @cached_property
    def _rows(self) -> Places:
        return np.arange(len(self.queries)).repeat(list(map(len, self.queries)))

    @cached_property
    def _is_common(self) -> Flags:
        """A term in a tenth of the documents is quicker to add as a value for every document."""
        return 10 * self.matches.postings.document_frequencies[self.terms] > self._width

    @cached_property
    def _common(self) -> list[tuple[int, int, float]]:
        """The row, term and weight of each use of a common term."""
        every = zip(self._rows.tolist(), self._terms, self._weights, strict=True)
        return list(compress(every, self._is_common.tolist()))

    @cached_property
    def _rare(self) -> tuple[Places, Places, Floats]:
        """For each posting of the other terms: its place in the matches, its cell, its weight."""
        stretches = list(map(self.matches.stretches.__getitem__, self._terms))
        firsts = np.array([stretch.start for stretch in stretches], np.intp)
        sizes = np.array([stretch.stop for stretch in stretches], np.intp) - firsts
        sizes[self._is_common] = 0
        places = runs_from(firsts, sizes)
        cells = self.matches.docs.take(places)
        cells += (self._rows * self._width).repeat(sizes)
        return places, cells, self._weight_array.repeat(sizes)


class Topics(list[Request]):
    """Queries that will be asked again, and that fit in one group. Shortcuts share its batches."""

    batches: Sequence[Batch] = ()

    @staticmethod
    def fit(count: int, documents: int) -> bool:
        return count <= GROUP and count * documents <= MOST_CELLS


def in_groups(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[first : first + size] for first in range(0, len(items), size))
