"""Counting n-grams with arrays.

The n-grams of each order sit in one sorted table. An n-gram's key packs two numbers: the row of
its context in the table one order down, and the id of its last word. So the continuations of a
context are neighbours, and a lookup is one binary search for each order.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lmir.errors import InputError, require_whole
from lmir.explanation import Floats, Ints
from lmir.lm.vocabulary import (
    START_ID,
    Boundaries,
    Encoded,
    Vocabulary,
    token_list,
    token_lists,
)

MAX_ORDER = 8

# The row of anything never seen. Every column ends in an extra 0, which this index reads.
ABSENT = -1


@dataclass(frozen=True, eq=False)
class Table:
    """The n-grams of one order."""

    keys: Ints  # context row × width + word id, ascending
    counts: Floats  # by row
    suffixes: Ints  # by row: the row, one order down, of the n-gram without its first word
    width: int  # the number of word ids
    context_rows: int

    def by_context(self, values: Floats) -> Floats:
        """Add up a value for each n-gram over the continuations of each context."""
        contexts = (self.keys // self.width).astype(np.intp)
        return np.bincount(contexts, values[:-1], self.context_rows + 1).astype(np.float64)

    @cached_property
    def totals(self) -> Floats:
        """A context's count is the number of its continuations."""
        return self.by_context(self.counts)

    @cached_property
    def followers(self) -> Floats:
        """How many different words follow each context."""
        return self.by_context(np.sign(self.counts))

    def find(self, contexts: Ints, words: Ints) -> Ints:
        if not len(self.keys):
            return np.full(len(words), ABSENT, dtype=np.int64)
        keys = contexts * self.width + words  # negative, so never found, for an ABSENT context
        rows = np.minimum(self.keys.searchsorted(keys), len(self.keys) - 1).astype(np.int64)
        return np.where(self.keys[rows] == keys, rows, ABSENT)

    def continuations(self, context: int) -> Ints:
        """For every word id, the row of `context` followed by that word."""
        first, last = self.keys.searchsorted([context * self.width, (context + 1) * self.width])
        rows = np.full(self.width, ABSENT, dtype=np.int64)
        rows[self.keys[first:last] % self.width] = np.arange(first, last)
        return rows


@dataclass(frozen=True)
class Rows:
    """Where some n-grams of one order, and their contexts, sit in the tables."""

    contexts: Ints
    ngrams: Ints


class NgramCounts:
    """How often each sequence of 1 to `order` tokens occurs. Many models can share one of these."""

    def __init__(
        self,
        sentences: Iterable[Iterable[str]],
        order: int,
        *,
        boundaries: Boundaries = "sentences",
        vocabulary: Vocabulary | None = None,
    ) -> None:
        require_whole("order", order, 1, MAX_ORDER)
        sentences = token_lists(sentences)
        if not sentences:
            raise InputError("The corpus has no words, so there is nothing to count.")
        self.order = order
        self.boundaries: Boundaries = boundaries
        self.vocabulary = vocabulary or Vocabulary(sentences)
        self.text = self.vocabulary.encode(sentences, boundaries)
        self.tables = list(_count(self.text, order, len(self.vocabulary)))

    @property
    def tokens(self) -> int:
        """The number of predicted tokens: words and end symbols."""
        return int(self.tables[0].totals[0])

    def count(self, ngram: Sequence[str]) -> int:
        ids = self.vocabulary.ids(token_list(ngram))
        require_whole("The n-gram's length", len(ids), 1, self.order)
        return int(self.tables[len(ids) - 1].counts[self.row(ids)])

    def row(self, ids: Ints) -> int:
        """The row of one n-gram in the table of its order. The empty context is row 0."""
        row = np.zeros(1, dtype=np.int64)
        for position, table in enumerate(self.tables[: len(ids)]):
            row = table.find(row, ids[position : position + 1])
        return int(row[0])

    def ngram(self, order: int, row: int) -> tuple[str, ...]:
        """The words in a row: the inverse of `row`."""
        words = []
        for table in reversed(self.tables[:order]):
            row, word = divmod(int(table.keys[row]), table.width)
            words.append(self.vocabulary.words[word])
        return tuple(reversed(words))

    def locate(self, text: Encoded, order: int) -> Iterator[Rows]:
        """For each order from 1 up, the n-gram that ends at each token of `text`."""
        rows = Rows(np.zeros_like(text.ids), text.ids)
        yield rows
        for table in self.tables[1:order]:
            contexts = np.where(text.depth > 0, np.roll(rows.ngrams, 1), ABSENT)
            rows = Rows(contexts, table.find(contexts, text.ids))
            yield rows

    def commonest_contexts(self, order: int, limit: int) -> list[tuple[str, ...]]:
        """The contexts of `order`-grams with the most continuations."""
        totals = self.tables[order - 1].totals
        return [self.ngram(order - 1, row) for row in largest(totals, limit)]


def largest(values: Floats, limit: int) -> list[int]:
    """The places of the largest positive values, earlier places first among equals."""
    cut = np.partition(values, -limit)[-limit] if 0 < limit < len(values) else 0
    places = np.flatnonzero((values >= cut) & (values > 0))
    return [int(place) for place in places[np.argsort(-values[places], kind="stable")[:limit]]]


def _count(text: Encoded, order: int, width: int) -> Iterator[Table]:
    unigrams = np.bincount(text.ids.astype(np.intp), minlength=width + 1).astype(np.float64)
    unigrams[START_ID] = 0  # never predicted
    table = Table(np.arange(width, dtype=np.int64), unigrams, np.zeros(width, np.int64), width, 1)
    yield table

    rows = text.ids  # of the n-gram that ends at each token, for the order just counted
    for n in range(2, order + 1):
        ends = np.flatnonzero(text.depth >= n - 1)
        keys, first, inverse, counts = np.unique(
            rows[ends - 1] * width + text.ids[ends],
            return_index=True,
            return_inverse=True,
            return_counts=True,
        )
        table = Table(keys, np.append(counts, 0.0), rows[ends[first]], width, len(table.keys))
        yield table
        rows = np.full(len(text.ids), ABSENT, dtype=np.int64)
        rows[ends] = inverse
