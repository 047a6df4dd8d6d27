"""An inverted file as three arrays, and the statistics that ranking models read from it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Generic, Self

import numpy as np
from numpy.typing import NDArray

from lmir.explanation import Explanation, Floats, Value

Places = NDArray[np.intp]  # positions in an array; never multiplied, so 32 bits are safe

_REMEMBERED = 8


@dataclass(frozen=True, eq=False)
class Postings:
    """Term t occurs in `docs[starts[t]:starts[t + 1]]`, as often as `counts` says there."""

    terms: dict[str, int]
    starts: Places
    docs: Places
    counts: Floats
    size: int  # the number of documents, empty ones included
    _derived: dict[Hashable, Floats] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, documents: Iterable[Sequence[str]]) -> Self:
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        encoded = [np.fromiter(map(numbers.__getitem__, doc), dtype=np.int32) for doc in documents]
        size = len(encoded)
        keys = np.concatenate(encoded, dtype=np.int64) * size
        keys += np.arange(size, dtype=np.int32).repeat([len(doc) for doc in encoded])
        keys, counts = np.unique(keys, return_counts=True)
        starts = keys.searchsorted(np.arange(len(numbers) + 1, dtype=np.int64) * size)
        docs = (keys % size).astype(np.intp)
        return cls(dict(numbers), starts, docs, counts.astype(np.float64), size)

    @cached_property
    def lengths(self) -> Floats:
        return self.by_document(self.counts)

    @cached_property
    def collection_length(self) -> float:
        return float(self.counts.sum())

    @cached_property
    def document_frequencies(self) -> Floats:
        return np.diff(self.starts).astype(np.float64)

    @cached_property
    def collection_counts(self) -> Floats:
        return np.add.reduceat(self.counts, self.starts[:-1])

    def by_document(self, values: Floats) -> Floats:
        """Add up a value for each posting within each document."""
        return np.bincount(self.docs, values, self.size).astype(np.float64)

    def span(self, term: int) -> slice:
        return slice(self.starts[term], self.starts[term + 1])

    def count(self, term: int, doc: int) -> float:
        span = self.span(term)
        return float(self.counts[span][self.docs[span] == doc].sum())

    def derived(self, key: Hashable, compute: Callable[[], Floats]) -> Floats:
        """Keep a model's own statistic, such as vector lengths, for the next query."""
        if key not in self._derived:
            value = compute()
            if len(self._derived) >= _REMEMBERED:
                del self._derived[next(iter(self._derived))]
            self._derived[key] = value
        return self._derived[key]

    def matches(self, terms: Places) -> "Match[Floats]":
        """Every posting of `terms`, one term after another."""
        spans = [slice(0, 0), *map(self.span, terms.tolist())]
        docs = np.concatenate([self.docs[span] for span in spans])
        counts = np.concatenate([self.counts[span] for span in spans])
        repeats = self.starts[terms + 1] - self.starts[terms]
        return Match(self, terms.repeat(repeats), docs, counts, _as_array)

    def all_matches(self) -> "Match[Floats]":
        terms = np.arange(len(self.terms)).repeat(np.diff(self.starts))
        return Match(self, terms, self.docs, self.counts, _as_array)

    def explained_match(self, term: int, doc: int) -> "Match[Explanation]":
        counts = np.array([self.count(term, doc)])
        return Match(self, np.array([term]), np.array([doc]), counts, _as_explanation)


@dataclass(frozen=True)
class Match(Generic[Value]):
    """Terms paired with documents: many pairs as arrays, or one pair as explanations."""

    postings: Postings
    terms: Places
    docs: Places
    counts: Floats
    read: Callable[[Floats, str], Value]

    def of_term(self, column: Floats, label: str) -> Value:
        return self.read(column[self.terms], label)

    def of_document(self, column: Floats, label: str) -> Value:
        return self.read(column[self.docs], label)

    def constant(self, value: float, label: str) -> Value:
        return self.read(np.array([value], dtype=np.float64), label)

    @property
    def count(self) -> Value:
        return self.read(self.counts, "count of the term in the document")

    @cached_property
    def length(self) -> Value:
        return self.of_document(self.postings.lengths, "length of the document")

    @cached_property
    def collection_probability(self) -> Value:
        postings = self.postings
        in_all: Value = self.of_term(postings.collection_counts, "count in the collection")
        return in_all / self.constant(postings.collection_length, "length of the collection")


def _as_array(values: Floats, label: str) -> Floats:
    return values


def _as_explanation(values: Floats, label: str) -> Explanation:
    return Explanation(float(values[0]), label)
