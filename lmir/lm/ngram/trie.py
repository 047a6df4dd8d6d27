"""Tables of n-grams as arrays, and how to find an n-gram in them.

The n-grams of each order sit in one sorted table. An n-gram's key packs two numbers: the row of
its context in the table one order down, and the id of its last word. So the continuations of a
context are neighbours, and a lookup is one binary search for each order.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lmir.explanation import Floats, Ints
from lmir.lm.vocabulary import Encoded, Vocabulary

Ngram = tuple[str, ...]
RowNumbers = NDArray[np.int32] | Ints  # 32 bits are enough, and a large corpus needs the memory

# The row of anything never seen. Every column ends in an extra 0, which this index reads.
ABSENT = -1

_KEPT_TOKENS = 250_000  # a longer text's rows are looked up each time, to save memory


@dataclass(frozen=True, eq=False)
class Table:
    """The n-grams of one order."""

    keys: Ints  # context row × width + word id, ascending
    counts: Floats  # by row
    suffixes: RowNumbers  # by row: the row, one order down, of the n-gram without its first word
    width: int  # the number of word ids
    context_rows: int
    counts_types: bool = False  # whether `counts` are of different words before, not occurrences

    def by_context(self, values: Floats) -> Floats:
        """Add up a value for each n-gram over the continuations of each context."""
        sums = np.bincount(self.contexts, values[:-1], self.context_rows + 1)
        return sums.astype(np.float64, copy=False)

    @cached_property
    def totals(self) -> Floats:
        """A context's count is the number of its continuations."""
        return self.by_context(self.counts)

    @cached_property
    def followers(self) -> Floats:
        """How many different words follow each context."""
        return self.by_context(np.sign(self.counts))

    @cached_property
    def followers_by_count(self) -> list[NDArray[np.int32]]:
        """How many words follow each context once, twice, and three times or more."""
        bands = (self.counts == 1, self.counts == 2, self.counts >= 3)
        rows = self.context_rows + 1
        return [
            np.bincount(self.contexts[band[:-1]], None, rows).astype(np.int32) for band in bands
        ]

    @cached_property
    def count_of_counts(self) -> dict[int, int]:
        """How many n-grams have each of the counts 1 to 4."""
        return {k: int(np.count_nonzero(self.counts == k)) for k in (1, 2, 3, 4)}

    @cached_property
    def contexts(self) -> NDArray[np.intp]:
        """By row: the row of its context, one order down."""
        rows = np.empty(len(self.keys), dtype=np.intp)
        return np.floor_divide(self.keys, self.width, out=rows, casting="unsafe")

    def find(self, contexts: Ints, words: Ints) -> Ints:
        rows = np.full(len(words), ABSENT, dtype=np.int64)
        if len(self.keys):
            keys = contexts * self.width + words
            [asked] = (contexts != ABSENT).nonzero()
            asked = asked[keys[asked].argsort()]  # in order, searching is much faster
            keys = keys[asked]
            found = self.keys[:-1].searchsorted(keys)
            rows[asked] = np.where(self.keys[found] == keys, found, ABSENT)
        return rows

    def continuations(self, context: int) -> Ints:
        """For every word id, the row of `context` followed by that word."""
        if self.context_rows == 1 and context == 0 and len(self.keys) == self.width:
            return self.keys  # of single words, which all have a row
        first, last = self.keys.searchsorted([context * self.width, (context + 1) * self.width])
        rows = np.full(self.width, ABSENT, dtype=np.int64)
        rows[self.keys[first:last] % self.width] = np.arange(first, last)
        return rows


@dataclass(frozen=True)
class Rows:
    """Where some n-grams of one order, and their contexts, sit in the tables."""

    contexts: Ints
    ngrams: Ints


class NgramTrie:
    """A table for each order, and the ways to find n-grams in them."""

    def __init__(self, vocabulary: Vocabulary, tables: list[Table]) -> None:
        self.vocabulary, self.tables = vocabulary, tables

    @cached_property
    def _name(self) -> object:
        """For texts to know it by, without keeping its tables alive."""
        return object()

    def row(self, ids: Ints) -> int:
        """The row of one n-gram in the table of its order. The empty context is row 0."""
        row = 0
        for table, word in zip(self.tables, ids.tolist(), strict=False):
            first = int(table.keys.searchsorted(key := row * table.width + word))
            row = first if first < len(table.keys) and table.keys[first] == key else ABSENT
        return row

    def ngram(self, order: int, row: int) -> Ngram:
        """The words in a row: the inverse of `row`."""
        words = []
        for table in reversed(self.tables[:order]):
            row, word = divmod(int(table.keys[row]), table.width)
            words.append(self.vocabulary.words[word])
        return tuple(reversed(words))

    def locate(self, text: Encoded, order: int) -> Iterator[Rows]:
        """For each order from 1 up, the n-gram that ends at each token of `text`."""
        found: list[Rows] = text.located.setdefault(self._name, [])
        rows = Rows(np.zeros_like(text.ids), text.ids)
        yield rows
        for n, table in enumerate(self.tables[1:order]):
            if n < len(found):
                rows = found[n]
            else:
                contexts = np.where(text.depth > 0, np.append(ABSENT, rows.ngrams[:-1]), ABSENT)
                rows = Rows(contexts, table.find(contexts, text.ids))
                if len(text.ids) <= _KEPT_TOKENS:
                    found.append(rows)
            yield rows

    def continuations(self, context: Ints) -> list[Rows]:
        """For each order from 1 up, every word after that much of the end of `context`."""
        rows = (self.row(context[len(context) - n :]) for n in range(len(context) + 1))
        return [
            Rows(np.array([row], dtype=np.int64), table.continuations(row))
            for row, table in zip(rows, self.tables, strict=False)
        ]

    def ngrams(self, order: int) -> Iterator[Ngram]:
        """The words in each row of a table."""
        rows, columns = np.arange(len(self.tables[order - 1].keys), dtype=np.int64), []
        for table in reversed(self.tables[:order]):
            rows, words = np.divmod(table.keys[rows], table.width)
            columns.append(map(self.vocabulary.words.__getitem__, words.tolist()))
        return zip(*reversed(columns), strict=True)
