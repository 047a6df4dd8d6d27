"""An inverted file as three arrays."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple, Self, cast

import numpy as np
from numpy.typing import NDArray

from lmir.explanation import Floats

Places = NDArray[np.intp]  # positions in an array; never multiplied, so 32 bits are safe


class Inverted(NamedTuple):
    """What analyzing a collection gives: the first fields of `Postings`."""

    terms: dict[str, int]
    starts: Places
    docs: Places
    counts: Floats


@dataclass(eq=False)
class Postings:
    """Term t occurs in `docs[starts[t]:starts[t + 1]]`, as often as `counts` says there."""

    terms: dict[str, int]
    starts: Places
    docs: Places
    counts: Floats
    size: int  # the number of documents, empty ones included
    titles: Callable[[], Iterable[Sequence[str]]]  # analyzes them, if a model asks
    streak: tuple[object, int] = (None, 0)  # the last formula, and the postings it has had in a row

    @classmethod
    def of(
        cls, documents: Iterable[Sequence[str]], titles: Callable[[], Iterable[Sequence[str]]]
    ) -> Self:
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        encoded = [np.fromiter(map(numbers.__getitem__, doc), dtype=np.int32) for doc in documents]
        size = len(encoded)
        keys = np.concatenate(encoded, dtype=np.int64)
        keys *= size
        keys += np.arange(size, dtype=np.int32).repeat([len(doc) for doc in encoded])
        del encoded
        keys.sort(kind="stable")  # three times as fast as the default in the browser
        firsts = np.flatnonzero(np.append(len(keys) > 0, keys[1:] != keys[:-1]))
        keys, counts = keys[firsts], np.diff(firsts, append=len(keys))
        starts = keys.searchsorted(np.arange(len(numbers) + 1, dtype=np.int64) * size)
        docs = (keys % size).astype(np.intp)
        return cls(dict(numbers), starts, docs, read_only(counts.astype(np.float64)), size, titles)

    @cached_property
    def lengths(self) -> Floats:
        return read_only(self.by_document(self.counts))

    @cached_property
    def collection_length(self) -> float:
        return float(self.counts.sum())

    @property
    def mean_length(self) -> float:
        return self.collection_length / self.size

    @cached_property
    def entries(self) -> int:
        """How many postings there are: the document frequencies of all terms, added up."""
        return len(self.docs)

    @cached_property
    def different_terms(self) -> Floats:
        """In each document."""
        return read_only(self.by_document(np.ones(len(self.docs))))

    @cached_property
    def document_frequencies(self) -> Floats:
        return read_only(np.diff(self.starts).astype(np.float64))

    @cached_property
    def collection_counts(self) -> Floats:
        return read_only(np.add.reduceat(self.counts, self.starts[:-1]))

    @cached_property
    def term_column(self) -> Places:
        """The term of each posting."""
        return np.arange(len(self.terms)).repeat(np.diff(self.starts))

    @cached_property
    def title_counts(self) -> Floats:
        """The part of each posting's count that is in the title."""
        pairs = (
            (self.terms.get(term), doc) for doc, title in enumerate(self.titles()) for term in title
        )
        wanted = np.array(
            [term * self.size + doc for term, doc in pairs if term is not None], dtype=np.int64
        )
        keys = self.term_column.astype(np.int64) * self.size + self.docs
        counts = np.bincount(keys.searchsorted(wanted), minlength=len(keys))
        return read_only(counts.astype(np.float64))

    @cached_property
    def title_lengths(self) -> Floats:
        return read_only(self.by_document(self.title_counts))

    @cached_property
    def names(self) -> list[str]:
        return list(self.terms)

    def of_document(self, doc: int) -> Places:
        """Where a document's postings are: the inverted file, turned back."""
        order, starts = self.forward
        return order[starts[doc] : starts[doc + 1]]

    @cached_property
    def forward(self) -> tuple[Places, Places]:
        """The places of the postings in order of document, and where each document's begin."""
        sizes = np.bincount(self.docs, minlength=self.size)
        return np.argsort(self.docs, kind="stable"), np.append(0, np.cumsum(sizes))

    @cached_property
    def frequency_of(self) -> Callable[[int], int]:
        """One term's document frequency, faster than an array can give it."""
        frequencies: list[int] = np.diff(self.starts).tolist()
        return frequencies.__getitem__

    def by_document(self, values: Floats) -> Floats:
        """Add up a value for each posting within each document."""
        return sums_by_place(self.docs, values, self.size)

    def spans(self, terms: Iterable[int]) -> list[slice]:
        """Where each term's postings are."""
        starts = self._plain_starts
        return [slice(starts[term], starts[term + 1]) for term in terms]

    @cached_property
    def _plain_starts(self) -> list[int]:
        return self.starts.tolist()  # type: ignore[no-any-return]


def read_only(values: Floats) -> Floats:
    """All models share the index's statistics, so none may change them."""
    values.flags.writeable = False
    return values


def sums_by_place(places: Places, values: Floats, size: int) -> Floats:
    """An array of that size, with each value added at its place."""
    # With nothing to add, bincount would give integers.
    return cast(Floats, np.bincount(places, values, size)) if len(places) else np.zeros(size)


def runs_from(firsts: Places, sizes: Places) -> Places:
    """For each first place, that many places in a row: (5, 1) and (2, 3) give 5 6 1 2 3."""
    places: Places = (firsts - sizes.cumsum() + sizes).repeat(sizes)
    places += np.arange(len(places))
    return places


def spans_from(firsts: Places, sizes: Places) -> list[slice]:
    """The same runs, as slices."""
    return list(map(slice, firsts.tolist(), (firsts + sizes).tolist()))
